"""The file that holds the champion's weights: three little-endian int16 arrays, compressed."""

import struct
import sys
import zlib
from array import array
from functools import cache
from pathlib import Path

from librt.vecs import vec
from mypy_extensions import i16

from pr_cli.ai.network import Weights

SHIPPED = Path(__file__).parents[1] / "ai" / "weights.bin"
_LENGTHS = struct.Struct("<3I")


def encode(table: bytes, player: bytes, outputs: bytes) -> bytes:
    lengths = _LENGTHS.pack(len(table), len(player), len(outputs))
    return zlib.compress(lengths + table + player + outputs)


def arrays_in(data: bytes) -> "list[array[int]]":
    data = zlib.decompress(data)
    start = _LENGTHS.size
    arrays = []
    for length in _LENGTHS.unpack_from(data):
        numbers = array("h", data[start : start + length])
        if sys.byteorder == "big":
            numbers.byteswap()
        arrays.append(numbers)
        start += length
    return arrays


def decode(data: bytes) -> Weights:
    return Weights(*[vec[i16](numbers) for numbers in arrays_in(data)])


@cache
def shipped_weights() -> Weights:
    return decode(SHIPPED.read_bytes())
