import contextlib
import html
import random
import warnings

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from freecell import Board, BoardError, BoardWarning, deal
from freecell.formats.decoding import MAX_BOARD_TEXT
from tests.formats import writers
from tests.formats.writers import column_lines, row_lines, stripped, text
from tests.strategies import positions

DEAL = deal(2024)
COLUMNS = text(column_lines(DEAL))
ROWS = text(stripped(row_lines(DEAL, pad=str, separator=" ")))
DECK = ROWS.split()
GAMES = [writers.mid_game(seed) for seed in range(60)]
# Mid-game, with an empty column between others, cards home, and a free cell before a full one.
GAME = next(
    board
    for board in map(writers.mid_game, range(1000))
    if () in board.columns[1:7]
    and board.columns[0]
    and board.columns[7]
    and board.cells[0] is None
    and any(board.cells)
    and min(board.foundations.values()) > 1
)


def read_or_refused(written, **options):
    with contextlib.suppress(BoardError):
        return Board.parse(written, **options)


@given(positions())
def test_to_text_round_trips(board):
    assert Board.parse(board.to_text()) == board
    assert ("Cells:" in board.to_text()) == (len(board.cells) != 4)


@pytest.mark.parametrize("form", writers.EXPLICIT)
def test_explicit_forms_are_always_read(form):
    for board in [DEAL, *GAMES]:
        assert Board.parse(writers.EXPLICIT[form](board)) == board


@pytest.mark.parametrize("form", writers.IMPLICIT)
def test_implicit_forms_are_nearly_always_read_and_never_misread(form):
    write = writers.IMPLICIT[form]
    assert Board.parse(write(DEAL)) == DEAL
    assert Board.parse(write(GAME)) == GAME
    read = [read_or_refused(write(board)) for board in GAMES]
    assert all(found in (board, None) for found, board in zip(read, GAMES, strict=True))
    # Rows whose outer tabs are gone often could stand in several places.
    assert read.count(None) <= len(GAMES) // (6 if form == "tabs" else 10)


def test_patsolve():
    for board in GAMES:
        found = Board.parse(writers.patsolve(board))
        assert (found.columns, found.foundations) == (board.columns, board.foundations)
        assert set(found.cells) == set(board.cells)


@pytest.mark.parametrize("spelling", writers.SPELLINGS)
def test_spellings(spelling):
    name = writers.SPELLINGS[spelling]
    assert Board.parse(writers.colons(GAME, name)) == GAME
    assert Board.parse(text(column_lines(DEAL, name))) == DEAL
    assert Board.parse(text(row_lines(DEAL, name, pad=str, separator=" "))) == DEAL


RESAVED = {
    "CRLF": lambda t: t.replace("\n", "\r\n"),
    "CR": lambda t: t.replace("\n", "\r"),
    "doubled CR": lambda t: t.replace("\n", "\r\r\n"),
    "line separators": lambda t: t.replace("\n", "\u2028"),
    "no last line end": str.rstrip,
    "blank lines around": lambda t: f"\n\n{t} \n\n",
    "trailing blanks": lambda t: t.replace("\n", " \n"),
    "indented": lambda t: "".join("    " + line for line in t.splitlines(keepends=True)),
    "quoted reply": lambda t: "".join("> " + line for line in t.splitlines(keepends=True)),
    "no-break spaces": lambda t: t.replace(" ", "\xa0"),
    "entities": lambda t: html.escape(t, quote=False).replace(" ", "&nbsp;"),
    "zero-width spaces": lambda t: t.replace(" ", " \u200b"),
    "en dashes": lambda t: t.replace("-", "–"),
    "upper case": str.upper,
    "fenced": lambda t: f"Is this as hard as I think?\n```text\n{t}```\nThanks!\n",
    "titled": lambda t: f"FreeCell Game #2024\n==========\n{t}",
    "commented": lambda t: f"# 3D print, AS IS\n{t}// end\n",
    "UTF-8 with a mark": lambda t: t.encode("utf-8-sig"),
    "UTF-16": lambda t: t.encode("utf-16"),
    "UTF-16 LE unmarked": lambda t: t.encode("utf-16-le"),
    "UTF-16 BE unmarked": lambda t: t.encode("utf-16-be"),
    "UTF-32": lambda t: t.encode("utf-32"),
    "Windows-1252": lambda t: f"Partie gagnée\n{t}".replace(" ", "\xa0").encode("cp1252"),
}


