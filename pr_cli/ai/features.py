"""The network's input: one list of features for the table, and one for each player.

A feature is a small count, such as a player's doubloons, or a set, such as the buildings in a city.
Each value of a count and each member of a set selects one row of the network's first layer. Besides
the plain state, the features give figures that would be slow to learn, such as what a player would
produce or could afford.

A feature has no name: it is known by its position in its list. So `describe` must write the same
features in the same order for every state, and any change to them needs newly trained weights.
Nothing here may read the order of the stack, which is secret.
"""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from pr_cli.core import builder, captain, craftsman, mayor, scoring, storage, trader
from pr_cli.core.bits import bit, first, rest, size
from pr_cli.core.buildings import (
    ALL_BUILDINGS,
    IN_COLUMN,
    LARGE,
    LARGE_COLUMN,
    PLANTS_FOR,
    PRINTED_COST,
    SAN_JUAN,
)
from pr_cli.core.components import (
    CITY_SPACES,
    CORN,
    GOOD_COUNT,
    NONE,
    PROSPECTOR,
    QUARRY,
    TILE_COUNT,
    kinds_in,
    total,
)
from pr_cli.core.player import Player
from pr_cli.core.player_counts import SETUPS
from pr_cli.core.rounds import chooser_of
from pr_cli.core.ruleset import BID_STEPS, Ruleset
from pr_cli.core.state import State

MAX_PLAYERS: Final[i64] = 5
MAX_FEATURES: Final[i64] = 96  # in a list
_MAX_SHIP_SIZE: Final[i64] = SETUPS[MAX_PLAYERS].ships[-1]
_STORAGE_PHASE: Final[i64] = PROSPECTOR + 1
_BETWEEN_PHASES: Final[i64] = PROSPECTOR + 2
_PARTS_PER_PHASE: Final[i64] = 6
# How many place ids, roles and verbs the shipped weights know. These are not the core's counts:
# whatever is added to the game later is left out of the features, so the weights still fit.
_TRAINED_PLACES: Final[i64] = 52
_TRAINED_ROLES: Final[i64] = 8
_TRAINED_VERBS: Final[i64] = 26
_MAX_LEAD_POINTS: Final[i64] = 20
_COST_CHANGES: Final = vec[i64]([-3, -1, 1, 3])


class FeatureLists:
    """The features of one state, in the two parallel arrays `values` and `limits`.

    Each array has the table's list and then each player's, and a new list starts every MAX_FEATURES
    entries. The network clamps a count to between 0 and its limit. A set has a negative limit,
    whose size is the number of ids that the network reads; it ignores higher ones.
    """

    def __init__(self) -> None:
        self.values = vec[i64]([0] * ((1 + MAX_PLAYERS) * MAX_FEATURES))
        self.limits = self.values[:]
        self._next: i64 = 0

    def begin(self, number: i64) -> None:
        """Start writing list `number`: 0 for the table, and 1 + seat for a player."""
        self._next = number * MAX_FEATURES

    def count(self, value: i64, limit: i64) -> None:
        """Write the next feature as the count `value`, which the network clamps to `limit`."""
        index = self._next
        self.values[index] = value
        self.limits[index] = limit
        self._next = index + 1

    def members(self, members: i64, width: i64) -> None:
        """Write the next feature as the set `members`. The network reads only ids below `width`."""
        self.count(members, -width)


def plant_circles(player: Player, good: i64) -> i64:
    """Return the number of circles in `player`'s plants for `good` that are switched on."""
    circles: i64 = 0
    plants = PLANTS_FOR[good] & player.city & ~player.off
    while plants:
        circles += player.circles_on(first(plants))
        plants = rest(plants)
    return circles


def _unclaimed_bonus(player: Player) -> i64:
    """Return the bonus points that `player` would gain by occupying its empty large buildings."""
    points: i64 = 0
    buildings = LARGE & player.vacant
    while buildings:
        points += scoring.bonus_of(player, first(buildings))
        buildings = rest(buildings)
    return points


def _best_bonus(player: Player, buildings: i64) -> i64:
    """Return the highest bonus that any of the set `buildings` would give `player`."""
    best: i64 = 0
    while buildings:
        best = max(best, scoring.bonus_of(player, first(buildings)))
        buildings = rest(buildings)
    return best


def _best_sale(player: Player, kinds: i64) -> i64:
    """Return 1 plus `player`'s best price for a good in the set `kinds`, or 0 for an empty set."""
    if kinds == 0:
        return 0
    while rest(kinds):  # The good with the highest id has the highest price.
        kinds = rest(kinds)
    return trader.sale_price(player, first(kinds), False) + 1


