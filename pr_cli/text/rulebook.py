"""The rules by topic, with tables made from the engine's own."""

from collections.abc import Callable, Iterable

from pr_cli.api.position.writer import place_names
from pr_cli.api.rules import Rules, ruleset_of
from pr_cli.core import draft
from pr_cli.core.bits import contains, ids_in, size
from pr_cli.core.buildings import (
    BASE_VIOLET,
    BUILDING_IDS,
    BUILDINGS,
    NEW_BUILDINGS,
    NOBLE_BUILDINGS,
    PLANTS,
    PLANTS_FOR,
    PRINTED_COST,
)
from pr_cli.core.components import GOOD_NAMES, GOOD_PRICE
from pr_cli.core.formats import FIRST_FORMAT
from pr_cli.core.player_counts import SETUPS, Setup
from pr_cli.core.ruleset import Ruleset
from pr_cli.core.state import State
from pr_cli.text import rule_texts as texts
from pr_cli.text.building_texts import building_effect, building_text
from pr_cli.text.phrases import settings
from pr_cli.util.errors import InputError
from pr_cli.util.output import paint
from pr_cli.util.spelling import canonical, quoted, suggestion
from pr_cli.util.tables import fitted, table
from pr_cli.util.text import plural, wrapped

_ALIASES = {
    **dict.fromkeys(GOOD_NAMES, "goods"),
    **dict.fromkeys(["end", "vp", "score", "chips"], "scoring"),
    **dict.fromkeys(["plantation", "plantations", "tiles"], "settler"),
    **dict.fromkeys(["colonist", "colonists"], "mayor"),
    **dict.fromkeys(["quarry", "quarries"], "builder"),
    **dict.fromkeys(["ship", "ships", "storage"], "captain"),
    "trading-house": "trader",
    "prospector-2": "prospector",
    "set-up": "setup",
    **dict.fromkeys(["house-rules", "bid", "bids"], "house"),
}
_PRINTED = ruleset_of(max(SETUPS), Rules())
_NOTES = "Each occupied quarry takes 1 off, up to the column. Column 4 takes two city spaces."


def _prose(text: str) -> str:
    return "\n\n".join(map(wrapped, text.split("\n\n")))


def _building_table(buildings: int, ruleset: Ruleset = _PRINTED) -> str:
    rows = [
        [
            row.name,
            ruleset.cost[building],
            ruleset.vp[building],
            row.circles,
            row.column,
            building_effect(building),
        ]
        for building, row in BUILDINGS.items()
        if contains(buildings, building)
    ]
    headers = ["building", "cost", "VP", "circles", "column", "effect"]
    return table(fitted([list(map(str, row)) for row in rows], headers), headers, "lrrrrl")


def _buildings(state: State | None) -> str:
    if state:
        in_play = state.in_play | draft.on_offer(state)
        return f"{_building_table(in_play, state.ruleset)}\n{wrapped(_NOTES)}"
    sets = {
        "The base game": PLANTS | BASE_VIOLET,
        "The new buildings (--buildings)": NEW_BUILDINGS,
        "The nobles' buildings (--nobles)": NOBLE_BUILDINGS,
    }
    tables = [
        f"{paint(title, bold=True)}\n{_building_table(buildings)}"
        for title, buildings in sets.items()
    ]
    return "\n\n".join([*tables, wrapped(_NOTES)])


def _building(building: int, state: State | None) -> str:
    row, ruleset = BUILDINGS[building], state.ruleset if state else _PRINTED
    figures = [
        f"costs {ruleset.cost[building]}",
        f"{ruleset.vp[building]} VP",
        plural(row.circles, "circle"),
        plural(row.spaces, "space"),
        f"column {row.column}",
    ]
    text = building_text(building)
    return f"{paint(row.name, bold=True)}: {', '.join(figures)}\n{wrapped(text)}"


def _roles(roles: Iterable[str]) -> str:
    return table(
        fitted([[paint(role, bold=True), texts.ROLES[role]] for role in roles]), align="ll"
    )


