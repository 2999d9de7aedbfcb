import contextlib
import random
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from freecell import (
    Board,
    IllegalMoveError,
    Move,
    NotationError,
    deal,
    format_moves,
    solve,
    verify,
)
from freecell.formats.solutions.script import MAX_MOVES
from freecell.formats.solutions.texts import MAX_SOLUTION_TEXT
from tests import naive
from tests.formats.test_boards import RESAVED, damaged
from tests.strategies import positions

NUMBERS = range(1, 21)


@pytest.fixture(scope="module")
def wins():
    return {number: solve(number, mode="fast").moves for number in NUMBERS}


def goes_home(position, card, rule):
    homes = dict(zip(naive.SUITS, position.homes, strict=True))
    opposite = min(homes[suit] for suit in ("CS" if naive.red(card) else "DH"))
    same = homes[{"C": "S", "S": "C", "D": "H", "H": "D"}[card[1]]]
    rank = naive.rank(card)
    horne = rank <= 2 or opposite >= rank - 1
    clause = opposite >= rank - 2 and same >= rank - 3
    wanted = {"horne": horne, "raymond": horne or clause, "raymond-clause": clause}[rule]
    return wanted and homes[card[1]] == rank - 1


def with_autoplay(number, moves, rule, *, early=True):
    """A win as a program with autoplay records it: moves of cards that are home are left out."""

    def settled(position):
        for place, card in naive.exposed(position).items():
            if goes_home(position, card, rule):
                return settled(naive.after(position, (place, "h")))
        return position

    plain = naive.microsoft_deal(number)
    auto = settled(plain) if early else plain
    written = []
    for move in deal(number).expand(moves):
        step = (str(move.source), str(move.target))
        card = naive.exposed(plain)[step[0]]
        plain = naive.after(plain, step)
        if naive.exposed(auto).get(step[0]) == card:
            if step not in naive.steps(auto):
                return None
            written.append("".join(step))
            auto = settled(naive.after(auto, step))
    return " ".join(written) if naive.is_won(auto) else None


@pytest.mark.parametrize(("style", "dialect"), [("standard", "standard"), ("words", "words")])
def test_format_moves_round_trips(wins, style, dialect):
    for number, moves in wins.items():
        result = verify(number, format_moves(number, moves, style=style))
        assert (result.won, result.dialect, result.moves) == (True, dialect, moves)
        assert result.board.is_won()


@given(positions(), st.integers(0, 2**32), st.sampled_from(["standard", "words"]))
def test_any_play_round_trips(board, seed, style):
    rng, end, moves = random.Random(seed), board, []
    while len(moves) < 25 and end.legal_moves():
        moves.append(rng.choice(end.legal_moves()))
        end = end.play(moves[-1])
    result = verify(board, format_moves(board, moves, style=style), dialect=style)
    assert (result.moves, result.board, result.won) == (tuple(moves), end, end.is_won())


def test_format_moves():
    moves = ["6a", "6b", "6h", "6h", "bh", "7c", "7d", "7b", "7h", "3h", "d6", "86"]
    assert format_moves(1, moves) == "6a 6b 6h 6h bh 7c 7d 7b 7h 3h\nd6 86"
    words = format_moves(1, moves, style="words").splitlines()
    assert words[0] == " 1. Move 3D from column 6 to cell a"
    assert words[2] == " 3. Move AC from column 6 to the foundation"
    assert words[10] == "11. Move JH from cell d to QC in column 6"
    with pytest.raises(IllegalMoveError, match="move 2"):
        format_moves(1, ["6a", "5a"])
    with pytest.raises(ValueError, match="style must be one of"):
        format_moves(1, [], style="verse")


@pytest.mark.parametrize("early", [True, False])
@pytest.mark.parametrize("rule", ["horne", "raymond", "raymond-clause"])
def test_foundation_moves_left_to_autoplay(wins, rule, early):
    texts = {number: with_autoplay(number, wins[number], rule, early=early) for number in wins}
    texts = {number: text for number, text in texts.items() if text}
    assert len(texts) >= 10
    for number, text in texts.items():
        result = verify(number, text)
        assert result.won
        assert result.dialect != "standard"
        assert naive.is_won(naive.replay(naive.microsoft_deal(number), result.moves))
        assert verify(number, text, dialect=rule).won
        assert verify(number, text, dialect=result.dialect) == result
        with contextlib.suppress(IllegalMoveError):
            assert not verify(number, text, dialect="standard").won


