"""The JSON API, without a browser."""

import copy
import datetime
import json
import mimetypes
import re
import threading
import unicodedata
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from starlette.applications import Starlette
from starlette.routing import Mount
from starlette.testclient import TestClient

from freecell.board import Board
from freecell.deals import deal
from freecell.dealsets import DealSet, GradedDeal
from freecell.errors import UndecidedError
from freecell.game import Game, hints
from freecell.rules import PRESETS, Rules
from freecell.solver import is_solvable
from freecell.web import create_app
from tests.games import FINISHABLE, LAST_CARD, LONG_RUN, LOST, STUCK, position

TOWER = position("AS", "AH")
NEW = json.loads(Game(1).to_json())


def connect(app=None, **options):
    return TestClient(app or create_app(**options), base_url="http://127.0.0.1")


@pytest.fixture(scope="module")
def client():
    with connect() as client:
        yield client


def post(client, route, state=None, **fields):
    response = client.post(
        f"/api/{route}", json=fields | ({"game": state["game"]} if state else {})
    )
    assert response.status_code == 200, response.text
    return response.json()


def start(client, board):
    return post(client, "new", board=board.to_text())


def board_of(state):
    return Board(*(state["position"][name] for name in ("columns", "cells", "foundations")))


def test_a_game_starts_from_a_level_a_number_or_a_position(client):
    hard = post(client, "new", level="hard", seed=4)["position"]
    assert (hard["number"], hard["level"]) == (Game.new("hard", seed=4).number, "hard")
    assert board_of(post(client, "new", deal="Game #617", cells=2)) == deal(617, cells=2)
    pysol = post(client, "new", deal=10**19, scheme="pysol")
    assert board_of(pysol) == deal(10**19, scheme="pysol")
    state = start(client, LONG_RUN)
    assert board_of(state) == Board.parse(state["position"]["text"]) == LONG_RUN
    legal = [move["notation"] for move in state["position"]["legal"]]
    assert legal == [str(move) for move in LONG_RUN.legal_moves()]


def test_a_number_that_javascript_would_round_is_text(client):
    opening = connect(start=2**62 + 1, scheme="random", cells=9).get("/api/opening").json()
    state = post(client, "new", **opening["new"])
    assert (state["position"]["number"], state["position"]["scheme"]) == (str(2**62 + 1), "random")
    assert board_of(state) == deal(2**62 + 1, scheme="random", cells=9)


def test_a_texts_own_game_beats_an_assumed_one_but_not_an_option(client):
    def read(text, **fields):
        state = post(client, "new", board=text, **fields)
        return state["position"]["rules"]["title"], state["assumed"]

    bare = "\n".join(" ".join(map(str, column)) for column in deal(1).columns)
    named, assume = deal(1, rules="bakers_game").to_text(), {"rules": "freecell", "cells": 2}
    assert read(bare) == ("FreeCell", True)
    assert read(bare, assume=assume) == ("FreeCell, 2 cells", True)
    bakers = {"rules": "bakers_game"}
    assert read(f"FC: - -\n{bare}", assume=bakers) == ("Baker's Game, 2 cells", True)
    assert read("617", assume=bakers) == ("Baker's Game", True)
    assert read(named) == read(named, assume=assume) == ("Baker's Game", False)
    assert read(named, rules="freecell") == ("FreeCell", False)


def test_a_pack_of_unnamed_rules_is_on_offer():
    rules = Rules(build="any", fill="kings")
    client = connect(deals=DealSet([GradedDeal(1, "easy", 1, rules=rules)]))
    opening = client.get("/api/opening").json()
    assert opening["games"][-1]["name"] == opening["pack"]["rules"]["rules"]
    state = post(client, "new", level="easy", **opening["pack"]["rules"])
    assert Game.from_json(json.dumps(state["game"])).board == deal(1, rules=rules)


def test_what_the_reader_inferred_is_passed_on(client):
    text = re.sub("Foundations.*\n", "", LONG_RUN.to_text())
    (warning,) = post(client, "new", board=text)["warnings"]
    assert "foundation" in warning.lower()


