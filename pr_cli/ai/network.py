"""The learned model: each player's chance of winning, and a first opinion of each move.

One hidden layer is applied to each player in turn. Its input is the player's features and the
table's: each selects rows of weights, and the rows are summed. Two things make that fast. States
met one after another differ little, so only the rows of features that changed are swapped. And four
16-bit weights share each 64-bit word, so one addition does the work of four.
"""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i16, i64

from pr_cli.ai.features import MAX_FEATURES, MAX_PLAYERS, FeatureList, Features
from pr_cli.ai.fixed_point import softmax
from pr_cli.core.bits import contains, first, rest
from pr_cli.core.state import State

HIDDEN: Final[i64] = 192
INPUT_SCALE: Final[i64] = 128  # the weight 1 in a row, and the top of a unit's range
OUTPUT_SCALE: Final[i64] = 1024  # the weight 1 in an output
SUM_LIMIT: Final[i64] = 1 << 14  # training keeps every sum of rows within this, either way

_LANES: Final[i64] = 4
_LANE_BITS: Final[i64] = 16
_LANE_MASK: Final[i64] = (1 << 16) - 1
_WORDS: Final[i64] = 48  # HIDDEN / _LANES
_ALL_POSITIVE: Final[i64] = 0x4000_4000_4000_4000  # SUM_LIMIT in each lane
_TO_LOGIT: Final[i64] = 16  # INPUT_SCALE**2 * OUTPUT_SCALE / LOGIT_UNIT, as a shift


def _packed(weights: vec[i16]) -> vec[i64]:
    words = vec[i64]([0] * (len(weights) // _LANES))
    for index in range(len(weights)):
        weight: i64 = int(weights[index])
        words[index // _LANES] += weight << (index % _LANES * _LANE_BITS)
    return words


class Weights:
    """`table` and `player` are rows of HIDDEN weights: a bias, then each feature's rows in turn.

    A count has a row for each value and a set one for each member. An output is HIDDEN weights and
    a bias; the first is the player's strength, and the rest are the policy's, by slot.
    """

    def __init__(self, table: vec[i16], player: vec[i16], outputs: vec[i16]) -> None:
        self.table = _packed(table)
        self.player = _packed(player)
        self.outputs = outputs


class _Sum:
    """The sum of the rows that a list of features selects. A count of 0 has a row of zeros."""

    def __init__(self, rows: vec[i64]) -> None:
        self.words = rows[:_WORDS]
        self._rows = rows
        self._values = vec[i64]([0] * MAX_FEATURES)

    def update(self, features: FeatureList) -> None:
        row: i64 = 1
        for index in range(features.length):
            old, new, limit = self._values[index], features.values[index], features.limits[index]
            if old != new:
                self._values[index] = new
                if limit > 0:
                    self._swap(row + old, row + new)
                else:
                    self._swap_members(row, old, new)
            row += limit + 1 if limit > 0 else -limit

    def _swap(self, old_row: i64, new_row: i64) -> None:
        words, rows = self.words, self._rows
        for word in range(_WORDS):
            words[word] += rows[new_row * _WORDS + word] - rows[old_row * _WORDS + word]

    def _swap_members(self, row: i64, old: i64, new: i64) -> None:
        zeros: i64 = 1  # the row of the first feature's 0
        changed = old ^ new
        while changed:
            member = first(changed)
            if contains(new, member):
                self._swap(zeros, row + member)
            else:
                self._swap(row + member, zeros)
            changed = rest(changed)


class Network:
    def __init__(self, weights: Weights) -> None:
        self.features = Features()
        self._outputs = weights.outputs
        self._table = _Sum(weights.table)
        self._players = vec[_Sum]([_Sum(weights.player) for _ in range(MAX_PLAYERS)])
        self._hidden = vec[i64]([0] * HIDDEN)

    def evaluate(self, state: State) -> vec[i64]:
        """Each seat's chance of winning. `logit` then speaks for the seat that is to act."""
        self.features.describe(state)
        self._table.update(self.features.table)
        strengths = vec[i64]([0] * state.ruleset.players)
        seat = state.seat
        for _ in range(len(strengths)):
            seat = state.seat_after(seat)
            self._activate(seat)
            strengths[seat] = self._output(0)
        softmax(strengths)
        return strengths

    def logit(self, slot: i64) -> i64:
        return self._output(slot + 1)

    def _activate(self, seat: i64) -> None:
        """Each unit is its sum, clipped to the range from 0 to 1, squared."""
        self._players[seat].update(self.features.players[seat])
        table, player, hidden = self._table.words, self._players[seat].words, self._hidden
        for word in range(_WORDS):
            lanes = table[word] + player[word] + _ALL_POSITIVE
            for lane in range(_LANES):
                unit = (lanes >> (lane * _LANE_BITS) & _LANE_MASK) - SUM_LIMIT
                unit = min(max(unit, 0), INPUT_SCALE)
                hidden[word * _LANES + lane] = unit * unit

    def _output(self, output: i64) -> i64:
        weights, hidden = self._outputs, self._hidden
        start = output * (HIDDEN + 1)
        result: i64 = int(weights[start + HIDDEN])
        result *= INPUT_SCALE * INPUT_SCALE
        for unit in range(HIDDEN):
            weight: i64 = int(weights[start + unit])
            result += hidden[unit] * weight
        return result >> _TO_LOGIT
