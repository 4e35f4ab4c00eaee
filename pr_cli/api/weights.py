"""Reading and writing the file that holds the weights of the champion's network.

The file has a header, which ends with the length in bytes of each array of `Layers`. The arrays
follow as little-endian 16-bit integers, compressed together by zlib.
"""

import mmap
import struct
import sys
import zlib
from array import array
from collections.abc import Sequence
from functools import cache
from itertools import accumulate, pairwise
from pathlib import Path
from typing import NamedTuple

from pr_cli.ai.feature_layout import LIMITS, sample_values
from pr_cli.ai.layers import Layers
from pr_cli.ai.slots import SLOT_LIMIT
from pr_cli.util.errors import InputError

SHIPPED = Path(__file__).parents[1] / "ai" / "weights.bin"
_MAGIC = b"pr-cli weights"
_VERSION = 2
# The magic, the version, the hash of the features, the games of training, and the lengths.
_HEADER = struct.Struct(f"<{len(_MAGIC)}sHII{len(Layers._fields)}I")


class Weights(NamedTuple):
    """A network's `layers`, and the number of `games` that it was trained on."""

    layers: Layers
    games: int


@cache
def features_hash() -> int:
    """Return a checksum of the network's inputs, by which weights for other inputs are refused."""
    numbers = [SLOT_LIMIT, *LIMITS, *sample_values()]
    return zlib.crc32(struct.pack(f"<{len(numbers)}q", *numbers))


def encode(arrays: Sequence[bytes], games: int) -> bytes:
    """Return the content of a weights file for the layers `arrays`, trained on `games` games."""
    header = _HEADER.pack(_MAGIC, _VERSION, features_hash(), games, *map(len, arrays))
    return header + zlib.compress(b"".join(arrays))


def decode(data: bytes, name: str = "the weights") -> Weights:
    """Return the weights in the file content `data`, or raise an InputError that names `name`."""
    if not data.startswith(_MAGIC) or len(data) < _HEADER.size:
        raise InputError(f"{name}: not a file of weights, or one from before version {_VERSION}")
    _, version, features, games, *lengths = _HEADER.unpack_from(data)
    if version != _VERSION:
        raise InputError(f"{name}: of version {version}, and this release reads {_VERSION}")
    if features != features_hash():
        raise InputError(f"{name}: trained for other features than those of pr_cli/ai/features.py")
    try:
        body = zlib.decompress(data[_HEADER.size :])
    except zlib.error:
        body = b""
    if not body or len(body) != sum(lengths):
        raise InputError(f"{name}: the file is damaged")
    memory = _aligned(body)
    bounds = pairwise(accumulate(lengths, initial=0))
    return Weights(Layers(*(memory[start:end].cast("h") for start, end in bounds)), games)


def _aligned(body: bytes) -> memoryview:
    """Return the numbers of `body` in this machine's byte order, at the start of a memory page.

    The kernel loads aligned rows faster.
    """
    numbers = array("h", body)
    if sys.byteorder == "big":
        numbers.byteswap()
    memory = mmap.mmap(-1, len(body))
    memory.write(numbers)
    return memoryview(memory)


@cache
def shipped_weights() -> Layers:
    """Return the weights that come with pr-cli."""
    return decode(SHIPPED.read_bytes(), str(SHIPPED)).layers
