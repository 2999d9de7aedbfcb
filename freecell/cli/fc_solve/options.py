"""fc-solve's flags: those that have an effect here, those that are ignored, and the rest."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

from freecell._support.checks import one_of, quote
from freecell.rules import FREECELL, Rules

# Callers choose --max-iters to bound fc-solve's time, and each of its iterations takes longer than
# this many of the library's positions.
POSITIONS_AN_ITERATION = 5

# Flags that tune fc-solve's own search, or that ask for what is always done here.
_IGNORED = """
    -opt --optimize-solution -ni --next-instance -nf --next-flare -nst --next-soft-thread
    -nht --next-hard-thread --reparent-states --calc-real-depth -sel --show-exceeded-limits
    -c --canonized-order-output
    """.split()  # noqa: SIM905
_IGNORED_WITH_VALUE = """
    -l --load-config -md --max-depth -to --tests-order -me --method -asw --a-star-weight
    --a-star-weights -seed -tmss --trim-max-stored-states -step --soft-thread-step --st-name
    --flare-name --prelude --flares-plan -fif --flares-iters-factor --flares-choice -opt-to
    --optimization-tests-order --scans-synergy -dto --depth-tests-order -dto2 --depth-tests-order2
    -sp --set-pruning --cache-limit --patsolve-x-param --patsolve-y-param
    """.split()  # noqa: SIM905

# The long form of each flag that has a short one, and of --preset.
_LONG = {
    "-h": "--help",
    "-p": "--parseable-output",
    "-t": "--display-10-as-t",
    "-m": "--display-moves",
    "-sam": "--display-states-and-moves",
    "-sn": "--standard-notation",
    "-snx": "--standard-notation-extended",
    "-hoi": "--hint-on-intractable",
    "-i": "--iter-output",
    "-s": "--state-output",
    "-o": "--output",
    "-mi": "--max-iters",
    "-mss": "--max-stored-states",
    "-g": "--game",
    "--preset": "--game",
}

# What each flag without a value sets.
_SWITCHES: dict[str, dict[str, object]] = {
    "--parseable-output": {"parseable": True},
    "--display-10-as-t": {"ten": "T"},
    "--display-moves": {"moves": True, "states": False},
    "--display-states-and-moves": {"moves": True, "states": True},
    "--standard-notation": {"notation": "standard"},
    "--standard-notation-extended": {"notation": "extended"},
    "--hint-on-intractable": {"hint": True},
    "--iter-output": {"progress": True},
    "--state-output": {"progress": True, "progress_states": True},
}

# The rule that each flag sets, and its value for each of fc-solve's words.
_WORDED_RULES = {
    "--sequences-are-built-by": (
        "build",
        {"alternate_color": "alternate", "suit": "suit", "rank": "any"},
    ),
    "--sequence-move": ("runs", {"limited": "limited", "unlimited": "unlimited"}),
    "--empty-stacks-filled-by": (
        "fill",
        {"all": "any", "any": "any", "kings": "kings", "none": "none"},
    ),
}


class Options:
    """What a command line asks for. As in fc-solve, a later flag overrides an earlier one."""

    request = "solve"  # or "help" or "version"
    board = "-"
    output = "-"
    rules = FREECELL
    parseable = False
    ten = "10"
    moves = False
    states = True
    notation: str | None = None
    hint = False
    progress = False
    progress_states = False
    progress_step = 1

    def __init__(self, argv: Iterable[str]) -> None:
        self._limits: dict[str, int] = {}
        words, boards = iter(argv), []
        for word in words:
            flag = _LONG.get(word, word)
            if flag == "--version" or flag.startswith("--help"):
                self.request = "version" if flag == "--version" else "help"
                return
            if word == "-" or not word.startswith("-"):
                boards.append(word)
            elif flag in _SWITCHES:
                vars(self).update(_SWITCHES[flag])
            elif flag not in _IGNORED:
                try:
                    self._read(flag, words)
                except ValueError as error:
                    raise ValueError(f"{word[:40]}: {error}") from None
        if len(boards) > 1:
            raise ValueError(f"one board file is read, but {quote(boards[1])} is a second")
        self.board = boards[0] if boards else "-"

    @property
    def max_states(self) -> int | None:
        """The lower limit, in positions. As in fc-solve, a limit that is not positive is none."""
        return min((limit for limit in self._limits.values() if limit > 0), default=None)

    def _read(self, flag: str, words: Iterator[str]) -> None:
        if flag in _IGNORED_WITH_VALUE:
            _value(words)
        elif flag in _WORDED_RULES:
            rule, values = _WORDED_RULES[flag]
            self._change(**{rule: values[one_of(_value(words), "its value", tuple(values))]})
        elif flag == "--game":
            # The board is given, so the way of dealing must not pin the number of columns.
            self.rules = replace(Rules.named(_value(words)), dealing="across")
        elif flag == "--stacks-num":
            self._change(columns=_number(words))
        elif flag == "--freecells-num":
            self._change(cells=_number(words))
        elif flag == "--decks-num":
            if (decks := _number(words)) != 1:
                raise ValueError(f"only games of one deck are supported, not of {decks} decks")
        elif flag == "--max-iters":
            self._limits[flag] = _number(words) * POSITIONS_AN_ITERATION
        elif flag == "--max-stored-states":
            self._limits[flag] = _number(words)
        elif flag == "--iter-output-step":
            self.progress_step = max(_number(words), 1)
        elif flag == "--output":
            self.output = _value(words)
        elif flag == "--reset":
            self.rules, self._limits = FREECELL, {}
        else:
            raise ValueError("this stand-in for fc-solve does not support the flag; see --help")

    def _change(self, **rules: Any) -> None:
        self.rules = replace(self.rules, **rules)


def _value(words: Iterator[str]) -> str:
    value = next(words, None)
    if value is None:
        raise ValueError("the flag needs a value")
    return value


def _number(words: Iterator[str]) -> int:
    value = _value(words)
    if not re.fullmatch(r"\s*[-+]?[0-9]{1,18}\s*", value):
        raise ValueError(f"{quote(value)} is not a whole number")
    return int(value)
