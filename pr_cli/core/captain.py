"""The captain's phase up to the last load. storage.py has the rest of it.

The harbor, both wharves, the lighthouse, the union-hall and the royal-supplier act here.
"""

from typing import Final

from mypy_extensions import i64

from pr_cli.core import storage
from pr_cli.core.bits import bit, contains, set_of, size
from pr_cli.core.buildings import (
    HARBOR,
    LIGHTHOUSE,
    ROYAL_SUPPLIER,
    SMALL_WHARF,
    UNION_HALL,
    WHARF,
)
from pr_cli.core.components import CAPTAIN, GOOD_COUNT, NONE, kinds_in
from pr_cli.core.guests import guests_then
from pr_cli.core.moves import (
    PASS,
    SHIP,
    SHIP_SMALL_WHARF,
    SHIP_WHARF,
    SUPPLY,
    ship_move,
    shipped_good,
    shipped_size,
    target_of,
    verb_of,
)
from pr_cli.core.privilege import use_privilege
from pr_cli.core.refusal import NOT_OPEN, Refusal, unless_held, unless_unused
from pr_cli.core.state import State, Step


def begin(state: State) -> None:
    """Start the captain's phase with the chooser's first turn."""
    state.first_turns = True
    guests_then(state, FIRST_TURN)


def barrels_taken(state: State, ship: i64, good: i64, held: i64) -> i64:
    """Return how many of `held` barrels of `good` the cargo ship at index `ship` takes (CAP-2)."""
    has_other_cargo = state.ship_good[ship] != (good if state.aboard[good] > 0 else NONE)
    if has_other_cargo:
        return 0
    return min(held, state.ruleset.setup.ships[ship] - state.aboard[good])


def most_barrels_taken(state: State, good: i64, held: i64) -> i64:
    """Return how many of `held` barrels of `good` the best cargo ship for it takes."""
    most: i64 = 0
    for ship in range(len(state.ruleset.setup.ships)):
        most = max(most, barrels_taken(state, ship, good, held))
    return most


def _offer_cargo_ships(state: State, good: i64, held: i64) -> None:
    """Offer to load `good` on each ship that takes the most of the `held` barrels (CAP-4)."""
    most = most_barrels_taken(state, good, held)
    sizes = state.ruleset.setup.ships
    for ship in range(len(sizes)):
        if most > 0 and barrels_taken(state, ship, good, held) == most:
            state.offer(ship_move(good, sizes[ship]))


def _ship_of_size(state: State, ship_size: i64) -> i64:
    """Return the index of the cargo ship with `ship_size` holds, or NONE."""
    for ship in range(len(state.ruleset.setup.ships)):
        if state.ruleset.setup.ships[ship] == ship_size:
            return ship
    return NONE


def _why_not_cargo_ship(state: State, good: i64, ship_size: i64) -> Refusal | None:
    """Return why `good` cannot go on the ship of `ship_size`, or None if it can.

    The caller has checked that the player holds the good.
    """
    sizes, held = state.ruleset.setup.ships, state.player.goods[good]
    ship = _ship_of_size(state, ship_size)
    if ship == NONE:
        return Refusal("no-such-ship", sizes=set_of([int(each) for each in sizes]))
    taken = barrels_taken(state, ship, good, held)
    if taken > 0:
        is_most = taken == most_barrels_taken(state, good, held)
        return None if is_most else Refusal("larger-ship", place=good)
    if state.ship_good[ship] == good:
        return Refusal("ship-full", place=good)
    for other in range(len(sizes)):
        if state.ship_good[other] == good:
            return Refusal("aboard-elsewhere", place=good, size=sizes[other])
    return Refusal("other-cargo", cargo=state.ship_good[ship], size=ship_size)


def _load_cargo_ship(state: State, good: i64, ship_size: i64) -> i64:
    """Load as many barrels of `good` as fit on the ship of `ship_size`; return how many (CAP-3)."""
    ship = _ship_of_size(state, ship_size)
    barrels = barrels_taken(state, ship, good, state.player.goods[good])
    state.player.goods[good] -= barrels
    state.ship_good[ship] = good
    state.aboard[good] += barrels
    return barrels


def _reward_load(state: State, chips: i64) -> None:
    """Pay the player `chips` for a load, and pass the turn on.

    The harbor and the captain's privilege add chips (CAP-6), and the lighthouse pays a doubloon
    (X1-11).
    """
    player = state.player
    if player.has(HARBOR):
        chips += 1
    if state.seat == state.chooser and not state.chooser_has_loaded:
        state.chooser_has_loaded = True
        chips += use_privilege(state)
    state.award_chips(player, chips)
    if player.has(LIGHTHOUSE):
        player.doubloons += 1
    state.idle_turns = 0
    _next_turn(state)


def _next_turn(state: State) -> None:
    """Pass the turn on: to the next seat's FIRST_TURN if it has not had one, or else to LOAD."""
    if not state.next_seat():
        state.first_turns = False
    if state.first_turns:
        guests_then(state, FIRST_TURN)
    else:
        state.step = LOAD


