"""The rules in brief, for players.

Each text is one paragraph. A field such as `{city}` stands for a figure from the core. A browser
shows these texts too, so what to type is left to `typing_notes.py`.
"""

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
from pr_cli.util.language import N_, _

_BALANCED_COST = ruleset_of(max(SETUPS), Rules(balanced=True)).cost
_FIGURES = {
    "island": ISLAND_SPACES,
    "city": CITY_SPACES,
    "house": TRADING_HOUSE_SPACES,
    "last_round": LAST_ROUND,
    "nobles": NOBLES,
    "factory": _BALANCED_COST[FACTORY],
    "university": _BALANCED_COST[UNIVERSITY],
}


def worded(text: str) -> str:
    """Return the rule or lesson `text` translated, with fields such as `{city}` filled in."""
    return _(text, **_FIGURES)


OVERVIEW = (
    N_(
        "The most victory points (VP) win. Grow goods on your island, then sell them for "
        "doubloons or ship them for VP. Doubloons buy buildings, which score too. Tiles and "
        "buildings work only with colonists on them."
    ),
    N_(
        "In each round the players take a role each, from the governor on; two players take three "
        "each. Everyone acts in that role's phase, but its chooser goes first and has a "
        "privilege. A role that no one takes gains a doubloon. An island has {island} spaces, and "
        "a city {city}."
    ),
    N_(
        "The game ends with the round in which the colonists or the VP chips run out, or a city "
        "fills. With nobles, the colonists do not end it."
    ),
)

ROLES = {
    "settler": N_(
        "Each player may take a face-up plantation. The chooser may take a quarry instead."
    ),
    "mayor": N_(
        "The chooser takes a colonist from the supply, the colonist ship is dealt out, and each "
        "player places all their colonists anew. The ship then gets one for each empty circle on "
        "anyone's buildings, and at least one for each player."
    ),
    "builder": N_(
        "Each player may buy one building that they do not have. The chooser pays 1 less. Each "
        "occupied quarry takes 1 off, up to the building's column."
    ),
    "craftsman": N_(
        "Each occupied plantation makes a barrel while the supply lasts, if a colonist in a "
        "production building for that good matches it; corn needs no building. The chooser then "
        "takes one more barrel of a kind that they made."
    ),
    "trader": N_(
        "Each player may sell one barrel. The house holds {house}, all of different kinds, and is "
        "emptied only when full. The chooser gets 1 doubloon more."
    ),
    "captain": N_(
        "Players load in turn until no one can, and must if they can, at 1 VP a barrel. A ship "
        "carries one kind, no two ships the same, and a load is as large as it can be. The "
        "chooser's first load earns 1 VP more. Then each player keeps one barrel, and what their "
        "warehouses hold; the other barrels spoil. Only full ships are emptied."
    ),
    "prospector": N_("The chooser takes 1 doubloon. No one else does anything."),
}

GLOSSARY = {
    "governor": N_(
        "The player who chooses the first role of a round. After each round the next seat is "
        "governor."
    ),
    "privilege": N_(
        "What only the chooser of a role gets in its phase, such as the builder's 1 doubloon off. "
        "A library doubles it."
    ),
    "column": N_(
        "The buildings stand in four columns, from cheap to dear. A building's column, 1 to 4, is "
        "the most that quarries take off its price. Those of column 4 are the large buildings."
    ),
    "circle": N_("Room for one colonist on a tile or building, which works only with one."),
    "doubloon": N_(
        "The money, with which you build. It comes from selling barrels, from the prospector, and "
        "from roles that were left over. It scores nothing but in a tie."
    ),
    "island": N_("Your {island} spaces for plantations and quarries."),
    "city": N_(
        "Your {city} spaces for buildings, of which a large one takes two. A full city ends the "
        "game with that round."
    ),
    "violet": N_("Any building that is not a production building."),
    "supply": N_(
        "The colonists, VP chips and barrels that no one has yet. The colonists and chips there "
        "show how near the end is."
    ),
    "san-juan": N_(
        "Where your colonists wait when you have no empty circle for them. They do no work there."
    ),
}

STRATEGY = (
    N_(
        "Choose the role that does more for you than for the others, not the one that does most "
        "for you. So look at what each player holds and would make."
    ),
    N_(
        "Early on, money matters more than points. Get a good that sells well, such as tobacco or "
        "coffee, or a quarry or two. Later, points matter more than money."
    ),
    N_(
        "A tile or building with no colonist does nothing, and neither does a plantation without "
        "its building. Corn needs none, so it is the quick way to ship."
    ),
    N_(
        "Beware of the craftsman: the next player gets the first sale or the first load. Avoid "
        "making the same dear good as the player before you."
    ),
    N_(
        "The captain forces everyone to load, and spoils what they cannot keep. Take it when an "
        "opponent is about to sell coffee."
    ),
    N_(
        "If you make many barrels, aim for a harbor or wharf and a long game. If you are rich, "
        "buy large buildings and fill your city. A large building needs a colonist for its bonus, "
        "so leave time for a mayor."
    ),
)

SCORING = (
    N_(
        "A score is your VP chips, the VP printed on your buildings, the bonus of each occupied "
        "large building, and 1 for each noble. Chips are secret until the end. A tie goes to the "
        "most doubloons plus barrels, and is otherwise shared."
    ),
    N_(
        "The last round is the one in which the colonist ship cannot be refilled in full (not "
        "with nobles), the chip supply runs out, or a city fills its {city} spaces; failing "
        "those, round {last_round}."
    ),
)

DRAFT = N_(
    "In a draft the players pick the violet buildings in turn, before the first round, until the "
    "board's places of each cost are full. The hacienda and the forest-house keep each other out."
)

NOBLES_TEXT = N_(
    "With nobles, each load of the colonist ship has one of the {nobles} nobles in place of a "
    "colonist, and whoever is dealt to picks one sort or the other. A noble works as a colonist "
    "does, and scores 1 VP. Running out of colonists does not end the game. These buildings are "
    "added; several do one thing with a colonist on them and another with a noble."
)

BALANCED = N_(
    "In a balanced game, players who start with corn have 1 doubloon less, the factory costs "
    "{factory}, and the university {university}."
)

HOUSE = N_(
    "--set KEY=VALUE changes a figure, and may be repeated. The keys are a building's cost.ID, "
    "vp.ID and copies.ID; doubloons.P1, with which a seat starts; supply.vp and supply.colonists; "
    "and bid.P1, the points that a seat pays at the end, such as 1.5. A building keeps its column "
    "and its place in the draft, whatever it costs."
)

QUARRIES = N_("Each occupied quarry takes 1 off, up to the column. Column 4 takes two city spaces.")

ZONING_OFFICE_IN_1897 = N_(
    "In the 1897 edition this is the Notary, and its Zoning Office is our land-office."
)

# What the texts say that does not hold under the rulings of format 1, by topic.
IN_FORMAT_1 = {
    **dict.fromkeys(["nobles", "scoring"], N_("the colonists end it even with nobles.")),
    "mayor": N_("the chooser's colonist cannot be declined."),
    "library": N_("the second tile is never a quarry."),
    "specialty-factory": N_("the extra barrels do not count."),
}
