"""Benchmark of `tune`, at a small and a tenfold size, beside a match of as many games."""

from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.matches import Commands
from benchmarks.timing import Row

_SIZES = (1_000, 10_000)  # games
_RANGES = ("early=0..6.0", "late=6..20", "role=builder,trader,captain")
# A quick bot, so that what `tune` itself costs shows.
_BOT = """
def choose(view, early=2.0, late=12, role="builder"):
    if early < view.round < late and view.round % 4 == 0 and f"role {role}" in view.legal:
        return f"role {role}"
    return "auto"
"""


def measure() -> Iterator[Row]:
    with TemporaryDirectory() as folder:
        commands = Commands(folder)
        Path(folder, "bot.py").write_text(_BOT)
        for games in _SIZES:
            size, log = ("--games", games, "--seed", 1), f"tune-{games}.jsonl"
            played = commands.run("match", "bot.py", *["greedy"] * 3, *size)
            tuned = commands.run("tune", "bot.py", *_RANGES, *size)
            yield Row(f"tune of three parameters, {games:,} games", tuned.wall, "s")
            yield Row("  beside a match of as many games", tuned.wall / played.wall, "times")
            yield Row("  its peak memory", tuned.megabytes, "MB")
            logged = ("tune", "bot.py", *_RANGES, *size, "--log", log)
            yield Row("  with a log", commands.run(*logged).wall, "s")
            yield Row("  resuming the whole log", commands.run(*logged, "--resume").wall, "s")
