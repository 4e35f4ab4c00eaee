"""The rules by topic, with tables made from the engine's own."""

from collections.abc import Callable, Iterable, Mapping

from pr_cli.api.names import name_of, place_name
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
    ZONING_OFFICE,
)
from pr_cli.core.components import GOOD_NAMES, GOOD_PRICE
from pr_cli.core.formats import FIRST_FORMAT
from pr_cli.core.player_counts import SETUPS, Setup
from pr_cli.core.ruleset import Ruleset
from pr_cli.core.state import State
from pr_cli.text.phrases import points, settings
from pr_cli.text.rulebook import rule_texts as texts
from pr_cli.text.rulebook.building_texts import building_effect, building_text
from pr_cli.text.rulebook.topics import index, topic_name, topic_named
from pr_cli.util.language import _, ngettext
from pr_cli.util.output import paint
from pr_cli.util.spelling import canonical
from pr_cli.util.tables import fitted, table
from pr_cli.util.text import wrapped

_PRINTED = ruleset_of(max(SETUPS), Rules())


def _prose(*paragraphs: str) -> str:
    return "\n\n".join([wrapped(texts.worded(paragraph)) for paragraph in paragraphs])


def _entries(entries: Mapping[str, str], topics: Iterable[str] = ()) -> str:
    rows = [[paint(topic_name(t), bold=True), texts.worded(entries[t])] for t in topics or entries]
    return table(fitted(rows), align="ll")


def _building_table(buildings: int, ruleset: Ruleset = _PRINTED) -> str:
    rows = [
        [
            place_name(building),
            *map(str, (ruleset.cost[building], ruleset.vp[building], row.circles, row.column)),
            building_effect(building),
        ]
        for building, row in BUILDINGS.items()
        if contains(buildings, building)
    ]
    headers = [_("building"), _("cost"), _("VP"), _("circles"), _("column"), _("effect")]
    return table(fitted(rows, headers), headers, "lrrrrl")


def _buildings(state: State | None) -> str:
    if state:
        in_play = state.in_play | draft.on_offer(state)
        return f"{_building_table(in_play, state.ruleset)}\n{_prose(texts.QUARRIES)}"
    sets = {
        _("The base game"): PLANTS | BASE_VIOLET,
        _("The new buildings (--buildings)"): NEW_BUILDINGS,
        _("The nobles' buildings (--nobles)"): NOBLE_BUILDINGS,
    }
    tables = [
        f"{paint(title, bold=True)}\n{_building_table(buildings)}"
        for title, buildings in sets.items()
    ]
    return "\n\n".join([*tables, _prose(texts.QUARRIES)])


def _building(building: int, ruleset: Ruleset) -> str:
    row = BUILDINGS[building]
    figures = [
        _("costs {cost}", cost=ruleset.cost[building]),
        points(ruleset.vp[building]),
        ngettext("{count} circle", "{count} circles", row.circles),
        ngettext("{count} space", "{count} spaces", row.spaces),
        _("column {column}", column=row.column),
    ]
    title = f"{paint(place_name(building), bold=True)}: {', '.join(figures)}"
    note = [_prose(texts.ZONING_OFFICE_IN_1897)] if building == ZONING_OFFICE else []
    return "\n".join([title, wrapped(building_text(building)), *note])


def _setup() -> str:
    figures: dict[str, Callable[[Setup], object]] = {
        _("doubloons each"): lambda setup: setup.doubloons,
        _("first tiles, from P1 on"): lambda s: "\n".join(
            [place_name(t) for t in s.starting_tiles]
        ),
        _("colonists in the supply"): lambda setup: setup.colonists,
        _("VP chips"): lambda setup: setup.chips,
        _("ships"): lambda setup: " ".join(map(str, setup.ships)),
        _("roles"): lambda setup: size(setup.roles),
        _("roles taken a round"): lambda setup: setup.roles_a_round,
        _("tiles face up"): lambda setup: setup.row,
        _("quarries"): lambda setup: setup.quarries,
        _("copies of a violet building"): lambda setup: setup.copies[BUILDING_IDS["office"]],
    }
    rows = [[name, *map(figure, SETUPS.values())] for name, figure in figures.items()]
    return table(rows, [_("players"), *map(str, SETUPS)])


