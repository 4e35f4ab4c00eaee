"""Check the confidence intervals of `pr-cli balance` on studies whose true figures are known.

    python scripts/simulate_balance.py LOG [STUDIES]

LOG is the log of a finished `balance` with `--set` or `--balanced`. Its deals are taken as the
whole population, so its figures are the true ones. The script draws STUDIES smaller studies from
those deals (400 by default), and prints how often each kind of 95% interval contains the true
figure. The tests run a small case.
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

_DEALS_PER_STUDY = (30, 200)


def coverage(deals: Deals, size: int, studies: int) -> dict[tuple[str, str], float]:
    """Return how often the intervals contain the figures of all `deals`, in studies of a sample.

    `studies` samples of `size` deals each are drawn with replacement. The result has a share for
    each pair of a measure and either "value" or "change". Figures that have no interval are not
    counted.
    """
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
    """Return each of `deals` in every rotation of the seats, so that all seats are equally good.

    That is the hardest case for the intervals of the bids, which are measured from the weakest
    seat.
    """
    players = len(deals[0][0].scores)
    return [
        [_with_seats_rotated(record, by) for record in deal]
        for deal in deals
        for by in range(players)
    ]


def with_a_rare_change(deals: Deals) -> Deals:
    """Return `deals` altered so that the change of rules affects only one deal in twenty.

    A small study may then draw no deal in which the change shows.
    """
    return [deal if index % 20 == 0 else [deal[0]] * 2 for index, deal in enumerate(deals)]


def _with_seats_rotated(record: Record, by: int) -> Record:
    """Return `record` with its seats renumbered so that seat `by` comes first."""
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
        for size in _DEALS_PER_STUDY:
            held = coverage(world, size, studies)
            for which in ("value", "change"):
                rows.append([name, size, which, *(100 * held[each, which] for each in MEASURES)])
    print(tabulate(rows, ["world", "deals", "of the", *MEASURES], floatfmt=".1f"))


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]) if sys.argv[2:] else 400)
