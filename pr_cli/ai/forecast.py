"""A *forecast*: the expected end of a game, as one array of fixed-point numbers.

The array has three parts, each with one number for every seat:

    CHANCES   the chance of winning
    SCORES    the final score, of which only the differences between seats mean anything
    WORTHS    what the search maximises: the chance, plus a little for each point of the seat's lead
"""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from pr_cli.ai.features import lead_of
from pr_cli.ai.fixed_point import CERTAIN, POINT
from pr_cli.core import scoring
from pr_cli.core.bits import ids_in, size
from pr_cli.core.ruleset import BID_STEPS
from pr_cli.core.state import State

CHANCES: Final[i64] = 0
SCORES: Final[i64] = 1
WORTHS: Final[i64] = 2
FIGURES: Final[i64] = 3

# A lead of this many points adds as much worth as a certain win. In a close game one point moves
# the chance by some 4%, so the lead matters only once the game is decided.
POINTS_FOR_A_WIN: Final[i64] = 256
_BLANK: Final = vec[i64]([0] * 15)


def forecast_of(chances: vec[i64], scores: vec[i64]) -> vec[i64]:
    """Return the forecast with these `chances` and `scores`. Its worths are computed from them."""
    players = len(chances)
    forecast = _BLANK[: FIGURES * players]
    for seat in range(players):
        margin = lead_of(scores, seat)
        forecast[CHANCES * players + seat] = chances[seat]
        forecast[SCORES * players + seat] = scores[seat]
        bonus = margin * CERTAIN // (POINT * POINTS_FOR_A_WIN)
        forecast[WORTHS * players + seat] = chances[seat] + bonus
    return forecast


def result(state: State) -> vec[i64]:
    """Return the forecast of the finished game `state`. Tied winners share the chance of 1."""
    players, winners = state.ruleset.players, scoring.winners(state)
    shares, scores = _BLANK[:players], _BLANK[:players]
    for seat in ids_in(winners):
        shares[seat] = CERTAIN // size(winners)
    for seat in range(players):
        steps = scoring.score_in_steps(state.ruleset, state.players[seat], seat)
        scores[seat] = steps * POINT // BID_STEPS
    return forecast_of(shares, scores)


def part_of(forecast: vec[i64], figure: i64) -> vec[i64]:
    """Return one number for each seat from `forecast`. `figure` is CHANCES, SCORES or WORTHS."""
    players = len(forecast) // FIGURES
    return forecast[figure * players : (figure + 1) * players]


def chances_and_margins(figures: list[int]) -> tuple[list[int], list[int]]:
    """Return each seat's chance, and its lead over its best rival, in the forecast `figures`.

    This is for interpreted callers. They pass a list, because mypyc would never free a vec of
    theirs.
    """
    forecast = vec[i64](figures)
    scores = part_of(forecast, SCORES)
    margins = [int(lead_of(scores, seat)) for seat in range(len(scores))]
    return [int(chance) for chance in part_of(forecast, CHANCES)], margins
