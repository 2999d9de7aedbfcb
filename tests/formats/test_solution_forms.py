"""Solutions as players and other programs write them."""

import io
import itertools
import random

import pytest

from freecell import (
    Board,
    IllegalMoveError,
    NotationError,
    deal,
    format_moves,
    solve,
    verify,
    verify_file,
)
from freecell.formats.writing import autoplays, follow_with_autoplay, join_moves
from tests import naive
from tests.formats import writers

START = deal(44)


@pytest.fixture(scope="module")
def win():
    return solve(START, mode="short").moves


def plays(start, moves):
    """Each move with the cards that it takes and the card that they land on."""
    for move in moves:
        piles = dict(zip("12345678", start.columns, strict=True))
        piles |= {name: (card,) for name, card in zip("abcd", start.cells, strict=True) if card}
        yield move, piles[move.source][-move.count :], (piles.get(move.target) or [None])[-1]
        start = start.play(move)


# One cell is free. Column 1 ends in a run of four, and column 2 in a run of two.
RUNS = Board.parse("""Foundations: C-9 D-K H-8 S-9
Freecells: KS KC JC -
: 9H KH QS JH TC
: TS QH JS
: TH
: QC
:
:
:
:
""")


def test_a_bare_move_of_free_cells_plus_one():
    assert verify(RUNS, "15", dialect="standard+cells").moves[0].count == 2
    assert verify(RUNS, "15", dialect="standard+longest").moves[0].count == 4
    result = verify(RUNS, "15 16 1h")
    assert (result.dialect, [move.count for move in result.moves]) == ("standard+cells", [2, 2, 1])


def test_the_counts_that_make_an_autoplayed_solution_legal():
    for number in range(1, 13):
        start = deal(number)
        moves = solve(start, mode="short").moves
        # This player moves runs card by card at first, and whole later.
        moves = start.expand(moves[:15]) + moves[15:]
        steps = follow_with_autoplay(start, moves, "standard", "horne")
        result = verify(start, [text[:2] for text, _ in steps])
        assert naive.is_won(naive.replay(naive.microsoft_deal(number), result.moves))


@pytest.mark.parametrize(
    "write",
    [
        lambda run: f"44:{run}",
        lambda run: f"Game 44\n{run.upper()}",
        lambda run: "\n".join(run[at : at + 25] for at in range(0, len(run), 25)),
        lambda run: " ".join(run[at : at + 10] for at in range(0, len(run), 10)),
    ],
)
def test_moves_run_together(win, write):
    moves = START.expand(win)
    assert verify(44, write("".join(map(str, moves)))).moves == moves


def test_runs_with_counts_run_together(win):
    assert verify(44, "".join(map(str, win))).moves == win


@pytest.mark.parametrize(
    ("head", "row"),
    [
        ("", "{n}|{bare}|{cards}|{base}|"),
        ("| # | Move | Cards |\n|--|--|--|\n", "| {n} | {bare} | {cards} |"),
        ("step,move,comment\n", "{n},{move},as planned"),
        ("n\tfrom\tto\tcards\n", "{n}\t{move.source}\t{move.target}\t{cards}"),
    ],
)
def test_tables_of_moves(win, head, row):
    rows = [
        row.format(n=n, move=move, bare=str(move)[:2], cards=f"{cards[0]}-{cards[-1]}", base=base)
        for n, (move, cards, base) in enumerate(plays(START, win), 1)
    ]
    assert verify(44, head + "\n".join(rows)).moves == win


def test_a_table_that_names_the_wrong_card():
    with pytest.raises(IllegalMoveError, match="move 2 .*column 6 has 2C to move, not 9C"):
        verify(1, "1|6a|3D|f|\n2|6b|9C|f|")


@pytest.mark.parametrize("first", [0, 1])
def test_an_assignment_with_ranks_from_zero_or_one(win, first):
    def name(card):
        return f"{card.suit}{card.rank - 1 + first}"

    lines = []
    for move, (card,), base in plays(START, START.expand(win)):
        word = (
            "source" if move.target == "h" else "freecell" if move.target.isalpha() else "newstack"
        )
        lines.append(f"stack {name(card)} {name(base)}" if base else f"{word} {name(card)}")
    result = verify(44, writers.text([str(len(lines))], lines))
    assert (result.won, result.dialect, len(result.moves)) == (True, "assignment", len(lines))
    with pytest.raises(NotationError, match="line 2: cannot read the move"):
        verify(44, writers.text([lines[0], "stak C1 D2"]))


def test_moves_by_the_cards_name(win):
    lines = []
    for move, cards, base in plays(START, win):
        place = (
            "foundation" if move.target == "h" else "cell" if move.target.isalpha() else "column"
        )
        where = "the foundation" if move.target == "h" else f"{place} {move.target}"
        lines.append(f"{cards[0]} on {base}" if base else f"{cards[0]} -> {where}")
    assert verify(44, lines).moves == win


