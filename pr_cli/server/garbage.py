"""Deciding when the host makes a full garbage collection.

With hundreds of tables, each one pauses the server for 0.1 s. Games leave nothing for it to find,
but every closed WebSocket leaves a cycle of aiohttp's objects. So the collections go by the number
of closed connections, and hardly ever by Python's own count of allocations.
"""

import gc

_PYTHONS_THRESHOLD = 1_000  # younger collections between two full ones; Python's default is 10
_MIN_CLOSED = 100  # connections between two collections


class Collector:
    """Makes a full collection whenever enough connections have closed."""

    def __init__(self) -> None:
        """Take over from Python, and leave all that exists now out of later collections."""
        gc.freeze()
        gc.set_threshold(*gc.get_threshold()[:2], _PYTHONS_THRESHOLD)
        self._closed = 0

    def count_closed(self, still_open: int) -> None:
        """Count one closed connection, and collect once they outnumber those `still_open`.

        A busy host, whose pauses are longer, thus has them less often.
        """
        self._closed += 1
        if self._closed >= max(_MIN_CLOSED, still_open):
            self._closed = 0
            gc.collect()
