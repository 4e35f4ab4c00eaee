"""Analysing a logged game: the chances as it went, its mistakes, and its turning points.

Each decision is searched, to find the best choice. If the seat chose otherwise, that alone is no
mistake, since a search is noisy and favours the choice that it picked. So both choices are played
out on several deals of the stack, and judged by fresh searches. Only a loss that is large and
consistent over those deals counts. No search sees the true order of the stack, so a seat is judged
only on what it could know.
"""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import groupby
from statistics import fmean, stdev
from typing import NamedTuple

import attrs

from pr_cli.api.is_compiled import COMPILED
from pr_cli.api.notation import SWITCHES, Move
from pr_cli.coach import advice
from pr_cli.coach.lines import line_of, play_choice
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
# A choice is a mistake if, on average over DEALS deals of the stack, it loses MIN_CHANCE_LOST of
# winning chance or MIN_POINTS_LOST of final margin. That average also has to be at least
# MIN_STANDARD_ERRORS times its standard error.
DEALS = 4
MIN_CHANCE_LOST = 0.03
MIN_POINTS_LOST = 1.5
MIN_STANDARD_ERRORS = 3.0

_UNJUDGED_VERBS = (*SWITCHES, "reveal")
_MIN_CHANCE_FOR_POINTS = (
    0.005  # giving up points is no mistake if it gains this much chance or more
)
_LINE_BUDGET_DIVISOR = 4  # a search that extends a line gets the playouts divided by this
_MAX_TURNING_POINTS = 3  # for each seat


