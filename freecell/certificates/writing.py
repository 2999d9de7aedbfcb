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
# The work is cut into pieces of so many records, so that the clock and Ctrl-C are seen in between.
_SORTED_AT_A_TIME = 2**17
_WRITTEN_AT_A_TIME = 2**13
_SAMPLE_STEP = 2**8
# Preset 6 makes a file an eighth smaller than preset 1, and takes eight times as long.
_LARGE = 2**18  # records
_XZ_OVERHEAD = 12  # the compressor's memory, over its dictionary's


def compress(board: Board, records: bytearray, max_memory: int) -> Iterator[bytes]:
    """A certificate's file, in blocks that each take little time and may be empty.

    It reorders `records`, which hold two cards in a byte.
    """
    texts = np.frombuffer(records, f"S{_RECORD_SIZE}")
    pieces = [texts[at : at + _SORTED_AT_A_TIME] for at in range(0, len(texts), _SORTED_AT_A_TIME)]
    count = 0
    for piece in pieces:
        piece.sort()
        yield b""
    for batch in _merged(pieces):
        count += len(batch)
        yield b""
    spare = (max_memory - len(records)) // (2 * _XZ_OVERHEAD)
    preset, most = (6, 2**23) if count < _LARGE else (1, 2**20)
    window = max(min(most, len(records), spare), 2**12)
    stream = lzma.LZMACompressor(
        filters=[{"id": lzma.FILTER_LZMA2, "preset": preset, "dict_size": window}]
    )
    yield stream.compress(_header(board, count))
    before = np.zeros((1, _RECORD_SIZE), np.uint8)
    for batch in _merged(pieces):
        pairs = batch.view(np.uint8).reshape(-1, _RECORD_SIZE)
        for start in range(0, len(pairs), _WRITTEN_AT_A_TIME):
            rows = np.concatenate([before, pairs[start : start + _WRITTEN_AT_A_TIME]])
            cards = np.stack([rows >> 4, rows & 15], axis=2).reshape(-1, _CARDS)
            yield stream.compress(_changes(cards))
            before = rows[-1:]
    yield stream.flush()


def _merged(pieces: list[NDArray[np.bytes_]]) -> Iterator[NDArray[np.bytes_]]:
    """The different records of sorted pieces, in order, a batch at a time."""
    sample = np.sort(np.concatenate([piece[::_SAMPLE_STEP] for piece in pieces]))
    bounds = sample[:: _SORTED_AT_A_TIME // _SAMPLE_STEP][1:]
    for parts in zip(*(np.split(each, each.searchsorted(bounds)) for each in pieces), strict=True):
        batch = np.sort(np.concatenate(parts), kind="stable")  # which merges the sorted parts
        yield np.delete(batch, np.flatnonzero(batch[1:] == batch[:-1]))


def _header(board: Board, count: int) -> bytes:
    columns = (bytes([*map(CODES.__getitem__, column), _NONE]) for column in board.columns)
    cells = bytes(_NONE if card is None else CODES[card] for card in board.cells)
    rules_of_play = engine_code(board.rules)[:5]
    return b"".join([_TITLE, rules_of_play, *columns, cells, count.to_bytes(4, "big")])


def _changes(rows: NDArray[np.uint8]) -> bytes:
    """For each row after the first: every card that differs from the row before, and its code."""
    changed = rows[1:] != rows[:-1]
    # One more column, for the card that ends a record.
    row, card = np.nonzero(np.column_stack([changed, changed.any(axis=1)]))
    items = np.column_stack([card.astype(np.uint8), rows[row + 1, card % _CARDS]])
    return bytes(items[np.column_stack([np.ones(len(card), bool), card != _NONE])])
