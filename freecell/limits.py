"""The limits on a search: positions, memory and time."""

from __future__ import annotations

import math
import time
from dataclasses import dataclass, field, replace
from numbers import Real
from typing import Literal

from freecell import _core
from freecell._support.checks import quote, whole_number
from freecell.errors import UndecidedError

LimitName = Literal["states", "memory", "time", "system"]

DEFAULT_MEMORY = 2**30
# Each limit, by the engine's code. "system" is memory that the system refused, below max_memory.
LIMIT_NAMES: tuple[LimitName | None, ...] = (None, "states", "memory", "time", "system")
LIMIT_OPTIONS: dict[LimitName, str] = {
    "states": "max_states",
    "memory": "max_memory",
    "time": "timeout",
}

_UNLIMITED = 2**62
_LARGEST = 2**64


@dataclass(frozen=True, slots=True)
class Limits:
    """Checked limits. Each search has all of them to itself, until `started` sets a deadline."""

    max_states: int | None = None
    max_memory: int = DEFAULT_MEMORY
    timeout: float | None = None
    deadline: float | None = field(default=None, kw_only=True)
    """When the time is up, on this process's monotonic clock."""

    def __post_init__(self) -> None:
        store = object.__setattr__
        if self.max_states is not None:
            store(self, "max_states", whole_number(self.max_states, "max_states", 0, _LARGEST))
        store(self, "max_memory", whole_number(self.max_memory, "max_memory", 0, _LARGEST))
        if self.timeout is not None:
            store(self, "timeout", _seconds(self.timeout))

    def started(self) -> Limits:
        """These limits with the clock running: all work under them shares the one timeout."""
        if self.timeout is None or self.deadline is not None:
            return self
        return replace(self, deadline=time.monotonic() + self.timeout)

    def seconds_left(self) -> float | None:
        """The time that a search which starts now may take."""
        return self.timeout if self.deadline is None else max(self.deadline - time.monotonic(), 0)

    def within(self, max_states: int) -> Limits:
        """These limits, for a search of at most so many positions."""
        if self.max_states is not None and self.max_states <= max_states:
            return self
        return replace(self, max_states=max_states)

    def request(
        self, task: _core.Task, *, keep_moves: bool = False, shortcuts: int = 0, pause_seed: int = 0
    ) -> _core.Request:
        """A task under these limits, in the core's form."""
        states = _UNLIMITED if self.max_states is None else min(self.max_states, _UNLIMITED)
        memory, left = min(self.max_memory, _UNLIMITED), self.seconds_left()
        seconds = -1.0 if left is None else left
        return _core.Request(task, keep_moves, states, memory, seconds, shortcuts, pause_seed)


DEFAULT_LIMITS = Limits()


def undecided(limit: int, states: int) -> UndecidedError:
    """The error for a search that stopped at the limit with this code."""
    name = LIMIT_NAMES[limit]
    advice = f"; raise {LIMIT_OPTIONS[name]}" if name in LIMIT_OPTIONS else ""
    return UndecidedError(f"undecided after {states:,} positions: {why_stopped(name)}{advice}")


def why_stopped(name: LimitName | None) -> str:
    """What ended a search, as a clause."""
    if name == "system":
        return "the system refused more memory"
    return f"the limit on {name} was reached"


def _seconds(timeout: object) -> float:
    if isinstance(timeout, bool) or not isinstance(timeout, Real):
        raise TypeError(f"timeout must be a number of seconds or None, not {quote(timeout)}")
    if timeout < 0 or timeout != timeout:  # NaN; math.isnan overflows on huge ints
        raise ValueError(f"timeout must be at least 0 seconds, not {quote(timeout)}")
    return float(timeout) if timeout < _UNLIMITED else math.inf
