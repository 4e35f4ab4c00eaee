"""The latest samples as arrays, and the loss on a batch of them."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor

from pr_cli.ai.features import MAX_FEATURES, MAX_PLAYERS
from pr_cli.core.state import State
from training.model import Model
from training.selfplay import Sample, scores_of

WIDTH = 32  # the most slots or actions in a sample that is kept
POLICY_WEIGHT = 0.15
MARGIN_WEIGHT = 0.05
MARGIN_UNIT = 10.0
_IMPOSSIBLE = -1e4


def _padded(rows: Sequence[Sequence[float]], dtype: type) -> np.ndarray:
    array: np.ndarray = np.zeros((len(rows), WIDTH), dtype)
    for index, row in enumerate(rows):
        array[index, : len(row)] = row[:WIDTH]
    return array


def as_arrays(
    model: Model, end: State, samples: list[Sample], chances: np.ndarray
) -> dict[str, np.ndarray]:
    count, scores = len(samples), np.array(scores_of(end))
    values = np.frombuffer(b"".join(sample.values for sample in samples), np.int64)
    values = values.reshape(count, 1 + MAX_PLAYERS, MAX_FEATURES)
    players = model.player.inputs(values[:, 1:].reshape(-1, MAX_FEATURES))
    margins = np.zeros((count, MAX_PLAYERS), np.float32)
    margins[:, : len(scores)] = (scores - scores.mean()) / MARGIN_UNIT
    kept = np.array([len(sample.slots) <= WIDTH for sample in samples])
    arrays = {
        "table": model.table.inputs(values[:, 0]),
        "players": players.reshape(count, MAX_PLAYERS, -1),
        "present": np.tile(np.arange(MAX_PLAYERS) < len(scores), (count, 1)),
        "seat": np.array([sample.seat for sample in samples]),
        "slots": _padded([[slot + 1 for slot in sample.slots] for sample in samples], np.int16),
        "actions": _padded([sample.actions for sample in samples], np.int64).astype("<u4"),
        "policy": _padded([sample.policy for sample in samples], np.float32),
        "chances": chances,
        "margins": margins,
    }
    return {name: array[kept] for name, array in arrays.items()}


class ReplayBuffer:
    """A ring of samples."""

    def __init__(self, capacity: int) -> None:
        self.capacity = capacity
        self.added = 0
        self.arrays: dict[str, np.ndarray] = {}

    def add(self, arrays: dict[str, np.ndarray]) -> None:
        rows = (self.added + np.arange(len(arrays["seat"]))) % self.capacity
        for name, array in arrays.items():
            if name not in self.arrays:
                self.arrays[name] = np.zeros((self.capacity, *array.shape[1:]), array.dtype)
            self.arrays[name][rows] = array
        self.added += len(rows)

    def batch(self, size: int, latest: int, rng: np.random.Generator) -> dict[str, np.ndarray]:
        back = rng.integers(0, min(latest, self.added, self.capacity), size)
        rows = (self.added - 1 - back) % self.capacity
        return {name: array[rows] for name, array in self.arrays.items()}


def _policy_loss(model: Model, batch: dict[str, np.ndarray], hidden: Tensor) -> Tensor:
    """An action's logit is the sum of its slots' logits."""
    size = len(hidden)
    sample, column = (torch.from_numpy(index) for index in np.nonzero(batch["slots"]))
    slots = torch.from_numpy(batch["slots"][batch["slots"] > 0].astype(np.int64) - 1)
    rows = model.policy.index_select(0, slots)
    found = (rows[:, :-1] * hidden.index_select(0, sample)).sum(1) + rows[:, -1]
    by_slot = torch.zeros(size, WIDTH).index_put((sample, column), found)
    members = np.unpackbits(batch["actions"].view(np.uint8), axis=1, bitorder="little")
    logits = (torch.from_numpy(members).view(size, WIDTH, WIDTH) * by_slot[:, None]).sum(2)
    logits = logits.masked_fill(torch.from_numpy(batch["actions"] == 0), _IMPOSSIBLE)
    return _divergence(logits, torch.from_numpy(batch["policy"]))


def _divergence(logits: Tensor, target: Tensor) -> Tensor:
    return torch.nn.functional.kl_div(logits.log_softmax(1), target, reduction="batchmean")


def recalibrate(model: Model, batch: dict[str, np.ndarray]) -> None:
    present = batch["present"]
    model.recalibrate(
        batch["table"], batch["players"][present], torch.from_numpy(present.nonzero()[0])
    )


def losses(model: Model, batch: dict[str, np.ndarray]) -> Tensor:
    """The weighted losses of the chances, the policy and the margins."""
    present = batch["present"]
    sample, seat = (torch.from_numpy(index) for index in np.nonzero(present))
    hidden = model.hidden(batch["table"], batch["players"][present], sample)
    strengths = torch.full(present.shape, _IMPOSSIBLE)
    strengths = strengths.index_put((sample, seat), model.strength(hidden)[:, 0])
    margins = torch.from_numpy(batch["margins"][present])
    acting = torch.nonzero(seat == torch.from_numpy(batch["seat"])[sample])[:, 0]
    return torch.stack(
        [
            _divergence(strengths, torch.from_numpy(batch["chances"])),
            POLICY_WEIGHT * _policy_loss(model, batch, hidden.index_select(0, acting)),
            MARGIN_WEIGHT * torch.nn.functional.mse_loss(model.margin(hidden)[:, 0], margins),
        ]
    )
