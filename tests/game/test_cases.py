"""The table of cases that the JavaScript Game also passes."""

import dataclasses
import re

import pytest

from freecell import Card, DealSet, FreeCellError, Game, Move
from tests.game.cases import CASES, DATA, FAULTY_SAVES, FromPack, check, saved
from tests.games import follow_hints


def snake_case(name):
    return re.sub("[A-Z]", lambda match: f"_{match[0].lower()}", name)


def plain(value):
    """A value in the form that it has in JavaScript."""
    if dataclasses.is_dataclass(value):
        return {name: plain(field) for name, field in dataclasses.asdict(value).items()}
    if isinstance(value, tuple):
        return [plain(item) for item in value]
    return str(value) if isinstance(value, Move | Card) else value


def make(game, name, *given):
    """Make one call of a case."""
    if name == "followHints":
        return len(follow_hints(game).moves)
    name = snake_case(name)
    if isinstance(getattr(Game, name), property):
        if given:
            setattr(game, name, *given)
        return getattr(game, name)
    if given and isinstance(given[0], dict):
        return getattr(game, name)(**{snake_case(key): it for key, it in given[0].items()})
    return getattr(game, name)(*given)


def result_of(game, call):
    try:
        return plain(make(game, *call))
    except (FreeCellError, TypeError, ValueError) as error:
        return {"message": str(error)}


@pytest.mark.parametrize("name", CASES)
def test_a_case(name):
    start, options, calls = CASES[name]
    if isinstance(start, FromPack):
        start = DealSet.load(DATA / start.name)[start.item]
    game = Game.from_json(start) if isinstance(start, str) else Game(start, **options)
    check([result_of(game, call) for call, _ in calls], calls)


@pytest.mark.parametrize(("change", "words"), FAULTY_SAVES)
def test_a_faulty_save(change, words):
    with pytest.raises(FreeCellError, match=words):
        Game.from_json(saved(1, **change))
