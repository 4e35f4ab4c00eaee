"""The trader's phase, with the markets, office, trading-post and land-office."""

from typing import Final

from mypy_extensions import i64

from pr_cli.core import tiles
from pr_cli.core.bits import bit, contains
from pr_cli.core.buildings import LAND_OFFICE, LARGE_MARKET, OFFICE, SMALL_MARKET, TRADING_POST
from pr_cli.core.components import (
    GOOD_COUNT,
    GOOD_PRICE,
    TRADER,
    TRADING_HOUSE_SPACES,
    kinds_in,
    total,
)
from pr_cli.core.guests import guests_then
from pr_cli.core.moves import DISCARD, DRAW, PASS, POST, SELL, target_of, verb_of
from pr_cli.core.player import Player
from pr_cli.core.privilege import privilege, use_privilege
from pr_cli.core.refusal import NOT_OPEN, Refusal, unless_active, unless_held
from pr_cli.core.state import PHASE_OVER, State, Step

TILE_PRICE: Final = 1  # X2-6


def begin_turn(state: State) -> None:
    """Start the turn of the seat to act, which may move its guests (guests.py) and then sell."""
    guests_then(state, TRADE)


def post_price(player: Player, good: i64, is_chooser: bool) -> i64:
    """Return what the trading-post pays `player` for `good`. Markets add nothing to it (X1-8)."""
    return GOOD_PRICE[good] + privilege(player, is_chooser)


def sale_price(player: Player, good: i64, is_chooser: bool) -> i64:
    """Return what the trading house pays `player` for a barrel of `good`.

    Corn is worth nothing, but still earns the markets' bonuses and the privilege (TRA-2).
    """
    markets = (1 if player.has(SMALL_MARKET) else 0) + (2 if player.has(LARGE_MARKET) else 0)
    return post_price(player, good, is_chooser) + markets


def house_is_full(state: State) -> bool:
    return total(state.trading_house) == TRADING_HOUSE_SPACES


def sellable(state: State, player: Player) -> i64:
    """Return the set of goods that `player` could sell to the trading house (TRA-1)."""
    if house_is_full(state):
        return 0
    held = kinds_in(player.goods)
    return held if player.has(OFFICE) else held & ~kinds_in(state.trading_house)


def _end_turn(state: State) -> None:
    if state.next_seat():
        begin_turn(state)
    else:
        state.step = CLEAR_HOUSE


class Trade(Step):
    """The step at which a player sells one barrel or passes."""

    def offer(self, state: State) -> None:
        state.offer_each(SELL, sellable(state, state.player))
        if state.player.has(TRADING_POST):
            state.offer_each(POST, kinds_in(state.player.goods))
        state.offer(PASS)

    def why_not(self, state: State, move: i64) -> Refusal | None:
        player, good = state.player, target_of(move)
        if verb_of(move) == POST:
            return unless_active(player, TRADING_POST) or unless_held(player, good)
        if verb_of(move) != SELL:
            return None if move == PASS else NOT_OPEN
        if contains(sellable(state, player), good):
            return None
        if house_is_full(state):
            return Refusal("house-full")
        return unless_held(player, good) or Refusal("in-house", place=good)

    def play(self, state: State, move: i64) -> None:
        player = state.player
        good = target_of(move)
        is_chooser = state.seat == state.chooser
        if verb_of(move) == SELL:
            player.doubloons += sale_price(player, good, is_chooser)
            player.goods[good] -= 1
            state.trading_house[good] += 1
        else:
            player.doubloons += post_price(player, good, is_chooser)
            state.return_barrels(player, good, 1)
        use_privilege(state)
        self.finish(state)

    def finish(self, state: State) -> None:
        if state.player.has(LAND_OFFICE):
            state.step = DEAL_IN_LAND
        else:
            _end_turn(state)


class DealInLand(Step):
    """The step at which a land-office's owner may buy or sell a tile (X2-6).

    The owner may buy if a colonist occupies the land-office, and may sell if a noble does.
    """

    def offer(self, state: State) -> None:
        player = state.player
        if contains(player.used, LAND_OFFICE):
            return
        if player.nobles_on(LAND_OFFICE) > 0:
            tiles.offer_discards(state)
        elif player.doubloons >= TILE_PRICE and tiles.can_draw(state):
            state.offer(DRAW)
        state.offer(PASS)

    def why_not(self, state: State, move: i64) -> Refusal | None:
        player, verb = state.player, verb_of(move)
        if verb not in (DRAW, DISCARD):
            return None if move == PASS else NOT_OPEN
        if (verb == DISCARD) != (player.nobles_on(LAND_OFFICE) > 0):
            return Refusal("other-land-deal")
        if verb == DISCARD:
            return tiles.why_not_discard(state, move)
        if player.doubloons < TILE_PRICE:
            return Refusal("tile-too-dear", price=TILE_PRICE, doubloons=player.doubloons)
        return tiles.why_not_draw(state)

    def play(self, state: State, move: i64) -> None:
        player = state.player
        player.used |= bit(LAND_OFFICE)
        if move == DRAW:
            player.doubloons -= TILE_PRICE
            tiles.draw(state)
        else:
            player.doubloons += TILE_PRICE
            tiles.discard(state, target_of(move))

    def finish(self, state: State) -> None:
        _end_turn(state)


class ClearHouse(Step):
    """The step that empties the trading house if it is full, and ends the phase."""

    def finish(self, state: State) -> None:
        if house_is_full(state):  # TRA-3
            for good in range(GOOD_COUNT):
                state.goods[good] += state.trading_house[good]
                state.trading_house[good] = 0
        state.step = PHASE_OVER


TRADE: Final = Trade("trade", TRADER, "trader")
DEAL_IN_LAND: Final = DealInLand("deal-in-land", TRADER, "land-office")
CLEAR_HOUSE: Final = ClearHouse("clear-house", TRADER)
