"""A rough guess at what the next trader's and captain's phases would bring each seat.

Those phases depend on who comes first: a rival may sell the same good, or take the last empty ship.
The network would be slow to learn that from the seats' barrels, so features.py gives it this guess.
It is far cheaper than playing the phases by the rules, and leaves out privileges and the buildings
of the expansions.
"""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from pr_cli.core import storage, trader
from pr_cli.core.bits import bit, contains
from pr_cli.core.buildings import HARBOR, OFFICE, WHARF
from pr_cli.core.components import GOOD_COUNT, NONE, TRADING_HOUSE_SPACES, kinds_in, total
from pr_cli.core.state import State

_UNLIMITED: Final = vec[i64]([99] * GOOD_COUNT)


class Outlook:
    """The guess for a table of `players`. After `guess`, these arrays have a figure for each seat.

    `made` is the barrels that it produces, `sales` is 1 plus the price that it gets or 0 with no
    sale, `chips` is its points from shipping, and `spoiled` is the barrels that it loses.
    """

    def __init__(self, players: i64) -> None:
        self.made = vec[i64]([0] * players)
        self.sales = self.made[:]
        self.chips = self.made[:]
        self.spoiled = self.made[:]
        self._barrels = vec[i64]([0] * (players * GOOD_COUNT))  # by seat, and then by good
        self._room = _UNLIMITED[:]  # by good: how many more barrels its ship takes

    def guess(self, state: State, output: vec[i64], producer: i64, first_seat: i64) -> None:
        """Let the seats of `state` produce `output`, and then either sell or ship.

        `output` has barrels by seat and then by good. Production begins at the seat `producer`, and
        selling or shipping at `first_seat`.
        """
        self._produce(state, producer, output)
        self._sell(state, first_seat)
        self._load_cargo_ships(state, first_seat)
        for seat in range(state.ruleset.players):
            self._use_wharf_and_store(state, seat)

    def _produce(self, state: State, seat: i64, output: vec[i64]) -> None:
        """Give each seat from `seat` on its barrels and its `output`, while the supply lasts."""
        for each in range(state.ruleset.players):
            self.made[each] = self.chips[each] = 0
        for good in range(GOOD_COUNT):
            supply = state.goods[good]
            for _turn in range(state.ruleset.players):
                made = min(output[seat * GOOD_COUNT + good], supply)
                self._barrels[seat * GOOD_COUNT + good] = state.players[seat].goods[good] + made
                self.made[seat] += made
                supply -= made
                seat = state.seat_after(seat)

    def _sell(self, state: State, seat: i64) -> None:
        """Have each seat from `seat` on sell the dearest good that the house still takes."""
        in_house = kinds_in(state.trading_house)
        spaces = TRADING_HOUSE_SPACES - total(state.trading_house)
        for _turn in range(state.ruleset.players):
            player = state.players[seat]
            refused = 0 if player.has(OFFICE) else in_house
            good = GOOD_COUNT - 1 if spaces > 0 else NONE
            while good >= 0 and (
                self._barrels[seat * GOOD_COUNT + good] == 0 or contains(refused, good)
            ):
                good -= 1
            self.sales[seat] = 0
            if good >= 0:
                self.sales[seat] = trader.sale_price(player, good, False) + 1
                in_house |= bit(good)
                spaces -= 1
            seat = state.seat_after(seat)

    def _load_cargo_ships(self, state: State, seat: i64) -> None:
        """Have the seats from `seat` on take turns at their largest load, until none can load."""
        sizes, room = state.ruleset.setup.ships, self._room
        aboard = kinds_in(state.aboard)
        empty_ship = self._offer_empty_ship(state, len(sizes), aboard)
        for ship in range(len(sizes)):
            good = state.ship_good[ship]
            if good != NONE:
                room[good] = sizes[ship] - state.aboard[good]
        idle_turns: i64 = 0
        while idle_turns < state.ruleset.players:
            good = self._largest_load(seat, room)
            barrels = min(self._barrels[seat * GOOD_COUNT + good], room[good])
            idle_turns += 1
            if barrels > 0:
                idle_turns = 0
                self._load(state, seat, good, barrels)
                room[good] -= barrels
                if not contains(aboard, good):
                    aboard |= bit(good)
                    empty_ship = self._offer_empty_ship(state, empty_ship, aboard)
            seat = state.seat_after(seat)

    def _offer_empty_ship(self, state: State, below: i64, aboard: i64) -> i64:
        """Return the largest empty ship with an index under `below`, or -1 if there is none.

        Its holds become the room for each good that is not in the set `aboard`.
        """
        ship = below - 1
        while ship >= 0 and state.ship_good[ship] != NONE:
            ship -= 1
        for good in range(GOOD_COUNT):
            if not contains(aboard, good):
                self._room[good] = state.ruleset.setup.ships[ship] if ship >= 0 else 0
        return ship

    def _largest_load(self, seat: i64, room: vec[i64]) -> i64:
        """Return the cheapest good of which `seat` can put the most barrels into its `room`."""
        best: i64 = 0
        most: i64 = 0
        for good in range(GOOD_COUNT):
            barrels = min(self._barrels[seat * GOOD_COUNT + good], room[good])
            if barrels > most:
                best, most = good, barrels
        return best

    def _load(self, state: State, seat: i64, good: i64, barrels: i64) -> None:
        """Have `seat` ship `barrels` of `good` as one load."""
        self._barrels[seat * GOOD_COUNT + good] -= barrels
        self.chips[seat] += barrels + 1 if state.players[seat].has(HARBOR) else barrels

    def _use_wharf_and_store(self, state: State, seat: i64) -> None:
        """Give the largest heaps of `seat` to its wharf and warehouses, and count what spoils."""
        player, start = state.players[seat], seat * GOOD_COUNT
        if player.has_unused(WHARF):
            good = self._largest_load(seat, _UNLIMITED)
            if self._barrels[start + good] > 0:
                self._load(state, seat, good, self._barrels[start + good])
        for _kind in range(storage.whole_kinds(player)):
            self._barrels[start + self._largest_load(seat, _UNLIMITED)] = 0
        left: i64 = 0
        for good in range(GOOD_COUNT):
            left += self._barrels[start + good]
        self.spoiled[seat] = max(left - storage.single_barrels(player), 0)
