"""solve, is_solvable and min_cells, held to the naive model."""

import os
import pickle
import random
import signal
import subprocess
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import numpy as np
import pytest
from hypothesis import given

import freecell
from freecell import Board, Status, is_solvable, min_cells, solve, solve_many
from tests import naive, strategies
from tests.processes import PATIENCE, started
from tests.wins import assert_wins

HARD = 6_825_625_742  # impossible, and among the hardest to prove so
DECK = [rank + suit for rank in naive.RANKS for suit in naive.SUITS]


def confirmed(board):
    """The solver's verdict if the naive model bears it out; UNKNOWN if either gives up."""
    result = solve(board, mode="fast", max_states=20_000)
    assert result.board == board
    if result.status is Status.SOLVED:
        assert_wins(result)
    elif result.status is Status.UNSOLVABLE:
        assert (result.moves, result.length, result.limit) == (None, None, None)
        solvable = naive.solvable(naive.from_board(board), limit=300)
        assert not solvable, board.to_text()
        if solvable is None:
            return Status.UNKNOWN
    if result.status is not Status.UNKNOWN:
        assert is_solvable(board) is (result.status is Status.SOLVED)
    return result.status


def first_where(condition, cells, rng):
    while True:
        board = strategies.scattered(rng, rng.randint(24, 52), rng.choice(cells))
        if condition(board):
            return board


KINDS = {
    "played": lambda rng: strategies.played(rng, rng.randint(0, 4), rng.randint(0, 30)),
    "no cells": lambda rng: strategies.scattered(rng, rng.randint(15, 52), 0),
    "full cells": partial(first_where, lambda b: all(b.cells) and all(b.columns), [1, 2, 3, 4]),
    "empty columns": partial(first_where, lambda b: b.columns.count(()) == 1, [0, 0, 0, 1]),
    "longest column": lambda rng: strategies.longest_column(rng, rng.choice([0, 0, 0, 1, 4, 7])),
}


@pytest.mark.parametrize("kind", KINDS)
def test_verdicts_in_mid_game(kind):
    rng = random.Random(kind)
    verdicts = Counter(confirmed(KINDS[kind](rng)) for _ in range(100))
    assert verdicts[Status.SOLVED] >= 10
    assert verdicts[Status.UNSOLVABLE] >= 10


@given(strategies.positions())
def test_verdicts_of_any_position(board):
    confirmed(board)


@pytest.mark.parametrize("cells", range(8))
@pytest.mark.parametrize("mode", ["fast", "short"])
def test_wins_replay(mode, cells):
    numbers = (25_904, 2**31, 2**32, freecell.MAX_DEAL) if cells >= 4 else (164, 892)
    for number in numbers:
        result = solve(number, cells=cells, mode=mode)
        assert result.board == freecell.deal(number, cells=cells)
        assert_wins(result)


@pytest.mark.parametrize("mode", ["fast", "short", "shortest"])
def test_the_whole_deck_in_one_column(mode):
    result = solve(Board([DECK[::-1]] + [[]] * 7, []), mode=mode)
    assert_wins(result)
    assert (result.length, result.optimal) == (52, True)
    assert_wins(solve(Board([DECK] + [[]] * 7, []), mode=mode, max_states=100_000))


@pytest.mark.parametrize("mode", ["fast", "short", "shortest"])
def test_a_won_board_needs_no_moves(mode):
    result = solve(Board([[]] * 8, [], dict.fromkeys("CDHS", 13)), mode=mode)
    assert (result.status, result.moves, result.length) == (Status.SOLVED, (), 0)
    assert result.optimal


def test_the_impossible_deal():
    result = solve(11982)
    assert result.status is Status.UNSOLVABLE
    assert (result.moves, result.lower_bound, result.optimal) == (None, None, False)
    assert is_solvable(11982) is False
    assert is_solvable(11982, cells=5) is True
    assert min_cells(11982) == 5


def test_a_board_keeps_its_cells_unless_told():
    board = freecell.deal(617, cells=1)
    assert not is_solvable(board)
    assert is_solvable(board, cells=4)
    assert solve(board, cells=4) == solve(617) == solve(np.int16(617))
    with pytest.raises(freecell.BoardError):
        solve(board.play("1a"), cells=0)


def test_a_result_pickles_and_prints():
    result = solve(617)
    assert pickle.loads(pickle.dumps(result)) == result
    assert repr(result) == f"<Result SOLVED: length={result.length}, states={result.states}>"


def test_min_cells_wins_and_one_fewer_loses():
    rng = random.Random(3)
    losses = 0
    for _ in range(60):
        board = strategies.played(rng, rng.randint(0, 4), rng.randint(0, 12))
        fewest = min_cells(board)
        held = sum(card is not None for card in board.cells)
        assert fewest >= held
        assert_wins(solve(board, cells=fewest, mode="fast"))
        if fewest > held:
            fewer = board.with_cells(fewest - 1)
            assert not is_solvable(fewer)
            losses += confirmed(fewer) is Status.UNSOLVABLE
    assert losses >= 10


