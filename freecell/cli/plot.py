"""The picture of `freecell grade --plot`, and what the other pictures share with it."""

import importlib.util
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from freecell.errors import FreeCellError
from freecell.grading.levels import HARD_FROM, MEDIUM_FROM, Level
from freecell.grading.results import Grades
from freecell.rules import DEFAULT_CELLS

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

_KINDS = ("png", "svg", "pdf", "jpg", "jpeg", "webp")
# From Okabe and Ito's palette, which colour-blind readers can tell apart.
LEVEL_COLOURS = {Level.EASY: "#56B4E9", Level.MEDIUM: "#E69F00", Level.HARD: "#9E3D00"}
_MOST_DOTS = 40_000


def check(path: str) -> str:
    """Return the kind of picture that a file's name asks for, if it can be drawn."""
    kind = Path(path).suffix.lower().removeprefix(".")
    if kind not in _KINDS:
        raise ValueError(f"the plot's name must end in .png, .svg or .pdf, and {path!r} does not")
    if importlib.util.find_spec("matplotlib") is None:
        raise FreeCellError("--plot needs matplotlib, in the extra plot: pip install '.[plot]'")
    return kind


def draw(grades: Grades) -> "Figure":
    """Three panels: the win rate against the score, its distribution, and the cells needed."""
    from matplotlib.figure import Figure

    figure = Figure(figsize=(11, 7), dpi=100, layout="constrained")
    panels = figure.subplot_mosaic([["scores", "scores"], ["rates", "cells"]])
    _draw_scores(panels["scores"], grades)
    _draw_rates(panels["rates"], grades)
    _draw_cells(panels["cells"], grades)
    for axes in panels.values():
        axes.spines[["top", "right"]].set_visible(False)
    for name in ("rates", "cells"):
        panels[name].set_ylabel("Deals")
        panels[name].set_ylim(0, max(1, panels[name].get_ylim()[1]))
        panels[name].locator_params(axis="y", integer=True)
        panels[name].yaxis.set_major_formatter("{x:,.0f}")
    graded = np.count_nonzero(grades.levels != "")
    title = f"The evidence for {graded:,} grade{'' if graded == 1 else 's'}"
    if graded < len(grades):
        title += f" ({len(grades) - graded:,} not won and left out)"
    figure.suptitle(title, fontweight="bold")
    return figure


def _draw_scores(axes: "Axes", grades: Grades) -> None:
    few = len(grades) < 2000
    step = len(grades) // _MOST_DOTS + 1
    cuts = (0, MEDIUM_FROM, HARD_FROM, 100)
    for level, low, high in zip(Level, cuts, cuts[1:], strict=False):
        rows = np.flatnonzero(grades.levels == level.value)
        axes.scatter(
            grades.scores[rows[::step]],
            100 * grades.win_rates[rows[::step]],
            s=16 if few else 3,
            alpha=0.8 if few else 0.3,
            color=LEVEL_COLOURS[level],
            linewidths=0,
            rasterized=True,
            clip_on=False,
        )
        axes.text((low + high) / 2, 104, f"{level.title()}: {len(rows):,}", ha="center")
        if low:
            axes.axvline(low, color="black", linestyle="--", linewidth=1)
    axes.set(xlim=(0, 100), ylim=(0, 112), xticks=range(0, 101, 10), yticks=range(0, 101, 25))
    axes.set_xlabel("Score (percentile among winnable deals), with the level cuts")
    axes.set_ylabel("Simulated player's win rate (%)")


def _draw_rates(axes: "Axes", grades: Grades) -> None:
    rates = [100 * grades.win_rates[grades.levels == level.value] for level in Level]
    axes.hist(
        rates, range(0, 101, 5), stacked=True, color=list(LEVEL_COLOURS.values()), rwidth=0.92
    )
    axes.set_xlim(0, 100)
    axes.set_xlabel("Simulated player's win rate (%)")


def _draw_cells(axes: "Axes", grades: Grades) -> None:
    needs = np.arange(grades.cells_needed.max(initial=DEFAULT_CELLS) + 1)
    for offset, level in enumerate(Level, -1):
        cells = grades.cells_needed[grades.levels == level.value]
        counts = np.bincount(cells[cells >= 0], minlength=len(needs))
        place = needs + 0.3 * offset
        bars = axes.bar(place, counts, 0.28, color=LEVEL_COLOURS[level], label=level.title())
        axes.bar_label(bars, [f"{count:,}" if count else "" for count in counts], fontsize=7)
    axes.set_xticks(needs)
    axes.set_xlabel("Fewest cells that win")
    axes.legend(frameon=False)
