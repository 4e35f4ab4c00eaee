"""Ratings on the Elo scale, from the finishing order of every game.

The model is Plackett-Luce. Each bot has a *strength*. First place goes to one of the bots at the
table with a probability proportional to exp(strength), second place likewise to one of the rest,
and so on. The bots that are still left for a place are its *field*. The ratings are the maximum a
posteriori estimate of the strengths under a weak normal prior, found by a damped Newton's method.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from math import exp, log, log1p
from typing import Final

from pr_cli.arena.stats.cholesky import Matrix, inverse, solve

ELO: Final = 400 / log(10)
"""Elo points per unit of strength. One unit more multiplies a bot's odds by e."""

# A weak normal prior with a standard deviation of 1,000 Elo points. It keeps the rating of a bot
# that always comes last finite, links bots that never met, and puts the mean rating at 0.
_PRIOR_PRECISION: Final = (ELO / 1000) ** 2
_TOLERANCE: Final = 1e-7

_Fields = list[tuple[list[int], int]]
"""Each field as indexes of bots, with the number of places that were taken from it."""


def places(names: Sequence[str], ranks: Sequence[int]) -> Iterator[tuple[str, tuple[str, ...]]]:
    """Yield the name that took each place but the last, with the names that competed for it.

    `names` and `ranks` describe one game, by seat. Those that compete for a place, its field, are
    the seats with that rank or a worse one. So tied seats have the same field.
    """
    seats = sorted(zip(names, ranks, strict=True))
    last = max(ranks)
    for name, rank in seats:
        # Whoever is left at the end has beaten no one, and a draw says nothing of strength.
        if rank != last:
            yield name, tuple([rival for rival, place in seats if place >= rank])


class Ratings:
    """The counts from which ratings are fitted.

    They are how many places each bot has taken, and how many were taken from each field of
    competing bots.
    """

    def __init__(self) -> None:
        self._places: Counter[str] = Counter()
        self._fields: Counter[tuple[str, ...]] = Counter()

    def add(self, names: Sequence[str], ranks: Sequence[int], times: int = 1) -> None:
        """Count `times` games in which the bots `names` finished with `ranks`, both by seat."""
        for name, field in places(names, ranks):
            self._places[name] += times
            self._fields[field] += times

    def fit(self, names: Sequence[str]) -> dict[str, float]:
        """Return the rating of each of `names`, which must include every bot that was added.

        A lead of 400 points means ten times the odds of taking any place.
        """
        names = sorted(names)
        fields = self._numbered_fields(names)
        strengths = [0.0] * len(names)
        while names:
            curvature, expected = _curvature_and_places(fields, strengths)
            slope = [
                self._places[name] - expected[bot] - _PRIOR_PRECISION * strengths[bot]
                for bot, name in enumerate(names)
            ]
            step = solve(curvature, slope)
            # Newton's full step can overshoot. This fraction of it always raises the posterior.
            size = max(step) - min(step)
            damping = log1p(size) / size if size else 1.0
            strengths = [old + damping * by for old, by in zip(strengths, step, strict=True)]
            if size**2 < _TOLERANCE:  # The next step would be about the square of this one.
                break
        return {name: ELO * strength for name, strength in zip(names, strengths, strict=True)}

    def covariance(self, fit: Mapping[str, float]) -> Matrix:
        """Return the covariance matrix of the strengths about their mean, at the ratings `fit`.

        This is the Laplace approximation, which treats the games as independent. Rows and columns
        are in the order of `fit`.
        """
        strengths = [rating / ELO for rating in fit.values()]
        curvature, _ = _curvature_and_places(self._numbered_fields([*fit]), strengths)
        return [
            [entry - 1 / (_PRIOR_PRECISION * len(fit)) for entry in row]
            for row in inverse(curvature)
        ]

    def _numbered_fields(self, names: list[str]) -> _Fields:
        """Return each field, with its bots as indexes in `names`, and how often it occurred."""
        index = {name: bot for bot, name in enumerate(names)}
        return sorted(([index[name] for name in field], n) for field, n in self._fields.items())


def _curvature_and_places(fields: _Fields, strengths: list[float]) -> tuple[Matrix, list[float]]:
    """Return the negative Hessian of the log-posterior, and each bot's expected number of places.

    Both are evaluated at `strengths`, for the places that were taken from `fields`.
    """
    weights = list(map(exp, strengths))
    expected = [0.0] * len(weights)
    curvature = [[0.0] * len(weights) for _ in weights]
    for field, times in fields:
        total = sum([weights[bot] for bot in field])
        for bot in field:
            due = times * weights[bot] / total
            expected[bot] += due
            row, share = curvature[bot], due / total
            for rival in field:
                row[rival] -= share * weights[rival]
    for bot, row in enumerate(curvature):
        row[bot] += expected[bot] + _PRIOR_PRECISION
    return curvature, expected
