"""check.c refuses planted faults and hostile files, and misses no move of the naive model."""

import io
import lzma
import os
import random
import shutil
import subprocess
import zlib
from contextlib import suppress
from itertools import islice, product
from pathlib import Path

import pytest

import freecell
from freecell import ProofError, Rules, UndecidedError, check_proof
from tests import naive, strategies
from tests.certificates import model
from tests.certificates.model import Certificate, certify, check

STORED = (Path(__file__).parents[1] / "data" / "11982-v1.proof").read_bytes()
MUTANTS = int(os.environ.get("FREECELL_MUTANTS", 2000))


@pytest.fixture(scope="module")
def proof():
    return certify(freecell.deal(11982))


def small_proofs(rng, cards, most, **play):
    """Endless certificates of endgames, each with 3 to `most` records."""
    while True:
        rules = Rules(columns=rng.randint(4, 5), cells=rng.randint(0, 2), **play)
        board = strategies.scattered(rng, rng.randint(*cards), rules=rules)
        with suppress(freecell.FreeCellError):
            certificate = certify(board, max_states=10 * most)
            if 3 <= len(certificate.records) <= most:
                yield certificate


def needed_records(certificate):
    """The records that alone hold the start, or the result of some move from another record."""
    start, records = certificate
    results = {(None, model.describe(model.settled(start)))}
    for record in records:
        for position in islice(model.positions(start, record), 12):
            results |= {
                (record, model.describe(model.settled(p))) for p in model.successors(position)
            }
    for source, exact in results:
        holders = [record for record in records if model.includes(record, exact)]
        assert holders, "the checker accepted a list that a move leaves"
        if len(holders) == 1 and holders != [source]:
            yield holders[0]


@pytest.mark.parametrize(("build", "fill", "runs"), list(product(*model.RULES)))
def test_every_record_that_the_naive_model_needs_is_missed(build, fill, runs):
    rng = random.Random(build + fill + runs)
    proofs = small_proofs(rng, (12, 30), 40, build=build, fill=fill, runs=runs)
    missed = 0
    for certificate in islice(proofs, 12 if build == "alternate" else 5):
        for record in set(needed_records(certificate)):
            with pytest.raises(ProofError, match="not in its list|leads out"):
                check(certificate.without(record).encode())
            missed += 1
    assert missed > 10


def move_graph(start, most):
    """Each position that play reaches, with those that follow it; None if there are too many."""
    graph, waiting = {}, [model.settled(start)]
    while waiting and len(graph) <= most:
        position = waiting.pop()
        if (record := model.describe(position)) not in graph:
            following = [model.settled(each) for each in model.successors(position)]
            graph[record] = set(map(model.describe, following))
            waiting += following
    return None if waiting else graph


def reached(graph, avoiding):
    found, waiting = set(), [next(iter(graph))]
    while waiting:
        if (record := waiting.pop()) != avoiding and record not in found:
            found.add(record)
            waiting += graph[record]
    return sorted(found)


@pytest.mark.parametrize(("build", "fill", "runs"), list(product(*model.RULES)))
def test_the_naive_models_own_list_passes_only_whole(build, fill, runs):
    rng = random.Random(build + fill + runs)
    proofs = small_proofs(rng, (16, 36), 40, build=build, fill=fill, runs=runs)
    graphs = ((start, move_graph(start, 20)) for start, _ in proofs)
    for start, graph in islice(((start, graph) for start, graph in graphs if graph), 6):
        assert naive.from_board(check(Certificate(start, sorted(graph)).encode())) == start
        for record in graph:
            with pytest.raises(ProofError, match="not in its list|leads out"):
                check(Certificate(start, reached(graph, avoiding=record)).encode())


def test_a_missing_record(proof):
    assert check(proof.encode()) == freecell.deal(11982)
    outlines = [record for record in proof.records if model.LOOSE in record]
    with pytest.raises(ProofError, match="leads out"):
        check(proof.without(outlines[-1]).encode())
    with pytest.raises(ProofError, match="not in its list"):
        check(proof._replace(records=[]).encode())


@pytest.mark.parametrize("number", [1, 11981, 146692])
def test_another_start(proof, number):
    with pytest.raises(ProofError, match="not in its list|leads out"):
        check(proof._replace(start=naive.microsoft_deal(number)).encode())


@pytest.mark.parametrize(
    "rules", ["cells=5", "columns=9", "build=any", "runs=unlimited", "build=any cells=0"]
)
def test_other_rules(proof, rules):
    rules = Rules.named(rules)
    start = proof.start._replace(
        columns=proof.start.columns + ((),) * (rules.columns - 8),
        cells=(None,) * rules.cells,
        rules=naive.Rules(rules.build, rules.fill, rules.runs),
    )
    with pytest.raises(ProofError, match="leads out|malformed"):
        check(proof._replace(start=start).encode())


def test_a_win_cannot_be_listed():
    start = naive.Position((("KS",), (), (), ()), (), (13, 13, 13, 12))
    with pytest.raises(ProofError, match="as good as won"):
        check(Certificate(start, [model.describe(start)]).encode())
    with pytest.raises(ProofError, match="out of order"):
        check(Certificate(start, [bytes(52)]).encode())


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        (lambda start: {"columns": (start.columns[0] * 2, *start.columns[1:])}, "not a legal"),
        (lambda start: {"columns": ((), *start.columns[1:])}, "not a legal"),
        (lambda start: {"cells": ("KC", None, None, None)}, "not a legal"),
        (lambda start: {"cells": (None,) * 11}, "rules are unknown"),
        (lambda start: {"columns": start.columns + ((),) * 11}, "rules are unknown"),
    ],
)
def test_an_impossible_start(proof, fault, cause):
    with pytest.raises(ProofError, match=cause):
        check(Certificate(proof.start._replace(**fault(proof.start)), []).encode())


