"""Benchmarks of matches of users' bots, by the wall clock and with start-up included.

With `--beside`, each is also run on release 1.1.0, and the ratio of the speeds is reported.
"""

import shutil
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import NamedTuple

import psutil

from benchmarks.matches import RANDOM_BOT, RANDOM_SEATS
from benchmarks.timing import Row

TURNS = 5
OURS = [sys.executable, "-P", "-m", "pr_cli"]
FACTORY = Path(__file__).parent / "bots" / "factory.py"
NODE_BOT = """
require("node:readline").createInterface({ input: process.stdin }).on("line", (line) => {
  const { type, legal } = JSON.parse(line);
  if (type === "decide") console.log(legal[Math.floor(Math.random() * legal.length)]);
});
"""
_ENTRANTS, _GAMES_PER_ENTRANT = 8, 160
_MAX_BOTS = 200  # the most that a match allows


class Run(NamedTuple):
    """The arguments of one command, and the number of games that it plays."""

    arguments: Sequence[object]
    games: int


class Comparison(NamedTuple):
    """A run of this checkout (`ours`), and the run of release 1.1.0 to compare it with (`theirs`).

    The two are sized to take a similar time. `target` is the least that our speed divided by theirs
    should be.
    """

    name: str
    ours: Run
    theirs: Run
    target: str
    also: tuple[str, Run] | None = None  # a row's name, and a run of ours to compare with too


def _match(seats: Sequence[str], games: int, *options: str, jobs: int = 1) -> Run:
    return Run(["match", *seats, "--games", games, "--jobs", jobs, "--seed", 1, *options], games)


def _comparisons() -> Iterator[Comparison]:
    yield Comparison(
        "four isolated random Python bots",
        _match(RANDOM_SEATS, 1200),
        _match(RANDOM_SEATS, 24, "--isolate"),
        "at least 40, and on towards 70",
    )
    yield Comparison(
        "the same with two jobs",
        _match(RANDOM_SEATS, 2400, jobs=2),
        _match(RANDOM_SEATS, 48, "--isolate", jobs=2),
        "at least 40",
    )
    factory = _match(["factory.py", "greedy", "greedy", "greedy"], 600)
    yield Comparison("factory.py, isolated, against three greedy", factory, factory, "0.75")
    plain = _match(RANDOM_SEATS, 6000, "--no-isolate")
    yield Comparison("four random Python bots with --no-isolate", plain, plain, "1")
    if shutil.which("node"):
        node = _match([f"{name}=cmd:node pick.js" for name in "abcd"], 120)
        yield Comparison("four Node bots", node, node, "1.8")
    options = ["--out", "results", "--games", _GAMES_PER_ENTRANT, "--jobs", 2, "--seed", 1]
    contest = Run(["tournament", "entries", *options], _ENTRANTS * _GAMES_PER_ENTRANT // 4)
    bare = contest._replace(arguments=[*contest.arguments, "--no-sandbox"])
    yield Comparison(
        "a tournament of eight factory.py, two jobs",
        contest,
        contest,
        "8",
        ("  beside --no-sandbox", bare),
    )


def _write_bots(folder: Path) -> None:
    """Write the bots and the tournament entries that the runs need into `folder`."""
    (folder / "pick.py").write_text(RANDOM_BOT)
    (folder / "pick.js").write_text(NODE_BOT)
    shutil.copy(FACTORY, folder)
    (folder / "entries").mkdir()
    for number in range(_ENTRANTS):
        shutil.copy(FACTORY, folder / "entries" / f"factory{number}.py")


def _games_a_second(command: Sequence[object], run: Run, folder: Path) -> float:
    """Return the games per second of `run`, when the pr-cli at `command` plays it in `folder`."""
    shutil.rmtree(folder / "results", ignore_errors=True)
    began = time.perf_counter()
    words = [str(word) for word in (*command, *run.arguments)]
    subprocess.run(words, cwd=folder, capture_output=True, check=True)
    return run.games / (time.perf_counter() - began)


def _crowded_match(folder: Path) -> Iterator[Row]:
    """Yield the peaks of processes and of memory in a match of 200 bots."""
    run = _match([f"bot{number}=pick.py" for number in range(_MAX_BOTS)], 200)
    words, nothing = [str(word) for word in (*OURS, *run.arguments)], subprocess.DEVNULL
    peak_pythons = peak_bytes = 0
    with psutil.Popen(words, cwd=folder, stdout=nothing, stderr=nothing) as match:
        while match.poll() is None:
            with suppress(psutil.NoSuchProcess):
                family = [match, *match.children(recursive=True)]
                peak_pythons = max(peak_pythons, sum("python" in it.name() for it in family[1:]))
                peak_bytes = max(peak_bytes, sum(it.memory_info().rss for it in family))
            time.sleep(0.05)
    if match.returncode:
        raise RuntimeError(f"the match of {_MAX_BOTS} bots has failed")
    yield Row(f"bots' processes at once in a match of {_MAX_BOTS}", str(peak_pythons), "", "few")
    yield Row("  its peak memory, over all processes", peak_bytes / 1e6, "MB")


def measure(beside: Path | None) -> Iterator[Row]:
    with TemporaryDirectory() as name:
        _write_bots(folder := Path(name))
        for title, ours, theirs, target, also in _comparisons():
            sides = [(OURS, ours), *([([str(beside)], theirs)] if beside else [])]
            sides += [(OURS, also[1])] if also else []
            turns = [[_games_a_second(*side, folder) for side in sides] for _ in range(TURNS)]
            speeds = [median(side) for side in zip(*turns, strict=True)]
            yield Row(title, speeds[0], "games/s")
            if beside:
                yield Row(f"  beside 1.1.0's {speeds[1]:,.1f}", speeds[0] / speeds[1], "x", target)
            if also:
                yield Row(also[0], speeds[0] / speeds[-1], "x", "0.9")
        yield from _crowded_match(folder)
