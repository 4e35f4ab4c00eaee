"""The figures of a balance study, computed from the records of its games."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Final

from pr_cli.arena.balance.bids import even_bids
from pr_cli.arena.balance.estimates import Measurement, change, mean, rate
from pr_cli.arena.balance.records import Purchase, Record
from pr_cli.core.buildings import BUILDING_IDS

_DIGITS: Final = 4

Figure = tuple[str, str, Measurement | None]
"""A subject such as "P1", a measure such as "wins", and its estimate if there is one."""


def figures(deals: Sequence[Sequence[Record]]) -> list[dict[str, Any]]:
    """Return a row of JSON data for each statistic of `deals`. docs/balance.md has the keys.

    A deal is the records of the games that were played from one seed. It has one record, or two if
    the study compares rules: first the game without the changes, and then the game with them.
    """
    if not deals:
        return []
    sold = {building for deal in deals for record in deal for building in record.for_sale}
    buildings = [building for building in BUILDING_IDS if building in sold]
    studies = [_figures(records, buildings) for records in zip(*deals, strict=True)]
    rows = []
    for *earlier, (subject, measure, estimate) in zip(*studies, strict=True):
        row = {"subject": subject, "measure": measure} | _cells(estimate, "value", "")
        for _, _, before in earlier:
            row |= _cells(before, "before", "before_")
            row |= _cells(change(before, estimate), "change", "change_")
        rows.append(row)
    return rows


def _cells(estimate: Measurement | None, name: str, prefix: str) -> dict[str, Any]:
    """Return the rounded value of `estimate` under the key `name`, and the ends of its interval.

    The keys for the ends are `prefix` followed by "low" and "high". A figure that is not known is
    None.
    """
    low, high = (estimate and estimate.interval) or (None, None)
    cells = {name: estimate and estimate.value, f"{prefix}low": low, f"{prefix}high": high}
    return {key: None if n is None else round(n, _DIGITS) + 0.0 for key, n in cells.items()}


def _figures(records: Sequence[Record], buildings: Sequence[str]) -> Iterator[Figure]:
    """Yield the figures of `records`: for the game, for each seat, and for each of `buildings`."""
    yield "game", "rounds", mean([(record.rounds, 1) for record in records])
    bids = even_bids([record.points for record in records])
    for seat in range(len(records[0].scores)):
        subject = f"P{seat + 1}"
        yield subject, "wins", rate([(_won(record, seat), 1) for record in records])
        yield subject, "score", mean([(record.scores[seat], 1) for record in records])
        yield subject, "bid", bids[seat] if bids else None
    sales: defaultdict[str, dict[int, list[Purchase]]] = defaultdict(dict)
    for game, record in enumerate(records):
        for sale in record.purchases:
            sales[sale.building].setdefault(game, []).append(sale)
    for building in buildings:
        yield from _of_building(building, records, sales[building])


def _of_building(
    building: str, records: Sequence[Record], sales: Mapping[int, Sequence[Purchase]]
) -> Iterator[Figure]:
    """Yield how often `building` was bought in `records`, in which round, and how its buyers did.

    `sales` has its purchases by the index of the game, for the games that have any.
    """
    seats = [len(record.scores) if building in record.for_sale else 0 for record in records]
    rounds, wins = [(0.0, 0)] * len(records), [(0.0, 0)] * len(records)
    for game, own in sales.items():
        rounds[game] = sum([sale.round for sale in own]), len(own)
        wins[game] = sum([_won(records[game], sale.seat) for sale in own]), len(own)
    yield (
        building,
        "bought",
        rate([(buyers, n) for (_, buyers), n in zip(wins, seats, strict=True)]),
    )
    yield building, "round", mean(rounds, least=1)
    yield building, "buyers_win", rate(wins)


def _won(record: Record, seat: int) -> float:
    """Return the share of the win that `seat` has in the game `record`."""
    return 1 / len(record.winners) if seat in record.winners else 0.0
