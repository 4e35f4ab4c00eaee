"""Explaining why one choice is better than another, by what tends to follow each of them.

The search gives only a chance of winning, and any single line of play is mostly accident. So the
network plays the game on many times after each choice, and `measures.py` lists what is counted in
those *rollouts*. A difference between the two averages becomes a reason only if:

- it favours the better choice, by helping its seat or by holding a rival back;
- it stands out from the noise;
- it lasts, unlike a sale that the other choice makes one round later;
- the rivals do not gain more of the same thing than the seat does.

The verdict is the search's alone. `wording/reasons.py` puts the reasons into words.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import product
from math import sqrt
from typing import NamedTuple

from pr_cli.ai import estimates
from pr_cli.ai.rollout import rollout
from pr_cli.ai.tally import FIGURES_PER_SEAT
from pr_cli.api.notation import CODES, Move
from pr_cli.coach import advice
from pr_cli.coach.advice import Prospects
from pr_cli.coach.measures import MEASURES
from pr_cli.core.buildings import BUILDING_IDS, CUSTOMS_HOUSE
from pr_cli.core.state import State

# Rollouts are compared at the end of the present round and so many rounds later.
_ROUNDS_AHEAD = (0, 1, 2, 4)
_MIN_PLAYOUTS_TO_LOOK_AHEAD = 200  # with less, they stop at the end of the present round
_PLAYOUTS_PER_PAIR = 24  # a batch has a pair of rollouts for so many playouts of the search
_MIN_PAIRS, _MAX_PAIRS = 8, 128  # in a batch
_MAX_BATCHES = 3
_ENOUGH_DIFFERENCES, _MAX_DIFFERENCES = 2, 3

_MIN_STANDARD_ERRORS = 3.5  # this is high because hundreds of figures are compared
_MIN_POINTS = 0.25  # what a difference has to be worth
_MIN_SHARE_LEFT = 1 / 3  # of a difference, at the next comparison and in the measure it shows in
_WEIGHT_PER_ROUND = 0.9  # an earlier difference is told first, since it is easier to see its cause
_LEFTOVER_SHARE = 0.3  # of the worth of doubloons, barrels and colonists, when the game is over
# Two choices are close if they differ by less than this in both chance and margin.
_CLOSE = Prospects(0.015, 0.75)


class Choice(NamedTuple):
    """One move, or all the moves of a placement, with the seat's `prospects` after it."""

    moves: tuple[Move, ...]
    prospects: Prospects

    def is_close_to(self, other: "Choice") -> bool:
        """Return whether this choice and `other` have nearly the same prospects."""
        limits = zip(self.prospects, other.prospects, _CLOSE, strict=True)
        return all(abs(own - others) < limit for own, others, limit in limits)


class Figure(NamedTuple):
    """One count of a rollout: the `measure` of `seat` at the end of `round`.

    `measure` is a key of `MEASURES`, and `thing` is the id of the good or building, or else 0.
    """

    seat: int
    measure: str
    thing: int
    round: int


class Difference(NamedTuple):
    """The average of a `figure` after the `better` choice and after the `other`.

    `is_final` says that the game is over by then in every rollout.
    """

    figure: Figure
    better: float
    other: float
    is_final: bool


class Explanation(NamedTuple):
    """Why the choice `better` of `seat` is preferred to `other`.

    `differences` has the largest first, and is empty if none is clear. `next_seat` is the rival who
    plays right after the seat, or None if there is only one rival.
    """

    seat: int
    next_seat: int | None
    better: Choice
    other: Choice
    differences: tuple[Difference, ...]

    @property
    def contrast(self) -> tuple[list[Move], list[Move]]:
        """Return the moves of the better choice and of the other, without those that both have."""
        return contrasted(self.better.moves, self.other.moves)


