"""Reading the fields of a request."""

import json
import time
from typing import Any, NamedTuple

from freecell.game import Game

Json = dict[str, Any]


class Limits(NamedTuple):
    """What one request may spend on searching."""

    max_states: int | None
    max_memory: int
    timeout: float

    def since(self, started: float) -> Json:
        """The limits as keywords for one more search of a request that `started` at that time."""
        left = max(started + self.timeout - time.monotonic(), self.timeout / 100)
        return self._replace(timeout=left)._asdict()


def required(fields: Json, name: str) -> Any:
    if name not in fields:
        raise ValueError(f"the request lacks {name!r}")
    return fields[name]


def game_of(fields: Json) -> Game:
    saved = required(fields, "game")
    return Game.from_json(saved if isinstance(saved, str) else json.dumps(saved))
