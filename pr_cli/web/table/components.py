"""The names and texts of a game's components, in the current language, for a page to draw."""

from functools import cache
from typing import Any

from pr_cli.api.game import View
from pr_cli.api.names import name_of
from pr_cli.core.buildings import BUILDING_IDS, PLACE_NAMES
from pr_cli.core.components import (
    CITY_SPACES,
    FOREST,
    GOOD_NAMES,
    ISLAND_SPACES,
    TILE_NAMES,
    TRADING_HOUSE_SPACES,
)
from pr_cli.text.players import Names
from pr_cli.text.rulebook.building_texts import building_effect, building_text
from pr_cli.text.rulebook.lessons import role_summary
from pr_cli.text.story.events import called
from pr_cli.util.language import english_spelled, pgettext
from pr_cli.web.page import NAME_WIDTH


@cache
def ids_as_words(message: str) -> str:
    """Return `message` with "small market" for "small-market", and so for each building's id.

    The hyphens help a person who types an id, and no one types one on a page.
    """
    message = message.replace("san-juan", "San Juan")
    for name in PLACE_NAMES:
        message = message.replace(name, name.replace("-", " "))
    return message


@english_spelled(ids_as_words)
def components(view: View, names: Names) -> dict[str, Any]:
    """Return the names, texts and figures of the components in the game of `view`.

    The players have `names`. The scripts that draw a table take the result as their `game`. It
    changes only while buildings are being drafted.
    """
    things = [*view.roles, *TILE_NAMES, *view.buildings, "colonist", "noble"]
    return {
        "names": [called(names, seat, NAME_WIDTH) for seat in range(len(names))],
        "things": {thing: name_of(thing) for thing in things}
        | {"empty": pgettext("circle", "empty")},
        "nobles": view.rules.nobles,
        "goods": GOOD_NAMES,
        "roles": list(view.roles),
        "role_texts": {role: role_summary(role) for role in view.roles},
        "tiles": [
            {"id": name, "circles": int(tile != FOREST)} for tile, name in enumerate(TILE_NAMES)
        ],
        "buildings": {
            name: {
                **building._asdict(),
                "effect": building_effect(BUILDING_IDS[name]),
                "text": building_text(BUILDING_IDS[name]),
            }
            for name, building in view.buildings.items()
        },
        "spaces": {
            "island": ISLAND_SPACES,
            "city": CITY_SPACES,
            "trading_house": TRADING_HOUSE_SPACES,
        },
    }


def player_mark(seat: int) -> str:
    """Return the placeholder for `seat` in a sentence, which a page replaces with the name."""
    return f"\ue000{seat}"
