"""Benchmarks of `check-bot` and of the options for CI, at a small and a tenfold size."""

import json
import shlex
import sys
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.matches import Commands
from benchmarks.timing import Row
from pr_cli import Game

_TURNS = 3
_REPORTS = ("--junit", "report.xml", "--summary", "summary.md", "--format", "json")
# A game's number changes this bot's moves. As a program it gets a warning, and does not fail.
_COUNTING_PROGRAM = """
import json, sys
games = 0
for message in map(json.loads, sys.stdin):
    games += message["type"] == "start"
    if message["type"] == "decide":
        print("auto" if games == 1 else message["legal"][0], flush=True)
"""


def _save_positions(folder: Path, count: int) -> None:
    """Write `count` opening positions to `folder`, each with a move in its `.expected` file."""
    folder.mkdir()
    for seed in range(count):
        game = Game(4, seed)
        (folder / f"{seed}.json").write_text(json.dumps(game.position()))
        (folder / f"{seed}.expected").write_text(json.dumps({"better": game.legal[0]}))


def measure() -> Iterator[Row]:
    with TemporaryDirectory() as folder:
        commands = Commands(folder)

        def timed(name: str, *arguments: object) -> Row:
            seconds = median(commands.run(*arguments).cpu for _ in range(_TURNS))
            return Row(name, seconds, "CPU-seconds")

        Path(folder, "counter.py").write_text(_COUNTING_PROGRAM)
        program = f"cmd:{shlex.quote(sys.executable)} counter.py"
        for games in (16, 160):
            size = ("--games", games)
            yield timed(f"check-bot, {games} games", "check-bot", "pick.py", *size)
            yield timed("  with JUnit, summary and JSON", "check-bot", "pick.py", *size, *_REPORTS)
            yield timed("  of a program that remembers games", "check-bot", program, *size)
        for games in (400, 4_000):
            match = ("match", "pick.py", "greedy", "--games", games, "--seed", 1, "--jobs", 1)
            yield timed(f"match, {games:,} games", *match)
            expect = ("--expect", "greedy>pick")
            yield timed("  with --expect, JUnit, summary and JSON", *match, *expect, *_REPORTS)
        for margin in (
            3,
            0.3,
        ):  # Identical bots need ten times the games for a tenth of the margin.
            compare = ("compare", "greedy", "greedy", "--margin", margin, "--seed", 1, "--jobs", 1)
            yield timed(f"compare of identical bots, margin {margin}", *compare)
            yield timed("  with JUnit, summary and JSON", *compare, *_REPORTS)
        for count in (3, 30):
            _save_positions(Path(folder, str(count)), count)
            check = ("check-bot", "pick.py", "--positions", count, "--min-right", 0, *_REPORTS)
            yield timed(f"check-bot --positions, {count} positions", *check)
        one = ("check-bot", "pick.py", "--positions", "3/0.json")
        yield timed("check-bot --positions, one file", *one)
