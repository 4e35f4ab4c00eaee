"""A service for the tests of workers. A worker imports it by name."""

import os
import time
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def obeying(diary=None):
    """Each request is a function and its arguments. At its end the worker writes to `diary`."""
    try:
        yield lambda request: request[0](*request[1:])
    finally:
        if diary:
            Path(diary).write_text("closed")


def sleep_after_writing(file):
    Path(f"{file}.new").write_text(str(os.getpid()))
    Path(f"{file}.new").rename(file)
    time.sleep(600)


def pid_once_both_are_there(folder, name):
    Path(folder, name).touch()
    while len(list(Path(folder).iterdir())) < 2:
        time.sleep(0.01)
    return os.getpid()