def contrasted(one: Sequence[Move], other: Sequence[Move]) -> tuple[list[Move], list[Move]]:
    """Return the moves of the choices `one` and `other`, each without those that both have."""
    first, second = Counter(one), Counter(other)
    return list((first - second).elements()), list((second - first).elements())


class Rollouts:
    """Pairs of rollouts from `before` to the end of `rounds`, one after each of `choices`.

    The two of a pair have the same seed, so that neither choice gets luckier tiles.
    """

    def __init__(
        self, before: State, choices: Sequence[Sequence[Move]], rounds: Sequence[int]
    ) -> None:
        self.rounds = list(rounds)
        self._before = before
        self._choices = [[CODES[move] for move in moves] for moves in choices]
        self._network = advice.new_network()
        # By round: each choice's figures in every rollout, and the sums of those.
        self._rows: dict[int, list[list[list[int]]]] = {round: [[], []] for round in rounds}
        self._sums: dict[int, list[list[int]]] = {}
        self._unfinished: set[int] = set()

    def play(self, seeds: range) -> None:
        """Add a pair of rollouts for each of `seeds`."""
        for seed, (side, moves) in product(seeds, enumerate(self._choices)):
            ends = rollout(self._before, moves, self._network, seed, self.rounds)
            for round, (figures, is_over) in zip(self.rounds, ends, strict=True):
                self._rows[round][side].append(figures)
                if not is_over:
                    self._unfinished.add(round)
        for round, sides in self._rows.items():
            self._sums[round] = [list(map(sum, zip(*rows, strict=True))) for rows in sides]

    def difference(self, figure: Figure) -> Difference:
        """Return the averages of `figure` after the two choices."""
        index, pairs = _index_of(figure), len(self._rows[figure.round][0])
        first, second = self._sums[figure.round]
        is_final = figure.round not in self._unfinished
        return Difference(figure, first[index] / pairs, second[index] / pairs, is_final)

    def gap(self, figure: Figure) -> float:
        """Return by how much `figure` is higher after the first choice, on average."""
        _, first, second, _ = self.difference(figure)
        return first - second

    def error(self, figure: Figure) -> float:
        """Return the standard error of `gap`."""
        index, mean = _index_of(figure), self.gap(figure)
        pairs = list(zip(*self._rows[figure.round], strict=True))
        squares = sum([(first[index] - second[index] - mean) ** 2 for first, second in pairs])
        return sqrt(squares / (len(pairs) - 1) / len(pairs))


def _index_of(figure: Figure) -> int:
    """Return where `figure` is among the figures of a `Tally`."""
    return figure.seat * FIGURES_PER_SEAT + MEASURES[figure.measure].figure + figure.thing


def _stakes(before: State) -> list[float]:
    """Return what a point for each seat is worth to the seat that decides in `before`.

    Its own point is worth 1. The rivals share -1, in proportion to their chances of winning.
    """
    chances = [chance + 1e-6 for chance in estimates.chances(before, advice.new_network())]
    rivals = sum(chances) - chances[before.seat]
    return [1 if seat == before.seat else -each / rivals for seat, each in enumerate(chances)]


