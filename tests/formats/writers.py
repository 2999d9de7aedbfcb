"""Boards written as people and other programs write them, without the package's own writers."""

import json
import random
from functools import partial
from itertools import pairwise, zip_longest

from freecell import Card, Game, deal
from tests import naive
from tests.strategies import to_board

SYMBOLS = dict(zip("CDHS", "♣♦♥♠", strict=True))


def mid_game(seed):
    """A position that play can reach, at any stage: dealt cards with runs built on them."""
    rng = random.Random(seed)
    position = naive.microsoft_deal(rng.randint(1, 10**6))
    level = rng.choice([0, 0, 1, 2, 3, 5, 7, 9, 11])
    homes = tuple(max(0, level + rng.randint(-1, 1)) for _ in range(4))
    columns = [
        tuple(card for card in column if naive.rank(card) > homes[naive.SUITS.index(card[1])])
        for column in position.columns
    ]
    position = naive.Position(tuple(columns), position.cells, homes)
    for _ in range(rng.choice([1, 3, 10, 30])):
        steps = [step for step in naive.steps(position) if step[1] != "h"]
        building = [step for step in steps if step[1].isdigit()]
        if steps:
            position = naive.after(position, rng.choice(building * 5 + steps))
    return to_board(position)


def ten(card):
    return str(card).replace("T", "10")


def symbol(card):
    return ten(card)[:-1] + SYMBOLS[card.suit]


def unicode_card(card):
    first = {"S": 0x1F0A0, "H": 0x1F0B0, "D": 0x1F0C0, "C": 0x1F0D0}[card.suit]
    return chr(first + [*range(12), 13, 14][card.rank])


SPELLINGS = {
    "plain": str,
    "ten": ten,
    "lower": lambda card: str(card).lower(),
    "one for ace": lambda card: str(card).replace("A", "1"),
    "suit first": lambda card: card.suit + ten(card)[:-1],
    "symbols": symbol,
    "emoji": lambda card: symbol(card) + "\ufe0f",
    "white symbols": lambda card: symbol(card).translate(str.maketrans("♣♦♥♠", "♧♢♡♤")),
    "playing cards": unicode_card,
    "spaced symbols": lambda card: f"{ten(card)[:-1]} {SYMBOLS[card.suit]}",
    "full width": lambda card: "".join(chr(ord(char) + 0xFEE0) for char in str(card)),
}


def tops(board):
    return [(suit, naive.RANKS[rank - 1]) for suit, rank in board.foundations.items() if rank]


def headers(board, name=str):
    return [
        "Foundations: " + " ".join(f"{suit}-{rank}" for suit, rank in tops(board)),
        "Freecells: " + " ".join(name(card) if card else "-" for card in board.cells),
    ]


def column_lines(board, name=str, separator=" "):
    return [separator.join(map(name, column)) for column in board.columns]


def row_lines(board, name=str, *, gap="", pad=lambda text: text.ljust(4), separator=""):
    rows = zip_longest(*board.columns)
    return [separator.join(pad(name(card) if card else gap) for card in row) for row in rows]


def text(*parts):
    return "".join(line + "\n" for lines in parts for line in lines)


def stripped(lines):
    return [line.rstrip() for line in lines]


def colons(board, name=str):
    return text(headers(board, name), [f": {line}" for line in column_lines(board, name)])


def pysol(board):
    homes = " ".join(f"{suit}-{rank}" for suit, rank in tops(board))
    cells = " ".join(str(card or "-") for card in board.cells)
    return text([f"Founds: {homes}"] * bool(homes), [f"FC: {cells}"], column_lines(board))


def patsolve(board):
    cells = " ".join(str(card) for card in board.cells if card)
    homes = " ".join(rank + suit for suit, rank in tops(board))
    return text(column_lines(board), [cells, homes] if homes else [cells] * bool(cells)).lower()


def solvitaire(board, **options):
    return json.dumps(
        {
            "tableau piles": [[f"{c.rank}{c.suit}" for c in column] for column in board.columns],
            "cells": [ten(card) if card else "" for card in board.cells],
            "foundations": [
                f"{rank}{suit}"
                for suit, top in board.foundations.items()
                for rank in range(1, top + 1)
            ],
        },
        **options,
    )


def table(board, separator, name=ten):
    return row_lines(board, name, pad=str, separator=separator)