# Two runs of three, each on the card that must go home next.
TWO_RUNS = Board.parse("Founds: C-K D-K H-9 S-9\n: TH KS QH JS\n: TS KH QS JH\n:\n:\n:\n:\n:\n:\n")


@pytest.mark.parametrize(
    ("text", "dialect"),
    [
        ("13v3 24v3 1h 2h 3h 4h 3h 4h 3h 4h", "standard"),
        ("133 243 1h 2h 3h 4h 3h 4h 3h 4h", "standard"),
        ("13 14 15 26 27 28 1h 2h 3h 6h 4h 7h 5h 8h", "standard"),
        ("13 24 1h 2h 3h 4h 3h 4h 3h 4h", "standard+longest"),
        ("13 24 25 26 1h 2h 3h 4h 3h 5h 3h 6h", "standard+any"),
        ("13 24", "horne+longest"),
        ("13 24 25 26", "horne+any"),
        ("13V3 24V3 1F 2F 3F 4F 3F 4F 3F 4F", "standard"),
    ],
)
def test_a_bare_move_to_an_empty_column(text, dialect):
    result = verify(TWO_RUNS, text)
    assert (result.won, result.dialect) == (True, dialect)
    assert TWO_RUNS.play(*result.moves).is_won()


def test_patsolve_sentences(wins):
    for number, moves in wins.items():
        position, lines = naive.microsoft_deal(number), []
        for move in deal(number).expand(moves):
            tops = naive.exposed(position)
            target = "temp" if move.target.isalpha() else tops.get(move.target, "empty pile")
            lines.append(tops[move.source] + (" out" if move.target == "h" else f" to {target}"))
            position = naive.replay(position, [move])
        result = verify(number, "\n".join([*lines, f"{len(lines)} moves."]))
        assert (result.won, result.dialect, len(result.moves)) == (True, "patsolve", len(lines))


RETYPED = {
    "commas": ", ".join,
    "one a line": "\n".join,
    "a list": str,
    "numbered": lambda moves: " ".join(f"{n}. {move}" for n, move in enumerate(moves, 1)),
    "numbered lines": lambda moves: "\n".join(f"{n}) {move}" for n, move in enumerate(moves, 1)),
    "steps": lambda moves: "\n".join(f"Move {n}: {m}" for n, m in enumerate(moves, 1)),
    "dated": lambda moves: f"2024-01-02 12:34\n1-99: {' '.join(moves)}",
    "a sheet": lambda moves: "n,move\n" + "\n".join(f"{n},{m}" for n, m in enumerate(moves, 1)),
    "arrows": lambda moves: " ".join(f"{move[0]}->{move[1:]}" for move in moves),
    "hyphens": lambda moves: " ".join(f"{move[0]}-{move[1:]}" for move in moves),
    "run together": "".join,
    "in numbered parts": lambda moves: f"#12\n{' '.join(moves[:20])}\n#13\n{' '.join(moves[20:])}",
    "usual rules": lambda moves: "Rules: standard\n" + " ".join(moves),
    "labelled": lambda moves: f"Deal 12\nMoves: 85\nSolution: {' '.join(moves)}.\n85 moves",
    "FreeCell Pro": lambda moves: f"Game #12 Attempt: 11 NumFcs=4\r\n{' '.join(moves)}",
    "title on the line": lambda moves: f"#12 {' '.join(moves)}  # not the best",
    "after the table": lambda moves: f"{deal(12)}\n\n{' '.join(moves)}",
    "after the columns": lambda moves: deal(12).to_text() + " ".join(moves),
}


@pytest.mark.parametrize("change", RETYPED)
def test_retyped_solutions(wins, change):
    moves = deal(12).expand(wins[12])
    assert verify(12, RETYPED[change]([str(move) for move in moves])).moves == moves


@pytest.mark.parametrize("style", ["standard", "words"])
@pytest.mark.parametrize("change", RESAVED)
def test_resaved_solutions(wins, change, style):
    text = format_moves(3, wins[3], style=style) + "\n"
    assert verify(3, RESAVED[change](text)).moves == wins[3]


def test_a_title_sets_the_cells_unless_the_caller_does():
    with pytest.raises(IllegalMoveError, match="there is no cell c"):
        verify(1, "#1 NumFcs=2\n1a 2b 3c")
    assert len(verify(1, "#1 NumFcs=2\n1a 2b 3c", cells=3).board.cells) == 3


