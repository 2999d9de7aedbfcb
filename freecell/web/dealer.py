"""The routes that start a game."""

import datetime
import secrets
from dataclasses import replace
from functools import partial

from freecell._support.checks import quote
from freecell.deals import Deal, as_deal, check_scheme, is_deal_number, parse_deal
from freecell.dealsets import DEFAULT_POOL, DealSet, GradedDeal, catalog, pick_deal
from freecell.dealsets.tiers import LEVELS
from freecell.errors import BoardError, BoardWarning, UndecidedError, UnsolvableError
from freecell.formats.fields import board_from_fields
from freecell.formats.files import pasted_deal
from freecell.game import Game
from freecell.grading.grader import grade_deal
from freecell.grading.scales import has_stored_scale
from freecell.limits import Limits
from freecell.rules import FREECELL, Rules, resolve
from freecell.solver import Status, search
from freecell.web.answers import answer, describe_rules
from freecell.web.fields import Json

_Notes = list[BoardWarning | str]

_STARTS = ("level", "daily", "deal", "position", "board")
# A random deal that is not won within so many positions is passed over for the next.
_STATES_FOR_A_DRAW = 100_000


class Dealer:
    """Starts games, with levels from a site's own pack or else from the library."""

    def __init__(self, deals: DealSet | None, limits: Limits) -> None:
        if deals is not None and not isinstance(deals, DealSet):
            raise TypeError(f"deals must be a DealSet, as DealSet.load gives, not {quote(deals)}")
        if deals is not None and not deals:
            raise ValueError("deals is an empty pack, so there would be nothing to play")
        self._has_own_pack = deals is not None
        self._pack = deals or catalog()
        self._limits = limits

    def must_grade(self, fields: Json) -> bool:
        """Whether `new` may have to grade a deal for these fields, which takes a search."""
        try:
            draws = "level" in fields and _rules_of(fields, self._pack.rules) != self._pack.rules
        except (TypeError, ValueError):
            return False  # `new` refuses them.
        return draws or isinstance(fields.get("graded"), str)

    def new(self, fields: Json) -> Json:
        given = [name for name in _STARTS if fields.get(name) is not None]
        if len(given) != 1:
            raise ValueError("give exactly one of 'level', 'daily', 'deal', 'position' and 'board'")
        notes: _Notes = []
        more: Json = {}
        deal: Deal
        match given[0]:
            case "level":
                deal = self._of_level(fields)
            case "daily":
                deal = self._daily(fields)
            case "deal":
                deal = _numbered(fields)
            case "position":
                deal = _laid_out(fields)
            case _:
                deal, more["assumed"] = _pasted(fields, notes)
        if (wanted := fields.get("graded")) and not isinstance(deal, GradedDeal):
            deal = self._graded(deal, wanted, notes)
        game = Game(deal, autoplay=fields.get("autoplay", False))
        return answer(game) | more | {"warnings": [str(note) for note in notes]}

    def draw(self, fields: Json) -> Json:
        """Start a random deal that is proved winnable, or else warn that it is not."""
        rules, limits = _rules_of(fields), self._limits.within(_STATES_FOR_A_DRAW).started()
        while True:
            deal = Deal(secrets.choice(DEFAULT_POOL), rules=rules)
            is_winnable = search(deal.board, "fast", limits).status is Status.SOLVED
            if is_winnable or not limits.seconds_left():
                break
        warning = "no winnable deal was found in time, so this one may be impossible"
        game = Game(deal, autoplay=fields.get("autoplay", False))
        return answer(game) | {"warnings": [] if is_winnable else [warning]}

    def _of_level(self, fields: Json) -> GradedDeal:
        level, seed = fields["level"], fields.get("seed")
        rules = _rules_of(fields, self._pack.rules)
        if rules == self._pack.rules:
            return self._pack.pick(level, seed=seed)
        if self._has_own_pack:
            raise self._wrong_game("the levels")
        # Making a scale would take longer than a request may.
        if not has_stored_scale(rules):
            raise ValueError(f"there are no levels for {describe_rules(rules)['title']}")
        try:
            return pick_deal(level, seed, None, rules, limits=self._limits.started())
        except UndecidedError:
            raise ValueError(f"no {level} deal was found within this site's limits") from None

    def _daily(self, fields: Json) -> GradedDeal:
        try:
            date = datetime.date.fromisoformat(str(fields["daily"]))
        except ValueError:
            raise ValueError(
                f"'daily' must be a date such as 2027-01-31, not {quote(fields['daily'])}"
            ) from None
        if _rules_of(fields, self._pack.rules) != self._pack.rules:
            raise self._wrong_game("the daily challenges")
        return self._pack.daily(date)

    def _wrong_game(self, what: str) -> ValueError:
        title = describe_rules(self._pack.rules)["title"]
        return ValueError(f"{what} are in the pack's game, which has its own rules: {title}")

    def _graded(self, deal: Deal, wanted: object, notes: _Notes) -> Deal:
        """The pack's entry for a deal. One that it lacks is graded if a level is `wanted`."""
        pack, graded = self._pack, None
        if deal.number is None:
            graded = pack.get(deal.board)
        elif (deal.scheme, deal.rules) == (pack.scheme, pack.rules):
            graded = pack.get(deal.number)
        if wanted is True:
            return deal if graded is None else graded
        if not isinstance(wanted, str):
            raise TypeError(f"'graded' must be true, false or a level, not {quote(wanted)}")
        name = "this position" if deal.number is None else f"deal {deal.number}"
        try:
            graded = self._grade(deal) if graded is None else graded
        except (ValueError, UndecidedError, UnsolvableError) as error:
            notes.append(f"{name} is not known to be {wanted}: {error}")
            return deal
        if graded.level.lower() != wanted.lower():
            notes.append(f"{name} is {graded.level}, not {wanted}")
        return graded

    def _grade(self, deal: Deal) -> GradedDeal:
        # The library's levels would mean nothing beside a pack's own tiers.
        tiers = {replace(tier, count=0) for tier in self._pack.tiers}
        if not (has_stored_scale(deal.rules) and tiers <= set(LEVELS)):
            raise ValueError("it is not in this site's pack")
        found = grade_deal(deal, self._limits.started())
        return GradedDeal(deal, found.level, found.score)


