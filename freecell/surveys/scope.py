"""Which deals a survey covers, and which game they are of."""

from pathlib import Path
from typing import NamedTuple

from freecell.deals import SCHEMES
from freecell.errors import SurveyError
from freecell.rules import Rules, with_cell_count
from freecell.surveys.layers import MIXED_DEALS, NUMBERS, Layer

RULE_FIELDS = ("columns", "cells", "build", "fill", "runs", "dealing")
LAYOUT = "layout"  # stands for the scheme of a deal that has no number


class Scope(NamedTuple):
    """What a survey covers."""

    deals: range
    """The deal numbers, ascending. For a list, its positions from 0."""
    rules: Rules | None
    """None if a list's deals differ in them."""
    scheme: str
    """For a list, all its deals' schemes, joined by commas."""
    digest: str | None = None
    """A hash of a list's deals; None for a range."""

    def game(self) -> tuple[object, ...]:
        """All that a deal's results depend on, besides its number."""
        return self.scheme, *(getattr(self.rules, name, None) for name in RULE_FIELDS)

    @property
    def is_plain(self) -> bool:
        """Whether a number alone tells each deal."""
        return self.rules is not None and self.scheme in SCHEMES

    @property
    def list_layer(self) -> Layer:
        """Where the deals are kept, if they are a list."""
        return NUMBERS if self.is_plain else MIXED_DEALS

    def describe(self, indexes: range | None = None) -> str:
        """Name the deals, or some of them. A range is named as the command line takes it."""
        deals = self.deals if indexes is None else self.deals[indexes.start : indexes.stop]
        if self.digest is None:
            steps = f" in steps of {deals.step}" if deals.step > 1 else ""
            return f"deals {deals[0]}-{deals[-1]}{steps}"
        if indexes is None:
            return f"a list of {len(deals):,} deal{'' if len(deals) == 1 else 's'}"
        return f"entries {deals[0] + 1}-{deals[-1] + 1} of the list"

    def check_grows_to(self, wanted: "Scope", path: Path) -> None:
        """Raise SurveyError unless `wanted` is the same game, and this list or a wider range."""
        differences = self._game_differences(wanted)
        if self.digest is None and wanted.digest is None:
            if not all(deal in wanted.deals for deal in (*self.deals[:2], self.deals[-1])):
                others = wanted.describe().removeprefix("deals ")
                differences.insert(0, f"its range is {self.describe()}, not {others}")
        elif self.describe() != wanted.describe():
            differences.insert(0, f"it covers {self.describe()}, not {wanted.describe()}")
        elif self.digest != wanted.digest and not differences:
            differences.append("its list has other deals, or has them in another order")
        if differences:
            raise SurveyError(f"{path} holds another survey: {'; '.join(differences)}")

    def _game_differences(self, wanted: "Scope") -> list[str]:
        differences = []
        ours, theirs = self.rules, wanted.rules
        if ours != theirs:
            if ours and theirs and with_cell_count(ours, theirs.cells) == theirs:
                differences.append(f"its number of cells is {ours.cells}, not {theirs.cells}")
            else:
                differences.append(f"its rules are {ours or 'mixed'}, not {theirs or 'mixed'}")
        if self.scheme != wanted.scheme:
            differences.append(f"its scheme is {self.scheme}, not {wanted.scheme}")
        return differences
