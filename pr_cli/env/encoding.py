"""Filling in an observation. Compiled, since every step of an environment makes one."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from pr_cli.api.position.writer import is_in_phase
from pr_cli.core.bits import bit, contains, first, rest
from pr_cli.core.components import GOOD_COUNT, NONE, TILE_COUNT
from pr_cli.core.player import Player
from pr_cli.core.state import GAME_OVER, State
from pr_cli.core.tiles import stack_counts
from pr_cli.env.layout import DECISIONS, ONCE_A_PHASE, PLACES, SEAT, SIZE, TABLE

_BLANK: Final = vec[i64]([0] * SIZE)
_FIRST_BUILDING: Final[i64] = TILE_COUNT
_WITH_CELLS: Final[i64] = bit(PLACES) - 1


class _Fields:
    """One block of the cells, written by the names of its fields."""

    def __init__(self, cells: vec[i64], starts: dict[str, int], offset: i64) -> None:
        self.cells = cells
        self._starts = starts
        self._offset = offset

    def start_of(self, field: str) -> i64:
        start: i64 = self._starts[field]
        return self._offset + start

    def put(self, field: str, value: i64, index: i64 = 0) -> None:
        if value != 0:
            self.cells[self.start_of(field) + index] = value

    def flag(self, field: str, is_set: bool, index: i64 = 0) -> None:
        if is_set:
            self.put(field, 1, index)

    def counts(self, field: str, counts: vec[i64]) -> None:
        start = self.start_of(field)
        for index in range(len(counts)):
            self.cells[start + index] = counts[index]

    def members(self, field: str, members: i64) -> None:
        start = self.start_of(field)
        while members:
            self.cells[start + first(members)] = 1
            members = rest(members)


def cells_of(state: State, viewer: i64) -> vec[i64]:
    """`state` is as the viewer sees it."""
    cells = _BLANK[:]
    table = _Fields(cells, TABLE.start, 0)
    _write_round(table, state)
    _write_board(table, state)
    _write_supply(table, state)
    _write_phase(table, state)
    seat = viewer
    for turn in range(state.ruleset.players):
        block = _Fields(cells, SEAT.start, TABLE.size + int(turn) * SEAT.size)
        _write_seat(block, state, seat)
        _write_player(block, state.players[seat])
        seat = state.seat_after(seat)
    return cells


def _write_round(table: _Fields, state: State) -> None:
    table.flag("rules", state.ruleset.nobles, 0)
    table.flag("rules", state.ruleset.balanced, 1)
    table.flag("rules", state.ruleset.open_scores, 2)
    table.put("round", state.round)
    table.members("ending", state.endings)
    if state.step is not GAME_OVER:
        table.put("decision", 1, DECISIONS.index(state.step.decision))
    table.flag("role", state.role != NONE, state.role)
    table.members("free_roles", state.free_roles)
    table.counts("role_doubloons", state.role_doubloons)


def _write_board(table: _Fields, state: State) -> None:
    table.counts("face_up", state.face_up)
    table.counts("unseen", stack_counts(state))
    table.counts("discard", state.discards)
    table.counts("trading_house", state.trading_house)
    table.counts("ship_sizes", state.ruleset.setup.ships)
    for ship in range(len(state.ship_good)):
        good = state.ship_good[ship]
        if good != NONE:
            table.put("ship_loads", state.aboard[good], ship * GOOD_COUNT + good)
    table.put("arriving", state.colonist_ship, 0)
    table.put("arriving", state.noble_ship, 1)


def _write_supply(table: _Fields, state: State) -> None:
    table.counts("supply", vec[i64]([state.colonists, state.nobles, state.chips, state.quarries]))
    table.counts("supply_goods", state.goods)
    start, buildings = table.start_of("copies_left") - _FIRST_BUILDING, state.in_play & _WITH_CELLS
    table.members("in_play", buildings >> _FIRST_BUILDING)
    while buildings:
        table.cells[start + first(buildings)] = state.copies_left(first(buildings))
        buildings = rest(buildings)


def _write_phase(table: _Fields, state: State) -> None:
    table.flag("drawn", state.drawn != NONE, state.drawn)
    has_cell = state.buying != NONE and contains(_WITH_CELLS, state.buying)
    table.flag("buying", has_cell, state.buying - _FIRST_BUILDING)
    table.put("owed", state.owed)
    table.members("paid_with", state.paid_with)
    table.members("kinds", state.kinds)
    table.counts("saved", state.saved)
    table.flag("loading", state.first_turns, 0)
    table.flag("loading", state.chooser_has_loaded, 1)
    table.put("loading", state.idle_turns, 2)
    table.put("loading", state.small_wharf_load, 3)


def _write_seat(block: _Fields, state: State, seat: i64) -> None:
    block.put("seated", 1)
    block.flag("governor", seat == state.governor)
    block.flag("chooser", seat == state.chooser and is_in_phase(state))
    block.flag("deciding", seat == state.seat and state.step is not GAME_OVER)


def _write_player(block: _Fields, player: Player) -> None:
    block.put("doubloons", player.doubloons)
    block.flag("vp_known", not player.chips_are_secret)
    block.put("vp", player.chips)
    block.flag("library_spent", player.library_spent)
    if player.used:
        for index, building in enumerate(ONCE_A_PHASE):
            block.flag("used", contains(player.used, building), index)
    block.counts("goods", player.goods)
    block.counts("island", player.tiles)
    block.members("city", (player.city & _WITH_CELLS) >> _FIRST_BUILDING)
    workers, nobles = block.start_of("workers"), block.start_of("nobles")
    places = player.occupied & _WITH_CELLS
    while places:
        place = first(places)
        block.cells[workers + place] = player.workers_on(place)
        block.cells[nobles + place] = player.nobles_on(place)
        places = rest(places)
