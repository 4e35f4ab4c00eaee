"""Benchmarks of the `match` and `score` commands: speed, scaling over cores, and memory."""

import os
import random
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from itertools import count
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import NamedTuple

from benchmarks.timing import Row
from pr_cli import Game, load_bot

RANDOM_BOT = "import random\n\n\ndef choose(view):\n    return random.choice(view.legal)\n"
RANDOM_SEATS = [f"{name}=pick.py" for name in "abcd"]
SCRIPT_SEATS = ["builder"] * 4

# A small Python runs the command and reports its cost. A child's peak memory starts at its
# parent's, so a command that we started directly would be charged with our memory.
_METER = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
used = resource.getrusage(resource.RUSAGE_CHILDREN)
print(used.ru_utime + used.ru_stime, used.ru_maxrss)
"""


class Cost(NamedTuple):
    """What one command took, start-up included.

    `cpu` is the CPU seconds of all its processes, `wall` the seconds by the clock, and `megabytes`
    the peak memory of its largest process.
    """

    cpu: float
    wall: float
    megabytes: float


class Commands:
    """A runner of pr-cli commands in one folder. `log` names the last log that a match wrote."""

    def __init__(self, folder: str) -> None:
        self._folder = Path(folder)
        self._logs = count()
        self.log = ""
        (self._folder / "pick.py").write_text(RANDOM_BOT)

    def run(self, *arguments: object) -> Cost:
        """Run pr-cli with `arguments`, and return what that cost."""
        command = [sys.executable, "-P", "-m", "pr_cli", *map(str, arguments)]
        began = time.perf_counter()
        done = subprocess.run(
            [sys.executable, "-S", "-c", _METER, *command],
            cwd=self._folder,
            capture_output=True,
            text=True,
            check=False,
        )
        if done.returncode:
            raise RuntimeError(done.stderr)
        cpu, peak = map(float, done.stdout.split())
        unit = 1 if sys.platform == "darwin" else 1024
        return Cost(cpu, time.perf_counter() - began, peak * unit / 1e6)

    def match(self, seats: list[str], games: int, jobs: int = 1, suffix: str = "") -> Cost:
        """Run a match of `games` games between `seats` on `jobs` jobs, and return its cost.

        If `suffix` is given, the match writes a log whose name ends in it, and the previous log is
        deleted.
        """
        log = []
        if suffix:
            if self.log:
                (self._folder / self.log).unlink()
            self.log = f"{next(self._logs)}{suffix}"
            log = ["--log", self.log]
        options = ["--games", games, "--jobs", jobs, "--seed", 1, *log]
        return self.run("match", *seats, *options, "--no-isolate")  # `isolation` times the default


def _median_rates(games: int, turns: int, *jobs: Callable[[], float]) -> list[float]:
    """Run each of `jobs` `turns` times, and return each one's median games per second.

    A job plays `games` games and returns the seconds that they took. The jobs take turns, as in
    `per_cpu_second`.
    """
    seconds = [[job() for job in jobs] for _ in range(turns)]
    return [games / median(times) for times in zip(*seconds, strict=True)]


def _bare_loop(games: int) -> float:
    """Play `games` games of `SCRIPT_SEATS` on a plain `Game`, and return the CPU seconds taken."""
    began = time.process_time()
    for _ in range(games):
        game = Game(4, random.getrandbits(32))
        bots = [load_bot(seat) for seat in SCRIPT_SEATS]
        while not game.over:
            game.play(bots[game.seat].choose(game.view(game.seat)))
    return time.process_time() - began


def speed(commands: Commands, games: int = 5000, turns: int = 3) -> Iterator[Row]:
    """Yield the speed of a match of random bots, and how logging and scoring compare with it."""
    plain, logged, scored = _median_rates(
        games,
        turns,
        lambda: commands.match(RANDOM_SEATS, games).cpu,
        lambda: commands.match(RANDOM_SEATS, games, suffix=".jsonl").cpu,
        lambda: commands.run("score", commands.log).cpu,
    )
    yield Row(
        "match of random Python bots, --no-isolate", plain, "games/s", "8 x the fastest Python peer"
    )
    yield Row("the same with a log", logged / plain, "x no log", "at least 0.7")
    yield Row("score on that log", scored / plain, "x no log", "at least 0.7")


def overhead(commands: Commands, games: int = 400, turns: int = 3) -> Iterator[Row]:
    """Yield the speed of a logged match, and how it compares with a loop on a plain `Game`."""
    bare, logged = _median_rates(
        games,
        turns,
        lambda: _bare_loop(games),
        lambda: commands.match(SCRIPT_SEATS, games, suffix=".jsonl").cpu,
    )
    yield Row("match of four builder with a log", logged, "games/s")
    yield Row("against a bare Game loop", logged / bare, "x", "at least 0.7")


def scaling(commands: Commands, games: int = 1600, turns: int = 3) -> Iterator[Row]:
    """Yield what a second job gains by the wall clock. The figure needs two idle cores."""
    one, two = _median_rates(
        games,
        turns,
        lambda: commands.match(SCRIPT_SEATS, games, jobs=1, suffix=".jsonl").wall,
        lambda: commands.match(SCRIPT_SEATS, games, jobs=2, suffix=".jsonl").wall,
    )
    yield Row("match with two jobs", two / one, "x one job", "at least 1.8")


def memory(commands: Commands, games: int = 100_000) -> Iterator[Row]:
    """Yield the peak memory for `games` games, and how it compares with a tenth as many."""
    peaks = []
    for size in (games // 10, games):
        match = commands.match(RANDOM_SEATS, size, jobs=2, suffix=".jsonl.gz")
        peaks.append((match.megabytes, commands.run("score", commands.log).megabytes))
    for name, small, large in zip(("match", "score"), *peaks, strict=True):
        yield Row(f"peak memory of {name}, {games:,} games", large, "MB")
        yield Row(f"against {games // 10:,} games", large / small, "x", "at most 1.2")


def measure() -> Iterator[Row]:
    if os.name != "posix":
        return
    with TemporaryDirectory() as folder:
        commands = Commands(folder)
        for part in (speed, overhead, scaling, memory):
            yield from part(commands)
