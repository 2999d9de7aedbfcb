"""Boards written as people and other programs write them, without the package's own writers."""

import json
import random
from itertools import zip_longest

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
