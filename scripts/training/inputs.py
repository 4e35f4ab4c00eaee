"""Turning the values of features into the rows of the first layer that they select."""

import numpy as np

from pr_cli.ai.feature_layout import LIMITS
from pr_cli.ai.features import MAX_FEATURES

Arrays = dict[str, np.ndarray]  # samples as named arrays, each with one row per sample

EXTRAS = 3  # extra outputs, which the search never reads but which speed up learning
_WORD_BITS = 64


class RowLayout:
    """The first layer's rows for one kind of list, in the order of `Layers`.

    `kind` is 0 for the table's list and 1 for a player's. `count` is the number of rows, with the
    biases' row.
    """

    def __init__(self, kind: int) -> None:
        limits = np.array(LIMITS)[kind * MAX_FEATURES :][:MAX_FEATURES]
        self._limits = limits[limits != 0]
        widths = np.abs(self._limits)
        feature = np.repeat(np.arange(len(widths)), widths)
        within = np.concatenate([np.arange(width) for width in widths])
        self._bits = feature * _WORD_BITS + within
        self.count = 1 + len(within)
        # For each row, how many of the rows just before it are for lower values of its count.
        self.below = np.append(0, within * (self._limits[feature] > 0))

    def selected(self, values: np.ndarray) -> np.ndarray:
        """Return for each list in `values` the rows that it selects, as packed bits."""
        limits, values = self._limits, values[:, : len(self._limits)]
        words = np.where(limits > 0, 1 << values.clip(0, np.abs(limits)) >> 1, values)
        bits = np.unpackbits(words.astype("<i8").view(np.uint8), axis=1, bitorder="little")
        return np.packbits(np.insert(bits.take(self._bits, axis=1), 0, 1, axis=1), axis=1)


TABLE, PLAYER = RowLayout(0), RowLayout(1)
