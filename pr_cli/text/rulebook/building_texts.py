"""What each building does: in a few words for a menu, and in full.

A browser shows these texts too, so they do not say what to type. `typing_notes.py` does.
"""

from collections.abc import Iterable

from pr_cli.api.names import place_name
from pr_cli.core import builder, craftsman, settler, trader
from pr_cli.core.buildings import BUILDINGS
from pr_cli.core.components import NONE
from pr_cli.util.language import N_, _, ngettext


def _series(numbers: Iterable[int]) -> str:
    """Return `numbers` without the first, joined by slashes, such as "0/1/2/3/5".

    The core's tables are indexed by a count or a column, and the texts leave out the entry for 0.
    """
    return "/".join(map(str, list(numbers)[1:]))


_FIGURES = {
    "by_kinds": _series(craftsman.FACTORY_DOUBLOONS_BY_KINDS),
    "by_column": _series(builder.CHURCH_CHIPS_BY_COLUMN),
    "tile_price": trader.TILE_PRICE,
    "lodge_vp": settler.LODGE_CHIPS,
}
_TEXTS = {
    "small-market": (
        N_("+1 doubloon a sale"),
        N_("Trader: 1 doubloon more for a sale to the trading house."),
    ),
    "hacienda": (
        N_("an extra tile from the stack"),
        N_("Settler: before your pick you may draw the top tile of the stack, and keep it."),
    ),
    "construction-hut": (
        N_("may settle a quarry"),
        N_("Settler: you may take a quarry in place of a plantation."),
    ),
    "small-warehouse": (
        N_("keeps one whole kind"),
        N_("Captain: you keep all barrels of one kind, besides your single barrel."),
    ),
    "hospice": (
        N_("a colonist with a settled tile"),
        N_("Settler: the tile that you pick, but not one that you draw, gets a colonist."),
    ),
    "office": (
        N_("sells a kind already sold"),
        N_("Trader: you may sell a kind that the trading house holds already."),
    ),
    "large-market": (
        N_("+2 doubloons a sale"),
        N_("Trader: 2 doubloons more for a sale to the trading house."),
    ),
    "large-warehouse": (
        N_("keeps two whole kinds"),
        N_("Captain: you keep all barrels of two kinds, besides your single barrel."),
    ),
    "factory": (
        N_("{by_kinds} doubloons, 1-5 kinds"),
        N_("Craftsman: {by_kinds} doubloons for making 1/2/3/4/5 kinds."),
    ),
    "university": (
        N_("a colonist with a new building"),
        N_("Builder: a building that you buy gets one colonist."),
    ),
    "harbor": (N_("+1 VP a load"), N_("Captain: 1 VP more for each of your loads.")),
    "wharf": (
        N_("a private ship for one kind"),
        N_(
            "Captain: once a phase, your load may be all your barrels of one kind, whatever the "
            "ships carry."
        ),
    ),
    "guild-hall": (
        N_("1-2 VP a production building"),
        N_("End: 1 VP for each of your small production buildings, 2 for each other one."),
    ),
    "residence": (
        N_("4 to 7 VP for tiles"),
        N_("End: 4 VP for up to 9 tiles on your island; 5, 6, 7 for 10, 11, 12."),
    ),
    "fortress": (
        N_("1 VP per 3 colonists"),
        N_("End: 1 VP for every 3 of your colonists, those in San Juan too."),
    ),
    "customs-house": (N_("1 VP per 4 chips"), N_("End: 1 VP for every 4 of your VP chips.")),
    "city-hall": (
        N_("1 VP a violet building"),
        N_("End: 1 VP for each of your violet buildings, itself included."),
    ),
    "aqueduct": (
        N_("big plants: +1 indigo, sugar"),
        N_(
            "Craftsman: 1 more indigo if your indigo-plant makes any, and 1 more sugar if your "
            "sugar-mill does. The small plants do not count."
        ),
    ),
    "forest-house": (
        N_("forests: 1 off prices per 2"),
        N_(
            "Settler: you may lay a plantation as a forest, which has no circle. "
            "Every 2 forests take 1 off the price of any building."
        ),
    ),
    "black-market": (
        N_("covers 3 missing doubloons"),
        N_(
            "Builder: if up to 3 doubloons short, you may pay all that you have and give up one "
            "thing for each that is missing: at most one VP chip, one barrel and one colonist."
        ),
    ),
    "storehouse": (
        N_("keeps 3 more barrels"),
        N_("Captain: you keep 3 more single barrels, of any kinds."),
    ),
    "guesthouse": (
        N_("guests move between mayors"),
        N_(
            "Before your turn in a phase, and before the scoring, its colonists may move to your "
            "empty circles, where they work at once."
        ),
    ),
    "trading-post": (
        N_("a private buyer"),
        N_(
            "Trader: you may sell any barrel to the supply instead, even if the "
            "house is full. Markets add nothing."
        ),
    ),
    "church": (
        N_("up to 2 VP for building"),
        N_("Builder: {by_column} VP for a building of column 1/2/3/4."),
    ),
    "small-wharf": (
        N_("ships any barrels, 1 VP per 2"),
        N_(
            "Captain: once a phase, your load may be any of your barrels, at 1 VP for every 2. "
            "Add them one at a time, and pass to send them."
        ),
    ),
    "lighthouse": (
        N_("+1 doubloon a load"),
        N_("Captain: 1 doubloon for each of your loads, and 1 more as the chooser."),
    ),
    "specialty-factory": (
        N_("doubloons for one kind in bulk"),
        N_(
            "Craftsman: doubloons for the kind that you made most of, corn aside: the number of "
            "barrels less 1. The craftsman's extra barrels count."
        ),
    ),
    "library": (
        N_("doubles privileges"),
        N_(
            "Your privilege as chooser counts twice. As settler you take a second plantation, "
            "after everyone else, or with a construction-hut a quarry. With two players it works "
            "in one phase a round."
        ),
    ),
    "union-hall": (
        N_("1 VP a pair of like barrels"),
        N_("Captain: before your first load, 1 VP for every 2 barrels of one kind."),
    ),
    "cloister": (
        N_("VP for sets of 3 like tiles"),
        N_("End: 1, 3, 6, 10 VP for 1, 2, 3, 4 sets of three like tiles."),
    ),
    "statue": (
        N_("its printed VP only"),
        N_("It needs no colonist, and scores its printed VP only."),
    ),
    "land-office": (
        N_("buy a tile when trading, or with a noble on it sell one"),
        N_(
            "Trader: with a colonist, you may pay {tile_price} doubloon to draw a tile. With a "
            "noble, you may discard a plantation or forest and earn as much."
        ),
    ),
    "chapel": (
        N_("+1 doubloon when producing, or with a noble on it +1 VP"),
        N_("Craftsman: 1 doubloon with a colonist, 1 VP with a noble."),
    ),
    "hunting-lodge": (
        N_("discard a tile, or with a noble +{lodge_vp} VP for the emptiest island"),
        N_(
            "Settler: with a colonist, you may discard a plantation or forest. With a noble, "
            "{lodge_vp} VP if your island has more free spaces than any other."
        ),
    ),
    "zoning-office": (
        N_("small buildings cost 1 less, or with a noble large ones 2 less"),
        N_("Builder: with a colonist, 1 off in columns 1 to 3. With a noble, 2 off in column 4."),
    ),
    "royal-supplier": (
        N_("before loading, each noble of yours turns a barrel into 1 VP"),
        N_(
            "Captain: before your first load you may supply barrels of different kinds, one "
            "for each of your nobles, at 1 VP each."
        ),
    ),
    "villa": (
        N_("an extra noble each mayor phase"),
        N_("Mayor: you take a noble from the supply, or a colonist if no noble is left."),
    ),
    "jeweler": (
        N_("when producing, +1 doubloon for each of your nobles"),
        N_("Craftsman: 1 doubloon for each of your nobles. It is a production building."),
    ),
    "royal-garden": (
        N_("at the end, +1 VP for each of your nobles"),
        N_("End: 1 VP more for each of your nobles."),
    ),
}


def building_effect(building: int) -> str:
    """Return what `building` does, in a few words for a menu."""
    row = BUILDINGS[building]
    if row.good == NONE:
        return _(_TEXTS[row.name][0], **_FIGURES)
    good = place_name(row.good)
    return ngettext("makes {good}", "makes up to {count} {good}", row.circles, good=good)


def building_text(building: int) -> str:
    """Return what `building` does, in whole sentences."""
    row = BUILDINGS[building]
    if row.good == NONE:
        return _(_TEXTS[row.name][1], **_FIGURES)
    return _(
        "Craftsman: each colonist on it turns an occupied {good} plantation into a barrel.",
        good=place_name(row.good),
    )
