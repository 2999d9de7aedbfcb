"""What the fast search's tuners share: its file of schedules, and running part of a schedule."""

import argparse
import json
import re
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from freecell import _core
from freecell._bridge import WEIGHTS_FILE
from freecell.limits import Limits

Schedule = dict[str, Any]
Try = dict[str, Any]
Numbers = NDArray[np.int64]

MADE_BY = [
    "python -m benchmarks.tuning.find GAME",
    "python -m benchmarks.tuning.limits GAME",
]


def parser_for(description: str) -> argparse.ArgumentParser:
    """A parser with the options that both tuners take."""
    parser = argparse.ArgumentParser(description=description.splitlines()[0])
    parser.add_argument("game", help="the name of a schedule, such as freecell or 8x2")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--file", type=Path, default=WEIGHTS_FILE)
    return parser


def named(schedules: list[Schedule], name: str) -> Schedule:
    """The schedule of this name. Exits if there is none."""
    by_name = {schedule["name"]: schedule for schedule in schedules}
    if name not in by_name:
        raise SystemExit(f"error: the schedules are {', '.join(by_name)}")
    return by_name[name]


def write_schedules(schedules: list[Schedule], path: Path) -> None:
    """The inverse of `read_schedules`, with a line for each list of weights, habits and turn."""
    names = list(schedules[0]["tries"][0]["weights"])

    def listed(schedule: Schedule) -> Schedule:
        tries = [
            {**t, "weights": [t["weights"][name] for name in names]} for t in schedule["tries"]
        ]
        return {key: value for key, value in schedule.items() if key != "game"} | {"tries": tries}

    file = {"made_by": MADE_BY, "weights": names, "schedules": list(map(listed, schedules))}
    text = json.dumps(file, indent=1)
    innermost = r"\{[^][{}]*\}|\[[-\d\s,]*\]"
    path.write_text(re.sub(innermost, lambda part: json.dumps(json.loads(part[0])), text) + "\n")


def run(
    schedule: Schedule, deals: Numbers, max_states: int, task: _core.Task = _core.Task.FAST
) -> tuple[NDArray[np.uint8], Numbers, NDArray[np.int32]]:
    """Each deal's status, positions searched and lower bound, in the schedule's game."""
    answers, limits = np.zeros((2, len(deals)), np.uint8)
    states, details = (
        np.zeros(len(deals), np.int64),
        np.zeros((len(deals), _core.WIN_SIZE), np.int32),
    )
    job = _core.Job(_core.Starts(deals, schedule["game"]), answers, limits, states, details)
    request = Limits(max_states).request(task, shortcuts=-1)
    _core.Solver(_core.Strategy([schedule])).run_rows(request, job, 0, len(deals))
    return answers, states, details[:, 1]


def run_try(
    schedule: Schedule, attempt: Try, deals: Numbers
) -> tuple[NDArray[np.bool_], Numbers, NDArray[np.int32]]:
    """Which deals one try wins, the positions that it searches in each, and its headway."""
    alone = {**schedule, "tries": [attempt]}
    answers, states, headway = run(alone, deals, attempt["nodes"], _core.Task.TRY)
    return answers == 1, states, headway
