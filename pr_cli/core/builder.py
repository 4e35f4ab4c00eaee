"""The builder's phase, and the discounts and buildings that affect it.

Those are quarries, forests, the zoning-office, the black-market, the church and the university.
"""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from pr_cli.core.bits import bit, contains
from pr_cli.core.buildings import (
    ALL_BUILDINGS,
    BLACK_MARKET,
    CHURCH,
    CIRCLES,
    COLUMN,
    IN_COLUMN,
    LARGE,
    LARGE_COLUMN,
    SPACES,
    UNIVERSITY,
    ZONING_OFFICE,
)
from pr_cli.core.components import BUILDER, FOREST, FULL_CITY, NONE, QUARRY, kinds_in, total
from pr_cli.core.guests import guests_then
from pr_cli.core.moves import (
    BUILD,
    PASS,
    PAY_BARREL,
    PAY_CHIP,
    PAY_COLONIST,
    PAY_NOBLE,
    target_of,
    verb_of,
)
from pr_cli.core.player import Player
from pr_cli.core.privilege import privilege, use_privilege
from pr_cli.core.refusal import NOT_OPEN, Refusal, unless_held
from pr_cli.core.state import PHASE_OVER, State, Step

CHURCH_CHIPS_BY_COLUMN: Final = vec[i64]([0, 0, 1, 1, 2])  # X1-9

# What the black market takes, one of each at most (X1-4).
A_CHIP: Final = 0
A_BARREL: Final = 1
A_WORKER: Final = 2
PAYMENT_NAMES: Final = ("vp", "barrel", "colonist")


def begin_turn(state: State) -> None:
    """Start the turn of the seat to act, which may move its guests (guests.py) and then buy."""
    guests_then(state, BUY)


def _zoning_discount(player: Player, column: i64) -> i64:
    """Return the doubloons that `player`'s zoning-office takes off a building in `column`.

    With a noble it takes 2 off a large building. With a colonist it takes 1 off any other.
    """
    if not player.has(ZONING_OFFICE):
        return 0
    if player.nobles_on(ZONING_OFFICE) > 0:
        return 2 if column == LARGE_COLUMN else 0
    return 0 if column == LARGE_COLUMN else 1


def _discount(player: Player, column: i64, is_chooser: bool) -> i64:
    """Return all the doubloons that `player` saves on a building in `column` (BLD-2, X1-3)."""
    return (
        min(player.workers_on(QUARRY), column)
        + privilege(player, is_chooser)
        + player.tiles[FOREST] // 2
        + _zoning_discount(player, column)
    )


def price(state: State, player: Player, building: i64, is_chooser: bool) -> i64:
    """Return what `player` pays for `building` after discounts, which is never below 0."""
    cost = state.ruleset.cost[building]
    return cost - min(cost, _discount(player, COLUMN[building], is_chooser))


def black_market_credit(player: Player) -> i64:
    """Return how many missing doubloons `player` could make up at the black-market (X1-4, X1-5)."""
    credit: i64 = 0
    if player.has(BLACK_MARKET):
        if player.chips > 0:
            credit += 1
        if total(player.goods) > 0:
            credit += 1
        if player.workers > player.workers_on(BLACK_MARKET):
            credit += 1
    return credit


def fitting(player: Player) -> i64:
    """Return the set of buildings that fit in `player`'s city. A large one takes two spaces."""
    if player.free_city == 0:
        return 0
    return ALL_BUILDINGS & ~LARGE if player.free_city == 1 else ALL_BUILDINGS


def fits(player: Player, building: i64) -> bool:
    """Return whether `player`'s city has enough free spaces for `building`."""
    return contains(fitting(player), building)


def affordable(state: State, player: Player, is_chooser: bool) -> i64:
    """Return the set of buildings that `player` could buy now (BLD-1).

    They are for sale, not yet owned, fit in the city and can be paid for.
    """
    ruleset = state.ruleset
    means = player.doubloons + black_market_credit(player)
    buildings: i64 = 0
    for column in range(1, LARGE_COLUMN + 1):
        limit = min(means + _discount(player, column, is_chooser), ruleset.highest_cost)
        buildings |= IN_COLUMN[column] & ruleset.costing_up_to[limit]
    return buildings & state.for_sale & ~player.city & fitting(player)


def _erect(state: State, building: i64) -> None:
    """Put `building`, which is paid for, in the city of the player to act (BLD-3).

    A church or university then acts, and a full city triggers the end of the game.
    """
    player = state.player
    state.set_copies_left(building, state.copies_left(building) - 1)
    player.add_building(building)
    if player.has(CHURCH):
        state.award_chips(player, CHURCH_CHIPS_BY_COLUMN[COLUMN[building]])
    if player.has(UNIVERSITY) and CIRCLES[building] > 0:  # BLD-4, X1-17
        state.bring_colonist(player, building)
    if player.free_city == 0:  # BLD-5
        state.trigger(FULL_CITY)


