"""Holds the solver to outside results on FreeCell's relatives.

    verdicts     against the reference verdicts for 15 games (needs FREECELL_SHARED)
    winnability  the share of uniform shuffles that can be won, against Blake and Gent (JAIR 85)
    speed        beside fc-solve (Debian: freecell-solver-bin), on the deals that it settles

A missed goal of speed is marked. A wrong verdict, a win that does not replay, a share that
disagrees or too many unknown deals make the exit code 1.
"""

import argparse
import csv
import statistics
import sys
from collections import defaultdict
from functools import partial

from _common import fc_solve, reference_file
from compare import PROOF_SEARCH, consecutive, duration, processor, require, timed

import freecell
from freecell import Board, Rules, Status

# Blake and Gent's percentage and the half-width of its 95% interval, then our default sample.
PUBLISHED = {
    "bakers_game": (75.053, 0.028, 15_000),
    "eight_off": (99.8805, 0.0022, 50_000),
    "seahaven": (89.332, 0.020, 15_000),
    "forecell": (85.617, 0.024, 30_000),
    "fan": (48.776, 0.099, 5000),
    "beleaguered_castle": (68.170, 0.099, 3000),
    "7x4": (98.857, 0.023, 20_000),
    "6x4": (61.421, 0.098, 3000),
    "5x4": (3.859, 0.040, 5000),
}
# Their solver, Solvitaire, deals Fan in rows across all 18 columns: 16 of three cards and two of
# two. The preset's 17 of three and one of one is harder, so their figure does not apply to it.
AS_PUBLISHED = {"fan": Rules(columns=18, cells=0, build="suit", fill="kings")}
# Nine games are tested at once, so each interval is wide enough for all to hold 99 times in 100.
CONFIDENCE = 0.999
TIMED_GAMES = (
    "bakers_game",
    "eight_off",
    "seahaven",
    "forecell",
    "beleaguered_castle",
    "6x4",
    "7x3",
    "9x1",
)
GOAL, MEAN_GOAL = 10, 25
BUILD_FLAGS = {"alternate": "alternate_color", "suit": "suit", "any": "rank"}
REFERENCE = {"won": Status.SOLVED, "impossible": Status.UNSOLVABLE, "unknown": Status.UNKNOWN}


def contradicts(ours: Status, theirs: Status) -> bool:
    return {ours, theirs} == {Status.SOLVED, Status.UNSOLVABLE}


def verdicts(args: argparse.Namespace) -> bool:
    games: dict[str, dict[int, Status]] = defaultdict(dict)
    with reference_file("family_verdicts.tsv").open(newline="") as file:
        for row in csv.DictReader(file, delimiter="\t"):
            games[row["game"]][int(row["deal"])] = REFERENCE[row["verdict"]]
    print(f"{'':<20}{'won':>6}{'lost':>6}{'unknown':>9}  wrong")
    total = unknown = faults = 0
    for game in args.games or games:
        require(game in games, f"the games with reference verdicts are: {', '.join(games)}")
        expected = dict(list(games[game].items())[: args.deals])
        batch = freecell.solve_many(
            expected, rules=game, keep_moves=True, workers=1, max_states=10**7
        )
        wrong = [
            number
            for (number, status), result in zip(expected.items(), batch, strict=True)
            if contradicts(result.status, status)
            or (result.moves is not None and not result.board.play(*result.moves).is_won())
        ]
        lost, left = len(batch.unsolvable), len(batch.unknown)
        print(f"{game:<20}{len(batch) - lost - left:>6}{lost:>6}{left:>9}  {wrong or 'none'}")
        total, unknown, faults = total + len(batch), unknown + left, faults + len(wrong)
    print(f"{total:,} deals: {faults} wrong, {unknown} unknown at ten million positions")
    return not faults and unknown < 0.01 * total


