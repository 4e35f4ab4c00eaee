"""Writing a state of the core as a position, which is JSON data.

A `View` gets its attributes from the same functions. This module is compiled, since a bot that is a
separate program is sent a position for every decision.
"""

from typing import Any

from librt.vecs import vec
from mypy_extensions import i64

from pr_cli.core import draft, mayor
from pr_cli.core.bits import ids_in
from pr_cli.core.builder import PAYMENT_NAMES
from pr_cli.core.buildings import BASE_VIOLET, PLACE_NAMES
from pr_cli.core.components import ENDING_NAMES, GOOD_COUNT, NONE, ROLE_NAMES
from pr_cli.core.player import Player
from pr_cli.core.rounds import CHOOSE_ROLE
from pr_cli.core.state import GAME_OVER, PHASE_OVER, State
from pr_cli.core.tiles import stack_counts


def place_names(places: i64) -> list[str]:
    """Return the names, such as "harbor", of the tiles and buildings in the bit set `places`."""
    return [PLACE_NAMES[place] for place in ids_in(places)]


# The next three functions take a `vec[i64]`. They declare it as Any because interpreted code calls
# them too, and mypyc never frees a vec that such code passes for a parameter of that type.


def by_good(given: Any) -> dict[str, int]:
    """Return the counts `given` for each good as a dict by the goods' names, zeros included."""
    counts: vec[i64] = given
    return {PLACE_NAMES[good]: counts[good] for good in range(GOOD_COUNT)}


def by_tile(given: Any) -> dict[str, int]:
    """Return the counts `given` for each tile or good as a dict by name, without the zeros."""
    counts: vec[i64] = given
    return {PLACE_NAMES[tile]: counts[tile] for tile in range(len(counts)) if counts[tile] > 0}


def listed(given: Any) -> list[str]:
    """Return a list with the name of each good as many times as the count `given` for it."""
    counts: vec[i64] = given
    return [PLACE_NAMES[good] for good in range(GOOD_COUNT) for _ in range(counts[good])]


def colonists_of(player: Player) -> dict[str, int]:
    """Return the number of `player`'s colonists on each place that has any, by the place's name."""
    places = ids_in(player.places_with(False))
    return {PLACE_NAMES[place]: player.colonists_on(place) for place in places}


def nobles_of(player: Player) -> dict[str, int]:
    """Return the number of `player`'s nobles on each place that has any, by the place's name."""
    places = ids_in(player.places_with(True))
    return {PLACE_NAMES[place]: player.nobles_on(place) for place in places}


def rules_of(state: State) -> dict[str, Any]:
    """Return the `rules` of a position. Drafted or random buildings are listed once known."""
    violet = state.in_play & draft.DRAFTABLE
    buildings: object = "base" if violet == BASE_VIOLET else place_names(violet)
    rules: dict[str, Any] = {
        "buildings": "draft" if draft.is_under_way(state) else buildings,
        "nobles": state.ruleset.nobles,
        "balanced": state.ruleset.balanced,
        "open_scores": state.ruleset.open_scores,
    }
    if state.ruleset.house:
        rules["house"] = dict(state.ruleset.house)
    return rules


def endings_of(state: State) -> list[str]:
    """Return the names of the conditions for the game's end that `state` has triggered."""
    return [ENDING_NAMES[ending] for ending in ids_in(state.endings)]


def roles_of(state: State) -> dict[str, int]:
    """Return the doubloons on each role of the game."""
    roles = ids_in(state.ruleset.roles)
    return {ROLE_NAMES[role]: state.role_doubloons[role] for role in roles}


def taken_roles(state: State) -> list[str]:
    """Return the names of the roles taken in this round, in the order in which they were taken."""
    return [ROLE_NAMES[state.taken[pick]] for pick in range(state.taken_count)]


def spent_libraries(state: State) -> list[int]:
    """Return the seats that have used their library in this round of a game of two."""
    return [seat for seat in range(state.ruleset.players) if state.players[seat].library_spent]


def ships_of(state: State) -> list[dict[str, Any]]:
    """Return the `ships` of a position: each cargo ship's size, good and number of barrels."""
    ships: list[dict[str, Any]] = []
    sizes = state.ruleset.setup.ships
    for ship in range(len(sizes)):
        good = state.ship_good[ship]
        if good == NONE:
            ships.append({"size": sizes[ship], "good": None, "load": 0})
        else:
            ships.append(
                {"size": sizes[ship], "good": PLACE_NAMES[good], "load": state.aboard[good]}
            )
    return ships