@pytest.mark.parametrize("change", RESAVED)
def test_resaved_copies(change):
    resave = RESAVED[change]
    assert Board.parse(resave(COLUMNS)) == Board.parse(resave(ROWS)) == DEAL
    for write in (writers.colons, writers.pysol, writers.IMPLICIT["rows"], str):
        assert Board.parse(resave(write(GAME).removesuffix("\n") + "\n")) == GAME


@pytest.mark.parametrize(
    "written",
    [
        " ".join(DECK),
        ",".join(DECK),
        "".join(DECK),
        "\n".join(DECK),
        "Deck: " + " ".join(DECK),
        str(DECK),
        " / ".join(column_lines(DEAL)),
        "; ".join(column_lines(DEAL)),
        ", ".join(column_lines(DEAL)),
        " | ".join(ROWS.splitlines()),
        COLUMNS.replace(" ", ""),
        COLUMNS.replace("\n", "\n\n"),
        ROWS.replace("\n", "\n\n"),
        ROWS.replace(" ", "  ", 11),
        text(f"- {line}" for line in column_lines(DEAL)),
        text(f"{n} {line}" for n, line in enumerate(column_lines(DEAL), 1)),
        text(f"Row {n}: {line}" for n, line in enumerate(ROWS.splitlines(), 1)),
        "A B C D E F G H\n" + ROWS,
        "--\n" + ROWS,
        text(f"{line},checked twice" for line in writers.table(DEAL, ",")),
        "sep=;\n" + text(f';"{line}";'.replace(" ", '";"') for line in ROWS.splitlines()),
        ",0,1,2,3,4,5,6,7\n" + text(f"{n},{x}" for n, x in enumerate(writers.table(DEAL, ","))),
        "8,7,6,5,4,3,2,1\n" + text(",".join(x.split(",")[::-1]) for x in writers.table(DEAL, ",")),
        "```json\n// a deal\n" + writers.solvitaire(DEAL).replace("]]", "],]") + "\n```",
    ],
)
def test_other_ways_to_write_a_deal(written):
    assert Board.parse(written) == DEAL


END = ":KS\n:KH\n:KD\n:KC QC\n:\n:\n:\n:\n"


@pytest.mark.parametrize(
    "line",
    [
        "Foundations: H-Q C-J D-Q S-Q",
        "founds: s-12 d-12 c-11 h-12",
        "Decks: QH JC QD QS",
        "Home: ♥Q, ♣J, ♦Q, ♠Q",
        "Foundation = H:Q C:J D:Q S:Q",
        "Foundations: Hearts Q, Clubs J, Diamonds Q, Spades Q",
        "Free cells: none   Foundations: QH JC QD QS",
        "**Foundations:** QH JC QD QS",
        "H-Q C-J D-Q S-Q",
    ],
)
def test_foundation_lines(line):
    with warnings.catch_warnings(action="error"):
        assert Board.parse(f"{line}\n{END}").foundations == {"C": 11, "D": 12, "H": 12, "S": 12}


@pytest.mark.parametrize(
    ("line", "cells"),
    [
        ("Freecells: - QD", "- QD - -"),
        ("FC: * * QD", "- - QD -"),
        ("Freecells:          QD", "- - QD -"),
        ("Cells: [ ] [QD] [ ] [ ]", "- QD - -"),
        ("Freecells,,,,QD,,,,", "- - - QD"),
        ("Freecells: - - - - - QD", "- - - - - QD"),
        ("Freecells: QD\nCells: 2", "QD -"),
    ],
)
def test_cell_lines(line, cells):
    board = Board.parse(f"Foundations: H-Q C-J D-J S-Q\n{line}\n{END}")
    assert " ".join(str(card or "-") for card in board.cells) == cells


