"""Filling in observations and masks. Compiled, since every step of an environment makes them.

An observation is an array of bytes, called *cells*, at the offsets in layout.py. The helpers here
write into `cells` from the offset `at`. Anything that the layout has no cells for is left out.

For speed this module reads a game's live state, secrets included. So it has to ask visibility.py
what the viewer may know.
"""

from typing import Final

from librt.vecs import append, extend, vec
from mypy_extensions import i64, u8

from pr_cli.api.position.writer import is_in_phase
from pr_cli.core.bits import bit, contains, first, rest
from pr_cli.core.buildings import SAN_JUAN
from pr_cli.core.components import GOOD_COUNT, NONE, TILE_COUNT
from pr_cli.core.moves import PASS
from pr_cli.core.player import Player
from pr_cli.core.state import GAME_OVER, State
from pr_cli.core.tiles import stack_counts
from pr_cli.core.visibility import sees_chips
from pr_cli.env import layout
from pr_cli.env.actions import ACTION_BY_CODE, ACTIONS

_ACTION_BY_CODE: Final = ACTION_BY_CODE
_NO_CELLS: Final = vec[u8](bytes(layout.SIZE))
_NO_ACTIONS: Final = vec[u8](bytes(len(ACTIONS)))
_HIGHEST: Final[i64] = layout.HIGHEST
_DECISIONS: Final[dict[str, int]] = {name: at for at, name in enumerate(layout.DECISIONS)}
_ONCE_A_PHASE: Final = vec[i64](layout.ONCE_A_PHASE)
_FIRST_BUILDING: Final[i64] = TILE_COUNT
_PLACES_WITH_CELLS: Final[i64] = bit(layout.PLACES) - 1
_ROLES_WITH_CELLS: Final[i64] = (1 << layout.ROLES) - 1
_ENDINGS_WITH_CELLS: Final[i64] = (1 << layout.ENDINGS) - 1
_PAYMENTS_WITH_CELLS: Final[i64] = (1 << layout.PAYMENTS) - 1


def cells_of(state: State, seat: i64, viewer: i64) -> vec[u8]:
    """Return the observation of `state` with `seat` first, then the others in turn order.

    `viewer` decides whose chips are shown, and is either that seat or EVERYONE.
    """
    cells = _NO_CELLS[:]
    _write_round(cells, state)
    _write_board(cells, state)
    _write_supply(cells, state)
    _write_phase(cells, state)
    at = layout.TABLE_SIZE
    for _turn in range(state.ruleset.players):
        _write_seat(cells, at, state, seat, viewer)
        _write_player(cells, at, state.players[seat])
        at += layout.SEAT_SIZE
        seat = state.seat_after(seat)
    return cells


def note_placement(cells: vec[u8], player: Player, place: i64) -> None:
    """Update `player`'s own observation `cells` after it has put one worker on `place`.

    Nothing else may have changed. This is much quicker than a new observation.
    """
    _write_workers(cells, layout.TABLE_SIZE, player, bit(place) | bit(SAN_JUAN))


def with_mask(masks: vec[u8], state: State) -> vec[u8]:
    """Return `masks` with the mask of `state` appended: 1 for each legal action, 0 for others."""
    at = len(masks)
    masks = extend(masks, _NO_ACTIONS)
    for index in range(state.legal_count):
        masks[at + _ACTION_BY_CODE[state.legal_move(index)]] = 1
    return masks


class Rows:
    """The observations, masks and seats of several decisions, as three flat arrays."""

    def __init__(self, capacity: i64) -> None:
        self.cells = vec[u8](capacity=capacity * layout.SIZE)
        self.masks = vec[u8](capacity=capacity * len(_NO_ACTIONS))
        self.seats = vec[i64](capacity=capacity)

    def add_decision(self, state: State) -> None:
        """Append a row for the seat that is to decide in `state`."""
        self.add(cells_of(state, state.seat, state.seat), state, state.seat)

    def add(self, cells: vec[u8], state: State, seat: i64) -> None:
        """Append a row with the observation `cells`, the mask of `state`, and `seat`.

        The mask of a finished game allows `pass`, so that a batch has an action for every game.
        """
        self.cells = extend(self.cells, cells)
        self.seats = append(self.seats, seat)
        self.masks = with_mask(self.masks, state)
        if state.legal_count == 0:
            self.masks[len(self.masks) - len(_NO_ACTIONS) + _ACTION_BY_CODE[PASS]] = 1


def _put(cells: vec[u8], at: i64, value: i64) -> None:
    """Write `value` to the cell `at`, capped at the highest value that a cell holds."""
    cells[at] = u8(min(value, _HIGHEST))


def _counts(cells: vec[u8], at: i64, counts: vec[i64]) -> None:
    """Write `counts` to the cells from `at` on."""
    for count in counts:
        _put(cells, at, count)
        at += 1


def _members(cells: vec[u8], at: i64, members: i64) -> None:
    """Write 1 to the cell `at` + id for each id in the set `members`."""
    while members:
        cells[at + first(members)] = 1
        members = rest(members)


