"""What things and moves are called in the current language. In English they go by their ids."""

from pr_cli.api.notation import MOVES, Move
from pr_cli.core.buildings import PLACE_NAMES
from pr_cli.core.components import ROLE_NAMES
from pr_cli.util.language import pgettext

# The catalogs have each of these, in the contexts "name" and "verb".
THINGS = (
    *[role for role in ROLE_NAMES if role != "prospector-2"],
    *PLACE_NAMES,
    "colonist",
    "noble",
    "vp",
)
VERBS = tuple(dict.fromkeys(move.verb for move in MOVES.values()))


def name_of(thing: str) -> str:
    """Return the name of the role, tile, good, building or sort of worker whose id is `thing`.

    Both prospectors have the same name.
    """
    return pgettext("name", thing.removesuffix("-2"))


def place_name(place: int) -> str:
    return name_of(PLACE_NAMES[place])


def verb_name(verb: str) -> str:
    return pgettext("verb", verb)


def target_name(move: str) -> str:
    """Return the words after the verb of `move`, in the current language."""
    words = Move(move).split()[1:]
    return " ".join([name_of(word) + ("-2" if word.endswith("-2") else "") for word in words])


def move_name(move: str) -> str:
    """Return `move` as the menu shows it and the prompt reads it: "bouw haven" in Dutch."""
    return f"{verb_name(Move(move).verb)} {target_name(move)}".rstrip()
