"""Random positions: plain functions of a `random.Random`, and Hypothesis strategies over them."""

import random

from hypothesis import strategies as st

from freecell.board import Board
from freecell.rules import FREECELL, PRESETS, Rules
from tests import naive


def to_board(position):
    """A naive position as the package's Board."""
    homes = dict(zip(naive.SUITS, position.homes, strict=True))
    rules = Rules(
        columns=len(position.columns), cells=len(position.cells), **position.rules._asdict()
    )
    return Board(position.columns, position.cells, homes, rules=rules)


def _cards_out(homes):
    pairs = zip(naive.SUITS, homes, strict=True)
    return [rank + suit for suit, home in pairs for rank in naive.RANKS[home:]]


def random_rules(rng, max_columns=18, max_cells=10):
    """Any rules, with few columns and cells likelier than many."""
    return Rules(
        columns=min(rng.randint(4, max_columns), rng.randint(4, max_columns + 4)),
        cells=min(rng.randint(0, max_cells), rng.randint(0, max_cells + 2)),
        build=rng.choice(["alternate", "suit", "any"]),
        fill=rng.choice(["any", "kings", "none"]),
        runs=rng.choice(["limited", "unlimited"]),
    )


def scattered(rng, cards, cells=None, rules=FREECELL):
    """`cards` cards strewn over some columns and cells, often in runs; the rest are home."""
    cells, width = rules.cells if cells is None else cells, rules.columns
    homes = [13, 13, 13, 13]
    for _ in range(cards):
        homes[rng.choice([suit for suit in range(4) if homes[suit]])] -= 1
    deck = _cards_out(homes)
    rng.shuffle(deck)
    filled = min(len(deck), rng.choice([0, cells, rng.randint(0, cells)]))
    held = [deck.pop() for _ in range(filled)] + [None] * (cells - filled)
    rng.shuffle(held)
    columns = [[] for _ in range(width)]
    used = rng.sample(
        columns, rng.choice([width, width, width - 1, width - 2, rng.randint(1, width)])
    )
    building = rng.choice([0, 0.4, 0.8])
    while deck:
        column = rng.choice(used)
        fitting = [card for card in deck if column and naive.fits(card, column[-1], rules.build)]
        card = fitting[0] if fitting and rng.random() < building else deck[0]
        deck.remove(card)
        column.append(card)
    play = naive.Rules(rules.build, rules.fill, rules.runs)
    return to_board(naive.Position(columns, held, homes, play))


def played(rng, cells, moves):
    """A Microsoft deal after up to `moves` random single-card moves."""
    position = naive.microsoft_deal(rng.randint(1, 2**33 - 1), cells)
    for _ in range(moves):
        steps = naive.steps(position)
        building = [step for step in steps if step[1] not in naive.CELL_NAMES]
        if steps:
            position = naive.after(position, rng.choice(building * 4 + steps))
    return to_board(position)


def longest_column(rng, cells):
    """A column of 19, the most that play can build: six cards under a run from king to ace."""
    colours = rng.sample(["CS", "DH"], 2)
    run = [rank + rng.choice(colours[i % 2]) for i, rank in enumerate(reversed(naive.RANKS))]
    deck = [card for card in _cards_out([0, 0, 0, 0]) if card not in run]
    rng.shuffle(deck)
    others = rng.randint(4, 7)
    columns = [deck[:6] + run] + [deck[6 + i :: others] for i in range(others)]
    columns += [[]] * (7 - others)
    rng.shuffle(columns)
    return Board(columns, [None] * cells)


def random_position(rng, cells=None):
    """Any kind of position: played, scattered, or with the longest column."""
    cells = rng.choice([0, 1, 2, 3, 4, 4, 4, 5, 6, 7]) if cells is None else cells
    kind = rng.random()
    if kind < 0.25:
        return played(rng, cells, rng.randint(0, 40))
    if kind < 0.35:
        return longest_column(rng, cells)
    return scattered(rng, rng.randint(0, 52), cells)


def _seeded(build, *arguments):
    seeds = st.integers(0, 2**32).map(random.Random)
    return st.builds(build, seeds, *arguments)


def positions(cells=None):
    """Boards of every kind. `cells` is a strategy for their number."""
    return _seeded(random_position, st.none() if cells is None else cells)


def endgames(min_cards=1, max_cards=10, max_cells=2):
    """Boards with few cards out, small enough for the naive searches."""
    return _seeded(scattered, st.integers(min_cards, max_cards), st.integers(0, max_cells))


def rules(max_columns=18, max_cells=10):
    """Rules of every kind."""
    return _seeded(random_rules, st.just(max_columns), st.just(max_cells))


def presets():
    """The rules that have a name."""
    return st.sampled_from(list(PRESETS.values()))


def family_positions(games=None):
    """Boards with any number of cards out. `games` is a strategy for their rules."""
    games = rules() | presets() if games is None else games
    return _seeded(scattered, st.integers(0, 52) | st.just(52), st.none(), games)


def family_endgames(min_cards=1, max_cards=10, max_columns=6, max_cells=2):
    """Boards under any rules, small enough for the naive searches."""
    cards = st.integers(min_cards, max_cards)
    return _seeded(scattered, cards, st.none(), rules(max_columns, max_cells))
