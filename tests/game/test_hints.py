"""Hints win, never loop, and tell lost from undecided."""

import dataclasses
import random
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from freecell.dealsets import GradedDeal, catalog
from freecell.errors import UndecidedError
from freecell.game import Game, hints
from freecell.moves import Move
from freecell.solver import search, solve
from tests import naive
from tests.games import LAST_CARD, LOST, STUCK, follow_hints, position, stray
from tests.strategies import endgames


def reloaded(game):
    return Game.from_json(game.to_json())


@pytest.fixture
def searches(monkeypatch):
    """The boards that the game searches. It gets the fast mode's wins, which wander the most."""
    boards = []

    def counting(board, mode, limits):
        boards.append(board)
        return search(board, "fast", limits)

    monkeypatch.setattr(hints, "search", counting)
    return boards


@pytest.mark.parametrize("autoplay", [False, True])
@pytest.mark.parametrize("number", [1, 617])
def test_hints_lead_through_a_short_win(number, autoplay):
    game = follow_hints(Game(number, autoplay=autoplay))
    assert len(game.moves) <= len(solve(number, mode="par").moves)
    assert game.hint() is None and game.last_winnable() == 0


@pytest.mark.parametrize("autoplay", [False, True])
def test_one_search_serves_a_game_that_is_saved_and_loaded_at_every_turn(searches, autoplay):
    follow_hints(Game(2, autoplay=autoplay), between=reloaded)
    assert len(searches) == 1


@pytest.mark.parametrize("seed", range(12))
def test_hints_win_after_straying_and_undoing(seed):
    rng = random.Random(seed)
    game = Game(100 + seed, autoplay=seed % 2 == 1)
    for _ in range(rng.randrange(15)):
        game.play(game.hint())
    stray(game, rng, 12)
    for _ in range(game.last_winnable()):
        assert game.hint() is None
        game.undo()
    assert follow_hints(game).board.is_won()


def is_free(board, place):
    if place.isdigit():
        return not board.columns[int(place) - 1]
    return place != "h" and board.cells[ord(place) - ord("a")] is None


@pytest.mark.parametrize("seed", range(10))
def test_the_plan_outlives_other_cells_other_columns_and_auto_finish(searches, seed):
    rng, game = random.Random(seed), Game(200 + seed)
    while move := game.hint():
        if is_free(game.board, move.target):
            equals = "12345678" if move.target.isdigit() else "abcd"
            target = rng.choice([place for place in equals if is_free(game.board, place)])
            move = Move(move.source, target, move.count)
        game.play(move)
        if rng.random() < 0.2:
            game.auto_finish()
    assert game.board.is_won() and len(searches) == 1


def test_redoing_a_hinted_move_keeps_the_plan(searches):
    game = Game(1)
    game.play(game.hint())
    game.undo()
    game.hint()
    game.redo()
    follow_hints(game)
    assert len(searches) == 2


def answer_with(monkeypatch, board, notation):
    """Make the solver's only answer this win, which is legal but clumsy."""
    moves = tuple(map(Move.parse, notation.split()))
    assert board.play(*moves).is_won()
    answers = [dataclasses.replace(solve(board), moves=moves)]
    monkeypatch.setattr(hints, "search", lambda *_, **__: answers.pop())


def test_detours_are_cut_from_a_win(monkeypatch):
    board = position("QS KS")
    answer_with(monkeypatch, board, "1c cd d5 56 6b 1h bh")
    assert follow_hints(Game(board)).moves == tuple(map(Move.parse, ["1a", "1h", "ah"]))


def test_a_run_goes_home_when_autoplay_took_the_card_it_was_meant_for(monkeypatch):
    board = position("KS", "JH QH JS", "QS", "KH", "QC KC")
    answer_with(monkeypatch, board, "5a 21v2 1h 2h 1h 3h 5h 1h 4h ah")
    assert follow_hints(Game(board, autoplay=True)).board.is_won()


@settings(max_examples=60)
@given(endgames(max_cards=11), st.booleans(), st.randoms(use_true_random=False))
def test_any_win_is_carried_through_autoplay(board, autoplay, rng):
    """A win with random moves in front leaves safe cards out and builds on them."""
    wanderer = Game(board)
    for _ in range(12):
        if moves := [move for move in wanderer.board.legal_moves() if move.target != "h"]:
            wanderer.play(rng.choice(moves))
    rest = solve(wanderer.board, mode="fast").moves
    if rest is not None:
        with pytest.MonkeyPatch.context() as patch:
            answer_with(patch, board, " ".join(map(str, wanderer.moves + rest)))
            assert follow_hints(Game(board, autoplay=autoplay)).board.is_won()


