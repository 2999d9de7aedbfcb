"""Writing a certificate, and checking one."""

import io
import os
from pathlib import Path
from typing import BinaryIO

from freecell import _core
from freecell._bridge import record_proof
from freecell._support.checks import quote
from freecell._support.files import atomic_write
from freecell.board import Board
from freecell.certificates.checking import check
from freecell.deals import AnyDeal, as_board
from freecell.errors import ProofError
from freecell.limits import DEFAULT_MEMORY, Limits, undecided
from freecell.rules import Rules
from freecell.solver import Status, decide

_NO_LIMIT = 2**64 - 1


def prove(
    board: AnyDeal,
    path: str | os.PathLike[str] | BinaryIO,
    *,
    cells: int | None = None,
    rules: Rules | str | None = None,
    scheme: str | None = None,
    max_states: int | None = None,
    max_memory: int = DEFAULT_MEMORY,
    timeout: float | None = None,
) -> None:
    """Write a certificate that a board or a deal number is lost, to a path or a binary file.

    Raises ProofError if the position can be won and UndecidedError at a limit, and then writes
    nothing. The limits are for the search: its records take up to 52 bytes each besides.
    """
    start = as_board(board, cells, rules, scheme)
    limits = Limits(max_states, max_memory, timeout).started()
    if isinstance(path, str | os.PathLike):
        with atomic_write(path) as file:  # opened first, so that a bad path costs no search
            file.buffer.write(_certificate(start, limits))
    else:
        _check_binary(path, "write")
        path.write(_certificate(start, limits))


def check_proof(
    path: str | os.PathLike[str] | BinaryIO, *, max_memory: int = DEFAULT_MEMORY
) -> Board:
    """The position that a certificate proves lost, with its rules. Raises ProofError if it fails.

    The file is not trusted. One whose records need more than `max_memory` bytes is refused.
    """
    memory = min(Limits(max_memory=max_memory).max_memory, _NO_LIMIT)
    try:
        if isinstance(path, str | os.PathLike):
            with Path(path).open("rb") as file:
                return check(file, memory)
        _check_binary(path, "read")
        return check(path, memory)
    except ProofError as error:
        name = os.fspath(path) if isinstance(path, str | os.PathLike) else "the file"
        raise ProofError(f"{name} is not a valid certificate: {error}") from None


def _check_binary(file: object, method: str) -> None:
    if isinstance(file, io.TextIOBase) or not hasattr(file, method):
        raise TypeError(f"path must be a path or an open binary file, not {quote(file)}")


def _certificate(board: Board, limits: Limits) -> bytes:
    from freecell.certificates.writing import compress  # checking needs no NumPy

    # The search that keeps records is slow to find a win, so the usual one goes first.
    if decide(board, limits):
        raise ProofError("the position can be won, so there is no proof that it is lost")
    request = limits.request(_core.Task.RECORD, shortcuts=_core.CERTIFICATE_SHORTCUTS)
    verdict, limit, states, records = record_proof(request, board)
    if verdict == Status.UNKNOWN:
        raise undecided(limit, states)
    data = compress(board, records)
    del records
    try:
        check(io.BytesIO(data), _NO_LIMIT)
    except ProofError as error:
        raise RuntimeError(
            f"a proof did not check ({error}): please report this position as a bug"
        ) from None
    return data