def greedy_xz():
    """A stream whose header asks for a dictionary of 4 GiB."""
    data = bytearray(lzma.compress(model.TITLE))
    data[16] = 40
    data[20:24] = zlib.crc32(data[12:20]).to_bytes(4, "little")
    return bytes(data)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "cut short"),
        (STORED[:3000], "cut short"),
        (STORED[:-1], "cut short"),
        (STORED + b"\0", "after its xz stream"),
        (STORED + STORED, "after its xz stream"),
        (lzma.decompress(STORED), "xz stream"),
        (lzma.compress(lzma.decompress(STORED)[:-1]), "cut short"),
        (lzma.compress(lzma.decompress(STORED) + b"\x34"), "after its last record"),
        (lzma.compress(b"FreeCell certificate 2\n"), "not version 1"),
        (lzma.compress(bytes(100)), "does not start as"),
    ],
    ids=range(10),
)
def test_a_bad_file(data, cause):
    with pytest.raises(ProofError, match=cause):
        check_proof(io.BytesIO(data))


def test_an_oversized_file_is_not_checked_and_not_called_false(proof):
    with pytest.raises(UndecidedError, match="not checked: it takes over 128 MiB"):
        check_proof(io.BytesIO(greedy_xz()))
    header = Certificate(proof.start, []).encode()[:-4]
    with pytest.raises(UndecidedError, match="needs a max_memory of 1,025 MiB"):
        check(header + (2**25 + 1).to_bytes(4, "big"))
    with pytest.raises(UndecidedError, match="memory limit"):
        check(header + b"\xff" * 4, max_memory=2**64)
    with pytest.raises(UndecidedError, match="memory limit"):
        check(proof.encode(), max_memory=32 * len(proof.records) - 1)
    assert check(proof.encode(), max_memory=32 * len(proof.records)) == freecell.deal(11982)


@pytest.mark.parametrize("filler", [b"\0", b"\x34", b"\0\1", b"\0\1\x34"])
def test_a_long_repetition_is_refused_at_its_start(proof, filler):
    header = Certificate(proof.start, []).encode()[:-4] + (2**20).to_bytes(4, "big")
    stream = lzma.LZMACompressor(preset=0)
    # The stream has no end, so reading it all would give another complaint.
    data = stream.compress(header + filler * 100 + random.Random(1).randbytes(300_000))
    with pytest.raises(ProofError, match="malformed|out of order"):
        check_proof(io.BytesIO(data))


def test_an_error_in_reading_is_passed_on():
    class Failing(io.BytesIO):
        def read(self, size):
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        check_proof(Failing())


def mutate(data, rng):
    """Change, swap, drop or repeat a few bytes, most often of the rules and the start."""
    data = bytearray(data)
    for _ in range(rng.choice([1, 1, 2, 4])):
        i, j = (rng.randrange(23, min(len(data), rng.choice([28, 70, 2**20]))) for _ in "ij")
        match rng.randrange(6):
            case 0:
                data[i], data[j] = data[j], data[i]
            case 1:
                data.insert(j, data.pop(i))
            case 2:
                data[i : i + rng.randrange(3)] = data[j : j + rng.randrange(3)]
            case 3:
                data[i] = rng.randrange(256)
            case 4:
                data[i] = rng.randrange(13)
            case 5:
                data[24] = (
                    data[24] + 1
                ) % 256  # one more cell, if the byte for it lands among the cells
                data.insert(rng.randrange(40, 70), model.NONE)
    return bytes(data)


def test_no_altered_file_proves_a_winnable_position():
    """.ci/sanitize runs this under the sanitizers, and FREECELL_MUTANTS makes it longer."""
    rng = random.Random(1)
    seeds = [
        next(small_proofs(rng, (14, 30), 100, build=build, fill=fill, runs=runs)).encode()
        for build, fill, runs in product(*model.RULES)
        for _ in range(1 + MUTANTS // 10_000)
    ]
    accepted = set()
    for _ in range(MUTANTS):
        with suppress(ProofError, UndecidedError):
            accepted.add(check(mutate(rng.choice(seeds), rng)))
    assert len(accepted) > len(seeds)
    assert not any(map(freecell.is_solvable, accepted))


def test_it_builds_and_runs_alone(tmp_path):
    if shutil.which("cc") is None:
        pytest.skip("there is no C compiler")
    shutil.copy(Path(freecell.certificates.__file__).with_name("check.c"), tmp_path)
    flags = ["-std=c99", "-pedantic", "-Wall", "-Wextra", "-Werror"]
    subprocess.run(["cc", *flags, "check.c", "-o", "check"], cwd=tmp_path, check=True)

    def run(data, *args):
        done = subprocess.run([tmp_path / "check", *args], input=data, capture_output=True)
        return done.returncode, done.stdout.decode()

    for certificate in islice(small_proofs(random.Random(1), (14, 30), 100, fill="kings"), 5):
        code, text = run(certificate.encode())
        assert code == 0
        _, homes, *places, rules = text.splitlines()
        *lines, _ = strategies.to_board(certificate.start).to_text().splitlines()
        assert (sorted(homes.split()), places) == (sorted(lines[0].split()), lines[1:])
        assert rules.endswith("build=alternate fill=kings runs=limited")
    assert run(lzma.decompress(STORED), "1")[0] == 0
    assert run(lzma.decompress(STORED)[:-1]) == (1, "Invalid certificate: it is cut short.\n")
    header = Certificate(certificate.start, []).encode()[:-4]
    assert run(header + (2**20).to_bytes(4, "big"), "1")[0] == 3
    assert run(b"", "much")[0] == 2
