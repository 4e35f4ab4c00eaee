"""Who sits where, with which seed, in each game of a match."""

from collections.abc import Iterator, Sequence
from itertools import chain, combinations, count, permutations
from random import Random
from typing import Final, NamedTuple

import attrs

from pr_cli.api.seeds import derived_seed

NEWEST_SCHEDULE: Final = 2

LineUp = tuple[int, ...]


class Fixture(NamedTuple):
    """One game to play. `number` and `deal` count from 1; `seating` holds indexes of bots."""

    number: int
    deal: int
    seed: int
    seating: tuple[int, ...]


def seed_of_deal(seed: int, deal: int) -> int:
    """Return the seed of the deal with the number `deal`, in the match or tournament of `seed`."""
    return derived_seed("deal", seed, deal)


@attrs.frozen
class Schedule:
    """Line-up after line-up, each through every rotation. `names` has one for each bot.

    A log is resumed on the `version` that it was begun with, so what one gives must never change.
    """

    names: Sequence[str]
    players: int
    seed: int
    version: int = NEWEST_SCHEDULE

    def __iter__(self) -> Iterator[Fixture]:
        """Games without end."""
        numbers, deals = count(1), count(1)
        for line_up in self._line_ups():
            rotations = self._rotations(line_up)
            for first in range(0, self.players, rotations):
                deal = next(deals)
                deal_seed = seed_of_deal(self.seed, deal)
                for turn in range(first, first + rotations):
                    yield Fixture(next(numbers), deal, deal_seed, line_up[turn:] + line_up[:turn])

    def deal_size(self, number: int) -> int:
        """How many games make the deal that the game of this number is in."""
        if self.version == 1:
            return self.players
        cycle, index = divmod((number - 1) // self.players, len(self._cycle(0)))
        return self._rotations(self._cycle(cycle)[index])

    def _rotations(self, line_up: LineUp) -> int:
        """How many share a deal: one that seats the same names again would be the same game."""
        if self.version == 1:
            return self.players
        names = [self.names[bot] for bot in line_up]
        return next(turn for turn in count(1) if names[turn:] + names[:turn] == names)

    def _line_ups(self) -> Iterator[LineUp]:
        if self.version == 1:
            return _every_table(len(self.names), self.players, self.seed)
        return chain.from_iterable(map(self._cycle, count()))

    def _cycle(self, number: int) -> list[LineUp]:
        """Line-ups that seat all bots equally often. Every cycle has as many."""
        bots = len(self.names)
        copies, spare_seats = divmod(self.players, bots)
        table = [*range(bots)] * copies
        if not spare_seats:
            orders = _orders(self.players, self.seed)
            return [tuple([table[place] for place in order]) for order in orders]
        rng = Random(derived_seed("cycle", self.seed, number))
        return [tuple(_shuffled(table + drawn, rng)) for drawn in _lots(bots, spare_seats, rng)]


def _orders(players: int, seed: int) -> list[tuple[int, ...]]:
    # The rotations supply the orders that start with another bot. The shuffle keeps a short match
    # from always favouring the bot that follows the first one on the command line.
    orders = [(0, *rest) for rest in permutations(range(1, players))]
    return sorted(orders, key=lambda order: derived_seed("order", seed, order))


def _lots(bots: int, size: int, rng: Random) -> Iterator[list[int]]:
    """As many draws of `size` bots as there are bots. None is drawn again until all have been."""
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
    """Python promises the same `random()` in every release, but not the same `shuffle()`."""
    return sorted(bots, key=lambda _: rng.random())


def _every_table(bots: int, players: int, seed: int) -> Iterator[LineUp]:
    """Version 1: every table in turn, so that each meets each order equally often."""
    orders = _orders(players, seed)
    copies, spare_seats = divmod(players, bots)
    for lap in count():
        for index, drawn in enumerate(_every_choice(bots, spare_seats)):
            table = (*range(bots),) * copies + drawn
            yield tuple(table[place] for place in orders[(lap + index) % len(orders)])


def _every_choice(bots: int, size: int) -> Iterator[tuple[int, ...]]:
    """A choice of `size` bots is followed by its shifts: 0 1 3, then 1 2 4, and so on."""
    for drawn in combinations(range(bots), size):
        shifts = [tuple(sorted((bot + by) % bots for bot in drawn)) for by in range(bots)]
        if drawn == min(shifts):
            yield from dict.fromkeys(shifts)
