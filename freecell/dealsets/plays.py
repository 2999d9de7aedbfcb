"""Reading a record of plays."""

import os
import re
import unicodedata
from collections.abc import Collection, Sequence
from functools import cache, cached_property
from typing import Any

import numpy as np

from freecell._support.checks import quote
from freecell.board import Board
from freecell.deals import Deal, as_board
from freecell.dealsets.calibration import Plays
from freecell.errors import DealSetError
from freecell.formats.columns import GAME_COLUMNS
from freecell.formats.tables import Row, Table, read_table
from freecell.formats.tables.objects import is_frame
from freecell.formats.text import layout_text

# As people write them, and as spreadsheets in a few languages save a truth value.
_WON = "1 true t yes y won win w wahr vrai verdadero vero"
_LOST = "0 false f no n lost loss lose l falsch faux falso"
_OUTCOMES = dict.fromkeys(_WON.split(), True) | dict.fromkeys(_LOST.split(), False)
_PLAYER_COLUMNS = ("player", "player_id", "user", "user_id")


def read_plays(plays: Any, deals: Sequence[Deal]) -> Plays:
    """The plays in a dict of columns, a data frame or a file. Each must be of one of `deals`."""
    is_file = isinstance(plays, str | os.PathLike)
    if not (is_file or is_frame(plays) or hasattr(plays, "read")):
        raise TypeError(
            f"plays must be a dict of columns, a data frame or a file, not {quote(plays)}"
        )
    try:
        table = read_table(_as_texts(plays), needs=("deal", "won"), error=DealSetError)
        return _read_rows(table, _Finder(table, deals))
    except DealSetError as error:
        raise DealSetError(f"{plays if is_file else 'the plays'}: {error}") from None


def _as_texts(plays: Any) -> Any:
    """Columns in memory may hold Deals and Boards, which a table holds as their layouts."""
    if not hasattr(plays, "keys") or "deal" not in plays:
        return plays
    deals = plays["deal"]
    kinds = set(map(type, deals)) if isinstance(deals, Collection) else set()
    if not any(issubclass(kind, Deal | Board) for kind in kinds):
        return plays

    @cache
    def text(deal: Any) -> Any:
        return layout_text(as_board(deal)) if isinstance(deal, Deal | Board) else deal

    return {**plays, "deal": list(map(text, deals))}


def _read_rows(table: Table, finder: "_Finder") -> Plays:
    """Plays with no player count as one player's, and so do names in another letter case."""
    naming = [table.indexes[n] for n in ("deal", "layout", *GAME_COLUMNS) if n in table.indexes]
    won_at = table.indexes["won"]
    player_at = next((table.indexes[n] for n in _PLAYER_COLUMNS if n in table.indexes), None)
    found: dict[object, int] = {}
    players: dict[str, int] = {}
    deal, player, won = [], [], []
    for row in table:
        values = row.values
        key = values[naming[0]] if len(naming) == 1 else tuple([values[at] for at in naming])
        if key not in found:
            found[key] = finder.index(row)
        deal.append(found[key])
        name = "" if player_at is None else values[player_at]
        player.append(players.setdefault(name, len(players)))
        outcome = _OUTCOMES.get(values[won_at].lower())
        won.append(_rare_outcome(row) if outcome is None else outcome)
    names = [unicodedata.normalize("NFKC", name).casefold() for name in players]
    index_of = {name: index for index, name in enumerate(dict.fromkeys(names))}
    indexes = np.array([index_of[name] for name in names], np.intp)
    return Plays(np.array(deal, np.intp), indexes[player], np.array(won, np.bool_))


def _rare_outcome(row: Row) -> bool:
    text = row.field("won")
    if re.fullmatch("[01][.,]0+", text):
        return text[0] == "1"
    fault = f"{quote(text)}, not true or false, or 1 or 0" if text else "missing"
    raise DealSetError(f"{row.place}: won is {fault}")


class _Finder:
    """Finds a row's deal in the pack. A row is of the pack's game unless it names another."""

    def __init__(self, table: Table, deals: Sequence[Deal]) -> None:
        self._table, self._deals = table, deals
        self._by_deal = {(d.number, d.scheme, d.rules): i for i, d in enumerate(deals)}
        self._usual = next((each for each in deals if each.number is not None), Deal(1))

    @cached_property
    def _by_layout(self) -> dict[str, int]:
        return {_cards(layout_text(each.board)): i for i, each in enumerate(self._deals)}

    def index(self, row: Row) -> int:
        """The place in the pack of a row's deal."""
        table, text = self._table, row.field("deal") or row.field("layout")
        if "/" in text:
            index, name = self._by_layout.get(_cards(text)), f"the layout {quote(text)}"
        else:
            deal = table.deal(
                row,
                cells=table.whole(row, "cells") if row.field("cells") else None,
                rules=None if row.field("rules") else self._usual.rules,
                scheme=None if row.field("scheme") else self._usual.scheme,
            )
            index = self._by_deal.get((deal.number, deal.scheme, deal.rules))
            name = f"deal {deal.number}"
            if (deal.scheme, deal.rules) != (self._usual.scheme, self._usual.rules):
                name += f" ({deal.scheme}, {deal.rules})"
        if index is None:
            raise DealSetError(f"{row.place}: {name} is not in the pack")
        return index


def _cards(layout: str) -> str:
    return "".join(layout.upper().split())
