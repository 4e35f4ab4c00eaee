"""A player's record: the results against each level, the next level, and the costliest decision."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import NamedTuple

import attrs

from pr_cli.coach.levels import LADDER
from pr_cli.logs.games import LoggedGame

# A level is beaten with WINS_TO_MOVE_UP wins in the last RECENT_GAMES games against it. That is
# about what the next level achieves.
RECENT_GAMES = 5
WINS_TO_MOVE_UP = 3

_GAMES_FOR_COSTS = 10  # older games say little about how the player plays now


@attrs.frozen
class GameSummary:
    """What is remembered of an own game.

    `level` is the level that it counts against, if any, and `won` is None if it is unfinished.
    `costs` has the points that the player's mistakes cost by the kind of decision, such as "role",
    and is None until the game has been reviewed.
    """

    level: str | None
    won: bool | None
    costs: Mapping[str, float] | None = None


def summary_of(game: LoggedGame, seat: int) -> GameSummary:
    """Return the summary of `game` for the player in `seat`.

    The game counts against a level if it began with the usual setup, all the rivals were levels,
    and none forfeited. Of several levels, it counts against the weakest.
    """
    rivals = [each.spec for other, each in enumerate(game.seats) if other != seat]
    counts = game.position is None and not game.faults and set(rivals) <= set(LADDER)
    won = seat in game.outcome.winners if game.outcome.finished else None
    return GameSummary(min(rivals, key=LADDER.index) if counts else None, won)


def results_by_level(games: Iterable[GameSummary]) -> dict[str, list[bool]]:
    """Return for each level whether each finished game against it was won, in `games`' order."""
    results: dict[str, list[bool]] = {level: [] for level in LADDER}
    for game in games:
        if game.level and game.won is not None:
            results[game.level].append(game.won)
    return results


def next_level(results: Mapping[str, list[bool]]) -> str:
    """Return the level to play next, given the `results` by level with the latest last.

    That is the highest level at which a recent game was won, or the one above it if it is beaten.
    With no recent win it is the lowest.
    """
    for rank, level in reversed(list(enumerate(LADDER))):
        if wins := sum(results[level][-RECENT_GAMES:]):
            return LADDER[min(rank + (wins >= WINS_TO_MOVE_UP), len(LADDER) - 1)]
    return LADDER[0]


class Weakness(NamedTuple):
    """A kind of `decision`, and the `points` that it cost in an average one of some `games`."""

    decision: str
    points: float
    games: int


def weakness_in(games: Iterable[GameSummary]) -> Weakness | None:
    """Return the kind of decision that cost most in the last finished and reviewed of `games`.

    Return None if none of those games had a mistake.
    """
    reviewed = [game.costs for game in games if game.costs is not None and game.won is not None]
    recent, totals = reviewed[-_GAMES_FOR_COSTS:], Counter[str]()
    for costs in recent:
        totals.update(costs)
    for decision, points in (+totals).most_common(1):
        return Weakness(decision, points / len(recent), len(recent))
    return None
