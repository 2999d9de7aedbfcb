"""A win in the lanes is a real win, on every path that this processor can run."""

import random
import struct
from itertools import pairwise

import numpy as np
import pytest

import freecell
from freecell import _core
from freecell.batch.inputs import read_inputs
from freecell.deals import as_board, as_deal
from tests import naive, strategies

LEVELS = ["baseline", "avx2", "avx512"]
CASCADES = _core.trained_policies()
POLICIES = CASCADES[4]
SEARCH = POLICIES[2]  # the first after the playouts
CARDS = [None] * 4 + [rank + suit for rank in naive.RANKS for suit in "CSDH"]
TO_HOME, TO_CELL, TO_SPACE = 1, 2, 3
REACH = struct.Struct("=BBBxH")  # the end of a policy: lead, queued, remembered and nodes


@pytest.fixture(params=range(len(LEVELS)), ids=LEVELS)
def level(request):
    if request.param > _core.cpu_level():
        pytest.skip("the processor or FREECELL_CPU does not allow this path")
    return request.param


def search(deals, policy, level, cells=None, **options):
    """Which deals a round wins, and its steps for each."""
    steps = []
    starts = read_inputs(deals, cells).starts()
    won, nodes = _core.search_in_lanes(starts, policy, level, steps, **options)
    assert nodes == len(steps)
    by_row = [[] for _ in won]
    for row, *step in steps:
        by_row[row].append(step)
    return list(won), by_row


def moved(position, card, target):
    """The position after a logged move, which the naive model must allow."""
    columns = dict(zip(naive.COLUMN_NAMES, position.columns, strict=False))
    source = next((name for name, column in columns.items() if card in column), None)
    count = len(columns[source]) - columns[source].index(card) if source else 1
    source = source or naive.CELL_NAMES[position.cells.index(card)]
    if target == TO_HOME:
        place = "h"
    elif target == TO_CELL:
        place = naive.CELL_NAMES[position.cells.index(None)]
    else:
        end = () if target == TO_SPACE else (CARDS[target],)
        (place, *_) = (name for name, column in columns.items() if column[-1:] == end)
    if count == 1:
        assert (source, place) in naive.steps(position)
        return naive.after(position, (source, place))
    position = naive.after_run(position, source, place, count)
    assert position is not None
    return position


def finish(position):
    """Win by sending cards home, and when none can go, putting aside one over the lowest card."""
    while not naive.is_won(position):
        if homeward := [step for step in naive.steps(position) if step[1] == "h"]:
            position = naive.after(position, homeward[0])
        else:
            column = min(filter(None, position.columns), key=lambda c: min(map(naive.rank, c)))
            position = moved(position, column[-1], TO_CELL if None in position.cells else TO_SPACE)


def replay(deals, policy, level, cells=None):
    """Replay every step of each search, its dead ends too, and return how many deals were won."""
    won, steps = search(deals, policy, level, cells)
    for deal, is_won, its_steps in zip(deals, won, steps, strict=True):
        if isinstance(deal, int):
            nodes = {0: naive.microsoft_deal(deal, 4 if cells is None else cells)}
        else:
            nodes = {0: naive.from_board(as_board(deal))}
        for node, parent, wins, moves in its_steps:
            position = nodes[parent]
            for card, target in zip(moves[::2], moves[1::2], strict=True):
                position = moved(position, CARDS[card], target)
            nodes[node] = position
            if wins:
                finish(position)
        assert is_won == any(wins for _, _, wins, _ in its_steps)
    return sum(won)


def random_policy(rng, nodes):
    queued = rng.choice([0, rng.randint(1, 32), 32])
    reach = REACH.pack(rng.randint(1, 13), queued, rng.randint(1, 255), nodes)
    return rng.randbytes(len(POLICIES[0]) - REACH.size) + reach


def test_the_trained_policies_make_legal_moves_and_their_wins_replay(level):
    numbers = random.Random(level).sample(range(1, 2**33), 80)
    assert replay(numbers, POLICIES[0], level) > 30
    assert replay(numbers, SEARCH, level) > 60
    for cells, policies in enumerate(CASCADES):
        if policies:
            assert replay(numbers[:15], policies[-1], level, cells) > 0


