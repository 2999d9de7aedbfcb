"""A board as an SVG picture. Suits are drawn as shapes, so no font has to have them."""

from math import hypot

from freecell._support.checks import counted
from freecell.board import Board, top
from freecell.cards import RANKS, SUITS, Card
from freecell.moves import FIRST_CELL, HOME, PLACES, Move, source_of, target_of
from freecell.wording import title

_WIDTH, _HEIGHT = 64, 88
_PITCH = 74
_FAN = 27
_MARGIN = 16
_TOP = 30
_TABLEAU = _TOP + _HEIGHT + 36

_FELT, _OUTLINE, _RED, _BLACK, _ARROW = "#17623b", "#9ccfb0", "#c4161c", "#1b1b1b", "#ffb400"

# Each suit fills a box of 20 by 20 around the origin.
_SHAPES = {
    "C": "M0-10a4.7 4.7 0 0 1 3.9 7.4A4.7 4.7 0 1 1 1.1 3.6Q1.3 8 4 10H-4Q-1.3 8-1.1 3.6"
    "A4.7 4.7 0 1 1-3.9-2.6A4.7 4.7 0 0 1 0-10Z",
    "D": "M0-10Q3.5-4.5 8 0Q3.5 4.5 0 10Q-3.5 4.5-8 0Q-3.5-4.5 0-10Z",
    "H": "M0 10C-3 5-9.5 1-9.5-4.2C-9.5-10.5-1.5-11 0-4.8C1.5-11 9.5-10.5 9.5-4.2C9.5 1 3 5 0 10Z",
    "S": "M0-10C3-5.5 9-2 9 2.5C9 7.5 3 8 1 4.2Q1.3 8 4 10H-4Q-1.3 8-1 4.2"
    "C-3 8-9 7.5-9 2.5C-9-2-3-5.5 0-10Z",
}

Point = tuple[int, int]


def board_svg(board: Board, move: Move | None = None) -> str:
    """The picture of a board, with an arrow for a legal move."""
    # Many cells widen the top row, and the columns stay centred under it.
    slots = max(len(board.columns), len(board.cells) + len(SUITS))
    width = 2 * _MARGIN + slots * _PITCH - (_PITCH - _WIDTH)
    depth = max(1, *map(len, board.columns))
    height = _TABLEAU + (depth - 1) * _FAN + _HEIGHT + _MARGIN

    def cell(index: int) -> Point:
        return _MARGIN + index * _PITCH, _TOP

    def foundation(suit: str) -> Point:
        return cell(slots - len(SUITS) + SUITS.index(suit))

    def column(index: int, row: int) -> Point:
        return _MARGIN + (
            slots - len(board.columns) + 2 * index
        ) * _PITCH // 2, _TABLEAU + row * _FAN

    home = counted(sum(board.foundations.values()), "card")
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" role="img" font-family="Helvetica, Arial, sans-serif">',
        f"<title>{title(board.rules)}, {home} home</title>",
        f"<desc>{board.to_text()}</desc>",
        f'<rect width="{width}" height="{height}" rx="10" fill="{_FELT}"/>',
        f'<rect x="{foundation(SUITS[0])[0] - 5}" y="6" width="{len(SUITS) * _PITCH}" '
        f'height="{_TOP + _HEIGHT}" rx="8" fill="#000" fill-opacity=".25"/>',
    ]
    for index, card in enumerate(board.cells):
        parts.append(_label(PLACES[FIRST_CELL + index], cell(index)))
        parts.append(_card(card, cell(index)) if card else _slot(cell(index)))
    for suit, rank in board.foundations.items():
        x, y = at = foundation(suit)
        parts.append(_label(PLACES[HOME], at))
        if rank:
            parts.append(_card(Card(rank, suit), at))
        else:
            parts += [_slot(at), _suit(suit, x + _WIDTH // 2, y + _HEIGHT // 2, 1.5, "#4f9470")]
    for index, cards in enumerate(board.columns):
        parts.append(_label(PLACES[index], column(index, 0)))
        parts += [_card(card, column(index, row)) for row, card in enumerate(cards)]
        if not cards:
            parts.append(_slot(column(index, 0)))
    if move is not None:
        source, target = source_of(move), target_of(move)
        if source < FIRST_CELL:
            start = column(source, len(board.columns[source]) - move.count)
        else:
            start = cell(source - FIRST_CELL)
        if target < FIRST_CELL:
            end = column(target, max(len(board.columns[target]) - 1, 0))
        elif target == HOME:
            moved = top(board, source)
            assert moved is not None
            end = foundation(moved.suit)
        else:
            end = cell(target - FIRST_CELL)
        parts.append(_arrow(move, start, end))
    return "\n".join([*parts, "</svg>\n"])


def _label(text: str, at: Point) -> str:
    return (
        f'<text x="{at[0] + _WIDTH // 2}" y="{at[1] - 8}" font-size="14" text-anchor="middle" '
        f'fill="{_OUTLINE}">{text}</text>'
    )


def _box(at: Point, height: int, style: str) -> str:
    return f'<rect x="{at[0]}" y="{at[1]}" width="{_WIDTH}" height="{height}" rx="6" {style}/>'


def _slot(at: Point) -> str:
    return _box(at, _HEIGHT, f'fill="none" stroke="{_OUTLINE}" stroke-opacity=".6"')


def _suit(suit: str, x: int, y: int, scale: float, colour: str) -> str:
    place = f"translate({x} {y}) scale({scale})"
    return f'<path d="{_SHAPES[suit]}" transform="{place}" fill="{colour}"/>'


def _card(card: Card, at: Point) -> str:
    x, y = at
    colour = _RED if card.is_red else _BLACK
    rank = RANKS[card.rank - 1].replace("T", "10")
    return (
        f'<g class="card"><title>{card}</title>'
        + _box(at, _HEIGHT, 'fill="#fff" stroke="#555"')
        + f'<text x="{x + 6}" y="{y + 20}" font-size="19" font-weight="bold" '
        + f'fill="{colour}">{rank}</text>'
        + _suit(card.suit, x + _WIDTH - 15, y + 14, 0.85, colour)
        + _suit(card.suit, x + _WIDTH // 2, y + 56, 1.8, colour)
        + "</g>"
    )


def _arrow(move: Move, start: Point, end: Point) -> str:
    """A frame round the cards that move, and an arrow from their middle to the target's."""
    height = _HEIGHT + (move.count - 1) * _FAN
    x0, y0 = start[0] + _WIDTH / 2, start[1] + height - _HEIGHT / 2 + 12
    x1, y1 = end[0] + _WIDTH / 2, end[1] + _HEIGHT / 2 + 12
    length = hypot(x1 - x0, y1 - y0)
    dx, dy = (x1 - x0) / length, (y1 - y0) / length
    # Each corner as (distance along the arrow, distance to its side).
    half = [(0.0, 3.5), (length - 22, 3.5), (length - 22, 11.0)]
    corners = [*half, (length, 0.0), *((along, -side) for along, side in reversed(half))]
    points = " ".join(f"{x0 + a * dx - s * dy:.1f},{y0 + a * dy + s * dx:.1f}" for a, s in corners)
    return (
        f'<g class="arrow"><title>{move}</title>'
        + _box(start, height, f'fill="none" stroke="{_ARROW}" stroke-width="4"')
        + f'<polygon points="{points}" fill="{_ARROW}" fill-opacity=".9" stroke="#6b4a00"/></g>'
    )
