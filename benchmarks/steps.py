"""Times a step of random play on Board beside python-chess's: list the moves, make one, take a key.

Each side plays games of up to 100 steps, in turns, and the medians are compared.
"""

import argparse
import random
import statistics
import time
from collections.abc import Callable

import chess

import freecell

STEPS_A_GAME = 100


def play_freecell(games: int, rng: random.Random) -> int:
    steps = 0
    for number in range(1, games + 1):
        board = freecell.deal(number)
        for _ in range(STEPS_A_GAME):
            if not (moves := board.legal_moves()):
                break
            board = board.play(rng.choice(moves))
            board.key()
            steps += 1
    return steps


def play_chess(games: int, rng: random.Random) -> int:
    steps = 0
    for _ in range(games):
        board = chess.Board()
        for _ in range(STEPS_A_GAME):
            if not (moves := list(board.legal_moves)):
                break
            board.push(rng.choice(moves))
            board._transposition_key()  # far quicker than its Zobrist hash
            steps += 1
    return steps


def seconds_a_step(play: Callable[[int, random.Random], int], games: int, seed: int) -> float:
    began = time.process_time()
    steps = play(games, random.Random(seed))
    return (time.process_time() - began) / steps


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repeat", type=int, default=7)
    seeds = range(parser.parse_args().repeat)
    pairs = [
        (seconds_a_step(play_freecell, 5000, seed), seconds_a_step(play_chess, 50, seed))
        for seed in seeds
    ]
    ours, theirs = (1e6 * statistics.median(times) for times in zip(*pairs, strict=True))
    print(f"freecell {ours:.2f} µs a step, python-chess {theirs:.1f} µs: {theirs / ours:.0f}x")


if __name__ == "__main__":
    main()
