"""The options that a game is played under."""

from collections.abc import Iterable
from functools import cache, lru_cache
from typing import Any

import attrs

from pr_cli.core import draft, flow
from pr_cli.core.bits import contains, ids_in, set_of
from pr_cli.core.buildings import (
    BASE_VIOLET,
    BUILDING_IDS,
    NOBLE_BUILDINGS,
    PLACE_NAMES,
    PRINTED_COST,
)
from pr_cli.core.new_game import AT_RANDOM, BY_DRAFT, new_state
from pr_cli.core.state import Options, State
from pr_cli.util.fields import Field
from pr_cli.util.spelling import canonical

_MODES = {"base": BASE_VIOLET, "draft": BY_DRAFT, "random": AT_RANDOM}


def _read_buildings(value: str | Iterable[str]) -> str | tuple[str, ...]:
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
    """`buildings` is "base", "draft", "random", or the ids of buildings that must be in play."""

    buildings: str | tuple[str, ...] = attrs.field(default="base", converter=_read_buildings)
    nobles: bool = attrs.field(default=False, validator=_check_flag)
    balanced: bool = attrs.field(default=False, validator=_check_flag)
    open_scores: bool = attrs.field(default=False, validator=_check_flag)

    def __attrs_post_init__(self) -> None:
        violet_buildings(self.buildings, self.nobles)


@lru_cache(maxsize=64)
def violet_buildings(buildings: str | tuple[str, ...], nobles: bool) -> int:
    """The set of violet buildings for the core to lay out, or BY_DRAFT or AT_RANDOM (DRA-4)."""
    if isinstance(buildings, str):
        return _MODES[buildings]
    named = set_of(BUILDING_IDS[name] for name in buildings)
    for building in ids_in(named):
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


def read_rules(field: Field) -> Rules:
    """The rules in a position or a log."""
    fields = field.record(list(attrs.fields_dict(Rules)))
    stated: dict[str, Any] = {key: item.value for key, item in fields.items() if item.given}
    try:
        return Rules(**stated)
    except ValueError as error:
        raise ValueError(f"{field.path}.{error}") from None


def write_rules(rules: Rules) -> dict[str, Any]:
    listed = rules.buildings if isinstance(rules.buildings, str) else list(rules.buildings)
    return {**attrs.asdict(rules), "buildings": listed}


def options_of(players: int, rules: Rules) -> Options:
    return _options(players, rules.nobles, rules.balanced, rules.open_scores)


# Games under the same rules share one, since its tables take a while to work out.
_options = cache(Options)


def starting_state(players: int, seed: int, rules: Rules) -> State:
    """A new game at its first decision."""
    violet = violet_buildings(rules.buildings, rules.nobles)
    state = new_state(options_of(players, rules), violet, seed)
    flow.advance(state)
    return state
