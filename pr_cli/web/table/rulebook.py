"""The rules of the game as data for the hosted page, from the texts that `pr-cli rules` prints."""

from typing import Any

from pr_cli.api.names import name_of, place_name
from pr_cli.core.bits import contains, ids_in
from pr_cli.core.buildings import (
    BASE_VIOLET,
    BUILDINGS,
    NEW_BUILDINGS,
    NOBLE_BUILDINGS,
    PLANTS,
    PLANTS_FOR,
)
from pr_cli.core.components import GOOD_NAMES, GOOD_PRICE
from pr_cli.text.rulebook import rule_texts as texts
from pr_cli.text.rulebook.building_texts import building_text
from pr_cli.text.rulebook.pages import PRINTED_RULES, building_figures
from pr_cli.text.rulebook.rule_texts import worded
from pr_cli.text.rulebook.topics import topic_name
from pr_cli.util.language import _, english_spelled, one_of
from pr_cli.web.table.components import ids_as_words


def _buildings(buildings: int) -> list[tuple[str, str, str]]:
    """Return the name, the printed figures and the text of each of the bit set `buildings`."""
    return [
        (place_name(each), building_figures(each, PRINTED_RULES), building_text(each))
        for each in BUILDINGS
        if contains(buildings, each)
    ]


def _goods() -> list[tuple[str, str, int, str]]:
    """Return the id, the name, the price and the production buildings of each good."""
    return [
        (
            id,
            name_of(id),
            GOOD_PRICE[good],
            one_of(map(place_name, ids_in(PLANTS_FOR[good]))) or _("needs no building"),
        )
        for good, id in enumerate(GOOD_NAMES)
    ]


@english_spelled(ids_as_words)
def rulebook() -> dict[str, Any]:
    """Return the texts that `hosted/guide/rules.html` lays out, in the current language."""
    return {
        "overview": list(map(worded, texts.OVERVIEW)),
        "scoring": list(map(worded, texts.SCORING)),
        "roles": [(role, name_of(role), worded(text)) for role, text in texts.ROLES.items()],
        "goods": _goods(),
        "names": {thing: name_of(thing) for thing in ("quarry", "colonist")},
        "quarries": worded(texts.QUARRIES),
        "base_buildings": _buildings(PLANTS | BASE_VIOLET),
        "words": [(topic_name(word), worded(text)) for word, text in texts.GLOSSARY.items()],
        "strategy": list(map(worded, texts.STRATEGY)),
        "draft": worded(texts.DRAFT),
        "new_buildings": _buildings(NEW_BUILDINGS),
        "nobles": worded(texts.NOBLES_TEXT),
        "noble_buildings": _buildings(NOBLE_BUILDINGS),
        "balanced": worded(texts.BALANCED),
    }
