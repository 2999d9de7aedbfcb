"""The public names, and the calls that released programs make, which must keep working."""

import ast
import inspect
import operator
import re
import subprocess
import sys
from pathlib import Path

import pytest

import freecell

LIMITS = f"max_states=None, max_memory={2**30}, timeout=None"
POOL = "workers=None, progress=None"

# As release be4b1b2 has them. Options may be added, and `scheme` may default to the deal's own.
SIGNATURES = {
    "deal": "number, *, cells=None, rules=None, scheme='microsoft'",
    "read_boards": "path, *, cells=None, rules=None, layout='auto', scheme='microsoft'",
    "Board.parse": "text, *, cells=None, rules=None, layout='auto'",
    "Board.legal_moves": "self",
    "Board.max_run": "self, *, to_empty=False",
    "Board.play": "self, *moves",
    "Board.safe_moves": "self",
    "Board.expand": "self, moves",
    "Board.with_cells": "self, cells",
    "Board.is_won": "self",
    "Board.to_text": "self",
    "Board.to_svg": "self, *, move=None",
    "Board.key": "self",
    "Rules": "*, columns=8, cells=4, build='alternate', fill='any', runs='limited', "
    "dealing='across'",
    "Rules.named": "name",
    "Move": "source, target, count=1",
    "solve": f"board, *, cells=None, rules=None, mode='short', {LIMITS}, on_bounds=None",
    "is_solvable": f"board, *, cells=None, rules=None, {LIMITS}",
    "prove": f"board, path, *, cells=None, rules=None, {LIMITS}",
    "check_proof": f"path, *, max_memory={2**30}",
    "min_cells": f"board, *, rules=None, {LIMITS}",
    "min_cells_many": f"deals, *, rules=None, scheme='microsoft', {POOL}, {LIMITS}",
    "solve_many": "deals, *, cells=None, rules=None, scheme='microsoft', mode='fast', "
    f"keep_moves=False, {POOL}, {LIMITS}",
    "Batch.to_csv": "self, path",
    "Batch.to_dict": "self",
    "Batch.winnable": "self, *, confidence=0.95",
    "Batch.records": "self",
    "encode": "boards_or_deals, *, cells=None, rules=None, scheme='microsoft'",
    "decode": "array, *, cells=None, rules=None",
    "Tables": "array_or_boards_or_deals, *, cells=None, rules=None, scheme='microsoft'",
    "Tables.step": "self, actions",
    "Tables.reset": "self, games=None, starts=None",
    "Tables.board": "self, game",
    "Tables.move": "self, game, action",
    "Tables.action": "self, game, move",
    "verify": "board, text, *, cells=None, rules=None, dialect=None",
    "verify_file": "path, *, cells=None, rules=None, scheme='microsoft', dialect=None",
    "find_deal": "board",
    "format_moves": "board, moves, *, style='standard', cells=None, rules=None",
    "analyse": f"board, *, cells=None, rules=None, {LIMITS}",
    "grade": f"board, *, cells=None, rules=None, {LIMITS}",
    "grade_many": f"deals, *, cells=None, rules=None, scheme='microsoft', {POOL}, {LIMITS}",
    "generate": "*, easy=0, medium=0, hard=0, cells=None, rules=None, par=False, seed=None, "
    f"deals=None, exclude=None, {POOL}",
    "catalog": "",
    "DealSet.save": f"self, path, *, layouts=False, solutions=False, {POOL}",
    "DealSet.load": "path",
    "DealSet.pick": "self, level, *, seed=None",
    "DealSet.daily": "self, date, level=None",
    "DealSet.get": "self, number",
    "Game": "board, *, cells=None, rules=None, autoplay=False",
    "Game.new": "level='medium', *, seed=None, autoplay=False, deals=None, cells=None, rules=None",
    "Game.play": "self, move",
    "Game.undo": "self",
    "Game.redo": "self",
    "Game.restart": "self",
    "Game.hint": f"self, *, {LIMITS}",
    "Game.best_move": "self, place, count=1",
    "Game.auto_finish": "self",
    "Game.last_winnable": f"self, *, {LIMITS}",
    "Game.to_json": "self",
    "Game.from_json": "text",
    "survey": "deals, path, *, cells=None, rules=None, scheme='microsoft', workers=None, "
    f"executor=None, retry_unknown=False, repair=False, progress=None, {LIMITS}",
    "Survey.open": "path",
    "Survey.deals": "self, status",
}

