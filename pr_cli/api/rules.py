"""`Rules`, the options that a game is played under, and their conversion for files and the core."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any

import attrs

from pr_cli.api.house import NO_HOUSE, House, check_seats, read_house
from pr_cli.core import draft, flow
from pr_cli.core.bits import contains, ids_in, set_of
from pr_cli.core.buildings import (
    ALL_BUILDINGS,
    BASE_VIOLET,
    BUILDING_IDS,
    NOBLE_BUILDINGS,
    PLACE_NAMES,
    PLANTS,
    PRINTED_COST,
)
from pr_cli.core.formats import FIRST_FORMAT, FORMATS, NEWEST_FORMAT
from pr_cli.core.new_game import AT_RANDOM, BY_DRAFT, new_state
from pr_cli.core.ruleset import Ruleset
from pr_cli.core.state import State
from pr_cli.util.fields import Field
from pr_cli.util.spelling import canonical

_MODES = {"base": BASE_VIOLET, "draft": BY_DRAFT, "random": AT_RANDOM}


def _read_buildings(value: str | Iterable[str]) -> str | tuple[str, ...]:
    """Return the option `buildings`, given as `value`, as a mode or as ids in standard order."""
    if isinstance(value, str):
        if canonical(value) in _MODES:
            return canonical(value)
        value = [part for part in value.split(",") if part.strip()] or [value]
    elif isinstance(value, dict) or not isinstance(value, Iterable):
        Field(value, "buildings").expected("base, draft, random or a list of buildings")
    names = [*BUILDING_IDS, *_MODES]
    chosen = {names[Field(name, "buildings").id(names, "building")] for name in value}
    if modes := sorted(chosen & _MODES.keys()):
        raise ValueError(f"buildings: {modes[0]!r} stands alone, not in a list")
    return tuple(sorted(chosen, key=BUILDING_IDS.__getitem__))


def _check_flag(_rules: object, option: "attrs.Attribute[bool]", value: object) -> None:
    if not isinstance(value, bool):
        Field(value, option.name).expected("true or false")


@attrs.frozen
class Rules:
    """The options of a game, as in `Rules(buildings="random", nobles=True)`. They are read-only.

    - `buildings` says which violet buildings are on the board: "base" for those of the base game,
      "draft" to have the players pick them, "random", or the ids of those that must be in play, as
      a list or with commas. Base buildings fill the places that a list leaves.
    - `nobles` adds the second expansion: the nobles and their buildings.
    - `balanced` plays the balancing variant.
    - `open_scores` lets every seat see the others' victory point chips.
    - `house` replaces figures of the game, as in `{"cost.harbor": 9, "bid.P3": 1.5}`. Its keys are
      cost.ID, vp.ID and copies.ID for a building, doubloons.P1 and bid.P1 for a seat, supply.vp and
      supply.colonists.

    Options that cannot be played raise ValueError.
    """

    buildings: str | tuple[str, ...] = attrs.field(default="base", converter=_read_buildings)
    nobles: bool = attrs.field(default=False, validator=_check_flag)
    balanced: bool = attrs.field(default=False, validator=_check_flag)
    open_scores: bool = attrs.field(default=False, validator=_check_flag)
    house: House = attrs.field(default=None, converter=read_house)
    # Rules read from a stored game keep its format, so they play as that game did. The format
    # does not count when rules are compared.
    _format: int = attrs.field(default=NEWEST_FORMAT, alias="_format", eq=False, repr=False)

    def __attrs_post_init__(self) -> None:
        violet_buildings(self)  # It raises ValueError for buildings that cannot be played together.

    def __getstate__(self) -> dict[str, Any]:
        return attrs.asdict(self, recurse=False)

    def __setstate__(self, state: dict[str, Any]) -> None:
        """Take the fields in `state`. A pickle of release 1.0.0 has no house rules or format."""
        for name, value in ({"house": NO_HOUSE, "_format": FIRST_FORMAT} | state).items():
            object.__setattr__(self, name, value)


_OPTIONS = [name for name in attrs.fields_dict(Rules) if not name.startswith("_")]


def format_of(rules: Rules) -> int:
    """Return the format of `rules`, which fixes their games' rulings and how those are stored."""
    return rules._format  # noqa: SLF001


def in_format(rules: Rules, format: int) -> Rules:
    """Return the same options as `rules`, under the rulings of `format`."""
    return attrs.evolve(rules, _format=format)


