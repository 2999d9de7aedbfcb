"""Which game a text is for: what the caller asks, and what its titles and fields say."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

from freecell._support.checks import one_of, quote
from freecell.deals import Deal, check_dealable, check_scheme
from freecell.errors import BoardError
from freecell.rules import ALIASES, DEFAULT_CELLS, FREECELL, PRESETS, Rules, resolve

LAYOUTS = ("auto", "columns", "rows")

_SCHEMES = {"ms": "microsoft", "windows": "microsoft", "pysolfc": "pysol", "kpatience": "kpat"}
_COUNTS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_RELATIVES = {name.replace("_", ""): name for name in [*PRESETS, *ALIASES] if name != "freecell"}
_RELATIVES |= {"bakers": "bakers_game", "kingonlybakersgame": "kings_only_bakers_game"}
# Each group is one thing that a title can say about the game. A name's words may be run together.
# Every command loads this module, so the long patterns are left to be compiled on first use.
_MENTION = (
    rf"(?<![\w#])(?:(?P<rules>{'|'.join(map(' ?'.join, sorted(_RELATIVES, key=len)[::-1]))}"
    "|(?:[4-9]|1[0-8])[x×](?:10|[0-9]))"
    "|(?P<unplayed>klondike|spider|simple simon|yukon|penguin|double freecell|stronghold"
    "|siegecraft|somerset|canister|king ?cell|exiled kings|(?:two|2) decks?)"
    rf"|(?P<cells>10|[0-9]|zero|{'|'.join(_COUNTS)}) ?(?:free ?cells|cells?)"
    "|with (?P<one>1|one) free ?cell"
    '|(?:(?:free ?)?cells|numfcs)[ "]*[:=,;][ "]*(?P<count>[0-9]{1,2})'
    r"|(?P<scheme>pysol(?:fc)?|kpat(?:ience)?|(?<=\()random(?=\))))(?!\w)"
)
# A title that has only these words beside a game's name plainly means that game.
_FILLER = (
    r"\b(?:deals?|games?|free ?cell|solitaire|patience|rules|variant|numbers?|no|list|results|pack"
    "|my|the|of|in|for|from|with|hard|easy|medium|(?:un)?(?:solvable|winnable)|impossible"
    r"|standard|classic|normal|usual|microsoft|windows|ms)\b|[\W\d]"
)
_LABELLED = re.compile(r'[\W_]*+(rules|variant|scheme)"? ?[:=,;\t|](.*\w.*)', re.IGNORECASE)


class Options(NamedTuple):
    """What a caller or a text says about the game. None stands for what it leaves open."""

    cells: int | None = None
    rules: Rules | None = None
    scheme: str | None = None
    layout: str = "auto"

    def over(self, said: "Options") -> "Options":
        """These options, with what a text says where they are open. Rules bring their own cells."""
        return said._replace(cells=None if self.rules else said.cells).updated(self)

    def updated(self, later: "Options") -> "Options":
        cells = self.cells if later.cells is None else later.cells
        return Options(cells, later.rules or self.rules, later.scheme or self.scheme, later.layout)

    def settled(self) -> tuple[str, Rules]:
        """The scheme and the rules, with the defaults for what is still open."""
        return check_scheme(self.scheme), resolve(self.rules, self.cells)


def check_options(
    cells: int | None, rules: Rules | str | None, scheme: str | None = None, layout: str = "auto"
) -> Options:
    """Return a reader's options, or raise TypeError or ValueError."""
    check_scheme(scheme)
    game = resolve(rules, cells)
    count = None if cells is None else game.cells
    return Options(
        count, None if rules is None else game, scheme, one_of(layout, "layout", LAYOUTS)
    )


@dataclass(frozen=True)
class DealRange:
    """Checked deal numbers of one game, which stay numbers since there may be millions."""

    numbers: range | list[int]
    scheme: str
    rules: Rules

    def __post_init__(self) -> None:
        check_dealable(self.rules)

    def __iter__(self) -> Iterator[Deal]:
        return (Deal(number, self.scheme, self.rules) for number in self.numbers)


Part = Deal | DealRange


def each_deal(parts: Iterable[Part]) -> Iterator[Deal]:
    return chain.from_iterable([part] if isinstance(part, Deal) else part for part in parts)


