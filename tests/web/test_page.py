"""Playing at the table: moves, hints, solutions and the review of a lost game."""

import pytest

from freecell import analyse
from freecell.deals import deal
from freecell.game import Game
from tests.games import FINISHABLE, LONG_RUN, LOST, position
from tests.web.player import only_served


def test_a_game_is_won_by_following_the_hints_on_the_table(sit, site):
    player = sit()
    if site.is_static:
        player.go_offline()
    for turn in range(150):
        if "Auto finish" in player.text():
            break
        player.follow_hint()
        if turn == 10:
            player.rest().page.reload()
    before = player.board
    player.press("Auto finish")
    assert player.board.is_won() and player.page.is_visible("text=You won!")
    assert player.text("#win-summary") == f"Deal 1 in {player.text('#moves')} moves"
    player.press("Close", "Undo")
    assert player.board == before


def test_a_hint_shows_its_reason_and_marks_the_cards_that_it_names(sit):
    player, game, named = sit(), Game(1), set()
    for _ in range(3):
        advice = game.advise()
        player.press("Hint")
        assert player.text().endswith(advice.reason)
        assert set(player.marked("named")) == {str(card) for card in advice.cards}
        named.update(advice.cards)
        player.press("Play it")
        game.play(advice.move)
    assert named and not player.marked("named")


def test_mouse_moves_undo_redo_restart_and_reload(sit):
    player = sit()
    player.drag("6S", "c")
    player.click("9C")
    assert player.marked("selected") == ["9C"] and set(player.marked("target")) == set("abd")
    player.click("a")
    player.page.mouse.dblclick(*player.spot("2H"))
    played = deal(1).play("1c", "2a", "3b")
    assert (player.board, player.text("#moves")) == (played, "3")
    player.press("Undo", "Undo", "Redo")
    player.reload()
    assert (player.board, player.text("#moves")) == (deal(1).play("1c", "2a"), "2")
    player.press("Redo", "Restart")
    assert (player.board, player.text("#moves")) == (deal(1), "0")
    player.press("Back to the last game")
    assert player.board == played


def test_runs_move_and_illegal_moves_say_why(sit):
    player = sit()
    player.open(LONG_RUN)
    player.drag("9H", "TC")
    assert player.text().startswith("Only 3 cards can move with 2 free cells")
    player.click("6C", "KH")
    assert player.text().startswith("6♣ does not fit on K♥")
    player.drag("KS", "c")
    assert "is not a run" in player.text()
    assert (player.board, player.text("#moves")) == (LONG_RUN, "0")

    board = position("KS 9H 8S 7D", "TC", "TS")
    player.open(board)
    player.drag("9H", "TS")
    assert player.board == board.play("13")
    player.click("8S", "5")
    assert player.board == board.play("13", "35v2")
    player.page.mouse.dblclick(*player.spot("8S"))
    assert player.board == board.play("13")


def test_the_keyboard_plays(sit):
    player = sit()
    player.keys(*"1a2b33zzy")
    assert player.board == deal(1).play("1a", "2b")
    player.keys("ArrowRight", "ArrowRight", "ArrowRight", "Enter", "d", "Control+z", "Control+y")
    assert player.board == deal(1).play("1a", "2b", "3d")
    board = position("KS 9H 8S 7D", "TC")
    player.open(board)
    player.keys("2", "Escape", *"12", "2", "ArrowUp", "ArrowUp", "ArrowDown", "4", *"4h")
    assert player.board == board.play("12", "24v2", "4h")
    player.keys("n")
    assert player.page.is_visible("#new-dialog")


def test_touch_moves_cards(sit):
    player = sit(size=(360, 640))
    player.tap("6S", "b", "9C", "9C")
    player.drag("2H", "d", touch=True)
    assert player.board == deal(1).play("1b", "2a", "3d")


def test_a_single_tap_can_be_set_to_move_a_card(sit):
    player = sit()
    player.press("Help and options")
    player.page.get_by_label("A single tap moves a card").check()
    player.reload().tap("6S")
    player.click("9C")
    player.drag("2H", "d")
    assert player.board == deal(1).play("1a", "2b", "3d")
    player.tap("JD")
    assert "is not a run" in player.text()


