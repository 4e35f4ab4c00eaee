"""The doubloons and points that an action has gained a player, and the buildings behind them."""

from collections.abc import Iterable
from typing import NamedTuple

from pr_cli.api.notation import CODES, SWITCHES
from pr_cli.core import flow, scoring
from pr_cli.core.bits import bit, ids_in
from pr_cli.core.buildings import CUSTOMS_HOUSE, LARGE, PLACE_NAMES, PLANTS
from pr_cli.core.components import NONE
from pr_cli.core.player import Player
from pr_cli.core.ruleset import BID_STEPS
from pr_cli.core.state import State
from pr_cli.table.events import Action


class Gain(NamedTuple):
    """The doubloons and points that one building has brought a player. A loss is negative.

    `building` is None for what the action brings without any building.
    """

    building: str | None
    doubloons: int
    points: int


def as_staffed(state: State, seat: int) -> Player:
    """Return the player in `seat` of `state`, with their workers in place.

    In the mayor phase a player's colonists and nobles are all taken off their tiles and buildings,
    to be placed anew. Until the placing is finished, this returns a copy of the player from before
    they were taken off.
    """
    return state.stood if state.stood and seat == state.seat else state.players[seat]


def _bonuses(state: State, seat: int) -> dict[int, int]:
    """Return the bonus points of each large building that `seat` has staffed, by building."""
    staffed = ids_in(LARGE & as_staffed(state, seat).occupied)
    return {building: scoring.bonus_of(state.players[seat], building) for building in staffed}


def running_score(state: State, seat: int) -> float:
    """Return the score that `seat` has so far in `state`.

    In the mayor phase a player's workers are taken off the board to be placed anew. The bonuses of
    the large buildings still count in the meantime, so that the score does not dip.
    """
    player = state.players[seat]
    lifted = sum(_bonuses(state, seat).values()) - scoring.bonus(player)
    steps = scoring.score_in_steps(state.ruleset, player, seat) + lifted * BID_STEPS
    score: float = scoring.as_points(steps)
    return score


def paid_by_buildings(action: Action) -> list[Gain]:
    """Return the doubloons and chips that each building earned the acting seat in `action`.

    To avoid a second copy of the rules, the action is played again with more and more buildings
    switched off. A building is credited with what is lost when it goes off. A discount on a
    purchase does not count as earned.
    """
    seat, move, owner = action.seat, action.move, action.before.player
    doubloons = action.after.players[seat].doubloons - owner.doubloons
    chips, has_earned = action.chips_gained[seat], doubloons > 0
    if not (has_earned or chips > 0) or (move and move.verb in SWITCHES):
        return []
    found, off = [], owner.off
    for building in reversed(ids_in(owner.city & owner.occupied & ~off & ~PLANTS)):
        trial = action.before.copy()
        trial.player.off = off | bit(building)
        flow.apply(trial, CODES[move] if move else NONE, True)
        without = trial.players[seat]
        if without.city != action.after.players[seat].city:
            continue  # Without this building, the purchase could not have been paid for.
        off |= bit(building)
        coins = doubloons - (without.doubloons - owner.doubloons) if has_earned else 0
        points = chips - (without.chips - owner.chips)
        doubloons, chips = doubloons - coins, chips - points
        found.append(Gain(PLACE_NAMES[building], coins, points))
    return summed(reversed(found))


def gains(action: Action, seat: int) -> list[Gain]:
    """Return what `action` has gained `seat`, building by building.

    The gains add up to the whole change in the seat's doubloons and in its running score. But if
    the seat's chips are secret, the bonus of its customs house is left out, as it depends on them.
    """
    old, new = action.before.players[seat], action.after.players[seat]
    ruleset = action.before.ruleset
    paid = paid_by_buildings(action) if seat == action.seat else []
    doubloons = new.doubloons - old.doubloons - sum(gain.doubloons for gain in paid)
    points = action.chips_gained[seat] - sum(gain.points for gain in paid) + new.nobles - old.nobles
    points += scoring.building_vp(ruleset, new) - scoring.building_vp(ruleset, old)
    bonuses = [
        Gain(PLACE_NAMES[building], 0, sign * bonus)
        for sign, state in ((-1, action.before), (1, action.after))
        for building, bonus in _bonuses(state, seat).items()
        if not (building == CUSTOMS_HOUSE and old.chips_are_secret)
    ]
    return summed([Gain(None, doubloons, points), *paid, *bonuses])


def summed(parts: Iterable[Gain]) -> list[Gain]:
    """Add up `parts` into one `Gain` for each building, and leave out those that come to nothing.

    The gain that belongs to no building comes first.
    """
    totals: dict[str | None, tuple[int, int]] = {None: (0, 0)}
    for building, doubloons, points in parts:
        coins, score = totals.get(building, (0, 0))
        totals[building] = (coins + doubloons, score + points)
    return [Gain(building, *total) for building, total in totals.items() if any(total)]
