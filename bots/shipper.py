"""Ships its way to the win: plenty of corn, then a harbor and a wharf to turn it into chips.

Whatever the plan has no opinion on is left to `greedy`, by answering "auto".
"""

from pr_cli import View

# The buildings that earn chips or save barrels, best first.
PORT = ["harbor", "wharf", "union-hall", "customs-house", "small-wharf", "small-warehouse"]
FULL_HOLD = 4


def choose(view: View) -> str:
    return next((move for move in wishes(view) if move in view.legal), "auto")


def wishes(view: View) -> list[str]:
    """The moves that we would like to make, best first."""
    match view.decision:
        case "role":
            return [f"role {role}" for role in roles(view)]
        case "settler":
            return ["draw", "plant corn"]
        case "builder":
            return [f"build {name}" for name in PORT if name != "small-warehouse" or is_busy(view)]
        case "mayor":
            return [f"place {place}" for place in ["corn", *PORT]]
    return []


def roles(view: View) -> list[str]:
    if sum(view.me.goods.values()) >= FULL_HOLD:
        return ["captain"]
    if is_busy(view) and not view.ending:
        return ["craftsman"]
    return ["settler"] if "corn" in view.face_up and view.me.island["corn"] < FULL_HOLD else []


def is_busy(view: View) -> bool:
    """Whether one harvest is worth a trip to the ships."""
    return sum(view.output().values()) >= FULL_HOLD
