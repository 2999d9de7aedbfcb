"""The static site answers its page as the served table does. tests/web/ drives the page itself."""

import json
import random

import pytest
from starlette.testclient import TestClient

from freecell import Game, Rules, deal
from freecell.formats.fields import board_fields
from freecell.rules import PRESETS
from freecell.web import create_app
from tests.strategies import random_rules
from tests.web.player import PACK

# What the page never uses, or uses only where text can be pasted.
LEFT_OUT = {"legal", "notation", "text"}


def used(value):
    if isinstance(value, dict):
        return {name: used(item) for name, item in value.items() if name not in LEFT_OUT}
    return [used(item) for item in value] if isinstance(value, list) else value


@pytest.fixture(scope="module")
def server():
    with TestClient(create_app(deals=PACK), base_url="http://localhost") as client:
        yield client


def exchange(server, route, fields):
    """A request as a call of the site, with the served table's reply."""
    response = server.post(f"/api/{route}", json=fields)
    reply = used(response.json())
    reply = {"answer": reply} if response.is_success else reply | {"status": response.status_code}
    return ["respond", route, fields], reply


def test_the_opening(server, node):
    (reply,) = node([["respond", "opening", {}]])
    different = {"id": None, "reads_text": False}
    assert reply["answer"] | {"id": None} == server.get("/api/opening").json() | different


def test_starting(server, agree):
    rng = random.Random(0)
    rules = [str(random_rules(rng)) for _ in range(60)]
    rules += [name for name, preset in PRESETS.items() if preset.dealing != "none"]
    requests = [{"deal": 5, "rules": text} for text in rules]
    requests += [{"deal": 5, "rules": text, "cells": 9} for text in rules[::3]]
    requests += [{"daily": f"2027-02-{day:02}", "autoplay": "safe"} for day in range(1, 8)]
    requests += [{"deal": each.number, "graded": "Easy"} for each in PACK]
    requests += [
        {"deal": "#11,982", "graded": True, "rules": "freecell", "columns": 6},
        {"position": board_fields(deal(1, cells=2))},
        {"position": board_fields(deal(1, rules="fan")), "rules": "fan"},
    ]
    agree(exchange(server, "new", fields) for fields in requests)


def test_a_level_and_a_random_deal(node):
    requests = [["new", {"level": "hard"}], ["draw", {"rules": "bakers_game", "cells": 3}]]
    replies = node([["respond", *request] for request in requests])
    hard, drawn = (Game.from_json(json.dumps(reply["answer"]["game"])) for reply in replies)
    assert hard.level == PACK.get(hard.number).level == "hard"
    assert drawn.board.rules == Rules(build="suit", cells=3) and drawn.hint()


@pytest.mark.parametrize(
    ("rules", "autoplay"), [("freecell", False), ("8x3", "greedy"), ("seahaven", True)]
)
def test_a_wandering_game(server, agree, rules, autoplay):
    rng = random.Random(rules)
    cases = [exchange(server, "new", {"deal": 3, "rules": rules, "autoplay": autoplay})]
    last = cases[0][1]["answer"]
    for _ in range(80):
        options, source = last["position"]["options"], rng.choice("12345678ab")
        hinted = last.get("hint", {}).get("move")
        choices = [
            ("hint", {}),
            ("hint", {}),
            ("best", {"source": source, "count": rng.choice([1, 1, 2])}),
            ("play", {"move": {"source": source, "target": rng.choice("123ah")}}),
            (rng.choice(["undo", "redo"]), {"steps": rng.randint(1, 3)}),
            (rng.choice(["auto-finish", "load", "solution", "review"]), {}),
            *[("play", {"move": rng.choice(options)}) for _ in range(3) if options],
            *[("play", {"move": hinted}) for _ in range(9) if hinted],
        ]
        route, fields = rng.choice(choices)
        cases.append(exchange(server, route, fields | {"game": last["game"]}))
        last = cases[-1][1].get("answer", last)
    agree(cases)


def test_a_lost_game(server, agree):
    game = Game(1)
    for move in ("1a", "3b", "4c", "2d"):
        game.play(move)
    saves = [json.loads(each.to_json()) for each in (game, Game(11982))]
    routes = ["hint", "review", "solution", "restart"]
    agree(exchange(server, route, {"game": saved}) for saved in saves for route in routes)


def test_a_damaged_save_is_refused_with_its_cause(node):
    saved = json.loads(Game(1, autoplay="safe").to_json())
    damages = [
        ({"format": "other"}, "not a saved game"),
        ({"version": 3}, "version 3"),
        ({"number": 2}, "not the cards of deal 2"),
        ({"level": "fiendish"}, "fiendish"),
        ({"par": 0}, "par"),
        ({"autoplay": "always"}, "autoplay"),
        ({"rules": {"columns": 7}}, "8 columns where 7"),
        ({"start": []}, "start"),
        ({"history": ["1a", "2a"]}, "history: 9C cannot go to cell a"),
        ({"future": [7]}, "a step must be moves"),
        ({"plan": "1a"}, "does not end in a win"),
        ({"plan": None}, "lacks 'plan'"),
    ]
    replies = node([["respond", "load", {"game": saved | damage}] for damage, _ in damages])
    for (_, cause), reply in zip(damages, replies, strict=True):
        assert cause in reply["error"]
