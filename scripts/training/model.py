"""The network of pr_cli/ai/layers.py in floating point, and its export to integers."""

from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import hardtanh, linear

from pr_cli.ai.features import MAX_PLAYERS
from pr_cli.ai.layers import (
    GAIN,
    MIXED,
    SEAT_OUTPUTS,
    SHARPNESS,
    STRENGTH,
    SUMMARY,
    UNIT_BITS,
    WEIGHT_BITS,
    WEIGHT_LIMIT,
    Layers,
)
from pr_cli.ai.slots import SLOT_LIMIT, TILE_SLOTS
from pr_cli.api.notation import CODES
from training.first_layer import clipped_square, sum_of_rows
from training.inputs import EXTRAS, PLAYER, TABLE, Arrays, RowLayout

IMPOSSIBLE = -1e4
_UNIT, _WEIGHT = 1 << int(UNIT_BITS), 1 << int(WEIGHT_BITS)
_INITIAL_DEVIATION = 0.015
# The slots that are trained. Most numbers below TILE_SLOTS are not moves, and need no weights.
_SLOTS = [
    *sorted(code for code in CODES.values() if code < TILE_SLOTS),
    *range(TILE_SLOTS, SLOT_LIMIT),
]
_ROW_OF_SLOT = torch.zeros(SLOT_LIMIT, dtype=torch.long)
_ROW_OF_SLOT[_SLOTS] = torch.arange(len(_SLOTS))


class Outputs(NamedTuple):
    """The model's outputs, indexed by sample and then by seat or by slot.

    Scores are in units of GAIN_POINTS.
    """

    win_logits: Tensor
    scores: Tensor
    extras: Tensor
    slot_logits: Tensor


class Rows(nn.Module):
    """The first layer's rows for one kind of list.

    For a count, the parameter is the step from one value's row to the next, and a row is the sum of
    the steps up to it. So what is learned for one value also moves the values above it.
    """

    def __init__(self, layout: RowLayout, hidden: int) -> None:
        super().__init__()
        self._below = torch.from_numpy(layout.below)
        self.steps = nn.Parameter(torch.randn(layout.count, hidden) * _INITIAL_DEVIATION)
        self.steps.data[0] = 0.15

    def rows(self) -> Tensor:
        """Return the rows that the steps add up to."""
        totals = self.steps.T.contiguous().cumsum(1).T.contiguous()
        return totals - (totals - self.steps)[torch.arange(len(totals)) - self._below]

    def adopt(self, rows: Tensor) -> None:
        """Set the steps so that they add up to `rows`, which may have fewer hidden units."""
        self.steps[:, : rows.shape[1]] = rows - rows.roll(1, 0) * (self._below > 0)[:, None]


