"""What the processes that play the training games run."""

import multiprocessing
import os
import random
import threading
import time

import numpy as np

from pr_cli.ai.network import Network
from pr_cli.api import weights
from training.inputs import Arrays
from training.samples import samples_of
from training.selfplay import Effort, play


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


def play_round(data: bytes, effort: Effort, softness: float, games: range) -> tuple[Arrays, float]:
    """Play the games numbered `games` with the encoded weights `data`.

    Return their samples, and the CPU seconds that they took. A game's number is its random seed.
    """
    began = time.process_time()
    network = Network(weights.decode(data).layers)
    parts = [samples_of(*play(network, effort, random.Random(game)), softness) for game in games]
    samples = {name: np.concatenate([part[name] for part in parts]) for name in parts[0]}
    return samples, time.process_time() - began
