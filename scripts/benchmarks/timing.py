"""What every benchmark shares. A benchmark is a module here with `measure() -> Iterator[Row]`."""

import time
from collections.abc import Callable
from typing import NamedTuple


class Row(NamedTuple):
    name: str
    value: float | str
    unit: str
    target: str = ""


def per_cpu_second(*jobs: Callable[[], int], turns: int = 5) -> list[float]:
    """Each job's best rate. A job returns how many things it did, in about half a second.

    The jobs take turns, so that a slow spell of the machine does not falsify their ratios.
    """
    best = [0.0] * len(jobs)
    for _ in range(turns):
        for index, job in enumerate(jobs):
            start = time.process_time()
            count = job()
            best[index] = max(best[index], count / (time.process_time() - start))
    return best
