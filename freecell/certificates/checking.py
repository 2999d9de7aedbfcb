"""Feeding a certificate's file to check.c."""

import lzma
from collections.abc import Callable, Iterator
from itertools import chain
from typing import BinaryIO

from freecell.board import Board
from freecell.cards import DECK, SUITS
from freecell.certificates.checker import Checker
from freecell.errors import ProofError, UndecidedError
from freecell.rules import BUILDS, FILLS, RUNS, Rules

_BLOCK = 2**16
_XZ_MEMORY = 2**27  # enough for any of xz's presets


def check(file: BinaryIO, max_memory: int, watch: Callable[[], None] = lambda: None) -> Board:
    """The position that a file proves lost. Raises ProofError with what is wrong with it.

    Too little memory raises UndecidedError. `watch` is called every few milliseconds.
    """
    checker = Checker(_decompress(file), min(max_memory, 2**64 - 1), watch)
    if checker.unchecked and checker.memory > max_memory:
        needed = -(-checker.memory // 2**20)
        raise UndecidedError(f"{checker.fault}; it needs a max_memory of {needed:,} MiB")
    if checker.fault is not None:
        raise (UndecidedError if checker.unchecked else ProofError)(checker.fault)
    codes, held, build, fill, runs = checker.start()
    columns = [[DECK[code] for code in column] for column in codes]
    cells = [None if code is None else DECK[code] for code in held]
    rules = Rules(
        columns=len(columns),
        cells=len(cells),
        build=BUILDS[build],
        fill=FILLS[fill],
        runs=RUNS[runs],
    )
    suits = [card.suit for card in chain(*columns, filter(None, cells))]
    return Board(columns, cells, {suit: 13 - suits.count(suit) for suit in SUITS}, rules=rules)


def _decompress(file: BinaryIO) -> Iterator[bytes]:
    """Blocks that are never empty. lzma.open would take any memory, and ignore what follows."""
    stream = lzma.LZMADecompressor(lzma.FORMAT_XZ, _XZ_MEMORY)
    while not stream.eof:
        data = file.read(_BLOCK) if stream.needs_input else b""
        if stream.needs_input and not data:
            raise ProofError("it is cut short")
        try:
            if block := stream.decompress(data, _BLOCK):
                yield block
        except lzma.LZMAError as error:
            if "Memory usage limit" in str(error):
                raise UndecidedError("it takes over 128 MiB to decompress") from None
            raise ProofError(f"it is not a sound xz stream ({error})") from None
    if stream.unused_data or file.read(1):
        raise ProofError("it goes on after its xz stream")
