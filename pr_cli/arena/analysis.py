"""The coach's reading of a logged game: the chances as it went, and the costliest decisions."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator
from statistics import fmean, stdev
from typing import NamedTuple

import attrs

from pr_cli import coach
from pr_cli.build import COMPILED
from pr_cli.core import mayor
from pr_cli.game import Game, state_of
from pr_cli.logs.games import LoggedGame
from pr_cli.notation import Move

DEFAULT_PLAYOUTS = 1_500 if COMPILED else 16
# A move is a mistake if, over so many deals of the stack, it loses at least so much on average and
# at least so many standard errors.
DEALS = 4
LEAST_LOSS = 0.03
STANDARD_ERRORS = 3.0


@attrs.frozen
class Chances:
    """Each seat's chance of winning before the logged move `number`, counted from 1."""

    number: int
    round: int
    by_seat: tuple[float, ...]


@attrs.frozen
class Mistake:
    """In the mayor phase `played` and `better` are whole placements: `place corn; place harbor`."""

    number: int
    round: int
    seat: int
    played: str
    better: str
    lost: float


@attrs.frozen
class Analysis:
    chances: tuple[Chances, ...]
    mistakes: tuple[Mistake, ...]


class _Decision(NamedTuple):
    number: int
    before: Game
    played: list[Move]


def _is_placing(game: Game, seat: int) -> bool:
    return state_of(game).step is mayor.STAFF and game.seat == seat


def _decisions(logged: LoggedGame) -> Iterator[_Decision]:
    """One player's placements in a mayor phase are one decision. A switch alone is none."""
    placing: _Decision | None = None
    for number, (move, game) in enumerate(logged.steps(), 1):
        if placing or move in game.legal:
            decision = placing or _Decision(number, game.copy(), [])
            decision.played.append(move)
            game.play(move)
            seat = decision.before.seat
            goes_on = _is_placing(decision.before, seat) and _is_placing(game, seat)
            placing = decision if goes_on and game.round == decision.before.round else None
            if not placing:
                yield decision


def _chance_after(before: Game, moves: list[Move], deal: int, budget: coach.Budget) -> float:
    seat = before.seat
    game = before.view(seat).sample(deal)
    for index, move in enumerate(moves):
        if index == 0 or _is_placing(game, seat):  # the last placements may be forced
            game.play(move)
    return coach.chances(state_of(game), budget, deal)[seat]


def _mistake(decision: _Decision, better: list[Move], budget: coach.Budget) -> Mistake | None:
    """Fresh searches judge both moves, since the one that picked `better` is biased towards it."""
    before = decision.before
    if not Counter(decision.played) - Counter(better):
        return None
    losses: list[float] = []
    for deal in range(1, DEALS + 1):
        after = [_chance_after(before, moves, deal, budget) for moves in (better, decision.played)]
        losses.append(after[0] - after[1])
        if fmean(losses) < LEAST_LOSS * deal / DEALS:
            return None
    if fmean(losses) < STANDARD_ERRORS * stdev(losses) / DEALS**0.5:
        return None
    played, best = "; ".join(decision.played), "; ".join(better)
    return Mistake(decision.number, before.round, before.seat, played, best, fmean(losses))


def analyze_game(
    logged: LoggedGame,
    progress: Callable[[int], object] | None = None,
    seats: Collection[int] | None = None,
    playouts: int = DEFAULT_PLAYOUTS,
) -> Analysis:
    """Judge the decisions of these seats, by default all, on what each could know.

    `progress` is told how many logged moves are done.
    """
    budget, recheck = coach.Budget(playouts), coach.Budget(max(1, playouts // 2))
    chances, mistakes = [], []
    for decision in _decisions(logged):
        if seats is None or decision.before.seat in seats:
            tree = coach.search(state_of(decision.before), budget)
            best = tree.ranking()[0]
            by_seat = tuple(coach.chances_after(tree, best))
            chances.append(Chances(decision.number, decision.before.round, by_seat))
            if mistake := _mistake(decision, coach.moves_of(tree, best), recheck):
                mistakes.append(mistake)
        if progress:
            progress(decision.number + len(decision.played) - 1)
    return Analysis(tuple(chances), tuple(mistakes))
