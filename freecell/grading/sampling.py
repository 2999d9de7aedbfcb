"""Making a game's scale from a sample of its deals."""

from dataclasses import replace

import numpy as np

from freecell.batch.inputs import read_inputs
from freecell.errors import UndecidedError
from freecell.grading.observing import observe_winnable
from freecell.grading.scales import Scale, check_graded, stored_scale
from freecell.grading.scoring import difficulties_of, scale_from
from freecell.limits import DEFAULT_LIMITS, LIMIT_NAMES, Limits, why_stopped
from freecell.rules import Rules, resolve
from freecell.solver import Status

# The sample is the deals of the scheme "random" from this number on, far from a pack's usual pool.
_FIRST_DEAL = 10**12
_BLOCK = 250
# So many winnable deals put a score within about 1.5 points of the true percentile.
_SAMPLE = 1000
# A game is refused unless it has a win in so many deals, and for so many undecided ones.
_RAREST = 100
_MOST_UNDECIDED = 10

_made: dict[Rules, Scale] = {}


def states_for(rules: Rules) -> int:
    """The positions within which a deal must be won to count in its game's scale."""
    game = check_graded(rules)
    if stored_scale(game) is None:
        return 100_000
    return 20_000_000 if game == resolve(None, game.cells) else 1_000_000


def scale_of(rules: Rules, limits: Limits = DEFAULT_LIMITS, workers: int | None = None) -> Scale:
    """A game's scale, made on first use unless it is stored. ValueError if it can have none.

    Making one keeps to the memory and the deadline of `limits`, which never change it.
    """
    game = check_graded(rules)
    if (scale := stored_scale(game) or _made.get(game)) is None:
        timeout = None if limits.deadline is None else limits.timeout
        limits = replace(limits, max_states=states_for(game), timeout=timeout)
        scale = _made[game] = measure_scale(game, _SAMPLE, limits, workers)
    return scale


def measure_scale(rules: Rules, size: int, limits: Limits, workers: int | None) -> Scale:
    """The scale of the sample's first `size` deals that are won within `limits.max_states`.

    Undecided deals take nearly all the time, so a game that has many makes do with fewer wins.
    """

    def check(*_: object) -> None:
        if limits.seconds_left() == 0:
            raise _unfinished(rules, why_stopped("time"))

    blocks, drawn, won, undecided = [], 0, 0, 0
    while won < (size if undecided < size // 4 else size // 5):
        deals = range(_FIRST_DEAL + drawn, _FIRST_DEAL + drawn + _BLOCK)
        inputs = read_inputs(deals, rules=rules, scheme="random")
        seen = observe_winnable(inputs, limits, workers=workers, progress=check)
        stops = seen.limits[seen.status == Status.UNKNOWN.value].tolist()
        for name in {LIMIT_NAMES[code] for code in stops} - {"states"}:
            raise _unfinished(rules, why_stopped(name))
        blocks.append(difficulties_of(seen.evidence[seen.won]))
        drawn, won, undecided = drawn + _BLOCK, won + len(blocks[-1]), undecided + len(stops)
        if won < drawn // _RAREST or won < undecided // _MOST_UNDECIDED:
            raise ValueError(
                f"{rules} has too few winnable deals to be graded: of {drawn:,} random ones, "
                f"{won:,} could be won"
                + (f", and {undecided:,} were too hard to decide" if undecided else "")
            )
    return scale_from(np.concatenate(blocks)[:size])


def _unfinished(rules: Rules, why: str) -> UndecidedError:
    return UndecidedError(f"the scale for {rules}, which is made on first use, is not done: {why}")
