"""The network of pr_cli/ai/network.py in floating point, and its export to integers."""

from collections.abc import Iterator

import numpy as np
import torch
from torch import Tensor, nn

from pr_cli import Rules
from pr_cli.ai.features import FeatureList, Features
from pr_cli.ai.network import HIDDEN, INPUT_SCALE, OUTPUT_SCALE, SUM_LIMIT
from pr_cli.ai.staffing import SLOT_LIMIT
from pr_cli.api.rules import starting_state
from pr_cli.coach import weights

FIRST_SPREAD = 0.02


class Layer(nn.Module):
    """One feature list's share of the hidden layer.

    A count has an input for each value that it reaches, so that near values learn from each other.
    The export adds these up into one row for each value. Inputs are taken from their means, or the
    many that are nearly always on would all move as one bias.
    """

    def __init__(self, features: FeatureList, bias: float) -> None:
        super().__init__()
        self.limits = list(features.limits)[: features.length]
        inputs = sum(abs(limit) for limit in self.limits)
        self.first_bias = bias
        self.weight = nn.Parameter(torch.randn(inputs, HIDDEN) * FIRST_SPREAD)
        self.bias = nn.Parameter(torch.full((HIDDEN,), bias))
        self.means = torch.zeros(inputs)

    def inputs(self, values: np.ndarray) -> np.ndarray:
        """The inputs for rows of values, as packed bits."""
        columns = [
            values[:, [index]] > np.arange(limit)
            if limit > 0
            else (values[:, [index]] >> np.arange(-limit) & 1).astype(bool)
            for index, limit in enumerate(self.limits)
        ]
        return np.packbits(np.concatenate(columns, axis=1), axis=1)

    def forward(self, packed: np.ndarray) -> Tensor:
        return torch.addmm(self._plain_bias(), self._unpacked(packed), self.weight)

    def _unpacked(self, packed: np.ndarray) -> Tensor:
        return torch.from_numpy(np.unpackbits(packed, axis=1, count=len(self.weight))).float()

    def _plain_bias(self) -> Tensor:
        return self.bias - self.means @ self.weight

    def _blocks(self) -> Iterator[tuple[int, Tensor]]:
        """Each feature's limit, with its rows of the weights."""
        blocks = torch.split(self.weight, [abs(limit) for limit in self.limits])
        return zip(self.limits, blocks, strict=True)

    def centre(self, packed: np.ndarray) -> None:
        """Take the means from these inputs. The layer's sums stay as they were."""
        means = self._unpacked(packed).mean(0)
        self.bias.add_((means - self.means) @ self.weight)
        self.means = means

    def restart(self, units: Tensor) -> None:
        self.weight[:, units] = torch.randn_like(self.weight[:, units]) * FIRST_SPREAD
        self.bias[units] = self.first_bias

    def export(self) -> tuple[Tensor, Tensor]:
        """The integer rows, and for each unit the most that they can add up to, either way."""
        rows = [(self._plain_bias()[None] * INPUT_SCALE).round()]
        reach = rows[0][0].abs()
        for limit, block in self._blocks():
            if limit > 0:
                block = torch.cat([torch.zeros(1, HIDDEN), block.cumsum(0)])  # noqa: PLW2901
            rows.append((block * INPUT_SCALE).round())
            reach = reach + (rows[-1].abs().amax(0) if limit > 0 else rows[-1].abs().sum(0))
        return torch.cat(rows), reach

    def adopt(self, rows: Tensor) -> None:
        """The reverse of `export`. Features that the rows do not reach start with no say."""
        units = rows.shape[1]
        self.bias[:units], rows = rows[0] / INPUT_SCALE, rows[1:] / INPUT_SCALE
        self.weight[:, :units] = 0.0
        for limit, block in self._blocks():
            if len(rows) > 0:
                own = rows[: limit + 1 if limit > 0 else -limit]
                block[:, :units] = own.diff(dim=0) if limit > 0 else own
                rows = rows[len(own) :]


class Model(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        features = Features()
        features.describe(starting_state(4, 0, Rules()))
        self.table = Layer(features.table, bias=0.0)
        self.player = Layer(features.players[0], bias=0.3)
        self.strength = nn.Linear(HIDDEN, 1)
        self.policy = nn.Parameter(torch.zeros(SLOT_LIMIT, HIDDEN + 1))
        # Learning the final margin too shapes the hidden layer sooner. It is not exported.
        self.margin = nn.Linear(HIDDEN, 1)

    def hidden(self, table: np.ndarray, players: np.ndarray, position_of: Tensor) -> Tensor:
        """One row for each row of `players`, which is of the table in row `position_of`."""
        sums = self.table(table).index_select(0, position_of) + self.player(players)
        return nn.functional.hardtanh(sums, 0.0, 1.0).square()

    @torch.no_grad()
    def recalibrate(self, table: np.ndarray, players: np.ndarray, position_of: Tensor) -> None:
        """Centre the inputs on a sample, and start afresh the units that never fire."""
        self.table.centre(table)
        self.player.centre(players)
        hidden = self.hidden(table, players, position_of)
        stuck = hidden.amax(0) < 0.01
        self.table.restart(stuck)
        self.player.restart(stuck)
        for outputs in (self.strength.weight, self.margin.weight, self.policy[:, :-1]):
            outputs[:, stuck] = 0.0

    @torch.no_grad()
    def export(self) -> bytes:
        (table, table_reach), (player, player_reach) = self.table.export(), self.player.export()
        if (table_reach + player_reach).max() >= SUM_LIMIT:
            raise OverflowError("a sum of rows could leave its 16 bits; raise the weight decay")
        strength = torch.cat([self.strength.weight[0], self.strength.bias])
        outputs = (torch.cat([strength[None], self.policy]) * OUTPUT_SCALE).round()
        arrays = (table, player, outputs.clamp(-32767, 32767))
        return weights.encode(*(array.numpy().astype("<i2").tobytes() for array in arrays))

    @torch.no_grad()
    def adopt(self, data: bytes) -> None:
        """Start from exported weights, which may be of fewer units and features."""
        table, player, outputs = (torch.tensor(numbers) for numbers in weights.arrays_in(data))
        outputs = outputs.view(1 + SLOT_LIMIT, -1) / OUTPUT_SCALE
        units = outputs.shape[1] - 1
        self.table.adopt(table.view(-1, units))
        self.player.adopt(player.view(-1, units))
        widened = torch.zeros(1 + SLOT_LIMIT, HIDDEN + 1)
        widened[:, :units], widened[:, -1] = outputs[:, :-1], outputs[:, -1]
        self.strength.weight[:], self.strength.bias[:] = widened[0, :-1], widened[0, -1]
        self.policy[:] = widened[1:]
        # A margin is much like a strength, and a random start would disturb the hidden layer.
        self.margin.weight[:] = self.strength.weight / 4