def _write_round(cells: vec[u8], state: State) -> None:
    _put(cells, layout.RULES, state.ruleset.nobles)
    _put(cells, layout.RULES + 1, state.ruleset.balanced)
    _put(cells, layout.RULES + 2, state.ruleset.open_scores)
    _put(cells, layout.ROUND, state.round)
    _members(cells, layout.ENDING, state.endings & _ENDINGS_WITH_CELLS)
    decision = _DECISIONS.get(state.step.decision)
    if decision is not None:
        cells[layout.DECISION + decision] = 1
    if 0 <= state.role < layout.ROLES:
        cells[layout.ROLE + state.role] = 1
    _members(cells, layout.FREE_ROLES, state.free_roles & _ROLES_WITH_CELLS)
    for role in range(i64(layout.ROLES)):
        _put(cells, layout.ROLE_DOUBLOONS + role, state.role_doubloons[role])


def _write_board(cells: vec[u8], state: State) -> None:
    _counts(cells, layout.FACE_UP, state.face_up)
    _counts(cells, layout.UNSEEN, stack_counts(state))
    _counts(cells, layout.DISCARD, state.discards)
    _counts(cells, layout.TRADING_HOUSE, state.trading_house)
    _counts(cells, layout.SHIP_SIZES, state.ruleset.setup.ships)
    for ship in range(len(state.ship_good)):
        good = state.ship_good[ship]
        if good != NONE:
            _put(cells, layout.SHIP_LOADS + ship * GOOD_COUNT + good, state.aboard[good])
    _put(cells, layout.ARRIVING, state.colonist_ship)
    _put(cells, layout.ARRIVING + 1, state.noble_ship)


def _write_supply(cells: vec[u8], state: State) -> None:
    _put(cells, layout.SUPPLY, state.colonists)
    _put(cells, layout.SUPPLY + 1, state.nobles)
    _put(cells, layout.SUPPLY + 2, state.chips)
    _put(cells, layout.SUPPLY + 3, state.quarries)
    _counts(cells, layout.SUPPLY_GOODS, state.goods)
    in_play, copies = layout.IN_PLAY - _FIRST_BUILDING, layout.COPIES_LEFT - _FIRST_BUILDING
    buildings = state.in_play & _PLACES_WITH_CELLS
    while buildings:
        building = first(buildings)
        cells[in_play + building] = 1
        cells[copies + building] = u8(state.copies_left(building))
        buildings = rest(buildings)


def _write_phase(cells: vec[u8], state: State) -> None:
    if state.drawn != NONE:
        cells[layout.DRAWN + state.drawn] = 1
    if state.buying != NONE and contains(_PLACES_WITH_CELLS, state.buying):
        cells[layout.BUYING + state.buying - _FIRST_BUILDING] = 1
    _put(cells, layout.OWED, state.owed)
    _members(cells, layout.PAID_WITH, state.paid_with & _PAYMENTS_WITH_CELLS)
    _members(cells, layout.KINDS, state.kinds)
    _counts(cells, layout.SAVED, state.saved)
    _put(cells, layout.LOADING, state.first_turns)
    _put(cells, layout.LOADING + 1, state.chooser_has_loaded)
    _put(cells, layout.LOADING + 2, state.idle_turns)
    _put(cells, layout.LOADING + 3, state.small_wharf_load)


def _write_seat(cells: vec[u8], at: i64, state: State, seat: i64, viewer: i64) -> None:
    cells[at + layout.SEATED] = 1
    _put(cells, at + layout.GOVERNOR, seat == state.governor)
    _put(cells, at + layout.CHOOSER, seat == state.chooser and is_in_phase(state))
    _put(cells, at + layout.DECIDING, seat == state.seat and state.step is not GAME_OVER)
    if sees_chips(state, viewer, seat):
        cells[at + layout.VP_KNOWN] = 1
        _put(cells, at + layout.VP, state.players[seat].chips)


def _write_player(cells: vec[u8], at: i64, player: Player) -> None:
    _put(cells, at + layout.DOUBLOONS, player.doubloons)
    _put(cells, at + layout.LIBRARY_SPENT, player.library_spent)
    if player.used:
        for index in range(len(_ONCE_A_PHASE)):
            _put(cells, at + layout.USED + index, contains(player.used, _ONCE_A_PHASE[index]))
    _counts(cells, at + layout.GOODS, player.goods)
    _counts(cells, at + layout.ISLAND, player.tiles)
    _members(cells, at + layout.CITY - _FIRST_BUILDING, player.city & _PLACES_WITH_CELLS)
    _write_workers(cells, at, player, player.occupied)


def _write_workers(cells: vec[u8], at: i64, player: Player, places: i64) -> None:
    """Write the workers and nobles on the set `places` into the seat's block, from `at`."""
    workers, has_nobles = at + layout.WORKERS, player.nobles > 0
    places &= _PLACES_WITH_CELLS
    while places:
        place = first(places)
        cells[workers + place] = u8(player.workers_on(place))
        if has_nobles:
            cells[at + layout.NOBLES + place] = u8(player.nobles_on(place))
        places = rest(places)
