"""Playing one batch on a machine of a cluster, as a task of its Dask worker.

A Dask worker runs its tasks as threads, so a bot that crashed there would bring the worker down.
The task therefore starts a worker process of our own, as a local match does, and waits for that.
"""

import pickle
from collections.abc import Callable
from functools import partial
from pathlib import Path, PureWindowsPath
from tempfile import TemporaryDirectory

import attrs

from pr_cli.arena.executors.batches import POLL_SECONDS
from pr_cli.arena.executors.pool import CLOSING_SECONDS, playing_batches
from pr_cli.arena.executors.runner import PlayedGame, RunSettings
from pr_cli.processes.worker import Worker
from pr_cli.util.errors import InputError

_MAX_PRINTED_CHARACTERS = 10_000


def play_batch(request: bytes, is_cancelled: Callable[[], bool]) -> tuple[bytes, str]:
    """Play the games of `request`, and return them pickled, with the last of what the bots printed.

    `request` is a pickle of the settings, the bots' files and the fixtures. If they cannot be
    played, the InputError is pickled in place of the games. Play stops soon after `is_cancelled`
    returns True.
    """
    settings, files, batch = pickle.loads(request)
    reply: list[PlayedGame] | InputError = []
    printed = ""

    def keep(text: str) -> None:
        nonlocal printed
        printed = (printed + text)[-_MAX_PRINTED_CHARACTERS:]

    with TemporaryDirectory(prefix="pr-cli-") as folder:
        worker = Worker(partial(playing_batches, _with_copies(settings, files, Path(folder))), keep)
        try:
            worker.send(batch)
            while not is_cancelled():
                if worker.wait(POLL_SECONDS):
                    reply = worker.receive()
                    break
        except InputError as error:
            reply = error
        finally:
            worker.close(CLOSING_SECONDS)
    return pickle.dumps(reply), printed.rstrip()


def _with_copies(settings: RunSettings, files: dict[str, bytes], folder: Path) -> RunSettings:
    """Write the bots' `files` under `folder`, and return `settings` changed to use those copies."""
    copies = {}
    for number, (path, code) in enumerate(files.items()):
        copy = folder / str(number) / PureWindowsPath(path).name  # splits at / and at \
        copy.parent.mkdir()
        copy.write_bytes(code)
        copies[path] = str(copy)
    bots = [attrs.evolve(b, target=copies.get(b.target, b.target)) for b in settings.plan.bots]
    # A bot's hash covers the modules beside it. Those are not copied, so it cannot be checked.
    plan = attrs.evolve(settings.plan, bots=tuple(bots))
    return attrs.evolve(settings, plan=plan, checks_code=False)
