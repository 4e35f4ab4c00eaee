"""What the benchmarks share: the row that they report, and a way to time work."""

import time
from collections.abc import Callable
from statistics import median
from typing import NamedTuple


class Row(NamedTuple):
    """One line of the report. `target` says in words what `value` should be, if there is a goal."""

    name: str
    value: float | str
    unit: str
    target: str = ""


def per_cpu_second(*jobs: Callable[[], int], turns: int = 5) -> list[float]:
    """Run each of `jobs` `turns` times, and return each one's median rate per CPU-second.

    A job should take about half a second, and return how many things it did. The jobs take turns,
    so that a slow spell of the machine affects them all and leaves their ratios true.
    """
    rates: list[list[float]] = [[] for _ in jobs]
    for _ in range(turns):
        for index, job in enumerate(jobs):
            start = time.process_time()
            count = job()
            rates[index].append(count / (time.process_time() - start))
    return list(map(median, rates))
