"""Plackett-Luce ratings: each place in a game goes to one of those left, by their strengths."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from math import exp, log, log1p
from typing import Final

from pr_cli.arena.stats.cholesky import Matrix, inverse, solve

ELO: Final = 400 / log(10)
"""Rating points to one unit of strength, which multiplies the odds by e."""

# A weak normal prior, 1,000 Elo points wide: it keeps a bot that always comes last finite, links
# bots that never met, and puts the mean rating at 0.
_PRIOR_PRECISION: Final = (ELO / 1000) ** 2
_SETTLED: Final = 1e-7

_Fields = list[tuple[list[int], int]]


def places(names: Sequence[str], ranks: Sequence[int]) -> Iterator[tuple[str, tuple[str, ...]]]:
    """Who took each place, and from which field. Tied seats each take theirs from the same one."""
    seats = sorted(zip(names, ranks, strict=True))
    last = max(ranks)
    for name, rank in seats:
        # Whoever is left at the end has beaten no one, and a draw says nothing of strength.
        if rank != last:
            yield name, tuple([rival for rival, place in seats if place >= rank])


class Ratings:
    """Counts who took a place and from which field. The fit needs no more, nor their order."""

    def __init__(self) -> None:
        self._places: Counter[str] = Counter()
        self._fields: Counter[tuple[str, ...]] = Counter()

    def add(self, names: Sequence[str], ranks: Sequence[int], times: int = 1) -> None:
        """Games that ended so."""
        for name, field in places(names, ranks):
            self._places[name] += times
            self._fields[field] += times

    def fit(self, names: Sequence[str]) -> dict[str, float]:
        """The ratings of all the bots seen: 400 points more is ten times the odds of any place."""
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
            # Newton's full step can overshoot. Over this much of it the likelihood always rises.
            size = max(step) - min(step)
            damping = log1p(size) / size if size else 1.0
            strengths = [old + damping * by for old, by in zip(strengths, step, strict=True)]
            if size**2 < _SETTLED:  # which is about what the next step would be
                break
        return {name: ELO * strength for name, strength in zip(names, strengths, strict=True)}

    def covariance(self, fit: Mapping[str, float]) -> Matrix:
        """Of the strengths about their mean, in the fit's order, were the games independent."""
        strengths = [rating / ELO for rating in fit.values()]
        curvature, _ = _curvature_and_places(self._numbered_fields([*fit]), strengths)
        return [
            [entry - 1 / (_PRIOR_PRECISION * len(fit)) for entry in row]
            for row in inverse(curvature)
        ]

    def _numbered_fields(self, names: list[str]) -> _Fields:
        index = {name: bot for bot, name in enumerate(names)}
        return sorted(([index[name] for name in field], n) for field, n in self._fields.items())


def _curvature_and_places(fields: _Fields, strengths: list[float]) -> tuple[Matrix, list[float]]:
    """The log-posterior's curvature with its sign turned, and the places that each bot is due."""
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