def markdown(board):
    lines = ["1 | 2 | 3 | 4 | 5 | 6 | 7 | 8", " | ".join(["---"] * 8), *table(board, " | ")]
    return text(headers(board), [""], [f"| {line} |" for line in lines])


RULER = ["".join(name.ljust(4) for name in "12345678")]

# Forms that say which way they run and where their gaps are: each must always be read.
EXPLICIT = {
    "colons": colons,
    "headers after": lambda b: text([f": {line}" for line in column_lines(b)], headers(b)),
    "headings": lambda b: text(
        ["Free cells:", " ".join(str(card or "--") for card in b.cells), ""],
        ["Foundations:", " ".join(rank + suit for suit, rank in tops(b)), "", "Tableau:"],
        [f": {line}" for line in column_lines(b)],
    ),
    "named": lambda b: text(
        headers(b), [f"Column {n}: {x}" for n, x in enumerate(column_lines(b, ten, ", "), 1)]
    ),
    "named backwards": lambda b: text(
        headers(b), [f"stack {n} {line}" for n, line in enumerate(column_lines(b))][::-1]
    ),
    "ruler": lambda b: text(headers(b), RULER, stripped(row_lines(b, symbol))),
    "ruler, right-aligned": lambda b: text(
        ["My game", ""],
        ["".join(name.rjust(4) for name in "12345678")],
        row_lines(b, ten, pad=lambda text: text.rjust(4)),
        [""],
        headers(b),
    ),
    "CSV with a header": lambda b: text(
        [line.replace(": ", ",").replace(" ", ",") for line in headers(b)],
        [",".join(f"Column {n}" for n in "12345678")],
        table(b, ","),
    ).replace("Foundations,\n", "Foundations:\n"),
    "Markdown table": markdown,
    "Solvitaire": solvitaire,
    "Solvitaire, indented": lambda b: solvitaire(b, indent=2),
}

# Forms that some positions make ambiguous: each must be read right or refused.
IMPLICIT = {
    "PySolFC": pysol,
    "numbered": lambda b: text(
        headers(b), [f"{n}: {line}" for n, line in enumerate(column_lines(b), 1)]
    ),
    "bare columns": lambda b: text(headers(b), column_lines(b)),
    "bare columns, headers after": lambda b: text(column_lines(b, ten), headers(b)),
    "CSV columns": lambda b: text(headers(b), column_lines(b, str, ",")),
    "dashes for empty columns": lambda b: text(headers(b), [x or "-" for x in column_lines(b)]),
    "Python lists": lambda b: text(headers(b), [str([list(map(str, c)) for c in b.columns])]),
    "rows": lambda b: text(headers(b), stripped(row_lines(b, pad=lambda text: text.ljust(3)))),
    "rows, T retyped as 10": lambda b: text(
        headers(b), stripped(row_lines(b, pad=lambda text: text.ljust(3)))
    ).replace("T", "10"),
    "wide rows": lambda b: text(headers(b), [""], stripped(row_lines(b, ten))),
    "right-aligned rows": lambda b: text(headers(b), row_lines(b, ten, pad=lambda x: x.rjust(4))),
    "marked gaps": lambda b: text(headers(b), row_lines(b, ten, gap="-", pad=str, separator=" ")),
    "CSV rows": lambda b: text(headers(b), table(b, ",")),
    "semicolons": lambda b: text(headers(b), table(b, "; ")),
    "tabs": lambda b: text(headers(b), stripped(table(b, "\t", symbol))),
}


def squeezed_rows(board):
    """Rows pasted through something that collapses blanks, which loses the gaps."""
    return text(headers(board), [" ".join(line.split()) for line in row_lines(board)])


def top_line(board, *, gap="", width=3, name=str, between="", lines=(), marks_rows=False):
    """A screen: an unlabelled line of cells and foundations, perhaps other lines, then rows."""
    homes = [Card(rank, suit) if rank else None for suit, rank in board.foundations.items()]
    cells, homes = (
        "".join((name(card) if card else gap).ljust(width) for card in half)
        for half in (board.cells, homes)
    )
    rows = row_lines(board, name, gap=gap * marks_rows, pad=lambda text: text.ljust(width))
    return text(stripped([cells + between + homes, *lines, *rows]))


