"""Finding memory that a piece of work leaves behind."""

import gc
import itertools
import tracemalloc


def bytes_leaked_by(work, turns=4):
    """Return the bytes that a call of `work` keeps, after one call to fill any caches.

    A leak shows in every turn. Other threads and growing tables show in some, so the least counts.
    """
    held = []
    tracemalloc.start()
    try:
        for _ in range(turns + 1):
            work()
            gc.collect()
            held.append(tracemalloc.get_traced_memory()[0])
    finally:
        tracemalloc.stop()
    return min(after - before for before, after in itertools.pairwise(held))
