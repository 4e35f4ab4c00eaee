"""Reading a position, which is JSON data, into a state of the core.

An impossible position is refused with a ValueError that names the key and the cause. The parts are
read in a fixed order, because each is checked against those before it: the supply, for example, can
hold only what the players and the ships leave over.
"""

from collections.abc import Mapping
from typing import Any

from pr_cli.api.position.phase import PHASE_KEYS, read_draft, read_phase
from pr_cli.api.position.players import MAX_AMOUNT, PLAYER_KEYS, read_player
from pr_cli.api.position.steps import PRODUCING
from pr_cli.api.position.supplies import read_supplies, read_tiles
from pr_cli.api.rules import Rules, read_rules, ruleset_of, violet_buildings
from pr_cli.core import draft, flow, rounds, tiles
from pr_cli.core.bits import contains, set_of
from pr_cli.core.components import (
    ENDING_NAMES,
    FULL_CITY,
    GOOD_NAMES,
    LAST_ROUND,
    NONE,
    ROLE_NAMES,
    ROUND_LIMIT,
    TRADING_HOUSE_SPACES,
)
from pr_cli.core.formats import FIRST_FORMAT, NEWEST_FORMAT
from pr_cli.core.new_game import lay_out_buildings
from pr_cli.core.player_counts import SETUPS
from pr_cli.core.rng import seeded
from pr_cli.core.state import GAME_OVER, State
from pr_cli.util.fields import Field
from pr_cli.util.spelling import canonical

_KEYS = (
    *("format", "rules", "round", "governor", "ending", "over", "roles", "taken", "library_spent"),
    *("face_up", "stack", "unseen", "discard", "ships", "trading_house"),
    *("colonist_ship", "noble_ship", "supply", "mayor_off", "produced", "players", "phase"),
)


def _format_key(data: Mapping[Any, Any]) -> Any:
    """Return the key "format" as `data` spells it, which may differ in case, for example."""
    return next((key for key in data if canonical(str(key)) == "format"), "format")


def with_format(data: Any, format: int) -> Any:
    """Return the position `data`, with `format` filled in if it states none.

    A position with no format follows the newest rules, so code that stores one calls this to keep
    its meaning fixed. If `data` is not a position, such as None, it is returned as it is.
    """
    if not isinstance(data, Mapping) or data.get(key := _format_key(data)) is not None:
        return data
    return {"format": format} | {name: value for name, value in data.items() if name != key}


def stated_format(data: object) -> int:
    """Return the format of the position `data`, which is the newest if it states none.

    This is read first, since a newer format may well have keys that we do not know.
    """
    if not isinstance(data, Mapping):
        Field(data).expected("a position, which is an object with a list of players")
    field = Field(data.get(_format_key(data)), "format")
    field.format_up_to(NEWEST_FORMAT, NEWEST_FORMAT)
    return field.integer(FIRST_FORMAT, NEWEST_FORMAT, NEWEST_FORMAT)


def _read_round(state: State, fields: dict[str, Field]) -> None:
    """Read the round, the governor, the endings and the roles from `fields` into `state`.

    This also reads which seats have spent their library, or have switched off their privilege as
    mayor.
    """
    setup, last_seat = state.ruleset.setup, state.ruleset.players - 1
    state.round = fields["round"].integer(1, LAST_ROUND, 1)
    state.governor = fields["governor"].integer(0, last_seat, 0)
    state.endings = set_of(fields["ending"].ids(ENDING_NAMES, "ending"))
    if contains(state.endings, ROUND_LIMIT) and state.round < LAST_ROUND:
        fields["ending"].refuse(f"round-limit comes only in round {LAST_ROUND}")
    if any(player.free_city == 0 for player in state.players):
        state.trigger(FULL_CITY)
    for seat in fields["library_spent"].items():
        if state.ruleset.players > 2:
            seat.refuse("a library is spent only in a game of two")
        state.players[seat.integer(0, last_seat)].library_spent = True
    for seat in fields["mayor_off"].items():
        if not state.ruleset.format.mayor_may_decline:
            seat.refuse(f"format {state.ruleset.format.number} has no such switch")
        state.players[seat.integer(0, last_seat)].mayor_is_off = True

    for role, entry in fields["roles"].entries(ROLE_NAMES, "role").items():
        state.role_doubloons[role] = entry.integer(0, MAX_AMOUNT, 0)
        if state.role_doubloons[role] and not contains(state.ruleset.roles, role):
            entry.refuse(f"{state.ruleset.players} players do not use this role")
    taken = fields["taken"].distinct_ids(ROLE_NAMES, "role")
    if len(taken) > setup.roles_a_round:
        fields["taken"].refuse(f"{len(taken)} roles, but a round has {setup.roles_a_round}")
    for role in taken:
        if not contains(state.ruleset.roles, role):
            fields["taken"].refuse(f"{state.ruleset.players} players have no {ROLE_NAMES[role]}")
        rounds.mark_taken(state, role)