def test_legal_moves_that_stop_short(wins):
    result = verify(1, wins[1][:-1])
    assert (result.won, result.dialect) == (False, "standard")
    assert sum(result.board.foundations.values()) == 51
    assert verify(1, "").board == deal(1)
    assert (bool(result), bool(verify(1, wins[1]))) == (False, True)


def test_a_won_board_needs_no_moves(wins):
    assert verify(deal(1).play(*wins[1]), "").won


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("6a 6b 6h 6h bh 12 7d", "move 6 (12): 6S does not fit on 9C"),
        ("6a 7a", "move 2 (7a): 8C cannot go to cell a: the cell is occupied by 3D"),
        (
            "6a 6b 7c 7d 7b 12",
            "move 6 (12): 6S does not fit on 9C: columns build down by one rank "
            "in alternating colours (read in the dialect 'horne')",
        ),
        ("Game #2\n12", "the title says deal 2"),
        ("Move a card from stack 0 to the foundations", "6S cannot go to the foundation"),
        ("3D to temp\nAC out", "move 2 (AC out): AC is covered by 2C in column 6"),
        ("6S to 7D", "6S cannot go on 7D, which is not at a column's end"),
        ("6S to empty pile", "there is none"),
        ("6S to temp\n6D to temp\n3S to temp\n4C to temp\n2S to temp", "none is free"),
        ("1. Move 4D from column 6 to cell a", "column 6 has 3D to move, not 4D"),
    ],
)
def test_an_illegal_move_is_named(text, message):
    with pytest.raises(IllegalMoveError, match=re.escape(message)):
        verify(1, text)


def test_moves_after_the_win_are_counted_and_not_played(wins):
    result = verify(1, [*wins[1], Move("1", "a"), "2h"])
    assert (result.won, result.dialect, result.moves) == (True, "standard", wins[1])
    assert (result.surplus, verify(1, wins[1]).surplus) == (2, 0)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("6a 6b\n6h 9z bh", "line 2: '9z' is not a move"),
        ("6a 6b oops 6h", "line 1: 'oops' is not a move"),
        ("6a\n6x\n6h", "line 2: '6x' is not a move"),
        ("6a\nthen play 6b", "line 2: 'then' is not a move"),
        ("6a 6b ?? 6h", "'??' is not a move"),
        ("26v0", "is not a move"),
        ("3D to temp\n2C to tmep", "line 2: cannot read the move"),
        ("3D to temp\n2X to temp", "line 2: cannot read the move"),
        ("Move a card from stack 8 to freecell 0", "there is no stack 8"),
        ("Move a card from stack 0 to freec", "cannot read the move"),
        ("I could not solve this game.\nTotal number of states checked is 12.", "no moves found"),
        pytest.param("1a a1\n" * MAX_MOVES, "at most 20,000 moves", id="many moves"),
        pytest.param(" " * (MAX_SOLUTION_TEXT + 1), "the limit is 10,000,000", id="long"),
    ],
)
def test_unreadable_text(text, message):
    with pytest.raises(NotationError, match=re.escape(message)):
        verify(1, text)


def test_bad_arguments():
    with pytest.raises(ValueError, match="dialect must be one of"):
        verify(1, "6a", dialect="klingon")
    with pytest.raises(NotationError, match="not in the dialect 'patsolve'"):
        verify(1, "6a", dialect="patsolve")
    with pytest.raises(TypeError, match="str or bytes"):
        verify(1, 26)


SOLUTIONS = st.sampled_from(
    [
        "Game #1 NumFcs=4\n6a 6b 6h 6h bh 7c 7d 7b 7h 3h\nd6 86 8d 83 8h 8h 81 c8 d8 5c",
        "3D to temp\n2C to temp\nAC out\nAS out\n2C out\n8C to temp\nJH to QC",
        "Move a card from stack 5 to freecell 0\n\n=====\nMove 1 cards from stack 1 to stack 2",
        "1. Move 3D from column 6 to cell a\n2. Move 9C from column 2 to TD in column 3",
        f"{deal(1)}\n=====\nMove: 6a\n{deal(1).to_text()}",
    ]
)


@given(st.text() | st.binary() | damaged(SOLUTIONS))
@settings(max_examples=300)
def test_any_text_gives_legal_moves_or_one_of_two_errors(text):
    with contextlib.suppress(NotationError, IllegalMoveError):
        result = verify(deal(1), text)
        end = naive.replay(naive.microsoft_deal(1), result.moves)
        assert end == naive.from_board(result.board)
