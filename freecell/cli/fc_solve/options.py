"""fc-solve's flags: those that have an effect here, those that are ignored, and the rest."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path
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
    -md --max-depth -to --tests-order -asw --a-star-weight
    --a-star-weights -seed -tmss --trim-max-stored-states -step --soft-thread-step --st-name
    --flare-name --prelude --flares-plan -fif --flares-iters-factor --flares-choice -opt-to
    --optimization-tests-order --scans-synergy -dto --depth-tests-order -dto2 --depth-tests-order2
    -sp --set-pruning --cache-limit --patsolve-x-param --patsolve-y-param
    """.split()  # noqa: SIM905

# These flags have no effect either, with the values that fc-solve ships. Another value of -l is a
# preset of the user's own, which may name a game.
_PRESETS = """
    abra-kadabra amateur-star blue-yonder children-playing-ball conspiracy-theory cookie-monster
    cool-jives crooked-nose enlightened-ostrich fools-gold foss-nessy good-intentions
    gooey-unknown-thing hello-world john-galt-line looking-glass maliciously-obscure micro-finance
    micro-finance-improved one-big-family qualified-seed qualified-seed-improved rin-tin-tin
    sand-stone sentient-pearls slick-rock tea-for-two the-iglu-cabal the-last-mohican three-eighty
    toons-for-twenty-somethings video-editing yellow-brick-road
    """.split()  # noqa: SIM905
_KNOWN_VALUES = {
    "--load-config": [*_PRESETS, *("".join(re.findall(r"\b\w", name)) for name in _PRESETS)],
    "--method": ["a-star", "bfs", "dfs", "patsolve", "random-dfs", "soft-dfs"],
}

# fc-solve's Cruel has no redeal, which makes it a game of the family.
_CRUEL = Rules(columns=12, cells=0, build="suit", fill="none")
_MOST_FILES = 100  # of flags, which may name each other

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
    "-l": "--load-config",
    "-me": "--method",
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
    max_iters: int | None = None
    max_stored: int | None = None

    def __init__(self, argv: Iterable[str]) -> None:
        words, boards = _with_files(argv), []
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
        """The lower of the two limits, in positions."""
        return min((n for n in (self.max_iters, self.max_stored) if n is not None), default=None)

    def _read(self, flag: str, words: Iterator[str]) -> None:
        if flag in _IGNORED_WITH_VALUE:
            _value(words)
        elif flag in _KNOWN_VALUES:
            if (value := _value(words)) not in _KNOWN_VALUES[flag]:
                raise ValueError(f"{quote(value)} is not one of fc-solve's own")
        elif flag in _WORDED_RULES:
            rule, values = _WORDED_RULES[flag]
            self._change(**{rule: values[one_of(_value(words), "its value", tuple(values))]})
        elif flag == "--game":
            # The board is given, so the way of dealing must not pin the number of columns.
            name = _value(words)
            self.rules = _CRUEL if name == "cruel" else replace(Rules.named(name), dealing="across")
        elif flag == "--stacks-num":
            self._change(columns=_number(words))
        elif flag == "--freecells-num":
            self._change(cells=_number(words))
        elif flag == "--decks-num":
            if (decks := _number(words)) != 1:
                raise ValueError(f"only games of one deck are supported, not of {decks} decks")
        elif flag == "--max-iters":  # fc-solve takes 0 for no limit here, and only here
            self.max_iters = max(_number(words), 0) * POSITIONS_AN_ITERATION or None
        elif flag == "--max-stored-states":
            self.max_stored = limit if (limit := _number(words)) >= 0 else None
        elif flag == "--iter-output-step":
            self.progress_step = max(_number(words), 1)
        elif flag == "--output":
            self.output = _value(words)
        elif flag == "--reset":
            vars(self).clear()
        else:
            raise ValueError("this stand-in for fc-solve does not support the flag; see --help")

    def _change(self, **rules: Any) -> None:
        self.rules = replace(self.rules, **rules)


def _with_files(argv: Iterable[str]) -> Iterator[str]:
    """The words, with each `--read-from-file [skip,]name` replaced by the words of its file."""
    pending, files = list(argv)[::-1], 0
    while pending:
        word = pending.pop()
        if word != "--read-from-file":
            yield word
            continue
        import shlex  # few calls need it

        if not pending or (files := files + 1) > _MOST_FILES:
            raise ValueError(f"{word} needs a file, and reads at most {_MOST_FILES}")
        skip, comma, name = (value := pending.pop()).partition(",")
        skip, name = (skip or "0", name) if comma and re.fullmatch("[0-9]*", skip) else ("0", value)
        text = Path(name).read_text(errors="replace").replace("\\\n", "")
        pending += shlex.split(text, comments=True)[int(skip) :][::-1]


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
