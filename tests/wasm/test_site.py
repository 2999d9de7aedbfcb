"""The static site answers its page as the served table does. tests/web/ drives the page itself."""

import json
import random
import re
import subprocess
from pathlib import Path

import pytest
from starlette.testclient import TestClient

from freecell import Game, Rules, deal
from freecell.deals import SCHEMES, number_range
from freecell.formats.fields import board_fields
from freecell.rules import PRESETS
from freecell.web import create_app
from tests.processes import PATIENCE
from tests.strategies import random_rules
from tests.web.packs import CALENDAR, LAYOUTS, site_with
from tests.web.player import PACK, TODAY

# What the page never uses, or uses only where text can be pasted.
LEFT_OUT = {"legal", "notation", "text"}


def used(value):
    if isinstance(value, dict):
        return {name: used(item) for name, item in value.items() if name not in LEFT_OUT}
    return [used(item) for item in value] if isinstance(value, list) else value


def exchange(server, route, fields):
    """A request, with the served table's reply in the form that the site gives it."""
    response = server.post(f"/api/{route}", json=fields)
    reply = response.json()
    reply = {"answer": reply} if response.is_success else reply | {"status": response.status_code}
    return [route, fields], reply


def connect(pack):
    return TestClient(create_app(deals=pack), base_url="http://localhost")


def replies(folder, requests):
    command = ["node", Path(__file__).with_name("site.mjs"), folder]
    done = subprocess.run(
        command, input=json.dumps(requests), capture_output=True, text=True, timeout=PATIENCE
    )
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def agree(folder, cases):
    requests, expected = zip(*cases, strict=True)
    for request, ours, theirs in zip(requests, replies(folder, requests), expected, strict=True):
        assert used(ours) == used(theirs), request


@pytest.fixture(scope="module")
def server():
    with connect(PACK) as client:
        yield client


def test_the_site_has_no_game_of_its_own(javascript):
    imported = {
        name
        for path in (javascript / "table").iterdir()
        for name in re.findall(r'from "\.\./(.+)"', path.read_text(encoding="utf-8"))
    }
    assert imported == {"freecell.js", "checks.js"}


@pytest.mark.parametrize("pack", [CALENDAR, LAYOUTS], ids=["calendar", "layouts"])
def test_any_pack(javascript, tmp_path, pack):
    folder, server = site_with(pack, javascript, tmp_path), connect(pack)
    (reply,) = replies(folder, [["opening", {}]])
    different = {"id": "static", "reads_text": False}
    assert reply["answer"] == server.get("/api/opening").json() | different
    rules = str(pack.rules)
    requests = [{"daily": str(date)} for date in pack.dates or [TODAY]]
    requests += [{"daily": str(TODAY), "rules": "freecell"}, {"level": "calm", "cells": 9}]
    for each in pack:
        start = {"deal": str(each.number), "scheme": each.scheme}
        start = {"position": board_fields(each.board)} if each.number is None else start
        requests += [start | {"rules": rules, "graded": wanted} for wanted in (True, "Calm", None)]
    cases = [exchange(server, "new", fields) for fields in requests]
    cases.append(exchange(server, "solution", {"game": cases[0][1]["answer"]["game"]}))
    agree(folder, cases)


def test_starting(server, javascript):
    rng = random.Random(0)
    rules = [str(random_rules(rng)) for _ in range(60)]
    rules += [name for name, preset in PRESETS.items() if preset.dealing != "none"]
    requests = [{"deal": 5, "rules": text} for text in rules]
    requests += [{"deal": 5, "rules": text, "cells": 9} for text in rules[::3]]
    requests += [{"daily": f"2027-02-{day:02}", "autoplay": "safe"} for day in range(1, 8)]
    requests += [{"deal": each.number, "graded": "Easy"} for each in PACK]
    requests += [{"deal": str(number_range(name)[-1]), "scheme": name} for name in SCHEMES]
    requests += [
        {"deal": "ms40004", "scheme": "pysol"},
        {"deal": "#11,982", "graded": True, "rules": "freecell", "columns": 6},
        {"position": board_fields(deal(1, cells=2))},
        {"position": board_fields(deal(1, rules="fan")), "rules": "fan"},
    ]
    agree(javascript, [exchange(server, "new", fields) for fields in requests])


def test_a_level_and_a_random_deal(javascript):
    requests = [["new", {"level": "hard"}], ["draw", {"rules": "bakers_game", "cells": 3}]]
    saves = [reply["answer"]["game"] for reply in replies(javascript, requests)]
    hard, drawn = (Game.from_json(json.dumps(saved)) for saved in saves)
    assert hard.level == PACK.get(hard.number).level == "hard"
    assert drawn.board.rules == Rules(build="suit", cells=3) and drawn.hint()


@pytest.mark.parametrize(
    ("rules", "autoplay"), [("freecell", False), ("8x3", "greedy"), ("seahaven", True)]
)
def test_a_wandering_game(server, javascript, rules, autoplay):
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
    agree(javascript, cases)


def test_a_lost_game(server, javascript):
    game = Game(1)
    for move in ("1a", "3b", "4c", "2d"):
        game.play(move)
    saves = [json.loads(each.to_json()) for each in (game, Game(11982))]
    routes = ["hint", "review", "solution", "restart"]
    cases = [exchange(server, route, {"game": saved}) for saved in saves for route in routes]
    agree(javascript, cases)


def test_a_refusal_has_its_cause_and_status(javascript):
    saved = json.loads(Game(1).to_json())
    refusals = [
        (["load", {"game": saved | {"version": 99}}], "version 99", 400),
        (["play", {"game": saved, "move": "1h"}], "cannot go to the foundation", 422),
        (["new", {"daily": "2027-02-30"}], "2027-02-30", 400),
        (["new", {"deal": "six"}], "not a deal number", 400),
        (["new", {"level": "fiendish"}], "fiendish", 400),
    ]
    answers = replies(javascript, [request for request, *_ in refusals])
    for (_, cause, status), reply in zip(refusals, answers, strict=True):
        assert cause in reply["error"] and reply["status"] == status
