"""Lists of deal numbers that have no named columns. A line is read or refused, never dropped."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice

from freecell._support.checks import quote
from freecell.deals import is_deal_number
from freecell.errors import BoardError
from freecell.formats.columns import column_names, deal_columns
from freecell.formats.decoding import Line, plain
from freecell.formats.games import DealRange, Options, mentions, states_game, titled_game
from freecell.formats.numbers import NUMBERS_AT_ONCE, is_deal, plain_numbers, read_deal_range
from freecell.formats.tables.delimited import COMMENT, split_row

_PADDING = " \t,;|\"'[]"
_RANGE = re.compile(r"[0-9][0-9,_]*+ ?(?:-|\.\.) ?[0-9][0-9,_]*+")
_DATE = re.compile(r"[0-9]{1,4}[-./][0-9]{1,2}[-./][0-9]{1,4}|[0-9]{1,2}(?::[0-9]{2}){1,2}")
_THOUSANDS = re.compile(r"[1-9][0-9]{0,2}(?:,[0-9]{3})+")
# A number that belongs to a title: a year, "100 hard deals", "Week 12".
_TITLE_NUMBER = re.compile(
    r"(?<=[a-z,] )(?:199|20[0-9])[0-9]\b|[0-9,]++ (?:[a-z'-]++ ){0,4}(?:deals|games|rows)\b"
    r"|\b(?:top|first|week|day|month|part|page|table|sheet|list|set|pack|round|level|batch|version"
    r"|of|to|seed) #?[0-9,.]++",
    re.IGNORECASE,
)


def is_listing(text: str) -> bool:
    """Whether a line is nothing but deal numbers and ranges."""
    return is_deal(text.strip(_PADDING)) or (
        re.fullmatch(r'(?:[0-9][eE]\+|[\s\[\]",;|0-9.#-])++', text) is not None
        and re.search("[0-9]", text) is not None
        and not _DATE.search(text)
    )


def listed_deals(head: list[Line], rest: Iterable[Line], options: Options) -> Iterator[DealRange]:
    """The deals of a list whose first lines, `head`, have a number among them.

    A title, a comment or a line such as "Rules: seahaven" names the game of the numbers under it.
    """
    texts = [without_comment(line)[0] for _, line in head]
    start = next(index for index, text in enumerate(texts) if is_listing(text))
    titles = [
        (n, text) for n, text in enumerate(texts[:start], 1) if text and not _is_setting(text)
    ]
    for number, text in titles:
        _check_title(number, text, is_last=number == start)
    title, listings = titles[-1][1] if titles else "", list(filter(is_listing, texts))
    thousands = _commas_mark_thousands(title, listings)
    _check_not_a_table(start + 1, title, listings, thousands)
    # The lines that may name the game, since the last deal.
    heading = [(number, plain(line)) for number, line in head[:start]]
    said, lines = Options(), chain(head[start:], rest)
    number = start + 1
    try:
        while some := list(islice(lines, NUMBERS_AT_ONCE)):
            scheme, rules = options.over(said).settled()
            if not heading and (numbers := plain_numbers([line for _, line in some], scheme)):
                yield DealRange(numbers, scheme, rules)
                continue
            for number, line in some:
                text, comment = without_comment(line)
                if not text or (not is_listing(text) and _is_setting(text)):
                    heading += [(number, plain(line))] * bool(text or comment)
                    continue
                if heading:
                    said, heading = _under(heading, said, options), []
                own = said.updated(titled_game([(number, comment)], options)) if comment else said
                scheme, rules = options.over(own).settled()
                for entry in _entries(text, thousands):
                    yield DealRange(*read_deal_range(entry, scheme), rules)
    except BoardError:
        raise
    except ValueError as error:
        raise BoardError(f"line {number}: {error}") from None
    if _under(heading, said, options) != said:
        raise BoardError(f"line {heading[0][0]} names a game, but no deals follow: move it up")


def _under(heading: list[Line], said: Options, options: Options) -> Options:
    """The game under a heading. One that names any rules, even FreeCell's, starts them afresh."""
    own = titled_game(heading, options)
    if own.rules or any(_names_freecell(text) for _, text in heading):
        said = Options(scheme=said.scheme)
    return said.updated(own)


def _names_freecell(text: str) -> bool:
    return re.search(r"\bfree ?cell\b", text, re.IGNORECASE) is not None and mentions(text)[1]


def without_comment(line: str) -> tuple[str, str]:
    """A line's text, which is empty if it is only separators or a rule, and its comment."""
    line = plain(line)
    end = match.start() if (match := COMMENT.search(line)) else len(line)
    text = line[:end].strip()
    return text if text.strip(' \t,;|"]-=:') and text != "[]" else "", line[end:]


def _is_setting(text: str) -> bool:
    return states_game(text) and not _has_deal(text)


