"""Who sits where, with which seed, in each game of a match."""

from collections.abc import Iterator
from itertools import combinations, count, permutations
from typing import NamedTuple

from pr_cli.api.seeds import derived_seed


class Fixture(NamedTuple):
    """One game to play. `number` and `deal` count from 1; `seating` holds indexes of bots."""

    number: int
    deal: int
    seed: int
    seating: tuple[int, ...]


def schedule(bots: int, players: int, seed: int) -> Iterator[Fixture]:
    """Games without end: deal after deal, each through every rotation of its line-up."""
    numbers = count(1)
    for deal, line_up in enumerate(_line_ups(bots, players, seed), 1):
        deal_seed = derived_seed("deal", seed, deal)
        for turn in range(players):
            yield Fixture(next(numbers), deal, deal_seed, line_up[turn:] + line_up[:turn])


def _line_ups(bots: int, players: int, seed: int) -> Iterator[tuple[int, ...]]:
    """Every table in turn, again and again, so that each meets each order equally often."""
    # The rotations supply the orders that start with another bot. The shuffle keeps a short match
    # from always favouring the bot that follows the first one on the command line.
    orders = [(0, *rest) for rest in permutations(range(1, players))]
    orders.sort(key=lambda order: derived_seed("order", seed, order))
    copies, spare_seats = divmod(players, bots)
    for lap in count():
        for index, drawn in enumerate(_draws(bots, spare_seats)):
            table = (*range(bots),) * copies + drawn
            yield tuple(table[place] for place in orders[(lap + index) % len(orders)])


def _draws(bots: int, size: int) -> Iterator[tuple[int, ...]]:
    """Every choice of `size` bots, once.

    A choice is followed by its shifts (0 1 3, then 1 2 4, ...), which seat all bots equally often.
    Sorted choices would leave the last bots waiting until the first had met everyone.
    """
    for drawn in combinations(range(bots), size):
        shifts = [tuple(sorted((bot + by) % bots for bot in drawn)) for by in range(bots)]
        if drawn == min(shifts):
            yield from dict.fromkeys(shifts)
