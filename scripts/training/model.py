"""The network of pr_cli/ai/network.py in floating point, and its export to integers."""

import numpy as np
import torch
from torch import Tensor, nn

from pr_cli import Game, weights
from pr_cli.ai.figures import Sheet, Sheets
from pr_cli.ai.network import HIDDEN, INPUT_SCALE, OUTPUT_SCALE, SUM_LIMIT
from pr_cli.ai.staffing import SLOT_LIMIT
from pr_cli.game import state_of


class Layer(nn.Module):
    """A sheet's share of the hidden layer.

    A count has an input for each value that it reaches, so that near values learn from each other.
    The export adds these up into one row for each value.
    """

    def __init__(self, sheet: Sheet, bias: float) -> None:
        super().__init__()
        self.limits = list(sheet.limits)[: sheet.length]
        inputs = sum(abs(limit) for limit in self.limits)
        self.weight = nn.Parameter(torch.randn(inputs, HIDDEN) * 0.015)
        self.bias = nn.Parameter(torch.full((HIDDEN,), bias))

    def inputs(self, figures: np.ndarray) -> np.ndarray:
        """The inputs for rows of figures, as packed bits."""
        columns = [
            figures[:, [index]] > np.arange(limit)
            if limit > 0
            else (figures[:, [index]] >> np.arange(-limit) & 1).astype(bool)
            for index, limit in enumerate(self.limits)
        ]
        return np.packbits(np.concatenate(columns, axis=1), axis=1)

    def forward(self, packed: np.ndarray) -> Tensor:
        inputs = np.unpackbits(packed, axis=1, count=len(self.weight))
        return torch.addmm(self.bias, torch.from_numpy(inputs).float(), self.weight)

    def export(self) -> tuple[Tensor, Tensor]:
        """The integer rows, and for each unit the most that they can add up to, either way."""
        rows = [(self.bias[None] * INPUT_SCALE).round()]
        reach = rows[0][0].abs()
        blocks = self.weight.split([abs(limit) for limit in self.limits])
        for limit, block in zip(self.limits, blocks, strict=True):
            if limit > 0:
                block = torch.cat([torch.zeros(1, HIDDEN), block.cumsum(0)])  # noqa: PLW2901
            rows.append((block * INPUT_SCALE).round())
            reach = reach + (rows[-1].abs().amax(0) if limit > 0 else rows[-1].abs().sum(0))
        return torch.cat(rows), reach


class Model(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        sheets = Sheets()
        sheets.describe(state_of(Game(seed=0)))
        self.table = Layer(sheets.table, bias=0.0)
        self.player = Layer(sheets.players[0], bias=0.3)
        self.strength = nn.Linear(HIDDEN, 1)
        self.policy = nn.Parameter(torch.zeros(SLOT_LIMIT, HIDDEN + 1))
        # Learning the final margin too shapes the hidden layer sooner. It is not exported.
        self.margin = nn.Linear(HIDDEN, 1)

    def hidden(self, table: np.ndarray, players: np.ndarray, position_of: Tensor) -> Tensor:
        """One row for each row of `players`, which is of the table in row `position_of`."""
        sums = self.table(table).index_select(0, position_of) + self.player(players)
        return nn.functional.hardtanh(sums, 0.0, 1.0).square()

    @torch.no_grad()
    def export(self) -> bytes:
        (table, table_reach), (player, player_reach) = self.table.export(), self.player.export()
        if (table_reach + player_reach).max() >= SUM_LIMIT:
            raise OverflowError("a sum of rows could leave its 16 bits; raise the weight decay")
        strength = torch.cat([self.strength.weight[0], self.strength.bias])
        outputs = (torch.cat([strength[None], self.policy]) * OUTPUT_SCALE).round()
        arrays = (table, player, outputs.clamp(-32767, 32767))
        return weights.encode(*(array.numpy().astype("<i2").tobytes() for array in arrays))