def positions(moves, write=Board.to_text):
    boards = itertools.accumulate(moves, Board.play, initial=START)
    return "\n====================\n\n".join(map(write, boards))


def test_positions_alone(win):
    result = verify(44, positions(win))
    assert (result.won, result.dialect, result.moves) == (True, "positions", win)


def test_positions_whose_columns_change_order(win):
    def shuffled(board):
        columns = random.Random(str(board)).sample(board.columns, 8)
        return Board(columns, board.cells[::-1], board.foundations).to_text()

    assert verify(44, positions(win, shuffled)).won


def test_faulty_positions(win):
    with pytest.raises(NotationError, match="first position .* is not the board"):
        verify(45, positions(win))
    with pytest.raises(NotationError, match="positions 2 and 3 are more than one move apart"):
        verify(44, positions(["1a", "2b 3c"]))
    with pytest.raises(NotationError, match="is not a card"):
        verify(44, positions(win).replace("KS", "KX"))


@pytest.fixture(scope="module")
def catalogue(win):
    other = format_moves(7, solve(7, mode="fast", cells=3).moves, cells=3)
    return (
        f"My solutions\n\n#44 A. Player (2nd try)\n{format_moves(44, win)} 1h\n\n"
        f"#1\n6a 12\n\nGame #7 NumFcs=3\n{other}\n#0\n1a\n#2\n1a\n#3\n1a 9z\n"
    )


def test_a_file_of_solutions(catalogue):
    first, illegal, third, *rest = entries = list(verify_file(io.StringIO(catalogue)))
    assert [(entry.deal, entry.won) for entry in entries] == [
        *[(44, True), (1, False), (7, True)],
        *[(0, False), (2, False), (3, False)],
    ]
    assert (first.line, first.verification.surplus, illegal.error.number) == (3, 1, 2)
    assert len(third.verification.board.cells) == 3
    assert [type(entry.error) for entry in rest] == [NotationError, type(None), NotationError]


def test_one_deal_finds_its_entry(catalogue):
    assert verify(7, catalogue).won


def test_a_solution_on_each_line(win):
    line = "44:" + "".join(map(str, win)) + "\n"
    assert [entry.won for entry in verify_file(io.StringIO(line * 3))] == [True] * 3


@pytest.mark.parametrize(
    ("written", "message"),
    [("6a 6b", "no line opens a solution"), ("6a 6b 6h 6h bh\n#2\n1a", "moves come before")],
)
def test_moves_without_a_deal(written, message):
    with pytest.raises(NotationError, match=message):
        list(verify_file(io.StringIO(written)))


@pytest.mark.parametrize("moves", [["1a", "a1"], [""], ["1a a1 " * 10_000]])
def test_an_endless_solution_reaches_a_limit(moves):
    with pytest.raises(NotationError, match="at most 20,000 moves|the limit is"):
        verify(1, itertools.cycle(moves))


GAMES = ["freecell", "seahaven", "eight_off", "forecell", "relaxed_freecell", "fan", "12x2"]
GAMES += ["bakers_dozen", "streets_and_alleys cells=2", "6x10"]


@pytest.fixture(scope="module", params=GAMES)
def game(request):
    results = (solve(n, rules=request.param, mode="fast", max_states=30_000) for n in range(1, 30))
    return next(result for result in results if result.moves)


@pytest.mark.parametrize("style", ["standard", "words"])
def test_each_game_round_trips(game, style):
    result = verify(game.board, format_moves(game.board, game.moves, style=style))
    assert (result.won, result.dialect, result.moves) == (True, style, game.moves)


def test_fc_solves_notation_has_no_hyphens(game):
    assert verify(game.board, [str(move).replace("-", "") for move in game.moves]).won


@pytest.mark.parametrize("style", ["standard", "words"])
def test_a_solution_without_the_moves_of_autoplay(game, style):
    start = game.board
    for name, moves in itertools.product(
        autoplays(start.rules), (game.moves, start.expand(game.moves))
    ):
        texts, boards = zip(*follow_with_autoplay(start, moves, style, name), strict=True)
        assert sum("h" in text[1:3] or "foundation" in text for text in texts) < 40
        assert boards[-1].is_won()
        dialect = name if style == "standard" else f"words+{name}"
        result = verify(start, join_moves(list(texts), style), dialect=dialect)
        assert result.surplus == 0
        assert naive.is_won(naive.replay(naive.from_board(start), result.moves))


def test_a_title_gives_the_rules_unless_the_caller_does():
    assert verify(1, "Rules: seahaven\n10-a").board == deal(1, rules="seahaven").play("10-a")
    assert verify(1, "Rules: seahaven\n1a", rules="6x4").board == deal(1, rules="6x4").play("1a")
