"""Finding a game's turning points: where a seat's chance of winning rose or fell markedly.

The chance is known at each judged decision, but it is noisy, and a game may be lost over several
rounds as well as in one move. So it is not enough to take the largest single changes. Instead:

- `swings` cuts the series at its peaks and troughs, ignoring reversals of less than `MIN_SWING`.
- A swing may last most of the game, so `_stages` cuts it into *stages* around its steepest rounds.
- `_narrowed` trims the ends of each stage, where the chance only drifts.

Each stage is a turning point. It moves the chance by at least `MIN_SWING`, and overlaps no other of
the same seat.
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations
from typing import NamedTuple

from pr_cli.core import craftsman
from pr_cli.core.components import GOOD_COUNT
from pr_cli.core.state import State
from pr_cli.table.events import change_between
from pr_cli.table.gains import as_staffed, running_score

MIN_SWING = 0.15  # in chance of winning
_MAX_TRIMMED_SHARE = 0.1  # the share of a stage's rise or fall that may be trimmed off at each end
_MAX_STAGE_ROUNDS = 3  # from a stage's start to its end, unless the swing is too slow for that


class Chances(NamedTuple):
    """Each seat's chance of winning before the logged move `number`, counted from 1."""

    number: int
    round: int
    by_seat: tuple[float, ...]


class Growth(NamedTuple):
    """What `seat` has gained over a stretch of the game.

    `output` is the change in the number of barrels that it could produce.
    """

    seat: int
    points: int
    buildings: tuple[str, ...]
    output: int


class TurningPoint(NamedTuple):
    """A stretch of a game, from `start` to `end`, in which the chance of `seat` rose or fell.

    - `rival` is the seat whose chance went furthest the other way.
    - `gained` is what the seat and that rival acquired in the meantime.
    - `mistakes` are the move numbers of the mistakes within it that explain it: the seat's own in a
      fall, and the other seats' in a rise.
    """

    seat: int
    rival: int
    start: Chances
    end: Chances
    gained: tuple[Growth, Growth]
    mistakes: tuple[int, ...]

    @property
    def swing(self) -> float:
        """Return the change in the seat's chance, which is negative for a fall."""
        return self.end.by_seat[self.seat] - self.start.by_seat[self.seat]


def swings(values: Sequence[float]) -> Iterator[tuple[int, int]]:
    """Yield the first and last index of each rise and fall in `values`, in turn.

    A reversal of less than `MIN_SWING` is ignored, so a slow and uneven slide is one swing.
    """
    high = low = direction = 0
    start = None
    for at, value in enumerate(values):
        high = at if value > values[high] else high
        low = at if value < values[low] else low
        has_fallen = direction >= 0 and values[high] - value >= MIN_SWING
        if has_fallen or (direction <= 0 and value - values[low] >= MIN_SWING):
            turn = high if has_fallen else low
            if start is not None:
                yield start, turn
            start, direction, high, low = turn, -1 if has_fallen else 1, at, at
    if start is not None:
        yield start, high if direction > 0 else low


def _narrowed(values: Sequence[float], start: int, end: int) -> tuple[int, int]:
    """Return the indexes `start` and `end`, moved inwards past where `values` hardly change.

    They stay as they are if the values at the new indexes would differ by less than `MIN_SWING`.
    """
    done = {
        at: (values[at] - values[start]) / (values[end] - values[start])
        for at in range(start, end + 1)
    }
    last = min(at for at, share in done.items() if share >= 1 - _MAX_TRIMMED_SHARE)
    first = max(at for at, share in done.items() if share <= _MAX_TRIMMED_SHARE and at < last)
    return (first, last) if abs(values[last] - values[first]) >= MIN_SWING else (start, end)


def _stages(
    values: Sequence[float], rounds: Sequence[int], start: int, end: int
) -> Iterator[tuple[int, int]]:
    """Yield the first and last index of each stage of the swing from `start` to `end`.

    `rounds` has the round of each of `values`. The largest change within a few rounds is one stage,
    and what lies before and after it is cut up in the same way. If no such short stretch changes
    the value by `MIN_SWING`, the whole swing is one stage. Nothing is yielded if the swing itself
    is smaller than that.
    """
    if abs(values[end] - values[start]) < MIN_SWING:
        return
    sign = 1 if values[end] > values[start] else -1
    short = [
        (sign * (values[last] - values[first]), first, last)
        for first, last in combinations(range(start, end + 1), 2)
        if rounds[last] - rounds[first] <= _MAX_STAGE_ROUNDS
    ]
    moved, first, last = max(short, default=(0, start, end))
    if moved < MIN_SWING:
        first, last = start, end
    yield from _stages(values, rounds, start, first)
    yield _narrowed(values, first, last)
    yield from _stages(values, rounds, last, end)


def _growth(seat: int, before: State, after: State) -> Growth:
    """Return what `seat` has gained between the states `before` and `after`."""
    old, new = (
        sum(craftsman.output(as_staffed(state, seat), good) for good in range(GOOD_COUNT))
        for state in (before, after)
    )
    points = round(running_score(after, seat) - running_score(before, seat))
    built = change_between(before.players[seat], after.players[seat]).built
    return Growth(seat, points, tuple(built), new - old)


def turning_points(
    seat: int, samples: Sequence[tuple[Chances, State]], mistakes: Mapping[int, int]
) -> Iterator[TurningPoint]:
    """Yield the turning points of `seat`, in the order of play.

    `samples` has the chances in the order of play, each with the state that it rates. `mistakes`
    maps the move number of each mistake to the seat that made it.
    """
    values = [chances.by_seat[seat] for chances, _ in samples]
    rounds = [chances.round for chances, _ in samples]
    for stage in [stage for swing in swings(values) for stage in _stages(values, rounds, *swing)]:
        (start, before), (end, after) = (samples[at] for at in stage)
        moved = [new - old for old, new in zip(start.by_seat, end.by_seat, strict=True)]
        rival = moved.index(min(moved) if moved[seat] > 0 else max(moved))
        own, rivals = (_growth(each, before, after) for each in (seat, rival))
        within = [
            number
            for number, maker in mistakes.items()
            if start.number <= number < end.number and (maker == seat) == (moved[seat] < 0)
        ]
        yield TurningPoint(seat, rival, start, end, (own, rivals), tuple(within))
