"""Plackett-Luce ratings: each place in a game goes to one of those left, by their strengths."""

from collections import Counter
from collections.abc import Sequence
from math import exp, log, log1p
from typing import Final

_ELO: Final = 400 / log(10)
# A weak normal prior, 1,000 Elo points wide: it keeps a bot that always comes last finite, links
# bots that never met, and puts the mean rating at 0.
_PRIOR_PRECISION: Final = (_ELO / 1000) ** 2
_SETTLED: Final = 1e-7


class Ratings:
    """Counts who took a place and from which field. The fit needs no more, nor their order."""

    def __init__(self) -> None:
        self._places: Counter[str] = Counter()
        self._fields: Counter[tuple[str, ...]] = Counter()

    def add(self, names: Sequence[str], ranks: Sequence[int], times: int = 1) -> None:
        """Games that ended so. Tied seats each take their place from the same field."""
        seats = sorted(zip(names, ranks, strict=True))
        last = max(ranks)
        for name, rank in seats:
            # Whoever is left at the end has beaten no one, and a draw says nothing of strength.
            if rank != last:
                self._places[name] += times
                self._fields[tuple([rival for rival, place in seats if place >= rank])] += times

    def fit(self, names: Sequence[str]) -> dict[str, float]:
        """The ratings of all the bots seen: 400 points more is ten times the odds of any place."""
        names = sorted(names)
        strengths = [0.0] * len(names)
        while names:
            step = _solve(*self._curvature_and_slope(names, strengths))
            size = 2 * max(map(abs, step))
            if size < _SETTLED:
                break
            # Newton's full step can overshoot. Over this much of it the likelihood always rises.
            damping = log1p(size) / size
            strengths = [old + damping * by for old, by in zip(strengths, step, strict=True)]
        return {name: _ELO * strength for name, strength in zip(names, strengths, strict=True)}

    def _curvature_and_slope(
        self, names: list[str], strengths: list[float]
    ) -> tuple[list[list[float]], list[float]]:
        """Of the log-likelihood with its prior; the curvature with its sign turned."""
        index = {name: bot for bot, name in enumerate(names)}
        slope = [self._places[name] - _PRIOR_PRECISION * strengths[index[name]] for name in names]
        curvature = [[_PRIOR_PRECISION * (row == column) for column in names] for row in names]
        for field, times in sorted(self._fields.items()):
            weights = [(index[name], exp(strengths[index[name]])) for name in field]
            total = sum(weight for _, weight in weights)
            for bot, weight in weights:
                expected = times * weight / total
                slope[bot] -= expected
                curvature[bot][bot] += expected
                for rival, rival_weight in weights:
                    curvature[bot][rival] -= expected * rival_weight / total
        return curvature, slope


def _solve(matrix: list[list[float]], values: list[float]) -> list[float]:
    """Gauss-Jordan elimination. The matrix is positive definite, so it needs no pivoting."""
    rows = [[*row, value] for row, value in zip(matrix, values, strict=True)]
    for column in range(len(rows)):
        pivot = [entry / rows[column][column] for entry in rows[column]]
        rows = [[a - row[column] * b for a, b in zip(row, pivot, strict=True)] for row in rows]
        rows[column] = pivot
    return [row[-1] for row in rows]
