"""Writing a certificate, and checking one."""

import io
import os
from dataclasses import replace
from pathlib import Path
from typing import BinaryIO

from freecell import _core
from freecell._bridge import run_recording
from freecell._support.checks import quote
from freecell._support.files import atomic_write
from freecell.board import Board
from freecell.certificates.checking import check
from freecell.deals import AnyDeal, as_board
from freecell.errors import ProofError, UndecidedError
from freecell.limits import DEFAULT_MEMORY, LIMIT_NAMES, Limits, undecided
from freecell.rules import Rules
from freecell.solver import Status, engine_board, search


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
    nothing. The options are `solve`'s. The limits cover the searches, their evidence, and
    compressing and checking it.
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

    The file is not trusted. One whose records need more than `max_memory` bytes is not checked,
    which raises UndecidedError.
    """
    memory = Limits(max_memory=max_memory).max_memory
    name = os.fspath(path) if isinstance(path, str | os.PathLike) else "the file"
    try:
        if isinstance(path, str | os.PathLike):
            with Path(path).open("rb") as file:
                return check(file, memory)
        _check_binary(path, "read")
        return check(path, memory)
    except ProofError as error:
        raise ProofError(f"{name} is not a valid certificate: {error}") from None
    except UndecidedError as error:
        raise UndecidedError(f"{name} was not checked: {error}") from None


def _check_binary(file: object, method: str) -> None:
    if isinstance(file, io.TextIOBase) or not hasattr(file, method):
        raise TypeError(f"path must be a path or an open binary file, not {quote(file)}")


def _certificate(board: Board, limits: Limits) -> bytes:
    from freecell.certificates.writing import compress  # checking needs no NumPy

    # The search that keeps records is slow to find a win, so the usual one goes first.
    first = search(board, "fast", limits)
    if first:
        raise ProofError("the position can be won, so there is no proof that it is lost")
    if limits.max_states is not None:
        limits = replace(limits, max_states=limits.max_states - first.states)
    request = limits.request(_core.Task.RECORD, shortcuts=_core.CERTIFICATE_SHORTCUTS)
    verdict, limit, states, records = run_recording(request, engine_board(board))
    states += first.states
    if verdict == Status.UNKNOWN:
        raise undecided(limit, states)

    def watch() -> None:
        if limits.seconds_left() == 0:
            raise undecided(LIMIT_NAMES.index("time"), states)

    file = io.BytesIO()
    for block in compress(board, records, limits.max_memory):
        watch()
        file.write(block)
    del records
    data = file.getvalue()
    try:
        check(io.BytesIO(data), max(limits.max_memory - len(data), 0), watch)
    except ProofError as error:
        raise RuntimeError(
            f"a proof did not check ({error}): please report this position as a bug"
        ) from None
    return data