def _highest_column(buildings: i64) -> i64:
    """Return the highest column of the board that has one of the set `buildings`, or 0."""
    column: i64 = LARGE_COLUMN
    while column > 0 and buildings & IN_COLUMN[column] == 0:
        column -= 1
    return column


def _seats_after(state: State, origin: i64, seat: i64) -> i64:
    """Return how many turns it takes to get from the seat `origin` to `seat`."""
    return seat - origin if seat >= origin else seat - origin + state.ruleset.players


def _part_in_phase(state: State, seat: i64) -> i64:
    """Return one id that combines the phase with the part that `seat` has in it.

    The seat has acted, is acting or still waits, and it is the chooser or not. Roles after the
    prospector count as the prospector.
    """
    phase = min(state.role, PROSPECTOR)
    if state.role == NONE:
        phase = _BETWEEN_PHASES
    elif state.step is storage.KEEP:
        phase = _STORAGE_PHASE
    part = phase * _PARTS_PER_PHASE
    if seat == state.seat:
        part += 1
    elif _seats_after(state, state.chooser, seat) > _seats_after(state, state.chooser, state.seat):
        part += 2
    return part + 3 if seat == state.chooser else part


def _picks_before(state: State, seat: i64) -> i64:
    """Return how many roles the others will take before `seat` takes its next one."""
    left = state.ruleset.setup.roles_a_round - state.taken_count
    wait = _seats_after(state, chooser_of(state, state.taken_count), seat)
    if wait < left:
        return wait
    return left + _seats_after(state, state.seat_after(state.governor), seat)


def settled(state: State, seat: i64) -> Player:
    """Return the player at `seat`, with its workers where they last stood.

    While a seat places workers in the mayor's phase, they have all been moved to San Juan first.
    For that seat, this returns the copy of the player from before that move.
    """
    if seat == state.seat and state.step is mayor.STAFF:
        stood = state.stood
        if stood:
            return stood
    return state.players[seat]


def lead_of(by_seat: vec[i64], seat: i64) -> i64:
    """Return the figure of `seat` in `by_seat`, less the highest figure of any other seat."""
    best = by_seat[1 if seat == 0 else 0]
    for rival in range(len(by_seat)):
        if rival != seat:
            best = max(best, by_seat[rival])
    return by_seat[seat] - best


def _changed_costs(ruleset: Ruleset, change: i64) -> i64:
    """Return the set of buildings whose cost in `ruleset` is changed by at least `change`.

    A `change` of -3 selects those that cost at least 3 less than printed, and a `change` of 3 those
    that cost at least 3 more.
    """
    found: i64 = 0
    for building in range(_TRAINED_PLACES):
        if (ruleset.cost[building] - PRINTED_COST[building]) * change >= change * change:
            found |= bit(building)
    return found


