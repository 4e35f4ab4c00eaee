"""Shared memory, which tells the match of a worker that can no longer say anything."""

import mmap
from ctypes import Structure, c_double, c_int64, sizeof
from typing import BinaryIO, ClassVar


class Heartbeat(Structure):
    """`beats` stands still while the worker is stuck, and is 0 until it has started.

    `game` is the number of the game in play, or 0. `limit` is the most seconds that one of its bots
    may take at present.
    """

    _fields_: ClassVar = [("game", c_int64), ("beats", c_int64), ("limit", c_double)]


def heartbeat_in(file: BinaryIO) -> Heartbeat:
    """The file may be closed afterwards."""
    file.truncate(sizeof(Heartbeat))
    return Heartbeat.from_buffer(mmap.mmap(file.fileno(), sizeof(Heartbeat)))
