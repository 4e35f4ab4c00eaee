"""What is expected of a game's end, as one array: three figures, each for every seat in turn.

chances   of winning
scores    the final ones, of which only the differences mean anything
worths    what a seat plays for: its chance, and a little for each point of its margin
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

# In a close game a point moves the chance by some 4%, so this only counts once the game is decided.
POINTS_FOR_A_WIN: Final[i64] = 256
_BLANK: Final = vec[i64]([0] * 15)


def forecast_of(chances: vec[i64], scores: vec[i64]) -> vec[i64]:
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
    """The forecast of a finished game. The winners share the win."""
    players, winners = state.ruleset.players, scoring.winners(state)
    shares, scores = _BLANK[:players], _BLANK[:players]
    for seat in ids_in(winners):
        shares[seat] = CERTAIN // size(winners)
    for seat in range(players):
        steps = scoring.score_in_steps(state.ruleset, state.players[seat], seat)
        scores[seat] = steps * POINT // BID_STEPS
    return forecast_of(shares, scores)


def part_of(forecast: vec[i64], figure: i64) -> vec[i64]:
    players = len(forecast) // FIGURES
    return forecast[figure * players : (figure + 1) * players]


def chances_and_margins(figures: list[int]) -> tuple[list[int], list[int]]:
    """For interpreted callers, who give the forecast as a list: mypyc would never free a vec."""
    forecast = vec[i64](figures)
    scores = part_of(forecast, SCORES)
    margins = [int(lead_of(scores, seat)) for seat in range(len(scores))]
    return [int(chance) for chance in part_of(forecast, CHANCES)], margins
