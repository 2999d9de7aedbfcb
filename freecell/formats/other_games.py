"""Signs that a text is meant for another game than the one that it is about to be read as."""

import re
from collections.abc import Iterable
from contextlib import suppress

from freecell._support.checks import counted, quote
from freecell.errors import BoardError, BoardWarning
from freecell.formats.lines.tokens import Kind, TextLine
from freecell.formats.reading import Options, Warn
from freecell.formats.tables import column_names
from freecell.rules import DEFAULT_CELLS, Rules, is_freecell

_TITLE = re.compile(r"(?:game ?: ?)?([a-z][a-z' _-]{2,30}?)[ ,:]*+(?:deal|no\.)?[ #]*+[0-9,]*+")


def check_titles(block: Iterable[TextLine]) -> None:
    """Refuse a board that has no rules of its own, if its title is the name of a relative."""
    for line in block:
        if line.kind is Kind.TITLE and (title := _TITLE.fullmatch(line.text.strip().lower())):
            rules = _relative(title[1])
            if rules is not None:
                raise BoardError(
                    f"line {line.number}, {quote(line.text.strip())}, names another game than "
                    f"FreeCell: add the line 'Rules: {rules}', or give the rules"
                )


class GameCheck:
    """Holds a table's columns `scheme`, `rules` and `cells` against the game that was asked for."""

    def __init__(self, header: list[str], options: Options, scheme: str, warn: Warn) -> None:
        self._names, self._scheme, self._warn = column_names(header), scheme, warn
        self._has_rules = options.rules is not None
        self._checks_cells = not self._has_rules and options.cells is None

    def __call__(self, number: int, row: list[str]) -> None:
        fields = dict(zip(self._names, row, strict=False))
        if fields.get("scheme", "").lower() == "random" and self._scheme != "random":
            raise BoardError(f"line {number} is a random deal: give the scheme 'random'")
        rules = None if self._has_rules or "rules" not in fields else _relative(fields["rules"])
        if rules is not None:
            raise BoardError(f"line {number} is a deal of {rules}: give the rules to use")
        cells = fields.get("cells", "")
        if self._checks_cells and re.fullmatch("[0-9]{1,2}", cells) and int(cells) != DEFAULT_CELLS:
            fault = f"line {number} is a deal with {counted(int(cells), 'cell')}"
            if "format_version" in fields:
                raise BoardError(f"{fault}: give the number of cells to use")
            # A table of results may be solved again with other cells, so this one is read.
            self._warn(BoardWarning(f"{fault}, but was read with {DEFAULT_CELLS}"))
            self._checks_cells = False


def _relative(name: str) -> Rules | None:
    """The rules with this name, if there are any and they are not FreeCell's."""
    with suppress(ValueError):
        rules = Rules.named(name)
        return None if is_freecell(rules) else rules
    return None