def supply_of(state: State) -> dict[str, Any]:
    """Return the `supply` of a position: what is left of the workers, chips and other pieces."""
    in_play = ids_in(state.in_play)
    return {
        "colonists": state.colonists,
        "nobles": state.nobles,
        "vp": state.chips,
        "quarries": state.quarries,
        "goods": by_good(state.goods),
        "buildings": {PLACE_NAMES[building]: state.copies_left(building) for building in in_play},
    }


def player_of(player: Player) -> dict[str, Any]:
    """Return `player` as an item of a position's `players`. Secret chips are written as None."""
    return {
        "doubloons": player.doubloons,
        "vp": None if player.chips_are_secret else player.chips,
        "goods": by_good(player.goods),
        "island": by_tile(player.tiles),
        "city": place_names(player.city),
        "off": place_names(player.off),
        "colonists": colonists_of(player),
        "nobles": nobles_of(player),
    }


def _step_memory(state: State) -> dict[str, Any]:
    """Return the keys of `phase` for what the step under way remembers, without empty ones."""
    stood = state.stood if state.step is mayor.STAFF else None
    memory: dict[str, Any] = {
        "resume": state.resume.name if state.resume is not PHASE_OVER else None,
        "drafted": place_names(state.in_play & draft.DRAFTABLE if state.step is draft.PICK else 0),
        "drawn": PLACE_NAMES[state.drawn] if state.drawn != NONE else None,
        "stood": {"colonists": colonists_of(stood), "nobles": nobles_of(stood)} if stood else None,
        "buying": PLACE_NAMES[state.buying] if state.buying != NONE else None,
        "owed": state.owed,
        "paid_with": [PAYMENT_NAMES[payment] for payment in ids_in(state.paid_with)],
        "kinds": place_names(state.kinds),
        "saved": by_tile(state.saved),
        "small_wharf_load": state.small_wharf_load,
        "first_turns": state.first_turns,
        "chooser_has_loaded": state.chooser_has_loaded,
        "idle_turns": state.idle_turns,
    }
    return {key: value for key, value in memory.items() if value}


def is_in_phase(state: State) -> bool:
    """Return whether `state` is in a phase, and so neither at a choice of role nor over.

    The draft counts as a phase with no role. So does the last chance to move a guesthouse's
    workers, just before the scoring.
    """
    return state.step is not CHOOSE_ROLE and state.step is not GAME_OVER


def _phase(state: State) -> dict[str, Any]:
    """Return the `phase` of a position: the role, who acts, the step and what it remembers."""
    phase: dict[str, Any] = {
        "role": ROLE_NAMES[state.role] if state.role != NONE else None,
        "chooser": state.chooser,
        "used": [place_names(player.used) for player in state.players],
        "seat": state.seat,
        "step": state.step.name,
    }
    phase.update(_step_memory(state))
    return phase


def write_position(state: State, with_stack: bool) -> dict[str, Any]:
    """Return `state` as a position.

    If `with_stack`, it has the stack of tiles in order. Otherwise it has only the stack's counts,
    as `unseen`, which suits a state whose secrets core/visibility.py has removed.
    """
    position: dict[str, Any] = {
        "format": state.ruleset.format.number,
        "rules": rules_of(state),
        "round": state.round,
        "governor": state.governor,
        "ending": endings_of(state),
        "over": state.step is GAME_OVER,
        "roles": roles_of(state),
        "taken": taken_roles(state),
        "library_spent": spent_libraries(state),
        "face_up": listed(state.face_up),
    }
    if with_stack:
        top_first = range(state.stack_size - 1, -1, -1)
        position["stack"] = [PLACE_NAMES[int(state.stack[index])] for index in top_first]
    else:
        position["unseen"] = by_good(stack_counts(state))
    position["discard"] = listed(state.discards)
    position["ships"] = ships_of(state)
    position["trading_house"] = listed(state.trading_house)
    position["colonist_ship"] = state.colonist_ship
    position["noble_ship"] = state.noble_ship
    position["supply"] = supply_of(state)
    # These two keys are left out when empty, and are not inside a player or the phase. Programs
    # written for format 1 pass those objects on whole to a reader that refuses unknown keys.
    if mayor_off := [seat for seat, player in enumerate(state.players) if player.mayor_is_off]:
        position["mayor_off"] = mayor_off
    if produced := by_tile(state.produced):
        position["produced"] = produced
    position["players"] = [player_of(player) for player in state.players]
    if is_in_phase(state):
        position["phase"] = _phase(state)
    return position