INPUT_ERRORS = [
    "BoardError",
    "DealSetError",
    "IllegalMoveError",
    "NotationError",
    "ProofError",
    "SurveyError",
    "UnsolvableError",
]
OTHER_NAMES = [
    *("GRADER_VERSION", "MAX_CELLS", "MAX_DEAL", "__version__"),
    *("BoardWarning", "FreeCellError", "UndecidedError"),
    *("Card", "Grade", "GradedDeal", "Grades", "Level"),
    *("Place", "Result", "Status", "Verification"),
]


def test_the_public_names():
    expected = {name.partition(".")[0] for name in SIGNATURES} | {*INPUT_ERRORS, *OTHER_NAMES}
    assert expected <= set(freecell.__all__)
    found = {name for name in dir(freecell) if not inspect.ismodule(getattr(freecell, name))}
    assert {name for name in found if name[0] != "_"} | {"__version__"} == set(freecell.__all__)


def parameters(name):
    return inspect.signature(operator.attrgetter(name)(freecell)).parameters


@pytest.mark.parametrize("name", SIGNATURES)
def test_a_released_call_still_works(name):
    released = inspect.signature(eval(f"lambda {SIGNATURES[name]}: None")).parameters
    now = parameters(name)
    for position, (option, old) in enumerate(released.items()):
        assert now[option].kind == old.kind or option == "self"
        assert old.kind == old.KEYWORD_ONLY or list(now)[position] == option
        assert old.default in (now[option].default, old.empty) or now[option].default is None
    added = [now[option] for option in now.keys() - released.keys()]
    assert all(option.default is not option.empty for option in added)


@pytest.mark.parametrize("name", SIGNATURES)
def test_a_call_that_takes_a_deal_number_takes_its_scheme(name):
    first = next(iter(parameters(name)), None)
    takes_deals = first in ("number", "board", "deals") and name != "DealSet.get"
    assert "scheme" in parameters(name) or not takes_deals


def test_every_error_is_exported():
    defined = {name for name, value in vars(freecell.errors).items() if inspect.isclass(value)}
    assert defined <= set(freecell.__all__)


def test_a_package_only_exports():
    for path in Path(freecell.__file__).parent.glob("*/**/__init__.py"):
        tree = ast.parse(path.read_text())
        assert not [node for node in tree.body if isinstance(node, ast.ClassDef)], path
        functions = {node.name for node in tree.body if isinstance(node, ast.FunctionDef)}
        assert functions <= {"__getattr__", "__dir__"}, path


def test_the_errors_bases():
    for name in INPUT_ERRORS:
        assert {freecell.FreeCellError, ValueError} <= set(getattr(freecell, name).__mro__)
    assert issubclass(freecell.UndecidedError, freecell.FreeCellError)
    assert not issubclass(freecell.UndecidedError, ValueError)


def test_the_enums_and_constants():
    assert freecell.Status.__members__ == {"UNKNOWN": 0, "SOLVED": 1, "UNSOLVABLE": 2}
    assert list(freecell.Level) == ["easy", "medium", "hard"]
    assert set(freecell.Place) == {*map(str, range(1, 19)), *"abcdefgklmh"}
    assert (freecell.MAX_CELLS, freecell.MAX_DEAL) == (10, 8_589_934_591)


def test_importing_loads_no_extra():
    script = "import sys; from freecell import *; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    extras = {"matplotlib", "starlette", "uvicorn", "dask", "distributed", "tqdm"}
    assert "freecell._core" in loaded
    assert not {*extras, "freecell.web", "freecell.cli"} & set(loaded)


def test_solving_one_deal_loads_no_numpy():
    script = "import sys, freecell; freecell.solve(1); print('numpy' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "False\n"


def test_the_stub_lists_the_public_names():
    stub = {}
    exec(Path(freecell.__file__).with_suffix(".pyi").read_text(), stub)
    assert sorted(stub["__all__"]) == sorted(freecell.__all__)
    assert all(stub[name] is getattr(freecell, name) for name in freecell.__all__)


def test_a_compiled_module_imports_only_the_game():
    """import-linter cannot see their imports. Board's text methods alone call upward."""
    below = {
        "_engine",
        "_support",
        "errors",
        "cards",
        "moves",
        "rules",
        "layouts",
        "wording",
        "board",
    }
    package = Path(freecell.__file__).parent
    for path in [*package.rglob("*.pyx"), *package.rglob("*.pxi")]:
        text = path.read_text().replace("from freecell.formats import board_methods", "")
        used = set(re.findall(r"from freecell\.(\w+)", text))
        assert used <= {*below, path.parent.name}, path
