from collections.abc import Callable
from enum import IntEnum
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from typing_extensions import disjoint_base

EVIDENCE_SIZE: int
WIN_SIZE: int
CERTIFICATE_SHORTCUTS: int

class Task(IntEnum):
    FAST = 0
    SHORT = 1
    SHORTEST = 2
    FEWEST_CELLS = 3
    OBSERVE = 4
    ESTIMATE = 5
    PROVE = 6
    TRY = 7
    RECORD = 8
    VERDICT = 9
    PAR = 10
    SWEEP = 11

# Cython leaves these two in the module.
def __reduce_cython__(self: object) -> object: ...
def __setstate_cython__(self: object, __pyx_state: object) -> None: ...
def cpu_level() -> int: ...
def trained_policies() -> list[list[bytes]]: ...
def search_in_lanes(
    starts: Starts,
    policy: bytes,
    level: int | None = ...,
    steps: list[tuple[int, int, int, bool, bytes]] | None = ...,
    junk: int | None = ...,
) -> tuple[bytearray, int]: ...
def mask_actions(positions: NDArray[np.uint8], rules: bytes, masks: NDArray[np.uint8]) -> None: ...
def take_actions(positions: NDArray[np.uint8], actions: NDArray[np.int64]) -> None: ...

@disjoint_base
class Starts:
    def __new__(
        cls,
        deals: NDArray[np.int64],
        rules: bytes,
        scheme: int = ...,
        positions: NDArray[np.uint8] | None = ...,
        high: NDArray[np.uint8] | None = ...,
    ) -> Self: ...
    def __len__(self) -> int: ...
    def lane_cells(self) -> int | None: ...
    def encode(self, out: NDArray[np.uint8]) -> int: ...

@disjoint_base
class Strategy:
    def __new__(cls, sources: list[dict[str, Any]]) -> Self: ...
    def __bytes__(self) -> bytes: ...

@disjoint_base
class Request:
    def __new__(
        cls,
        task: Task,
        keep_moves: bool,
        max_states: int,
        max_memory: int,
        timeout: float,
        shortcuts: int = ...,
        pause_seed: int = ...,
    ) -> Self: ...

@disjoint_base
class Job:
    def __new__(
        cls,
        starts: Starts,
        answers: NDArray[np.uint8],
        limits: NDArray[np.uint8],
        states: NDArray[np.int64],
        details: NDArray[np.int32],
        seconds_left: float | None = ...,
    ) -> Self: ...
    @property
    def moves(self) -> list[bytes]: ...
    def stop(self) -> None: ...

@disjoint_base
class Solver:
    def __new__(cls, strategy: Strategy) -> Self: ...
    def run_one(
        self,
        request: Request,
        board: bytes,
        on_bounds: Callable[[int, int], object] | None = ...,
    ) -> tuple[int, int, int, int, int, bytes | None]: ...
    def take_records(self) -> bytearray: ...
    def run_rows(self, request: Request, job: Job, begin: int, end: int) -> None: ...
