"""Text with no labels: read rightly or refused, and never read as another position."""

import random
import warnings

import pytest

from freecell import Board, BoardError, BoardWarning, deal, solve
from freecell.formats.decoding import plain
from tests.formats import writers
from tests.formats.test_boards import COLUMNS, DEAL, DECK, GAME, ROWS, read_or_refused
from tests.formats.writers import column_lines, row_lines, stripped, text, top_line
from tests.strategies import played


def on_the_way(rng):
    """A position on the way to a win."""
    start = deal(rng.randint(1, 11_000))
    moves = solve(start, mode="fast").moves
    return start.play(*moves[: rng.randrange(1, len(moves))])


@pytest.fixture(scope="module")
def games():
    rng = random.Random(12)
    makers = (on_the_way, lambda rng: played(rng, 4, rng.randint(1, 40)))
    return [makers[index % 2](rng) for index in range(100)]


@pytest.mark.parametrize("form", writers.SCREENS)
def test_screens_with_a_top_line_are_read_95_times_in_100(games, form):
    read = [read_or_refused(writers.SCREENS[form](board)) for board in games]
    assert all(found in (board, None) for found, board in zip(read, games, strict=True))
    assert read.count(None) <= 5


FORMS = {
    **writers.SCREENS,
    **writers.EXPLICIT,
    **writers.IMPLICIT,
    "to_text": Board.to_text,
    "str": str,
}


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.filterwarnings("ignore::freecell.errors.BoardWarning")
def test_a_lost_space_or_line_never_gives_another_position(games, form):
    rng = random.Random(form)
    for board in rng.sample(games, 8):
        written = FORMS[form](board)
        lines = written.splitlines(keepends=True)
        spaces = [index for index, char in enumerate(written) if char == " "]
        damaged = [
            written[:at] + written[at + 1 :] for at in rng.sample(spaces, min(4, len(spaces)))
        ]
        # KPatience's save without one of its moves is a sound save of another position.
        lost = () if form == "KPatience" else (0, rng.randrange(len(lines)), len(lines) - 1)
        # So is JSON without one of its empty cells or columns.
        lost = [at for at in lost if lines[at].strip() not in ('"",', "[],")]
        damaged += ["".join(lines[:at] + lines[at + 1 :]) for at in lost]
        for each in damaged:
            assert read_or_refused(each) in (board, None), each


def places(board):
    """The cells and the foundations, each as a line that marks its empty places."""
    words = top_line(board, gap="..").split()
    return [" ".join(words[:4]), " ".join(words[4:8])]


def dashed_columns(board):
    return [line or "--" for line in column_lines(board)]


def numbered_rows(board):
    rows = stripped(row_lines(board, pad=lambda card: card.ljust(3)))
    return text(writers.headers(board), [f"Row {n}: {row}" for n, row in enumerate(rows, 1)])


UNLABELLED = {
    "a top line over columns": lambda b: text([" ".join(places(b))], dashed_columns(b)),
    "two top lines over columns": lambda b: text(places(b), dashed_columns(b)),
    "two top lines over rows": lambda b: text(places(b), [""], stripped(row_lines(b))),
    "cells below": lambda b: text(stripped(row_lines(b)), ["", " ".join(places(b))]),
}


@pytest.mark.parametrize("form", UNLABELLED)
def test_marked_cells_and_foundations_are_found_above_or_below(games, form):
    read = [read_or_refused(UNLABELLED[form](board)) for board in games[:50]]
    assert all(found in (board, None) for found, board in zip(read, games, strict=False))
    assert read.count(None) <= 10


def each_line(change, written):
    return text(map(change, written.splitlines()))


def squeeze(line):
    return " ".join(line.split())


def lose_a_tab(board):
    written = text(writers.headers(board), writers.table(board, "\t"))
    if max(map(len, board.columns)) < 2:
        # A lone row that has lost a tab is a sound row of another position.
        return written
    at = random.Random(written).choice([at for at, char in enumerate(written) if char == "\t"])
    return written[:at] + written[at + 1 :]


