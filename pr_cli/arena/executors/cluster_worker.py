"""Playing one batch on a machine of a cluster: the request comes on stdin, the games go to stdout.

It plays through a pool of one, so a bot that kills or hangs its process is handled as at home.
It gives up once stdin closes: the batch is cancelled, or Dask's worker has gone.
"""

import os
import pickle
import signal
import sys
import threading
from _thread import interrupt_main
from pathlib import Path, PureWindowsPath
from tempfile import TemporaryDirectory

import attrs

from pr_cli import __version__
from pr_cli.arena.executors.batches import TICK
from pr_cli.arena.executors.pool import open_pool
from pr_cli.arena.executors.runner import PlayedGame, RunSettings
from pr_cli.arena.schedule import Fixture
from pr_cli.util.errors import InputError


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


def _play(settings: RunSettings, files: dict[str, bytes], batch: list[Fixture]) -> list[PlayedGame]:
    games: list[PlayedGame] = []
    with (
        TemporaryDirectory(prefix="pr-cli-") as folder,
        open_pool(_with_copies(settings, files, Path(folder)), 1) as pool,
    ):
        pool.submit(batch)
        while not pool.has_room:
            games += [played for run in pool.collect(TICK) for played in run]
    return sorted(games, key=lambda played: played.fixture.number)


def _interrupt_when_stdin_closes() -> None:
    lifeline = os.dup(0)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)  # a bot that reads it must not wait

    def watch() -> None:
        os.read(lifeline, 1)
        interrupt_main()

    signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job ignores it
    threading.Thread(target=watch, daemon=True).start()


def _main(version: str) -> None:
    if version != __version__:
        sys.exit(f"it has pr-cli {__version__}, and the match has {version}")
    request = pickle.load(sys.stdin.buffer)
    _interrupt_when_stdin_closes()
    reply: list[PlayedGame] | InputError
    try:
        reply = _play(*request)
    except InputError as error:
        reply = error
    pickle.dump(reply, sys.stdout.buffer)


if __name__ == "__main__":
    _main(sys.argv[1])
