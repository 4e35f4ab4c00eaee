"""Builds its way to the win: quarries, a cash crop or two, then the large buildings.

Whatever the plan has no opinion on is left to `greedy`, by answering "auto".
"""

from pr_cli import View

# What we buy while the game is young, best first.
INCOME = ["factory", "coffee-roaster", "tobacco-storage", "large-market", "small-market"]
CASH_CROPS = ["coffee", "tobacco"]
QUARRIES = 3
LATE_ROUND = 10


def choose(view: View) -> str:
    return next((move for move in wishes(view) if move in view.legal), "auto")


def wishes(view: View) -> list[str]:
    """The moves that we would like to make, best first."""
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
    """Income that we have the plantations for, and later only the large buildings."""
    buildings, me = view.buildings, view.me
    on_sale = [name for name in buildings if view.supply.buildings[name] and name not in me.city]
    if view.round >= LATE_ROUND:
        large = [name for name in on_sale if buildings[name].spaces > 1]
        return sorted(large, key=lambda name: buildings[name].cost - 3 * buildings[name].vp)
    return [
        name for name in INCOME if name in on_sale and buildings[name].good in (None, *me.island)
    ]


def can_afford(view: View, name: str) -> bool:
    """As the builder, with the doubloons that lie on that role."""
    return view.price(name, chooser=True) <= view.me.doubloons + view.roles["builder"]
