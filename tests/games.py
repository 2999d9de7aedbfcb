"""Positions and a checked player for the tests of the game and its table."""

from freecell.board import Board
from freecell.deals import deal
from tests import naive


def position(*columns, cells="- - - -"):
    """A board with these cards out. In each suit, the cards below the lowest named are home,
    and higher ones not named are stacked in the last column, highest deepest."""
    piles = [column.split() for column in columns] + [[] for _ in range(8 - len(columns))]
    held = [None if card == "-" else card for card in cells.split()]
    out = {card for pile in [*piles, held] for card in pile if card}
    homes = {s: min((naive.rank(c) - 1 for c in out if c[1] == s), default=13) for s in naive.SUITS}
    deck = [rank + suit for rank in reversed(naive.RANKS) for suit in naive.SUITS]
    piles[7][:0] = [card for card in deck if card not in out and naive.rank(card) > homes[card[1]]]
    return Board(piles, held, homes)


# Column 1 ends in a run of four that fits on column 2, with room to move three.
LONG_RUN = position("KS 9H 8S 7D 6C", "TC", "KH", "KD", "KC", "QH", "QD", cells="QS QC - -")
# Foundation moves alone win, though none is safe yet.
FINISHABLE = position("3S 3C 9H", "9D")
# Won by one move.
LAST_CARD = position("KS")
# Has no cell and no legal move.
STUCK = position("2S KS", "2C KC", "2H KH", "2D KD", "3S 9S", "3C 9C", "3H 9H", "9D", cells="")
# Proved lost quickly, with many legal moves.
LOST = deal(11982, cells=2)


def follow_hints(game, *, between=lambda game: game):
    """Play hints to the win, checking each with the naive rules. Returns the last game."""
    seen = set()
    while not game.board.is_won():
        before = naive.from_board(game.board)
        assert naive.key(before) not in seen, "hints came back to a position"
        seen.add(naive.key(before))
        move = game.hint()
        assert move in game.board.legal_moves()
        game = between(game)
        played = game.play(move)
        assert naive.from_board(game.board) == naive.replay(before, played)
        game = between(game)
    return game


def stray(game, rng, moves):
    for _ in range(moves):
        if legal := game.board.legal_moves():
            game.play(rng.choice(legal))
