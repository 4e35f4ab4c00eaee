"""Chances, logits and scores as integers.

Functions such as `math.exp` may round differently from one platform to the next, and in a search
the smallest difference soon changes a move. So each quantity is an integer count of a small unit,
and the constants below say which integer stands for 1. The exponential comes from a table that is
itself built with integers. A product of two such numbers has to be divided by one of the units, and
must fit 64 bits before that.
"""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

CERTAIN: Final[i64] = 1 << 16  # stands for a chance of 1
LOGIT_UNIT: Final[i64] = 256  # stands for a logit of 1
POINT: Final[i64] = 256  # stands for one victory point
_MAX_SHORTFALL: Final[i64] = 12 * LOGIT_UNIT
_DECAY: Final = 4_278_222_805  # exp(-1 / LOGIT_UNIT) * 2**32


def _weights() -> vec[i64]:
    """Return the table of exponentials that `softmax` uses.

    Entry `n` is exp(-n / LOGIT_UNIT) * 2**32: the weight of a logit that is `n` below the highest.
    """
    weights = [1 << 32]
    while len(weights) <= _MAX_SHORTFALL:
        weights.append(weights[-1] * _DECAY >> 32)
    return vec[i64](weights)


_WEIGHT_BY_SHORTFALL: Final = _weights()


def softmax(logits: vec[i64]) -> None:
    """Replace `logits` with the chances that they stand for, which add up to about CERTAIN."""
    top = logits[0]
    for logit in logits:
        top = max(top, logit)
    total: i64 = 0
    for index in range(len(logits)):
        logits[index] = _WEIGHT_BY_SHORTFALL[min(top - logits[index], _MAX_SHORTFALL)]
        total += logits[index]
    for index in range(len(logits)):
        logits[index] = logits[index] * CERTAIN // total
