"""The store of recent samples from which training batches are drawn."""

import numpy as np

from training.inputs import Arrays


class ReplayBuffer:
    """The last `capacity` samples, in a ring where each new one overwrites the oldest."""

    def __init__(self, capacity: int) -> None:
        self.capacity = capacity
        self.added = 0
        self.arrays: Arrays = {}

    def add(self, arrays: Arrays) -> None:
        rows = (self.added + np.arange(len(arrays["seat"]))) % self.capacity
        for name, array in arrays.items():
            if name not in self.arrays:
                self.arrays[name] = np.zeros((self.capacity, *array.shape[1:]), array.dtype)
            self.arrays[name][rows] = array
        self.added += len(rows)

    def batch(self, size: int, latest: int, rng: np.random.Generator) -> Arrays:
        """Return `size` samples, drawn with replacement from the `latest` newest ones."""
        back = rng.integers(0, min(latest, self.added, self.capacity), size)
        rows = (self.added - 1 - back) % self.capacity
        return {name: array.take(rows, axis=0) for name, array in self.arrays.items()}
