"""What `freecell survey` says of a survey: in words, as JSON, or as a picture."""

import math
from collections import Counter
from typing import TYPE_CHECKING, Any, TextIO

from freecell._support.checks import counted
from freecell.cli.plot import LEVEL_COLOURS
from freecell.cli.summary import print_counts
from freecell.grading.levels import Level, level_of
from freecell.solver import Status
from freecell.surveys import Summary, Survey
from freecell.wording import title

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

_WHOSE = {"pysol": "PySolFC ", "random": "random ", "kpat": "KPatience "}
# What a measure's values are.
_LABELS = {
    "short": "Length of a short win",
    "shortest": "Length of the shortest win",
    "min_cells": "Fewest cells that win",
    "par": "Par",
    "grade": "Score",
}
_BLUE = LEVEL_COLOURS[Level.EASY]
_SCORES_A_BAR = 5


def print_report(survey: Survey, file: TextIO) -> None:
    """Print the verdicts, the share that can be won, and two lines at most on each measure."""
    print(_heading(survey), file=file)
    print_counts(survey.counts, file=file)
    share, low, high = survey.winnable()
    if not math.isnan(share):
        # Two digits of the interval's width tell its ends apart.
        digits = max(1, 1 - math.floor(math.log10(100 * (high - low))))
        interval = f"{low:.{digits}%} to {high:.{digits}%}"
        print(f"Winnable: {share:.{digits}%} (95% confidence: {interval})", file=file)
    for name, summary in survey.summaries().items():
        print(f"{_LABELS[name]} ({name}): {_spread(summary)}", file=file)
        if details := _details(name, summary):
            print(f"  {', '.join(details)}", file=file)


def as_json(survey: Survey) -> dict[str, Any]:
    """The report as data."""
    winnable, deals = survey.winnable(), survey.range
    return {
        "first": deals and deals[0],
        "last": deals and deals[-1],
        "step": deals and deals.step,
        "cells": survey.cells,
        "rules": survey.rules and str(survey.rules),
        "scheme": survey.scheme,
        "total": survey.total,
        "done": survey.done,
        "counts": {status.name.lower(): count for status, count in survey.counts.items()},
        "winnable": None if math.isnan(winnable.share) else winnable._asdict(),
        "measures": {
            name: {
                "deals": summary.deals,
                "mean": summary.mean if summary.deals else None,
                "median": summary.median if summary.deals else None,
                **vars(summary),
            }
            for name, summary in survey.summaries().items()
        },
    }


def draw(survey: Survey) -> "Figure":
    """A panel for each measure, or one of the verdicts if there is none."""
    from matplotlib.figure import Figure

    summaries = survey.summaries()
    rows = max(1, len(summaries))
    figure = Figure(figsize=(8, 1 + 3.2 * rows), dpi=100, layout="constrained")
    figure.suptitle(_heading(survey), fontweight="bold", wrap=True)
    for row in range(1, rows + 1):
        axes = figure.add_subplot(rows, 1, row, ylabel="Deals")
        axes.spines[["top", "right"]].set_visible(False)
        axes.locator_params(integer=True)
        axes.yaxis.set_major_formatter("{x:,.0f}")
    for axes, (name, summary) in zip(figure.axes, summaries.items(), strict=False):
        _draw_measure(axes, name, summary)
    if not summaries:
        statuses = Status.SOLVED, Status.UNSOLVABLE, Status.UNKNOWN
        counts = [survey.counts[status] for status in statuses]
        bars = axes.bar([status.name.lower() for status in statuses], counts, color=_BLUE)
        axes.bar_label(bars, [f"{count:,}" for count in counts])
    return figure


def _draw_measure(axes: "Axes", name: str, summary: Summary) -> None:
    if name == "grade":
        heights: Counter[float] = Counter()
        for score, count in summary.counts.items():
            heights[(min(score, 99) // _SCORES_A_BAR + 0.5) * _SCORES_A_BAR] += count
        colours = [LEVEL_COLOURS[level_of(middle)] for middle in heights]
        axes.bar(list(heights), list(heights.values()), 0.9 * _SCORES_A_BAR, color=colours)
    else:
        bars = axes.bar(list(summary.counts), list(summary.counts.values()), color=_BLUE)
        if name == "min_cells":
            axes.bar_label(bars, [f"{count:,}" for count in summary.counts.values()])
    axes.margins(y=0.1)
    axes.set_xlabel(_LABELS[name])
    details = [] if name == "min_cells" and not summary.unfinished else _details(name, summary)
    axes.set_title("\n".join([_spread(summary), ", ".join(details)]).strip(), fontsize=10)


def _heading(survey: Survey) -> str:
    deals, rules = survey.range, survey.rules
    whose = _WHOSE.get(survey.scheme or "", "")
    if deals is None:
        words = f"a list of {survey.total:,} {whose}deal{'' if survey.total == 1 else 's'}"
    else:
        words = f"{whose}deals {deals[0]:,} to {deals[-1]:,}"
        words += f" in steps of {deals.step:,}" if deals.step > 1 else ""
    if rules is None:
        words += " of several games"
    else:
        words += "" if title(rules) == "FreeCell" else f" of {title(rules)}"
        words += f" with {rules.cells} cell{'' if rules.cells == 1 else 's'}"
    done = f"{survey.done:,} of {survey.total:,} done"
    return f"{words[0].upper()}{words[1:]}: {'finished' if survey.done == survey.total else done}"


def _spread(summary: Summary) -> str:
    if not summary.counts:
        return "no values"
    deals = f"{summary.deals:,} deal{'' if summary.deals == 1 else 's'}"
    ends = f"from {min(summary.counts):g} to {max(summary.counts):g}"
    return f"mean {summary.mean:.2f}, median {summary.median:g}, {ends}, over {deals}"


def _details(name: str, summary: Summary) -> list[str]:
    details = []
    if name == "min_cells":
        details = [f"{n:,} with {counted(int(k), 'cell')}" for k, n in summary.counts.items()]
    elif name == "grade":
        levels = dict.fromkeys(Level, 0)
        for score, count in summary.counts.items():
            levels[level_of(score)] += count
        details = [f"{count:,} {level}" for level, count in levels.items()]
    elif summary.optimal is not None:
        details = [f"{summary.optimal:,} proved shortest"]
    if summary.unfinished:
        details.append(f"{summary.unfinished:,} unfinished and left out")
    return details
