import contextlib
import io
import itertools

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from freecell import Board, BoardError, BoardWarning, deal, read_boards
from tests.formats import writers
from tests.formats.test_boards import BOARD_TEXTS, PIECES, damaged

BOARDS = [deal(7), *map(writers.mid_game, range(12)), deal(7), deal(7)]


def read(written, **options):
    return list(read_boards(io.StringIO(written), **options))


class Trickle(io.RawIOBase):
    """A file that gives a few bytes at a time, perhaps for ever."""

    def __init__(self, data):
        self.data = iter(data)

    def read(self, size=-1):
        return bytes(itertools.islice(self.data, 7))


@pytest.mark.parametrize("between", ["", "\n", "\n-----\nGame 5\n"])
@pytest.mark.parametrize("form", [*writers.EXPLICIT, "PySolFC", "marked gaps"])
def test_many_boards(form, between):
    write = {**writers.EXPLICIT, **writers.IMPLICIT}[form]
    assert read(between.join(write(board).removesuffix("\n") + "\n" for board in BOARDS)) == BOARDS


@pytest.mark.parametrize("between", ["", "\n"])
@pytest.mark.parametrize("write", [Board.to_text, lambda board: f"{board}\n"])
def test_each_board_keeps_its_own_cells(write, between):
    won = Board([[]] * 8, foundations=dict.fromkeys("CDHS", 13))
    boards = [deal(1, cells=2), deal(2), won, won, deal(3, cells=0), deal(3, cells=7), won]
    assert read(between.join(map(write, boards))) == boards


@pytest.mark.parametrize("between", ["", "\n"])
@pytest.mark.parametrize("options", [{}, {"cells": 5}, {"rules": "bakers_game"}])
def test_the_short_cut_for_exact_text_changes_nothing(between, options):
    fresh = [writers.text(writers.column_lines(deal(number))) for number in (1, 2, 3)]
    texts = [board.to_text() for board in (*BOARDS, deal(1, cells=2), deal(2, rules="forecell"))]
    for written in (between.join(fresh), between.join(texts + fresh), fresh[0] + "Cells: 3\n"):
        assert read(written, **options) == read(written.replace("\n", " \n"), **options)


def test_deals_in_mixed_forms():
    columns = writers.text(writers.column_lines(deal(1)))
    rows = writers.text(writers.RULER, writers.row_lines(deal(2)))
    array = f"[\n{writers.solvitaire(deal(3))},{writers.solvitaire(deal(4), indent=1)}\n]\n"
    expected = [deal(number) for number in (1, 2, 1, 3, 4, 2)]
    assert read(columns + rows + columns + array + rows) == expected


def test_foundations_are_inferred_for_each_board():
    games = [board for board in BOARDS if sum(board.foundations.values()) > 4]
    with pytest.warns(BoardWarning) as caught:
        assert read("\n".join(board.to_text().split("\n", 1)[1] for board in games)) == games
    assert [warning.filename for warning in caught] == [__file__] * len(games)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-32"])
def test_a_stream_may_break_anywhere(encoding):
    written = "".join(writers.colons(board, writers.symbol) for board in BOARDS)
    assert list(read_boards(Trickle(written.replace("\n", "\r\n").encode(encoding)))) == BOARDS


def test_an_endless_file_is_read_as_it_is_needed():
    for written in (deal(9).to_text(), "9\n"):
        boards = read_boards(Trickle(itertools.cycle(written.encode())))
        assert list(itertools.islice(boards, 3)) == [deal(9)] * 3


@pytest.mark.parametrize(
    "junk", [b"x" * 999, b"words " * 99 + b"\n", b" " * 9 + b"\n", b'{"a": [\n' * 99]
)
def test_endless_junk_is_refused(junk):
    class Endless(io.RawIOBase):
        def read(self, size=-1):
            return junk

    with pytest.raises(BoardError, match="the limit is 100,000"):
        next(read_boards(Endless()))


def test_a_fault_comes_with_its_line_after_the_boards_before_it(tmp_path):
    path = tmp_path / "boards.txt"
    path.write_text(deal(1).to_text() + deal(2).to_text().replace("7H", "7X") + deal(3).to_text())
    boards = read_boards(path)
    assert next(boards) == deal(1)
    with pytest.raises(BoardError, match="line 1[0-9], card .: '7X' is not a card; 7H is the only"):
        next(boards)


@pytest.mark.parametrize(
    "written",
    [
        "5\n6\n7\n11982\n",
        "My hard deals\n\n#5\nGame #6\nms7  # a remark\n11,982",
        "5-7\n11982",
        "5, 6, 7, 11982",
        "5,6,7,11982",
        "[5, 6,\n 7, 11982]",
        "deal\n5\n6\n7\n11982",
        '# made today\nlevel;Number\neasy;5\neasy;6\n;\n"a;b";7\nhard;"11,982"\n',
        "index,deal,moves\n0,5,2c 3d\n1,6,\n2,7,\n3,11982,\n",
    ],
)
def test_lists_of_deal_numbers(written):
    assert read(written, cells=2) == [deal(number, cells=2) for number in (5, 6, 7, 11982)]


def test_a_list_in_the_pysol_scheme():
    assert read("100000\nms100000", scheme="pysol") == [deal(10**5, scheme="pysol"), deal(10**5)]


@pytest.mark.parametrize(
    ("written", "message"),
    [
        ("", "no cards found"),
        ("5\n6.5\n", "line 2: '6.5' is not a deal number"),
        ("6l7\n5\n", "line 1: '6l7' is not a deal number"),
        ("5\nseven\n", "line 2: 'seven' is not a deal number"),
        ("5\n0\n", "line 2: a deal number must be"),
        ('deal,note\n5,"lost at move\n12,or so\n', "line 2: .*a quoted field is never closed"),
        ("100 200\n", "one deal number or several"),
        ("deal,level\n", "no cards or deal numbers"),
        ("5\n6\n" + deal(1).to_text(), "either boards or deal numbers"),
        (deal(1).to_text() + "617\n", "either boards or deal numbers"),
    ],
)
def test_faulty_files(written, message):
    with pytest.raises(BoardError, match=message):
        read(written)


@given(
    st.binary()
    | (st.lists(PIECES).map("".join) | damaged(st.lists(BOARD_TEXTS, max_size=3).map("".join))).map(
        lambda written: written.encode("utf-8", "surrogateescape")
    )
)
@settings(max_examples=200)
@pytest.mark.filterwarnings("ignore::freecell.errors.BoardWarning")
def test_any_file_gives_whole_boards_or_a_board_error(data):
    with contextlib.suppress(BoardError):
        for board in itertools.islice(read_boards(io.BytesIO(data)), 5):
            assert Board(board.columns, board.cells, board.foundations) == board
