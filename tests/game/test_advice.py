"""Every hint's reason is true: each claim is checked by playing the hints."""

import copy
from collections import Counter

import pytest

import freecell
from freecell import Game, Status
from freecell.game.advice import REASONS, card_words


def is_uncovered(board, card):
    return all(card not in column[:-1] for column in board.columns)


def check(game, advice):
    """Check one piece of advice, on a copy of its game."""
    before, move, card = game.board, advice.move, advice.cards[0]
    assert move == game.hint()
    assert all(card_words(each) in advice.reason for each in advice.cards)
    assert ("more move" in advice.reason) == (advice.within > 0)
    # The position after each move of the player, and before autoplay, which may undo a claim.
    twin, ahead = copy.copy(game), [before]
    for _ in range(advice.within + 1):
        twin.play(twin.hint(max_states=0))
        ahead.append(twin.board)
    source = before.columns[int(move.source) - 1] if move.source.isdigit() else ()
    if advice.kind == "uncover":
        assert card in source[: -move.count]
        assert is_uncovered(ahead[-1], card) and not is_uncovered(ahead[-2], card)
    elif advice.kind == "empty_column":
        assert card == source[0]
        assert [not board.columns[int(move.source) - 1] for board in ahead[-2:]] == [False, True]
    elif advice.kind == "free_cell":
        assert card in before.cells and card not in ahead[1].cells
    elif advice.kind == "home":
        assert before.foundations[card.suit] < card.rank <= ahead[1].foundations[card.suit]
    else:
        column = before.play(move).columns[int(move.target) - 1]
        assert advice.kind == "build" and advice.within == 0
        assert (column[-move.count], column[-move.count - 1]) == advice.cards


@pytest.mark.parametrize("autoplay", ["off", "safe", "greedy"])
@pytest.mark.parametrize("rules", ["freecell", "8x2", "seahaven", "bakers_dozen", "fan"])
def test_each_claim_comes_true(rules, autoplay):
    quick = freecell.solve_many(range(1, 20), rules=rules, max_states=3000, workers=1)
    kinds, furthest = Counter(), 0
    for number in quick.deals[quick.status == Status.SOLVED][:4]:
        game = Game(number, rules=rules, autoplay=autoplay)
        while advice := game.advise():
            check(game, advice)
            kinds[advice.kind] += 1
            furthest = max(furthest, advice.within)
            game.play(advice.move)
    assert kinds["uncover"] and furthest > 0
    if (rules, autoplay) == ("freecell", "off"):
        assert set(kinds) == set(REASONS)