def test_a_sites_own_pack_gives_the_levels_and_the_daily_challenge():
    pack = DealSet(GradedDeal(number, "hard", 90, cells=3) for number in (5, 6, 7))
    client = connect(deals=pack)
    opening = client.get("/api/opening").json()
    assert (opening["levels"], opening["pack_cells"]) == ({"3": ["hard"]}, 3)
    state = post(client, "new", level="hard")
    assert board_of(state) in [deal(number, cells=3) for number in (5, 6, 7)]
    daily = post(client, "new", daily="2027-01-01")["position"]
    assert daily["number"] == pack.daily(datetime.date(2027, 1, 1)).number
    for fields, level in [
        ({"cells": 3, "graded": True}, "hard"),
        ({"cells": 3}, None),
        ({"graded": True}, None),
    ]:
        assert post(client, "new", deal=5, **fields)["position"]["level"] == level


@pytest.mark.parametrize(
    "name", [*PRESETS, "6x2", "8x9", "seahaven cells=2", "fan build=any cells=1"]
)
def test_a_positions_rules_can_be_asked_for_again(client, name):
    rules = Rules.named(name)
    board = Board([["KS"], *[[]] * (rules.columns - 1)], None, LAST_CARD.foundations, rules=rules)
    state = post(client, "load", game=Game(board).to_json())
    fields = {"rules": "freecell"} | state["position"]["rules"]["fields"]
    assert post(client, "new", position=state["game"]["start"], **fields)["game"] == state["game"]


def test_every_game_on_offer_can_be_dealt_at_the_ends_of_its_ranges(client):
    games = client.get("/api/opening").json()["games"]
    assert [game["name"] for game in games] == [name for name in PRESETS if name != "good_measure"]
    assert (games[0]["column_range"], games[0]["cell_range"]) == ([4, 18], [0, 10])
    for game in games:
        for columns, cells in zip(game["column_range"], game["cell_range"], strict=True):
            state = post(client, "new", deal=1, rules=game["name"], columns=columns, cells=cells)
            places = state["position"]["places"]
            assert (len(places["columns"]), len(places["cells"])) == (columns, cells)


def test_a_drawn_deal_is_winnable_or_comes_with_a_warning(client):
    state = post(client, "draw", cells=1)
    assert is_solvable(board_of(state)) and not state["warnings"]
    (warning,) = post(connect(timeout=0), "draw", rules="4x0")["warnings"]
    assert "may be impossible" in warning


def test_text_that_swells_when_normalised_is_refused_before_it_does(client, monkeypatch):
    normalize, sizes = unicodedata.normalize, [0]

    def measured(form, text):
        sizes.append(len(plain := normalize(form, text)))
        return plain

    monkeypatch.setattr(unicodedata, "normalize", measured)
    for field in ("board", "deal"):
        body = json.dumps({field: "\ufdfa" * 85_000}, ensure_ascii=False)
        response = client.post(
            "/api/new", content=body, headers={"Content-Type": "application/json"}
        )
        assert response.status_code == 400
    assert max(sizes) <= 85_000


def test_a_review_names_the_losing_move_or_says_why_there_is_none(client):
    game = Game(1)
    assert post(client, "review", game=game.to_json())["review"]["status"] == "winnable"
    for move in ("1a", "3b", "4c", "2d"):
        game.play(move)
    state = post(client, "review", game=game.to_json())
    board, review = board_of(state), state["review"]
    winnable = [str(move) for move in board.legal_moves() if is_solvable(board.play(move))]
    assert [move["notation"] for move in review["better"]] == winnable != []
    assert not is_solvable(board.play(review["move"]["notation"]))
    assert board_of(post(client, "redo", state, steps=9)) == game.board
    assert post(client, "review", start(client, LOST))["review"]["status"] == "lost_from_start"
    assert post(connect(max_states=5), "review", game=NEW)["review"]["status"] == "unknown"


