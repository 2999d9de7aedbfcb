"""The planning competitions' problems, whose :init lists facts such as (on H7 C10)."""

import re
from collections import defaultdict

from freecell._support.checks import quote
from freecell.cards import DECK, RANKS, SUIT_INDEX, SUITS, Card
from freecell.errors import BoardError
from freecell.formats.boards.reading import Reading
from freecell.formats.boards.tokens import Token
from freecell.rules import Rules

_INIT = re.compile(r"\(\s*+:init((?:\s*+\([^()]*+\))*+)\s*+\)")
_ARGUMENTS = {
    **dict.fromkeys(("bottomcol", "cellspace", "clear", "colspace", "home", "incell"), 1),
    **dict.fromkeys(("canstack", "on", "suit", "hassuit", "value"), 2),
    **dict.fromkeys(("successor", "cellsuccessor", "colsuccessor"), 2),
}

Facts = dict[str, list[list[str]]]


def read_pddl(text: str) -> Reading:
    """The position, with the columns in the order of their `bottomcol` facts."""
    facts = _facts(text)
    # Each suit has a name for its empty foundation too, with the value 0.
    suits = {name: suit[0].upper() for name, suit in facts["suit"] + facts["hassuit"]}
    ranks = {name: _number(value) for name, value in facts["value"]}
    cards = {
        name: Card(rank, suits[name])
        for name, rank in ranks.items()
        if 1 <= rank <= len(RANKS) and suits.get(name) in SUIT_INDEX
    }
    if len(set(cards.values())) != len(DECK):
        raise BoardError(f"its deck has {len(set(cards.values()))} cards, not all {len(DECK)}")

    def card(name: str) -> Card:
        if name not in cards:
            raise BoardError(f"{quote(name)} is not a card")
        return cards[name]

    for upper, lower in facts["canstack"]:
        if not card(upper).fits_on(card(lower)):
            raise BoardError(f"it lets {card(upper)} lie on {card(lower)}, unlike FreeCell")
    above = {lower: upper for upper, lower in facts["on"]}
    columns = []
    for names in facts["bottomcol"]:
        while names[-1] in above:
            names.append(above.pop(names[-1]))
        columns.append([Token(name, card(name), 0, depth) for depth, name in enumerate(names, 1)])
    if sum(map(len, columns)) != len(columns) + len(facts["on"]):
        raise BoardError("its 'on' facts do not make columns that start at a 'bottomcol'")
    homes = [0] * len(SUITS)
    for (name,) in facts["home"]:
        if ranks.get(name) != 0:
            suit = SUIT_INDEX[card(name).suit]
            homes[suit] = max(homes[suit], card(name).rank)
    cells = [Token(name, card(name), 0, 1) for (name,) in facts["incell"]]
    empty, free = _space(facts, "colspace"), _space(facts, "cellspace")
    try:
        rules = Rules(columns=len(columns) + empty, cells=len(cells) + free)
    except ValueError as error:
        raise BoardError(str(error)) from None
    return Reading(columns + [[]] * empty, cells, homes, rules=rules)


def _facts(text: str) -> Facts:
    init = _INIT.search(text.lower())
    if init is None:
        raise BoardError("it is not a problem: it has no list of facts under :init")
    facts: Facts = defaultdict(list)
    for fact in re.findall(r"\(([^()]*)\)", init[1]):
        name, *arguments = fact.split() or [""]
        if _ARGUMENTS.get(name) != len(arguments):
            raise BoardError(f"FreeCell has no fact {quote(f'({fact})')}")
        facts[name].append(arguments)
    return facts


def _space(facts: Facts, name: str) -> int:
    if len(facts[name]) != 1:
        raise BoardError(f"it needs one {name!r} fact, not {len(facts[name])}")
    return _number(facts[name][0][0])


def _number(name: str) -> int:
    """The number that a name such as "n4" or "celln4" stands for."""
    match = re.fullmatch("[a-z_-]*([0-9]{1,2})", name)
    if match is None:
        raise BoardError(f"{quote(name)} is not a number such as N4")
    return int(match[1])
