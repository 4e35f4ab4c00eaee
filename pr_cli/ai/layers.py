"""The shape of the network, and the scale of its integers.

The same layers are applied to each seat:

    hidden   the rows that the table's features and the player's select, summed; clipped, squared
    summary  a dense layer on `hidden`
    mixed    a dense layer on four summaries: its own, both neighbours', and the rivals' maximum
    outputs  each a dot product with `mixed` and `hidden`: the seat's own, then one for each slot
"""

from typing import Final, NamedTuple

from mypy_extensions import i64

SUMMARY: Final = 48
MIXED: Final = 64
HIDDEN_STEP: Final = 128  # the width of `hidden` is a multiple of this, and comes with the weights
MAX_HIDDEN: Final = 768
MAX_SLOTS: Final[i64] = 63  # in one pass

# A seat's own outputs: see Network.evaluate.
STRENGTH: Final[i64] = 0
GAIN: Final[i64] = 1
SHARPNESS: Final[i64] = 2
SEAT_OUTPUTS: Final[i64] = 3
GAIN_POINTS: Final[i64] = 10  # the points that a gain of 1 stands for

UNIT_BITS: Final[i64] = 9  # rows, units and outputs count 1 as 2**9
WEIGHT_BITS: Final[i64] = 10  # dense weights and biases count 1 as 2**10
WEIGHT_LIMIT: Final = 4095  # either way, so that no dot product leaves 32 bits


class Layers(NamedTuple):
    """Arrays of 16-bit integers, row by row.

    `table` and `player` have a row of biases, then each feature's rows: for a count, one for each
    value above 0, and for a set, one for each member. A dense layer has a row for each unit.
    """

    table: memoryview
    player: memoryview
    summary: memoryview
    mixed: memoryview
    outputs: memoryview
    summary_biases: memoryview
    mixed_biases: memoryview
    output_biases: memoryview
