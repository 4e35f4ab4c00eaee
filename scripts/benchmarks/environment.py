"""Steps of the reinforcement-learning environments, each with its observation and mask."""

import random
from collections.abc import Iterator

from benchmarks.timing import Row, per_cpu_second
from pr_cli.env import env, gym_env

GAMES = 25


def multi_agent_steps() -> int:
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
    table, rng, steps = gym_env(["greedy"] * 3), random.Random(1), 0
    for seed in range(GAMES):
        _, info = table.reset(seed=seed)
        terminated = False
        while not terminated:
            _, _, terminated, _, info = table.step(rng.choice(info["action_mask"].nonzero()[0]))
            steps += 1
    return steps


def measure() -> Iterator[Row]:
    multi_agent, single_agent = per_cpu_second(multi_agent_steps, single_agent_steps)
    yield Row("PettingZoo environment", multi_agent, "steps/s", "at least 20,000")
    yield Row("Gymnasium environment against three greedy", single_agent, "steps/s")
