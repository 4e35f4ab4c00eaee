"""Analysing a logged game: the chances as it went, its mistakes, and its turning points."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from statistics import fmean
from typing import NamedTuple

import attrs

from pr_cli.coach import advice
from pr_cli.coach.decisions import decisions_at
from pr_cli.coach.turning_points import Chances, TurningPoint, turning_points
from pr_cli.coach.verdicts import Mistake, Verdict, verdict_on
from pr_cli.core.state import State
from pr_cli.core.visibility import EVERYONE
from pr_cli.logs.games import LoggedGame
from pr_cli.table.restoring import table_after
from pr_cli.table.table import Table

_MAX_TURNING_POINTS = 3  # for each seat


@attrs.frozen
class Analysis:
    """What the coach found in one game.

    `chances` has an entry for each judged decision, and one for the end of a finished game.
    `mistakes` has the costliest first. `turning_points` is by seat, and then in the order of play.
    `accuracy` has the mean accuracy of the choices of each seat that had one judged.
    """

    chances: tuple[Chances, ...]
    mistakes: tuple[Mistake, ...]
    turning_points: tuple[TurningPoint, ...]
    accuracy: Mapping[int, float]

    def mistakes_of(self, seat: int) -> list[Mistake]:
        """Return the mistakes of `seat`, the costliest first."""
        return [mistake for mistake in self.mistakes if mistake.seat == seat]

    def turns_of(self, seat: int) -> list[TurningPoint]:
        """Return the turning points of `seat`."""
        return [turn for turn in self.turning_points if turn.seat == seat]


class Request(NamedTuple):
    """A game to analyse: the decisions of `seats` are judged, except in the first `after` moves."""

    game: LoggedGame
    seats: Collection[int]
    after: int = 0


class Judge:
    """Judges the decisions of some games, each on what its seat could know.

    `decisions` lists those to judge, each with the index of its request. Call the judge with an
    index into that list to get a verdict, and pass all the verdicts to `analyses`. A verdict
    depends on its decision alone, so they can be made in any order and in any process.
    """

    def __init__(self, requests: Sequence[Request], playouts: int) -> None:
        self._requests = requests
        self._playouts = playouts
        self._tables = [table_after(request.game) for request in requests]
        self.decisions = [
            (index, decision)
            for index, (_, seats, after) in enumerate(requests)
            for decision in decisions_at(self._tables[index])
            if decision.before.seat in seats and decision.number > after
        ]

    def __call__(self, task: int) -> Verdict:
        """Return the verdict on `decisions[task]`."""
        _, decision = self.decisions[task]
        return verdict_on(decision, self._playouts)

    def analyses(self, verdicts: Mapping[int, Verdict]) -> list[Analysis]:
        """Return an analysis for each request, from `verdicts` by their index in `decisions`."""
        found: list[list[tuple[Verdict, State]]] = [[] for _ in self._requests]
        for task, (index, decision) in enumerate(self.decisions):
            found[index].append((verdicts[task], decision.before))
        return list(map(_analysis, self._requests, self._tables, found))


def _cost(mistake: Mistake) -> tuple[float, float]:
    """Return the key by which `mistake` is sorted: the chance lost, and then the points lost.

    A loss of less than `MIN_CHANCE_LOST` counts as 0.
    """
    return 0 if mistake.lost_only_points else mistake.lost, mistake.points


def _is_own(game: LoggedGame, seat: int, number: int) -> bool:
    """Return whether `seat` made the move `number` of `game` itself.

    Once a seat's bot has forfeited, another bot plays in its place.
    """
    return not any(fault.seat == seat and fault.moves < number for fault in game.faults)


def _analysis(request: Request, table: Table, verdicts: list[tuple[Verdict, State]]) -> Analysis:
    """Return the analysis for `request`, from its `verdicts` and the state before each."""
    samples = [(verdict.chances, state) for verdict, state in verdicts]
    if table.game.over:
        end, number = table.state(EVERYONE), len(request.game.moves) + 1
        samples.append(
            (Chances(number, end.round, tuple(advice.chances(end, advice.Budget()))), end)
        )
    mistakes, marks, turns = [], defaultdict(list), []
    for verdict, before in verdicts:
        if _is_own(request.game, before.seat, verdict.chances.number):
            marks[before.seat].append(verdict.accuracy)
            mistakes += [verdict.mistake] if verdict.mistake else []
    makers = {mistake.number: mistake.seat for mistake in mistakes}
    for seat in request.seats:
        widest = sorted(turning_points(seat, samples, makers), key=lambda turn: -abs(turn.swing))
        turns += sorted(widest[:_MAX_TURNING_POINTS], key=lambda turn: turn.start.number)
    chances = tuple([chances for chances, _ in samples])
    costliest_first = tuple(sorted(mistakes, key=_cost, reverse=True))
    accuracy = {seat: fmean(each) for seat, each in marks.items()}
    return Analysis(chances, costliest_first, tuple(turns), accuracy)
