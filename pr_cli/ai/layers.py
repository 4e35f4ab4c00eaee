"""The shape of the network, and the scale of its integers.

The same layers are applied to each seat:

    hidden   the sum of the rows that the table's and the player's features select, clipped to
             between 0 and 1 and then squared
    summary  a dense layer on `hidden`
    mixed    a dense layer on four summaries: the seat's own, both neighbours', and the maximum
             over all its rivals
    outputs  dot products with `mixed` and `hidden`: SEAT_OUTPUTS for the forecast, and then one
             for each slot of the policy
"""

from typing import Final, NamedTuple

from mypy_extensions import i64

SUMMARY: Final = 48
MIXED: Final = 64
HIDDEN_STEP: Final = 128  # the width of `hidden` is a multiple of this, and comes with the weights
MAX_HIDDEN: Final = 768
MAX_SLOTS: Final[i64] = 63  # the most that one evaluation can rate

# A seat's own outputs: see Network.evaluate.
STRENGTH: Final[i64] = 0
GAIN: Final[i64] = 1
SHARPNESS: Final[i64] = 2
SEAT_OUTPUTS: Final[i64] = 3
GAIN_POINTS: Final[i64] = 10  # the points that a gain of 1 stands for

UNIT_BITS: Final[i64] = 9  # rows, units and outputs count 1 as 2**9
WEIGHT_BITS: Final[i64] = 10  # dense weights and biases count 1 as 2**10
WEIGHT_LIMIT: Final = 4095  # the largest size of a dense weight, so that dot products fit 32 bits


class Layers(NamedTuple):
    """The network's weights, as arrays of 16-bit integers stored row by row.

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
