"""The first layer in PyTorch: a sum of the rows that are selected, and its activation."""

from collections.abc import Callable
from typing import Any

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import embedding_bag


def _sums(rows: Tensor, members: np.ndarray, groups: np.ndarray, count: int) -> Tensor:
    """For each group, the sum of its members' rows. The groups are in rising order."""
    starts = np.searchsorted(groups, np.arange(count, dtype=groups.dtype))
    indices = torch.from_numpy(members.astype(np.int64, copy=False))
    return embedding_bag(indices, rows.detach(), torch.from_numpy(starts), mode="sum")


class _SumOfRows(torch.autograd.Function):
    """`embedding_bag` with a backward pass that is one too, and much faster than its own."""

    @staticmethod
    def forward(ctx: Any, rows: Tensor, selected: np.ndarray) -> Tensor:
        found = np.flatnonzero(np.unpackbits(selected).view(bool)).astype(np.int32)
        lists = found // (selected.shape[1] * 8)
        members = (found - lists * (selected.shape[1] * 8)).astype(np.int16)
        ctx.found = lists, members, len(rows)
        return _sums(rows, members, lists, len(selected))

    @staticmethod
    def backward(ctx: Any, *gradients: Tensor) -> tuple[Tensor, None]:
        lists, members, count = ctx.found
        order = np.argsort(members, kind="stable")
        return _sums(gradients[0].contiguous(), lists[order], members[order], count), None


class _ClippedSquare(torch.autograd.Function):
    """It passes over its input, which it overwrites, half as often as autograd would."""

    @staticmethod
    def forward(ctx: Any, sums: Tensor) -> Tensor:
        ctx.clipped = sums.clamp_(0.0, 1.0)
        return sums * sums

    @staticmethod
    def backward(ctx: Any, *gradients: Tensor) -> Tensor:
        slopes = ctx.clipped.frac_()  # 0 at either end
        return slopes.mul_(gradients[0]).mul_(2.0)  # type: ignore[no-any-return]


clipped_square: Callable[[Tensor], Tensor] = _ClippedSquare.apply
sum_of_rows: Callable[[Tensor, np.ndarray], Tensor] = _SumOfRows.apply
