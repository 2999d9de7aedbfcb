"""The JavaScript Game and packs: the shared table of cases, and agreement with Python's."""

import copy
import datetime
import json
import random

import pytest

from freecell import Board, DealSet, Game, catalog
from tests.game.cases import CASES, DATA, FAULTY_SAVES, FromPack, check, saved
from tests.game.test_cases import result_of
from tests.wasm.test_package import plain


def given(start):
    if isinstance(start, FromPack):
        return {"pack": (DATA / start.name).read_text(), "index": start.item}
    if isinstance(start, int):
        return {"bigint": str(start)}
    return plain(start) if isinstance(start, Board) else start


def whole(value):
    return int(value["bigint"]) if isinstance(value, dict) and "bigint" in value else value


def test_the_table_of_cases(node):
    cases = CASES.values()
    games = [["inGame", given(s), options, [c for c, _ in calls]] for s, options, calls in cases]
    for results, (_, _, calls) in zip(node(games), cases, strict=True):
        check(map(whole, results), calls)


def test_a_faulty_save_names_its_fault(node):
    errors = node([["game", saved(1, **change)] for change, _ in FAULTY_SAVES])
    for error, (_, words) in zip(errors, FAULTY_SAVES, strict=True):
        assert words in error["message"]


def test_a_saved_game_is_written_as_python_writes_it(agree):
    texts = [saved(version) for version in (1, 2, 3)]
    agree((["game", text], json.loads(Game.from_json(text).to_json())) for text in texts)


@pytest.mark.parametrize("rules", ["freecell", "seahaven"])
def test_both_games_do_the_same_in_random_play_and_open_each_others_saves(node, rules):
    rng, games, expected = random.Random(1), [], []
    for number, autoplay in enumerate([False, True, "greedy"] * 2, 1):
        game, calls, results = Game(number, rules=rules, autoplay=autoplay), [], []
        for _ in range(60):
            limits = {"maxStates": rng.choice([300, 300, 3000, 50_000])}
            twin = copy.copy(game)
            hinted = result_of(twin, ["hint", limits])
            legal = [str(move) for move in game.board.legal_moves()] or ["1a"]
            other = rng.choice([["undo"], ["redo"], ["autoFinish"], ["play", rng.choice(legal)]])
            follows = isinstance(hinted, str) and rng.random() < 0.85
            for call in ["advise", limits], ["play", hinted] if follows else other:
                calls.append(call)
                results.append(result_of(game, call))
        calls.append(["copied"])
        results.append(json.loads(game.to_json()))
        games.append(["inGame", number, {"rules": rules, "autoplay": autoplay}, calls])
        expected.append(results)
    for ours, theirs in zip(node(games), expected, strict=True):
        assert ours[-1] == theirs[-1]
        for our, their in zip(ours, theirs, strict=True):
            assert our == their or ("message" in our and "message" in their)


def facts(deal):
    """What both languages say of a pack's deal."""
    if isinstance(deal, dict):
        return whole(deal["number"]), deal["level"], deal["score"], deal["par"], deal["board"]
    return deal.number, deal.level, deal.score, deal.par, plain(deal.board)


def check_pack(node, pack, text, days):
    levels = [str(level) for level, count in pack.counts.items() if count]
    cases = [(["get", plain(deal.board)], deal) for deal in pack[:5]]
    cases += [(["daily", str(day)], pack.daily(day)) for day in days]
    noon = {"date": [days[0].year, days[0].month - 1, days[0].day, 12]}
    cases.append((["daily", noon], pack.daily(days[0])))
    for level in levels:
        for seed in (0, -7, "é" * 40):
            cases.append((["pick", level.upper(), {"seed": seed}], pack.pick(level, seed=seed)))
    ((found, deals, *picked),) = node(
        [["inPack", text, [["levels"], ["deals"], *(call for call, _ in cases)]]]
    )
    assert (found, list(map(facts, deals))) == (levels, list(map(facts, pack)))
    assert list(map(facts, picked)) == [facts(deal) for _, deal in cases]


DAYS = [datetime.date(2027, 1, 30) + datetime.timedelta(days) for days in range(4)]


@pytest.mark.parametrize("path", sorted(DATA.glob("deal_set_v*.json")), ids=lambda path: path.name)
def test_a_stored_pack_gives_the_deals_that_python_gives(node, path):
    pack = DealSet.load(path)
    check_pack(node, pack, path.read_text(), pack.dates or DAYS)


def test_a_new_game_of_a_pack(node, tmp_path):
    pack = catalog()[::100]
    pack.save(tmp_path / "pack.json")
    text = (tmp_path / "pack.json").read_text()
    check_pack(node, pack, text, DAYS)
    game, (daily,) = node(
        [["newGame", "hard", text, 5], ["inPack", text, [["daily", str(DAYS[0]), "hard"]]]]
    )
    assert game == json.loads(Game.new("hard", deals=pack, seed=5).to_json())
    assert facts(daily) == facts(pack.daily(DAYS[0], "hard"))


def test_bad_packs_and_bad_questions_name_the_cause(node):
    pack = json.loads((DATA / "deal_set_v1.json").read_text())
    first = pack["deals"][0]
    faults = [
        ("{", "must be JSON"),
        ({}, "not a pack"),
        (pack | {"format_version": 99}, "version 99"),
        (pack | {"deals": None}, "must be a list"),
        (pack | {"deals": [first | {"level": "fiendish"}]}, "not 'fiendish'"),
        (pack | {"deals": [first | {"deal": 1}]}, "item 1 of the pack's deals: these are not"),
        (pack | {"deals": [first, first | {"cells": 2}]}, "differ from the pack's"),
    ]
    questions = [
        (["pick", "fiendish"], "must be one of 'easy'"),
        (["pick", "easy", {"seed": 0.5}], "seed"),
        (["daily", "2027-02-30"], "a date must be"),
    ]
    *errors, answers = node(
        [*(["pack", text] for text, _ in faults), ["inPack", pack, [call for call, _ in questions]]]
    )
    for error, (_, words) in zip(errors + answers, faults + questions, strict=True):
        assert words in error["message"]


def test_a_calendar_has_no_deal_outside_its_days(node):
    fields = json.loads((DATA / "deal_set_v3.json").read_text())
    ((before, dates),) = node([["inPack", fields, [["daily", "2026-12-31"], ["dates"]]]])
    assert "the calendar has no deal for 2026-12-31" in before["message"]
    assert dates == [row["date"] for row in fields["deals"]]


def test_a_pack_with_its_own_layouts_and_names_goes_round_as_in_python(node, tmp_path):
    fields = json.loads((DATA / "deal_set_v3.json").read_text())
    for row in fields["deals"]:
        del row["date"]
    (tmp_path / "pack.json").write_text(json.dumps(fields))
    pack = DealSet.load(tmp_path / "pack.json")
    check_pack(node, pack, fields, DAYS)
    starts = [{"pack": fields, "index": index} for index in range(len(pack))]
    results = node([["inGame", start, {}, [["copied"], ["followHints"]]] for start in starts])
    for deal, (save, moves) in zip(pack, results, strict=True):
        assert save == json.loads(Game(deal).to_json()) and moves <= deal.par
