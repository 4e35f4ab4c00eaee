"""Playing one batch on a machine of a cluster, as a task of its Dask worker.

A Dask worker runs its tasks as threads, and a bot must not bring it down. So the batch is played
by a worker process of our own, as at home.
"""

import pickle
from collections.abc import Callable
from functools import partial
from pathlib import Path, PureWindowsPath
from tempfile import TemporaryDirectory

import attrs

from pr_cli.arena.executors.batches import TICK
from pr_cli.arena.executors.pool import CLOSING_TIME, playing_batches
from pr_cli.arena.executors.runner import PlayedGame, RunSettings
from pr_cli.processes.worker import Worker
from pr_cli.util.errors import InputError

_MAX_PRINTED = 10_000  # characters


def play_batch(request: bytes, is_cancelled: Callable[[], bool]) -> tuple[bytes, str]:
    """Return the games of `request`, pickled, and the end of what their bots have printed.

    An InputError comes in place of the games. Play stops soon after `is_cancelled` returns True.
    """
    settings, files, batch = pickle.loads(request)
    reply: list[PlayedGame] | InputError = []
    printed = ""

    def keep(text: str) -> None:
        nonlocal printed
        printed = (printed + text)[-_MAX_PRINTED:]

    with TemporaryDirectory(prefix="pr-cli-") as folder:
        worker = Worker(partial(playing_batches, _with_copies(settings, files, Path(folder))), keep)
        try:
            worker.send(batch)
            while not is_cancelled():
                if worker.wait(TICK):
                    reply = worker.receive()
                    break
        except InputError as error:
            reply = error
        finally:
            worker.close(CLOSING_TIME)
    return pickle.dumps(reply), printed.rstrip()


def _with_copies(settings: RunSettings, files: dict[str, bytes], folder: Path) -> RunSettings:
    """Write the bots' files, each in a folder of its own, and seat those."""
    copies = {}
    for number, (path, code) in enumerate(files.items()):
        copy = folder / str(number) / PureWindowsPath(path).name  # which knows both slashes
        copy.parent.mkdir()
        copy.write_bytes(code)
        copies[path] = str(copy)
    bots = [attrs.evolve(b, target=copies.get(b.target, b.target)) for b in settings.plan.bots]
    # A hash covers a bot's neighbours, which are not beside the copy.
    plan = attrs.evolve(settings.plan, bots=tuple(bots))
    return attrs.evolve(settings, plan=plan, checks_code=False)