def _read_ships(state: State, field: Field) -> None:
    sizes = list(state.ruleset.setup.ships)
    seen = set()
    for item in field.items():
        ship = item.record(("size", "good", "load"))
        size = ship["size"].integer(0, MAX_AMOUNT)
        if size not in sizes or size in seen:
            ship["size"].refuse(f"this game has one ship of each of the sizes {sizes}")
        seen.add(size)
        load = ship["load"].integer(0, size, 0)
        if ship["good"].given != (load > 0):
            item.refuse("a ship has both a good and a load, or neither")
        if load > 0:
            good = ship["good"].id(GOOD_NAMES, "good")
            if state.aboard[good] > 0:
                ship["good"].refuse(f"two ships carry {GOOD_NAMES[good]}")
            state.ship_good[sizes.index(size)] = good
            state.aboard[good] = load


def _read_trading_house(state: State, field: Field) -> None:
    barrels = field.ids(GOOD_NAMES, "good")
    if len(barrels) > TRADING_HOUSE_SPACES:
        field.refuse(f"{len(barrels)} barrels, but it holds {TRADING_HOUSE_SPACES}")
    for good in barrels:
        state.trading_house[good] += 1


def _read_produced(state: State, field: Field) -> None:
    """Read from `field` the barrels that the craftsman's chooser has produced in this phase.

    A specialty-factory needs them to pay for an extra barrel.
    """
    produced = list(state.produced)
    for good, entry in field.entries(GOOD_NAMES, "good").items():
        produced[good] = entry.integer(0, state.ruleset.setup.barrels[good], 0)
        if produced[good] and not contains(state.kinds, good):
            entry.refuse("the craftsman has produced none")
    if any(produced) and state.step not in PRODUCING and state.resume not in PRODUCING:
        field.refuse("this does not belong to the step under way")
    state.set_produced(produced)


def _share_hidden_chips(state: State, players: list[Field]) -> None:
    """Share the chips that are not accounted for evenly among the `players` whose `vp` is null.

    The position of a view has null there for each seat whose chips are secret.
    """
    hidden = [
        player
        for player, field in zip(state.players, players, strict=True)
        if isinstance(field.value, Mapping) and field.value.get("vp", 0) is None
    ]
    known = state.chips + sum(player.chips for player in state.players)
    for index, player in enumerate(hidden):
        player.chips = (max(0, state.ruleset.chips - known) + index) // len(hidden)


def _start_play(state: State, fields: dict[str, Field], at_decision: bool) -> None:
    """Make the last checks on `state`, and bring it to a decision or to the game's end.

    `at_decision` says that the position names its step, so that play resumes exactly there.
    """
    if fields["over"].flag():
        if state.endings == 0 or fields["phase"].given or state.step is draft.PICK:
            fields["over"].refuse("a game that is over has an ending and no phase")
        state.step = GAME_OVER
    if state.buying != NONE and state.copies_left(state.buying) == 0:
        fields["phase"].refuse("no copy is left of the building that is being paid for")
    if state.step.is_chance:
        is_wanted = state.step is tiles.DRAW_TILE or tiles.missing_from_row(state) > 0
        if state.stack_size == 0 or not is_wanted:
            fields["phase"].refuse("no tile is to be turned up")
    if at_decision:
        flow.resume_decision(state)
    else:
        flow.advance(state)


def read_position(data: object, seed: int, tiles_are_told: bool = False) -> tuple[State, Rules]:
    """Return the state at the position `data`, and its rules.

    `seed` shuffles the tiles whose order the position leaves open.
    """
    format = stated_format(data)
    fields = Field(data).record(_KEYS)
    rules = read_rules(fields["rules"], format)
    players = fields["players"].items()
    if len(players) not in SETUPS:
        fields["players"].refuse(f"expected {min(SETUPS)} to {max(SETUPS)}, found {len(players)}")
    phase = fields["phase"].record(PHASE_KEYS)

    state = State(ruleset_of(len(players), rules), seeded(seed))
    state.tiles_are_told = tiles_are_told
    lay_out_buildings(state, violet_buildings(rules))
    if state.step is draft.PICK:
        read_draft(state, phase)
    for player, field in zip(state.players, players, strict=True):
        read_player(state, player, field.record(PLAYER_KEYS))
    _read_round(state, fields)
    _read_ships(state, fields["ships"])
    _read_trading_house(state, fields["trading_house"])
    read_phase(state, phase)
    _read_produced(state, fields["produced"])
    read_supplies(state, fields)
    read_tiles(state, fields)
    _share_hidden_chips(state, players)
    _start_play(state, fields, at_decision=phase["step"].given)
    return state, rules
