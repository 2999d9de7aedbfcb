"""Pickles of boards, cards and moves, as earlier releases wrote them."""

import json
import pickle
from pathlib import Path

import pytest

from freecell import Card, Move, deal

DATA = Path(__file__).parent / "data"
VALUES = {
    "card": Card(10, "D"),
    "move": Move("2", "6", 4),
    "board": deal(617, cells=3).play("1a"),
    "seahaven": deal(1, rules="seahaven").play("1a"),
}


@pytest.mark.parametrize(
    ("release", "decode"), [("2644a1a", lambda text: text.encode()), ("be4b1b2", bytes.fromhex)]
)
def test_old_pickles_load(release, decode):
    pickles = json.loads((DATA / f"pickles-{release}.json").read_text())
    assert {"card", "move", "board"} <= pickles.keys()
    for name, text in pickles.items():
        loaded = pickle.loads(decode(text))
        assert loaded == VALUES[name] and hash(loaded) == hash(VALUES[name])
        assert repr(loaded) == repr(VALUES[name])
