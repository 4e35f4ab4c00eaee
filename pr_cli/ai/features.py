"""What the network sees of a state: a list of features for the table, and one for each player.

Nothing here looks at the order of the stack. A change to the features needs newly trained weights.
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
_FULL_SHIP: Final[i64] = SETUPS[MAX_PLAYERS].ships[-1]
_STORAGE: Final[i64] = PROSPECTOR + 1
_BETWEEN_PHASES: Final[i64] = PROSPECTOR + 2
_PARTS: Final[i64] = 6
# How many place ids, roles and verbs the shipped weights know. These are not the core's counts:
# whatever is added to the game later is left out of the features, so the weights still fit.
_TRAINED_PLACES: Final[i64] = 52
_TRAINED_ROLES: Final[i64] = 8
_TRAINED_VERBS: Final[i64] = 26
_LONGEST_LEAD: Final[i64] = 20
_COST_CHANGES: Final = vec[i64]([-3, -1, 1, 3])


class FeatureLists:
    """The table's list, then each player's, MAX_FEATURES apart.

    A feature is a count or a bit set. The network reads a count as at least 0 and at most its
    limit. A set's limit is minus its width.
    """

    def __init__(self) -> None:
        self.values = vec[i64]([0] * ((1 + MAX_PLAYERS) * MAX_FEATURES))
        self.limits = self.values[:]
        self._next: i64 = 0

    def begin(self, number: i64) -> None:
        self._next = number * MAX_FEATURES

    def count(self, value: i64, limit: i64) -> None:
        index = self._next
        self.values[index] = value
        self.limits[index] = limit
        self._next = index + 1

    def members(self, members: i64, width: i64) -> None:
        self.count(members, -width)


def plant_circles(player: Player, good: i64) -> i64:
    circles: i64 = 0
    plants = PLANTS_FOR[good] & player.city & ~player.off
    while plants:
        circles += player.circles_on(first(plants))
        plants = rest(plants)
    return circles


def _unclaimed_bonus(player: Player) -> i64:
    points: i64 = 0
    buildings = LARGE & player.vacant
    while buildings:
        points += scoring.bonus_of(player, first(buildings))
        buildings = rest(buildings)
    return points


def _best_bonus(player: Player, buildings: i64) -> i64:
    best: i64 = 0
    while buildings:
        best = max(best, scoring.bonus_of(player, first(buildings)))
        buildings = rest(buildings)
    return best


def _best_sale(player: Player, kinds: i64) -> i64:
    """One more than the price, or 0 with nothing to sell. The later kind is the dearer."""
    if kinds == 0:
        return 0
    while rest(kinds):
        kinds = rest(kinds)
    return trader.sale_price(player, first(kinds), False) + 1


def _highest_column(buildings: i64) -> i64:
    column: i64 = LARGE_COLUMN
    while column > 0 and buildings & IN_COLUMN[column] == 0:
        column -= 1
    return column


def _seats_after(state: State, origin: i64, seat: i64) -> i64:
    return seat - origin if seat >= origin else seat - origin + state.ruleset.players


def _part_in_phase(state: State, seat: i64) -> i64:
    """One id for the phase, whether the seat has acted, acts or waits, and whether it chose."""
    phase = min(state.role, PROSPECTOR)
    if state.role == NONE:
        phase = _BETWEEN_PHASES
    elif state.step is storage.KEEP:
        phase = _STORAGE
    part = phase * _PARTS
    if seat == state.seat:
        part += 1
    elif _seats_after(state, state.chooser, seat) > _seats_after(state, state.chooser, state.seat):
        part += 2
    return part + 3 if seat == state.chooser else part


def _picks_before(state: State, seat: i64) -> i64:
    """How many roles the others take before this seat's next one."""
    left = state.ruleset.setup.roles_a_round - state.taken_count
    wait = _seats_after(state, chooser_of(state, state.taken_count), seat)
    if wait < left:
        return wait
    return left + _seats_after(state, state.seat_after(state.governor), seat)


def _settled(state: State, seat: i64) -> Player:
    """The player, and while the workers are lifted, as they stood before."""
    if seat == state.seat and state.step is mayor.STAFF:
        stood = state.stood
        if stood:
            return stood
    return state.players[seat]


def lead_of(by_seat: vec[i64], seat: i64) -> i64:
    """A seat's figure less the highest of its rivals'."""
    best = by_seat[1 if seat == 0 else 0]
    for rival in range(len(by_seat)):
        if rival != seat:
            best = max(best, by_seat[rival])
    return by_seat[seat] - best


def _changed_costs(ruleset: Ruleset, change: i64) -> i64:
    """The buildings whose cost has moved at least so far from the printed one."""
    found: i64 = 0
    for building in range(_TRAINED_PLACES):
        if (ruleset.cost[building] - PRINTED_COST[building]) * change >= change * change:
            found |= bit(building)
    return found


