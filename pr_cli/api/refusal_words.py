"""The core's refusals in English. The API's errors are these, whatever the user's language."""

from collections.abc import Callable

from pr_cli.api.position.writer import place_names
from pr_cli.core.bits import ids_in
from pr_cli.core.buildings import PLACE_NAMES
from pr_cli.core.components import ROLE_NAMES
from pr_cli.core.refusal import Refusal
from pr_cli.util.text import listing

WORDS = {
    "game-over": "the game is over",
    # What a player has.
    "not-owned": "you have no {place}",
    "no-barrel": "you have no {place}",
    "no-such-tile": "you have no {place} tile",
    "switched-off": "your {place} is switched off",
    "unoccupied": "your {place} has no colonist",
    "used": "you have used your {place} in this phase",
    "no-empty-circle": "your {place} has no empty circle",
    "none-left": "no {place} is left",
    # Switches.
    "off-already": "your {place} is off already",
    "on-already": "your {place} is on already",
    "too-many-switches": "more than {most} switches in a row",
    "mayor-off-already": "the mayor's colonist is off already",
    "mayor-on-already": "the mayor's colonist is on already",
    "mayor-switch-waits": "the mayor's colonist is switched as you choose a role",
    "no-mayor-switch": "in a game of format {format} the mayor's colonist cannot be declined",
    # The draft and the roles.
    "drafted": "{place} is in play already",
    "barred": "the hacienda and the forest-house are never drafted together",
    "no-place": "{place} competes with {places} for a place, and none is left",
    "no-such-role": "a game of {players} has no {role}",
    "role-taken": "the {role} has been taken this round",
    # The settler.
    "no-tile-left": "no tile is left",
    "island-full": "your island is full",
    "not-face-up": "no {place} is face up",
    "not-drawn": "the tile that you drew is {place}",
    "quarry-needs-privilege": "only the settler, or a player with a construction-hut, may take a "
    "quarry",
    "second-quarry": "the library's second tile is never a quarry",
    "second-quarry-needs-hut": "the library's second tile is a quarry only with a construction-hut",
    "not-in-stack": "the stack holds no {place}, only {places}",
    # The mayor and the guests.
    "must-place": "no colonist may stay in San Juan while you have an empty circle",
    "no-one-to-place": "you have no {noble} to place",
    "guest-stays": "a guest moves out of the guesthouse",
    "no-such-guest": "no {noble} is in your guesthouse",
    "guest-before-mayor": "as a mayor phase opens, a guest moves only to a villa or to the mayor's "
    "library",
    # The builder.
    "not-in-play": "{place} is not in this game",
    "owned": "you own the {place} already",
    "no-room": "{place} takes {spaces} spaces; you have {free}",
    "too-dear": "{place} costs you {price}; you have {doubloons}",
    "too-dear-on-credit": "{place} costs you {price}; you have {doubloons}, and the black-market "
    "covers {credit} more",
    "still-owed": "you still owe {owed} for the {place}",
    "paid-so-already": "the black-market takes at most one chip, one barrel and one colonist",
    "no-chip": "you have no chip",
    "own-worker": "the black-market does not take its own worker",
    "no-worker-there": "you have no {noble} on {place}",
    # The craftsman and the trader.
    "not-produced": "you produced no {place}",
    "supply-empty": "the supply has no {place} left",
    "house-full": "the trading house is full",
    "in-house": "the trading house has {place} already",
    "other-land-deal": "your land-office buys a tile with a colonist, and sells one with a noble",
    "tile-too-dear": "a tile costs {price}; you have {doubloons}",
    # The captain.
    "supplied": "you have supplied {place} already",
    "no-noble-to-supply": "you have supplied a barrel for each of your nobles",
    "must-load": "you can load a cargo ship, so you must load",
    "no-such-ship": "the ships have the sizes {sizes}",
    "ship-full": "the {place} ship is full",
    "aboard-elsewhere": "{place} goes only on the {size}-ship",
    "other-cargo": "the {size}-ship carries {cargo}",
    "larger-ship": "a larger empty ship takes more of your {place}, so you must use that one",
    "must-keep": "you keep as much as you may, so name it with `store` or `save`",
    "stored": "you have stored your {place} already",
    "store-first": "first `store` a whole kind in your warehouse",
    "no-warehouse-room": "you have no warehouse with room; `save` a single barrel",
    "all-saved": "you have saved all your {place}",
}
_NAMED: dict[str, Callable[[int], str]] = {
    "place": PLACE_NAMES.__getitem__,
    "cargo": PLACE_NAMES.__getitem__,
    "places": lambda places: listing(place_names(places)),
    "sizes": lambda sizes: ", ".join(map(str, ids_in(sizes))),
    "role": ROLE_NAMES.__getitem__,
    "noble": lambda noble: "noble" if noble else "colonist",
}


def worded(refusal: Refusal) -> str:
    values = {key: _NAMED.get(key, str)(value) for key, value in refusal.values.items()}
    return WORDS[refusal.code].format_map(values)
