"""The search for a good setting, by the evolution strategy CMA-ES of the package `cmaes`.

A *setting* gives each parameter a value. CMA-ES keeps a normal distribution of points, draws a
*generation* of them, and moves the distribution towards the better half. A few games say very
little about one setting, so the setting that scored best is mostly the luckiest. The centre of the
distribution rests on all the games, and that is what the search recommends.

Everything here follows from the seed and the scores, so a resumed run repeats it from the log.
"""

from collections.abc import Mapping, Sequence
from itertools import islice
from typing import Any, Final

import numpy as np
from cmaes import CMA

from pr_cli.api.seeds import derived_seed
from pr_cli.arena.tuning.ranges import Range

Setting = Mapping[str, Any]

_FIRST_SPREAD: Final = 0.25  # the standard deviation of the first generation, as a part of a range
# A point up to this far outside a range counts as its end, so that the centre can reach an end.
_OVERHANG: Final = 0.2
_AVERAGED_PART: Final = 0.25  # of the generations: the last ones, whose centres make the best


class Search:
    """A search in progress. `candidates` are the settings of the generation to be scored next."""

    def __init__(
        self, ranges: Mapping[str, Range], start: Mapping[str, Any], population: int, seed: int
    ) -> None:
        """Begin to search `ranges` with generations of `population` settings.

        The search begins near the values in `start`, and in the middle of the other ranges.
        """
        self._ranges = ranges
        centre = [x for name, each in ranges.items() for x in each.point_of(start.get(name))]
        self._centres = [np.array(centre)]
        self._strategy = CMA(
            mean=self._centres[0],
            sigma=_FIRST_SPREAD,
            bounds=np.array([[-_OVERHANG, 1 + _OVERHANG]] * len(centre)),
            seed=derived_seed("search", seed) % 2**32,
            population_size=population,
        )
        self._draw()

    @property
    def generations(self) -> int:
        """The number of generations that have been scored."""
        return len(self._centres) - 1

    @property
    def best(self) -> Setting:
        """The setting that the search recommends so far."""
        recent = max(1, int(_AVERAGED_PART * self.generations))
        return self._setting_at(np.mean(self._centres[-recent:], axis=0).tolist())

    def advance(self, scores: Sequence[float]) -> None:
        """Learn from the `scores` of the candidates, where higher is better, and draw new ones."""
        losses = [-score for score in scores]
        self._strategy.tell(list(zip(self._points, losses, strict=True)))
        self._centres.append(self._strategy.mean.copy())
        self._draw()

    def _draw(self) -> None:
        self._points = [self._strategy.ask() for _ in range(self._strategy.population_size)]
        self.candidates = [self._setting_at(point.tolist()) for point in self._points]

    def _setting_at(self, point: list[float]) -> Setting:
        coordinates = iter(point)
        return {
            name: each.value_at(list(islice(coordinates, each.coordinates)))
            for name, each in self._ranges.items()
        }
