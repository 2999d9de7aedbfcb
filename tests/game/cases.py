"""One table of cases for the Game of both languages: test_cases.py and tests/wasm/test_game.py.

A case is a start, its options, and calls with what each gives. A call is a member's name and its
arguments: one given to a property sets it. Values are in the form that JSON has in JavaScript.
"""

import json
import re
from pathlib import Path
from typing import NamedTuple

from freecell.formats.fields import board_fields
from tests.games import FINISHABLE, LAST_CARD, LONG_RUN, LOST, STUCK, position

DATA = Path(__file__).parents[1] / "data"


class Thrown(NamedTuple):
    """An error whose message has these words."""

    words: str


class FromPack(NamedTuple):
    """A deal of a pack's file."""

    name: str
    item: int


def camel_case(name):
    return re.sub("_(.)", lambda match: match[1].upper(), name)


def saved(version, /, **changes):
    return json.dumps(json.loads((DATA / f"game-v{version}.json").read_text()) | changes)


def advice(move, reason, kind, cards, within=0):
    return {"move": move, "reason": reason, "kind": kind, "cards": cards.split(), "within": within}


def planned(board, plan):
    """A saved game whose hints follow this plan."""
    fields = {"start": board_fields(board), "plan": plan, "history": [], "future": []}
    return saved(1, number=None, autoplay=False, **fields)


# fmt: off
CASES = {
    "undo and redo": (617, {}, [
        (["number"], 617), (["scheme"], "microsoft"), (["level"], None), (["par"], None),
        (["undo"], []), (["play", "1a"], ["1a"]), (["play", "2b"], ["2b"]),
        (["play", "12"], Thrown("4S does not fit on TS")), (["play", "zz"], Thrown("not a move")),
        (["undo"], ["2b"]), (["history"], [["1a"]]), (["future"], [["2b"]]),
        (["redo"], ["2b"]), (["redo"], []), (["undo"], ["2b"]), (["play", "3b"], ["3b"]),
        (["future"], []), (["moves"], ["1a", "3b"]), (["restart"], None), (["moves"], []),
    ]),
    "autoplay": (position("QS KS"), {"autoplay": True}, [
        (["play", "1a"], ["1a", "1h", "ah"]), (["undo"], ["1a", "1h", "ah"]),
        (["autoplay", "off"], "off"), (["play", "1a"], ["1a"]),
        (["autoplay", "eager"], Thrown("greedy")), (["autoplay"], "off"),
    ]),
    "auto finish": (FINISHABLE, {}, [
        (["bestMove", "1"], "1h"), (["followHints"], 32), (["hint"], None), (["advise"], None),
        (["autoFinish"], []), (["lastWinnable"], 0),
    ]),
    "the last card": (LAST_CARD, {}, [
        (["number"], None), (["scheme"], None),
        (["advise"], advice("1h", "This sends K♠ home.", "home", "KS")),
        (["queueSolution"], ["1h"]), (["future"], [["1h"]]), (["autoFinish"], ["1h"]),
    ]),
    "a run": (LONG_RUN, {}, [
        (["bestMove", "1", 4], None), (["play", "12"], Thrown("only 3 cards can move")),
        (["bestMove", "1", 0], Thrown("count")),
    ]),
    "more cells for a run": (LONG_RUN, {"cells": 5}, [
        (["bestMove", "1", 4], "12v4"), (["play", "12"], ["12v4"]),
    ]),
    "stuck": (STUCK, {}, [(["hint"], None), (["lastWinnable"], None), (["queueSolution"], [])]),
    "lost": (LOST, {}, [(["play", "1a"], ["1a"]), (["advise"], None), (["lastWinnable"], None)]),
    "a limit": (11982, {}, [
        (["hint", {"maxStates": 5}], Thrown("the limit on states")),
        (["lastWinnable", {"timeout": 0}], Thrown("the limit on time")),
        (["advise", {"timeout": -1}], Thrown("timeout")),
    ]),
    "another scheme": (10**20 - 1, {"scheme": "pysol", "rules": "seahaven"}, [
        (["number"], 10**20 - 1), (["scheme"], "pysol"),
    ]),
    "digging": (planned(position("QS KH KS KD"), "1h 1a 1h 1h ah"), {}, [
        (["advise"], advice("1h", "This sends K♦ home.", "home", "KD")), (["play", "1h"], ["1h"]),
        (["advise"], advice("1a", "This frees K♥.", "uncover", "KH")),
    ]),
    "digging deeper": (planned(position("JS QS KS"), "1a 1b 1h b2 2h ah"), {}, [
        (["advise"], advice("1a", "This frees J♠ in one more move.", "uncover", "JS", 1)),
        (["play", "1d"], ["1d"]), (["play", "1a"], ["1a"]), (["play", "1h"], ["1h"]),
        (["advise"], advice("a1", "This frees the cell that holds Q♠.", "free_cell", "QS")),
    ]),
    "emptying": (planned(position("KS QH", "KC"), "12 1a 2h 2h ah 8h"), {}, [
        (["advise"], advice(
            "12", "This clears K♠ away and empties column 1 in one more move.",
            "empty_column", "KS", 1,
        )),
    ]),
    "par": (FromPack("deal_set_v2.json", 0), {}, [
        (["level"], "easy"), (["par"], 76), (["play", "1a"], ["1a"]), (["restart"], None),
        (["hint", {"maxStates": 0}], "2h"), (["followHints"], 76),
    ]),
    "par with autoplay": (FromPack("deal_set_v2.json", 1), {"autoplay": True}, [
        (["par"], 86), (["followHints"], 86),
    ]),
    "no par in another game": (FromPack("deal_set_v2.json", 0), {"cells": 4}, [
        (["number"], 276794), (["level"], None), (["par"], None),
    ]),
    "version 1": (saved(1), {}, [
        (["number"], 617), (["autoplay"], True), (["moves"], ["83", "8a", "83"]),
        (["future"], [["81"]]), (["hint", {"maxStates": 0}], "81"),
    ]),
    "version 2": (saved(2, level="hard", par=80), {}, [
        (["level"], "hard"), (["par"], 80), (["autoplay"], "safe"),
        (["undo"], ["3d", "3h", "bh", "3h"]), (["future"], [["3d", "3h", "bh", "3h"], ["1b"]]),
    ]),
    "version 3": (saved(3), {}, [
        (["number"], 2**63 - 1), (["scheme"], "random"), (["level"], "expert"),
    ]),
}
# fmt: on

# Changes to a saved game, and words of the error that each causes.
FAULTY_SAVES = [
    ({"format": "chess"}, "not a saved game"),
    ({"version": 4}, "version 4"),
    ({"version": 2}, "lacks 'rules'"),
    ({"number": 618}, "not the cards of deal 618"),
    ({"scheme": "random"}, "not the cards of deal 617"),
    ({"level": 5}, "level"),
    ({"par": 0}, "par"),
    ({"autoplay": "eager"}, "greedy"),
    ({"history": ["1a", "2a"]}, "the cell is occupied"),
    ({"future": [""]}, "a step"),
    ({"solution": "1a"}, "does not end in a win"),
    ({"plan_limit": ["patience", 1]}, "plan_limit"),
]


def check(results, calls):
    """Compare what one language gave with what a case expects."""
    for result, (call, expected) in zip(results, calls, strict=True):
        if isinstance(expected, Thrown):
            assert expected.words in result["message"], call
        else:
            assert result == expected, call