@attrs.frozen
class Mistake:
    """A choice that was worse than another.

    - `number` is the number of its first move in the log, counted from 1.
    - `played` and `better` are one move each, or in the mayor phase all the moves that place the
      seat's workers.
    - `lost` is the chance of winning that it gave up, and `points` is how much it lowered the
      seat's expected final lead over its best rival.
    - `why` compares what is expected to follow the two choices, where that has been worked out.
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
        """Return the moves of `played` and those of `better`, without those that both have."""
        return contrasted(self.played, self.better)

    @property
    def lost_only_points(self) -> bool:
        """Whether the mistake cost hardly any winning chance, as in a game already won or lost."""
        return self.lost < MIN_CHANCE_LOST


@attrs.frozen
class Analysis:
    """What the coach found in one game.

    `chances` has an entry for each judged decision, and one for the end of a finished game.
    `mistakes` has the costliest first. `turning_points` is by seat, and then in the order of play.
    """

    chances: tuple[Chances, ...]
    mistakes: tuple[Mistake, ...]
    turning_points: tuple[TurningPoint, ...]

    def mistakes_of(self, seat: int) -> list[Mistake]:
        return [mistake for mistake in self.mistakes if mistake.seat == seat]

    def costliest(self, seat: int, most: int) -> list[Mistake]:
        """Return up to `most` mistakes of `seat`, the costliest first.

        Up to half of the list is reserved for mistakes that lost only points. Without that, no
        mistake would be shown from the part of the game in which the winner was clear.
        """
        own = self.mistakes_of(seat)
        late = [mistake for mistake in own if mistake.lost_only_points][: most // 2]
        others = [mistake for mistake in own if mistake not in late][: most - len(late)]
        return sorted([*others, *late], key=own.index)

    def turns_of(self, seat: int) -> list[TurningPoint]:
        """Return the turning points of `seat`."""
        return [turn for turn in self.turning_points if turn.seat == seat]


class Request(NamedTuple):
    """A game to analyse: the decisions of `seats` are judged, except in the first `after` moves."""

    game: LoggedGame
    seats: Collection[int]
    after: int = 0


class Decision(NamedTuple):
    """A choice: the moves `played` in the state `before`, from move `number` of the log on."""

    number: int
    before: State
    played: list[Move]


def _actions(table: Table) -> list[Action]:
    """Return the actions at `table`, without the moves `on`, `off` and `reveal`.

    Those switch a building's ability or name a tile that is turned up, and are not judged.
    """
    actions = [event for event in table.events(EVERYONE) if isinstance(event, Action)]
    return [
        action for action in actions if not (action.move and action.move.verb in _UNJUDGED_VERBS)
    ]


def _decisions(table: Table) -> Iterator[Decision]:
    """Yield the decisions that were made at `table`, leaving out those that were forced.

    All of one player's placing in a mayor phase is one decision, including its forced moves.
    """
    for is_placing, run in groupby(
        _actions(table), lambda action: action.before.step is mayor.STAFF
    ):
        for actions in [list(run)] if is_placing else [[action] for action in run]:
            if number := actions[0].number:
                yield Decision(
                    number, actions[0].before, [action.move for action in actions if action.move]
                )


def first_decision(table: Table) -> Decision | None:
    """Return the first decision made at `table`, or None if none is complete yet.

    The table has to record events.
    """
    first, now = next(_decisions(table), None), table.state(EVERYONE)
    if first and first.before.step is now.step is mayor.STAFF and first.before.seat == now.seat:
        return None
    return first


def _prospects_after(decision: Decision, deal: int, budget: advice.Budget) -> Prospects:
    """Return the deciding seat's chance and margin after `decision`, by a search within `budget`.

    The stack of tiles is first shuffled with the seed `deal`.
    """
    state, seat = redealt(decision.before, seeded(deal)), decision.before.seat
    play_choice(state, decision.played)
    if state.step is GAME_OVER:
        return Prospects(advice.chances(state, budget)[seat], advice.margins(state, budget)[seat])
    tree = advice.search(state, budget, deal)
    best = tree.ranking()[0]
    return Prospects(advice.chances_after(tree, best)[seat], advice.margins_after(tree, best)[seat])


class _Comparison:
    """A comparison of the choice that was made with the `best` one, on several deals of the stack.

    Fresh searches judge both, since the search that picked `best` is biased towards it.
    """

    def __init__(self, decision: Decision, best: Decision, playouts: int) -> None:
        self._choices = best, decision
        self._playouts = playouts
        self._deals: list[list[Prospects]] = []

    def add_deal(self) -> None:
        """Judge both choices on one more deal of the stack, with half of the playouts each."""
        budget, deal = advice.Budget(max(1, self._playouts // 2)), len(self._deals) + 1
        self._deals.append([_prospects_after(choice, deal, budget) for choice in self._choices])

    @property
    def losses(self) -> list[float]:
        """Return, for each deal, how much chance of winning the choice that was made has lost."""
        return [could.chance - did.chance for could, did in self._deals]

    @property
    def points(self) -> list[float]:
        """Return, for each deal, how many points of margin the choice that was made has lost."""
        return [could.margin - did.margin for could, did in self._deals]

    def mistake(self, why: Explanation | None = None) -> Mistake:
        """Return the choice that was made as a `Mistake`, with its average costs and with `why`."""
        best, (number, before, played) = self._choices
        costs = max(0.0, fmean(self.losses)), fmean(self.points)
        moves = tuple(played), tuple(best.played)
        return Mistake(number, before.round, before.seat, *moves, *costs, why)

    def explanation(self) -> Explanation:
        """Return what is expected to follow each of the two choices, and how those lines differ."""
        budget = advice.Budget(max(1, self._playouts // _LINE_BUDGET_DIVISOR))
        better, other = [
            (Prospects(*map(fmean, zip(*found, strict=True))), line_of(before, moves, budget))
            for (_, before, moves), *found in zip(self._choices, *self._deals, strict=True)
        ]
        return explanation(better, other)


def _may_be_clear(losses: list[float], least: float) -> bool:
    """Return whether `losses`, one for each deal so far, may still add up to a clear mistake.

    After the last deal, their mean has to be at least `least`, and to stand out from the noise.
    Before that, it only has to reach a share of `least` in proportion to the deals made. That ends
    most comparisons early.
    """
    mean = fmean(losses)
    is_sure = len(losses) < DEALS or mean >= MIN_STANDARD_ERRORS * stdev(losses) / DEALS**0.5
    return mean >= least * len(losses) / DEALS and is_sure


def _clear_mistake(decision: Decision, best: Decision, playouts: int) -> Mistake | None:
    """Return `decision` as an explained mistake if it is clearly worse than `best`, else None."""
    if Counter(decision.played) == Counter(best.played):
        return None
    compared = _Comparison(decision, best, playouts)
    for _ in range(DEALS):
        compared.add_deal()
        in_points = (
            _may_be_clear(compared.points, MIN_POINTS_LOST)
            and fmean(compared.losses) > -_MIN_CHANCE_FOR_POINTS
        )
        if not in_points and not _may_be_clear(compared.losses, MIN_CHANCE_LOST):
            return None
    return compared.mistake(compared.explanation())


def shortfall(decision: Decision, best: Decision, playouts: int) -> Mistake | None:
    """Return `decision` as a mistake if it is much worse than `best`, and otherwise None.

    It has to lose at least `MIN_CHANCE_LOST` of winning chance. Unlike in the analysis of a game,
    the loss need not stand out from the noise, lost points do not count, and the mistake has no
    explanation.
    """
    if Counter(decision.played) == Counter(best.played):
        return None
    compared = _Comparison(decision, best, playouts)
    for _ in range(DEALS):
        compared.add_deal()
    mistake = compared.mistake()
    return None if mistake.lost_only_points else mistake


class Verdict(NamedTuple):
    """The result for one decision: the chances before it, and the mistake made there, if any."""

    chances: Chances
    mistake: Mistake | None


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
            for decision in _decisions(self._tables[index])
            if decision.before.seat in seats and decision.number > after
        ]

    def __call__(self, task: int) -> Verdict:
        """Return the verdict on `decisions[task]`.

        Once a seat's bot has forfeited, another bot plays in its place. Those moves are never
        counted as mistakes.
        """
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


def _analysis(request: Request, table: Table, verdicts: list[tuple[Verdict, State]]) -> Analysis:
    """Return the analysis for `request`, from its `verdicts` and the state before each."""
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
        turns += sorted(widest[:_MAX_TURNING_POINTS], key=lambda turn: turn.start.number)
    chances = tuple([chances for chances, _ in samples])
    return Analysis(chances, tuple(sorted(mistakes, key=_cost, reverse=True)), tuple(turns))
