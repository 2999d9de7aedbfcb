"""Check that following hints wins catalog deals, and time the hints. Exits 1 on any failure.

Each deal is played twice: from the start, and after some hints, random moves and undoing back to
the last winnable position. Every other deal has autoplay on. Two deals in every twenty are saved
and loaded before each hint and each move.
"""

import argparse
import random
import statistics
import sys
import time

from tqdm import tqdm

from freecell.dealsets import catalog
from freecell.errors import FreeCellError
from freecell.game import Game


def timed_hint(game: Game, times: list[float]) -> None:
    start = time.process_time()
    game.hint()
    times.append(time.process_time() - start)


def follow(game: Game, reload: bool) -> None:
    """Play hints to a win, or raise RuntimeError."""
    seen = set()
    while not game.board.is_won():
        key = frozenset(game.board.columns), frozenset(game.board.cells)
        if key in seen:
            raise RuntimeError("hints came back to a position")
        seen.add(key)
        game = Game.from_json(game.to_json()) if reload else game
        move = game.hint()
        if move is None:
            raise RuntimeError("no hint in a winnable position")
        game = Game.from_json(game.to_json()) if reload else game
        game.play(move)


def stray(game: Game, rng: random.Random) -> int:
    """Play hints, then random moves; undo to the last winnable position and return how far."""
    for _ in range(rng.randrange(20)):
        if move := game.hint():
            game.play(move)
    for _ in range(rng.randint(1, 30)):
        if legal := game.board.legal_moves():
            game.play(rng.choice(legal))
    undos = game.last_winnable()
    if undos is None:
        raise RuntimeError("a catalog deal was called lost from the start")
    for _ in range(undos - 1):
        game.undo()
    if undos:
        if game.hint() is not None:
            raise RuntimeError("a later position was winnable too")
        game.undo()
    return undos


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    rng = random.Random(args.seed)
    numbers = rng.sample([deal.number for deal in catalog()], args.deals)
    times: list[float] = []
    failed = rescued = 0
    for index, number in enumerate(tqdm(numbers, unit="deal", disable=None)):
        try:
            for strays in (False, True):
                game = Game(number, autoplay=index % 2 == 1)
                rescued += strays and stray(game, rng) > 0
                timed_hint(game, times)
                follow(game, reload=index % 20 < 2)
        except (FreeCellError, RuntimeError) as error:
            failed += 1
            print(f"deal {number}: {error}")
    print(f"{args.deals - failed:,} of {args.deals:,} deals won both ways")
    print(f"{rescued:,} were lost by the random moves and won after undoing")
    median, worst = statistics.median(times), max(times)
    print(f"first hint, CPU time: median {median * 1e3:.0f} ms, worst {worst * 1e3:.0f} ms")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
