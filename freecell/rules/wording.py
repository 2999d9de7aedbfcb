"""The rules in a player's words."""

from freecell.rules import Rules, is_freecell

BUILDING = {"alternate": "in alternating colours", "suit": "in one suit", "any": "in any suits"}
FILLING = {"any": "any card", "kings": "only a king", "none": "no card"}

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