def test_min_cells_counts_the_cards_in_cells():
    homes = dict.fromkeys("CDHS", 12)
    assert min_cells(Board([[]] * 8, ["KC", None, "KD", "KH", None, "KS"], homes)) == 4


def test_min_cells_when_ten_are_too_few():
    # Every card that shows is red and no ace, and the cells are full.
    deck = sorted(DECK, key=naive.red)
    with pytest.raises(freecell.UnsolvableError, match="10 cells"):
        min_cells(Board([deck[:42][i::8] for i in range(8)], deck[42:]))


LIMITS = [
    ("max_states", 0, "states"),
    ("max_states", 1, "states"),
    ("max_states", 50_001, "states"),
    ("max_memory", 0, "memory"),
    ("max_memory", 2**22, "memory"),
    ("timeout", 0, "time"),
    ("timeout", 0.02, "time"),
]


@pytest.mark.parametrize(("option", "value", "name"), LIMITS)
def test_a_limit_gives_unknown(option, value, name):
    limit = {option: value}
    for result in (solve(HARD, **limit), *solve_many([HARD] * 2, workers=2, **limit)):
        assert (result.status, result.limit, result.moves) == (Status.UNKNOWN, name, None)
        assert result.states == limit.get("max_states", result.states)
    for function in (is_solvable, min_cells):
        with pytest.raises(freecell.UndecidedError, match=f"limit on {name}.*{option}"):
            function(HARD, **limit)
    assert_wins(solve(1))


@pytest.mark.parametrize(("number", "cells"), [(617, 4), (11982, 4), (1, 1), (1, 2), (1, 3)])
def test_a_limit_only_cuts_a_search_short(number, cells):
    search = partial(solve, number, cells=cells, mode="fast")
    whole = search()
    assert search(max_states=whole.states) == whole
    assert search(max_states=whole.states - 1).status is Status.UNKNOWN
    assert search(max_states=2**64, max_memory=2**64, timeout=float("inf")) == whole
    assert search(timeout=10**400) == whole
    for bits in range(8, 26):
        result = search(max_memory=2**bits)
        assert result == whole or (result.status, result.limit) == (Status.UNKNOWN, "memory")


BAD_OPTIONS = [
    ("max_states", -1, ValueError),
    ("max_states", 1.5, TypeError),
    ("max_states", True, TypeError),
    ("max_memory", -1, ValueError),
    ("max_memory", 2**70, ValueError),
    ("max_memory", "1G", TypeError),
    ("max_memory", None, TypeError),
    ("timeout", -0.5, ValueError),
    ("timeout", float("nan"), ValueError),
    ("timeout", "1", TypeError),
    ("timeout", True, TypeError),
    ("cells", -1, ValueError),
    ("cells", 11, ValueError),
    ("cells", 2.0, TypeError),
    ("mode", "quick", ValueError),
    ("mode", None, TypeError),
    ("on_bounds", 3, TypeError),
    ("workers", 0, ValueError),
    ("workers", 1.0, TypeError),
    ("progress", True, TypeError),
]
TAKEN_BY = {
    "cells": [solve, is_solvable, solve_many],
    "mode": [solve, solve_many],
    "on_bounds": [solve],
    "workers": [solve_many],
    "progress": [solve_many],
}


@pytest.mark.parametrize(("option", "value", "error"), BAD_OPTIONS)
def test_a_bad_option_is_named(option, value, error):
    for function in TAKEN_BY.get(option, [solve, is_solvable, min_cells, solve_many]):
        with pytest.raises(error, match=f"{option} must be"):
            function([1] if function is solve_many else 1, **{option: value})


@pytest.mark.parametrize("function", [solve, is_solvable, min_cells])
def test_a_bad_deal_is_refused(function):
    for number in (0, -1, 2**33, 10**30):
        with pytest.raises(ValueError, match="from 1 to 8,589,934,591"):
            function(number)
    for value in (617.0, True, np.True_, None, [617], "AS KD"):
        with pytest.raises(TypeError, match="deal number"):
            function(value)


def test_threads_get_the_results_of_one_thread():
    def work(number):
        batch = solve_many(range(number, number + 20), keep_moves=True, workers=2)
        return solve(number), is_solvable(number, cells=1), min_cells(number), list(batch)

    with ThreadPoolExecutor(6) as pool:
        assert list(pool.map(work, range(1, 31))) == list(map(work, range(1, 31)))


