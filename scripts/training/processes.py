"""The processes that play."""

import multiprocessing
import os
import threading


def end_with_parent() -> None:
    """A pool's worker would otherwise wait for ever on a parent that was killed."""

    def watch() -> None:
        parent = multiprocessing.parent_process()
        assert parent
        parent.join()
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()