def test_the_number_of_cells():
    five = deal(1, cells=5).play("1a 2b 3c 4d 5e")
    written = five.to_text().replace("Cells: 5\n", "")
    assert Board.parse(written) == five
    assert Board.parse(written, cells=7) == five.with_cells(7)
    with pytest.raises(BoardError, match="line 2: 5 cards in cells, but the board has 4 cells"):
        Board.parse(written, cells=4)
    with pytest.raises(BoardError, match="11 cells where 0 to 10"):
        Board.parse(COLUMNS + "Cells: 11")


def test_foundations_are_inferred_mid_game_with_a_warning():
    with pytest.warns(BoardWarning, match="foundations.*inferred") as caught:
        assert Board.parse(GAME.to_text().split("\n", 1)[1]) == GAME
    assert caught[0].filename == __file__


@pytest.mark.parametrize("written", [COLUMNS, ROWS, ROWS + "\n", " ".join(DECK)])
@pytest.mark.parametrize("aces", ["AH", "AC", "AD AS", "AC AD AH AS"])
def test_a_fresh_deal_that_lacks_aces_has_missing_cards(written, aces):
    for ace in aces.split():
        written = written.replace(ace, "")
    with pytest.raises(BoardError, match=f"{aces} (is|are) missing"):
        Board.parse(written)


def test_a_text_that_could_be_either_way_needs_a_layout():
    cards = iter(DECK)
    lines = [[next(cards) for _ in range(size)] for size in (8, 8, 8, 8, 8, 6, 4, 2)]
    written = text(" ".join(line) for line in lines)
    with pytest.raises(BoardError, match="set the layout to 'columns' or 'rows'"):
        Board.parse(written)
    assert Board.parse(written, layout="columns") == Board(lines)
    by_rows = Board([[line[i] for line in lines if i < len(line)] for i in range(8)])
    assert Board.parse(written, layout="rows") == by_rows


def test_rows_that_lost_their_gaps_are_refused():
    for board in map(writers.mid_game, range(300)):
        assert read_or_refused(writers.squeezed_rows(board)) in (None, board)


@pytest.mark.parametrize("form", ["tabs", "str"])
def test_rows_that_lost_their_indents_are_refused(form):
    write = (writers.IMPLICIT | {"str": str})[form]
    causes = ""
    for board in map(writers.mid_game, range(150)):
        try:
            found = Board.parse(text(line.strip() for line in write(board).splitlines()))
            assert (found.columns, found.key()) == (board.columns, board.key())
        except BoardError as error:
            causes += str(error)
    assert "may have lost the blanks or tabs at its start" in causes


def test_blank_lines_that_could_be_the_first_column_or_the_last():
    written = text(["Foundations: C-K D-K H-Q S-Q", "", "KS", "", "", "", "", "", "KH", ""])
    with pytest.raises(BoardError, match="which blank lines"):
        Board.parse(written)


def changed(line, position, token):
    lines = [line.split() for line in column_lines(DEAL)]
    lines[line - 1][position - 1 : position] = token.split()
    return text(" ".join(cards) for cards in lines)


def card(line, position):
    return str(DEAL.columns[line - 1][position - 1])