def _goods() -> str:
    few, many = SETUPS[min(SETUPS)], SETUPS[max(SETUPS)]
    rows = [
        [
            name_of(name),
            GOOD_PRICE[good],
            f"{many.plantations[good]} ({few.plantations[good]})",
            f"{many.barrels[good]} ({few.barrels[good]})",
            "\n".join(map(place_name, ids_in(PLANTS_FOR[good]))) or _("needs no building"),
        ]
        for good, name in enumerate(GOOD_NAMES)
    ]
    goods = table(
        rows, [_("good"), _("price"), _("plantations"), _("barrels"), _("made in")], "lrrrl"
    )
    return goods + "\n" + _("The figures in brackets are for two players.")


def _draft() -> str:
    by_cost = {PRINTED_COST[building]: building for building in ids_in(BASE_VIOLET)}
    rows = [
        [
            str(cost),
            str(draft.places_for(b)),
            ", ".join(map(place_name, ids_in(draft.same_cost(b)))),
        ]
        for cost, b in by_cost.items()
    ]
    headers = [_("cost"), _("places"), _("candidates")]
    return f"{_prose(texts.DRAFT)}\n\n{table(fitted(rows, headers), headers, 'rrl')}"


def _nobles(ruleset: Ruleset) -> str:
    return f"{_prose(texts.NOBLES_TEXT)}\n\n{_building_table(NOBLE_BUILDINGS, ruleset)}"


def _differences(topic: str, ruleset: Ruleset) -> list[str]:
    """Where a game departs from the text of a topic."""
    notes = []
    if ruleset.house and topic in ("setup", "scoring", "balanced", "house"):
        notes.append(
            _("This game's house rules: {settings}.", settings=", ".join(settings(ruleset.house)))
        )
    if ruleset.format.number == FIRST_FORMAT and topic in texts.IN_FORMAT_1:
        notes.append(_("In this game, of format 1, {ruling}", ruling=_(texts.IN_FORMAT_1[topic])))
    return list(map(wrapped, notes))


_CHAPTERS: dict[str, Callable[[], str]] = {
    "roles": lambda: _entries(texts.ROLES),
    "setup": _setup,
    "goods": _goods,
    "scoring": lambda: _prose(*texts.SCORING),
    "strategy": lambda: "\n".join([wrapped(f"- {_(tip)}", indent="  ") for tip in texts.STRATEGY]),
    "words": lambda: _entries(texts.GLOSSARY),
    "draft": _draft,
    "balanced": lambda: _prose(texts.BALANCED),
    "house": lambda: _prose(texts.HOUSE),
}


def explain(text: str, state: State | None = None) -> str:
    """A topic as a person types it, or "" for an overview. In a game, with its own buildings."""
    if not canonical(text):
        return "\n\n".join([_prose(*texts.OVERVIEW), _entries(texts.ROLES), wrapped(index())])
    topic = topic_named(text)
    return "\n".join(
        [_text_of(topic, state), *(_differences(topic, state.ruleset) if state else [])]
    )


def _text_of(topic: str, state: State | None) -> str:
    ruleset = state.ruleset if state else _PRINTED
    if topic == "nobles":
        return _nobles(ruleset)
    if topic in BUILDING_IDS:
        return _building(BUILDING_IDS[topic], ruleset)
    if topic in texts.ROLES or topic in texts.GLOSSARY:
        return _entries(texts.ROLES | texts.GLOSSARY, [topic])
    return _buildings(state) if topic == "buildings" else _CHAPTERS[topic]()
