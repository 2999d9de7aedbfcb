import argparse

import pytest

from freecell import MAX_DEAL, deal
from freecell.cli.input import add_boards, read_inputs, read_numbers


def inputs(*words, most=None):
    parser = argparse.ArgumentParser()
    add_boards(parser, nargs="+")
    return read_inputs(parser.parse_args(words), most=most)


@pytest.fixture(autouse=True)
def huge(tmp_path):
    (tmp_path / "huge.txt").write_text(f"5\n6\n1-{MAX_DEAL}\n")


@pytest.mark.parametrize(
    "words",
    [
        [f"1-{MAX_DEAL}"],
        ["1-60", "61-120"],
        ["huge.txt"],
        [f"0-{2**63 - 1}", "--scheme", "random"],
        [f"1-{10**20 - 1}", "--scheme", "pysol"],
    ],
)
def test_too_many_deals_are_refused_before_they_are_listed(words):
    with pytest.raises(ValueError, match="at most 100 deals"):
        list(inputs(*words, most=100).items)


def test_a_range_in_a_file_stays_a_range():
    assert list(read_numbers("huge.txt")) == [range(5, 6), range(6, 7), range(1, MAX_DEAL + 1)]


def test_boards_are_no_numbers(tmp_path):
    (tmp_path / "board.txt").write_text(deal(1).to_text())
    with pytest.raises(ValueError, match="holds a board"):
        list(read_numbers("board.txt"))
