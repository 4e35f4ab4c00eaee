"""The file that holds the champion's weights.

A header, the length of each array of `Layers`, and then those arrays as little-endian 16-bit
integers, compressed.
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
    layers: Layers
    games: int  # of training


@cache
def features_hash() -> int:
    numbers = [SLOT_LIMIT, *LIMITS, *sample_values()]
    return zlib.crc32(struct.pack(f"<{len(numbers)}q", *numbers))


def encode(arrays: Sequence[bytes], games: int) -> bytes:
    header = _HEADER.pack(_MAGIC, _VERSION, features_hash(), games, *map(len, arrays))
    return header + zlib.compress(b"".join(arrays))


def decode(data: bytes, name: str = "the weights") -> Weights:
    """An InputError says why weights cannot be used."""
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
    """The numbers from the start of a page, since the kernel loads aligned rows faster."""
    numbers = array("h", body)
    if sys.byteorder == "big":
        numbers.byteswap()
    memory = mmap.mmap(-1, len(body))
    memory.write(numbers)
    return memoryview(memory)


@cache
def shipped_weights() -> Layers:
    return decode(SHIPPED.read_bytes(), str(SHIPPED)).layers