def test_a_review_counts_what_greedy_autoplay_would_add_to_a_move(client):
    def after(move):
        twin = copy.copy(game)
        twin.play(move)
        return twin.board

    game = Game(58, cells=2, autoplay="greedy")
    moves = game.board.legal_moves()
    trap = next(m for m in moves if is_solvable(game.board.play(m)) and not is_solvable(after(m)))
    sound = [str(move) for move in moves if is_solvable(after(move))]
    game.play(trap)
    review = post(client, "review", game=game.to_json())["review"]
    assert [move["notation"] for move in review["better"]] == sound
    assert review["move"]["notation"] == str(trap) and "went home after it" in review["message"]


def test_moves_undo_redo_and_restart(client):
    state = post(client, "play", post(client, "new", deal=1), move="1a")
    state = post(client, "play", state, move={"source": "2", "target": "c"})
    assert state["played"] == [
        {
            "notation": "2c",
            "source": "2",
            "target": "c",
            "count": 1,
            "cards": ["9C"],
            "words": "Move 9C from column 2 to cell c",
        }
    ]
    state = post(client, "best", state, source="3")
    assert board_of(state) == Game.from_json(json.dumps(state["game"])).board
    assert board_of(state) == deal(1).play("1a", "2c", "3b")
    state = post(client, "redo", post(client, "undo", state, steps=99), steps=2)
    assert [state["position"][name] for name in ("moves", "undo", "redo")] == [2, 2, 1]
    assert post(client, "load", state)["position"] == state["position"]
    assert post(client, "restart", state)["game"] == NEW


def test_auto_finish_and_autoplay(client):
    state = start(client, FINISHABLE)
    assert state["position"]["can_finish"]
    assert post(client, "auto-finish", state)["position"]["won"]
    state = post(client, "autoplay", state, enabled=True)
    assert len(post(client, "play", state, move="1h")["played"]) > 1


@pytest.mark.parametrize("autoplay", [False, True])
def test_following_hints_wins_with_one_search(client, monkeypatch, autoplay):
    state = post(client, "hint", post(client, "new", deal=617, autoplay=autoplay))
    monkeypatch.delattr(hints, "search")
    while state["hint"]["status"] == "move":
        state = post(client, "play", state, move=state["hint"]["move"])
        state = post(client, "hint", state)
    assert state["hint"]["status"] == "won" and board_of(state).is_won()


@pytest.mark.parametrize("autoplay", [False, True])
def test_a_solution_waits_on_the_redo_list(client, autoplay):
    state = post(client, "solution", post(client, "new", deal=1, autoplay=autoplay))
    steps = state["solution"]
    assert board_of(state) == deal(1) and state["position"]["redo"] == len(steps)
    assert post(client, "redo", state)["played"][0] == steps[0]
    assert post(client, "redo", state, steps=len(steps))["position"]["won"]


def test_an_endless_plan_is_not_followed(client):
    saved = json.loads(Game(LAST_CARD).to_json()) | {"plan": "1a a1 " * 20_000 + "1h"}
    assert [move["notation"] for move in post(client, "solution", game=saved)["solution"]] == ["1h"]


def test_stuck_lost_and_undecided_are_told_apart(client):
    for board, status in [(STUCK, "stuck"), (LOST, "lost")]:
        state = post(client, "solution", start(client, board))
        hint = state["hint"]
        assert (hint["status"], hint["undo"], hint["lost_from_start"]) == (status, None, True)
        assert state["solution"] == []
    for limit in ({"max_states": 5}, {"timeout": 1e-6}):
        limited = connect(**limit)
        hint = post(limited, "hint", post(limited, "new", deal=11982))["hint"]
        assert (hint["status"], hint["lost_from_start"]) == ("unknown", False)


def test_a_lost_game_says_how_far_to_undo(client, monkeypatch):
    game = Game(1)
    for move in ("1a", "3b", "4c", "2d"):
        game.play(move)
    hint = post(client, "hint", game=game.to_json())["hint"]
    assert hint["status"] == "stuck" and hint["undo"] == game.last_winnable() > 0

    def undecided(*_, **__):
        raise UndecidedError

    monkeypatch.setattr(Game, "last_winnable", undecided)
    hint = post(client, "hint", game=game.to_json())["hint"]
    assert (hint["status"], hint["undo"], hint["lost_from_start"]) == ("stuck", None, False)


