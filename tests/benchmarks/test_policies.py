"""The trainer of the lanes' policies."""

import re
import struct

import numpy as np

from benchmarks.tuning import policies
from freecell import _core


def test_the_trainer_lists_the_fields_of_the_shipped_policies():
    text = (policies.LANES / "policies.c").read_text()
    fields = dict(re.findall(r"\.([\w.]+)=\{?([-\d,]*\d)", text)[: len(policies.SIZES) + 4])
    table = np.array(",".join(fields[name] for name in policies.SIZES).split(","), np.int8)
    reach = policies.Reach(*(int(fields[name]) for name in policies.Reach._fields))
    assert table.tobytes() + struct.pack("=BBBxH", *reach) == _core.trained_policies()[4][0]


def test_training_wins_more_deals_than_the_first_guess():
    stage = policies.CASCADES[4][0]._replace(generations=40, sample=64)
    pool = np.arange(2000) + policies.TUNING_DEALS[0]
    trained = policies.train(policies.FIRST_WEIGHTS, stage, 4, pool, np.random.default_rng(0))
    before, after = (
        policies.search(policies.entries(weights), stage.reach, 4, pool + 2000)[0].sum()
        for weights in (policies.FIRST_WEIGHTS, trained)
    )
    assert after > before
    assert ".nodes=60" in policies.as_c({4: [(policies.entries(trained), stage.reach)]}, "")
