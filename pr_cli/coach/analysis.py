"""The coach's reading of a logged game: the chances as it went, and the costliest decisions."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import groupby
from statistics import fmean, stdev
from typing import NamedTuple

import attrs

from pr_cli.api.is_compiled import COMPILED
from pr_cli.api.notation import SWITCHES, Move
from pr_cli.coach import advice
from pr_cli.coach.lines import line_of, make
from pr_cli.coach.outlooks import Explanation, Prospects, contrasted, explanation
from pr_cli.coach.turning_points import Chances, TurningPoint, turning_points
from pr_cli.core import mayor
from pr_cli.core.rng import seeded
from pr_cli.core.state import GAME_OVER, State
from pr_cli.core.tiles import redealt
from pr_cli.core.visibility import EVERYONE
from pr_cli.logs.games import LoggedGame
from pr_cli.table.events import Action
from pr_cli.table.restoring import table_after
from pr_cli.table.table import Table

DEFAULT_PLAYOUTS = 1_500 if COMPILED else 16
# A move is a mistake if, over so many deals of the stack, it loses at least so much chance or so
# many points of the final margin on average, and at least so many standard errors.
DEALS = 4
LEAST_LOSS = 0.03
LEAST_POINTS = 1.5
STANDARD_ERRORS = 3.0

_ASIDE = (*SWITCHES, "reveal")
_EVEN = 0.005  # points are no loss to a move that gains more chance than this for them
_SHARE_FOR_LINES = 4  # a search for a line has this fraction of the playouts
_TURNING_POINTS = 3  # of a seat


@attrs.frozen
class Mistake:
    """In the mayor phase `played` and `better` are whole placements, and otherwise one move.

    `lost` is the chance of winning that it gave up, and `points` how much of the final margin.
    """

    number: int
    round: int
    seat: int
    played: tuple[Move, ...]
    better: tuple[Move, ...]
    lost: float
    points: float
    why: Explanation | None = attrs.field(default=None, eq=False)

    @property
    def contrast(self) -> tuple[list[Move], list[Move]]:
        """What was played and what was better, less the placements that both have."""
        return contrasted(self.played, self.better)

    @property
    def lost_only_points(self) -> bool:
        """As in a game that is lost or won already."""
        return self.lost < LEAST_LOSS


@attrs.frozen
class Analysis:
    """The mistakes are the costliest first, and each seat's turning points in the order of play."""

    chances: tuple[Chances, ...]
    mistakes: tuple[Mistake, ...]
    turning_points: tuple[TurningPoint, ...]

    def mistakes_of(self, seat: int) -> list[Mistake]:
        return [mistake for mistake in self.mistakes if mistake.seat == seat]

    def costliest(self, seat: int, most: int) -> list[Mistake]:
        """Some places are kept for those that lost only points, so that a late game has its say."""
        own = self.mistakes_of(seat)
        late = [mistake for mistake in own if mistake.lost_only_points][: most // 2]
        others = [mistake for mistake in own if mistake not in late][: most - len(late)]
        return sorted([*others, *late], key=own.index)

    def turns_of(self, seat: int) -> list[TurningPoint]:
        return [turn for turn in self.turning_points if turn.seat == seat]


class Request(NamedTuple):
    """A game with the seats to judge, from after so many logged moves on."""

    game: LoggedGame
    seats: Collection[int]
    after: int = 0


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


def _estimate(decision: Decision, deal: int, budget: advice.Budget) -> Prospects:
    state, seat = redealt(decision.before, seeded(deal)), decision.before.seat
    make(state, decision.played)
    if state.step is GAME_OVER:
        return Prospects(advice.chances(state, budget)[seat], advice.margins(state, budget)[seat])
    tree = advice.search(state, budget, deal)
    best = tree.ranking()[0]
    return Prospects(advice.chances_after(tree, best)[seat], advice.margins_after(tree, best)[seat])


class _Comparison:
    """Fresh searches judge both choices, since the one that picked `best` is biased towards it."""

    def __init__(self, decision: Decision, best: Decision, playouts: int) -> None:
        self._choices = best, decision
        self._playouts = playouts
        self._deals: list[list[Prospects]] = []

    def deal(self) -> None:
        budget, deal = advice.Budget(max(1, self._playouts // 2)), len(self._deals) + 1
        self._deals.append([_estimate(choice, deal, budget) for choice in self._choices])

    @property
    def losses(self) -> list[float]:
        return [could.chance - did.chance for could, did in self._deals]

    @property
    def points(self) -> list[float]:
        return [could.margin - did.margin for could, did in self._deals]

    def mistake(self, why: Explanation | None = None) -> Mistake:
        best, (number, before, played) = self._choices
        costs = max(0.0, fmean(self.losses)), fmean(self.points)
        moves = tuple(played), tuple(best.played)
        return Mistake(number, before.round, before.seat, *moves, *costs, why)

    def explanation(self) -> Explanation:
        budget = advice.Budget(max(1, self._playouts // _SHARE_FOR_LINES))
        better, other = [
            (Prospects(*map(fmean, zip(*found, strict=True))), line_of(before, moves, budget))
            for (_, before, moves), *found in zip(self._choices, *self._deals, strict=True)
        ]
        return explanation(better, other)


def _may_be_clear(losses: list[float], least: float) -> bool:
    """The bar rises to its full height with the last deal."""
    mean = fmean(losses)
    is_sure = len(losses) < DEALS or mean >= STANDARD_ERRORS * stdev(losses) / DEALS**0.5
    return mean >= least * len(losses) / DEALS and is_sure


def _clear_mistake(decision: Decision, best: Decision, playouts: int) -> Mistake | None:
    if Counter(decision.played) == Counter(best.played):
        return None
    compared = _Comparison(decision, best, playouts)
    for _ in range(DEALS):
        compared.deal()
        in_points = _may_be_clear(compared.points, LEAST_POINTS) and fmean(compared.losses) > -_EVEN
        if not in_points and not _may_be_clear(compared.losses, LEAST_LOSS):
            return None
    return compared.mistake(compared.explanation())


def shortfall(decision: Decision, best: Decision, playouts: int) -> Mistake | None:
    """None if the decision has about the chance of the best. A loss need not be clear to count."""
    if Counter(decision.played) == Counter(best.played):
        return None
    compared = _Comparison(decision, best, playouts)
    for _ in range(DEALS):
        compared.deal()
    mistake = compared.mistake()
    return None if mistake.lost_only_points else mistake


class Verdict(NamedTuple):
    chances: Chances
    mistake: Mistake | None


class Judge:
    """Judges decisions on what their seat could know.

    A verdict depends on its decision alone, so they can be made in any order and any process.
    """

    def __init__(self, requests: Sequence[Request], playouts: int) -> None:
        self._requests = requests
        self._playouts = playouts
        self._tables = [table_after(request.game) for request in requests]
        # Each with the index of its request.
        self.decisions = [
            (index, decision)
            for index, (_, seats, after) in enumerate(requests)
            for decision in _decisions(self._tables[index])
            if decision.before.seat in seats and decision.number > after
        ]

    def __call__(self, task: int) -> Verdict:
        """The verdict on one of the `decisions`. What follows a seat's fault is no mistake."""
        index, decision = self.decisions[task]
        number, before, _ = decision
        tree = advice.search(before, advice.Budget(self._playouts))
        best = tree.ranking()[0]
        chances = Chances(number, before.round, tuple(advice.chances_after(tree, best)))
        if any(
            f.seat == before.seat and f.moves < number for f in self._requests[index].game.faults
        ):
            return Verdict(chances, None)
        better = decision._replace(played=advice.moves_of(tree, best))
        return Verdict(chances, _clear_mistake(decision, better, self._playouts))

    def analyses(self, verdicts: Mapping[int, Verdict]) -> list[Analysis]:
        """One for each request, from the verdicts on all the decisions."""
        found: list[list[tuple[Verdict, State]]] = [[] for _ in self._requests]
        for task, (index, decision) in enumerate(self.decisions):
            found[index].append((verdicts[task], decision.before))
        return list(map(_analysis, self._requests, self._tables, found))


def _cost(mistake: Mistake) -> tuple[float, float]:
    return 0 if mistake.lost_only_points else mistake.lost, mistake.points


def _analysis(request: Request, table: Table, verdicts: list[tuple[Verdict, State]]) -> Analysis:
    samples = [(verdict.chances, state) for verdict, state in verdicts]
    if table.game.over:
        end, number = table.state(EVERYONE), len(request.game.moves) + 1
        samples.append(
            (Chances(number, end.round, tuple(advice.chances(end, advice.Budget()))), end)
        )
    mistakes, turns = [verdict.mistake for verdict, _ in verdicts if verdict.mistake], []
    makers = {mistake.number: mistake.seat for mistake in mistakes}
    for seat in request.seats:
        widest = sorted(turning_points(seat, samples, makers), key=lambda turn: -abs(turn.swing))
        turns += sorted(widest[:_TURNING_POINTS], key=lambda turn: turn.start.number)
    chances = tuple([chances for chances, _ in samples])
    return Analysis(chances, tuple(sorted(mistakes, key=_cost, reverse=True)), tuple(turns))