@pytest.mark.parametrize(
    ("board", "route", "fields", "reason"),
    [
        (LONG_RUN, "play", {"move": "12"}, "only 3 cards can move with 2 free cells"),
        (LONG_RUN, "best", {"source": "1", "count": 4}, "only 3 cards can move with 2 free cells"),
        (LONG_RUN, "best", {"source": "1", "count": 5}, "is not a run"),
        (TOWER, "play", {"move": {"source": "8", "target": "c", "count": 14}}, "is not a run"),
        (LONG_RUN, "best", {"source": "c"}, "cell c is empty"),
        (STUCK, "best", {"source": "1"}, "KS in column 1 has nowhere to go"),
    ],
)
def test_an_illegal_move_says_why(client, board, route, fields, reason):
    response = client.post(f"/api/{route}", json=fields | {"game": Game(board).to_json()})
    assert response.status_code == 422 and reason in response.json()["error"]


@pytest.mark.parametrize(
    ("route", "body", "reason"),
    [
        ("new", b"{", "not JSON"),
        ("new", b"\xff\xfe\xfd", "not JSON"),
        pytest.param("new", b"[" * 100_000, "not JSON", id="deep"),
        ("new", [], "JSON object"),
        ("new", {}, "exactly one"),
        ("new", {"deal": 1, "level": "easy"}, "exactly one"),
        ("new", {"deal": 0}, "from 1 to"),
        ("new", {"deal": 1, "cells": 11}, "cells"),
        ("new", {"level": "easy", "cells": 5}, "no levels for FreeCell, 5 cells"),
        ("new", {"level": "easy", "rules": "good_measure"}, "no levels"),
        ("new", {"deal": 1, "rules": "fan", "columns": 9}, "18 columns"),
        ("new", {"daily": "2027-02-30"}, "a date"),
        ("new", {"daily": "2027-02-03", "cells": 2}, "its own rules"),
        ("draw", {"rules": "good_measure"}, "no numbered deals"),
        ("new", {"level": "fiendish"}, "fiendish"),
        ("new", {"board": "\ud800"}, ""),
        ("new", {"board": LAST_CARD.to_text() * 2}, "boards"),
        ("hint", {}, "lacks 'game'"),
        ("hint", {"game": {}}, "not a saved game"),
        ("play", {"game": NEW}, "lacks 'move'"),
        ("play", {"game": NEW, "move": "9z"}, "not a move"),
        ("undo", {"game": NEW, "steps": 0}, "'steps'"),
    ],
)
def test_a_bad_request_gets_400_and_a_reason(client, route, body, reason):
    content = body if isinstance(body, bytes) else json.dumps(body)
    headers = {"Content-Type": "application/json; charset=utf-8"}
    response = client.post(f"/api/{route}", content=content, headers=headers)
    assert response.status_code == 400 and reason in response.json()["error"]


@pytest.mark.parametrize("junk", [True, -1, 1.5, 10**30, "?", [], [[]], {"source": {}}], ids=repr)
def test_junk_in_any_field_is_never_a_server_error(client, junk):
    requests = {
        "new": {"deal": 1, "cells": 4, "scheme": "pysol", "autoplay": True},
        "new?": {"board": LAST_CARD.to_text(), "layout": "auto", "cells": 4, "assume": {}},
        "new?&": {"level": "easy", "seed": 1},
        "new?a": {"deal": 1, "rules": "freecell", "columns": 8, "graded": True},
        "new?b": {"position": NEW["start"], "rules": "freecell"},
        "new?c": {"daily": "2027-01-01", "cells": 4},
        "draw": {"rules": "freecell", "columns": 8, "cells": 4, "autoplay": "off"},
        "play": {"game": NEW, "move": "1a"},
        "best": {"game": NEW, "source": "1", "count": 1},
        "redo": {"game": NEW, "steps": 1},
        "autoplay": {"game": NEW, "enabled": True},
    }
    changed = [(r, fields | {name: junk}) for r, fields in requests.items() for name in fields]
    changed += [("load", {"game": NEW | {name: junk}}) for name in NEW]
    for route, fields in changed:
        response = client.post(f"/api/{route}", json=fields)
        assert response.status_code == 200 or response.json()["error"]
        assert response.status_code < 500


