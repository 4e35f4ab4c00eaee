"""What the guided game tells its learner to try at each decision."""

from collections.abc import Sequence
from typing import NamedTuple

from pr_cli.api.game import View
from pr_cli.api.names import name_of
from pr_cli.table.guided_game import STEPS, MadeMove, role_for, steps_left
from pr_cli.util.language import N_, _

# By role: why to choose it now.
_PURPOSES = {
    "settler": N_("Choose the settler, to get another plantation."),
    "builder": N_("Choose the builder, to buy a building."),
    "mayor": N_("Choose the mayor, to put colonists to work."),
    "craftsman": N_("Choose the craftsman, to make barrels."),
    "trader": N_("Choose the trader, to sell a barrel for doubloons."),
    "captain": N_("Choose the captain, to ship your barrels for VP."),
}
# By step: what to do in its phase, and how the moves begin that do so, best first.
_TASKS = {
    "settler": (
        N_("Take a plantation. Corn is a good start, since it needs no building."),
        ("plant corn",),
    ),
    "builder": (
        N_("Buy the small-indigo-plant. Without it, your indigo plantation makes nothing."),
        ("build small-indigo-plant",),
    ),
    "mayor": (
        N_(
            "Place your colonists. Corn needs one. Indigo needs two: one on the plantation, and "
            "one in its building."
        ),
        (),
    ),
    "trader": (
        N_("Sell your dearest barrel, and keep the others for the ships."),
        ("sell coffee", "sell tobacco", "sell sugar", "sell indigo", "sell corn"),
    ),
    "captain": (N_("Load your barrels on a ship. Each one is worth 1 VP."), ("ship",)),
}
_ON_YOUR_OWN = N_("Make more barrels and build, for the most VP. Ask for a hint when in doubt.")
_LAST_ROUND = N_("Doubloons and barrels score nothing, so turn them into buildings and VP now.")


class Tip(NamedTuple):
    """A piece of advice under its `title`. `move` is the legal move that it names, if any."""

    title: str
    text: str
    move: str | None = None


def tip(view: View, history: Sequence[MadeMove]) -> Tip | None:
    """Return the advice for the learner's decision in `view`, after the moves in `history`.

    Return None if the decision has nothing to do with the steps that are left.
    """
    left = steps_left(view, history)
    if not left:
        return Tip(_("Last round"), _(_LAST_ROUND)) if view.ending else _on_your_own(view)
    title = _("Step {step} of {steps}", step=len(STEPS) - len(left) + 1, steps=len(STEPS))
    if view.decision == "role":
        role = role_for(left[0], view)
        if (move := f"role {role}") in view.legal:
            return Tip(title, _(_PURPOSES[role]), move)
        taken = _("You need this role next, but it is taken: {role}.", role=name_of(role))
        return Tip(title, f"{taken} {_('Choose another; all are free again in the next round.')}")
    if view.decision not in left:
        return None
    text, wanted = _TASKS[view.decision]
    advised = next(
        (move for start in wanted for move in view.legal if move.startswith(start)), None
    )
    return Tip(title, _(text), advised) if advised or not wanted else None


def _on_your_own(view: View) -> Tip | None:
    """Return the advice for a learner who has taken every step, if `view` asks for a role."""
    return Tip(_("On your own"), _(_ON_YOUR_OWN)) if view.decision == "role" else None
