"""The JavaScript package gives the Python package's answers."""

import json
import random
import re
import shutil
import subprocess
from contextlib import suppress
from pathlib import Path
from unittest.mock import ANY

import pytest

import freecell
from freecell import Game, IllegalMoveError, Rules, deal, solve
from freecell.deals import SCHEMES, number_range
from freecell.formats.fields import board_fields, rules_fields
from freecell.game.spots import all_moves, finishing_moves, why_stuck
from freecell.moves import PLACES, join_places
from freecell.rules import PRESETS
from tests.game.cases import camel_case
from tests.strategies import random_rules, scattered


def plain(board):
    return board_fields(board) | {"rules": rules_fields(board.rules)}


def names(moves):
    return None if moves is None else [str(move) for move in moves]


def solving(board, mode, states=None):
    result = solve(board, mode=mode, max_states=states)
    return ["solve", plain(board), {"mode": mode, "maxStates": states}], {
        "status": result.status.name.lower(),
        "moves": names(result.moves),
        "length": result.length,
        "lowerBound": result.lower_bound,
        "states": result.states,
        "limit": result.limit,
    }


def positions(count):
    """Boards under random rules, some moves into a game."""
    rng = random.Random(count)
    for _ in range(count):
        rules = random_rules(rng)
        board = scattered(rng, rng.randint(1, 52), rules.cells, rules=rules)
        for _ in range(rng.randrange(12)):
            board = board.play(*rng.sample(board.legal_moves(), bool(board.legal_moves())))
        yield board


@pytest.mark.parametrize("rules", ["freecell", "8x3", "bakers_game", "seahaven"])
def test_verdicts_and_moves(agree, rules):
    boards = [deal(number, rules=rules) for number in range(11_900, 12_000)]
    agree([*(solving(b, "fast") for b in boards), *(solving(b, "short") for b in boards[::10])])


def test_solving_under_any_rules(agree):
    agree(
        solving(board, mode, 20_000) for board in positions(40) for mode in ("fast", "short", "par")
    )
    agree([solving(deal(1).play(*solve(1).moves[:30]), "shortest")])


def test_deals(agree):
    cases = []
    for rules in [*PRESETS, "6x2", "Baker's Game cells=2", "seahaven_towers", "build=any"]:
        for number in (1, 2**31, 2**33 - 1):
            with suppress(ValueError):
                cases.append((["deal", number, {"rules": rules}], plain(deal(number, rules=rules))))
    last = ["deal", {"bigint": str(2**63 - 1)}, {"scheme": "random", "cells": 2}]
    cases.append((last, plain(deal(2**63 - 1, scheme="random", cells=2))))
    for scheme in SCHEMES:
        for number in (40004, number_range(scheme)[1]):
            dealt = plain(deal(number, scheme=scheme, rules="seahaven"))
            cases.append((["deal", str(number), {"scheme": scheme, "rules": "seahaven"}], dealt))
    suit = plain(deal(1, rules=Rules(build="suit")))
    cases.append((["deal", 1, {"rules": {"build": "suit"}}], suit))
    assert len(cases) > 50
    agree(cases)


def test_lists_of_moves(agree):
    cases = []
    for board in positions(200):
        cases += [
            (["legalMoves", plain(board)], names(board.legal_moves())),
            (["safeMoves", plain(board)], names(board.safe_moves())),
            (["finishingMoves", plain(board)], names(finishing_moves(board))),
            (["allMoves", plain(board)], names(all_moves(board))),
            (["isWon", plain(board)], board.is_won()),
        ]
        for place, count in {("1", 1), *((m.source, m.count) for m in board.legal_moves())}:
            best = Game(board).best_move(place, count)
            cases.append((["bestMove", plain(board), place, count], best and str(best)))
    agree(cases)


def test_why_cards_are_stuck(agree):
    agree(
        (["stuckBecause", plain(board), place, count], str(why_stuck(board, place, count)))
        for board in positions(100)
        for place, count in [("1", 1), ("2", 2), ("3", 3), ("4", 20), ("a", 1), ("h", 1)]
        if Game(board).best_move(place, count) is None
    )


