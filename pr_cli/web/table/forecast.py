"""A *forecast*: what a role would bring each seat, as data for the hosted page.

The figures are those of `View.preview`, so `greedy` makes every choice in the phase. A preview has
only the net change in a seat's barrels. A forecast also says what became of them.
"""

from typing import Any

from pr_cli.ai.greedy import greedy_move
from pr_cli.api.position.writer import by_good, endings_of
from pr_cli.api.preview import preview_of
from pr_cli.api.view_parts import SeatPreview
from pr_cli.core import craftsman, flow, moves, storage
from pr_cli.core.components import CAPTAIN, CRAFTSMAN, GOOD_NAMES, MAYOR, NONE, TRADER
from pr_cli.core.player import Player
from pr_cli.core.recorder import Recorder
from pr_cli.core.state import State
from pr_cli.text import phrases
from pr_cli.util.language import _

# The other roles have no forecast. What a settler or a builder brings is each seat's free choice,
# and a prospector concerns its chooser alone.
_FORECAST_ROLES = (MAYOR, CRAFTSMAN, TRADER, CAPTAIN)


def _course(state: State, move: int) -> list[State]:
    """Return each state of the phase that the role `move` begins in `state`, up to its end."""
    trial = state.copy()
    trial.observer = recorder = Recorder(True)
    flow.play(trial, move)
    while trial.role != NONE:
        flow.play(trial, greedy_move(trial))
    return [*(snapshot.before for snapshot in recorder.snapshots), trial]


def _barrels(role: int, gained: SeatPreview, loaded: Player, end: Player) -> dict[str, Any]:
    """Return a seat's barrels in a phase of `role`, by what becomes of them and then by good.

    The seat's player is `loaded` once the ships are loaded, and is `end` after the phase. Barrels
    are `missed` if the player could make them but the supply has run out.
    """
    net = gained.goods
    if role == CRAFTSMAN:
        missed = {name: craftsman.output(end, at) - net[name] for at, name in enumerate(GOOD_NAMES)}
        fates = {"made": dict(net), "missed": missed}
    elif role == CAPTAIN:
        held, kept = by_good(loaded.goods), by_good(end.goods)
        lost = {good: held[good] - kept[good] for good in GOOD_NAMES}
        fates = {"shipped": {good: -net[good] - lost[good] for good in GOOD_NAMES}, "lost": lost}
    else:
        fates = {"sold": {good: -count for good, count in net.items()}}
    counted = {fate: {g: n for g, n in goods.items() if n > 0} for fate, goods in fates.items()}
    return {fate: goods for fate, goods in counted.items() if goods}


def forecast(state: State, move: int) -> dict[str, Any] | None:
    """Return the page's `Forecast` for the legal `move`, or None unless it takes a role with one.

    `state` has to be as the deciding seat sees it.
    """
    role = moves.target_of(move)
    if moves.verb_of(move) != moves.ROLE or role not in _FORECAST_ROLES:
        return None
    course = _course(state, move)
    end = course[-1]
    loaded = next((each for each in course if each.step is storage.KEEP), end)
    seats = [
        {
            "barrels": _barrels(role, gained, loaded.players[seat], end.players[seat]),
            "doubloons": gained.doubloons,
            "vp": gained.vp,
            "colonists": gained.colonists,
            "nobles": gained.nobles,
        }
        for seat, gained in enumerate(preview_of(state, move))
    ]
    reasons = "" if state.endings else phrases.endings(endings_of(end))
    ending = reasons and _("This would be the last round ({reasons}).", reasons=reasons)
    return {"seats": seats, "ending": ending}
