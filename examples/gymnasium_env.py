"""A Gymnasium environment over Tables, and two agents that play it. Needs gymnasium."""

from typing import Any

import gymnasium
import numpy as np
from gymnasium.utils.env_checker import check_env

import freecell

CARDS, ACTIONS, AT_HOME = 52, 364, 80


class FreeCellEnv(gymnasium.Env):
    """The observation says what each card lies on. Each card that goes home earns 1.

    An illegal action changes nothing. `info["action_mask"]` marks the legal ones.
    """

    def __init__(self, rules: str = "freecell") -> None:
        self.rules = rules
        self.observation_space = gymnasium.spaces.Box(0, AT_HOME, (CARDS,), np.uint8)
        self.action_space = gymnasium.spaces.Discrete(ACTIONS)

    def reset(self, *, seed: int | None = None, options: Any = None) -> tuple[np.ndarray, dict]:
        super().reset(seed=seed)
        number = self.np_random.integers(2**63)
        self.tables = freecell.Tables([number], rules=self.rules, scheme="random")
        return self.observe()

    def step(self, action: int) -> tuple[np.ndarray, float, bool, bool, dict]:
        before, info = self.observe()
        if info["action_mask"][action]:
            self.tables.step([action])
        after, info = self.observe()
        reward = float(np.sum(after == AT_HOME) - np.sum(before == AT_HOME))
        return after, reward, bool(self.tables.finished[0]), False, info

    def observe(self) -> tuple[np.ndarray, dict]:
        mask = self.tables.masks[0].astype(np.int8)
        return np.array(self.tables.positions[0]), {"action_mask": mask}


def play_at_random(env: gymnasium.Env, seed: int) -> float:
    """The number of cards that reach home."""
    _, info = env.reset(seed=seed)
    env.action_space.seed(seed)
    total, over = 0.0, False
    while not over:
        _, reward, ended, cut, info = env.step(env.action_space.sample(info["action_mask"]))
        total, over = total + reward, ended or cut
    return total


def copy_the_solver(env: gymnasium.Env, seed: int) -> float:
    """The same for the solver's actions, from which an agent could learn."""
    env.reset(seed=seed)
    tables = env.unwrapped.tables
    moves = freecell.solve(tables.board(0)).moves
    return sum(env.step(tables.action(0, move))[1] for move in moves)


if __name__ == "__main__":
    check_env(FreeCellEnv(), skip_render_check=True)
    env = gymnasium.wrappers.TimeLimit(FreeCellEnv(), max_episode_steps=300)
    print("A random agent sent home", [int(play_at_random(env, seed)) for seed in range(5)])
    wins = sum(copy_the_solver(env, seed) == CARDS for seed in range(5))
    print(f"The solver's pupil won {wins} of 5")