@settings(max_examples=60)
@given(endgames(min_cards=9, max_cards=14, max_cells=1), st.randoms(use_true_random=False))
def test_verdicts_agree_with_the_naive_search(board, rng):
    game = Game(board)
    game.hint()
    stray(game, rng, 5)
    hint, undos = game.hint(), game.last_winnable()
    verdicts = [naive.solvable(naive.from_board(game.board))]
    assert (hint is not None or game.board.is_won()) == verdicts[0]
    while game.undo():
        verdicts.append(naive.solvable(naive.from_board(game.board)))
    assert undos == (verdicts.index(True) if any(verdicts) else None)


def test_last_winnable_is_the_fewest_undos():
    losses = set()
    for seed in range(12):
        game = Game(1, cells=3)
        stray(game, random.Random(seed), 14)
        undos = game.last_winnable()
        losses.add(undos)
        for _ in range(undos):
            assert solve(game.board, mode="fast").moves is None
            game.undo()
        assert solve(game.board, mode="fast").moves
    assert len(losses) > 3


def test_lost_games_have_no_hint():
    assert STUCK.legal_moves() == () and LOST.legal_moves()
    for board in (STUCK, LOST):
        game = Game(board)
        stray(game, random.Random(0), 2)
        assert game.hint() is None and game.last_winnable() is None


def test_a_limit_is_never_taken_for_a_loss():
    game = Game(11982)
    for ask in (game.hint, game.last_winnable):
        with pytest.raises(UndecidedError, match="limit on states"):
            ask(max_states=5)


def test_limits_are_checked_even_when_no_search_is_needed():
    game = Game(LAST_CARD)
    assert game.hint() == Move("1", "h")
    with pytest.raises(ValueError, match="timeout"):
        game.hint(timeout=-1)


@pytest.mark.parametrize("autoplay", [False, True])
def test_hints_meet_a_packs_par_without_a_search(searches, autoplay):
    for deal in catalog()[::500]:
        game = reloaded(Game(deal, autoplay=autoplay))
        for _ in range(9):
            game.play(game.hint())
        game.undo()
        assert len(follow_hints(reloaded(game)).moves) <= deal.par
        game.restart()
        assert len(follow_hints(game).moves) <= deal.par
    assert not searches


def test_a_solution_that_does_not_win_is_passed_over():
    game = Game(GradedDeal(1, "easy", 1, par=2, solution="1a 1a"))
    assert follow_hints(reloaded(game)).board.is_won()


def test_the_plans_moves_may_be_made_in_another_order(monkeypatch):
    board = position("QS KS", "QH KH")
    answer_with(monkeypatch, board, "1a 1h ah 2a 2h ah")
    game = Game(board)
    game.hint()
    game.play("2d")
    assert len(follow_hints(game).moves) == 6


def tightly(number):
    """A game whose first hint had room for a verdict, but not for shortening its win."""
    game, states = Game(number), solve(number, mode="fast").states + 1
    assert game.hint(max_states=states)
    return game, states


def test_a_plan_made_under_a_limit_is_improved_only_when_there_is_more_room(monkeypatch):
    game, states = tightly(1)
    with monkeypatch.context() as patch:
        patch.delattr(hints, "search")
        poor = len(reloaded(game).queue_solution(max_states=states))
    game = follow_hints(reloaded(game))
    assert len(game.moves) == solve(1, mode="par").par < poor


@pytest.mark.parametrize("number", range(1, 9))
def test_an_improved_plan_never_leads_back(number):
    game, states = tightly(number)
    for _ in range(3 * number):
        game.play(game.hint(max_states=states))
    boards = [game.start]
    for move in follow_hints(game).moves:
        boards.append(boards[-1].play(move))
    assert len({board.key() for board in boards}) == len(boards)


@pytest.mark.parametrize("change", [lambda game: game.play("2b"), Game.undo, Game.restart])
def test_the_player_may_move_while_another_thread_looks_for_a_hint(monkeypatch, change):
    game = Game(617)
    game.play("1a")
    asked = game.board

    def interrupted(*arguments):
        with ThreadPoolExecutor() as player:
            player.submit(change, game).result()
        return search(*arguments)

    with monkeypatch.context() as patch:
        patch.setattr(hints, "search", interrupted)
        assert game.hint() in asked.legal_moves()
    assert game.board != asked
    assert follow_hints(reloaded(game)).board.is_won()
