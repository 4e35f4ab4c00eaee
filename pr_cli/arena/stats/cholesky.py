"""Solving and inverting symmetric positive definite matrices, by Cholesky decomposition.

The matrices are small, so importing NumPy would cost more time than it saves.
"""

from collections.abc import Iterable, Sequence
from math import sqrt
from operator import mul

Matrix = list[list[float]]


def solve(matrix: Matrix, values: Sequence[float]) -> list[float]:
    """Return the vector x for which `matrix` times x equals `values`."""
    lower = _factor(matrix)
    solution = _forward(lower, values)
    for row in reversed(range(len(lower))):
        below = [later[row] for later in lower[row + 1 :]]
        solution[row] = (solution[row] - _dot(below, solution[row + 1 :])) / lower[row][row]
    return solution


def inverse(matrix: Matrix) -> Matrix:
    lower, size = _factor(matrix), len(matrix)
    columns = [_forward(lower, [row == column for row in range(size)]) for column in range(size)]
    return [[_dot(one, other) for other in columns] for one in columns]


def _factor(matrix: Matrix) -> Matrix:
    """Return the lower triangular L for which L times its transpose is `matrix`.

    Each row stops at the diagonal.
    """
    lower: Matrix = []
    for entries in matrix:
        row = _forward(lower, entries)
        lower.append([*row, sqrt(entries[len(row)] - _dot(row, row))])
    return lower


def _forward(lower: Matrix, values: Sequence[float]) -> list[float]:
    """Return the vector x for which `lower` times x equals `values`, by forward substitution."""
    solution: list[float] = []
    for row, value in zip(lower, values, strict=False):
        solution.append((value - _dot(row, solution)) / row[-1])
    return solution


def _dot(one: Iterable[float], other: Iterable[float]) -> float:
    """Return the dot product of `one` and `other`, over the length of the shorter."""
    total: float = sum(map(mul, one, other))
    return total
