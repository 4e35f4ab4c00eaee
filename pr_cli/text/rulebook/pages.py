"""The pages that `rules` shows, one for each topic. Their tables use the engine's own figures."""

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
from pr_cli.text.rulebook.typing_notes import typing_note
from pr_cli.util.language import _, ngettext, pgettext
from pr_cli.util.spelling import canonical
from pr_cli.util.styles import PLAIN, Style
from pr_cli.util.tables import fitted
from pr_cli.util.text import wrapped

PRINTED_RULES = ruleset_of(max(SETUPS), Rules())


def _prose(style: Style, *paragraphs: str) -> str:
    """Return `paragraphs`, which are texts from `rule_texts.py`, translated and wrapped."""
    return style.paragraphs([wrapped(texts.worded(paragraph)) for paragraph in paragraphs])


def _entries(style: Style, entries: Mapping[str, str], topics: Iterable[str] = ()) -> str:
    """Return a table of topics with their texts, which `entries` holds by topic.

    The table has a row for each of `topics`, or by default for every entry.
    """
    rows = [
        [style.paint(topic_name(t), bold=True), texts.worded(entries[t])] for t in topics or entries
    ]
    return style.table(fitted(rows), align="ll")


def _building_table(style: Style, buildings: int, ruleset: Ruleset = PRINTED_RULES) -> str:
    """Return a table of the bit set `buildings`, with their costs and points in `ruleset`."""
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
    return style.table(fitted(rows, headers), headers, "lrrrrl")


def _buildings(style: Style, state: State | None) -> str:
    """Return the page that lists the buildings of the game in `state`, or all if that is None."""
    if state:
        in_play = state.in_play | draft.on_offer(state)
        return f"{_building_table(style, in_play, state.ruleset)}\n{_prose(style, texts.QUARRIES)}"
    sets = {
        _("The base game"): PLANTS | BASE_VIOLET,
        _("The new buildings (--buildings)"): NEW_BUILDINGS,
        _("The nobles' buildings (--nobles)"): NOBLE_BUILDINGS,
    }
    tables = [
        f"{style.paint(title, bold=True)}\n{_building_table(style, buildings)}"
        for title, buildings in sets.items()
    ]
    return style.paragraphs([*tables, _prose(style, texts.QUARRIES)])


def building_figures(building: int, ruleset: Ruleset) -> str:
    """Return the cost, points, circles, spaces and column of `building` in `ruleset`, in words."""
    row = BUILDINGS[building]
    figures = [
        _("costs {cost}", cost=ruleset.cost[building]),
        points(ruleset.vp[building]),
        ngettext("{count} circle", "{count} circles", row.circles),
        ngettext("{count} space", "{count} spaces", row.spaces),
        _("column {column}", column=row.column),
    ]
    return ", ".join(figures)


def _building(style: Style, building: int, ruleset: Ruleset) -> str:
    """Return the page on one `building`, with its cost and points in `ruleset`."""
    title = f"{style.paint(place_name(building), bold=True)}: {building_figures(building, ruleset)}"
    note = [_prose(style, texts.ZONING_OFFICE_IN_1897)] if building == ZONING_OFFICE else []
    return "\n".join([title, wrapped(building_text(building)), *note])


def _setup(style: Style) -> str:
    """Return the page on the setup: a table with a column for each number of players."""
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
    return style.table(rows, [_("players"), *map(str, SETUPS)])


def _goods(style: Style) -> str:
    """Return the page on the goods: their prices, supplies and production buildings."""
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
    price = pgettext("of a barrel", "price")
    goods = style.table(
        rows, [_("good"), price, _("plantations"), _("barrels"), _("made in")], "lrrrl"
    )
    return goods + "\n" + _("The figures in brackets are for two players.")


def _draft(style: Style) -> str:
    """Return the page on the draft, with the buildings that compete for the places of each cost."""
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
    candidates = style.table(fitted(rows, headers), headers, "rrl")
    return style.paragraphs([_prose(style, texts.DRAFT), candidates])


def _strategy(_style: Style) -> str:
    """Return the page of advice on how to play, as a list of tips."""
    return "\n".join([wrapped(f"- {_(tip)}", indent="  ") for tip in texts.STRATEGY])


def _nobles(style: Style, ruleset: Ruleset) -> str:
    """Return the page on the nobles expansion, with its buildings' figures in `ruleset`."""
    buildings = _building_table(style, NOBLE_BUILDINGS, ruleset)
    return style.paragraphs([_prose(style, texts.NOBLES_TEXT), buildings])


def _differences(topic: str, ruleset: Ruleset) -> list[str]:
    """Return notes on where a game under `ruleset` departs from the text on `topic`."""
    notes = []
    if ruleset.house and topic in ("setup", "scoring", "balanced", "house"):
        notes.append(
            _("This game's house rules: {settings}.", settings=", ".join(settings(ruleset.house)))
        )
    if ruleset.format.number == FIRST_FORMAT and topic in texts.IN_FORMAT_1:
        notes.append(_("In this game, of format 1, {ruling}", ruling=_(texts.IN_FORMAT_1[topic])))
    return list(map(wrapped, notes))


_CHAPTERS: dict[str, Callable[[Style], str]] = {
    "roles": lambda style: _entries(style, texts.ROLES),
    "setup": _setup,
    "goods": _goods,
    "scoring": lambda style: _prose(style, *texts.SCORING),
    "strategy": _strategy,
    "words": lambda style: _entries(style, texts.GLOSSARY),
    "draft": _draft,
    "balanced": lambda style: _prose(style, texts.BALANCED),
    "house": lambda style: _prose(style, texts.HOUSE),
}


def explain(text: str, state: State | None = None, style: Style = PLAIN) -> str:
    """Return the rules on the topic `text`, as a person typed it, or an overview for "".

    With a `state`, the page shows that game's buildings and house rules. An unknown or ambiguous
    topic raises `InputError`.
    """
    if not canonical(text):
        return style.paragraphs(
            [_prose(style, *texts.OVERVIEW), _entries(style, texts.ROLES), wrapped(index())]
        )
    topic = topic_named(text)
    differences = _differences(topic, state.ruleset) if state else []
    how_to_type = wrapped(typing_note(topic))
    return "\n".join(filter(None, [_text_of(style, topic, state), how_to_type, *differences]))


def _text_of(style: Style, topic: str, state: State | None) -> str:
    """Return the page on `topic`, which is an id, for the game in `state` if one is given."""
    ruleset = state.ruleset if state else PRINTED_RULES
    if topic == "nobles":
        return _nobles(style, ruleset)
    if topic in BUILDING_IDS:
        return _building(style, BUILDING_IDS[topic], ruleset)
    if topic in texts.ROLES or topic in texts.GLOSSARY:
        return _entries(style, texts.ROLES | texts.GLOSSARY, [topic])
    return _buildings(style, state) if topic == "buildings" else _CHAPTERS[topic](style)