def _rules_of(fields: Json, usual: Rules = FREECELL) -> Rules:
    """The rules that a request asks for. `usual` stands for the name that it leaves out."""
    rules, cells, columns = (fields.get(name) for name in ("rules", "cells", "columns"))
    rules = resolve(usual if rules is None else rules, cells)
    return rules if columns is None else replace(rules, columns=columns)


def _options(fields: Json) -> Json:
    """A request's rules, as the keywords `rules` and `cells`. Each is None if it is left open."""
    if fields.get("rules") is None and fields.get("columns") is None:
        return {"rules": None, "cells": fields.get("cells")}
    return {"rules": _rules_of(fields), "cells": None}


def _numbered(fields: Json) -> Deal:
    number, scheme = fields["deal"], check_scheme(fields.get("scheme"))
    if isinstance(number, str):
        number, scheme = parse_deal(number, scheme)
    return Deal(number, scheme, _rules_of(fields))


def _laid_out(fields: Json) -> Deal:
    options = _options(fields)
    return as_deal(board_from_fields(fields["position"], options["rules"]), options["cells"])


def _pasted(fields: Json, notes: _Notes) -> tuple[Deal, bool]:
    """The deal of a text, and whether its game is only assumed."""
    text, assume = fields["board"], fields.get("assume")
    if not isinstance(text, str):
        raise TypeError(f"'board' must be a position's text, not {quote(text)}")
    if not isinstance(assume, dict | None):
        raise TypeError(f"'assume' must be an object with rules, not {quote(assume)}")
    layout, scheme = fields.get("layout", "auto"), fields.get("scheme")
    read = partial(pasted_deal, text, layout=layout, scheme=scheme, warn=notes.append)
    options, assumed = _options(fields), _rules_of(assume or {})
    if options != {"rules": None, "cells": None}:
        return read(**options)[0], False
    try:
        deal, is_assumed = read()
    except BoardError:
        # With FreeCell's columns, the text is at fault or shows some other game than is assumed.
        if assumed.columns == FREECELL.columns:
            raise
    else:
        is_assumed |= is_deal_number(text)
        if not is_assumed or assumed == FREECELL:
            return deal, is_assumed
        if deal.cells != FREECELL.cells:  # The text shows its cells, though not its game.
            assumed = resolve(assumed, deal.cells)
    notes.clear()
    return read(rules=assumed)[0], True
