"""The model in training, and the running average of it that plays."""

import copy

import numpy as np
import torch

from pr_cli.api import weights
from training.inputs import Arrays
from training.losses import losses
from training.model import Model
from training.optimizer import Optimizer

_WEIGHT_DECAY = 0.7
_SAMPLES_PER_PART = 512  # a batch is split into parts that fit the processor's cache


class Learner:
    """A model `hidden` units wide, with its optimizer and the running `average` of its weights.

    It begins from the encoded weights `start`, or at random.
    """

    def __init__(self, hidden: int, start: bytes | None) -> None:
        torch.manual_seed(hidden)
        self.model = Model(hidden)
        if start:
            self.model.adopt(weights.decode(start).layers)
        self.average = copy.deepcopy(self.model)
        self._optimizer = Optimizer(self.model.parameters(), _WEIGHT_DECAY)
        self._steps = 0

    def step(self, batch: Arrays, rate: float, averaged: int) -> np.ndarray:
        """Take one step of size `rate` on `batch`, and return the losses.

        The running average then reaches back over about `averaged` steps.
        """
        starts = range(0, len(batch["seat"]), _SAMPLES_PER_PART)
        total, rows = torch.zeros(()), self.model.rows()
        # The parts add up their gradients in `shared`, which then go back through `rows` once.
        shared = [each.detach().requires_grad_() for each in rows]
        for start in starts:
            part = {name: array[start : start + _SAMPLES_PER_PART] for name, array in batch.items()}
            found = losses(self.model(part, shared), part) / len(starts)
            torch.autograd.backward(found.sum())
            total = total + found.detach()
        torch.autograd.backward(rows, [each.grad for each in shared if each.grad is not None])
        self._optimizer.step(rate)
        self.model.keep_in_range()
        self._steps += 1
        share = 1 / min(averaged, 1 + self._steps / 8)
        for mean, now in zip(self.average.parameters(), self.model.parameters(), strict=True):
            mean.data.lerp_(now.data, share)
        return total.numpy()

    def export(self, games: int) -> bytes:
        """Return the averaged model as a file of weights, marked as trained on `games` games."""
        return weights.encode(self.average.export(), games)
