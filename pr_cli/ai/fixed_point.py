"""Chances, logits and scores in fixed point."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

CERTAIN: Final[i64] = 1 << 16  # the chance 1
LOGIT_UNIT: Final[i64] = 256  # the logit 1
POINT: Final[i64] = 256  # a victory point
_LOGIT_RANGE: Final[i64] = 12 * LOGIT_UNIT
_DECAY: Final = 4_278_222_805  # exp(-1 / LOGIT_UNIT) * 2**32


def _weights() -> vec[i64]:
    weights = [1 << 32]
    while len(weights) <= _LOGIT_RANGE:
        weights.append(weights[-1] * _DECAY >> 32)
    return vec[i64](weights)


_WEIGHT_BY_SHORTFALL: Final = _weights()


def softmax(logits: vec[i64]) -> None:
    """Turn logits into chances, in place."""
    top = logits[0]
    for logit in logits:
        top = max(top, logit)
    total: i64 = 0
    for index in range(len(logits)):
        logits[index] = _WEIGHT_BY_SHORTFALL[min(top - logits[index], _LOGIT_RANGE)]
        total += logits[index]
    for index in range(len(logits)):
        logits[index] = logits[index] * CERTAIN // total
