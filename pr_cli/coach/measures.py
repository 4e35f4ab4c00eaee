"""The things that the coach counts to explain a choice, and roughly what each is worth."""

from collections.abc import Mapping
from functools import partial
from typing import NamedTuple

from pr_cli.ai import tally
from pr_cli.core.buildings import BUILDINGS
from pr_cli.core.components import GOOD_PRICE

_DOUBLOON = 0.7  # in points, as are all worths here
_BY_COST = {building.id: building.cost / 2 for building in BUILDINGS.values()}


class Measure(NamedTuple):
    """Something that a `Tally` counts for each seat, from its figure at index `figure` on.

    - `worths` says how many points one more of it is worth to its seat. The keys are the ids of the
      goods or buildings for which it is counted, or just 0. The worths decide which differences are
      told and in what order, and have no part in a verdict.
    - `topic` is shared by measures that tell nearly the same, so that only one of them is told.
    - `shows_in` names a measure in which the gain has to show too. Fewer spoiled barrels, for
      instance, are no gain for a seat that ships no more.
    - `least` is the smallest difference that is worth telling, in the measure's own unit.
    - `counts_at_the_end` says that it still matters in full when the game is over.
    """

    figure: int
    worths: Mapping[int, float]
    topic: str
    shows_in: str | None = None
    least: float = 0.5
    counts_at_the_end: bool = False


def _by_price(base: float, per_doubloon: float) -> dict[int, float]:
    """Return a worth for each good: `base`, plus `per_doubloon` times its price."""
    return {good: base + per_doubloon * int(price) for good, price in enumerate(GOOD_PRICE)}


_scoring = partial(Measure, counts_at_the_end=True)

MEASURES = {
    # The total counts for less than its parts, so that a part is told if it explains the most.
    "income": Measure(tally.INCOME, {0: 0.7 * _DOUBLOON}, "income"),
    "role income": Measure(tally.ROLE_INCOME, {0: _DOUBLOON}, "income", "income", least=0.8),
    "sales": Measure(tally.SALES_INCOME, {0: _DOUBLOON}, "income", "income"),
    "production income": Measure(tally.PRODUCTION_INCOME, {0: _DOUBLOON}, "income", "income"),
    "unsold": Measure(tally.UNSOLD, _by_price(0, -_DOUBLOON), "trading house", "sales"),
    "discounts": Measure(tally.DISCOUNTS, {0: 0.7 * _DOUBLOON}, "discounts", least=1),
    "barrels produced": Measure(tally.BARRELS_PRODUCED, {0: 0.5}, "production"),
    "produced": Measure(tally.PRODUCED, _by_price(0.55, 0.1), "production"),
    "unshipped": _scoring(tally.UNSHIPPED, _by_price(-1.3, 0), "ships", "shipping"),
    "barrels spoiled": _scoring(tally.BARRELS_SPOILED, {0: -0.7}, "ships", "shipping"),
    "spoiled": _scoring(tally.SPOILED, _by_price(-0.8, -0.1), "ships", "shipping"),
    "shipping": _scoring(tally.SHIPPING_POINTS, {0: 1}, "shipping"),
    "building points": _scoring(tally.BUILDING_POINTS, {0: 1}, "buildings"),
    "owned": Measure(tally.OWNED, _BY_COST, "buildings", least=0.25),
    "bonus": _scoring(tally.BONUS_POINTS, {0: 1}, "bonus"),
    "colonists": Measure(tally.COLONISTS, {0: 0.6}, "colonists", least=1),
    "nobles": _scoring(tally.NOBLES, {0: 1.5}, "nobles"),
}
