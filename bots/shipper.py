"""Aims to win by shipping: plenty of corn, then a harbor and a wharf to turn it into chips.

Where the plan has no legal move to offer, the bot answers "auto", which lets `greedy` decide.
"""

from pr_cli import View

# The buildings that earn chips, best first.
PORT = ["harbor", "wharf", "union-hall", "customs-house", "small-wharf"]
GOOD_CARGO = 4  # barrels that make the captain, or a warehouse, worth taking
BIG_HARVEST = 6  # barrels that make the craftsman worth taking


def choose(view: View) -> str:
    return next((move for move in wishes(view) if move in view.legal), "auto")


def wishes(view: View) -> list[str]:
    """Return the moves that we would like to make, best first. They need not be legal."""
    harvest = sum(view.output().values())
    match view.decision:
        case "role" if sum(view.me.goods.values()) >= GOOD_CARGO:
            return ["role captain"]
        case "role" if harvest >= BIG_HARVEST and not view.ending:
            return ["role craftsman"]
        case "settler":
            return ["draw", "plant corn"]
        case "builder":
            warehouse = ["small-warehouse"] if harvest >= GOOD_CARGO else []
            return [f"build {name}" for name in PORT + warehouse]
        case "mayor":
            return [f"place {name}" for name in PORT]
    return []
