"""Benchmark of start-up: one quick game by command, beside Python importing click and attrs."""

import resource
import subprocess
import sys
from collections.abc import Iterator
from statistics import median

from benchmarks.timing import Row

_TURNS = 15
_BASELINE = ["-c", "import click, attrs"]
_GAME = ["-m", "pr_cli", "play", "random", "random", "random", "--format", "quiet", "--no-log"]


def _children_cpu_time() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def _cpu_time(arguments: list[str]) -> float:
    """Run Python with `arguments`, and return the CPU seconds that it took."""
    start = _children_cpu_time()
    subprocess.run([sys.executable, "-P", *arguments], check=True, capture_output=True)
    return _children_cpu_time() - start


def measure() -> Iterator[Row]:
    turns = [(_cpu_time(_BASELINE), _cpu_time(_GAME)) for _ in range(_TURNS)]
    baseline, game = map(median, zip(*turns, strict=True))
    yield Row("play random random random --format quiet --no-log", game * 1000, "CPU ms")
    yield Row("  beside python -c 'import click, attrs'", game / baseline, "times", "at most 2")
