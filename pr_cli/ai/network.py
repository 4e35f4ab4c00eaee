"""The neural network, which forecasts a game's end and rates the moves of a decision.

The ratings are logits, and are called the *policy*. layers.py describes the layers, and a *kernel*
does their arithmetic: native_kernel.c where it is built, and python_kernel.py otherwise.
"""

from typing import Final, Protocol

from librt.vecs import vec
from mypy_extensions import i64

from pr_cli.ai.feature_layout import LIMITS
from pr_cli.ai.features import Features
from pr_cli.ai.fixed_point import LOGIT_UNIT, POINT, softmax
from pr_cli.ai.forecast import forecast_of
from pr_cli.ai.layers import (
    GAIN,
    GAIN_POINTS,
    MAX_SLOTS,
    SEAT_OUTPUTS,
    SHARPNESS,
    STRENGTH,
    UNIT_BITS,
    Layers,
)
from pr_cli.core.ruleset import BID_STEPS
from pr_cli.core.state import State

_ONE: Final[i64] = 1 << UNIT_BITS


class Kernel(Protocol):
    """The arithmetic of one network. `python_kernel.Kernel` describes `run`."""

    def run(self, players: int, seat: int, slots: int, /) -> list[int]: ...


class KernelType(Protocol):
    """A class that makes a `Kernel` from the weights and the arrays that hold its input."""

    def __call__(
        self, layers: Layers, values: vec[i64], limits: vec[i64], slots: vec[i64], /
    ) -> Kernel: ...


def _fastest_kernel() -> KernelType:
    """Return the kernel class that is written in C, or the Python one if that is not built."""
    try:
        from pr_cli.ai.native_kernel import Kernel as NativeKernel
    except ModuleNotFoundError:
        from pr_cli.ai.python_kernel import Kernel as PythonKernel

        return PythonKernel
    return NativeKernel


class Network:
    """A network with its weights, ready to evaluate states.

    It keeps the features of the last state between calls, so two threads cannot share one.
    """

    def __init__(self, layers: Layers, kernel: KernelType | None = None) -> None:
        self.features = Features()
        self._slots = vec[i64]([0] * MAX_SLOTS)
        kernel = kernel or _fastest_kernel()
        self._run = kernel(layers, self.features.lists.values, LIMITS, self._slots).run

    def evaluate(self, state: State, slots: vec[i64], logits: vec[i64]) -> vec[i64]:
        """Return the forecast of `state`, and fill `logits` with the ratings of `slots`.

        The ratings are for the seat to act. The forecast is made from three outputs for each seat.
        Its final score is its score now plus its *gain*. Its logit of winning is its *strength*,
        plus that score times the seats' mean *sharpness*, which grows as the end comes near.
        """
        players = state.ruleset.players
        self.features.describe(state)
        for index in range(len(slots)):
            self._slots[index] = slots[index]
        outputs = self._run(players, state.seat, len(slots))
        for index in range(len(slots)):
            logit: i64 = outputs[players * SEAT_OUTPUTS + index]
            logits[index] = logit * LOGIT_UNIT >> UNIT_BITS

        scores = self.features.score_steps[:]
        sharpness: i64 = 0
        for seat in range(players):
            gain: i64 = outputs[seat * SEAT_OUTPUTS + GAIN]
            scores[seat] = scores[seat] * POINT // BID_STEPS + gain * GAIN_POINTS * POINT // _ONE
            sharpness += outputs[seat * SEAT_OUTPUTS + SHARPNESS]
        chances = scores[:]
        for seat in range(players):
            strength = scores[seat] * sharpness // (players * GAIN_POINTS * POINT)
            strength += outputs[seat * SEAT_OUTPUTS + STRENGTH]
            chances[seat] = strength * LOGIT_UNIT >> UNIT_BITS
        softmax(chances)
        return forecast_of(chances, scores)
