"""Finding where a JSON value, an XML file or a PDDL problem starts and ends among lines."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from freecell.errors import BoardError
from freecell.formats.decoding import NumberedLines

_OPENING = re.compile(
    r"""\s*+ (?:```\w*+\s*+)? (?:
        (?P<JSON> [\[,]?\s*+\{ | (?:\w++\ ?=\ ?)? \[\s*+ (?:$ | \[\s*+ (?:$|["'\]])) )
        | (?P<XML> <\?xml | <kpat-game | <dealer )
        | (?P<PDDL> \(\s*+define\b )
    )""",
    re.IGNORECASE | re.VERBOSE,
)

# For each syntax: what opens a level, what closes one, and a pattern that finds both and steps
# over strings and comments.
_SYNTAXES = {
    "object": ("{", "}", re.compile(r'"(?:[^"\\]|\\.)*+"?|[{}]')),
    "list": ("[", "]", re.compile(r'"(?:[^"\\]|\\.)*+"?|[\[\]]')),
    "PDDL": ("(", ")", re.compile(r";.*|[()]")),
    "XML": ("<kpat-game", "</kpat-game>", re.compile("<kpat-game|</kpat-game>")),
}


class Document(NamedTuple):
    syntax: str
    """ "JSON", "XML" or "PDDL"."""
    number: int
    """The line that it starts on."""
    text: str


def opens_document(text: str) -> bool:
    return _OPENING.match(text) is not None


def read_documents(number: int, text: str, lines: NumberedLines, limit: int) -> Iterator[Document]:
    """The documents that start on a line, taking more of `lines` until the last one closes."""
    match = _OPENING.match(text)
    assert match is not None and match.lastgroup is not None
    syntax = nesting = match.lastgroup
    if syntax == "JSON":
        while text.rstrip().endswith("[") and text.count("[") == 1 and len(text) <= limit:
            # The next line shows whether this list holds cards or whole boards.
            following = next(lines, None)
            if following is None:
                break
            text += "\n" + following[1]
        nesting = "object" if re.match(r"[^\"'\]]*?\{", text) else "list"
    opening, closing, structure = _SYNTAXES[nesting]
    parts: list[str] = []
    depth = size = 0
    first, closed = number, False
    while True:
        start = 0
        text = "" if text.lstrip().startswith("//") else text
        for match in structure.finditer(text):
            if match[0] == opening:
                if depth == 0:
                    start, parts, size = match.start(), [], 0
                    first = number + text.count("\n", 0, start)
                depth += 1
            elif match[0] == closing and depth:
                depth -= 1
                if depth == 0:
                    closed = True
                    yield Document(syntax, first, "\n".join([*parts, text[start : match.end()]]))
        if closed and depth == 0:
            return
        parts.append(text[start:])
        size += len(parts[-1]) + 1
        if size > limit:
            raise BoardError(
                f"the {syntax} from line {first} is too long for a board: "
                f"the limit is {limit:,} characters"
            )
        number, text = next(lines, (0, ""))
        if not number:
            fault = f"is cut short: a {closing!r} is missing"
            if syntax == "XML" and not depth:
                fault = "is not a game saved by KPatience: it has no <kpat-game>"
            raise BoardError(f"the {syntax} from line {first} {fault}")
