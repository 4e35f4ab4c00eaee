"""Reading the phase in progress of a position."""

from pr_cli.core import (
    builder,
    captain,
    craftsman,
    draft,
    guests,
    mayor,
    prospector,
    rounds,
    settler,
    storage,
    tiles,
    trader,
)
from pr_cli.core.bits import bit, contains, set_of
from pr_cli.core.buildings import PLACE_NAMES
from pr_cli.core.components import GOOD_NAMES, NONE, PROSPECTOR, ROLE_NAMES
from pr_cli.core.player import Player
from pr_cli.core.state import State, Step
from pr_cli.fields import Field
from pr_cli.position.players import read_buildings, read_workers

_DECISIONS = (
    draft.PICK,
    guests.MOVE_GUESTS,
    tiles.LAY_DRAWN_TILE,
    settler.SETTLE,
    settler.SECOND_TILE,
    settler.HUNT,
    mayor.ARRIVE,
    mayor.STAFF,
    builder.BUY,
    builder.PAY,
    craftsman.FIRST_EXTRA,
    craftsman.SECOND_EXTRA,
    trader.TRADE,
    trader.DEAL_IN_LAND,
    captain.SUPPLY_THE_CROWN,
    captain.LOAD,
    captain.LOAD_SMALL_WHARF,
    storage.KEEP,
)
# The steps that interrupt another, and those that they can interrupt.
_INTERRUPTS: dict[Step, tuple[Step, ...]] = {
    tiles.LAY_DRAWN_TILE: (settler.SETTLE, trader.DEAL_IN_LAND),
    guests.MOVE_GUESTS: (
        settler.SETTLE,
        mayor.OPEN,
        builder.BUY,
        craftsman.PRODUCE,
        trader.TRADE,
        captain.FIRST_TURN,
        storage.KEEP,
        prospector.PROSPECT,
        rounds.LAST_CALL,
    ),
}
_LOADING = (captain.FIRST_TURN, captain.SUPPLY_THE_CROWN, captain.LOAD, captain.LOAD_SMALL_WHARF)
_PRODUCING = (craftsman.PRODUCE, craftsman.FIRST_EXTRA, craftsman.SECOND_EXTRA)
# What a step may remember, and the steps that do.
_MEMORY: dict[str, tuple[Step, ...]] = {
    "resume": tuple(_INTERRUPTS),
    "drafted": (draft.PICK,),
    "drawn": (tiles.LAY_DRAWN_TILE,),
    "stood": (mayor.STAFF,),
    "buying": (builder.PAY,),
    "owed": (builder.PAY,),
    "paid_with": (builder.PAY,),
    "kinds": (*_PRODUCING, captain.SUPPLY_THE_CROWN, storage.KEEP),
    "saved": (storage.KEEP,),
    "small_wharf_load": (captain.LOAD_SMALL_WHARF,),
    "first_turns": _LOADING,
    "chooser_has_loaded": _LOADING,
    "idle_turns": _LOADING,
}
PHASE_KEYS = ("role", "chooser", "used", "seat", "step", *_MEMORY)


def read_draft(state: State, fields: dict[str, Field]) -> None:
    """Bring the buildings drafted so far into play, before the players are read."""
    picks = read_buildings(fields["drafted"], draft.DRAFTABLE, "never drafted")
    for building in picks:
        if not contains(draft.candidates(state.in_play), building):
            fields["drafted"].refuse(f"the board has no place for {PLACE_NAMES[building]}")
        draft.bring_into_play(state, bit(building))
    state.seat = len(picks) % state.options.players


def _read_step(field: Field, steps: tuple[Step, ...]) -> Step:
    return steps[field.id([step.name for step in steps], "step")]


