"""The network's arithmetic, for when native_kernel.c is not built. Both give the same integers.

Adding vectors number by number is slow in Python. So each vector is packed into one long integer,
with 32 bits for each number, and one addition or multiplication then acts on all of them.
"""

import struct
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from operator import mul

from librt.vecs import vec
from mypy_extensions import i64

from pr_cli.ai.features import MAX_FEATURES
from pr_cli.ai.layers import MIXED, SEAT_OUTPUTS, SUMMARY, UNIT_BITS, WEIGHT_BITS, Layers
from pr_cli.core.bits import ids_in

_ONE = 1 << UNIT_BITS
# The clipped square of a sum, indexed by its low 16 bits, so that the sum wraps as it does in C.
_HIDDEN_BY_SUM = [min(low, _ONE) ** 2 >> UNIT_BITS for low in range(1 << 15)] + [0] * (1 << 15)


class _Matrix:
    """Vectors of one width. `packed(index)` returns one as a long integer, ready to be summed."""

    def __init__(self, vectors: Sequence[memoryview]) -> None:
        self._format = struct.Struct(f"<{len(vectors[0])}i")
        self._signs = int.from_bytes(b"\0\0\0\x80" * len(vectors[0]), "little")
        self.packed = cache(lambda index: self._pack(vectors[index]))

    def _pack(self, vector: memoryview) -> int:
        """Return `vector` as one integer: the sum of its numbers, each shifted 32 bits further."""
        return (int.from_bytes(self._format.pack(*vector), "little") ^ self._signs) - self._signs

    def unpack(self, packed: int) -> tuple[int, ...]:
        """Return the numbers in `packed`, which is a sum of multiples of packed vectors."""
        bits = (packed + self._signs) ^ self._signs
        return self._format.unpack(bits.to_bytes(self._format.size, "little"))


def _scaled(dot: int, bias: int) -> int:
    """Return the dot product `dot` plus `bias`, on the scale on which 1 is 2**UNIT_BITS."""
    return (dot + bias * _ONE) >> WEIGHT_BITS


class _Dense:
    """A dense layer, whose results are clipped to between 0 and 2."""

    def __init__(self, weights: memoryview, biases: memoryview) -> None:
        width = len(weights) // len(biases)
        self._matrix = _Matrix([weights[column::width] for column in range(width)])
        self._columns = [self._matrix.packed(column) for column in range(width)]
        self._biases = biases

    def __call__(self, inputs: Iterable[int]) -> list[int]:
        dots = self._matrix.unpack(sum(map(mul, inputs, self._columns)))
        return [min(max(unit, 0), 2 * _ONE) for unit in map(_scaled, dots, self._biases)]


def _rows(weights: memoryview, width: int) -> list[memoryview]:
    return [weights[start : start + width] for start in range(0, len(weights), width)]


class Kernel:
    """The forward pass of one network.

    It keeps the arrays `values`, `limits` and `slots`, which the caller fills in before each `run`.
    """

    def __init__(
        self, layers: Layers, values: vec[i64], limits: vec[i64], slots: vec[i64], /
    ) -> None:
        hidden = len(layers.summary) // SUMMARY
        self._values, self._limits, self._slots = values, limits, slots
        self._table = _Matrix(_rows(layers.table, hidden))
        self._player = _Matrix(_rows(layers.player, hidden))
        self._summary = _Dense(layers.summary, layers.summary_biases)
        self._mixed = _Dense(layers.mixed, layers.mixed_biases)
        self._outputs = _rows(layers.outputs, MIXED + hidden)
        self._output_biases = layers.output_biases

    def run(self, players: int, seat: int, slots: int, /) -> list[int]:
        """Return SEAT_OUTPUTS numbers for each of `players` seats, and then the logits of `seat`.

        The logits are those of the first `slots` entries in the array of slots.
        """
        table = sum(map(self._table.packed, self._selected(0)))
        hidden = []
        for each in range(players):
            sums = sum(map(self._player.packed, self._selected(1 + each)), table)
            hidden.append([_HIDDEN_BY_SUM[total & 0xFFFF] for total in self._player.unpack(sums)])
        summaries = [self._summary(own) for own in hidden]
        units = []
        for each, own in enumerate(summaries):
            rivals = summaries[each + 1 :] + summaries[:each]
            most = map(max, zip(*rivals, strict=True))
            units.append(self._mixed([*own, *rivals[0], *rivals[-1], *most]) + hidden[each])
        wanted = [(each, number) for each in range(players) for number in range(SEAT_OUTPUTS)]
        wanted += [(seat, SEAT_OUTPUTS + slot) for slot in self._slots[:slots]]
        return [
            _scaled(sum(map(mul, units[each], self._outputs[number])), self._output_biases[number])
            for each, number in wanted
        ]

    def _selected(self, features: int) -> Iterator[int]:
        """Yield the indices of the first layer's rows to add up for one list of features.

        `features` is the number of the list: 0 for the table, and 1 + seat for a player. Row 0,
        which has the biases, is always included.
        """
        yield 0
        first_row = 1
        for index in range(features * MAX_FEATURES, (features + 1) * MAX_FEATURES):
            value, limit = self._values[index], self._limits[index]
            if limit < 0:
                yield from (first_row + member for member in ids_in(value & (1 << -limit) - 1))
            elif limit > 0 and value > 0:
                yield first_row + min(value, limit) - 1
            first_row += abs(limit)
