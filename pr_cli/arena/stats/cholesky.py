"""Linear equations with a positive definite matrix. NumPy is too slow to import for so little."""

from collections.abc import Iterable, Sequence
from math import sqrt
from operator import mul

Matrix = list[list[float]]


def solve(matrix: Matrix, values: Sequence[float]) -> list[float]:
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
    """The triangle that gives the matrix when it is multiplied by its own transpose."""
    lower: Matrix = []
    for entries in matrix:
        row = _forward(lower, entries)
        lower.append([*row, sqrt(entries[len(row)] - _dot(row, row))])
    return lower


def _forward(lower: Matrix, values: Sequence[float]) -> list[float]:
    solution: list[float] = []
    for row, value in zip(lower, values, strict=False):
        solution.append((value - _dot(row, solution)) / row[-1])
    return solution


def _dot(one: Iterable[float], other: Iterable[float]) -> float:
    """Over the length of the shorter."""
    total: float = sum(map(mul, one, other))
    return total
