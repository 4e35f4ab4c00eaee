"""The model in training, and the running average of it that plays."""

import copy

import numpy as np
import torch

from pr_cli.api import weights
from training.inputs import Arrays
from training.losses import losses
from training.model import Model
from training.optimizer import Optimizer

_DECAY = 0.7
_PART = 512  # of a batch, at a time: more would not stay in the processor's cache


class Learner:
    def __init__(self, hidden: int, start: bytes | None) -> None:
        torch.manual_seed(hidden)
        self.model = Model(hidden)
        if start:
            self.model.adopt(weights.decode(start).layers)
        self.average = copy.deepcopy(self.model)
        self._optimizer = Optimizer(self.model.parameters(), _DECAY)
        self._steps = 0

    def step(self, batch: Arrays, rate: float, averaged: int) -> np.ndarray:
        """Learn from a batch, and return its losses."""
        starts = range(0, len(batch["seat"]), _PART)
        total, rows = torch.zeros(()), self.model.rows()
        shared = [each.detach().requires_grad_() for each in rows]  # by the parts
        for start in starts:
            part = {name: array[start : start + _PART] for name, array in batch.items()}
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
        return weights.encode(self.average.export(), games)
