"""The schedule of a match: who sits where in each game, and with which seed.

A *line-up* is an order of bots round the table. It is played once from each *rotation*, in which
every bot has moved up one seat. Those games share a seed and make one *deal*, so neither the seats
nor the tiles favour a bot. A *fixture* is one of those games.

A log is resumed on the schedule that it was begun with, so the fixtures that a schedule yields must
never change. A new way to seat the bots needs a new class and a new number in `SCHEDULES`.
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, combinations, count, permutations
from random import Random
from typing import Any, Final, NamedTuple

import attrs

from pr_cli.api.seeds import derived_seed
from pr_cli.seats.loading.spec import SeatSpec, with_parameters

FIRST_SCHEDULE: Final = 1
NEWEST_SCHEDULE: Final = 2

LineUp = tuple[int, ...]
"""The indexes of the bots at one table, by seat."""


class Fixture(NamedTuple):
    """One game to play.

    `number` and `deal` count from 1. `seating` has, by seat, indexes into the match's bots.
    `parameters` are given to the match's first bot in this game, which is how `tune` tries one
    setting after another without loading the bot again.
    """

    number: int
    deal: int
    seed: int
    seating: tuple[int, ...]
    parameters: Mapping[str, Any] | None = None

    def seats(self, bots: Sequence[SeatSpec]) -> list[SeatSpec]:
        """Return by seat which of the match's `bots` play, spelled with this game's parameters."""
        first = with_parameters(bots[0], self.parameters or {})
        return [bots[bot] if bot else first for bot in self.seating]


def seed_of_deal(seed: int, deal: int) -> int:
    """Return the seed of deal number `deal` in the match or tournament whose seed is `seed`."""
    return derived_seed("deal", seed, deal)


@attrs.frozen
class Schedule:
    """The endless series of fixtures for the bots called `names`, at tables of `players` seats."""

    names: Sequence[str]
    players: int
    seed: int

    def __iter__(self) -> Iterator[Fixture]:
        """Yield every rotation of each line-up in turn, without end."""
        numbers, deals = count(1), count(1)
        for line_up in self._line_ups():
            rotations = self._rotations_per_deal(line_up)
            for first in range(0, self.players, rotations):
                deal = next(deals)
                deal_seed = seed_of_deal(self.seed, deal)
                for turn in range(first, first + rotations):
                    yield Fixture(next(numbers), deal, deal_seed, line_up[turn:] + line_up[:turn])

    def deal_size(self, number: int) -> int:
        """Return how many games there are in the deal that contains game `number`."""
        cycle, index = divmod((number - 1) // self.players, len(self._cycle(0)))
        return self._rotations_per_deal(self._cycle(cycle)[index])

    def _rotations_per_deal(self, line_up: LineUp) -> int:
        """Return how many rotations of `line_up` share one seed.

        A rotation that seats the same names again would repeat a game, so it starts a new deal.
        """
        names = [self.names[bot] for bot in line_up]
        return next(turn for turn in count(1) if names[turn:] + names[:turn] == names)

    def _line_ups(self) -> Iterator[LineUp]:
        return chain.from_iterable(map(self._cycle, count()))

    def _cycle(self, number: int) -> list[LineUp]:
        """Return the line-ups of cycle `number`, which together seat all bots equally often.

        Every cycle has the same length. If the bots fill the table evenly, a cycle goes through
        every order of them. Otherwise the spare seats are drawn by lot.
        """
        bots = len(self.names)
        copies, spare_seats = divmod(self.players, bots)
        table = [*range(bots)] * copies
        if not spare_seats:
            orders = _orders(self.players, self.seed)
            return [tuple([table[place] for place in order]) for order in orders]
        rng = Random(derived_seed("cycle", self.seed, number))
        return [
            tuple(_shuffled(table + drawn, rng)) for drawn in _fair_draws(bots, spare_seats, rng)
        ]


class FirstSchedule(Schedule):
    """Schedule 1, on which the logs of release 1.0.0 are resumed.

    It takes every choice of bots in turn instead of drawing lots, and plays all the rotations of a
    line-up as one deal, even those that repeat a seating.
    """

    def deal_size(self, number: int) -> int:
        return self.players

    def _rotations_per_deal(self, line_up: LineUp) -> int:
        return self.players

    def _line_ups(self) -> Iterator[LineUp]:
        bots, orders = len(self.names), _orders(self.players, self.seed)
        copies, spare_seats = divmod(self.players, bots)
        for lap in count():
            for index, chosen in enumerate(self._every_choice(spare_seats)):
                table = (*range(bots),) * copies + chosen
                yield tuple(table[place] for place in orders[(lap + index) % len(orders)])

    def _every_choice(self, size: int) -> Iterator[tuple[int, ...]]:
        """Yield every choice of `size` bots, each followed by its shifts: 0 1 3, then 1 2 4."""
        bots = len(self.names)
        for chosen in combinations(range(bots), size):
            shifts = [tuple(sorted((bot + by) % bots for bot in chosen)) for by in range(bots)]
            if chosen == min(shifts):
                yield from dict.fromkeys(shifts)


SCHEDULES: Final = {FIRST_SCHEDULE: FirstSchedule, NEWEST_SCHEDULE: Schedule}
"""The class for each value of `schedule` in a log."""


def _orders(players: int, seed: int) -> list[tuple[int, ...]]:
    """Return every order of `players` bots that starts with bot 0, shuffled by `seed`."""
    # The rotations supply the orders that start with another bot. The shuffle keeps a short match
    # from always favouring the bot that follows the first one on the command line.
    orders = [(0, *rest) for rest in permutations(range(1, players))]
    return sorted(orders, key=lambda order: derived_seed("order", seed, order))


def _fair_draws(bots: int, size: int, rng: Random) -> Iterator[list[int]]:
    """Yield as many lists as there are `bots`, each of `size` different bots drawn with `rng`.

    The bots are numbered from 0. No bot is drawn again until all the others have been drawn.
    """
    waiting: list[int] = []
    for _ in range(bots):
        drawn, waiting = waiting[:size], waiting[size:]
        if len(drawn) < size:
            everyone = _shuffled(range(bots), rng)
            added = [bot for bot in everyone if bot not in drawn][: size - len(drawn)]
            waiting = _shuffled([bot for bot in everyone if bot not in added], rng)
            drawn += added
        yield drawn


def _shuffled(bots: Sequence[int], rng: Random) -> list[int]:
    """Return `bots` in an order drawn from `rng`.

    Python promises the same `random()` in every release, but not the same `shuffle()`.
    """
    return sorted(bots, key=lambda _: rng.random())