def test_playing_and_the_reasons_for_refusing(agree):
    rng, cases, reasons = random.Random(0), [], set()
    for board in positions(150):
        tried = [str(move).partition("v")[0] for move in board.legal_moves()][:10]
        for _ in range(20):
            places = [rng.randrange(rng.choice([4, len(PLACES)])) for _ in range(2)]
            tried.append(join_places(*places) + rng.choice(["", "", "v2", "v3"]))
        for move in tried:
            try:
                expected = plain(board.play(move))
            except IllegalMoveError as error:
                expected = {"thrown": "IllegalMoveError", "message": str(error)}
                reasons.add(str(error))
            cases.append((["play", plain(board), move], expected))
    assert any("can move with" in reason for reason in reasons)
    agree(cases)


def test_several_moves_in_one_call(node):
    won, refused = node([["play", 1, names(solve(1).moves)], ["play", 1, "1a, 2b", "3a"]])
    assert won["foundations"] == dict.fromkeys("CDHS", 13)
    assert refused["message"].startswith("move 3 (3a): 2H cannot go to cell a")


def test_following_hints_wins_games_that_are_played_by_turns(node):
    boards = [plain(deal(1)), plain(deal(617)), plain(deal(1, rules="seahaven"))]
    ends, first, lost = node([["followHints", boards], ["hint", 2], ["hint", 11982]])
    assert [sum(board["foundations"].values()) for board in ends] == [52] * 3
    assert (first, lost) == (str(Game(2).hint()), None)


def test_a_hint_with_more_room_improves_the_plan_of_a_bare_board(node):
    games = [Game(number) for number in range(1, 7)]
    tight = [str(game.hint(max_states=1000)) for game in games]
    roomy = [str(game.hint()) for game in games]
    calls = [["hint", n, limits] for limits in ({"maxStates": 1000}, {}) for n in range(1, 7)]
    assert node(calls) == tight + roomy and tight != roomy


def test_a_board_is_read_by_its_cards_whatever_else_it_holds(agree):
    board = deal(1).play("1a")
    agree([(["board", plain(board) | {"number": 1}], plain(board))])


FIRST = plain(deal(1))
BAD_CALLS = [
    (["deal", 0], "from 1 to 8,589,934,591, not 0"),
    (["deal", 1.5], "whole number"),
    (["deal", "six"], "not 'six'"),
    (["deal", 2**60, {"scheme": "random"}], "must be a BigInt"),
    (["deal", 1, {"scheme": "mine"}], "scheme must be one of"),
    (["deal", 1, {"rules": "spider"}], "no rules named 'spider'"),
    (["deal", 1, {"rules": "constructor"}], "no rules named"),
    (["deal", 1, {"rules": "good_measure"}], "no numbered deals"),
    (["deal", 1, {"rules": "seahaven", "cells": 1}], "cannot be dealt with 1 cell"),
    (["deal", 1, {"rules": "seahaven columns=8"}], "dealt into 10 columns"),
    (["deal", 1, {"rules": {"columns": 264}}], "from 4 to 18"),
    (["deal", 1, {"rule": "seahaven"}], "not 'rule'"),
    (["deal", 1, "seahaven"], "options must be an object"),
    (["legalMoves", None], "a board must be an object"),
    (["legalMoves", {}], "columns must be an array"),
    (["legalMoves", FIRST | {"columns": FIRST["columns"][1:]}], "7 columns where 8"),
    (["legalMoves", FIRST | {"cells": [None]}], "1 cell where the rules have 4"),
    (["legalMoves", FIRST | {"cells": ["JD", None, None, None]}], "JD appears more than once"),
    (["legalMoves", FIRST | {"cells": ["1X", None, None, None]}], "'1X' is not a card"),
    (["legalMoves", FIRST | {"foundations": {"C": 1}}], "AC appears more than once"),
    (["legalMoves", FIRST | {"foundations": {"C": 14}}], "foundation C must be"),
    (["legalMoves", {"columns": [[]] * 8}], "are missing"),
    (["legalMoves", json.loads(Game(1).to_json())], "a game is not a board"),
    (["legalMoves", {"number": 2, "board": FIRST}], "not the cards of deal 2"),
    (["play", 1, "zz"], "'zz' is not a move"),
    (["play", 1, 12], "a move must be notation"),
    (["bestMove", 1, 1], "a place is"),
    (["solve", 1, {"mode": "best"}], "mode must be one of"),
    (["solve", 1, {"maxStates": -1}], "maxStates must be"),
    (["solve", 1, {"max_states": 5}], "not 'max_states'"),
    (["hint", 11982, {"maxStates": 5}], "the limit on states was reached"),
]


