"""Benchmark of `analyze` on a whole game: its wall-clock time, and what a second core gains."""

import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.timing import Row
from pr_cli.processes.cores import usable_cores

_TURNS = 3
_SEATS = ("greedy", "builder", "shipper", "greedy")


def _run(*arguments: object) -> tuple[float, bytes]:
    """Run pr-cli with `arguments`, and return its wall-clock seconds and its stdout."""
    command, start = [sys.executable, "-P", "-m", "pr_cli", *map(str, arguments)], time.monotonic()
    output = subprocess.run(command, check=True, capture_output=True).stdout
    return time.monotonic() - start, output


def measure() -> Iterator[Row]:
    if usable_cores() < 2:
        yield Row("analyze with two jobs", "needs two cores", "")
        return
    with TemporaryDirectory() as folder:
        log = Path(folder) / "game.jsonl"
        _run("play", *_SEATS, "--seed", 1, "--log", log)
        runs = [_run("analyze", log, "--jobs", jobs) for _ in range(_TURNS) for jobs in (1, 2)]
    assert len({output for _, output in runs}) == 1, "the result depends on the number of jobs"
    one, two = (median(seconds for seconds, _ in runs[first::2]) for first in (0, 1))
    yield Row("analyze of a game for four, with one job", one, "s")
    yield Row("  its speed by the clock with two jobs, beside one", one / two, "times", "1.7")
