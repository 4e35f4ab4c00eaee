"""The first layer's rows: which of them a list of features selects."""

import numpy as np

from pr_cli.ai.feature_layout import LIMITS
from pr_cli.ai.features import MAX_FEATURES

Arrays = dict[str, np.ndarray]  # samples, with a row for each in every array

EXTRAS = 3  # outcomes that are learned only because they shape the layers sooner
_WORD = 64


class RowLayout:
    """The rows of the table's list (0) or of a player's (1), as `Layers` has them."""

    def __init__(self, kind: int) -> None:
        limits = np.array(LIMITS)[kind * MAX_FEATURES :][:MAX_FEATURES]
        self._limits = limits[limits != 0]
        widths = np.abs(self._limits)
        feature = np.repeat(np.arange(len(widths)), widths)
        within = np.concatenate([np.arange(width) for width in widths])
        self._bits = feature * _WORD + within
        self.count = 1 + len(within)
        # For each row, how many of the rows just before it are for lower values of its count.
        self.below = np.append(0, within * (self._limits[feature] > 0))

    def selected(self, values: np.ndarray) -> np.ndarray:
        """For each list of values, its rows as packed bits."""
        limits, values = self._limits, values[:, : len(self._limits)]
        words = np.where(limits > 0, 1 << values.clip(0, np.abs(limits)) >> 1, values)
        bits = np.unpackbits(words.astype("<i8").view(np.uint8), axis=1, bitorder="little")
        return np.packbits(np.insert(bits.take(self._bits, axis=1), 0, 1, axis=1), axis=1)


TABLE, PLAYER = RowLayout(0), RowLayout(1)