def size_of(part: Part) -> int:
    if isinstance(part, Deal):
        return 1
    # len() fails on a range that is too long for a machine word.
    numbers = part.numbers
    return numbers.stop - numbers.start if isinstance(numbers, range) else len(numbers)


def at_most(parts: Iterable[Part], most: int, error: type[ValueError]) -> Iterator[Part]:
    """The parts, of which a range that takes them past `most` deals is refused before its first."""
    total = 0
    for part in parts:
        if (total := total + size_of(part)) > most:
            raise error(f"one run takes at most {most:,} deals, not {total:,} or more")
        yield part


def named_scheme(text: str) -> str:
    """The scheme that a field names. Raises ValueError if it names none."""
    name = text.lower().replace(" ", "")
    return check_scheme(_SCHEMES.get(name, name))


@lru_cache(maxsize=256)
def named_game(text: str) -> Options:
    """The game that a field names: "seahaven cells=2" or "FreeCell (2 cells)". Else ValueError."""
    try:
        return Options(rules=Rules.named(text))
    except ValueError:
        said, is_clear = mentions(text)
        if not is_clear or re.fullmatch(r"[\W\d]*", text):
            raise
    return said


def states_game(text: str) -> bool:
    """Whether a line has a label such as "Rules:", or says only what the game is."""
    said, is_clear = mentions(text)
    return _LABELLED.match(text) is not None or (is_clear and said != Options())


def titled_game(titles: Iterable[tuple[int, str]], options: Options) -> Options:
    """What some numbered lines say about the game.

    Raises BoardError if one may or may not mean another game, and neither `options` nor a line
    that plainly states the game settles that.
    """
    said = Options()
    for number, text in sorted(titles, key=lambda title: not states_game(title[1])):
        try:
            if label := _LABELLED.match(text):
                own = _labelled_game(label[1].lower(), label[2].strip(' \t,;"|'), options)
            elif mentions(text)[1]:
                own = mentions(text)[0]
            else:
                _check_mentions(text, options.over(said))
                continue
            if options.rules is None and said.updated(own) != own.updated(said):
                raise ValueError(f"{quote(text.strip(), 60)} contradicts a line above it")
            said = said.updated(own)
            said.settled()
        except ValueError as error:
            raise BoardError(f"line {number}: {error}") from None
    return said


def _labelled_game(label: str, value: str, options: Options) -> Options:
    if label == "scheme":
        return Options(scheme=options.scheme or named_scheme(value))
    return Options() if options.rules else named_game(value)


def _check_mentions(text: str, known: Options) -> None:
    said, _ = mentions(text)
    is_unplayed = any(match["unplayed"] for match in re.finditer(_MENTION, _words(text)))
    if known.rules is None and (is_unplayed or said.rules not in (None, FREECELL)):
        option, line = "rules", f"Rules: {said.rules or FREECELL}"
    elif known[:2] == (None, None) and said.cells not in (None, DEFAULT_CELLS):
        option, line = "number of cells", f"Cells: {said.cells}"
    elif known.scheme is None and said.scheme:
        option, line = "scheme", f"Scheme: {said.scheme}"
    else:
        return
    raise ValueError(
        f"{quote(text.strip(), 60)} may name another game: "
        f"give the {option}, or add a line such as '{line}'"
    )


@lru_cache(maxsize=256)
def mentions(text: str) -> tuple[Options, bool]:
    """What a title mentions of the game, and whether it says only that, and no two things."""
    words = _words(text)
    is_clear = not re.sub(_FILLER, "", re.sub(_MENTION, " ", words))
    said = Options()
    for match in re.finditer(_MENTION, words):
        kind = match.lastgroup
        value = match[kind or 0]
        if kind == "unplayed" or (value == "fan" and not is_clear):
            is_clear = False
            continue
        if kind == "rules":
            more = Options(rules=Rules.named(_RELATIVES.get(value.replace(" ", ""), value)))
        elif kind == "scheme":
            more = Options(scheme=_SCHEMES.get(value, value))
        else:
            count = value if value.isdigit() else _COUNTS.index(value.replace("zero", "no"))
            more = Options(cells=int(count))
        is_clear &= said.updated(more) == more.updated(said)
        said = said.updated(more)
    return said, is_clear


def _words(text: str) -> str:
    text = re.sub("['’]", "", text[:400].lower()).replace("&", " and ")
    return " ".join(re.sub("[_-]", " ", text).replace("\t", ",").split())
