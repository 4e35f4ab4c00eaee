"""The one table that words each verb of the move notation. A new verb needs one row here.

The texts may have these fields: `{thing}` is the move's last word, such as "harbor"; `{worker}` is
"colonist" or "noble"; `{size}` is the size of a ship; and `{barrels}` is what was loaded.
"""

from typing import NamedTuple

from pr_cli.util.language import N_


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


class Activity(NamedTuple):
    """How the coach says that a player is expected to do something, such as "Ben ships 3 corn".

    `of_a_player` is the message in the third person, and `to_the_reader` in the second. If
    `counts_barrels`, its `{things}` are worded as "3 corn", and otherwise as "corn x3".
    """

    of_a_player: str
    to_the_reader: str
    counts_barrels: bool = False


VERBS = {
    "role": Verb(N_("choose the {thing}"), N_("chose the {thing}"), "role:{target}"),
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
        N_("put {thing} on the small-wharf"),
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

# The coach sums up a phase by kind of activity, which may cover several verbs or none. What a new
# verb brings counts as "gain" unless `coach/outlooks.py` gives it another kind.
ACTIVITIES = {
    "draft": Activity(N_("{player} drafts {things}"), N_("you draft {things}")),
    "take": Activity(N_("{player} takes {things}"), N_("you take {things}")),
    "guess": Activity(N_("{player} gets perhaps {things}"), N_("you get perhaps {things}")),
    "discard": Activity(N_("{player} discards {things}"), N_("you discard {things}")),
    "staff": Activity(N_("{player} staffs {things}"), N_("you staff {things}")),
    "build": Activity(N_("{player} builds {things}"), N_("you build {things}")),
    "make": Activity(N_("{player} makes {things}"), N_("you make {things}"), True),
    "sell": Activity(N_("{player} sells {things}"), N_("you sell {things}"), True),
    "ship": Activity(N_("{player} ships {things}"), N_("you ship {things}"), True),
    "supply": Activity(N_("{player} supplies {things}"), N_("you supply {things}"), True),
    "lose": Activity(N_("{player} loses {things}"), N_("you lose {things}"), True),
    "gain": Activity(N_("{player} gets {things}"), N_("you get {things}")),
}