def solvitaire_print(board):
    homes = [Card(rank, suit) if rank else None for suit, rank in board.foundations.items()]
    first, *rows = list(zip_longest(*board.columns)) or [[None] * len(board.columns)]

    def line(cards, gap="[]"):
        return "".join((ten(card) if card else gap) + "\t" for card in cards)

    return text(
        ["--- Foundations ---------", line(homes)],
        ["--- Cells ---------------", line(board.cells)] * bool(board.cells),
        ["--- Tableau Piles -------", line(first), *(line(row, "") for row in rows), "=" * 35],
    )


def lettered(board):
    cells = " ".join(f"{a}:{card or '--'}" for a, card in zip("abcd", board.cells, strict=True))
    homes = " ".join(f"{suit}:{rank or '-'}" for suit, rank in board.foundations.items())
    columns = [f"cascade: {line}" for line in column_lines(board)]
    return text([f"free: {cells}", f"home: {homes}"], columns)


def pddl(board):
    """A problem in the words of the 2002 competition."""
    suits = dict(zip("CDHS", ("club", "diamond", "heart", "spade"), strict=True))

    def name(rank, suit):
        return suits[suit] + "0a23456789tjqk"[rank]

    facts = [
        f"(value {name(rank, suit)} n{rank}) (suit {name(rank, suit)} {suits[suit]})"
        for suit in suits
        for rank in range(14)
    ]
    facts += [f"(home {name(rank, suit)})" for suit, rank in board.foundations.items()]
    facts += [f"(incell {name(card.rank, card.suit)})" for card in board.cells if card]
    facts += [f"(cellspace n{board.cells.count(None)}) (colspace n{board.columns.count(())})"]
    for column in filter(None, board.columns):
        names = [name(card.rank, card.suit) for card in column]
        facts += [f"(on {upper} {lower}) ; (on is a fact" for lower, upper in pairwise(names)][::-1]
        facts += [f"(bottomcol {names[0]})", f"(clear {names[-1]})"]
    return text(["; a problem", "(define (problem p) (:domain freecell)", "(:init"], facts, ["))"])


def kpat(boards, current):
    """KPatience's save of a game that went through these boards, of which some may be undone."""
    ranks = "ace two three four five six seven eight nine ten jack queen king"
    suits = dict(zip("CDHS", ("clubs", "diamonds", "hearts", "spades"), strict=True))
    lines, before = ['<?xml version="1.0"?>', '<kpat-game game-type="freecell">'], {}
    for index, board in enumerate(boards):
        piles = {f"store{i}": column for i, column in enumerate(board.columns)}
        piles |= {f"freecell{i}": [card] for i, card in enumerate(board.cells) if card}
        for i, (suit, top) in enumerate(board.foundations.items()):
            piles[f"target{3 - i}"] = [Card(rank + 1, suit) for rank in range(top)]
        now = {
            card: (pile, cards[:at])
            for pile, cards in piles.items()
            for at, card in enumerate(cards)
        }
        lines.append('<state current="true">' if index == current else "<state>")
        lines += [
            f'<move pile="{pile}" position="{len(under)}">'
            f'<card suit="{suits[card.suit]}" rank="{ranks.split()[card.rank - 1]}"/></move>'
            for card, (pile, under) in now.items()
            if before.get(card) != (pile, under)
        ]
        lines.append("</state>")
        before = now
    return text(lines, ["</kpat-game>"])


EXPLICIT |= {
    "Solvitaire's print": solvitaire_print,
    "lettered cells, one label for all columns": lettered,
    "JSON lists, a card a line": lambda b: text(
        headers(b), [json.dumps([list(map(str, column)) for column in b.columns], indent=2)]
    ),
    "saved game": lambda b: Game(b).to_json(),
    "KPatience": lambda b: kpat([deal(1), b], 1),
}

SCREENS = {
    "blanks": top_line,
    "blanks, set apart": partial(top_line, lines=[""]),
    "blanks, wide": partial(top_line, width=4, name=ten),
    "blanks, wider in the middle": partial(top_line, width=4, between="  ", lines=[""]),
    "dots": partial(top_line, gap=".."),
    "dots, set apart": partial(top_line, gap="..", width=4, between="| ", lines=["-" * 32]),
    "dots everywhere": partial(top_line, gap="..", marks_rows=True),
    "a ruler": partial(top_line, gap="[]", width=4, name=symbol, lines=["", *RULER]),
}
