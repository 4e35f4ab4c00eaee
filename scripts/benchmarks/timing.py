"""What every benchmark shares. A benchmark is a module here with `measure() -> Iterator[Row]`."""

import time
from collections.abc import Callable
from statistics import median
from typing import NamedTuple


class Row(NamedTuple):
    name: str
    value: float | str
    unit: str
    target: str = ""


def per_cpu_second(*jobs: Callable[[], int], turns: int = 5) -> list[float]:
    """Each job's median rate. A job returns how many things it did, in about half a second.

    The jobs take turns, so that a slow spell of the machine does not falsify their ratios.
    """
    rates: list[list[float]] = [[] for _ in jobs]
    for _ in range(turns):
        for index, job in enumerate(jobs):
            start = time.process_time()
            count = job()
            rates[index].append(count / (time.process_time() - start))
    return list(map(median, rates))