def test_host_type_method_and_size_are_checked(client):
    for path in ("/", "/static/main.js", "/api/opening"):
        assert client.get(path, headers={"Host": "localhost:8617"}).status_code == 200
        assert client.get(path, headers={"Host": "cards.example"}).status_code == 400
    named = connect(allowed_hosts=iter(["Cards.Example", "*.games.example"]))
    assert named.get("/", headers={"Host": "cards.example"}).status_code == 200
    assert connect(allowed_hosts=["[::1]"]).get("/", headers={"Host": "[::1]:8617"}).is_success
    refusals = {
        404: client.post("/api/cheat", json={}),
        405: client.get("/api/hint"),
        413: client.post("/api/new", content=(b" " * 1024 for _ in range(300))),
        415: client.post("/api/new", content='{"deal": 1}'),
    }
    for status, response in refusals.items():
        assert response.status_code == status and response.json()["error"]


def test_moves_go_on_during_a_search_and_searches_are_capped(monkeypatch):
    started, release = threading.Event(), threading.Event()
    search, given = hints.search, []

    def held(board, mode, limits):
        given.append(limits)
        started.set()
        assert release.wait(60)
        return search(board, mode, limits)

    monkeypatch.setattr(hints, "search", held)
    with connect(max_searches=1) as client, ThreadPoolExecutor(1) as pool:
        slow = pool.submit(post, client, "hint", game=NEW)
        try:
            assert started.wait(60)
            assert post(client, "play", game=NEW, move="1a")["position"]["moves"] == 1
            assert post(client, "new", level="easy", cells=4)["position"]["level"] == "easy"
            for route in ("hint", "review", "draw", "new"):
                fields = {"game": NEW, "level": "easy", "cells": 1}
                assert client.post(f"/api/{route}", json=fields).status_code == 429
        finally:
            release.set()
        assert slow.result()["hint"] == post(client, "hint", game=NEW)["hint"]
    assert (given[0].timeout, given[0].max_memory) == (5, 2**28)


def test_the_app_mounts_under_a_path_and_loads_nothing_from_elsewhere():
    client = connect(Starlette(routes=[Mount("/cards", create_app(LONG_RUN))]))
    page = client.get("/cards")
    assert "default-src 'self'" in page.headers["Content-Security-Policy"]
    for link in set(re.findall(r'(?:src|href)="([^"#]+)', page.text)):
        assert client.get(f"/cards/{link}").status_code == 200
    opening = client.get("/cards/api/opening").json()["new"]
    assert board_of(client.post("/cards/api/new", json=opening).json()) == LONG_RUN


def test_the_files_have_their_types_whatever_the_system_says(monkeypatch):
    mimetypes.init()
    kinds = {"main.js": "text/javascript", "page.css": "text/css", "art.svg": "image/svg+xml"}
    for name in kinds:
        monkeypatch.setitem(mimetypes.types_map, Path(name).suffix, "text/plain")
    client = connect()
    for name, kind in kinds.items():
        assert client.get(f"/static/{name}").headers["Content-Type"].startswith(kind)


@pytest.mark.parametrize(
    "options",
    [
        *({"allowed_hosts": hosts} for hosts in ("localhost", None, [], [None], [""], ["a b"])),
        *(
            {"allowed_hosts": [host]}
            for host in ("cards.*", "*cards", "localhost:8000", "http://a")
        ),
        {"timeout": None},
        {"max_body": 0},
        {"cells": 2},
        {"rules": "spider"},
        {"deals": "pack.json"},
        {"deals": DealSet()},
    ],
    ids=repr,
)
def test_bad_options_are_refused_at_once(options):
    with pytest.raises((TypeError, ValueError), match=next(iter(options))):
        create_app(**options)