class Features:
    """A reusable writer of features.

    After `describe(state)`, `lists` holds the features of that state, and `score_steps` has each
    seat's present score in quarter points.
    """

    def __init__(self) -> None:
        self.lists = FeatureLists()
        self.score_steps = vec[i64]()
        self._with_bonuses = vec[i64]()  # as if every large building were occupied
        self._kinds_made = vec[i64]([0] * MAX_PLAYERS)
        self._output = vec[i64]([0] * (MAX_PLAYERS * GOOD_COUNT))
        self._room = vec[i64]([0] * GOOD_COUNT)
        self._ruleset: Ruleset | None = None
        self._costs = vec[i64]()

    def describe(self, state: State) -> None:
        """Write the features of `state` into `lists`, and its scores into `score_steps`."""
        if state.ruleset is not self._ruleset:
            self._prepare(state.ruleset)
        self._take_stock(state)
        lists = self.lists
        lists.begin(0)
        self._describe_rules(state.ruleset)
        _describe_clock(lists, state)
        self._describe_supplies(state)
        _describe_offers(lists, state)
        for seat in range(state.ruleset.players):
            player = settled(state, seat)
            lists.begin(1 + seat)
            self._describe_standing(player, seat)
            self._describe_goods(state, player, seat)
            self._describe_neighbours(state, seat)
            _describe_estate(lists, player)
            _describe_turn(lists, state, player, seat)
            _describe_purchases(lists, state, player)

    def _prepare(self, ruleset: Ruleset) -> None:
        """Work out what stays the same in every state of `ruleset`."""
        self._ruleset = ruleset
        self._costs = vec[i64]([_changed_costs(ruleset, change) for change in _COST_CHANGES])
        self.score_steps = vec[i64]([0] * ruleset.players)
        self._with_bonuses = self.score_steps[:]

    def _take_stock(self, state: State) -> None:
        """Work out the scores, production and room on the ships, which several lists need."""
        for good in range(GOOD_COUNT):
            self._room[good] = captain.most_barrels_taken(state, good, _MAX_SHIP_SIZE)
        for seat in range(state.ruleset.players):
            player = settled(state, seat)
            steps = scoring.score_in_steps(state.ruleset, player, seat)
            self.score_steps[seat] = steps
            self._with_bonuses[seat] = steps // BID_STEPS + _unclaimed_bonus(player)
            kinds: i64 = 0
            for good in range(GOOD_COUNT):
                output = craftsman.output(player, good)
                self._output[seat * GOOD_COUNT + good] = output
                kinds |= min(output, 1) << good
            self._kinds_made[seat] = kinds

    def _describe_rules(self, ruleset: Ruleset) -> None:
        """Write the number of players, the options, and the costs that house rules have changed."""
        lists = self.lists
        lists.count(ruleset.players - 2, 3)
        lists.count(ruleset.nobles, 1)
        lists.count(ruleset.colonists_end_the_game, 1)
        for buildings in self._costs:
            lists.members(buildings, _TRAINED_PLACES)

    def _describe_standing(self, player: Player, seat: i64) -> None:
        """Write the score, lead, unclaimed bonus, chips and doubloons of `player` at `seat`."""
        lists = self.lists
        score = self.score_steps[seat] // BID_STEPS
        lead = lead_of(self.score_steps, seat) // BID_STEPS
        lists.count(score // 2, 40)
        lists.count(lead + _MAX_LEAD_POINTS, 2 * _MAX_LEAD_POINTS)
        lead = lead_of(self._with_bonuses, seat)
        lists.count(lead + _MAX_LEAD_POINTS, 2 * _MAX_LEAD_POINTS)
        lists.count(self._with_bonuses[seat] - score, 12)
        lists.count(player.chips // 4, 12)
        lists.count(player.doubloons, 24)

    def _describe_goods(self, state: State, player: Player, seat: i64) -> None:
        """Write what `player` at `seat` produces and holds, and what it could ship or sell."""
        lists = self.lists
        barrels: i64 = 0
        if_staffed: i64 = 0
        shippable: i64 = 0
        largest_heap: i64 = 0
        wanted_tiles: i64 = 0
        for good in range(GOOD_COUNT):
            output, held = self._output[seat * GOOD_COUNT + good], player.goods[good]
            most = player.tiles[good]
            lists.count(output, 5)
            lists.count(held, 6)
            if good != CORN:
                circles = plant_circles(player, good)
                if circles > most and state.face_up[good] > 0:
                    wanted_tiles += 1
                most = min(most, circles)
                lists.count(circles, 4)
                lists.count(most, 3)
            barrels += min(output, state.goods[good])
            if_staffed += most
            shippable += min(held, self._room[good])
            largest_heap = max(largest_heap, held)
        made, held = self._kinds_made[seat], kinds_in(player.goods)
        lists.count(size(made), 5)
        lists.count(barrels, 12)
        lists.count(if_staffed, 12)
        lists.count(wanted_tiles, 2)
        lists.count(total(player.goods), 12)
        lists.count(shippable, 10)
        lists.count(largest_heap, 7)
        lists.count(size(held) - storage.whole_kinds(player), 4)
        lists.count(_best_sale(player, trader.sellable(state, player)), 8)
        lists.count(_best_sale(player, made & ~kinds_in(state.trading_house)), 8)

    def _describe_neighbours(self, state: State, seat: i64) -> None:
        """Write which goods `seat` produces in common with the next seat, and with the one before.

        Of two neighbours who make the same good, the earlier one usually sells or ships it first.
        """
        made, before = self._kinds_made, (seat or state.ruleset.players) - 1
        self.lists.members(made[seat] & made[state.seat_after(seat)], GOOD_COUNT)
        self.lists.members(made[seat] & made[before], GOOD_COUNT)

    def _describe_supplies(self, state: State) -> None:
        """Write the barrels in the game, the ships, the trading house and the tiles on offer."""
        lists = self.lists
        for good in range(GOOD_COUNT):
            held: i64 = 0
            output: i64 = 0
            for seat in range(state.ruleset.players):
                held += state.players[seat].goods[good]
                output += self._output[seat * GOOD_COUNT + good]
            lists.count(held, 8)
            lists.count(output, 8)
            lists.count(self._room[good], _MAX_SHIP_SIZE)
            lists.count(state.goods[good], 8)
            lists.count(state.face_up[good], 3)
        lists.members(kinds_in(state.aboard), GOOD_COUNT)
        lists.count(size(kinds_in(state.aboard)), 3)
        lists.members(kinds_in(state.trading_house), GOOD_COUNT)
        lists.count(total(state.trading_house), 4)
        lists.count(state.quarries, 4)


def _describe_offers(lists: FeatureLists, state: State) -> None:
    """Write what is on offer: buildings, roles, and the kind of decision under way."""
    owned: i64 = 0
    for player in state.players:
        owned |= player.city
    lists.members(state.for_sale, _TRAINED_PLACES)
    lists.members(state.for_sale & owned, _TRAINED_PLACES)
    lists.members(state.free_roles, _TRAINED_ROLES)
    for role in range(_TRAINED_ROLES):
        lists.count(state.role_doubloons[role], 4)
    # The verb of the first legal move tells the network which step this is.
    lists.members(bit(state.legal_move(0) >> 6), _TRAINED_VERBS)
    lists.members(bit(state.drawn + 1) >> 1, GOOD_COUNT)
    lists.count(state.owed, 3)


def _describe_estate(lists: FeatureLists, player: Player) -> None:
    """Write `player`'s tiles, free spaces and workers."""
    for tile in range(TILE_COUNT):
        lists.count(player.tiles[tile], 6)
    lists.count(player.workers_on(QUARRY), 4)
    lists.count(player.free_island, 11)
    lists.count(player.free_city, CITY_SPACES)
    lists.count(player.workers, 24)
    lists.count(player.workers_on(SAN_JUAN), 5)
    lists.count(player.empty_circles(player.vacant), 10)
    lists.count(player.nobles, 10)
    lists.members(player.occupied & ~player.off, _TRAINED_PLACES)
    nobles: i64 = 0
    if player.nobles > 0:
        nobles = player.places_with(True)
    lists.members(nobles & player.city, _TRAINED_PLACES)


def _describe_turn(lists: FeatureLists, state: State, player: Player, seat: i64) -> None:
    """Write `player`'s city, what it has done in this phase, and when its turns come."""
    city = player.city
    named: i64 = 0
    loaded: i64 = 0
    if seat == state.seat:
        named = state.kinds
        loaded = state.small_wharf_load
        if state.buying != NONE:
            city |= bit(state.buying)
    lists.members(city, _TRAINED_PLACES)
    lists.members(named, GOOD_COUNT)
    lists.count(loaded, 8)
    lists.members(player.used, _TRAINED_PLACES)
    lists.count(player.library_spent, 1)
    lists.count(seat == state.chooser and state.chooser_has_loaded, 1)
    lists.members(bit(_part_in_phase(state, seat)), (_BETWEEN_PHASES + 1) * _PARTS_PER_PHASE)
    lists.count(_picks_before(state, seat), 8)
    lists.count(_seats_after(state, state.governor, seat), MAX_PLAYERS - 1)
    lists.count(_seats_after(state, state.seat, seat), MAX_PLAYERS - 1)


def _describe_purchases(lists: FeatureLists, state: State, player: Player) -> None:
    """Write what `player` could buy."""
    lists.count(player.doubloons + player.workers_on(QUARRY), 20)
    lists.count(_best_bonus(player, LARGE & state.for_sale & builder.fitting(player)), 12)
    lists.count(_highest_column(builder.affordable(state, player, False)), LARGE_COLUMN)
    lists.count(_highest_column(builder.affordable(state, player, True)), LARGE_COLUMN)


def _describe_clock(lists: FeatureLists, state: State) -> None:
    """Write how near the game is to each of its endings."""
    free_city = CITY_SPACES
    doubloons: i64 = 0
    empty_circles: i64 = 0
    players = state.ruleset.players
    for seat in range(players):
        player = settled(state, seat)
        free_city = min(free_city, player.free_city)
        doubloons += player.doubloons
        empty_circles += player.empty_circles(ALL_BUILDINGS)
    lists.count(state.round, 20)
    lists.count(state.ruleset.setup.roles_a_round - state.taken_count, 6)
    lists.count(state.endings, 1)
    lists.count(state.colonists // players, 20)
    lists.count(state.colonists, 16)
    lists.count(state.colonist_ship + state.noble_ship, 12)
    lists.count(empty_circles, 12)
    lists.count(state.nobles // 2, 10)
    lists.count(state.chips // players, 25)
    lists.count(state.chips, 24)
    lists.count(free_city, CITY_SPACES)
    lists.count(doubloons // players, 10)
