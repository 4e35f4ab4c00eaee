"""Reading a position's `phase`: the role being played, the step reached, and what it remembers.

In this module `fields` are the keys of `phase`, and each function writes what it reads to `state`.
"""

from pr_cli.api.position.players import read_buildings, read_workers
from pr_cli.api.position.steps import DECISIONS, FOR_THE_CHOOSER, INTERRUPTS, MEMORY, OPENED_BY
from pr_cli.core import builder, draft, mayor, rounds, settler, tiles
from pr_cli.core.bits import bit, contains, set_of
from pr_cli.core.buildings import PLACE_NAMES, SAN_JUAN
from pr_cli.core.components import GOOD_NAMES, NONE, ROLE_NAMES, phase_of
from pr_cli.core.player import Player
from pr_cli.core.state import PHASE_OVER, State, Step
from pr_cli.util.fields import Field

PHASE_KEYS = ("role", "chooser", "used", "seat", "step", *MEMORY)


def read_draft(state: State, fields: dict[str, Field]) -> None:
    """Bring the buildings drafted so far into play, before the players are read."""
    picks = read_buildings(fields["drafted"], draft.DRAFTABLE, "never drafted")
    for building in picks:
        if not contains(draft.picks_in(state), building):
            fields["drafted"].refuse(f"the board has no place for {PLACE_NAMES[building]}")
        draft.bring_into_play(state, bit(building))
    state.seat = len(picks) % state.ruleset.players


def _read_step(field: Field, steps: tuple[Step, ...]) -> Step:
    """Return the one of `steps` that `field` names, and refuse any other name."""
    return steps[field.id([step.name for step in steps], "step")]


def _read_role(state: State, fields: dict[str, Field]) -> None:
    """Read the phase's role, and work out its chooser.

    The role must be the last in `taken`. If `taken` is empty, it becomes the round's first role.
    """
    state.role = fields["role"].id(ROLE_NAMES, "role")
    if state.taken_count == 0 and contains(state.free_roles, state.role):
        rounds.mark_taken(state, state.role)
    if state.taken_count == 0 or state.taken[state.taken_count - 1] != state.role:
        fields["role"].refuse(f"{ROLE_NAMES[state.role]} must be the last role in taken")
    state.seat = state.chooser = rounds.chooser_of(state, state.taken_count - 1)


def _read_stood(state: State, field: Field) -> None:
    """Read from `field` where the deciding seat's workers stood before it began to place them.

    In the mayor's phase a seat's workers are first all moved to San Juan. `state.stood` is a copy
    of the player from before that move.
    """
    sorts = field.record(("colonists", "nobles"))
    stood = Player(state.player)
    stood.lift_workers()
    stood.add_workers(SAN_JUAN, -stood.nobles, noble=True)
    stood.add_workers(SAN_JUAN, -stood.workers)
    read_workers(state, stood, sorts["colonists"], noble=False)
    read_workers(state, stood, sorts["nobles"], noble=True)
    state.stood = stood


def _read_purchase(state: State, fields: dict[str, Field]) -> None:
    """Read which building is being paid for at the black market, and how far payment has come."""
    state.buying = fields["buying"].id(PLACE_NAMES, "building")
    player = state.player
    if not contains(state.in_play & ~player.city, state.buying):
        fields["buying"].refuse("the player cannot buy this building")
    if not builder.fits(player, state.buying):
        fields["buying"].refuse("this building does not fit in the player's city")
    state.owed = fields["owed"].integer(1, len(builder.PAYMENT_NAMES))
    state.paid_with = set_of(fields["paid_with"].ids(builder.PAYMENT_NAMES, "payment"))


