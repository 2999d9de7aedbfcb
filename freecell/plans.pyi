from collections.abc import Iterable

from freecell.board import Board
from freecell.cards import Card
from freecell.moves import Move

AUTOPLAY_RULES: dict[str, int]

def transfer(win: Iterable[Move], board: Board, alike: Board) -> tuple[Move, ...]: ...
def carry(plan: tuple[Move, ...], board: Board, step: Iterable[Move]) -> tuple[Move, ...]: ...
def steps_of(win: Iterable[Move], board: Board, rule: str) -> list[tuple[Move, ...]]: ...
def reason_of(
    plan: Iterable[Move], board: Board, rule: str
) -> tuple[int, tuple[Card, ...], int]: ...