def test_on_bounds_may_solve_and_may_raise():
    seen = []

    def on_bounds(lower, upper):
        seen.append(solve(2, mode="fast"))
        raise LookupError

    with pytest.raises(LookupError):
        solve(1, mode="shortest", on_bounds=on_bounds)
    assert seen == [solve(2, mode="fast")]


# Says "ready" once a search is well under way. A search that ignored Ctrl-C would run on until
# the limit on CPU time ended the process.
INTERRUPTED = """
import resource, signal, sys, threading, time
from freecell import *

def announce(start):
    while time.process_time() < start + 0.1:
        time.sleep(0.01)
    print("ready", flush=True)

signal.signal(signal.SIGINT, signal.default_int_handler)
for call in sys.argv[1:]:
    resource.setrlimit(resource.RLIMIT_CPU, (int(time.process_time()) + 4, resource.RLIM_INFINITY))
    announcer = threading.Thread(target=announce, args=[time.process_time()])
    announcer.start()
    try:
        eval("lambda: " + call)()
    except KeyboardInterrupt:
        announcer.join()
        print("stopped", threading.active_count(), is_solvable(1), flush=True)
    else:
        print("finished", flush=True)
"""


def test_ctrl_c_ends_any_search():
    calls = [
        f"solve({HARD})",
        f"is_solvable({HARD})",
        f"min_cells({HARD})",
        "solve(617, mode='shortest')",
        f"solve_many([{HARD}] * 1000, workers=1)",
        f"solve_many([{HARD}] * 1000, workers=3)",
        "solve_many(range(1, 100_000), mode='shortest', workers=2)",
    ]
    with started("-c", INTERRUPTED, *calls, stdout=subprocess.PIPE) as process:
        for call in calls:
            assert process.stdout.readline() == "ready\n", call
            process.send_signal(signal.SIGINT)
            assert process.stdout.readline() == "stopped 1 True\n", call
        assert process.wait(PATIENCE) == 0


STARVED = f"""
import resource
from freecell import *

with open("/proc/self/statm") as file:
    used = int(file.read().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, (used + 24 * 2**20,) * 2)
for result in solve({HARD}), *solve_many([{HARD}, 1, {HARD}], workers=3), solve(1):
    print(result.status.name, result.limit)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's limit on address space")
@pytest.mark.skipif(
    os.environ.get("FREECELL_SANITIZE") == "1", reason="AddressSanitizer needs the address space"
)
def test_memory_that_the_system_refuses_gives_unknown():
    output = subprocess.check_output([sys.executable, "-c", STARVED], text=True, timeout=PATIENCE)
    unknown, solved = "UNKNOWN system", "SOLVED None"
    assert output.splitlines() == [unknown, unknown, solved, unknown, solved]


def test_a_loss_is_false_and_an_unknown_is_neither():
    assert not solve(11982) and not Status.UNSOLVABLE and Status.SOLVED
    stopped = solve(11982, max_states=1)
    with pytest.raises(freecell.UndecidedError, match="raise max_states"):
        bool(stopped)
    with pytest.raises(freecell.UndecidedError, match="neither true nor false"):
        bool(stopped.status)


@pytest.mark.filterwarnings("error")
def test_a_win_is_true_without_a_warning():
    assert solve(1, mode="fast")


@pytest.mark.parametrize("game", ["seahaven", "forecell", "beleaguered_castle", "9x1"])
def test_a_number_gets_the_answers_of_its_board(game):
    for number in range(1, 9):
        board = freecell.deal(number, rules=game)
        assert is_solvable(number, rules=game) == is_solvable(board)
        fewest = min_cells(number, rules=game)
        assert fewest == min_cells(board)
        assert is_solvable(board) == (fewest <= len(board.cells))


def test_a_number_needs_rules_that_can_be_dealt():
    with pytest.raises(ValueError, match="no numbered deals"):
        min_cells(1, rules="good_measure")
    with pytest.raises(ValueError, match="deals 4 cards into cells"):
        is_solvable(1, rules="forecell", cells=3)


def test_min_cells_counts_past_seven():
    assert min_cells(70, rules="eight_off") == 8
    assert not is_solvable(70, rules="eight_off", cells=7)


def test_every_call_takes_a_scheme():
    board = freecell.deal(40004, scheme="pysol")
    assert solve(40004, scheme="pysol", mode="fast").board == board != freecell.deal(40004)
    for cells in 1, 2, 3:
        assert is_solvable(40004, scheme="pysol", cells=cells) == is_solvable(board, cells=cells)
    assert min_cells(40004, scheme="pysol") == min_cells(board)


def test_mode_par_counts_a_run_as_one_move():
    result, short = solve(617, mode="par"), solve(617)
    assert result.board.play(*result.moves).is_won()
    assert result.par == len(result.moves) < short.par
    assert result.length == len(result.board.expand(result.moves))
    assert solve(11982, mode="par").par is None
