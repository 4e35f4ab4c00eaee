"""The shipped network, for `Game.evaluate` and `Game.placements`."""

import threading

from pr_cli.ai.network import Network
from pr_cli.api.weights import shipped_weights


class _ForEachThread(threading.local):
    """Holds a `network` for each thread, since two threads cannot share one."""

    def __init__(self) -> None:
        self.network = Network(shipped_weights())


SHIPPED = _ForEachThread()