def _has_deal(text: str) -> bool:
    """Whether a line has a number that is neither a count of cells nor part of a title."""
    text = re.sub(
        r"[0-9]+[ -]?(?:free ?)?cells?|(?:cells|columns)\W*[0-9]+", " ", text[:400], flags=re.I
    )
    words = re.split(r'[\s,;|:"]+', _TITLE_NUMBER.sub(" ", _DATE.sub(" ", text)))
    return any(map(is_deal_number, words))


def _check_title(number: int, text: str, *, is_last: bool) -> None:
    """A line above the numbers is a title only if it is not one of them with a slip or a note."""
    words = _DATE.sub(" ", text).strip(_PADDING)
    is_slip = re.search("[0-9]", words) and not re.search(r"[^\W\d]{2}", text)
    opens_with_deal = re.match(r"(?:(?:game|deal) )?#?[0-9]", words, re.IGNORECASE)
    has_deal = (is_last or opens_with_deal or mentions(text)[1]) and _has_deal(text)
    if has_deal or is_slip or re.fullmatch("#.*|nan|n/?a|null|none|-?inf.{0,5}", text, re.I):
        raise BoardError(
            f"line {number}: {quote(text)} is not a deal number: put '# ' before a title or a note"
        )


def _fields(text: str) -> tuple[str, list[str]]:
    """A line's separator and its fields."""
    delimiter = next((mark for mark in ";\t|," if mark in text), " ")
    return delimiter, split_row(text, delimiter)


def _is_bracketed(title: str, listings: list[str]) -> bool:
    return title.endswith("[") or listings[0].startswith("[")


def _check_not_a_table(
    number: int, title: str, listings: list[str], thousands: bool | None
) -> None:
    """Refuse rows of which only one column may hold deals, since nothing says which."""
    if _is_bracketed(title, listings):
        return
    is_one = [is_deal(text.strip(_PADDING)) for text in listings]
    if all(is_one) and (thousands is not False or "," not in "".join(listings)):
        return
    rows = [list(filter(None, _fields(text)[1])) for text in listings]
    width = max(map(len, rows))
    numbers = [int(field) for row in rows for field in row if field.isdecimal() and len(field) < 21]
    is_wrapped = width > 2 and (numbers == sorted(set(numbers)) or len(rows[-1]) < width > 4)
    (delimiter, names), (mark, fields) = _fields(title), _fields(listings[0])
    is_headed = delimiter == mark and len(names) == len(fields) and any(names[1:])
    is_prose = mark == " " and re.search(r":$|deals|games", title, re.IGNORECASE)
    is_block = sum(len(row) == width for row in rows) > 1 and not is_wrapped
    if width > 1 and (is_block or (is_headed and not is_prose)):
        raise BoardError(
            f"line {number} starts a table with no column named 'deal': "
            "save it as CSV with such a header, or list one deal number a line"
        )


def _commas_mark_thousands(title: str, listings: list[str]) -> bool | None:
    """Whether "617,194" is one deal or two, going by the other lines; None if they do not say."""
    if _is_bracketed(title, listings):
        return False
    if deal_columns(column_names([title])):
        return True
    texts = [text.strip(_PADDING) for text in listings]
    grouped = [text for text in texts if _THOUSANDS.fullmatch(text)]
    if any(re.fullmatch("[0-9]+(?:,[0-9]+)+", text) for text in set(texts) - set(grouped)):
        return False
    if any(_fields(title)[1][1:] and text.count(",") == title.count(",") for text in grouped):
        return False
    if any(",0" in text or re.fullmatch("[0-9]{1,2},[0-9]{3}", text) for text in grouped):
        counts = [text.partition(",")[0] for text in texts]
        return counts[1:] == [] or counts != [str(n) for n in range(1, len(texts) + 1)]
    # A spreadsheet would have filled out a short row with commas.
    return True if any("," not in text and is_deal_number(text) for text in listings) else None


def _entries(line: str, thousands: bool | None) -> list[str]:
    """The numbers and ranges on a line."""
    text = line.strip(_PADDING)
    if re.fullmatch(r"[0-9]{1,3}(?:[ \t]++[0-9]{3})+", text):
        raise ValueError(f"{quote(text)} could be one deal number or several: write one a line")
    if _THOUSANDS.fullmatch(text) and '"' not in line and ";" not in line and ",0" not in text:
        if thousands is None:
            raise ValueError(
                f"{quote(text)} could be deal {text.replace(',', '')} or the deals "
                f"{' and '.join(text.split(','))}: leave out the commas, or put a space after each"
            )
        return [text] if thousands else text.split(",")
    if is_deal(text) or _RANGE.fullmatch(text) or not is_listing(line):
        return [text]
    if '"' in text:
        return list(filter(None, _fields(line.strip("[]"))[1]))
    entries = re.split(r"[,;]?\s++|[;|]", text)
    return list(filter(None, entries if entries[1:] else text.split(",")))
