"""Taking a JSON value, an XML file or a PDDL problem out of a stream of lines."""

import json
import re
import warnings
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NamedTuple

from freecell._support.checks import quote
from freecell.errors import BoardError
from freecell.formats.decoding import MAX_BOARD_TEXT, Line

# The match ends where the document begins. A list of objects is read an object at a time.
_OPENING = re.compile(
    r"""\s*+ (?:```\w*+\s*+)? (?:\w++\ ?=\ ?)? (?:
        (?P<JSON> [\[,]?\s*+(?=\{) | (?=\[\s*+ (?:$ | \[\s*+ (?:$|["'\]]))) )
        | (?P<XML> (?=<\?xml | <kpat-game | <dealer) )
        | (?P<PDDL> (?=\(\s*+define\b) )
    )""",
    re.IGNORECASE | re.VERBOSE,
)
# JSON is tried at each line that could end it, and a board has far fewer lists than this.
_MOST_TRIES = 100


class Document(NamedTuple):
    syntax: str
    """ "JSON", "XML" or "PDDL"."""
    number: int
    """The line that it starts on."""
    value: Any
    """What JSON holds, or the text of the others."""


opens_document = _OPENING.match


def read_documents(number: int, text: str, lines: Iterator[Line]) -> Iterator[Document]:
    """The documents that start on a line, taking more of `lines` until the last one closes."""
    while match := _OPENING.match(text):
        syntax = match.lastgroup or ""
        text, first = text[match.end() :], number
        line, tries = text, 0
        while not (found := _CLOSERS[syntax](text, line, first)):
            tries += syntax == "JSON" and ("]" in line or "}" in line)
            number, line = next(lines, (0, ""))
            if not number or tries > _MOST_TRIES or len(text) > MAX_BOARD_TEXT:
                raise BoardError(f"the {syntax} from line {first} {_fault(syntax, text, first)}")
            if text.strip() == "[" and line.lstrip().startswith("{"):
                text, first = line.lstrip(), number
            else:
                text += "\n" + line
        value, text = found
        yield Document(syntax, first, value)


def _json(text: str, last_line: str, number: int) -> tuple[Any, str] | None:
    """The value that a text begins with, and the rest of its line; None if it is not whole."""
    if "]" not in last_line and "}" not in last_line:
        return None

    def once(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        keys = [key for key, _ in pairs]
        if len(set(keys)) < len(keys):
            twice = max(keys[:99], key=keys.count)
            raise BoardError(f"line {number}: the JSON has {quote(twice)} twice")
        return dict(pairs)

    try:
        value, end = json.JSONDecoder(object_pairs_hook=once).raw_decode(text)
    except BoardError:
        raise
    except (ValueError, RecursionError):
        import ast

        # Python's form of the same has other quotes, and may have comments and trailing commas.
        faults = (ValueError, TypeError, SyntaxError, RecursionError, MemoryError)
        with suppress(*faults), warnings.catch_warnings(action="ignore"):
            value = ast.literal_eval(text.rstrip(" ,;`"))
            return (value, "") if isinstance(value, list | dict) else None
        return None
    return value, text[end:]


def _xml(text: str, last_line: str, number: int) -> tuple[str, str] | None:
    if "</kpat-game>" not in last_line:
        return None
    # It is taken from its root element, so it can declare no entities for the parser to expand.
    document, end, rest = text[max(text.find("<kpat-game"), 0) :].partition("</kpat-game>")
    return document + end, rest


def _pddl(text: str, last_line: str, number: int) -> tuple[str, str] | None:
    if not re.search(r"(?:^|\))\s*\)\s*(?:;|$)", last_line):
        return None
    bare = re.sub(";.*", "", text)
    return (bare, "") if bare.count("(") <= bare.count(")") else None


_CLOSERS = {"JSON": _json, "XML": _xml, "PDDL": _pddl}


def _fault(syntax: str, text: str, number: int) -> str:
    """Why a document never became whole."""
    if len(text) > MAX_BOARD_TEXT:
        return f"is too long for a board: the limit is {MAX_BOARD_TEXT:,} characters"
    if syntax == "XML" and "<kpat-game" not in text:
        return "is not a game saved by KPatience: it has no <kpat-game>"
    try:
        if syntax == "JSON":
            json.loads(text)
    except json.JSONDecodeError as error:
        if text[error.pos :].strip() and not error.msg.startswith("Unterminated"):
            line = number + error.lineno - 1
            raise BoardError(f"line {line}: not valid JSON: {error.msg}") from None
    except (ValueError, RecursionError):
        return "is not a board"
    return "is cut short"
