"""Keeps the module paths of earlier releases importable, for programs and pickles that use them."""

import sys
from importlib import import_module
from importlib.machinery import ModuleSpec
from types import ModuleType

# Each old module, and the modules that hold its names now.
MOVED = {
    "_checks": ["_support.checks"],
    "_drawing": ["dealsets.drawing"],
    "_files": ["_support.files"],
    "_plan": ["game.plans"],
    "_runs": ["rules.runs"],
    "_saves": ["game.saves"],
    "_scoring": ["grading.scoring"],
    "_set_files": ["dealsets.files"],
    "_survey_file": ["surveys.file", "surveys.marks"],
    "_survey_run": ["surveys.running"],
    "_table": ["rules.table"],
    "_workers": ["batch.workers", "batch.inputs"],
    "formats.grid": ["formats.pasted.grid"],
    "formats.layout": ["formats.reading"],
    "formats.notation": ["formats.solutions.script", "formats.solutions.texts"],
    "formats.solvitaire": ["formats.strict.documents", "formats.strict.json_boards"],
    "formats.tidying": ["formats.lines.tidying"],
    "formats.tokens": ["formats.lines.tokens", "formats.lines.classify"],
}


class _Importer:
    """Makes an old module from the names of its successors."""

    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
        package, _, old = name.partition(".")
        if package == "freecell" and old in MOVED:
            return ModuleSpec(name, self)  # type: ignore[arg-type]  # importlib.abc is slow to load
        return None

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        for new in reversed(MOVED[module.__name__.partition(".")[2]]):
            names = vars(import_module(f"freecell.{new}")).items()
            vars(module).update((name, value) for name, value in names if name[:2] != "__")


def install() -> None:
    """Let the old paths be imported. A module that exists is always found first."""
    sys.meta_path.append(_Importer())
