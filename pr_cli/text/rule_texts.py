"""The rules in brief, for people. Figures that the core has a table for are taken from it."""

from collections.abc import Iterable

from pr_cli.api.rules import Rules, ruleset_of
from pr_cli.core import builder, craftsman, settler, trader
from pr_cli.core.buildings import FACTORY, UNIVERSITY
from pr_cli.core.components import (
    CITY_SPACES,
    ISLAND_SPACES,
    LAST_ROUND,
    NOBLES,
    TRADING_HOUSE_SPACES,
)
from pr_cli.core.player_counts import SETUPS


def _figures(numbers: Iterable[int]) -> str:
    return ", ".join(map(str, list(numbers)[1:]))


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

PRODUCTION = "Craftsman: each colonist on it turns an occupied {good} plantation into a barrel."

BUILDING_TEXTS = {
    "small-market": "Trader: 1 doubloon more for a sale to the trading house.",
    "hacienda": "Settler: before your pick you may `draw` the top tile of the stack, and keep it.",
    "construction-hut": "Settler: you may take a quarry in place of a plantation.",
    "small-warehouse": "Captain: you keep all barrels of one kind, besides your single barrel.",
    "hospice": "Settler: the tile that you pick, but not one that you draw, gets a colonist.",
    "office": "Trader: you may sell a kind that the trading house holds already.",
    "large-market": "Trader: 2 doubloons more for a sale to the trading house.",
    "large-warehouse": "Captain: you keep all barrels of two kinds, besides your single barrel.",
    "factory": f"Craftsman: {_figures(craftsman.FACTORY_DOUBLOONS_BY_KINDS)} doubloons for making "
    "1, 2, 3, 4, 5 kinds.",
    "university": "Builder: a building that you buy gets one colonist.",
    "harbor": "Captain: 1 VP more for each of your loads.",
    "wharf": "Captain: once a phase, your load may be all your barrels of one kind, whatever the "
    "ships carry.",
    "guild-hall": "End: 1 VP for each of your small production buildings, 2 for each other one.",
    "residence": "End: 4 VP for up to 9 tiles on your island; 5, 6, 7 for 10, 11, 12.",
    "fortress": "End: 1 VP for every 3 of your colonists, those in San Juan too.",
    "customs-house": "End: 1 VP for every 4 of your VP chips.",
    "city-hall": "End: 1 VP for each of your violet buildings, itself included.",
    "aqueduct": "Craftsman: 1 more indigo if your indigo-plant makes any, and 1 more sugar if your "
    "sugar-mill does. The small plants do not count.",
    "forest-house": "Settler: you may lay a plantation as a forest (`forest corn`), which has no "
    "circle. Every 2 forests take 1 off the price of any building.",
    "black-market": "Builder: if up to 3 doubloons short, you may pay all that you have and give "
    "up one thing for each that is missing: at most one VP chip, one barrel and one colonist.",
    "storehouse": "Captain: you keep 3 more single barrels, of any kinds.",
    "guesthouse": "Before your turn in a phase, and before the scoring, its colonists may move to "
    "your empty circles (`guest wharf`), where they work at once.",
    "trading-post": "Trader: you may sell any barrel to the supply instead (`post coffee`), even "
    "if the house is full. Markets add nothing.",
    "church": f"Builder: {_figures(builder.CHURCH_CHIPS_BY_COLUMN)} VP for a building of column 1, "
    "2, 3, 4.",
    "small-wharf": "Captain: once a phase, your load may be any of your barrels, at 1 VP for every "
    "2. Add them one at a time, and `pass` to send them.",
    "lighthouse": "Captain: 1 doubloon for each of your loads, and 1 more as the chooser.",
    "specialty-factory": "Craftsman: doubloons for the kind that you made most of, corn aside: the "
    "number of barrels less 1. The craftsman's extra barrels count.",
    "library": "Your privilege as chooser counts twice. As settler you take a second plantation, "
    "after everyone else, or with a construction-hut a quarry. With two players it works in one "
    "phase a round.",
    "union-hall": "Captain: before your first load, 1 VP for every 2 barrels of one kind.",
    "cloister": "End: 1, 3, 6, 10 VP for 1, 2, 3, 4 sets of three like tiles.",
    "statue": "It needs no colonist, and scores its printed VP only.",
    "land-office": f"Trader: with a colonist, you may pay {trader.TILE_PRICE} doubloon to `draw` a "
    "tile. With a noble, you may `discard` a plantation or forest and earn as much.",
    "chapel": "Craftsman: 1 doubloon with a colonist, 1 VP with a noble.",
    "hunting-lodge": "Settler: with a colonist, you may `discard` a plantation or forest. With a "
    f"noble, {settler.LODGE_CHIPS} VP if your island has more free spaces than any other.",
    "zoning-office": "Builder: with a colonist, 1 off in columns 1 to 3. With a noble, 2 off in "
    "column 4.",
    "royal-supplier": "Captain: before your first load you may `supply` barrels of different "
    "kinds, one for each of your nobles, at 1 VP each.",
    "villa": "Mayor: you take a noble from the supply, or a colonist if no noble is left.",
    "jeweler": "Craftsman: 1 doubloon for each of your nobles. It is a production building.",
    "royal-garden": "End: 1 VP more for each of your nobles.",
}
