"""SOAP (Vyas and others, 2024): Adam in the eigenbases of each matrix's gradients.

The features are strongly correlated, which this undoes.
"""

from collections.abc import Iterable

import torch
from torch import Tensor

_MOMENTUM = 0.9
_MEMORY = 0.99
_STEPS_A_COVARIANCE = 3
_STEPS_A_BASIS = 80


def _ridge(covariance: Tensor) -> Tensor:
    """It moves no eigenvector, and spares the solver the rows of features that never came up."""
    return torch.eye(len(covariance)) * (1e-6 * covariance.diag().mean() + 1e-20)


class _Matrix:
    """The state of one parameter. A vector is a matrix of one row."""

    def __init__(self, parameter: Tensor) -> None:
        self.parameter = parameter
        shape = parameter.view(-1, parameter.shape[-1]).shape
        self.mean, self.square = torch.zeros(shape), torch.zeros(shape)
        self.covariances = [torch.zeros(size, size) for size in shape]
        self.left, self.right = (torch.eye(size) for size in shape)

    def direction(self, step: int) -> Tensor:
        assert self.parameter.grad is not None
        gradient = self.parameter.grad.view_as(self.mean)
        if step % _STEPS_A_COVARIANCE == 1:
            for covariance, side in zip(self.covariances, (gradient, gradient.T), strict=True):
                covariance.addmm_(side, side.T, beta=_MEMORY)
        if step % _STEPS_A_BASIS == 1 or step in (7, 19, 40):
            self._turn()
        turned = self.left.T @ gradient @ self.right
        self.mean.lerp_(turned, 1 - _MOMENTUM)
        self.square.lerp_(turned.square(), 1 - _MEMORY)
        scale = (self.square / (1 - _MEMORY**step)).sqrt_().add_(1e-8)
        return self.left @ (self.mean / scale) @ self.right.T / (1 - _MOMENTUM**step)

    def _turn(self) -> None:
        """Move to the present eigenbases, and take the averages along."""
        left, right = (torch.linalg.eigh(each + _ridge(each))[1] for each in self.covariances)
        to_left, to_right = left.T @ self.left, self.right.T @ right
        self.mean = to_left @ self.mean @ to_right
        self.square = to_left.square() @ self.square @ to_right.square()
        self.left, self.right = left, right


class Optimizer:
    def __init__(self, parameters: Iterable[Tensor], decay: float) -> None:
        self._matrices = [_Matrix(parameter) for parameter in parameters]
        self._decay = decay
        self._steps = 0

    @torch.no_grad()
    def step(self, rate: float) -> None:
        """Follow the gradients, and clear them."""
        self._steps += 1
        rate *= min(1.0, self._steps / _STEPS_A_BASIS)
        for matrix in self._matrices:
            parameter = matrix.parameter
            direction = matrix.direction(self._steps).view_as(parameter)
            parameter.mul_(1 - rate * self._decay).sub_(direction, alpha=rate)
            parameter.grad = None