def violet_buildings(rules: Rules) -> int:
    """Return the violet buildings that `rules` put on the board, as a bit set (DRA-4).

    Return BY_DRAFT or AT_RANDOM if they are yet to be chosen. Raise ValueError if the listed
    buildings cannot be in play together.
    """
    return _violet_buildings(rules.buildings, rules.nobles, format_of(rules))


@lru_cache(maxsize=64)
def _violet_buildings(buildings: str | tuple[str, ...], nobles: bool, format: int) -> int:
    """Return the core's value for the option `buildings`: a mode, or a set of violet buildings.

    Raise ValueError if a named building is not in `format`, needs the nobles while `nobles` is
    False, or has no place left on the board.
    """
    if isinstance(buildings, str):
        return _MODES[buildings]
    named = set_of(BUILDING_IDS[name] for name in buildings)
    for building in ids_in(named):
        if not contains(FORMATS[format].buildings, building):
            raise ValueError(f"buildings: format {format} has no {PLACE_NAMES[building]}")
        if contains(NOBLE_BUILDINGS, building) and not nobles:
            raise ValueError(f"buildings: {PLACE_NAMES[building]} is in play only with nobles")
        if contains(draft.DRAFTABLE, building):
            rivals = [PLACE_NAMES[rival] for rival in ids_in(named & draft.same_cost(building))]
            if len(rivals) > draft.places_for(building):
                raise ValueError(
                    f"buildings: {', '.join(rivals)} each have the printed cost "
                    f"{PRINTED_COST[building]}, "
                    f"and the board has room for only {draft.places_for(building)} of that cost"
                )
    return draft.filled_with_base(named & draft.DRAFTABLE)


def idle_house_rules(rules: Rules) -> list[str]:
    """Return the house rules of `rules` that do nothing, since their building cannot be in play."""
    violet = violet_buildings(rules)
    possible = PLANTS | (draft.DRAFTABLE if violet in (BY_DRAFT, AT_RANDOM) else violet)
    absent = ALL_BUILDINGS & ~possible & ~(NOBLE_BUILDINGS if rules.nobles else 0)
    names = [PLACE_NAMES[building] for building in ids_in(absent)]
    return [key for key in rules.house if key.partition(".")[2] in names]


def read_rules(field: Field, format: int) -> Rules:
    """Return the rules in `field`, which is part of a position or a log of `format`."""
    if isinstance(field.value, Mapping) and "_format" in field.value:  # as `attrs.asdict` gives it
        field = Field({k: v for k, v in field.value.items() if k != "_format"}, field.path)
    fields = field.record(_OPTIONS)
    stated: dict[str, Any] = {key: item.value for key, item in fields.items() if item.given}
    try:
        return Rules(**stated, _format=format)
    except ValueError as error:
        raise ValueError(f"{field.path}.{error}") from None


def write_rules(rules: Rules) -> dict[str, Any]:
    """Return `rules` as JSON data for a log. `house` is left out if it is empty."""
    data = {option: getattr(rules, option) for option in _OPTIONS if option != "house"}
    if not isinstance(rules.buildings, str):
        data["buildings"] = list(rules.buildings)
    return data | ({"house": dict(rules.house)} if rules.house else {})


def ruleset_of(players: int, rules: Rules) -> Ruleset:
    """Return the core's `Ruleset` for a game of `players` under `rules`.

    A house rule for a seat that the game does not have raises ValueError.
    """
    flags = rules.nobles, rules.balanced, rules.open_scores
    return _ruleset(players, format_of(rules), *flags, rules.house or None)


@lru_cache(maxsize=256)
def _ruleset(
    players: int, format: int, nobles: bool, balanced: bool, open_scores: bool, house: House | None
) -> Ruleset:
    """Return a `Ruleset` from a cache, since its tables take a while to work out."""
    check_seats(house or NO_HOUSE, players)
    return Ruleset(players, format, nobles, balanced, open_scores, house or NO_HOUSE)


def starting_state(players: int, seed: int, rules: Rules, tiles_are_told: bool = False) -> State:
    """Return the state of a new game, at its first decision or the first tile to be told.

    With `tiles_are_told`, each tile that is turned up is named by a `reveal` move, not by chance.
    """
    state = new_state(ruleset_of(players, rules), violet_buildings(rules), seed, tiles_are_told)
    flow.advance(state)
    return state
