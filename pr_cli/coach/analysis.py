"""The coach's reading of a logged game: the chances as it went, and the costliest decisions."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator
from itertools import groupby
from statistics import fmean, stdev
from typing import NamedTuple

import attrs

from pr_cli.api.is_compiled import COMPILED
from pr_cli.api.notation import CODES, SWITCHES, Move
from pr_cli.coach import advice
from pr_cli.core import flow, mayor
from pr_cli.core.rng import seeded
from pr_cli.core.state import State
from pr_cli.core.tiles import redealt
from pr_cli.core.visibility import EVERYONE
from pr_cli.logs.games import LoggedGame
from pr_cli.table.events import Action
from pr_cli.table.restoring import table_after
from pr_cli.table.table import Table

DEFAULT_PLAYOUTS = 1_500 if COMPILED else 16
# A move is a mistake if, over so many deals of the stack, it loses at least so much on average and
# at least so many standard errors.
DEALS = 4
LEAST_LOSS = 0.03
STANDARD_ERRORS = 3.0

_ASIDE = (*SWITCHES, "reveal")


@attrs.frozen
class Chances:
    """Each seat's chance of winning before the logged move `number`, counted from 1."""

    number: int
    round: int
    by_seat: tuple[float, ...]


@attrs.frozen
class Mistake:
    """In the mayor phase `played` and `better` are whole placements, and otherwise one move."""

    number: int
    round: int
    seat: int
    played: tuple[Move, ...]
    better: tuple[Move, ...]
    lost: float

    @property
    def contrast(self) -> tuple[list[Move], list[Move]]:
        """What was played and what was better, less the placements that both have."""
        played, better = Counter(self.played), Counter(self.better)
        return list((played - better).elements()), list((better - played).elements())


@attrs.frozen
class Analysis:
    chances: tuple[Chances, ...]
    mistakes: tuple[Mistake, ...]


class Decision(NamedTuple):
    """`number` is that of its first logged move."""

    number: int
    before: State
    played: list[Move]


def _actions(table: Table) -> list[Action]:
    """All that happened in the game, but the switches and the tiles told."""
    actions = [event for event in table.events(EVERYONE) if isinstance(event, Action)]
    return [action for action in actions if not (action.move and action.move.verb in _ASIDE)]


def _decisions(table: Table) -> Iterator[Decision]:
    """One player's placements in a mayor phase are one decision, with those that were forced."""
    for is_placing, run in groupby(
        _actions(table), lambda action: action.before.step is mayor.STAFF
    ):
        for actions in [list(run)] if is_placing else [[action] for action in run]:
            if number := actions[0].number:
                yield Decision(
                    number, actions[0].before, [action.move for action in actions if action.move]
                )


def first_decision(table: Table) -> Decision | None:
    """The first one at a table with events, once all of it is made."""
    first, now = next(_decisions(table), None), table.state(EVERYONE)
    if first and first.before.step is now.step is mayor.STAFF and first.before.seat == now.seat:
        return None
    return first


def _chance_after(before: State, moves: list[Move], deal: int, budget: advice.Budget) -> float:
    state = redealt(before, seeded(deal))
    for move in moves:
        flow.apply(state, CODES[move], False)
    flow.advance(state)
    return advice.chances(state, budget, deal)[before.seat]


def _losses(decision: Decision, best: Decision, playouts: int) -> Iterator[float]:
    """By deal. Fresh searches judge both, since the one that picked `best` is biased towards it."""
    budget = advice.Budget(max(1, playouts // 2))
    for deal in range(1, DEALS + 1):
        could, did = (_chance_after(d.before, d.played, deal, budget) for d in (best, decision))
        yield could - did


def _as_mistake(decision: Decision, best: Decision, lost: float) -> Mistake:
    number, before, played = decision
    return Mistake(number, before.round, before.seat, tuple(played), tuple(best.played), lost)


def _clear_mistake(decision: Decision, best: Decision, playouts: int) -> Mistake | None:
    if Counter(decision.played) == Counter(best.played):
        return None
    losses: list[float] = []
    for loss in _losses(decision, best, playouts):
        losses.append(loss)
        if fmean(losses) < LEAST_LOSS * len(losses) / DEALS:  # the bar rises to its full height
            return None
    lost = fmean(losses)
    is_clear = lost >= STANDARD_ERRORS * stdev(losses) / DEALS**0.5
    return _as_mistake(decision, best, lost) if is_clear else None


def shortfall(decision: Decision, best: Decision, playouts: int) -> Mistake | None:
    """None if the decision is about as good as the best. A loss need not be clear to count."""
    if Counter(decision.played) == Counter(best.played):
        return None
    lost = fmean(_losses(decision, best, playouts))
    return _as_mistake(decision, best, lost) if lost >= LEAST_LOSS else None


def analyze_game(
    logged: LoggedGame,
    progress: Callable[[int], object] | None = None,
    seats: Collection[int] | None = None,
    playouts: int = DEFAULT_PLAYOUTS,
) -> Analysis:
    """Judge the decisions of these seats, by default all, on what each could know.

    What `greedy` played after a seat's fault is no mistake of that seat's. `progress` is told how
    many logged moves are done.
    """
    budget = advice.Budget(playouts)
    chances, mistakes = [], []
    for decision in _decisions(table_after(logged)):
        number, before, _ = decision
        if seats is None or before.seat in seats:
            tree = advice.search(before, budget)
            best = tree.ranking()[0]
            chances.append(Chances(number, before.round, tuple(advice.chances_after(tree, best))))
            is_own = not any(f.seat == before.seat and f.moves < number for f in logged.faults)
            better = decision._replace(played=advice.moves_of(tree, best))
            if is_own and (mistake := _clear_mistake(decision, better, playouts)):
                mistakes.append(mistake)
        if progress:
            progress(number)
    return Analysis(tuple(chances), tuple(mistakes))
