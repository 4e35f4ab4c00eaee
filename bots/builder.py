"""Builds its way to the win: quarries, a cash crop or two, then the large buildings.

Whatever the plan has no opinion on is left to `greedy`, by answering "auto".
"""

from pr_cli import View

# What we buy for income while the game is young, best first.
INCOME = ["factory", "coffee-roaster", "tobacco-storage", "large-market", "small-market"]
LATE_ROUND = 10
QUARRIES = 3


def choose(view: View) -> str:
    return next((move for move in wishes(view) if move in view.legal), "auto")


def wishes(view: View) -> list[str]:
    """The moves that we would like to make, best first."""
    match view.decision:
        case "role":
            return [f"role {role}" for role in roles(view)]
        case "settler":
            crops = [crop for crop in ("coffee", "tobacco") if not view.me.island[crop]]
            quarry = ["quarry"] if wants_quarry(view) else []
            return ["draw", *(f"plant {tile}" for tile in quarry + crops)]
        case "builder":
            return [f"build {name}" for name in shopping_list(view)]
        case "mayor":
            return [f"place {name}" for name in large_buildings(view)]
    return []


def roles(view: View) -> list[str]:
    me, copies = view.me, view.supply.buildings
    on_sale = [name for name in shopping_list(view) if copies[name] and name not in me.city]
    if any(
        view.price(name, chooser=True) <= me.doubloons + view.roles["builder"] for name in on_sale
    ):
        return ["builder"]
    if wants_quarry(view) and view.supply.quarries:
        return ["settler"]
    return []


def wants_quarry(view: View) -> bool:
    return view.round < LATE_ROUND and view.me.island["quarry"] < QUARRIES


def large_buildings(view: View) -> list[str]:
    return [name for name, building in view.buildings.items() if building.spaces > 1]


def shopping_list(view: View) -> list[str]:
    if view.round >= LATE_ROUND:
        return large_buildings(view)
    in_play = {name: view.buildings[name] for name in INCOME if name in view.buildings}
    return [name for name, b in in_play.items() if b.good is None or view.me.island[b.good]]
