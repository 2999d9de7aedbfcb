"""Reading the fields of a request."""

import json
from typing import Any

from freecell.game import Game

Json = dict[str, Any]


def required(fields: Json, name: str) -> Any:
    if name not in fields:
        raise ValueError(f"the request lacks {name!r}")
    return fields[name]


def game_of(fields: Json) -> Game:
    saved = required(fields, "game")
    return Game.from_json(saved if isinstance(saved, str) else json.dumps(saved))