def test_part_of_a_run_moves_to_its_other_parent(level):
    numbers, splits = range(1, 41), 0
    for number, steps in zip(numbers, search(numbers, POLICIES[0], level)[1], strict=True):
        position = naive.microsoft_deal(number, 4)
        for *_, moves in steps:
            for card, target in zip(moves[::2], moves[1::2], strict=True):
                stacks = {pair for column in position.columns for pair in pairwise(column)}
                splits += target > TO_SPACE and (CARDS[target ^ 1], CARDS[card]) in stacks
                position = moved(position, CARDS[card], target)
    assert splits > 10


@pytest.mark.parametrize("scheme", ["pysol", "random", "kpat"])
def test_every_scheme_is_dealt_as_the_engine_deals_it(level, scheme):
    numbers = [1, 31_999, 32_000, 32_001, 2**31 - 1, *random.Random(0).sample(range(2**31), 20)]
    if scheme == "pysol":
        numbers += [edge + i for edge in (2**32, 2**63, 2**64, 10**20 - 3) for i in range(-3, 3)]
    assert replay([as_deal(n, scheme=scheme) for n in numbers], SEARCH, level) > 15


def test_no_weights_make_a_move_illegal(level):
    rng = random.Random(level)
    for turn in range(20):
        numbers = rng.sample(range(1, 2**33), 4)
        # The longer searches outlive the ring of nodes.
        replay(numbers, random_policy(rng, 100 if turn % 4 else 600), level, turn % 6)


def test_games_in_progress_are_searched_as_they_stand(level):
    rng = random.Random(level)
    boards = []
    for number in rng.sample(range(1, 2**33), 60):
        board = freecell.deal(number, cells=5)
        moves = freecell.solve(board, mode="fast").moves
        for move in moves[: rng.randrange(len(moves) + 1)]:
            board = board.play(move)
        boards.append(board)
    assert replay(boards, POLICIES[0], level) > 25
    assert replay(boards, SEARCH, level) > 40
    replay(boards, random_policy(rng, 40), level)


def test_any_position_is_searched_rightly_or_left_alone(level):
    rng = random.Random(level)
    boards = [strategies.random_position(rng, 4) for _ in range(100)]
    assert 10 < replay(boards, SEARCH, level) < len(boards)


def test_every_path_makes_the_same_moves(level):
    edges = [edge + step for edge in (2**31, 2**32, 2**33 - 20) for step in range(-20, 20)]
    for policy in POLICIES[::4]:
        assert search(edges, policy, level) == search(edges, policy, 0)


def test_a_search_depends_on_no_other_deal(level):
    numbers = random.Random(1).sample(range(1, 2**33), 200)
    for policy in POLICIES[0], POLICIES[-1]:
        _, forwards = search(numbers, policy, level, junk=0)
        _, backwards = search(numbers[::-1], policy, level, junk=0xA5)
        assert forwards == backwards[::-1]


def test_no_published_impossible_deal_is_won(shared, level):
    numbers = np.loadtxt(shared / "reference" / "impossible_4_cells.txt", np.int64)
    # Every deal meets one policy, but for a sample on the slow portable path.
    stride = len(POLICIES) * (1 if level else 200)
    for index, policy in enumerate(POLICIES):
        starts = read_inputs(numbers[index::stride].copy()).starts()
        won, nodes = _core.search_in_lanes(starts, policy, level)
        assert 1 not in won
        assert nodes > 10 * len(won)


@pytest.mark.parametrize(
    ("policy", "level", "rules", "complaint"),
    [
        (POLICIES[0][1:], 0, None, "not a policy"),
        (POLICIES[0][: -REACH.size] + REACH.pack(2, 33, 9, 99), 0, None, "not a policy"),
        (POLICIES[0][: -REACH.size] + REACH.pack(0, 8, 9, 99), 0, None, "not a policy"),
        (POLICIES[0], -1, None, "no lanes"),
        (POLICIES[0], _core.cpu_level() + 1, None, "no lanes"),
        (POLICIES[0], 0, "bakers_game", "no lanes"),
    ],
    ids=range(6),
)
def test_the_boundary_refuses_what_the_lanes_cannot_take(policy, level, rules, complaint):
    with pytest.raises(ValueError, match=complaint):
        _core.search_in_lanes(read_inputs([1], rules=rules).starts(), policy, level)
