"""Making a set: deals are drawn and graded until each level is full."""

import math
from dataclasses import replace
from itertools import islice

from freecell._support.checks import check_callback, counted, quote, whole_number
from freecell.batch.workers import Progress, check_workers
from freecell.deals import MAX_DEAL
from freecell.dealsets.drawing import Numbers, Pool, Seed, check_seed
from freecell.dealsets.graded import GradedDeal
from freecell.dealsets.sets import DealSet
from freecell.dealsets.wins import par_wins
from freecell.grading import score_many
from freecell.grading.levels import HARD_FROM, MEDIUM_FROM, Level, check_graded, level_of
from freecell.rules import DEFAULT_CELLS, Rules, resolve

# The numbers that other programs deal alike.
DEFAULT_POOL = range(1, 1_000_001)

_PERCENT = {
    Level.EASY: MEDIUM_FROM,
    Level.MEDIUM: HARD_FROM - MEDIUM_FROM,
    Level.HARD: 100 - HARD_FROM,
}
_SMALLEST_DRAW = 16
_LARGEST_DRAW = 4096
# The chance of giving up early on a pool that could have filled the request, at each draw.
_RISK = 1e-15


def generate(
    *,
    easy: int = 0,
    medium: int = 0,
    hard: int = 0,
    cells: int | None = None,
    rules: Rules | str | None = None,
    par: bool = False,
    seed: Seed | None = None,
    deals: Numbers | None = None,
    exclude: Numbers | None = None,
    workers: int | None = None,
    progress: Progress | None = None,
) -> DealSet:
    """Draw so many distinct deals of each level. Each has been won, and the win replayed.

    The deals are won and graded with `cells`, 1 to 4. `par` adds each one's par and its solution.
    They come from `deals` (1 to 1,000,000 by default) less `exclude`. Each of those may hold deal
    numbers, ranges and sets. The same seed and pool give the same set, on any platform and any
    number of workers. A pool that cannot fill the request raises ValueError.
    """
    counts = zip(Level, (easy, medium, hard), strict=True)
    wanted = {level: whole_number(count, level.value, 0, MAX_DEAL) for level, count in counts}
    total = sum(wanted.values())
    cells = check_graded(resolve(rules, cells))
    if not isinstance(par, bool):
        raise TypeError(f"par must be True or False, not {quote(par)}")
    threads = check_workers(workers)
    check_callback(progress, "progress")
    pool = Pool(DEFAULT_POOL if deals is None else deals, () if exclude is None else exclude)
    order = pool.shuffled(check_seed(seed))
    if pool.size < total:
        raise ValueError(f"{_deals_were(total)} asked for, but the pool has only {pool.size:,}")

    # Deals are taken in the order drawn, so the size of a draw has no effect on the set.
    found: dict[Level, list[GradedDeal]] = {level: [] for level in Level}
    drawn = expected = shown = 0
    stages = 2 if par else 1  # grading and finding pars count for half each

    def report(done: int, size: int | None) -> None:
        """Show the deals in hand, and the part of this draw that is likely to be kept."""
        nonlocal shown
        likely = total - sum(missing.values()) + expected * done // (size or 1)
        shown = max(shown, min(likely, total - 1))
        if progress is not None:
            progress(shown // stages, total)

    while any((missing := {lv: wanted[lv] - len(found[lv]) for lv in Level}).values()):
        _check_pool(pool.size, drawn, wanted, found, cells)
        enough = max(missing[level] * 100 // _PERCENT[level] for level in Level)
        numbers = list(islice(order, min(max(enough, _SMALLEST_DRAW), _LARGEST_DRAW)))
        drawn += len(numbers)
        expected = sum(min(missing[lv], len(numbers) * _PERCENT[lv] // 100) for lv in Level)
        for number, score in score_many(numbers, workers=threads, progress=report, cells=cells):
            level = level_of(score)
            if len(found[level]) < wanted[level]:
                found[level].append(GradedDeal(number, level, score, cells=cells))
    chosen = [each for level in Level for each in found[level]]
    if par:
        onward = progress and (lambda done, _: progress((total + done) // 2, total))
        wins = par_wins([each.number for each in chosen], cells, threads, onward)
        chosen = [
            replace(each, par=len(win.split()), solution=win)
            for each, win in zip(chosen, wins, strict=True)
        ]
    if progress is not None:
        progress(total, total)
    return DealSet(chosen)


def _deals_were(count: int, *kind: str) -> str:
    return " ".join([f"{count:,}", *kind, "deal was" if count == 1 else "deals were"])


def _check_pool(
    size: int,
    drawn: int,
    wanted: dict[Level, int],
    found: dict[Level, list[GradedDeal]],
    cells: int,
) -> None:
    """Refuse once the pool is used up, or a large one is all but sure to fall short."""
    for level in Level:
        have = len(found[level])
        if not drawn or have == wanted[level]:
            continue
        # Hoeffding's bound on the level's share of the pool, of which the draws are a sample.
        most = (have / drawn + math.sqrt(math.log(1 / _RISK) / (2 * drawn))) * size
        if drawn == size or most < wanted[level]:
            held = f"only {have:,}" if drawn == size else f"only about {have * size // drawn:,}"
            held += "" if cells == DEFAULT_CELLS else f" with {counted(cells, 'cell')}"
            raise ValueError(
                f"{_deals_were(wanted[level], level)} asked for, but the pool of {size:,} has "
                f"{held}: ask for fewer or give a larger pool"
            )
