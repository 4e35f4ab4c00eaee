"""House rules, which replace figures of the game such as a building's cost (HOU-1)."""

from collections.abc import Iterable, Mapping
from functools import cache
from numbers import Real
from typing import Any, NoReturn

from pr_cli.core.buildings import BUILDING_IDS
from pr_cli.core.player_counts import SETUPS
from pr_cli.core.ruleset import BID_STEPS
from pr_cli.util.errors import InputError
from pr_cli.util.fields import Field
from pr_cli.util.spelling import canonical, quoted, suggestion

_SEATS = [f"P{seat + 1}" for seat in range(max(SETUPS))]
# The lowest and highest value of each house rule. `supply.colonists` is limited because one
# player may get every worker, and the core counts a player's workers on a place in one byte.
_RANGES = {
    **{f"cost.{name}": (0, 30) for name in BUILDING_IDS},
    **{f"vp.{name}": (0, 30) for name in BUILDING_IDS},
    **{f"copies.{name}": (0, len(_SEATS)) for name in BUILDING_IDS},
    **{f"doubloons.{seat}": (0, 100) for seat in _SEATS},
    "supply.vp": (1, 250),
    "supply.colonists": (0, 150),
    **{f"bid.{seat}": (0, 50) for seat in _SEATS},
}
KEYS = "cost.ID, vp.ID, copies.ID, doubloons.P1, supply.vp, supply.colonists and bid.P1"


class House(dict[str, float]):
    """Checked house rules, such as `{"cost.harbor": 9}`, as a read-only dict that can be hashed.

    The keys are sorted, and have their standard spelling.
    """

    __slots__ = ()

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(tuple(self.items()))

    def __reduce__(self) -> tuple[Any, ...]:
        return House, (dict(self),)

    def _refuse(self, *_args: object, **_keywords: object) -> NoReturn:
        raise TypeError("rules are read-only; dict(rules.house) gives a copy that you can change")

    __setitem__ = __delitem__ = __ior__ = _refuse
    clear = pop = popitem = setdefault = update = _refuse


NO_HOUSE = House()


def _spelling(key: str) -> str:
    return ".".join(map(canonical, key.split(".")))


@cache
def _keys_by_spelling() -> dict[str, str]:
    return {_spelling(key): key for key in _RANGES}


def _key(field: Field) -> str:
    """Return the standard spelling of the house rule that `field` names, or raise ValueError."""
    text = field.text()
    if key := _keys_by_spelling().get(_spelling(text)):
        return key
    meant = f"cost.{text}" if canonical(text) in BUILDING_IDS else text
    hint = suggestion(meant, _RANGES) or f" (the keys are {KEYS})"
    field.refuse(f"unknown key {quoted(text)}{hint}")


def _figure(key: str, value: Any, path: str) -> float:
    """Return `value` if it is in range for the house rule `key`, or raise ValueError at `path`.

    NumPy's numbers are accepted. A whole number is returned as an int.
    """
    low, high = _RANGES[key]
    steps = int(BID_STEPS) if key.startswith("bid.") else 1
    is_number = isinstance(value, Real) and not isinstance(value, bool)
    if not is_number or not low <= value <= high or value * steps % 1:
        sort = "a whole number" if steps == 1 else f"a multiple of {1 / steps}"
        Field(value, path).expected(f"{sort} from {low} to {high}")
    return float(value) if value % 1 else int(value)


def house_of(pairs: Iterable[tuple[object, object]], path: str, joint: str = ".") -> House:
    """Return the house rules in `pairs`, each of which is a key and its value.

    Raise ValueError for an unknown key, a repeated key or a bad value. The message starts with
    `path`, which says where the pairs came from. For a bad value, `joint` and the key are added to
    it, as in "house.cost.harbor".
    """
    figures: dict[str, float] = {}
    for stated, value in pairs:
        key = _key(Field(stated, path))
        if key in figures:
            Field(stated, path).refuse(f"{key} is given twice")
        figures[key] = _figure(key, value, f"{path}{joint}{key}")
    return House(sorted(figures.items()))


def read_house(value: Mapping[str, float] | None) -> House:
    """Return the checked house rules in `value`. A key whose value is None is left out."""
    if value is not None and not isinstance(value, Mapping):
        Field(value, "house").expected("keys with numbers, such as {'cost.harbor': 9}")
    if not value:
        return NO_HOUSE
    return house_of([pair for pair in value.items() if pair[1] is not None], "house")


def seats_named(house: House) -> int:
    """Return the number of the highest seat that `house` names, such as 3 for P3, or else 0."""
    named = {key.partition(".")[2] for key in house}
    return max([number for number, seat in enumerate(_SEATS, 1) if seat in named], default=0)


def check_seats(house: House, players: int) -> None:
    """Raise InputError if `house` names a seat that a game of `players` does not have."""
    for key in house:
        if (seat := key.partition(".")[2]) in _SEATS[players:]:
            raise InputError(f"the house rule {key}: a game of {players} has no {seat}")
