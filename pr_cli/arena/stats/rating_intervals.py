"""The 95% confidence intervals of ratings, and of differences between ratings.

These are Wald intervals, from the inverse Hessian of the fit in `ratings.py`. That treats the games
as independent, but those of one deal are correlated. So each bot's variance is multiplied by an
inflation factor (a design effect): the observed variance of its residuals, summed by deal, over the
variance that the model predicts.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cache, partial
from math import asinh, exp, sqrt
from typing import Final

from pr_cli.arena.stats.deals import DealFinishes, Finish
from pr_cli.arena.stats.intervals import Z
from pr_cli.arena.stats.ratings import ELO, Ratings, places

_PRIOR_DEALS: Final = 2  # the weight of what an inflation factor is shrunk towards


class RatingIntervals:
    """The fitted ratings, by name in `ratings`, with their intervals."""

    def __init__(
        self, ratings: Ratings, deals: Mapping[str, int], sample: Sequence[DealFinishes]
    ) -> None:
        """Fit `ratings`. `deals` counts each bot's deals, and `sample` is a sample of all deals."""
        self.ratings = ratings.fit([*deals])
        self._inflation = _inflation(self.ratings, deals, sample)
        self._covariance = {
            (name, rival): entry
            for name, row in zip(self.ratings, ratings.covariance(self.ratings), strict=True)
            for rival, entry in zip(self.ratings, row, strict=True)
        }

    def interval(self, name: str) -> tuple[float, float]:
        """Return the 95% interval of the rating of `name`."""
        return _interval(self.ratings[name], self._covariance[name, name] * self._inflation[name])

    def lead(self, name: str, rival: str) -> tuple[float, float]:
        """Return the 95% interval of the rating of `name` minus that of `rival`."""
        pair = (name, rival)
        own = sum(self._covariance[bot, bot] for bot in pair)
        inflation = max(self._inflation[bot] for bot in pair)
        variance = (own - 2 * self._covariance[pair]) * inflation
        return _interval(self.ratings[name] - self.ratings[rival], variance)


def _interval(points: float, variance: float) -> tuple[float, float]:
    """Return the 95% interval around the rating or lead `points`, in Elo points.

    `variance` is in the model's units of strength, each of which is `ELO` points.

    The interval is shorter on the side that faces 0. A bot that never loses has a huge variance, as
    it could be better by any amount, but that is no reason to doubt that it is better. So that side
    has the length that Wilson's interval has when it is written in log-odds.
    """
    outward = Z * sqrt(max(0.0, variance))
    inward = 2 * asinh(outward / 2)
    below, above = (inward, outward) if points > 0 else (outward, inward)
    return points - ELO * below, points + ELO * above


def _inflation(
    ratings: Mapping[str, float], deals: Mapping[str, int], sample: Sequence[DealFinishes]
) -> dict[str, float]:
    """Return, by name, the factor by which the model understates the variance of each of `ratings`.

    It is estimated from the deals in `sample`; `deals` counts each bot's deals. A few deals can
    look alike by luck, so a bot's own factor is shrunk towards the pooled factor of all the bots,
    and that towards the worst case, in which all games of a deal end alike. No bot gets less than
    the pooled factor, since the others' errors move its rating too.
    """
    if not sample:
        return {}
    residuals = cache(partial(_residuals, {name: exp(r / ELO) for name, r in ratings.items()}))
    seen, modelled = dict.fromkeys(ratings, 0.0), dict.fromkeys(ratings, 0.0)
    games = rivals = 0
    for deal in sample:
        in_deal: defaultdict[str, float] = defaultdict(float)
        for finish, times in deal:
            games += times
            rivals += times * (len(finish[0]) - 1)
            for name, residual, variance in residuals(finish):
                in_deal[name] += times * residual
                # Fitting the bot's rating has used up one degree of freedom.
                modelled[name] += times * variance * (1 - 1 / deals[name])
        for name, residual in in_deal.items():
            seen[name] += residual**2
    worst, assumed = games / len(sample), _PRIOR_DEALS * rivals / len(sample)
    usual = (sum(seen.values()) + assumed * worst) / (sum(modelled.values()) + assumed)
    own = {name: (seen[name] + assumed * usual) / (modelled[name] + assumed) for name in ratings}
    # A fit to few deals spreads the ratings further than its curvature shows.
    return {name: max(own[name], usual) * (1 + _PRIOR_DEALS / deals[name]) for name in ratings}


def _residuals(weights: Mapping[str, float], finish: Finish) -> list[tuple[str, float, float]]:
    """Return the name, the residual and the residual's variance for each bot in the game `finish`.

    The model sees a game as a series of contests: all seats compete for first place, the rest for
    second place, and so on. The residual is the number of these contests that the bot won, minus
    the number that the model expects. `weights` has exp(strength) for each bot, by name.
    """
    residual, variance = dict.fromkeys(finish[0], 0.0), dict.fromkeys(finish[0], 0.0)
    for taker, field in places(*finish):
        residual[taker] += 1
        total = sum([weights[name] for name in field])
        for name in set(field):
            chance = field.count(name) * weights[name] / total
            residual[name] -= chance
            variance[name] += chance * (1 - chance)
    return [(name, residual[name], variance[name]) for name in residual]
