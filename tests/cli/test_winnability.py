import csv
import json
from pathlib import Path

import pytest

from freecell import deal, min_cells_many, solve_many
from freecell.cli import main


def rows(capsys, *arguments):
    assert main(["winnability", *arguments, "--json", "--workers", "1"]) == 0
    return json.loads(capsys.readouterr().out)


def test_the_counts_are_those_of_the_fewest_cells(capsys):
    fewest = min_cells_many(range(1, 41))
    found = rows(capsys, "1-40")
    assert [(row["cells"], row["solved"], row["unsolvable"]) for row in found] == [
        (cells, (fewest <= cells).sum(), (fewest > cells).sum()) for cells in range(11)
    ]
    interval = solve_many(range(1, 41), cells=2).winnable()
    assert (found[2]["share"], found[2]["low"], found[2]["high"]) == interval


def test_the_printed_table_the_csv_and_the_chart(capsys):
    options = ["--cells", "5", "--confidence", "0.9", "--output", "w.csv", "--plot", "w.svg"]
    assert main(["winnability", "617", "11982", *options]) == 0
    lines = [" ".join(line.split()) for line in capsys.readouterr().out.splitlines()]
    assert lines[0] == "cells solved unsolvable unknown winnable 90% interval"
    assert lines[5] == "4 1 1 0 50.000% 12.087% to 87.913%"
    assert [row["solved"] for row in csv.DictReader(Path("w.csv").read_text().splitlines())] == [
        *"000012"
    ]
    assert "FreeCell: 2 deals" in Path("w.svg").read_text()


def test_a_limit_widens_the_interval(capsys):
    last = rows(capsys, "11982", "--cells", "4", "--max-states", "5")[-1]
    assert (last["unknown"], last["share"], last["low"], last["high"]) == (1, None, 0, 1)


def test_cards_in_cells_set_the_fewest_cells(capsys):
    options = ["--rules", "eight_off", "--scheme", "random", "--max-states", "2000"]
    assert [row["cells"] for row in rows(capsys, "0-2", *options)] == [*range(4, 11)]
    Path("b.txt").write_text(deal(1).play("1a 2b 3c").to_text())
    assert [row["cells"] for row in rows(capsys, "b.txt", "2", "--cells", "4")] == [3, 4]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("1 --confidence 95", "between 0 and 1"),
        ("1 --plot w.txt", "must end in .png"),
        ("1-8589934591", "10,000,000"),
        ("1 b.txt", "several games"),
        ("b.txt --output b.txt", "is an input"),
    ],
)
def test_mistakes(capsys, arguments, cause):
    Path("b.txt").write_text(deal(1, rules="bakers_game").to_text())
    assert main(["winnability", *arguments.split()]) == 2
    assert cause in capsys.readouterr().err