def test_bad_input_names_the_cause_and_leaves_the_module_usable(node):
    last_call, expected = solving(deal(1), "fast")
    *errors, last = node([*(call for call, _ in BAD_CALLS), last_call])
    for (call, cause), error in zip(BAD_CALLS, errors, strict=True):
        assert cause in error["message"], call
    assert last == expected


def test_limits_and_a_lack_of_memory_give_unknown_and_leave_the_module_usable(node):
    hard = plain(deal(8530692982, cells=3))
    limits = [{"maxStates": 100}, {"maxMemory": 2**16}, {"timeout": 0.01}, {}]
    last_call, expected = solving(deal(1), "short")
    calls = [*(["solve", hard, limit] for limit in limits), last_call]
    *results, last = node(calls, f"--wasm-max-mem-pages={2**24 // 2**16}")
    assert {result["status"] for result in results} == {"unknown"}
    assert [result["limit"] for result in results] == ["states", "memory", "time", ANY]
    assert results[-1]["limit"] in ("memory", "system")
    assert last == expected


def test_the_package_is_small_whole_and_typed(javascript):
    manifest = json.loads((javascript / "package.json").read_text())
    assert manifest["version"] == freecell.__version__ and "dependencies" not in manifest
    assert (javascript / "freecell.wasm").stat().st_size <= 400_000
    for name in manifest["files"]:
        text = (javascript / name).read_text() if name.endswith(".js") else ""
        assert set(re.findall(r'from "\./(.*)"', text)) <= set(manifest["files"])
    script = 'console.log(...Object.keys(await (await import("./freecell.js")).load()))'
    command = ["node", "--input-type=module", "-e", script]
    functions = subprocess.check_output(command, cwd=javascript, text=True).split()
    assert sorted(functions) == declared(javascript, "FreeCell")


def declared(javascript, interface):
    types = (javascript / "freecell.d.ts").read_text()
    body = re.search(rf"^export interface {interface} {{(.*?)^}}", types, re.M | re.S)[1]
    return sorted(re.findall(r"^  (?:readonly )?(\w+)[(:]", body, re.M))


def test_the_game_has_the_python_games_members_and_each_is_typed(javascript):
    script = (
        'const fc = await (await import("./freecell.js")).load();'
        "console.log(...Object.getOwnPropertyNames(fc.Game.prototype))"
    )
    command = ["node", "--input-type=module", "-e", script]
    members = set(subprocess.check_output(command, cwd=javascript, text=True).split())
    assert sorted(members - {"constructor"}) == declared(javascript, "Game")
    public = {camel_case(name) for name in vars(Game) if not name.startswith("_")}
    assert public - members == {"new", "fromJson", "deal"}


@pytest.mark.skipif(not shutil.which("tsc"), reason="needs TypeScript's compiler")
def test_a_typescript_program_compiles(javascript, tmp_path):
    shutil.copy(javascript / "freecell.d.ts", tmp_path)
    shutil.copy(Path(__file__).with_name("typed.ts"), tmp_path)
    options = ["--strict", "--noEmit", "--target", "es2020", "--moduleResolution", "node"]
    done = subprocess.run(["tsc", *options, "typed.ts"], cwd=tmp_path, capture_output=True)
    assert done.returncode == 0, done.stdout.decode()


@pytest.mark.skipif(not shutil.which("wasm-validate"), reason="needs WABT")
def test_the_engine_needs_no_feature_that_the_oldest_browsers_lack(javascript):
    newer = ["--disable-reference-types", "--disable-multi-value"]
    subprocess.run(["wasm-validate", *newer, javascript / "freecell.wasm"], check=True)
