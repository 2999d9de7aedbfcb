"""Making a pack: deals are drawn and graded until each tier is full."""

import math
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from itertools import islice

from freecell._support.checks import check_callback, counted, quote
from freecell.batch.inputs import read_inputs
from freecell.batch.workers import Progress, check_workers
from freecell.dealsets.drawing import DEFAULT_POOL, Seed, check_seed
from freecell.dealsets.graded import GradedDeal
from freecell.dealsets.pools import Choice, Pool
from freecell.dealsets.sets import DealSet
from freecell.dealsets.tiers import Tier, Tiers, check_tiers
from freecell.dealsets.wins import with_pars
from freecell.errors import UndecidedError
from freecell.grading.grader import grade_inputs
from freecell.grading.levels import Level
from freecell.grading.sampling import states_for
from freecell.limits import DEFAULT_MEMORY, LIMIT_NAMES, Limits, why_stopped
from freecell.rules import DEFAULT_CELLS, FREECELL, Rules, resolve
from freecell.solver import Status

_SMALLEST_DRAW = 16
_LARGEST_DRAW = 4096
# The chance of giving up early on a pool that could have filled the request, at each draw.
_RISK = 1e-15
# Limits that leave all but one deal in so many undecided are too tight.
_FEWEST_DECIDED = 200


def generate(
    *,
    easy: int = 0,
    medium: int = 0,
    hard: int = 0,
    tiers: Iterable[Tier] | None = None,
    cells: int | None = None,
    rules: Rules | str | None = None,
    scheme: str | None = None,
    par: bool = False,
    seed: Seed | None = None,
    deals: Choice | None = None,
    exclude: Choice | None = None,
    workers: int | None = None,
    progress: Progress | None = None,
    max_states: int | None = None,
    max_memory: int = DEFAULT_MEMORY,
    timeout: float | None = None,
) -> DealSet:
    """Draw a pack of distinct deals. Each has been won, and the win replayed.

    `easy`, `medium` and `hard` count the deals of each level. Or give `tiers` of your own, whose
    bands may not overlap. `cells`, `rules` and `scheme` name the game, as for `deal`. `par` adds
    each deal's par and its solution.

    The deals come from `deals` (1 to 1,000,000 by default) less `exclude`. Each of those may hold
    deal numbers, ranges, packs, and boards for layouts of your own. A pool that cannot fill a tier
    raises ValueError. `seed` is a whole number or any text; without one, each call differs. The
    same seed and pool give the same pack, on any platform and any number of `workers`.

    `progress` and the limits are as for `solve_many`. A deal that reaches a limit is passed over,
    so a `timeout` can change the pack. `max_states` is by default 20 million in FreeCell, a million
    in the other named games, and 100,000 under any other rules.
    """
    if tiers is None:
        tiers = map(Tier, Level, (easy, medium, hard))
    elif easy or medium or hard:
        raise ValueError("give either tiers, or easy, medium and hard, but not both")
    if not isinstance(par, bool):
        raise TypeError(f"par must be True or False, not {quote(par)}")
    wanted, threads = check_tiers(tiers), check_workers(workers)
    limits = Limits(max_states, max_memory, timeout)
    check_callback(progress, "progress")
    deals, exclude = DEFAULT_POOL if deals is None else deals, () if exclude is None else exclude
    pool = Pool(deals, exclude, cells, rules, scheme)
    seed = check_seed(seed)
    return make_pack(wanted, pool, seed, limits, par=par, workers=threads, progress=progress)