@pytest.mark.parametrize("rules", ["seahaven", "fan", "bakers_game cells=10"])
def test_a_relative_is_played_by_its_own_rules(sit, rules):
    player = sit(f"?rules={rules}")
    game = Game(int(player.link["deal"]), rules=rules)
    for _ in range(4):
        player.follow_hint()
        game.play(game.hint())
    assert player.seen(rules) == game.board
    for source, target in zip(game.board.columns, game.board.columns[1:], strict=False):
        if source and target and source[-1].suit != target[-1].suit:
            player.drag(str(source[-1]), str(target[-1]))
            break
    assert "in one suit" in player.text() and player.seen(rules) == game.board


def test_the_keyboard_reaches_the_tenth_column_and_cell(sit):
    player = sit("?deal=1&rules=12x10")
    player.keys(*"0m1k")
    assert player.seen("12x10") == deal(1, rules="12x10").play("10-m", "1k")


def test_stepping_through_a_solution(sit):
    player, game = sit(), Game(1)
    boards = [game.board]
    while move := game.hint():
        game.play(move)
        boards.append(game.board)
    player.press("Solution", "Next step", "Next step", "Previous step")
    assert player.board == boards[1]
    assert player.text("#step-number") == f"Step 2 of {len(boards) - 1}"
    player.page.fill("#step-slider", str(len(boards) - 3))
    assert player.board == boards[-3]
    player.press("Play the solution")
    player.page.wait_for_selector("#step-number:text('Solved')")
    assert player.board.is_won()
    player.press("Close the solution")
    assert player.page.is_hidden("#stepper")


def test_the_solution_goes_on_after_the_move_that_it_shows_and_after_a_reload(sit):
    player = sit()
    player.press("Solution")
    total = player.text("#step-number").split()[-1]
    other_cells = 0
    for step in range(1, 8):
        assert player.text("#step-number") == f"Step {step} of {total}"
        (goal,), boxes = player.marked("goal"), player.boxes()
        if boxes[goal]["kind"] == "cell" and goal != "d" and not player.board.cells[3]:
            goal, other_cells = "d", other_cells + 1
        player.drag(player.marked("hinted")[0], goal)
        if step == 4:
            player.rest().reload()
    assert other_cells and player.page.is_visible("#stepper")
    player.page.fill("#step-slider", total)
    assert player.board.is_won()
    player.page.fill("#step-slider", "0")
    assert player.board == deal(1)
    stray = next(move for move in ("1a", "2a") if move != str(Game(1).hint()))
    player.keys(*stray)
    assert player.board == deal(1).play(stray) and player.page.is_hidden("#stepper")


def test_a_review_marks_the_move_that_lost_and_those_that_would_not_have(sit):
    player, game = sit(), Game(1)
    for move in ("1a", "3b", "4c", "2d"):
        player.keys(*move)
        game.play(move)
    assert player.text() == "No legal move is left."
    player.press("Review")
    for _ in range(game.last_winnable()):
        (mistake,) = game.undo()
    columns = game.board.columns
    better = [move for move, result in analyse(game.board).items() if result.moves]
    assert player.board == game.board
    assert player.text("#review-words").startswith(f"Move {len(game.moves) + 1} lost the game")
    assert player.marked("mistake") == [str(columns[int(mistake.source) - 1][-1])]
    assert player.marked("mistake-goal") == [mistake.target]
    assert len(player.marked("better")) == len({move.source for move in better})
    buttons = player.page.locator("#review-moves button")
    assert buttons.count() == len(better)
    buttons.last.click()
    assert player.board == game.board.play(better[-1]) and player.page.is_hidden("#review")
    player.keys("r")
    assert "can still be won" in player.text()


def test_a_hint_tells_stuck_from_lost(sit):
    player = sit()
    player.keys(*"1a3b4c2d")
    player.press("Hint")
    player.page.click("#offers :text-matches('^Undo ')")
    player.press("Hint")
    moves = int(player.text("#moves"))
    player.press("Play it")
    assert int(player.text("#moves")) == moves + 1
    player.open(LOST)
    player.press("Hint")
    assert "moves left" in player.text() and "lost from the start" in player.text()


@only_served
def test_a_hint_says_when_it_could_not_decide(sit):
    player = sit("../weak/?deal=11982")
    player.press("Hint")
    assert player.text().startswith("Could not decide")


def test_autoplay_and_a_win_with_animation(sit):
    player = sit(motion="no-preference")
    player.press("Auto finish")
    assert player.text() == "No card is safe to send home yet."
    player.open(FINISHABLE)
    player.press("Help and options")
    player.choose(**{"Send cards home": "When safe"})
    player.press("Close")
    player.keys(*"1h")
    player.page.wait_for_selector("text=You won!")
    player.press("Play another")
    assert player.page.is_visible("#new-dialog")
