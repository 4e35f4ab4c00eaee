"""The points that each seat would have to pay at the end for all to win equally often."""

from collections.abc import Sequence
from math import exp, fsum
from operator import mul, sub
from statistics import NormalDist, fmean
from typing import Final

from pr_cli.arena.balance.estimates import Measurement, margin
from pr_cli.arena.stats.cholesky import Matrix, inverse

FEWEST_GAMES: Final = 30

_LONGEST_STEP: Final = 2.0  # points
_CLOSE_ENOUGH: Final = 1e-4
_MOST_STEPS: Final = 200
_LEAST_SLOPE: Final = 1e-6  # keeps the equations solvable when no game is close

Scores = Sequence[Sequence[float]]
"""By game, and then by seat."""


def even_bids(scores: Scores) -> list[Measurement]:
    """By seat; the weakest pays nothing. There are none if the games are too few.

    Scores are whole, so wins move in jumps as a bid grows. To read between the jumps, a game's win
    is shared among the seats in proportion to e to the power of their scores.
    """
    if len(scores) < FEWEST_GAMES:
        return []
    bids = [fmean(seat) for seat in zip(*scores, strict=True)]
    for _ in range(_MOST_STEPS):  # Newton's method
        errors = _errors(scores, bids)
        steps = list(map(fsum, errors))
        longest = max(map(abs, steps))
        if longest < _CLOSE_ENOUGH:
            break
        scale = min(1.0, _LONGEST_STEP / longest)
        bids = [bid + scale * step for bid, step in zip(bids, steps, strict=True)]
    return [_over_the_weakest(seat, bids, errors) for seat in range(len(bids))]


def _shares(scores: Sequence[float], bids: Sequence[float]) -> list[float]:
    paid = list(map(sub, scores, bids))
    best = max(paid)
    weights = [exp(score - best) for score in paid]
    total = sum(weights)
    return [weight / total for weight in weights]


def _errors(scores: Scores, bids: Sequence[float]) -> Matrix:
    """By seat, and then by game: how far that game's wins above par would move the seat's bid."""
    players = len(bids)
    shares = [_shares(game, bids) for game in scores]
    by_seat = list(zip(*shares, strict=True))
    # The wins that each seat loses to a point of each bid. Raising all bids alike loses none, and
    # the 1 that is added to every entry rules that move out.
    slopes = [[1 - fsum(map(mul, one, other)) for other in by_seat] for one in by_seat]
    for seat, own in enumerate(by_seat):
        slopes[seat][seat] += fsum(own) + _LEAST_SLOPE * len(scores)
    surpluses = [[share - 1 / players for share in game] for game in shares]
    return [[sum(map(mul, row, game)) for game in surpluses] for row in inverse(slopes)]


def _over_the_weakest(seat: int, bids: Sequence[float], errors: Matrix) -> Measurement:
    """Any other seat may be the weakest, so the interval allows for a lead over each of them."""
    others = sorted(set(range(len(bids))) - {seat}, key=bids.__getitem__)
    leads = [
        (bids[seat] - bids[other], list(map(sub, errors[seat], errors[other]))) for other in others
    ]
    games, strict = len(errors[seat]), NormalDist().inv_cdf(1 - 0.025 / len(others))
    low = max([lead - margin(pulls, games, strict) for lead, pulls in leads])
    high = max([lead + margin(pulls, games) for lead, pulls in leads])
    lead, pulls = leads[0]
    return Measurement(max(0.0, lead), (max(0.0, low), max(0.0, high)), pulls)
