"""Check the intervals of `balance` on studies whose truth is known.

    python scripts/simulate_balance.py LOG [STUDIES]

LOG is that of a finished `balance` with `--set` or `--balanced`. Its deals stand for all deals, so
its figures are the truth. Smaller studies are drawn from them, and this prints how often each kind
of 95% interval holds the truth. The tests run a small case.
"""

import sys
from collections import defaultdict
from collections.abc import Sequence
from random import Random
from statistics import fmean

from tabulate import tabulate

from pr_cli.arena.balance.figures import figures
from pr_cli.arena.balance.records import Record, record_of
from pr_cli.logs.reader import LogReader
from pr_cli.text.results.balance import MEASURES, estimate_in
from pr_cli.util.output import warn

Deals = Sequence[Sequence[Record]]

_SIZES = (30, 200)


def coverage(deals: Deals, size: int, studies: int) -> dict[tuple[str, str], float]:
    """By measure, and by "value" or "change". A figure with no interval claims nothing."""
    truth = {(row["subject"], row["measure"]): row for row in figures(deals)}
    held: defaultdict[tuple[str, str], list[bool]] = defaultdict(list)
    rng = Random(size)
    for _ in range(studies):
        for row in figures(rng.choices(deals, k=size)):
            for which in ("value", "change"):
                _, low, high = estimate_in(row, which)
                if low is not None:
                    true = truth[row["subject"], row["measure"]][which]
                    held[row["measure"], which].append(low <= true <= high)
    return {kind: fmean(times) for kind, times in held.items()}


def with_equal_seats(deals: Deals) -> Deals:
    """Every deal in every rotation. No seat is then the weakest, which is hardest on the bids."""
    players = len(deals[0][0].scores)
    return [[_turned(record, by) for record in deal] for deal in deals for by in range(players)]


def with_a_rare_change(deals: Deals) -> Deals:
    """The rules' change touches one deal in twenty, so a small study may see none."""
    return [deal if index % 20 == 0 else [deal[0]] * 2 for index, deal in enumerate(deals)]


def _turned(record: Record, by: int) -> Record:
    players = len(record.scores)
    return record._replace(
        scores=[*record.scores[by:], *record.scores[:by]],
        points=[*record.points[by:], *record.points[:by]],
        winners=[(seat - by) % players for seat in record.winners],
        purchases=[sale._replace(seat=(sale.seat - by) % players) for sale in record.purchases],
    )


def main(log: str, studies: int) -> None:
    records = [record_of(game.start(), game.moves, game.outcome) for game in LogReader(log, warn)]
    deals = list(zip(records[::2], records[1::2], strict=False))
    worlds = {
        "as played": deals,
        "equal seats": with_equal_seats(deals),
        "rare change": with_a_rare_change(deals),
    }
    rows = []
    for name, world in worlds.items():
        for size in _SIZES:
            held = coverage(world, size, studies)
            for which in ("value", "change"):
                rows.append([name, size, which, *(100 * held[each, which] for each in MEASURES)])
    print(tabulate(rows, ["world", "deals", "of the", *MEASURES], floatfmt=".1f"))


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]) if sys.argv[2:] else 400)
