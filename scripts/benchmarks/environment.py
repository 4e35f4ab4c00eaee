"""Benchmarks of the reinforcement-learning environments, in steps with observation and mask."""

import random
from collections.abc import Iterator
from typing import Any

import numpy as np

from benchmarks.timing import Row, per_cpu_second
from pr_cli.env import env, gym_env, vector_env

GAMES = 25
BATCH = 256


def multi_agent_steps() -> int:
    """Play random games in the PettingZoo environment, and return the number of moves made."""
    table, rng, steps = env(players=4), random.Random(1), 0
    for seed in range(GAMES):
        table.reset(seed=seed)
        for _ in table.agent_iter():
            observation, _, terminated, _, _ = table.last()
            assert observation is not None
            table.step(None if terminated else rng.choice(observation["action_mask"].nonzero()[0]))
            steps += not terminated
    return steps


def single_agent_steps() -> int:
    """Play random moves against `greedy` in the Gymnasium environment, and return their number."""
    table, rng, steps = gym_env(["greedy"] * 3), random.Random(1), 0
    for seed in range(GAMES):
        _, info = table.reset(seed=seed)
        terminated = False
        while not terminated:
            _, _, terminated, _, info = table.step(rng.choice(info["action_mask"].nonzero()[0]))
            steps += 1
    return steps


class VectorSteps:
    """A job that takes `steps` steps in a `vector_env` with `settings`, and returns the moves made.

    The random actions are chosen once, when the job is made. A call plays them again from the same
    seed, so that choosing them is not timed.
    """

    def __init__(self, steps: int, **settings: Any) -> None:
        self._table, rng = vector_env(BATCH, **settings), np.random.default_rng(1)
        self._actions = []
        self._moves = 0  # leaves out the steps that only start the next game
        (_, info), ended = self._table.reset(seed=1), np.zeros(BATCH, np.bool_)
        for _ in range(steps):
            masks = info["action_mask"]
            self._actions.append((masks * (1 + rng.random(masks.shape, np.float32))).argmax(1))
            self._moves += BATCH - int(ended.sum())
            _, _, ended, _, info = self._table.step(self._actions[-1])

    def __call__(self) -> int:
        self._table.reset(seed=1)
        for actions in self._actions:
            self._table.step(actions)
        return self._moves


def measure() -> Iterator[Row]:
    multi_agent, single_agent, every_seat, one_seat = per_cpu_second(
        multi_agent_steps, single_agent_steps, VectorSteps(1000, opponents=None), VectorSteps(400)
    )
    yield Row("PettingZoo environment", multi_agent, "steps/s", "at least 20,000")
    yield Row("Gymnasium environment against three greedy", single_agent, "steps/s")
    yield Row(f"vector_env({BATCH}, opponents=None)", every_seat, "steps/s")
    yield Row(f"vector_env({BATCH}) against three greedy", one_seat, "steps/s")
