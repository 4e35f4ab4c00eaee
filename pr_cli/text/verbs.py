"""The one table that words each verb of the move notation. A new verb needs one row here.

The texts may have these fields: `{thing}` is the move's last word, such as "harbor"; `{worker}` is
"colonist" or "noble"; `{size}` is the size of a ship; `{barrels}` is what was loaded; and `{role}`
is a role with its article, which in some languages depends on the name.
"""

from typing import NamedTuple

from pr_cli.api.notation import Move
from pr_cli.util.language import N_, _

_ROLES = {
    "settler": N_("the settler"),
    "mayor": N_("the mayor"),
    "builder": N_("the builder"),
    "craftsman": N_("the craftsman"),
    "trader": N_("the trader"),
    "captain": N_("the captain"),
    "prospector": N_("the prospector"),
}


def role_words(move: Move) -> str:
    """Return the role that `move` chooses with its article, such as "the mayor", if it has one."""
    return _(_ROLES[move.role.removesuffix("-2")]) if move.role else ""


class Verb(NamedTuple):
    """How the moves with one verb are worded and drawn.

    `offer` words a move that could be made, and `report` one that has been made. Either is "" if
    the wording depends on more than the verb, and `decisions/choices.py` or `story/events.py`
    supplies it.

    `things` names what to click for the move in the browser, by the `data-thing` attributes of the
    board's drawing. The first thing is what the move is about, and a second is where that goes. A
    name that begins with `own` is on the board of the player who decides.
    """

    offer: str = ""
    report: str = ""
    things: str = ""


VERBS = {
    "role": Verb(N_("choose {role}"), N_("chose {role}"), "role:{target}"),
    "draft": Verb(N_("draft {thing}"), N_("drafted {thing}"), "market:{target}"),
    "draw": Verb(N_("draw a tile"), N_("drew {thing}"), "stack"),
    "plant": Verb(N_("take {thing}"), N_("took {thing}"), "row:{target}"),
    "forest": Verb(N_("take {thing} as a forest"), N_("took {thing} as a forest"), "row:{target}"),
    "discard": Verb(N_("discard {thing}"), things="own:{target}"),
    "take": Verb(N_("take a {thing}"), N_("took a {thing}"), "arriving:{target}"),
    "place": Verb(report=N_("placed a {worker} on {thing}")),
    "guest": Verb(
        N_("move a {worker} from the guesthouse to {thing}"),
        N_("moved a {worker} from the guesthouse to {thing}"),
        "own:{target}",
    ),
    "build": Verb(N_("build {thing}"), N_("built {thing}"), "market:{target}"),
    "pay": Verb(N_("give up {thing}"), things="own:{target}"),
    "extra": Verb(N_("take an extra {thing}"), N_("took an extra {thing}"), "supply:{good}"),
    "sell": Verb(N_("sell {thing}"), N_("sold {thing}"), "own-goods:{good} house"),
    "post": Verb(
        N_("sell {thing} at the trading-post"),
        N_("sold {thing} at the trading-post"),
        "own-goods:{good} own:trading-post",
    ),
    "supply": Verb(
        N_("supply {thing} to the crown"),
        N_("supplied {thing} to the crown"),
        "own-goods:{good} own:royal-supplier",
    ),
    "ship": Verb(
        N_("load {thing} on the {size}-ship"),
        N_("loaded {barrels} on the {size}-ship"),
        "own-goods:{good} ship:{size}",
    ),
    "wharf": Verb(
        N_("ship {thing} by wharf"), N_("shipped {barrels} by wharf"), "own-goods:{good} own:wharf"
    ),
    "small-wharf": Verb(
        N_("add {thing} to the small-wharf"),
        N_("put {thing} on the small-wharf"),
        "own-goods:{good} own:small-wharf",
    ),
    "store": Verb(N_("store all {thing}"), N_("stored all {thing}"), "own-goods:{good}"),
    "save": Verb(N_("save 1 {thing}"), N_("saved 1 {thing}"), "own-goods:{good}"),
    "pass": Verb(),
    "off": Verb(report=N_("switched {thing} off")),
    "on": Verb(report=N_("switched {thing} on")),
    "reveal": Verb(),
}