DAMAGED = {
    "squeezed, with a bar": lambda b: each_line(squeeze, top_line(b, gap="__", between="| ")),
    "squeezed, in brackets": lambda b: each_line(
        squeeze, top_line(b, gap="[  ]", width=5, name="[{}]".format)
    ),
    "squeezed, cells below": lambda b: each_line(squeeze, UNLABELLED["cells below"](b)),
    "trimmed drawing": lambda b: each_line(str.strip, str(b)),
    "first row trimmed": lambda b: UNLABELLED["cells below"](b).strip(),
    "a tab lost": lose_a_tab,
    "numbered rows": numbered_rows,
}


@pytest.mark.parametrize("form", DAMAGED)
def test_lost_gaps_never_give_another_position(games, form):
    for board in games[:60]:
        assert read_or_refused(DAMAGED[form](board)) in (board, None), DAMAGED[form](board)


@pytest.mark.filterwarnings("ignore::freecell.errors.BoardWarning")
def test_a_stripped_top_line_changes_at_most_the_order_of_the_cells(games):
    for board in games:
        found = read_or_refused(top_line(board, width=4).strip())
        assert found is None or found.key() == board.key()


def test_squeezed_rows_over_full_cells_are_not_taken_for_columns():
    rows = "TD 9C 7H 4C QD 7S 5S 8D/JS JD 4D QS 6H 6S JH JC/9H 4H QC 8H 5C 7C TS KD/"
    rows += "8C TC 3C 9D TH KC/7D 3H KH/6C KS/5D QH//5H 8S 9S 6D 2C 3D 2H 4S"
    assert read_or_refused(text(rows.split("/"))) is None


def test_a_top_line_is_not_a_row_or_a_column():
    board = deal(4).play("2a")
    assert len(top_line(board).splitlines()) == 8
    assert Board.parse(top_line(board)) == board


def test_a_full_row_that_lost_a_space():
    board = deal(5).play("2c")
    lines = str(board).splitlines()
    for row in range(4, 10):
        damaged = [*lines[:row], lines[row].replace("  ", " ", 1), *lines[row + 1 :]]
        assert Board.parse(text(damaged)) == board


@pytest.mark.parametrize(
    "written",
    [
        top_line(GAME, gap="[ ]", width=5),
        top_line(GAME, gap="--", width=4, between="    "),
        "Free cells:     Foundations:\n" + top_line(GAME, width=4),
        "Game 12\n\n" + top_line(GAME) + " ".join(f"{n} " for n in "12345678"),
        text("    " + line for line in top_line(GAME, gap="..", width=4).splitlines()),
    ],
)
def test_other_top_lines(written):
    assert Board.parse(written) == GAME


def test_foundations_on_the_left():
    top, rest = top_line(GAME, gap="..").split("\n", 1)
    assert Board.parse(f"{top[12:]} {top[:12]}\n{rest}") == GAME


def test_a_first_row_is_not_taken_for_a_top_line_with_cells_on_the_right():
    assert read_or_refused("    KS      JD  QH  KC  KD  KH\n    QD\n") is None


def test_empty_places_that_show_their_letters_and_suits_are_refused():
    board = deal(1).play("6b 6c 6h")
    rows = text(stripped(row_lines(board, writers.symbol)))
    with pytest.raises(BoardError, match="line 1 .* was read as a title"):
        Board.parse("a   3♦  2♣  d   A♣  ♦   ♥   ♠\n" + rows)


def test_an_ace_alone_on_the_left_shows_both_readings():
    board = next(b for n in range(1, 99) if (b := deal(n).play("2a")).cells[0].rank == 1)
    with pytest.raises(BoardError, match=r"\(cell a is A.\).*\(cell a is empty\).*'Freecells:'"):
        Board.parse(top_line(board))


def test_squeezed_screens_are_refused(games):
    for board in games[:50]:
        for gap in ("", ".."):
            squeezed = text(" ".join(x.split()) for x in top_line(board, gap=gap).splitlines())
            assert read_or_refused(squeezed) in (None, board)