@pytest.mark.parametrize(
    ("written", "message"),
    [
        (
            changed(2, 3, card(7, 1)),
            rf"{card(7, 1)} appears twice \(line 2.*line 7.*{card(2, 3)} is",
        ),
        (changed(5, 2, ""), f"^{card(5, 2)} is missing$"),
        (changed(4, 4, "QX"), f"line 4, card 4: 'QX' is not a card; {card(4, 4)} is the only"),
        (changed(2, 3, "??"), r"line 2, card 3: '\?\?' is not a card"),
        (changed(2, 1, "7"), "line 2, card 1: '7' is not a card"),
        (changed(2, 3, f"-- {card(2, 3)}"), "line 2: a gap before"),
        (text(column_lines(DEAL)[:7]), "7 columns where 8 are expected.* are missing"),
        (COLUMNS.replace("\n", " ", 1), "7 columns where 8 are expected"),
        ("Founds: H-2\n" + COLUMNS, r"AH \(line.*2H \(line.*also on the foundation"),
        (COLUMNS + "Founds: H-2\n", "also on the foundation"),
        ("Founds: H-X\n" + COLUMNS, "line 1: 'H-X' is not a foundation"),
        ("Founds: H-2 H-5\n" + COLUMNS, "foundation H is given 2 times"),
        ("Founds: H-0\nFounds: H-2\n" + COLUMNS, "lines 1 and 2 both give the foundations"),
        (COLUMNS + "\n" + ROWS, "extra text from line 10"),
        (
            text(f"{n}: {x}" for n, x in zip("12345679", column_lines(DEAL), strict=True)),
            "numbered",
        ),
        ("1 2 3 4 5 6 7 8\n" + COLUMNS, "line 1 is a ruler"),
        ("Freecells: 0\n" + COLUMNS, "could count cells or cards"),
        ("", "no cards found"),
        ("Game #617", "is a deal number, not a board"),
        (b"PK\x03\x04" + bytes(99), "cannot be read as an xlsx spreadsheet"),
        ('{"tableau piles": [[], []]}', "2 columns where 8"),
        ('{"tableau piles": [\n["AS"; "KD"]]}', "line 2: not valid JSON"),
        ('{"tableau piles": [', "cut short"),
        ('{"tableau piles": [], "tableau piles": []}', "twice"),
        ('{"tableau piles": [], "stock": ["AS"]}', "FreeCell has no 'stock'"),
        ('{"a":' + "[" * 40_000 + "]" * 40_000 + "}", "not a board|needs"),
        (COLUMNS + " " * MAX_BOARD_TEXT, "the limit is 100,000"),
    ],
    ids=lambda value: value if len(value) < 50 and isinstance(value, str) else "",
)
def test_errors_name_the_cause(written, message):
    with pytest.raises(BoardError, match=message):
        Board.parse(written)


def test_a_card_under_a_gap():
    lines = writers.table(DEAL, ",")
    lines[5], lines[6] = lines[6], lines[5]
    with pytest.raises(BoardError, match="line 7: .. has a gap above it"):
        Board.parse(text(lines))


def test_bad_arguments():
    with pytest.raises(TypeError, match="str or bytes"):
        Board.parse(617)
    with pytest.raises(ValueError, match="layout must be one of"):
        Board.parse(COLUMNS, layout="sideways")


@pytest.mark.parametrize("form", [*writers.EXPLICIT, *writers.IMPLICIT])
def test_a_mistyped_card_is_never_passed_over(form):
    write = {**writers.EXPLICIT, **writers.IMPLICIT}[form]
    rng = random.Random(form)
    for board in GAMES[:20]:
        written = write(board)
        names = [str(card) for column in board.columns for card in column]
        for name in rng.sample(names, 2):
            typo = written.replace(name, rng.choice([name[0] + "X", "??", name[0], "  "]))
            assert typo == written or read_or_refused(typo) is None


PIECES = st.sampled_from(
    [
        *'\n\n\r\t ,;:|/-*#[]{}"0189TQhs♥\0²',
        "10",
        "--",
        "---",
        "AS",
        "Foundations:",
        "FC:",
        "Cells:",
        "H-5",
        "Column 1",
        "Row 2:",
        "1 2 3 4 5 6 7 8",
        '"cells"',
        "null",
        "   ",
        "\udc80",
        "ß",
        "ſ",
    ]
)


@st.composite
def damaged(draw, originals):
    written = draw(originals)
    for _ in range(draw(st.integers(1, 4))):
        start = draw(st.integers(0, len(written)))
        end = start + draw(st.sampled_from([0, 0, 1, 3, 20, 200]))
        written = written[:start] + "".join(draw(st.lists(PIECES, max_size=4))) + written[end:]
    return written


FORMS = [*writers.EXPLICIT.values(), *writers.IMPLICIT.values(), writers.patsolve]
BOARD_TEXTS = st.builds(lambda write, b: write(b), st.sampled_from(FORMS), st.sampled_from(GAMES))


@given(
    st.text() | st.binary() | st.lists(PIECES).map("".join) | damaged(BOARD_TEXTS),
    st.sampled_from(["auto", "columns", "rows"]),
)
@settings(max_examples=300)
@pytest.mark.filterwarnings("ignore::freecell.errors.BoardWarning")
def test_any_input_gives_a_whole_board_or_a_board_error(written, layout):
    if board := read_or_refused(written, layout=layout):
        assert Board(board.columns, board.cells, board.foundations) == board
