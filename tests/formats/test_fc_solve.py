"""Against the real fc-solve, which CI installs."""

import io
import os
import shutil
import subprocess

import pytest

from freecell import Board, deal, read_boards, verify
from tests import naive
from tests.formats import writers


@pytest.fixture(scope="module")
def fc_solve():
    program = shutil.which("fc-solve")
    if program is None:
        stop = pytest.fail if os.environ.get("FREECELL_REQUIRE_TOOLS") else pytest.skip
        stop("fc-solve is not installed")

    def run(board, options):
        command = [program, "--freecells-num", str(len(board.cells)), "-l", "lg", *options.split()]
        # A sanitizer's runtime is for this package's core, not for other programs.
        env = {name: value for name, value in os.environ.items() if name != "LD_PRELOAD"}
        done = subprocess.run(
            command, input=board.to_text(), capture_output=True, text=True, check=True, env=env
        )
        return done.stdout

    return run


@pytest.mark.parametrize(
    ("options", "dialect", "deals"),
    [
        ("-m", "fc-solve", 100),
        ("-m -snx", "standard", 100),
        ("-p -t -sam", "fc-solve", 100),
        ("-m -sn", "standard", 20),
        ("-s -m -snx", "standard", 3),
        ("-s -i -m -snx", "standard", 1),
        ("-s -i -p -t -m -snx", "standard", 1),
        ("-s -i -m", "fc-solve", 1),
        ("-sam", "fc-solve", 3),
        ("-sam -snx", "standard", 3),
        ("-p -sam -snx", "standard", 3),
    ],
)
def test_verify_accepts_its_solutions(fc_solve, options, dialect, deals):
    for number in range(1, deals + 1):
        result = verify(number, fc_solve(deal(number), options))
        assert result.won
        assert result.dialect.partition("+")[0] == dialect
        assert naive.is_won(naive.replay(naive.microsoft_deal(number), result.moves))


@pytest.mark.parametrize("cells", [4, 6])
@pytest.mark.parametrize("options", ["-sam", "-sam -t", "-p -sam"])
def test_every_position_that_it_prints_is_read(fc_solve, options, cells):
    board = writers.mid_game(2).with_cells(cells)
    output = fc_solve(board, options)
    expected = [board]
    for move in verify(board, output).moves:
        expected.append(expected[-1].play(move))
    assert expected[-1].is_won()
    assert list(read_boards(io.StringIO(output), cells=cells)) == expected
    state = output.split("=" * 20)[len(expected) // 3]
    assert Board.parse(state.strip(), cells=cells) == expected[len(expected) // 3]


@pytest.mark.parametrize("cells", [3, 4, 6])
@pytest.mark.parametrize("options", ["", "-t", "-p", "-p -t -c", "-sn", "-p -s -i -pi", "-s"])
def test_verify_accepts_its_positions_alone(fc_solve, options, cells):
    board = writers.mid_game(5).with_cells(cells)
    result = verify(board, fc_solve(board, options))
    assert (result.won, result.dialect) == (True, "positions")


@pytest.mark.parametrize("options", ["-m", "-m -sn", "-m -snx", "-p -t", ""])
@pytest.mark.parametrize(("rules", "flags"), [("10x2", "--stacks-num 10"), ("8x8", "")])
def test_verify_accepts_its_notation_for_wider_games(fc_solve, rules, flags, options):
    board = deal(1, rules=rules)
    assert verify(board, fc_solve(board, f"{flags} {options}")).won
