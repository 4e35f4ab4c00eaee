"""Estimating fair bids: the points that each seat must give up for all to win equally often.

Scores are whole numbers, so a seat's wins are a step function of its bid. To smooth it, each game's
win is shared among the seats by a softmax of their scores minus their bids. Newton's method then
finds the bids at which all seats have equal shares. The intervals come from each game's influence
on that solution (a sandwich estimate of the variance).
"""

from collections.abc import Sequence
from math import exp, fsum
from operator import mul, sub
from statistics import NormalDist, fmean
from typing import Final

from pr_cli.arena.balance.estimates import Measurement, margin
from pr_cli.arena.stats.cholesky import Matrix, inverse

MIN_GAMES: Final = 30

_MAX_STEP_POINTS: Final = 2.0
_TOLERANCE_POINTS: Final = 1e-4
_MAX_STEPS: Final = 200
_MIN_SLOPE: Final = 1e-6  # keeps the equations solvable when no game is close

Scores = Sequence[Sequence[float]]
"""The points of each seat in each game, indexed by game first."""


def even_bids(scores: Scores) -> list[Measurement]:
    """Return the fair bid of each seat, estimated from `scores`. The weakest seat's bid is 0.

    The list is empty if there are fewer than `MIN_GAMES` games.
    """
    if len(scores) < MIN_GAMES:
        return []
    bids = [fmean(seat) for seat in zip(*scores, strict=True)]
    for _ in range(_MAX_STEPS):  # Newton's method
        errors = _errors(scores, bids)
        steps = list(map(fsum, errors))
        longest = max(map(abs, steps))
        if longest < _TOLERANCE_POINTS:
            break
        scale = min(1.0, _MAX_STEP_POINTS / longest)
        bids = [bid + scale * step for bid, step in zip(bids, steps, strict=True)]
    return [_over_the_weakest(seat, bids, errors) for seat in range(len(bids))]


def _shares(scores: Sequence[float], bids: Sequence[float]) -> list[float]:
    """Return each seat's share of one game's win: the softmax of `scores` minus `bids`."""
    paid = list(map(sub, scores, bids))
    best = max(paid)
    weights = [exp(score - best) for score in paid]
    total = sum(weights)
    return [weight / total for weight in weights]


def _errors(scores: Scores, bids: Sequence[float]) -> Matrix:
    """Return the influence of each game of `scores` on each of `bids`, indexed by seat first.

    An influence is how far the seat's bid has to move to offset that game's uneven shares of the
    win. The sum of a seat's influences is its Newton step.
    """
    players = len(bids)
    shares = [_shares(game, bids) for game in scores]
    by_seat = list(zip(*shares, strict=True))
    # The Jacobian: the wins that each seat loses per point of each bid. Raising all bids alike
    # changes nothing, which makes it singular, so 1 is added to every entry to rule that step out.
    slopes = [[1 - fsum(map(mul, one, other)) for other in by_seat] for one in by_seat]
    for seat, own in enumerate(by_seat):
        slopes[seat][seat] += fsum(own) + _MIN_SLOPE * len(scores)
    surpluses = [[share - 1 / players for share in game] for game in shares]
    return [[sum(map(mul, row, game)) for game in surpluses] for row in inverse(slopes)]


def _over_the_weakest(seat: int, bids: Sequence[float], errors: Matrix) -> Measurement:
    """Return how far the bid of `seat` is above the lowest of `bids`, with a 95% interval.

    Any other seat may truly be the weakest, so the interval covers the lead over each of them, with
    a Bonferroni correction at the low end. `errors` is the result of `_errors`.
    """
    others = sorted(set(range(len(bids))) - {seat}, key=bids.__getitem__)
    leads = [
        (bids[seat] - bids[other], list(map(sub, errors[seat], errors[other]))) for other in others
    ]
    games, strict = len(errors[seat]), NormalDist().inv_cdf(1 - 0.025 / len(others))
    low = max([lead - margin(influences, games, strict) for lead, influences in leads])
    high = max([lead + margin(influences, games) for lead, influences in leads])
    lead, influences = leads[0]
    return Measurement(max(0.0, lead), (max(0.0, low), max(0.0, high)), influences)
