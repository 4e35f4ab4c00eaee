"""The SOAP optimizer (Vyas and others, 2024): Adam in the eigenbases of each matrix's gradients.

The features are strongly correlated, which slows plain Adam down. Rotating each gradient into the
eigenbases of its row and column covariances removes much of that correlation.
"""

from collections.abc import Iterable

import torch
from torch import Tensor

_MOMENTUM = 0.9
_SQUARES_DECAY = 0.99
_STEPS_PER_COVARIANCE = 3
_STEPS_PER_BASIS = 80


def _ridge(covariance: Tensor) -> Tensor:
    """Return a small multiple of the identity to add to `covariance` before it is decomposed.

    It changes no eigenvector, and keeps the solver stable when features that never occurred leave
    rows of zeros.
    """
    return torch.eye(len(covariance)) * (1e-6 * covariance.diag().mean() + 1e-20)


class _Matrix:
    """The optimizer's state for one parameter. A vector is treated as a matrix of one row."""

    def __init__(self, parameter: Tensor) -> None:
        self.parameter = parameter
        shape = parameter.view(-1, parameter.shape[-1]).shape
        self.mean, self.square = torch.zeros(shape), torch.zeros(shape)
        self.covariances = [torch.zeros(size, size) for size in shape]
        self.left, self.right = (torch.eye(size) for size in shape)

    def direction(self, step: int) -> Tensor:
        """Take in the gradient of step number `step`, and return the update to subtract."""
        assert self.parameter.grad is not None
        gradient = self.parameter.grad.view_as(self.mean)
        if step % _STEPS_PER_COVARIANCE == 1:
            for covariance, side in zip(self.covariances, (gradient, gradient.T), strict=True):
                covariance.addmm_(side, side.T, beta=_SQUARES_DECAY)
        if step % _STEPS_PER_BASIS == 1 or step in (7, 19, 40):
            self._turn()
        turned = self.left.T @ gradient @ self.right
        self.mean.lerp_(turned, 1 - _MOMENTUM)
        self.square.lerp_(turned.square(), 1 - _SQUARES_DECAY)
        scale = (self.square / (1 - _SQUARES_DECAY**step)).sqrt_().add_(1e-8)
        return self.left @ (self.mean / scale) @ self.right.T / (1 - _MOMENTUM**step)

    def _turn(self) -> None:
        """Recompute the eigenbases, and rotate the running averages into them."""
        left, right = (torch.linalg.eigh(each + _ridge(each))[1] for each in self.covariances)
        to_left, to_right = left.T @ self.left, self.right.T @ right
        self.mean = to_left @ self.mean @ to_right
        self.square = to_left.square() @ self.square @ to_right.square()
        self.left, self.right = left, right


class Optimizer:
    """SOAP over `parameters`, with the weight decay `decay`."""

    def __init__(self, parameters: Iterable[Tensor], decay: float) -> None:
        self._matrices = [_Matrix(parameter) for parameter in parameters]
        self._decay = decay
        self._steps = 0

    @torch.no_grad()
    def step(self, rate: float) -> None:
        """Update the parameters from their gradients at the learning `rate`, and clear those."""
        self._steps += 1
        rate *= min(1.0, self._steps / _STEPS_PER_BASIS)
        for matrix in self._matrices:
            parameter = matrix.parameter
            direction = matrix.direction(self._steps).view_as(parameter)
            parameter.mul_(1 - rate * self._decay).sub_(direction, alpha=rate)
            parameter.grad = None