def _read_role(state: State, fields: dict[str, Field]) -> None:
    """The role must be the last one taken; an empty `taken` is taken to leave it out."""
    state.role = fields["role"].id(ROLE_NAMES, "role")
    if state.taken_count == 0 and contains(state.free_roles, state.role):
        rounds.mark_taken(state, state.role)
    if state.taken_count == 0 or state.taken[state.taken_count - 1] != state.role:
        fields["role"].refuse(f"{ROLE_NAMES[state.role]} must be the last role in taken")
    state.chooser = rounds.chooser_of(state, state.taken_count - 1)
    fields["chooser"].integer(state.chooser, state.chooser, state.chooser)


def _read_stood(state: State, field: Field) -> None:
    sorts = field.record(("colonists", "nobles"))
    stood = Player()
    for tile, count in enumerate(state.player.tiles):
        stood.add_tiles(tile, count)
    stood.city = state.player.city
    read_workers(state, stood, sorts["colonists"], noble=False)
    read_workers(state, stood, sorts["nobles"], noble=True)
    state.stood = stood


def _read_purchase(state: State, fields: dict[str, Field]) -> None:
    state.buying = fields["buying"].id(PLACE_NAMES, "building")
    player = state.player
    if not contains(state.in_play & ~player.city, state.buying):
        fields["buying"].refuse("the player cannot buy this building")
    if not builder.fits(player, state.buying):
        fields["buying"].refuse("this building does not fit in the player's city")
    state.owed = fields["owed"].integer(1, len(builder.PAYMENT_NAMES))
    state.paid_with = set_of(fields["paid_with"].ids(builder.PAYMENT_NAMES, "payment"))


def _read_memory(state: State, fields: dict[str, Field]) -> None:
    if state.step is tiles.LAY_DRAWN_TILE:
        state.drawn = fields["drawn"].id(GOOD_NAMES, "plantation")
        if state.player.free_island == 0:
            fields["drawn"].refuse("the player's island is full")
    if state.step is mayor.STAFF:
        _read_stood(state, fields["stood"])
    if state.step is builder.PAY:
        _read_purchase(state, fields)
    state.kinds = set_of(fields["kinds"].ids(GOOD_NAMES, "good"))
    for good, entry in fields["saved"].entries(GOOD_NAMES, "good").items():
        state.saved[good] = entry.integer(0, state.player.goods[good])
    barrels = sum(state.options.setup.barrels)
    state.small_wharf_load = fields["small_wharf_load"].integer(0, barrels, 0)
    state.first_turns = fields["first_turns"].flag()
    state.chooser_has_loaded = fields["chooser_has_loaded"].flag()
    state.idle_turns = fields["idle_turns"].integer(0, state.options.players - 1, 0)


def _read_steps(state: State, fields: dict[str, Field]) -> None:
    was_drafting = state.step is draft.PICK
    step = state.step = _read_step(fields["step"], _DECISIONS)
    if step in _INTERRUPTS:
        step = state.resume = _read_step(fields["resume"], _INTERRUPTS[step])
    if step.role != min(state.role, PROSPECTOR) or was_drafting != (step is draft.PICK):
        fields["step"].refuse(f"{step.name} is no step of this phase")
    if step is rounds.LAST_CALL and state.endings == 0:
        fields["resume"].refuse("no ending has been triggered")
    state.seat = fields["seat"].integer(0, state.options.players - 1, state.chooser)


def read_phase(state: State, fields: dict[str, Field]) -> None:
    """A phase that names no step starts from its beginning."""
    if fields["role"].given and state.step is draft.PICK:
        fields["role"].refuse("no role is taken while rules.buildings is still 'draft'")
    if fields["role"].given:
        _read_role(state, fields)
    used = fields["used"].items()
    if len(used) not in (0, state.options.players):
        fields["used"].refuse("expected one list for each player")
    for player, spent in zip(state.players, used, strict=False):
        player.used = set_of(read_buildings(spent, player.city, "not in the player's city"))

    if fields["step"].given:
        _read_steps(state, fields)
    elif state.role != NONE:
        state.seat = state.chooser
        rounds.begin_phase(state, state.role)
    for key, steps in _MEMORY.items():
        if fields[key].value and state.step not in steps and state.resume not in steps:
            fields[key].refuse("this does not belong to the step under way")
    _read_memory(state, fields)
