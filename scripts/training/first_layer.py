"""The first layer in PyTorch, with backward passes that are faster than autograd's own."""

from collections.abc import Callable
from typing import Any

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import embedding_bag


def _sums(rows: Tensor, members: np.ndarray, groups: np.ndarray, count: int) -> Tensor:
    """Return `count` sums of `rows`: row `members[i]` is added to sum number `groups[i]`.

    `groups` must be in rising order.
    """
    starts = np.searchsorted(groups, np.arange(count, dtype=groups.dtype))
    indices = torch.from_numpy(members.astype(np.int64, copy=False))
    return embedding_bag(indices, rows.detach(), torch.from_numpy(starts), mode="sum")


class _SumOfRows(torch.autograd.Function):
    """The sum of the `rows` that each list of packed bits in `selected` marks.

    Both passes are an `embedding_bag`, which is much faster than that function's own backward pass.
    """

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
    """The activation: clip to between 0 and 1, then square.

    It overwrites its input, and so passes over the data half as often as autograd would.
    """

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