class _Weighing:
    """The search among `rollouts` for the differences that favour the first of two `choices`."""

    def __init__(
        self, before: State, choices: Sequence[Sequence[Move]], rollouts: Rollouts
    ) -> None:
        self._seat = before.seat
        self._round = before.round
        self._stakes = _stakes(before)
        self._rollouts = rollouts
        built = [move.building for moves in choices for move in moves if move.verb == "build"]
        self._built = [BUILDING_IDS[str(building)] for building in built]

    def largest(self) -> list[Difference]:
        """Return the clear differences, the largest first, with one for each seat and topic."""
        by_topic: dict[tuple[int, str], Figure] = {}
        # The sort is stable, so of equal differences the earliest comes first.
        for _, figure in sorted(self._clear_figures(), key=lambda pair: -pair[0]):
            by_topic.setdefault((figure.seat, MEASURES[figure.measure].topic), figure)
        return list(map(self._rollouts.difference, by_topic.values()))

    def _points(self, figure: Figure) -> float:
        """Return what the gap in `figure` is worth to the deciding seat."""
        measure = MEASURES[figure.measure]
        _, better, other, is_final = self._rollouts.difference(figure)
        share = _LEFTOVER_SHARE if is_final and not measure.counts_at_the_end else 1
        return (better - other) * measure.worths[figure.thing] * self._stakes[figure.seat] * share

    def _clear_figures(self) -> Iterator[tuple[float, Figure]]:
        """Yield each figure that can be given as a reason, after the weight that it has as one.

        The weight is the least that its gap is likely to be worth, and is lower for a later round.
        """
        for round, (name, measure) in product(self._rollouts.rounds, MEASURES.items()):
            counted = product(range(len(self._stakes)), measure.worths)
            figures = [Figure(seat, name, thing, round) for seat, thing in counted]
            worths = list(map(self._points, figures))
            if sum(worths) <= 0:
                continue
            weight = _WEIGHT_PER_ROUND ** (round - self._round)
            for figure, points in zip(figures, worths, strict=True):
                if points >= _MIN_POINTS and self._may_be_told(figure) and self._is_real(figure):
                    gap, error = abs(self._rollouts.gap(figure)), self._rollouts.error(figure)
                    if gap >= max(measure.least, _MIN_STANDARD_ERRORS * error):
                        yield weight * points * (1 - 2 * error / gap), figure

    def _may_be_told(self, figure: Figure) -> bool:
        """Return whether `figure` neither repeats one of the choices nor gives a secret away.

        A rival's bonus is secret if it may own the customs-house, which counts its chips (HID-2).
        """
        if figure.seat == self._seat:
            return figure.measure != "owned" or figure.thing not in self._built
        owning = self._rollouts.difference(figure._replace(measure="owned", thing=CUSTOMS_HOUSE))
        return figure.measure != "bonus" or owning.better == owning.other == 0

    def _is_real(self, figure: Figure) -> bool:
        """Return whether the gap in `figure` is a gain that lasts, and not one of timing alone.

        For a building timing is enough, since it works for its owner in the meantime.
        """
        shows_in, least = MEASURES[figure.measure].shows_in, _MIN_SHARE_LEFT * self._points(figure)
        if shows_in and self._points(figure._replace(measure=shows_in, thing=0)) < least:
            return False
        later = [round for round in self._rollouts.rounds if round > figure.round]
        if not later or figure.measure == "owned":
            return True
        left = self._rollouts.gap(figure._replace(round=later[0])) / self._rollouts.gap(figure)
        return left >= _MIN_SHARE_LEFT


def explanation(before: State, better: Choice, other: Choice, playouts: int) -> Explanation:
    """Return why `better` is preferred to `other` at the decision in the state `before`.

    The number of rollouts is in proportion to the `playouts` of the search that rated the choices.
    They are played in batches, until enough differences are clear.
    """
    ahead = _ROUNDS_AHEAD if playouts >= _MIN_PLAYOUTS_TO_LOOK_AHEAD else _ROUNDS_AHEAD[:1]
    choices = better.moves, other.moves
    rollouts = Rollouts(before, choices, [before.round + rounds for rounds in ahead])
    weighing = _Weighing(before, choices, rollouts)
    pairs = min(max(playouts // _PLAYOUTS_PER_PAIR, _MIN_PAIRS), _MAX_PAIRS)
    for batch in range(_MAX_BATCHES if len(ahead) > 1 else 1):
        rollouts.play(range(batch * pairs, (batch + 1) * pairs))
        found = weighing.largest()
        if len(found) >= _ENOUGH_DIFFERENCES:
            break
    next_seat = before.seat_after(before.seat) if before.ruleset.players > 2 else None
    return Explanation(before.seat, next_seat, better, other, tuple(found[:_MAX_DIFFERENCES]))
