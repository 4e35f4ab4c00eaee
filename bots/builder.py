"""Aims to win by building: quarries, a cash crop or two, then the large buildings.

Where the plan has no legal move to offer, the bot answers "auto", which lets `greedy` decide.
"""

from pr_cli import View

# What we buy while the game is young, best first.
INCOME = ["factory", "coffee-roaster", "tobacco-storage", "large-market", "small-market"]
CASH_CROPS = ["coffee", "tobacco"]
QUARRIES = 3  # how many we want
LATE_ROUND = 10  # From this round on, we want only large buildings.


def choose(view: View) -> str:
    return next((move for move in wishes(view) if move in view.legal), "auto")


def wishes(view: View) -> list[str]:
    """Return the moves that we would like to make, best first. They need not be legal."""
    match view.decision:
        case "role" if any(can_afford(view, name) for name in shopping_list(view)):
            return ["role builder"]
        case "settler":
            tiles = [crop for crop in CASH_CROPS if not view.me.island[crop]]
            if view.round < LATE_ROUND and view.me.island["quarry"] < QUARRIES:
                tiles.insert(0, "quarry")
            return ["draw", *(f"plant {tile}" for tile in tiles)]
        case "builder":
            return [f"build {name}" for name in shopping_list(view)]
    return []


def shopping_list(view: View) -> list[str]:
    """Return the buildings that we want, best first.

    Early on, those are the ones in INCOME, except any for a crop that we have not planted. From
    LATE_ROUND on, they are the large buildings.
    """
    buildings, me = view.buildings, view.me
    on_sale = [name for name in buildings if view.supply.buildings[name] and name not in me.city]
    if view.round >= LATE_ROUND:
        large = [name for name in on_sale if buildings[name].spaces > 1]
        return sorted(large, key=lambda name: buildings[name].cost - 3 * buildings[name].vp)
    return [
        name for name in INCOME if name in on_sale and buildings[name].good in (None, *me.island)
    ]


def can_afford(view: View, name: str) -> bool:
    """Return whether we could buy `name` by taking the builder and the doubloons on that role."""
    return view.price(name, chooser=True) <= view.me.doubloons + view.roles["builder"]
