"""The rules, and the reasons why a move breaks them, in a player's words."""

from collections.abc import Sequence

from freecell._support.checks import counted
from freecell.cards import Card
from freecell.moves import FIRST_CELL, PLACES, place_name
from freecell.rules import Rules, is_freecell

BUILDING = {"alternate": "in alternating colours", "suit": "in one suit", "any": "in any suits"}
FILLING = {"any": "any card", "kings": "only a king", "none": "no card"}

# A sentence for each Fault of _engine/play/faults.pxd, in its order.
FAULTS = (
    "",
    "a card on a foundation stays there",
    "{no_source}",
    "{source} is empty",
    "{source} has only {held}, not {count}",
    "{cards} is not a run: only cards built down {building} move together",
    "{card} is already in {source}",
    "only one card at a time can move to {target}, not {cards}",
    "{card} cannot go to the foundation: {base} is next",
    "{no_target}",
    "{card} cannot go to {target}: the cell is occupied by {base}",
    "{card} does not fit on {base}: columns build down by one rank {building}",
    "{card} cannot go to an empty column: {filling} may fill one",
    "only {most} can move with {space}, not the {count} from {card} to {last}",
)

_SPELLINGS = {"freecell": "FreeCell", "forecell": "ForeCell", "bakers": "Baker's", "and": "and"}


def title(rules: Rules) -> str:
    """The game's name for a heading: "Baker's Game", "FreeCell 6x4" or "Seahaven (cells=5)"."""
    name, _, settings = str(rules).partition(" ")
    if name[0].isdigit():
        return "FreeCell" if is_freecell(rules) else f"FreeCell {name}"
    words = " ".join(_SPELLINGS.get(word, word.capitalize()) for word in name.split("_"))
    return f"{words} ({settings})" if settings else words


def sentences(rules: Rules) -> list[str]:
    """How columns are built, what fills an empty one, and how runs move."""
    return [
        f"Columns build down by one rank {BUILDING[rules.build]}.",
        f"{FILLING[rules.fill].capitalize()} may fill an empty column.",
        "A run of any length moves as one."
        if rules.runs == "unlimited"
        else "A run moves as one if there is room to move it card by card.",
    ]


def why_illegal(
    fault: int,
    rules: Rules,
    move: tuple[int, int, int],
    pile: Sequence[Card],
    base: Card | None,
    room: tuple[int, int, int],
) -> str:
    """The engine's reason for refusing a move (its source, target and count), as a sentence.

    `pile` is the source's cards, and `base` the target's card or the one that is next for the
    foundation. `room` is the free cells, the spare columns and the most cards that can move.
    """
    source, target, count = move
    free, spare, most = room
    cards = [str(card) for card in pile[-count:]] or [""]
    space = counted(free, "free cell")
    if spare:
        space += f" and {counted(spare, 'empty column' if base else 'other empty column')}"
    return FAULTS[fault].format(
        source=place_name(source),
        target=place_name(target),
        no_source=_no_such(source, rules),
        no_target=_no_such(target, rules),
        held=counted(len(pile), "card"),
        count=count,
        cards=" ".join(cards),
        card=cards[0],
        last=cards[-1],
        base=base,
        most=counted(most, "card"),
        space=space,
        building=BUILDING[rules.build],
        filling=FILLING[rules.fill],
    )


def _no_such(place: int, rules: Rules) -> str:
    kind, count = ("column", rules.columns) if place < FIRST_CELL else ("cell", rules.cells)
    return f"there is no {kind} {PLACES[place]}: the board has {counted(count, kind)}"