def _read_memory(state: State, fields: dict[str, Field]) -> None:
    """Read what the step under way remembers, such as a drawn tile or the doubloons still owed.

    `MEMORY` in steps.py lists these keys. Its `resume` and `drafted` are read elsewhere.
    """
    if state.step is tiles.LAY_DRAWN_TILE:
        state.drawn = fields["drawn"].id(GOOD_NAMES, "plantation")
    if state.step in (tiles.DRAW_TILE, tiles.LAY_DRAWN_TILE) and state.player.free_island == 0:
        fields["drawn"].refuse("the player's island is full")
    if state.step is mayor.STAFF:
        _read_stood(state, fields["stood"])
    if state.step is builder.PAY:
        _read_purchase(state, fields)
    state.kinds = set_of(fields["kinds"].ids(GOOD_NAMES, "good"))
    for good, entry in fields["saved"].entries(GOOD_NAMES, "good").items():
        state.saved[good] = entry.integer(0, state.player.goods[good])
    barrels = sum(state.ruleset.setup.barrels) - sum(state.player.goods)
    state.small_wharf_load = fields["small_wharf_load"].integer(0, barrels, 0)
    state.first_turns = fields["first_turns"].flag()
    state.chooser_has_loaded = fields["chooser_has_loaded"].flag()
    state.idle_turns = fields["idle_turns"].integer(0, state.ruleset.players - 1, 0)


def _read_steps(state: State, fields: dict[str, Field]) -> None:
    """Read the step under way, the step that it interrupts, and the seat that acts.

    Refuse a step that does not fit the role, the seat, its buildings or the other keys.
    """
    was_drafting = state.step is draft.PICK
    step = state.step = _read_step(fields["step"], DECISIONS)
    if step is tiles.FILL_ROW and not fields["resume"].given:
        # The row is being renewed after a settler phase, or else laid out for the first time.
        step = settler.RENEW_ROW if state.role != NONE else PHASE_OVER
    elif step in INTERRUPTS:
        step = state.resume = _read_step(fields["resume"], INTERRUPTS[step])
    if step.role != phase_of(state.role) or was_drafting != (step is draft.PICK):
        fields["step"].refuse(f"{step.name} is no step of this phase")
    if step is rounds.LAST_CALL and state.endings == 0:
        fields["resume"].refuse("no ending has been triggered")
    state.seat = fields["seat"].integer(0, state.ruleset.players - 1, state.seat)
    if step in FOR_THE_CHOOSER and state.seat != state.chooser:
        fields["seat"].refuse(f"only the chooser, seat {state.chooser}, acts at {step.name}")
    for opened in (state.step, state.resume):
        if opened in OPENED_BY and not state.player.owns(OPENED_BY[opened]):
            fields["step"].refuse(f"seat {state.seat} has no {PLACE_NAMES[OPENED_BY[opened]]}")
    for key, steps in MEMORY.items():
        if fields[key].value and state.step not in steps and state.resume not in steps:
            fields[key].refuse("this does not belong to the step under way")


def _read_used(state: State, field: Field) -> None:
    """Read from `field` the buildings that each seat has used in this phase."""
    used = field.items()
    if len(used) not in (0, state.ruleset.players):
        field.refuse("expected one list for each player")
    for player, spent in zip(state.players, used, strict=False):
        player.used = set_of(read_buildings(spent, player.city, "not in the player's city"))


def _start_from_the_beginning(state: State, fields: dict[str, Field]) -> None:
    """Begin the phase of a position that names no step, and refuse keys that would need one."""
    for key in ("seat", *MEMORY):
        if fields[key].given and not (key == "drafted" and state.step is draft.PICK):
            fields[key].refuse("this needs a step; without one the phase starts from its beginning")
    if state.role != NONE:
        rounds.begin_phase(state, state.role)


def read_phase(state: State, fields: dict[str, Field]) -> None:
    """Read the phase in `fields` into `state`.

    If `fields` names no step, the phase starts from its beginning.
    """
    if fields["role"].given and state.step is draft.PICK:
        fields["role"].refuse("no role is taken while rules.buildings is still 'draft'")
    if fields["role"].given:
        _read_role(state, fields)
    if fields["chooser"].integer(0, state.ruleset.players - 1, state.chooser) != state.chooser:
        fields["chooser"].refuse(f"governor, taken and role make seat {state.chooser} the chooser")
    _read_used(state, fields["used"])
    if fields["step"].given:
        _read_steps(state, fields)
        _read_memory(state, fields)
    else:
        _start_from_the_beginning(state, fields)
