"""Where a seat's chance of winning rose or fell, at once or over several rounds."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations
from typing import NamedTuple

from pr_cli.coach.outlooks import Difference, difference
from pr_cli.core.state import State
from pr_cli.table.gains import running_score

LEAST_SWING = 0.15
_ENDS = 0.1  # the share of a swing that is left off at each end, where the chance only drifts
_ROUNDS_OF_A_STAGE = 3  # by which its end may be later than its start


class Chances(NamedTuple):
    """Each seat's chance of winning before the logged move `number`, counted from 1."""

    number: int
    round: int
    by_seat: tuple[float, ...]


class TurningPoint(NamedTuple):
    """`rival` is the seat whose chance went furthest the other way.

    `gained` is what the seat and that rival came by in the meantime, and `mistakes` are the
    numbers of the seat's own in a fall, and of the others' in a rise.
    """

    seat: int
    rival: int
    start: Chances
    end: Chances
    gained: tuple[Difference, Difference]
    mistakes: tuple[int, ...]

    @property
    def swing(self) -> float:
        return self.end.by_seat[self.seat] - self.start.by_seat[self.seat]


def swings(values: Sequence[float]) -> Iterator[tuple[int, int]]:
    """From each peak to the next trough and on to the next peak, by index.

    A move the other way of less than LEAST_SWING is passed over, so a slow slide is one swing.
    """
    high = low = direction = 0
    start = None
    for at, value in enumerate(values):
        high = at if value > values[high] else high
        low = at if value < values[low] else low
        has_fallen = direction >= 0 and values[high] - value >= LEAST_SWING
        if has_fallen or (direction <= 0 and value - values[low] >= LEAST_SWING):
            turn = high if has_fallen else low
            if start is not None:
                yield start, turn
            start, direction, high, low = turn, -1 if has_fallen else 1, at, at
    if start is not None:
        yield start, high if direction > 0 else low


def _narrowed(values: Sequence[float], start: int, end: int) -> tuple[int, int]:
    done = {
        at: (values[at] - values[start]) / (values[end] - values[start])
        for at in range(start, end + 1)
    }
    last = min(at for at, share in done.items() if share >= 1 - _ENDS)
    first = max(at for at, share in done.items() if share <= _ENDS and at < last)
    return (first, last) if abs(values[last] - values[first]) >= LEAST_SWING else (start, end)


def _stages(
    values: Sequence[float], rounds: Sequence[int], start: int, end: int
) -> Iterator[tuple[int, int]]:
    """A swing, cut around its steepest few rounds: most of a game is no turning point."""
    if abs(values[end] - values[start]) < LEAST_SWING:
        return
    sign = 1 if values[end] > values[start] else -1
    short = [
        (sign * (values[last] - values[first]), first, last)
        for first, last in combinations(range(start, end + 1), 2)
        if rounds[last] - rounds[first] <= _ROUNDS_OF_A_STAGE
    ]
    moved, first, last = max(short, default=(0, start, end))
    if moved < LEAST_SWING:
        first, last = start, end
    yield from _stages(values, rounds, start, first)
    yield _narrowed(values, first, last)
    yield from _stages(values, rounds, last, end)


def turning_points(
    seat: int, samples: Sequence[tuple[Chances, State]], mistakes: Mapping[int, int]
) -> Iterator[TurningPoint]:
    """The samples are in the order of play, each with the state that it rates.

    `mistakes` has the seat that made each, by the number of the move.
    """
    values = [chances.by_seat[seat] for chances, _ in samples]
    rounds = [chances.round for chances, _ in samples]
    for stage in [stage for swing in swings(values) for stage in _stages(values, rounds, *swing)]:
        (start, before), (end, after) = (samples[at] for at in stage)
        moved = [new - old for old, new in zip(start.by_seat, end.by_seat, strict=True)]
        rival = moved.index(min(moved) if moved[seat] > 0 else max(moved))
        own, rivals = (
            difference(
                each, before, after, round(running_score(after, each) - running_score(before, each))
            )
            for each in (seat, rival)
        )
        within = [
            number
            for number, maker in mistakes.items()
            if start.number <= number < end.number and (maker == seat) == (moved[seat] < 0)
        ]
        yield TurningPoint(seat, rival, start, end, (own, rivals), tuple(within))
