"""My Puerto Rico bot."""

from pr_cli import View

WISH_LIST = ["guild-hall", "customs-house", "harbor", "factory"]


def choose(view: View) -> str:
    """Return one of `view.legal`, such as "role builder" or "ship corn 5".

    Print `view.position()` to see all that there is to know. What you print goes to stderr.
    """
    # Build the first building of the wish list that we can.
    if view.decision == "builder":
        for building in WISH_LIST:
            if f"build {building}" in view.legal:
                return f"build {building}"

    # Choose the captain once we have four barrels to ship.
    if "role captain" in view.legal and sum(view.me.goods.values()) >= 4:
        return "role captain"

    # "auto" lets the built-in bot `greedy` make the decisions that you have no rule for yet.
    return "auto"