def winnability(args: argparse.Namespace) -> bool:
    print(f"{'':<20}{'deals':>8}{'won':>9}{'unknown':>9}{f'{CONFIDENCE:.1%} interval':>19}", end="")
    print("  published")
    passed = True
    for game in args.games or PUBLISHED:
        require(game in PUBLISHED, f"the games with a published share are: {', '.join(PUBLISHED)}")
        published, margin, size = PUBLISHED[game]
        deals = range(args.start, args.start + (args.deals or size))
        rules = AS_PUBLISHED.get(game, game)
        batch = freecell.solve_many(
            deals, rules=rules, scheme="random", mode="verdict", workers=1, max_states=10**6
        )
        won, low, high = (100 * share for share in batch.winnable(confidence=CONFIDENCE))
        unknown = len(batch.unknown) / len(batch)
        label = f"{game}, dealt across" if game in AS_PUBLISHED else game
        agrees = low - margin <= published <= high + margin and unknown < 0.03
        print(
            f"{label:<20}{len(batch):>8,}{won:>8.2f}%{unknown:>9.2%}{low:>10.2f} to {high:5.2f}"
            f"  {published} ± {margin}{'' if agrees else '  FAILED'}",
            flush=True,
        )
        passed &= agrees
    return passed


def fc_solve_verdict(board: Board, clock: str) -> tuple[Status, float]:
    """fc-solve's verdict, and its seconds less those of starting its process.

    It looks for a win first, and then runs its complete search. Its `-l lg` preset is left out
    where it breaks the rules or does worse: when building by suit or filling with kings.
    """
    rules = board.rules
    flags = (
        *("--stacks-num", rules.columns, "--freecells-num", rules.cells, "-sel"),
        *("--sequences-are-built-by", BUILD_FLAGS[rules.build]),
        *("--empty-stacks-filled-by", rules.fill),
    )
    preset = ("-l", "lg") if rules.build != "suit" and rules.fill == "any" else ()
    text, total = board.to_text().partition("Rules:")[0], 0.0
    for options, limit in ((preset, 100_000), (PROOF_SEARCH, 300_000)):
        search = partial(fc_solve, *flags, *options, "-mi", board=text)
        seconds, output = timed(partial(search, limit), 1, clock)
        total += seconds - timed(partial(search, 1), 1, clock)[0]
        if "is solveable" in output:
            return Status.SOLVED, total
    return Status.UNSOLVABLE if "I could not solve" in output else Status.UNKNOWN, total


def speed(args: argparse.Namespace) -> bool:
    deals = consecutive(args, args.deals or 60)
    print(f"{processor()}. Each time is for one deal, on the {args.clock} clock.")
    print(f"{'':<20}{'settled':>9}{'freecell':>10}{'fc-solve':>10}{'speed':>9}")
    ratios = []
    for game in args.games or TIMED_GAMES:
        require(Rules.named(game).runs == "limited", "fc-solve proves nothing with unlimited runs")
        found = {n: fc_solve_verdict(freecell.deal(n, rules=game), args.clock) for n in deals}
        settled = [n for n in deals if found[n][0] is not Status.UNKNOWN]
        require(bool(settled), f"fc-solve settled no deal of {game}")
        theirs = statistics.mean(found[n][1] for n in settled)
        job = partial(freecell.solve_many, settled, rules=game, workers=1)
        seconds, batch = timed(job, 1, args.clock)
        differing = [
            n for n, ours in zip(settled, batch.status, strict=True) if ours != found[n][0]
        ]
        require(not differing, f"fc-solve's verdicts differ in {game}: {differing}")
        ratios.append(theirs * len(settled) / seconds)
        print(
            f"{game:<20}{f'{len(settled)}/{len(deals)}':>9}{duration(seconds / len(settled)):>10}"
            f"{duration(theirs):>10}{ratios[-1]:>8.1f}x{'' if ratios[-1] >= GOAL else '  MISSED'}",
            flush=True,
        )
    if min(ratios) > 0:  # on a few easy deals, fc-solve's time can be lost in the noise
        mean = statistics.geometric_mean(ratios)
        print(f"{'geometric mean':<49}{mean:>8.1f}x{'' if mean >= MEAN_GOAL else '  MISSED'}")
    return True


CHECKS = {check.__name__: check for check in (verdicts, winnability, speed)}


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("check", choices=CHECKS)
    parser.add_argument("games", nargs="*", metavar="GAME", help="only these games")
    parser.add_argument("--deals", type=int, metavar="N", help="of each game")
    parser.add_argument(
        "--start", type=int, default=1001, metavar="N", help="the first deal, except for verdicts"
    )
    parser.add_argument(
        "--clock", choices=("wall", "cpu"), default="wall", help="cpu suits a busy machine"
    )
    args = parser.parse_args()
    sys.exit(0 if CHECKS[args.check](args) else 1)


if __name__ == "__main__":
    main()
