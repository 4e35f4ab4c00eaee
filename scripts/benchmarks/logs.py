"""Benchmark of the commands that read a match's log, at a small size and at ten times that."""

import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from resource import RUSAGE_CHILDREN, getrusage
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.timing import Row

_GAMES = (120, 1200)
_TURNS = 3
_SEATS = ("greedy", "builder", "shipper", "greedy")
# Each command without its log, and the goal for its time beside that of `score` on the larger log.
_COMMANDS = {
    "score": "",
    "score --per-round --format csv": "at most 2",
    "score --per-round --format json": "at most 2",
    "score --per-round": "at most 2",
    "report -o out.html": "",
    "export -o out.npz": "at most 5",
}


def _cpu_time(folder: str, *arguments: object) -> float:
    """Run pr-cli with `arguments` in `folder`, and return the CPU seconds that it took."""
    Path(folder, "out.npz").unlink(missing_ok=True)  # `export` replaces no file
    command = [sys.executable, "-P", "-m", "pr_cli", *map(str, arguments)]
    before = getrusage(RUSAGE_CHILDREN)
    subprocess.run(
        command, cwd=folder, check=True, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE
    )
    after = getrusage(RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def measure() -> Iterator[Row]:
    for games in _GAMES:
        with TemporaryDirectory() as folder:
            log = "match.jsonl.gz"
            _cpu_time(folder, "match", *_SEATS, "--games", games, "--seed", 1, "--log", log)
            turns = [
                {command: _cpu_time(folder, *command.split(), log) for command in _COMMANDS}
                for _ in range(_TURNS)
            ]
        for command, target in _COMMANDS.items():
            seconds = median(turn[command] for turn in turns)
            yield Row(f"{command}, {games:,} games", seconds, "CPU s")
            if command != "score" and games == max(_GAMES):
                ratio = median(turn[command] / turn["score"] for turn in turns)
                yield Row("  beside score", ratio, "times", target)
