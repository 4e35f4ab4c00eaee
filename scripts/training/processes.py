"""What the processes that play the training games run."""

import multiprocessing
import os
import random
import threading
import time
from collections.abc import Iterator

import numpy as np

from pr_cli.ai.network import Network
from pr_cli.api import weights
from training.inputs import Arrays
from training.samples import samples_of, surprises
from training.schedule import Stage
from training.selfplay import new_game, play, random_order


def end_with_parent() -> None:
    """Start a thread that ends this process when its parent ends.

    A pool's worker would otherwise wait for ever on a parent that was killed.
    """

    def watch() -> None:
        parent = multiprocessing.parent_process()
        assert parent
        parent.join()
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


def _samples_of_game(network: Network, stage: Stage, rng: random.Random) -> Iterator[Arrays]:
    """Yield the samples of one new game of `stage`, and then those of its restart if it has one."""
    state = new_game(rng)
    order = random_order(state, rng) if rng.random() < stage.orders else None
    decisions = play(state, network, stage.effort, rng, order)
    yield samples_of(state, decisions, stage.softness, stage.focus)
    if rng.random() < stage.restarts:
        state = decisions[surprises(decisions).argmax()].position.state.copy()
        if decisions := play(state, network, stage.effort, rng):
            yield samples_of(state, decisions, stage.softness, stage.focus)


def play_round(data: bytes, stage: Stage, games: range) -> tuple[Arrays, float]:
    """Play the games of `stage` that are numbered `games`, with the encoded weights `data`.

    Return their samples, and the CPU seconds that they took. A game's number is its random seed.
    """
    began = time.process_time()
    network = Network(weights.decode(data).layers)
    parts = [
        each for game in games for each in _samples_of_game(network, stage, random.Random(game))
    ]
    samples = {name: np.concatenate([part[name] for part in parts]) for name in parts[0]}
    return samples, time.process_time() - began
