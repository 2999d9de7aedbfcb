import csv
import json
from pathlib import Path

import freecell
from tests.games import STUCK
from tests.processes import assert_refused, call


def test_each_move_gets_a_verdict(capsys):
    board = freecell.deal(617).play("1a", "1b")
    Path("board.txt").write_text(board.to_text())
    expected = {str(m): r.status.name.lower() for m, r in freecell.analyse(board).items()}
    records = json.loads(call(capsys, "analyse", "board.txt", "--json").out)
    assert {record["move"]: record["status"] for record in records} == expected
    lines = call(capsys, "analyse", "board.txt", "--output", "moves.csv").out.splitlines()
    assert list(csv.DictReader(Path("moves.csv").read_text().splitlines())) == records
    won = list(expected.values()).count("solved")
    assert sum("can win" in line for line in lines) == won
    assert lines[-1] == f"The game can be won after {won} of {len(expected)} moves."


def test_a_lost_deal_a_limit_and_no_move(capsys):
    assert "after none of" in call(capsys, "analyse", 11982).out
    assert "are undecided" in call(capsys, "analyse", 11982, "--max-states", 1).out
    Path("board.txt").write_text(STUCK.to_text())
    assert "No legal move" in call(capsys, "analyse", "board.txt").out
    assert_refused(call(capsys, "analyse", "board.txt", "--output", "board.txt"), "is an input")
