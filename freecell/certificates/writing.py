"""Turning the prover's records into a certificate. docs/certificates.md describes the format."""

import lzma
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from freecell.board import Board
from freecell.cards import CODES
from freecell.rules import engine_code

_TITLE = b"FreeCell certificate 1\n"
_CARDS = _NONE = 52
_RECORD_SIZE = _CARDS // 2
_RECORDS_AT_A_TIME = 2**15
# Preset 6 makes a file an eighth smaller than preset 1, and takes eight times as long.
_LARGE = 2**18  # records


def compress(board: Board, records: bytearray) -> bytes:
    """A certificate's file. It sorts `records`, which hold two cards in a byte."""
    count = len(records) // _RECORD_SIZE
    stream = lzma.LZMACompressor(preset=6 if count < _LARGE else 1)
    return b"".join([*map(stream.compress, encode(board, records)), stream.flush()])


def encode(board: Board, records: bytearray) -> Iterator[bytes]:
    """A certificate's bytes before they are compressed, in blocks."""
    texts = np.frombuffer(records, f"S{_RECORD_SIZE}")
    texts.sort()
    repeats = int(np.count_nonzero(texts[1:] == texts[:-1]))
    yield _header(board, len(texts) - repeats)
    pairs = texts.view(np.uint8).reshape(-1, _RECORD_SIZE)
    before = np.zeros((1, _RECORD_SIZE), np.uint8)
    for start in range(0, len(pairs), _RECORDS_AT_A_TIME):
        rows = np.concatenate([before, pairs[start : start + _RECORDS_AT_A_TIME]])
        yield _changes(np.stack([rows >> 4, rows & 15], axis=2).reshape(-1, _CARDS))
        before = rows[-1:]


def _header(board: Board, count: int) -> bytes:
    columns = (bytes([*map(CODES.__getitem__, column), _NONE]) for column in board.columns)
    cells = bytes(_NONE if card is None else CODES[card] for card in board.cells)
    rules_of_play = engine_code(board.rules)[:5]
    return b"".join([_TITLE, rules_of_play, *columns, cells, count.to_bytes(4, "big")])


def _changes(rows: NDArray[np.uint8]) -> bytes:
    """For each row after the first: every card that differs from the row before, and its code."""
    changed = rows[1:] != rows[:-1]
    # One more column, for the card that ends a record. A repeated row has no record.
    row, card = np.nonzero(np.column_stack([changed, changed.any(axis=1)]))
    items = np.column_stack([card.astype(np.uint8), rows[row + 1, card % _CARDS]])
    return bytes(items[np.column_stack([np.ones(len(card), bool), card != _NONE])])
