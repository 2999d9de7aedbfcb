"""A fast and trustworthy FreeCell solver."""

import importlib
from typing import Any

_MODULES = "errors cards moves board deals formats solver batch grading dealsets game surveys"


def __getattr__(name: str) -> Any:
    if not name.startswith("_") and name not in _MODULES.split():
        for short in _MODULES.split():
            try:
                module = importlib.import_module(f"freecell.{short}")
            except ImportError:
                continue
            if name in getattr(module, "__all__", ()):
                return getattr(module, name)
    raise AttributeError(name)
