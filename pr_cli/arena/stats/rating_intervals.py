"""How sure the ratings are, given that the games of a deal are not independent."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cache, partial
from math import asinh, exp, sqrt
from typing import Final

from pr_cli.arena.stats.deals import Deal, Finish
from pr_cli.arena.stats.intervals import Z
from pr_cli.arena.stats.ratings import ELO, Ratings, places

_CAUTIOUS_DEALS: Final = 2


class RatingIntervals:
    """A fit and its errors. `deals` says in how many each bot sat; `sample` has some of them."""

    def __init__(self, ratings: Ratings, deals: Mapping[str, int], sample: Sequence[Deal]) -> None:
        self.ratings = ratings.fit([*deals])
        self._inflation = _inflation(self.ratings, deals, sample)
        self._covariance = {
            (name, rival): entry
            for name, row in zip(self.ratings, ratings.covariance(self.ratings), strict=True)
            for rival, entry in zip(self.ratings, row, strict=True)
        }

    def interval(self, name: str) -> tuple[float, float]:
        return _interval(self.ratings[name], self._covariance[name, name] * self._inflation[name])

    def lead(self, name: str, rival: str) -> tuple[float, float]:
        """The 95% interval of the first rating less the second."""
        pair = (name, rival)
        own = sum(self._covariance[bot, bot] for bot in pair)
        inflation = max(self._inflation[bot] for bot in pair)
        variance = (own - 2 * self._covariance[pair]) * inflation
        return _interval(self.ratings[name] - self.ratings[rival], variance)


def _interval(points: float, variance: float) -> tuple[float, float]:
    """The side towards 0 is Wilson's, as it reads in log-odds.

    A bot that never loses could be any amount better, but that is no reason to doubt that it is.
    """
    outward = Z * sqrt(max(0.0, variance))
    inward = 2 * asinh(outward / 2)
    below, above = (inward, outward) if points > 0 else (outward, inward)
    return points - ELO * below, points + ELO * above


def _inflation(
    ratings: Mapping[str, float], deals: Mapping[str, int], sample: Sequence[Deal]
) -> dict[str, float]:
    """By bot, how many times more its results vary from deal to deal than the model has it.

    A few deals can look alike by luck. So a bot's own are eked out with some that are like those
    of all the bots, and those with some of the worst kind, in which all games end alike.
    No bot gets less than is usual, since the others' errors move its rating too.
    """
    if not sample:
        return {}
    surprises = cache(partial(_surprises, {name: exp(r / ELO) for name, r in ratings.items()}))
    seen, modelled = dict.fromkeys(ratings, 0.0), dict.fromkeys(ratings, 0.0)
    games = rivals = 0
    for deal in sample:
        in_deal: defaultdict[str, float] = defaultdict(float)
        for finish, times in deal:
            games += times
            rivals += times * (len(finish[0]) - 1)
            for name, surprise, variance in surprises(finish):
                in_deal[name] += times * surprise
                # The fit has taken up one deal's worth of a bot's surprises.
                modelled[name] += times * variance * (1 - 1 / deals[name])
        for name, surprise in in_deal.items():
            seen[name] += surprise**2
    worst, assumed = games / len(sample), _CAUTIOUS_DEALS * rivals / len(sample)
    usual = (sum(seen.values()) + assumed * worst) / (sum(modelled.values()) + assumed)
    own = {name: (seen[name] + assumed * usual) / (modelled[name] + assumed) for name in ratings}
    # A fit to few deals spreads the ratings further than its curvature shows.
    return {name: max(own[name], usual) * (1 + _CAUTIOUS_DEALS / deals[name]) for name in ratings}


def _surprises(weights: Mapping[str, float], finish: Finish) -> list[tuple[str, float, float]]:
    """For each bot of a game, the places that it took less those it was due, and their variance."""
    surprise, variance = dict.fromkeys(finish[0], 0.0), dict.fromkeys(finish[0], 0.0)
    for taker, field in places(*finish):
        surprise[taker] += 1
        total = sum([weights[name] for name in field])
        for name in set(field):
            chance = field.count(name) * weights[name] / total
            surprise[name] -= chance
            variance[name] += chance * (1 - chance)
    return [(name, surprise[name], variance[name]) for name in surprise]
