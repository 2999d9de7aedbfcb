"""What threads may share. `.ci/installs` also runs this on a Python with no GIL."""

import random
import threading
from concurrent.futures import ThreadPoolExecutor

import freecell

THREADS = 4


def together(work):
    """The results of `work(index)` in threads that start at the same moment."""
    start = threading.Barrier(THREADS)

    def run(index):
        start.wait()
        return work(index)

    with ThreadPoolExecutor(THREADS) as pool:
        return list(pool.map(run, range(THREADS)))


def test_boards_and_moves_are_shared():
    boards = [freecell.deal(number, rules="14x9") for number in range(1, 200)]

    def play(_):
        rng, seen = random.Random(1), []
        for board in boards:
            for _ in range(20):
                moves = board.legal_moves()
                seen.append((board.columns, hash(board), *map(id, moves)))
                board = board.play(*moves and [rng.choice(moves)])
        return seen

    first, *others = together(play)
    assert others == [first] * (THREADS - 1)


def test_each_search_has_a_solver_to_itself():
    expected = [freecell.solve(number).moves for number in range(1, 21)]
    found = together(lambda _: [freecell.solve(number).moves for number in range(1, 21)])
    assert found == [expected] * THREADS


def test_workers_keep_each_deals_own_moves():
    def solve(index):
        deals = range(1 + 3000 * index, 3001 + 3000 * index)
        return freecell.solve_many(deals, keep_moves=True, workers=THREADS)

    for batch in together(solve):
        assert all(result.board.play(*result.moves).is_won() for result in batch if result)


def test_no_step_of_shared_tables_is_lost():
    tables = freecell.Tables(range(1, 2001), cells=10)
    last_cards = [[column[-1] for column in tables.board(game).columns] for game in range(2000)]
    actions = [
        [tables.action(game, f"{column + 1}a") for game in range(2000)] for column in range(THREADS)
    ]
    together(lambda column: tables.step(actions[column]))
    for game, cards in enumerate(last_cards):
        assert set(tables.board(game).cells) - {None} == set(cards[:THREADS])


def test_a_hint_may_run_while_the_player_moves():
    game = freecell.Game(617)

    def act(index):
        for _ in range(10):
            if index:
                game.hint()
            elif not game.undo():
                game.play("1a")

    together(act)
    assert freecell.Game.from_json(game.to_json()).board == game.board
