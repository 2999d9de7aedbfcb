"""Each file in the outside data's inputs/ gives the result that its index states."""

import csv
import io
import json
import re

import pytest

from freecell import (
    Board,
    BoardError,
    BoardWarning,
    IllegalMoveError,
    deal,
    is_solvable,
    read_boards,
    solve,
    verify,
)
from freecell.cli import main


@pytest.fixture(scope="module")
def file(shared):
    return lambda prefix: next((shared / "inputs").glob(f"{prefix}_*"))


@pytest.fixture(scope="module")
def board(file):
    return lambda prefix, **options: Board.parse(file(prefix).read_bytes(), **options)


def test_deals(shared):
    with (shared / "inputs" / "index.tsv").open(encoding="utf-8") as index:
        rows = [row for row in csv.DictReader(index, delimiter="\t") if row["file"][0] == "b"]
    assert rows
    for row in rows:
        path, expected = shared / "inputs" / row["file"], deal(row["right_result"])
        assert [Board.parse(path.read_bytes())] == list(read_boards(path)) == [expected], path.name


def test_positions(file, board):
    moves = file("s01").read_text().split()
    middle = deal(1).play(*moves[:51])
    assert board("m01") == board("m02") == board("m03") == board("m05") == middle
    with pytest.warns(BoardWarning, match="inferred"):
        assert board("m06") == middle
    assert (board("m07").columns, set(board("m07").cells)) == (middle.columns, set(middle.cells))
    assert is_solvable(middle)
    assert board("m08") == deal(1).play("4a 1b 3c 2d")
    assert board("m08").legal_moves() == ()
    assert board("m09") == deal(1).play("5a 6b 4c 4d")
    assert list(map(str, board("m09").legal_moves())) == ["24", "52"]
    assert not is_solvable(board("m08"))
    assert not is_solvable(board("m09"))
    assert board("m10") == deal(1).play(*moves[:87])
    assert len(board("m10").safe_moves()) == 5
    assert board("m11").is_won()
    assert solve(board("m11")).moves == ()


@pytest.mark.parametrize(
    ("prefix", "message"),
    [
        ("e01", "8C appears twice .line 2.*line 7.*8S is missing"),
        ("e02", "3D is missing"),
        ("e03", "line 4, card 4: 'QX'.*QH is the only absent"),
        ("e05", "7 columns where 8 are expected.*3C 3H 5H 7D 7S TC are missing"),
        ("e06", "line 1: 5 cards in cells"),
        ("e07", "AH .*column 7.*2H .*column 3.*also on the foundation"),
        ("e08", "no cards found"),
        ("e10", r"line 2, card 3: '\?\?'.*KS is the only absent"),
        ("e11", "extra text from line 10"),
    ],
)
def test_errors(board, prefix, message):
    with pytest.raises(BoardError, match=message):
        board(prefix, cells=4)


def test_files_that_another_reader_takes(file, board):
    assert len(board("e06").cells) == 5
    assert list(read_boards(file("e11"))) == [deal(1), deal(617)]


@pytest.mark.parametrize(
    ("prefix", "dialect", "length"),
    [
        ("s01", "standard", 92),
        ("s02", "horne", 92),
        ("s03", "raymond", 92),
        ("s04", "standard", 115),
        ("s05", "standard+longest", 115),
        ("s06", "fc-solve", 127),
        ("s08", "horne", 92),
        ("s09", "patsolve", 129),
    ],
)
def test_wins(file, prefix, dialect, length):
    result = verify(1, file(prefix).read_bytes())
    assert (result.won, result.dialect, len(result.moves)) == (True, dialect, length)


@pytest.mark.parametrize(
    ("prefix", "dialect", "message"),
    [
        ("s02", "standard", "move 5 (7b): 4D cannot go to cell b: the cell is occupied"),
        ("s03", "horne", "move 11 (81): 3H does not fit on 6S"),
        ("s05", "standard", "move 65 (a1): TS does not fit on KD"),
        ("s10", None, "move 6 (12): 6S does not fit on 9C"),
    ],
)
def test_failures(file, prefix, dialect, message):
    with pytest.raises(IllegalMoveError, match=re.escape(message)):
        verify(1, file(prefix).read_bytes(), dialect=dialect)


def test_lost_counts_and_a_solution_cut_short(file):
    assert verify(1, file("s05").read_bytes()).moves == verify(1, file("s04").read_bytes()).moves
    result = verify(1, file("s11").read_bytes())
    assert (result.won, sum(result.board.foundations.values())) == (False, 11)


def test_deal_numbers(file):
    assert set(read_boards(file("n01"))) == {deal(617)}
    thousands, zero, negative, last, beyond, fraction = file("n02").read_text().split()
    assert (deal(thousands), deal(last)) == (deal(11982), deal(2**33 - 1))
    for text in (zero, negative, beyond, fraction):
        with pytest.raises(ValueError, match="whole number"):
            deal(text)


def rows_of(path):
    """The fields of each row under the header. "\\n" in a field is a line end."""
    lines = path.read_text(encoding="utf-8").splitlines()[1:]
    return [line.replace("\\n", "\n").split("\t") for line in lines]


def test_reported_inputs(shared):
    folder = shared / "inputs" / "reported"
    for name, _, result in rows_of(folder / "index.tsv"):
        path = folder / name
        if result.startswith("wins "):
            assert verify(result.removeprefix("wins "), path.read_bytes()).won, name
        elif result.startswith("deals "):
            with pytest.raises(BoardError, match="deal 617194164 or the deals 617 and 194 and 164"):
                list(read_boards(path))
        else:
            expected = deal(result) if result.startswith("deal ") else Board.parse(result)
            assert [Board.parse(path.read_bytes())] == list(read_boards(path)) == [expected], name


def test_reported_lists_of_deals(shared):
    for text, numbers, may_refuse in rows_of(shared / "inputs" / "reported" / "deal_lists.tsv"):
        try:
            assert list(read_boards(io.StringIO(text))) == list(map(deal, numbers.split())), text
        except BoardError as error:
            assert (may_refuse, str(error)[:5]) == ("yes", "line "), text


def test_each_file_is_played_as_its_game(shared, capsys):
    folder = shared / "inputs" / "games"
    for name, options, right, _ in rows_of(folder / "index.tsv"):
        code = main(["solve", str(folder / name), *options.split(), "--mode", "verdict", "--json"])
        printed = json.loads(capsys.readouterr().out or "[]")
        rows = printed if isinstance(printed, list) else [printed]
        found = " ".join(f"{row['deal']}:{row['status']}".removeprefix("None:") for row in rows)
        assert ("refused" if code else found) in right.split(" | "), name