def test_the_caller_may_vouch_for_rows_without_gaps():
    board = deal(3).play("4a")
    with pytest.raises(BoardError, match="may have lost their gaps"):
        Board.parse(top_line(board))
    assert Board.parse(top_line(board), layout="rows") == board


def test_the_caller_may_vouch_for_unevenly_spaced_columns():
    cards = iter(DECK)
    columns = [[next(cards) for _ in range(size)] for size in (8, 8, 8, 8, 8, 6, 4, 2)]
    written = text(" ".join(column) for column in columns).replace(" ", "      ", 1)
    assert Board.parse(written, layout="columns") == Board(columns)


def test_rows_whose_top_line_may_be_lost_are_not_given_foundations_unasked():
    board = next(
        b for b in map(writers.mid_game, range(999)) if not any(b.cells) and b.foundations["C"] > 4
    )
    rows = text(writers.RULER, row_lines(board))
    with pytest.raises(BoardError, match="could be in cells or at home"):
        Board.parse(rows)
    for written, layout in [("Freecells:\n" + rows, "auto"), (rows, "rows")]:
        with pytest.warns(BoardWarning, match="inferred"):
            assert Board.parse(written, layout=layout) == board


def test_rows_of_a_narrower_game_need_its_rules():
    board = deal(1, rules="6x4")
    rows = text(["Freecells:"], stripped(row_lines(board)))
    with pytest.raises(BoardError, match="fewer columns"):
        Board.parse(rows)
    with pytest.raises(BoardError, match="ruler of 6 columns"):
        Board.parse("1   2   3   4   5   6\n" + rows)
    assert Board.parse(rows, rules="6x4") == board


@pytest.mark.parametrize(
    "written",
    [
        str(tuple(tuple(line.split()) for line in column_lines(DEAL))),
        "\n\n".join(line.replace(" ", "\n") for line in column_lines(DEAL)),
        "\n\n".join(line.replace(" ", "\n") for line in ROWS.splitlines()),
        text(f"Spalte: {line}" for line in column_lines(DEAL)),
        text(f"row: {line}" for line in ROWS.splitlines()),
        text(f"pile {line}" for line in column_lines(DEAL)),
        text(f"{a}: {line}" for a, line in zip("ABCDEFGH", column_lines(DEAL), strict=True)),
        text(column_lines(DEAL, lambda card: f"{card.suit}{card.rank - 1}")),
        text(row_lines(DEAL, lambda card: f"{card.rank - 1}{card.suit.lower()}")),
        "Stack\n" + ROWS,
        ROWS.replace("\n", "\n\n", 1),
        text([*ROWS.splitlines()[:3], ",,,", *ROWS.splitlines()[3:]]).replace(" ", ","),
        "FreeCell: the hard one\nDecks: 1\nRules: standard\n" + COLUMNS,
        "Board: " + " ".join(DECK),
    ],
)
def test_more_ways_to_write_a_deal(written):
    with warnings.catch_warnings(action="error"):
        assert Board.parse(written) == DEAL


def test_a_card_in_a_title_is_pointed_out_only_if_it_may_be_needed():
    with warnings.catch_warnings(action="error"):
        assert Board.parse("I cannot free the 5H\n" + COLUMNS) == DEAL
    with pytest.raises(BoardError, match="line 1 has '5H', but was read as a title"):
        Board.parse("I cannot free the 5H\n" + COLUMNS.replace("5H", ""))


def test_a_repeated_card_names_both_places_in_one_line():
    first, *_, last = column_lines(DEAL)[1].split()
    with pytest.raises(BoardError, match=r"twice \(line 2, card 1, .*line 2, card 7, "):
        Board.parse(COLUMNS.replace(last, first))
    with pytest.raises(BoardError, match=r"twice \(line 1, card 3, .*line 1, card 52, "):
        Board.parse(" ".join([*DECK[:51], DECK[2]]))


def test_text_that_would_expand_is_not_expanded():
    with pytest.raises(BoardError, match="no cards found"):
        Board.parse("\ufdfa" * 85_000)
    assert len(plain("\ufdfa" * 100)) == 100