class Features:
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
            player = _settled(state, seat)
            lists.begin(1 + seat)
            self._describe_standing(player, seat)
            self._describe_goods(state, player, seat)
            self._describe_neighbours(state, seat)
            _describe_estate(lists, player)
            _describe_turn(lists, state, player, seat)
            _describe_purchases(lists, state, player)

    def _prepare(self, ruleset: Ruleset) -> None:
        self._ruleset = ruleset
        self._costs = vec[i64]([_changed_costs(ruleset, change) for change in _COST_CHANGES])
        self.score_steps = vec[i64]([0] * ruleset.players)
        self._with_bonuses = self.score_steps[:]

    def _take_stock(self, state: State) -> None:
        """Work out what several lists need."""
        for good in range(GOOD_COUNT):
            self._room[good] = captain.most_barrels_taken(state, good, _FULL_SHIP)
        for seat in range(state.ruleset.players):
            player = _settled(state, seat)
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
        lists = self.lists
        lists.count(ruleset.players - 2, 3)
        lists.count(ruleset.nobles, 1)
        lists.count(ruleset.colonists_end_the_game, 1)
        for buildings in self._costs:
            lists.members(buildings, _TRAINED_PLACES)

    def _describe_standing(self, player: Player, seat: i64) -> None:
        lists = self.lists
        score = self.score_steps[seat] // BID_STEPS
        lead = lead_of(self.score_steps, seat) // BID_STEPS
        lists.count(score // 2, 40)
        lists.count(lead + _LONGEST_LEAD, 2 * _LONGEST_LEAD)
        lead = lead_of(self._with_bonuses, seat)
        lists.count(lead + _LONGEST_LEAD, 2 * _LONGEST_LEAD)
        lists.count(self._with_bonuses[seat] - score, 12)
        lists.count(player.chips // 4, 12)
        lists.count(player.doubloons, 24)

    def _describe_goods(self, state: State, player: Player, seat: i64) -> None:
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
        """Of two neighbours who make one kind, the earlier mostly gets to sell or ship it first."""
        made, before = self._kinds_made, (seat or state.ruleset.players) - 1
        self.lists.members(made[seat] & made[state.seat_after(seat)], GOOD_COUNT)
        self.lists.members(made[seat] & made[before], GOOD_COUNT)

    def _describe_supplies(self, state: State) -> None:
        lists = self.lists
        for good in range(GOOD_COUNT):
            held: i64 = 0
            output: i64 = 0
            for seat in range(state.ruleset.players):
                held += state.players[seat].goods[good]
                output += self._output[seat * GOOD_COUNT + good]
            lists.count(held, 8)
            lists.count(output, 8)
            lists.count(self._room[good], _FULL_SHIP)
            lists.count(state.goods[good], 8)
            lists.count(state.face_up[good], 3)
        lists.members(kinds_in(state.aboard), GOOD_COUNT)
        lists.count(size(kinds_in(state.aboard)), 3)
        lists.members(kinds_in(state.trading_house), GOOD_COUNT)
        lists.count(total(state.trading_house), 4)
        lists.count(state.quarries, 4)


def _describe_offers(lists: FeatureLists, state: State) -> None:
    owned: i64 = 0
    for player in state.players:
        owned |= player.city
    lists.members(state.for_sale, _TRAINED_PLACES)
    lists.members(state.for_sale & owned, _TRAINED_PLACES)
    lists.members(state.free_roles, _TRAINED_ROLES)
    for role in range(_TRAINED_ROLES):
        lists.count(state.role_doubloons[role], 4)
    lists.members(bit(state.legal_move(0) >> 6), _TRAINED_VERBS)  # the verb tells the step
    lists.members(bit(state.drawn + 1) >> 1, GOOD_COUNT)
    lists.count(state.owed, 3)


def _describe_estate(lists: FeatureLists, player: Player) -> None:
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
    lists.members(bit(_part_in_phase(state, seat)), (_BETWEEN_PHASES + 1) * _PARTS)
    lists.count(_picks_before(state, seat), 8)
    lists.count(_seats_after(state, state.governor, seat), MAX_PLAYERS - 1)
    lists.count(_seats_after(state, state.seat, seat), MAX_PLAYERS - 1)


def _describe_purchases(lists: FeatureLists, state: State, player: Player) -> None:
    lists.count(player.doubloons + player.workers_on(QUARRY), 20)
    lists.count(_best_bonus(player, LARGE & state.for_sale & builder.fitting(player)), 12)
    lists.count(_highest_column(builder.affordable(state, player, False)), LARGE_COLUMN)
    lists.count(_highest_column(builder.affordable(state, player, True)), LARGE_COLUMN)


def _describe_clock(lists: FeatureLists, state: State) -> None:
    """How near the game is to each of its endings."""
    free_city = CITY_SPACES
    doubloons: i64 = 0
    empty_circles: i64 = 0
    players = state.ruleset.players
    for seat in range(players):
        player = _settled(state, seat)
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