def make_pack(
    tiers: Tiers,
    pool: Pool,
    seed: int | str,
    limits: Limits,
    *,
    par: bool,
    workers: int | None = None,
    progress: Progress | None = None,
) -> DealSet:
    """`generate`, for options that have been checked."""
    total = sum(tier.count for tier in tiers)
    if pool.size < total:
        raise ValueError(f"{_deals_were(total)} asked for, but the pool has only {pool.size:,}")
    shown = 0

    def show(done: int) -> None:
        nonlocal shown
        shown = max(shown, done)
        if progress is not None:
            progress(shown, total)

    # Grading and finding pars count for half each.
    chosen = _Draw(tiers, pool, seed).fill(limits, workers, lambda done, _: show(done // (1 + par)))
    if par:
        chosen = with_pars(chosen, limits, workers, lambda done, _: show((total + done) // 2))
    show(total)
    return DealSet(chosen)


class _Draw:
    """Deals are taken in the order drawn, so how many are graded at a time changes no pack."""

    def __init__(self, tiers: Tiers, pool: Pool, seed: int | str) -> None:
        self._pool, self._order = pool, pool.shuffled(seed)
        self._found: dict[Tier, list[GradedDeal]] = {tier: [] for tier in tiers}
        self._bands = tuple(replace(tier, count=0) for tier in tiers)
        self._drawn = self._won = 0
        self._undecided: Counter[int] = Counter()  # by the code of the limit

    def fill(self, limits: Limits, workers: int | None, progress: Progress) -> list[GradedDeal]:
        """The deals of each tier in turn."""
        if limits.max_states is None:
            limits = limits.within(states_for(self._pool.rules))
        while missing := {t: t.count - len(d) for t, d in self._found.items() if len(d) < t.count}:
            self._check(missing, limits)
            self._draw(missing, limits, workers, progress)
        return [each for deals in self._found.values() for each in deals]

    def _draw(
        self, missing: dict[Tier, int], limits: Limits, workers: int | None, progress: Progress
    ) -> None:
        """Grade about as many deals as should fill the tiers, and keep those that are wanted."""
        winnable = (self._won + 1) / (self._drawn + 1)
        shares = {tier: winnable * (tier.scores[1] - tier.scores[0]) / 100 for tier in missing}
        enough = int(max(count / max(shares[tier], 1e-9) for tier, count in missing.items()))
        if limits.deadline is not None:  # the clock is read between draws
            enough = 0
        items = list(islice(self._order, min(max(enough, _SMALLEST_DRAW), _LARGEST_DRAW)))
        in_hand = sum(map(len, self._found.values()))
        likely = sum(min(count - 1, len(items) * shares[tier]) for tier, count in missing.items())
        inputs = read_inputs(items, rules=self._pool.rules, scheme=self._pool.scheme)
        grades = grade_inputs(
            inputs,
            limits,
            workers=workers,
            progress=lambda done, _: progress(in_hand + int(likely * done / len(items)), None),
        )
        self._drawn += len(items)
        self._won += int((grades.status == Status.SOLVED.value).sum())
        self._undecided.update(grades.limits[grades.status == Status.UNKNOWN.value].tolist())
        for row, score in enumerate(grades.scores.tolist()):
            for tier, deals in self._found.items():
                if len(deals) < tier.count and tier.holds(score) and self._pool.take(inputs[row]):
                    deals.append(GradedDeal(inputs[row], tier.name, score, tiers=self._bands))

    def _check(self, missing: dict[Tier, int], limits: Limits) -> None:
        """Refuse once the pool is used up, or a large one is all but sure to fall short."""
        size, drawn, undecided = self._pool.size, self._drawn, self._undecided.total()
        if limits.deadline is not None and limits.seconds_left() == 0:
            raise UndecidedError(f"no deal was found: {why_stopped('time')}")
        stopped = ""
        if undecided:
            why = why_stopped(LIMIT_NAMES[self._undecided.most_common(1)[0][0]])
            stopped = f"{undecided:,} of the {drawn:,} deals drawn are undecided, as {why}"
            if (drawn - undecided + 1) * _FEWEST_DECIDED <= drawn or undecided == size:
                raise UndecidedError(f"{stopped}: raise it")
        for tier in missing:
            if not _has_score(tier):
                raise ValueError(f"no score can be in {tier}, since scores have two decimals")
            have = len(self._found[tier])
            # Hoeffding's bound on the tier's share of the pool, of which the draws are a sample.
            share = have / drawn + math.sqrt(math.log(1 / _RISK) / (2 * drawn)) if drawn else 1
            if drawn == size or share * size < tier.count:
                held = f"only {have:,}" if drawn == size else f"only about {have * size // drawn:,}"
                raise ValueError(
                    f"{_deals_were(tier.count, tier.name)} asked for, but the pool of {size:,} has "
                    f"{held}{_game_words(self._pool.rules)}: ask for fewer or give a larger pool"
                    + (stopped and f" ({stopped})")
                )


def _has_score(tier: Tier) -> bool:
    least = math.floor(100 * tier.scores[0])
    return any(tier.holds(hundredths / 100) for hundredths in (least, least + 1))


def _deals_were(count: int, *kind: str) -> str:
    return " ".join([f"{count:,}", *kind, "deal was" if count == 1 else "deals were"])


def _game_words(rules: Rules) -> str:
    if resolve(rules, DEFAULT_CELLS) != FREECELL:
        return f" in {rules}"
    return "" if rules == FREECELL else f" with {counted(rules.cells, 'cell')}"
