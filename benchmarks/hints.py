"""Check that following hints wins catalog deals, and in how many moves. Exits 1 on any failure.

Each deal is played three times: as the catalog's deal, as a bare board, and after some hints,
random moves and undoing back to the last winnable position. Every other deal has autoplay on. Two
deals in every twenty are saved and loaded before each hint and each move.
"""

import argparse
import random
import statistics
import sys
import time
from collections.abc import Callable
from functools import partial

from tqdm import tqdm

from freecell.dealsets import catalog
from freecell.errors import FreeCellError
from freecell.game import Game
from freecell.solver import solve


def cpu_time(action: Callable[[], object]) -> float:
    start = time.process_time()
    action()
    return time.process_time() - start


def follow(game: Game, reload: bool) -> int:
    """Play hints to a win and count the moves, or raise RuntimeError."""
    seen = set()
    while not game.board.is_won():
        key = game.board.key()
        if key in seen:
            raise RuntimeError("hints came back to a position")
        seen.add(key)
        game = Game.from_json(game.to_json()) if reload else game
        move = game.hint()
        if move is None:
            raise RuntimeError("no hint in a winnable position")
        game = Game.from_json(game.to_json()) if reload else game
        game.play(move)
    return len(game.moves)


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
    hints, solves, over_par = [], [], []
    failed = rescued = 0
    for index, deal in enumerate(tqdm(rng.sample(catalog(), args.deals), disable=None)):
        autoplay, reload, par = index % 2 == 1, index % 20 < 2, deal.par or 0
        graded, bare, strayed = (Game(it, autoplay=autoplay) for it in (deal, deal.board, deal))
        try:
            if follow(graded, reload) > par:
                raise RuntimeError("hints did not meet the par")
            hints.append(cpu_time(bare.hint))
            solves.append(cpu_time(partial(solve, deal)))
            over_par.append(follow(bare, reload) - par)
            rescued += stray(strayed, rng) > 0
            follow(strayed, reload)
        except (FreeCellError, RuntimeError) as error:
            failed += 1
            print(f"deal {deal.number}: {error}")
    print(f"{args.deals - failed:,} of {args.deals:,} deals won all three ways, and met their par")
    print(f"{rescued:,} were lost by the random moves and won after undoing")
    print(f"from a bare board, hints end {statistics.mean(over_par):+.2f} moves from par")
    hint, short = (1e3 * statistics.median(times) for times in (hints, solves))
    print(f"median CPU time: {hint:.1f} ms for its first hint, {short:.1f} ms for a short solve")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
