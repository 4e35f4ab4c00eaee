"""The sentence for each reason that the core can give for refusing a move.

The core's `Refusal` has a code, which is a key of `WORDS`, and numbers for the sentence's fields.
"""

from collections.abc import Callable
from functools import partial

from pr_cli.api.names import name_of, place_name, target_name
from pr_cli.core.bits import ids_in
from pr_cli.core.components import ROLE_NAMES
from pr_cli.core.refusal import Refusal
from pr_cli.util.language import N_, Translatable, all_of

WORDS = {
    "game-over": N_("the game is over"),
    # What a player has.
    "not-owned": N_("you have no {place}"),
    "no-barrel": N_("you have no {place}"),
    "no-such-tile": N_("you have no {place} tile"),
    "switched-off": N_("your {place} is switched off"),
    "unoccupied": N_("your {place} has no colonist"),
    "used": N_("you have used your {place} in this phase"),
    "no-empty-circle": N_("your {place} has no empty circle"),
    "none-left": N_("no {place} is left"),
    # Switches.
    "off-already": N_("your {place} is off already"),
    "on-already": N_("your {place} is on already"),
    "too-many-switches": N_("more than {most} switches in a row"),
    "mayor-off-already": N_("the mayor's colonist is off already"),
    "mayor-on-already": N_("the mayor's colonist is on already"),
    "mayor-switch-waits": N_("the mayor's colonist is switched as you choose a role"),
    "no-mayor-switch": N_("in a game of format {format} the mayor's colonist cannot be declined"),
    # The draft and the roles.
    "drafted": N_("{place} is in play already"),
    "barred": N_("the hacienda and the forest-house are never drafted together"),
    "no-place": N_("{place} competes with {places} for a place, and none is left"),
    "no-such-role": N_("a game of {players} has no {role}"),
    "role-taken": N_("the {role} has been taken this round"),
    # The settler.
    "no-tile-left": N_("no tile is left"),
    "island-full": N_("your island is full"),
    "not-face-up": N_("no {place} is face up"),
    "not-drawn": N_("the tile that you drew is {place}"),
    "quarry-needs-privilege": N_(
        "only the settler, or a player with a construction-hut, may take a quarry"
    ),
    "second-quarry": N_("the library's second tile is never a quarry"),
    "second-quarry-needs-hut": N_(
        "the library's second tile is a quarry only with a construction-hut"
    ),
    "not-in-stack": N_("the stack holds no {place}, only {places}"),
    # The mayor and the guests.
    "must-place": N_("no colonist may stay in San Juan while you have an empty circle"),
    "no-one-to-place": N_("you have no {noble} to place"),
    "guest-stays": N_("a guest moves out of the guesthouse"),
    "no-such-guest": N_("no {noble} is in your guesthouse"),
    "guest-before-mayor": N_(
        "as a mayor phase opens, a guest moves only to a villa or to the mayor's library"
    ),
    # The builder.
    "not-in-play": N_("{place} is not in this game"),
    "owned": N_("you own the {place} already"),
    "no-room": N_("{place} takes {spaces} spaces; you have {free}"),
    "too-dear": N_("{place} costs you {price}; you have {doubloons}"),
    "too-dear-on-credit": N_(
        "{place} costs you {price}; you have {doubloons}, and the black-market covers {credit} more"
    ),
    "still-owed": N_("you still owe {owed} for the {place}"),
    "paid-so-already": N_("the black-market takes at most one chip, one barrel and one colonist"),
    "no-chip": N_("you have no chip"),
    "own-worker": N_("the black-market does not take its own worker"),
    "no-worker-there": N_("you have no {noble} on {place}"),
    # The craftsman and the trader.
    "not-produced": N_("you produced no {place}"),
    "supply-empty": N_("the supply has no {place} left"),
    "house-full": N_("the trading house is full"),
    "in-house": N_("the trading house has {place} already"),
    "other-land-deal": N_(
        "your land-office buys a tile with a colonist, and sells one with a noble"
    ),
    "tile-too-dear": N_("a tile costs {price}; you have {doubloons}"),
    # The captain.
    "supplied": N_("you have supplied {place} already"),
    "no-noble-to-supply": N_("you have supplied a barrel for each of your nobles"),
    "must-load": N_("you can load a cargo ship, so you must load"),
    "no-such-ship": N_("the ships have the sizes {sizes}"),
    "ship-full": N_("the {place} ship is full"),
    "aboard-elsewhere": N_("{place} goes only on the {size}-ship"),
    "other-cargo": N_("the {size}-ship carries {cargo}"),
    "larger-ship": N_("a larger empty ship takes more of your {place}, so you must use that one"),
    "must-keep": N_("you keep as much as you may, so name it with `store` or `save`"),
    "stored": N_("you have stored your {place} already"),
    "store-first": N_("first `store` a whole kind in your warehouse"),
    "no-warehouse-room": N_("you have no warehouse with room; `save` a single barrel"),
    "all-saved": N_("you have saved all your {place}"),
}
# How a field's number becomes text. Any other field shows the number itself.
_FIELD_WORDING: dict[str, Callable[[int], str]] = {
    "place": place_name,
    "cargo": place_name,
    "places": lambda places: all_of(map(place_name, ids_in(places))),
    "sizes": lambda sizes: ", ".join(map(str, ids_in(sizes))),
    "role": lambda role: target_name(f"role {ROLE_NAMES[role]}"),
    "noble": lambda noble: name_of("noble" if noble else "colonist"),
}


def worded(refusal: Refusal) -> Translatable:
    """Return the sentence for `refusal`. It is English until it is passed to `translated`."""
    values = {
        key: partial(_FIELD_WORDING.get(key, str), value) for key, value in refusal.values.items()
    }
    return Translatable(WORDS[refusal.code], **values)
