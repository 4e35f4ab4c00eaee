"""The rules in brief, for people. Figures that the core has a table for are taken from it."""

from pr_cli.api.rules import Rules, ruleset_of
from pr_cli.core.buildings import FACTORY, UNIVERSITY
from pr_cli.core.components import (
    CITY_SPACES,
    ISLAND_SPACES,
    LAST_ROUND,
    NOBLES,
    TRADING_HOUSE_SPACES,
)
from pr_cli.core.player_counts import SETUPS

OVERVIEW = f"""\
Grow goods on your island, then sell them for doubloons or ship them for victory points (VP). \
Doubloons buy buildings, which score too. Tiles and buildings work only with colonists on them.

In each round the players take a role each, from the governor on; two players take three each. \
Everyone acts in that role's phase, but its chooser goes first and has a privilege. A role that \
no one takes gains a doubloon. An island has {ISLAND_SPACES} spaces, and a city {CITY_SPACES}.

The game ends with the round in which the colonists or the VP chips run out, or a city fills. \
With nobles, the colonists do not end it."""

ROLES = {
    "settler": "Each player may take a face-up plantation. The chooser may take a quarry instead.",
    "mayor": "The chooser takes a colonist from the supply, the colonist ship is dealt out, and "
    "each player places all their colonists anew. The ship then gets one for each empty circle on "
    "anyone's buildings, and at least one for each player. To go without the chooser's colonist, "
    "say `off mayor` before you choose the role.",
    "builder": "Each player may buy one building that they do not have. The chooser pays 1 less. "
    "Each occupied quarry takes 1 off, up to the building's column.",
    "craftsman": "Each occupied plantation makes a barrel while the supply lasts, if a colonist in "
    "a production building for that good matches it; corn needs no building. The chooser then "
    "takes one more barrel of a kind that they made.",
    "trader": f"Each player may sell one barrel. The house holds {TRADING_HOUSE_SPACES}, all of "
    "different kinds, and is emptied only when full. The chooser gets 1 doubloon more.",
    "captain": "Players load in turn until no one can, and must if they can, at 1 VP a barrel. A "
    "ship carries one kind, no two ships the same, and a load is as large as it can be. The "
    "chooser's first load earns 1 VP more. Then each player keeps one barrel, and what their "
    "warehouses hold. Only full ships are emptied.",
    "prospector": "The chooser takes 1 doubloon. No one else does anything.",
}

SCORING = f"""\
A score is your VP chips, the VP printed on your buildings, the bonus of each occupied large \
building, and 1 for each noble. Chips are secret until the end. A tie goes to the most doubloons \
plus barrels, and is otherwise shared.

The last round is the one in which the colonist ship cannot be refilled in full (not with \
nobles), the chip supply runs out, or a city fills its {CITY_SPACES} spaces; failing those, \
round {LAST_ROUND}."""

DRAFT = """\
With --buildings draft the players pick the violet buildings in turn, before the first round, \
until the board's places of each cost are full. The hacienda and the forest-house keep each other \
out. --buildings random picks by the seed, and --buildings ID,ID puts those in, with base \
buildings in the places left."""

NOBLES_TEXT = f"""\
With --nobles, each load of the colonist ship has one of the {NOBLES} nobles in place of a \
colonist, and whoever is dealt to picks one sort or the other. A noble works as a colonist does, \
and scores 1 VP. Running out of colonists does not end the game. These buildings are added; \
several do one thing with a colonist on them and another with a noble."""

_BALANCED_COST = ruleset_of(max(SETUPS), Rules(balanced=True)).cost
BALANCED = f"""\
With --balanced, players who start with corn have 1 doubloon less, the factory costs \
{_BALANCED_COST[FACTORY]}, and the university {_BALANCED_COST[UNIVERSITY]}."""

HOUSE = """\
--set KEY=VALUE changes a figure, and may be repeated. The keys are a building's cost.ID, vp.ID \
and copies.ID; doubloons.P1, with which a seat starts; supply.vp and supply.colonists; and bid.P1, \
the points that a seat pays at the end, such as 1.5. A building keeps its column and its place in \
the draft, whatever it costs."""

# What the texts say that does not hold under the rulings of format 1, by topic.
IN_FORMAT_1 = {
    **dict.fromkeys(["nobles", "scoring"], "the colonists end it even with nobles."),
    "mayor": "the chooser's colonist cannot be declined.",
    "library": "the second tile is never a quarry.",
    "specialty-factory": "the extra barrels do not count.",
}
