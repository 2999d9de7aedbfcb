import argparse
import sys

import pytest

from freecell import MAX_DEAL, deal
from freecell.cli.input import add_boards, read_given


def inputs(*words, most=None):
    parser = argparse.ArgumentParser()
    add_boards(parser, nargs="+")
    return read_given(parser.parse_args(words), most=most)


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
        list(inputs(*words, most=100))


def test_a_range_in_a_file_stays_a_range():
    numbers = [part.numbers for part in inputs("huge.txt").parts]
    assert numbers == [range(5, 6), range(6, 7), range(1, MAX_DEAL + 1)]


def test_a_board_that_names_no_game_is_said_to_be_assumed(tmp_path, capsys):
    for rules, note in [("freecell", "Assumed FreeCell with 4 cells"), ("seahaven", "")]:
        (tmp_path / "board.txt").write_text(deal(1, rules=rules).to_text())
        given = inputs("board.txt")
        given.print_assumed(sys.stdout)
        assert given.single.board == deal(1, rules=rules)
        assert capsys.readouterr().out.partition(";")[0] == note


def test_a_warning_prints_no_terminal_escape_from_a_name(tmp_path, capsys):
    (tmp_path / "a\x1b[2J").write_text(deal(1).play("6a 6b 6h 6h").to_text().split("\n", 1)[1])
    inputs("a\x1b[2J")
    assert "a\\x1b[2J: the board at line 1 leaves out" in capsys.readouterr().err