class Buy(Step):
    """The step at which a player buys one building or passes."""

    def offer(self, state: State) -> None:
        state.offer_each(BUILD, affordable(state, state.player, state.seat == state.chooser))
        state.offer(PASS)

    def why_not(self, state: State, move: i64) -> Refusal | None:
        player, building = state.player, target_of(move)
        if verb_of(move) != BUILD:
            return None if move == PASS else NOT_OPEN
        if not contains(state.in_play, building):
            return Refusal("not-in-play", place=building)
        if player.owns(building):
            return Refusal("owned", place=building)
        if not contains(state.for_sale, building):
            return Refusal("none-left", place=building)
        if not fits(player, building):
            spaces = SPACES[building]
            return Refusal("no-room", place=building, spaces=spaces, free=player.free_city)
        due = price(state, player, building, state.seat == state.chooser)
        held, credit = player.doubloons, black_market_credit(player)
        if due <= held + credit:
            return None
        code = "too-dear-on-credit" if credit else "too-dear"
        return Refusal(code, place=building, price=due, doubloons=held, credit=credit)

    def play(self, state: State, move: i64) -> None:
        player = state.player
        building = target_of(move)
        due = price(state, player, building, state.seat == state.chooser)
        use_privilege(state)
        if due <= player.doubloons:
            player.doubloons -= due
            _erect(state, building)
            self.finish(state)
        else:
            state.buying = building
            state.owed = due - player.doubloons
            player.doubloons = 0
            state.step = PAY

    def finish(self, state: State) -> None:
        if state.next_seat():
            begin_turn(state)
        else:
            state.step = PHASE_OVER


def _payment_of(verb: i64) -> i64:
    """Return the black-market payment that `verb` makes: A_CHIP, A_BARREL or A_WORKER."""
    if verb == PAY_CHIP:
        return A_CHIP
    return A_BARREL if verb == PAY_BARREL else A_WORKER


class Pay(Step):
    """The step at which a buyer makes one black-market payment per doubloon owed (X1-4, X1-5)."""

    def offer(self, state: State) -> None:
        player = state.player
        if state.owed == 0:
            return
        if not contains(state.paid_with, A_CHIP) and player.chips > 0:
            state.offer(PAY_CHIP)
        if not contains(state.paid_with, A_BARREL):
            state.offer_each(PAY_BARREL, kinds_in(player.goods))
        if not contains(state.paid_with, A_WORKER):
            state.offer_each(PAY_COLONIST, player.places_with(False) & ~bit(BLACK_MARKET))
            state.offer_each(PAY_NOBLE, player.places_with(True) & ~bit(BLACK_MARKET))

    def why_not(self, state: State, move: i64) -> Refusal | None:
        player, verb, target = state.player, verb_of(move), target_of(move)
        if move == PASS:
            return Refusal("still-owed", place=state.buying, owed=state.owed)
        if verb not in (PAY_CHIP, PAY_BARREL, PAY_COLONIST, PAY_NOBLE):
            return NOT_OPEN
        if contains(state.paid_with, _payment_of(verb)):
            return Refusal("paid-so-already")
        if verb == PAY_CHIP:
            return None if player.chips > 0 else Refusal("no-chip")
        if verb == PAY_BARREL:
            return unless_held(player, target)
        if target == BLACK_MARKET:
            return Refusal("own-worker")
        if not contains(player.places_with(verb == PAY_NOBLE), target):
            return Refusal("no-worker-there", place=target, noble=verb == PAY_NOBLE)
        return None

    def play(self, state: State, move: i64) -> None:
        player = state.player
        verb = verb_of(move)
        state.owed -= 1
        state.paid_with |= bit(_payment_of(verb))
        if verb == PAY_CHIP:
            player.chips -= 1
            state.chips += 1
        elif verb == PAY_BARREL:
            state.return_barrels(player, target_of(move), 1)
        else:
            player.add_workers(target_of(move), -1, verb == PAY_NOBLE)
            if verb == PAY_NOBLE:
                state.nobles += 1
            else:
                state.colonists += 1

    def finish(self, state: State) -> None:
        _erect(state, state.buying)
        state.buying = NONE
        state.owed = 0
        state.paid_with = 0
        BUY.finish(state)


BUY: Final = Buy("buy", BUILDER, "builder")
PAY: Final = Pay("pay", BUILDER, "black-market")