class Model(nn.Module):
    """The trainable network, with a first layer that is `hidden` units wide."""

    def __init__(self, hidden: int) -> None:
        super().__init__()
        self.hidden = hidden
        self.table = Rows(TABLE, hidden)
        self.player = Rows(PLAYER, hidden)
        self.summary = nn.Linear(hidden, SUMMARY)
        self.mixed = nn.Linear(4 * SUMMARY, MIXED)
        self.own = nn.Linear(MIXED + hidden, SEAT_OUTPUTS + EXTRAS)
        self.policy = nn.Linear(MIXED + hidden, len(_SLOTS))
        for layer in (self.summary, self.mixed):
            nn.init.constant_(layer.bias, 0.3)
        for parameter in (*self.own.parameters(), *self.policy.parameters()):
            nn.init.zeros_(parameter)

    def rows(self) -> list[Tensor]:
        """Return the first layer's rows for the table's list and for a player's."""
        return [self.table.rows(), self.player.rows()]

    def forward(self, batch: Arrays, rows: list[Tensor]) -> Outputs:
        """Return the outputs for `batch`, given the first layer's `rows` from the method `rows`.

        Between the layers, tensors have one row for each seat of each sample.
        """
        players = torch.from_numpy(batch["players"]).long()
        present = torch.arange(MAX_PLAYERS) < players[:, None]
        sample, seat = present.nonzero(as_tuple=True)
        first_row = players.cumsum(0) - players

        table = sum_of_rows(rows[0], batch["table"])
        sums = sum_of_rows(rows[1], batch["seats"][present.numpy()])
        hidden = clipped_square(sums.add_(table.index_select(0, sample)))
        # One product serves both layers that read `hidden`.
        products = hidden @ torch.cat([self.summary.weight, self.own.weight[:, MIXED:]]).T
        own = hardtanh(products[:, :SUMMARY] + self.summary.bias, 0.0, 2.0)
        # The rivals in turn; at a smaller table the last of them fills the list.
        count = players[sample]
        later = torch.arange(1, MAX_PLAYERS)[:, None].minimum(count - 1)
        rivals = own.index_select(0, (first_row[sample] + (seat + later) % count).flatten())
        rivals = rivals.view(MAX_PLAYERS - 1, -1, SUMMARY)
        around = torch.cat([own, rivals[0], rivals[-1], rivals.max(0).values], 1)
        mixed = hardtanh(self.mixed(around), 0.0, 2.0)
        acting = first_row + torch.from_numpy(batch["seat"])
        units = torch.cat([mixed.index_select(0, acting), hidden.index_select(0, acting)], 1)

        outputs = torch.zeros(*present.shape, SEAT_OUTPUTS + EXTRAS)
        by_row = products[:, SUMMARY:] + linear(mixed, self.own.weight[:, :MIXED], self.own.bias)
        outputs = outputs.index_put((sample, seat), by_row)
        scores = (torch.from_numpy(batch["scores_now"]) + outputs[..., GAIN]) * present
        scores = (scores - (scores.sum(1) / players)[:, None]) * present
        sharpness = outputs[..., SHARPNESS].sum(1) / players
        logits = outputs[..., STRENGTH] + scores * sharpness[:, None]
        return Outputs(
            logits.masked_fill(~present, IMPOSSIBLE),
            scores,
            outputs[..., SEAT_OUTPUTS:] * present[..., None],
            self._slot_logits(units, batch["slots"]),
        )

    def _slot_logits(self, units: Tensor, slots: np.ndarray) -> Tensor:
        """Return the logit of each of `slots`, computing only the slots that occur in the batch."""
        present, places = np.unique(slots.clip(0), return_inverse=True)
        rows = _ROW_OF_SLOT[torch.from_numpy(present).long()]
        logits = linear(units, self.policy.weight[rows], self.policy.bias[rows])
        return logits.gather(1, torch.from_numpy(places.reshape(slots.shape)))

    @torch.no_grad()
    def keep_in_range(self) -> None:
        """Clamp the dense weights to the range that the integer kernels can hold."""
        for layer in (self.summary, self.mixed, self.own, self.policy):
            layer.weight.clamp_(-WEIGHT_LIMIT / _WEIGHT, WEIGHT_LIMIT / _WEIGHT)

    @torch.no_grad()
    def export(self) -> list[bytes]:
        """Return the weights as the arrays of `Layers`, in little-endian 16-bit integers."""

        def outputs(own: Tensor, policy: Tensor) -> Tensor:
            by_slot = torch.zeros(SLOT_LIMIT, *policy.shape[1:])
            by_slot[_SLOTS] = policy
            return torch.cat([own[:SEAT_OUTPUTS], by_slot])

        dense = [
            self.summary.weight,
            self.mixed.weight,
            outputs(self.own.weight, self.policy.weight),
        ]
        dense += [self.summary.bias, self.mixed.bias, outputs(self.own.bias, self.policy.bias)]
        arrays = [rows * _UNIT for rows in self.rows()]
        arrays += [array * _WEIGHT for array in dense]
        return [
            each.round().clamp(-32767, 32767).numpy().astype("<i2").tobytes() for each in arrays
        ]

    @torch.no_grad()
    def adopt(self, layers: Layers) -> None:
        """Load the exported weights `layers`.

        If they have fewer hidden units than this model, the other units start with no effect on the
        outputs.
        """
        table, player, *dense = (torch.tensor(np.array(array)) for array in layers)
        summary, mixed, outputs, summary_biases, mixed_biases, biases = (a / _WEIGHT for a in dense)
        self.table.adopt(table.view(TABLE.count, -1) / _UNIT)
        self.player.adopt(player.view(PLAYER.count, -1) / _UNIT)
        outputs = outputs.view(len(biases), -1)
        for layer, weight, bias in (
            (self.summary, summary.view(SUMMARY, -1), summary_biases),
            (self.mixed, mixed.view(MIXED, -1), mixed_biases),
            (self.own, outputs[:SEAT_OUTPUTS], biases[:SEAT_OUTPUTS]),
            (self.policy, outputs[SEAT_OUTPUTS:][_SLOTS], biases[SEAT_OUTPUTS:][_SLOTS]),
        ):
            layer.weight.zero_()
            layer.weight[: len(bias), : weight.shape[1]] = weight
            layer.bias[: len(bias)] = bias