def _setup() -> str:
    figures: dict[str, Callable[[Setup], object]] = {
        "doubloons each": lambda setup: setup.doubloons,
        "first tiles, from P1 on": lambda s: "\n".join([GOOD_NAMES[t] for t in s.starting_tiles]),
        "colonists in the supply": lambda setup: setup.colonists,
        "VP chips": lambda setup: setup.chips,
        "ships": lambda setup: " ".join(map(str, setup.ships)),
        "roles": lambda setup: size(setup.roles),
        "roles taken a round": lambda setup: setup.roles_a_round,
        "tiles face up": lambda setup: setup.row,
        "quarries": lambda setup: setup.quarries,
        "copies of a violet building": lambda setup: setup.copies[BUILDING_IDS["office"]],
    }
    rows = [[name, *map(figure, SETUPS.values())] for name, figure in figures.items()]
    return table(rows, ["players", *map(str, SETUPS)])


def _goods() -> str:
    few, many = SETUPS[min(SETUPS)], SETUPS[max(SETUPS)]
    rows = [
        [
            name,
            GOOD_PRICE[good],
            f"{many.plantations[good]} ({few.plantations[good]})",
            f"{many.barrels[good]} ({few.barrels[good]})",
            ", ".join(place_names(PLANTS_FOR[good])) or "needs no building",
        ]
        for good, name in enumerate(GOOD_NAMES)
    ]
    goods = table(rows, ["good", "price", "plantations", "barrels", "made in"], "lrrrl")
    return f"{goods}\nThe figures in brackets are for two players."


def _draft() -> str:
    by_cost = {PRINTED_COST[building]: building for building in ids_in(BASE_VIOLET)}
    rows = [
        [str(cost), str(draft.places_for(b)), ", ".join(place_names(draft.same_cost(b)))]
        for cost, b in by_cost.items()
    ]
    headers = ["cost", "places", "candidates"]
    return f"{_prose(texts.DRAFT)}\n\n{table(fitted(rows, headers), headers, 'rrl')}"


def _nobles(ruleset: Ruleset) -> str:
    return f"{_prose(texts.NOBLES_TEXT)}\n\n{_building_table(NOBLE_BUILDINGS, ruleset)}"


def _differences(topic: str, ruleset: Ruleset) -> list[str]:
    """Where a game departs from the text of a topic."""
    notes = []
    if ruleset.house and topic in ("setup", "scoring", "balanced", "house"):
        notes.append(f"This game's house rules: {', '.join(settings(ruleset.house))}.")
    if ruleset.format.number == FIRST_FORMAT and topic in texts.IN_FORMAT_1:
        notes.append(f"In this game, of format 1, {texts.IN_FORMAT_1[topic]}")
    return list(map(wrapped, notes))


_CHAPTERS: dict[str, Callable[[], str]] = {
    "roles": lambda: _roles(texts.ROLES),
    "setup": _setup,
    "goods": _goods,
    "scoring": lambda: _prose(texts.SCORING),
    "draft": _draft,
    "nobles": lambda: _nobles(_PRINTED),
    "balanced": lambda: _prose(texts.BALANCED),
    "house": lambda: _prose(texts.HOUSE),
}
TOPICS = ("buildings", *_CHAPTERS, *texts.ROLES, *BUILDING_IDS)
_INDEX = f"Topics: buildings, {', '.join(_CHAPTERS)}, or any one role or building."


def _topic_named(text: str) -> str:
    spelling = _ALIASES.get(canonical(text), canonical(text))
    if spelling in TOPICS:
        return spelling
    begun = [topic for topic in TOPICS if topic.startswith(spelling)]
    begun = begun or [topic for topic in TOPICS if f"-{spelling}" in topic]
    if len(begun) == 1:
        return begun[0]
    if begun:
        raise InputError(f"{quoted(text)} could be {', '.join(begun)}")
    raise InputError(f"unknown topic {quoted(text)}{suggestion(text, TOPICS) or '. ' + _INDEX}")


def explain(text: str, state: State | None = None) -> str:
    """A topic as a person types it, or "" for an overview. In a game, with its own buildings."""
    if not canonical(text):
        return "\n\n".join([_prose(texts.OVERVIEW), _roles(texts.ROLES), wrapped(_INDEX)])
    topic = _topic_named(text)
    return "\n".join(
        [_text_of(topic, state), *(_differences(topic, state.ruleset) if state else [])]
    )


def _text_of(topic: str, state: State | None) -> str:
    if topic == "nobles" and state:
        return _nobles(state.ruleset)
    if topic in BUILDING_IDS:
        return _building(BUILDING_IDS[topic], state)
    if topic in texts.ROLES:
        return _roles([topic])
    return _buildings(state) if topic == "buildings" else _CHAPTERS[topic]()