class FirstTurn(Step):
    """The step before a player's first turn to load, at which some buildings pay.

    Those are the union-hall and the chooser's lighthouse. The royal-supplier's step follows, if
    that building is active (X2-10).
    """

    def finish(self, state: State) -> None:
        player = state.player
        if player.has(LIGHTHOUSE) and state.seat == state.chooser:  # X1-11
            player.doubloons += 1
        if player.has(UNION_HALL):  # X1-15
            for barrels in player.goods:
                state.award_chips(player, barrels // 2)
        state.step = SUPPLY_THE_CROWN if player.has(ROYAL_SUPPLIER) else LOAD


class SupplyTheCrown(Step):
    """The step at which the royal-supplier trades barrels for a chip each (X2-10).

    The player may give one barrel for each noble, and each must be of a different kind.
    """

    def offer(self, state: State) -> None:
        if size(state.kinds) < state.player.nobles:
            state.offer_each(SUPPLY, kinds_in(state.player.goods) & ~state.kinds)
        state.offer(PASS)

    def why_not(self, state: State, move: i64) -> Refusal | None:
        good = target_of(move)
        if verb_of(move) != SUPPLY:
            return None if move == PASS else NOT_OPEN
        if contains(state.kinds, good):
            return Refusal("supplied", place=good)
        if size(state.kinds) >= state.player.nobles:
            return Refusal("no-noble-to-supply")
        return unless_held(state.player, good)

    def play(self, state: State, move: i64) -> None:
        state.kinds |= bit(target_of(move))
        state.return_barrels(state.player, target_of(move), 1)
        state.award_chips(state.player, 1)

    def finish(self, state: State) -> None:
        state.kinds = 0
        state.step = LOAD


class Load(Step):
    """The step at which a player loads one kind of good, or passes if no cargo ship can take any.

    The turn goes round the table until all the players, one after another, have loaded nothing.
    """

    def offer(self, state: State) -> None:
        player = state.player
        for good in range(GOOD_COUNT):
            if player.goods[good] > 0:
                _offer_cargo_ships(state, good, player.goods[good])
        must_load = state.legal_count > 0  # CAP-3
        if player.has_unused(WHARF):  # CAP-5
            state.offer_each(SHIP_WHARF, kinds_in(player.goods))
        if player.has_unused(SMALL_WHARF):  # X1-10
            state.offer_each(SHIP_SMALL_WHARF, kinds_in(player.goods))
        if not must_load:
            state.offer(PASS)

    def why_not(self, state: State, move: i64) -> Refusal | None:
        player, verb = state.player, verb_of(move)
        if verb == SHIP:
            good, ship_size = shipped_good(move), shipped_size(move)
            return unless_held(player, good) or _why_not_cargo_ship(state, good, ship_size)
        if verb in (SHIP_WHARF, SHIP_SMALL_WHARF):
            wharf = WHARF if verb == SHIP_WHARF else SMALL_WHARF
            return unless_unused(player, wharf) or unless_held(player, target_of(move))
        if move != PASS:
            return NOT_OPEN
        for good in range(GOOD_COUNT):
            if most_barrels_taken(state, good, player.goods[good]) > 0:
                return Refusal("must-load")
        return None

    def play(self, state: State, move: i64) -> None:
        player = state.player
        if verb_of(move) == SHIP:
            _reward_load(state, _load_cargo_ship(state, shipped_good(move), shipped_size(move)))
        elif verb_of(move) == SHIP_WHARF:
            player.used |= bit(WHARF)
            barrels = player.goods[target_of(move)]
            state.return_barrels(player, target_of(move), barrels)
            _reward_load(state, barrels)
        else:
            player.used |= bit(SMALL_WHARF)
            state.step = LOAD_SMALL_WHARF
            LOAD_SMALL_WHARF.play(state, move)

    def finish(self, state: State) -> None:
        state.idle_turns += 1
        if state.idle_turns < state.ruleset.players:  # CAP-1
            _next_turn(state)
            return
        state.idle_turns = 0
        state.first_turns = False
        state.chooser_has_loaded = False
        state.seat = state.chooser
        storage.begin_turn(state)


class LoadSmallWharf(Step):
    """The step at which a player adds any barrels to the small-wharf, one at a time.

    Together they count as a single load, worth a chip for every two barrels (X1-10).
    """

    def offer(self, state: State) -> None:
        state.offer_each(SHIP_SMALL_WHARF, kinds_in(state.player.goods))
        if state.legal_count > 0:
            state.offer(PASS)

    def why_not(self, state: State, move: i64) -> Refusal | None:
        if verb_of(move) != SHIP_SMALL_WHARF:
            return None if move == PASS else NOT_OPEN
        return unless_held(state.player, target_of(move))

    def play(self, state: State, move: i64) -> None:
        state.return_barrels(state.player, target_of(move), 1)
        state.small_wharf_load += 1

    def finish(self, state: State) -> None:
        chips = state.small_wharf_load // 2
        state.small_wharf_load = 0
        _reward_load(state, chips)


FIRST_TURN: Final = FirstTurn("first-turn", CAPTAIN)
SUPPLY_THE_CROWN: Final = SupplyTheCrown("supply", CAPTAIN, "royal-supplier")
LOAD: Final = Load("load", CAPTAIN, "captain")
LOAD_SMALL_WHARF: Final = LoadSmallWharf("load-small-wharf", CAPTAIN, "small-wharf")
