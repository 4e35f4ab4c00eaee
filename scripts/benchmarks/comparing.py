"""Benchmark of `compare`, at a small and a tenfold size, beside a logged match of as many games."""

import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.timing import Row

_TURNS = 3
_SIZES = (200, 2_000)  # the games of each version
# A quick bot. With a margin of 0 it never gets a verdict against itself, so no run stops early.
_BOT = """
def choose(view):
    if view.decision == "settler" and view.round == 12:
        return view.legal[0]
    return "auto"
"""


def _seconds(folder: str, *arguments: object) -> float:
    """Return the median wall-clock time of pr-cli with `arguments` in `folder`."""
    command = [sys.executable, "-P", "-m", "pr_cli", *map(str, arguments), "--seed", "1"]
    times = []
    for _ in range(_TURNS):
        Path(folder, "log").unlink(missing_ok=True)
        start = time.monotonic()
        done = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
        times.append(time.monotonic() - start)
        assert done.returncode == 0 or "Undecided" in done.stdout, done.stderr
    return median(times)


def measure() -> Iterator[Row]:
    with TemporaryDirectory() as folder:
        Path(folder, "bot.py").write_text(_BOT)
        identity = ["-c", "user.name=bench", "-c", "user.email=bench@example.invalid"]
        for step in (["init"], ["add", "."], [*identity, "commit", "-m", "bot"]):
            subprocess.run(["git", *step], cwd=folder, capture_output=True, check=True)
        for games in _SIZES:
            limit = ("--margin", 0, "--games", games)
            match = ("match", "bot.py", "greedy", "greedy", "greedy", "--log", "log")
            played = _seconds(folder, *match, "--games", 2 * games)
            paired = _seconds(
                folder, "compare", "bot.py", "--since", "HEAD", *limit, "--log", "log"
            )
            yield Row(f"compare --since, {games:,} games each, logged", paired, "s")
            yield Row("  beside a logged match of as many games", paired / played, "times")
            shipped = _seconds(folder, "compare", "greedy", "greedy", *limit)
            yield Row(f"compare greedy greedy, {games:,} games each", shipped, "s")
