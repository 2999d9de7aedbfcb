"""A certificate as docs/certificates.md describes it, on the naive model of the game."""

import io
import lzma
from itertools import chain, permutations, product
from typing import NamedTuple

import freecell
from tests import naive

HOME, FIXED, CELL, TABLE, LOOSE, SHAPE, ON, EITHER = 0, 1, 2, 3, 4, 5, 8, 12
NONE = 52
DECK = [rank + suit for rank in naive.RANKS for suit in naive.SUITS]
TITLE = b"FreeCell certificate 1\n"
RULES = (["alternate", "suit", "any"], ["any", "kings", "none"], ["limited", "unlimited"])


class Certificate(NamedTuple):
    start: naive.Position
    records: list  # each is 52 bytes: a code for each card

    def encode(self):
        start = self.start
        data = [*TITLE, len(start.columns), len(start.cells)]
        data += [names.index(name) for names, name in zip(RULES, start.rules, strict=True)]
        for column in start.columns:
            data += [*map(DECK.index, column), NONE]
        data += [DECK.index(card) if card else NONE for card in start.cells]
        data += len(self.records).to_bytes(4, "big")
        before = bytes(52)
        for record in self.records:
            data += [x for c in range(52) if record[c] != before[c] for x in (c, record[c])]
            data.append(NONE)
            before = record
        return bytes(data)

    def without(self, record):
        return self._replace(records=[each for each in self.records if each != record])


def check(data, **options):
    """`check_proof` of a certificate's bytes before compression."""
    return freecell.check_proof(io.BytesIO(lzma.compress(data, preset=0)), **options)


def certify(board, **limits):
    """The package's certificate for a board, read back."""
    freecell.prove(board, file := io.BytesIO(), **limits)
    data = lzma.decompress(file.getvalue())
    start = naive.from_board(board)
    stream = iter(data[len(Certificate(start, []).encode()) :])
    records, record = [], bytearray(52)
    for card in stream:
        if card == NONE:
            records.append(bytes(record))
        else:
            record[card] = next(stream)
    certificate = Certificate(start, records)
    assert certificate.encode() == data
    return certificate


def describe(position):
    """The record that stands for this position alone."""
    codes = dict.fromkeys(filter(None, position.cells), CELL)
    for column in position.columns:
        fixed = False
        for depth, card in reversed(list(enumerate(column))):
            fixed |= not naive.takes(column[:depth], card, position.rules)
            lying = ON + naive.SUITS.index(column[depth - 1][1]) if depth else TABLE
            codes[card] = FIXED if fixed else lying
    return bytes(codes.get(card, HOME) for card in DECK)


def unmarked(record):
    return record.replace(bytes([SHAPE]), bytes([FIXED]))


def shape(record):
    """What a record says once the suits of its loose cards are forgotten."""
    runs = {}
    for card in reversed(range(52)):
        code = record[card]
        below = runs.pop(4 * (card // 4 + 1) + code - ON) if code >= ON else ()
        runs[card] = (*below, (code, card) if code <= FIXED else (min(code, ON), card // 4))
    return sorted(runs.values())


def renamings(record):
    """A shape's records of one position each. The lowest ranks change first."""
    groups = [[c for c in range(r, r + 4) if record[c] > FIXED] for r in range(48, -1, -4)]
    for orders in product(*map(permutations, groups)):
        names = dict(zip(chain(*groups), chain(*orders), strict=True))
        codes = bytearray(record)
        for card, name in names.items():
            parent = 4 * (card // 4 + 1) + record[card] - ON
            codes[name] = ON + names.get(parent, parent) % 4 if record[card] >= ON else record[card]
        yield bytes(codes)


def includes(record, exact):
    """Whether a record stands for the position that `describe` gave."""
    if SHAPE in record:
        return shape(unmarked(record)) == shape(exact)
    return all(
        wide == code or (wide == EITHER and code >= ON) or (wide == LOOSE and code > FIXED)
        for wide, code in zip(record, exact, strict=True)
    )


def positions(start, record):
    """Every position that a record stands for, in one order of the columns and cells."""
    if SHAPE in record:
        return chain.from_iterable(positions(start, each) for each in renamings(unmarked(record)))
    codes = dict(zip(DECK, record, strict=True))
    columns = tuple(tuple(c for c in column if codes[c] == FIXED) for column in start.columns)
    homes = tuple(record[suit::4].count(HOME) for suit in range(4))

    def place(cards, columns, held):
        if not cards:
            cells = held + (None,) * (len(start.cells) - len(held))
            yield naive.Position(columns, cells, homes, start.rules)
            return
        *rest, card = cards
        code = codes[card]
        if code in (CELL, LOOSE) and len(held) < len(start.cells):
            yield from place(rest, columns, (*held, card))
        for i, column in enumerate(columns):
            lying = (ON + naive.SUITS.index(column[-1][1]), EITHER) if column else (TABLE,)
            fitting = code in (*lying, LOOSE) and naive.takes(column, card, start.rules)
            if fitting and column not in columns[:i]:
                yield from place(rest, (*columns[:i], (*column, card), *columns[i + 1 :]), held)

    return place([card for card in DECK if codes[card] > FIXED], columns, ())


def settled(position):
    """The position once Horne's rule has sent its cards home."""
    out = {*position.cells, *(card for column in position.columns for card in column)} - {None}
    for source, card in naive.exposed(position).items():
        if position.homes[naive.SUITS.index(card[1])] == naive.rank(card) - 1 and not any(
            other[0] != "A" and naive.fits(other, card, position.rules.build) for other in out
        ):
            return settled(naive.after(position, (source, "h")))
    return position


def successors(position):
    """The position after each move, of one card or of a run."""
    yield from (naive.after(position, step) for step in naive.steps(position))
    if position.rules.runs == "unlimited":
        yield from (naive.after_run(position, *run) for run in naive.runs(position))
