"""How far the model's outputs are from a batch's targets."""

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import kl_div, smooth_l1_loss

from training.inputs import Arrays
from training.model import IMPOSSIBLE, Outputs

WEIGHTS = {"chances": 1.0, "policy": 0.12, "scores": 2.0, "extras": 0.01}


def _divergence(logits: Tensor, target: np.ndarray) -> Tensor:
    """Return for each sample the Kullback-Leibler divergence of softmax(`logits`) from `target`."""
    return kl_div(logits.log_softmax(1), torch.from_numpy(target), reduction="none").sum(1)


def _action_logits(slot_logits: Tensor, actions: np.ndarray) -> Tensor:
    """Return the logit of each of `actions`, which is the sum of its slots' logits.

    An action of 0 is padding, and gets IMPOSSIBLE.
    """
    members = np.unpackbits(actions.view(np.uint8), axis=1, bitorder="little")
    by_action = torch.from_numpy(members).view(*actions.shape, -1).float()
    logits = torch.bmm(by_action, slot_logits[..., None])[..., 0]
    return logits.masked_fill(torch.from_numpy(actions == 0), IMPOSSIBLE)


def losses(found: Outputs, batch: Arrays) -> Tensor:
    """Return the weighted losses of the outputs `found` for `batch`, in the order of WEIGHTS."""
    policy = _divergence(_action_logits(found.slot_logits, batch["actions"]), batch["policy"])
    parts = [
        _divergence(found.win_logits, batch["chances"]).mean(),
        (policy * torch.from_numpy(batch["policy_weight"])).mean(),
        smooth_l1_loss(found.scores, torch.from_numpy(batch["scores"])),
        smooth_l1_loss(found.extras, torch.from_numpy(batch["extras"]).float()),
    ]
    return torch.stack(parts) * torch.tensor(list(WEIGHTS.values()))
