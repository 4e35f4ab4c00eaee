"""What a player is shown before a decision: what bears on it, and the menu."""

from pr_cli.api.position.writer import by_good, listed, place_names
from pr_cli.core import (
    draft,
    storage,
    tiles,
)
from pr_cli.core.bits import ids_in
from pr_cli.core.buildings import BASE_VIOLET, PLACE_NAMES, PRINTED_COST, SAN_JUAN
from pr_cli.core.components import (
    BUILDER,
    CAPTAIN,
    CRAFTSMAN,
    MAYOR,
    NONE,
    PROSPECTOR,
    ROLE_NAMES,
    SETTLER,
    TRADER,
)
from pr_cli.core.state import State
from pr_cli.table.phases import PlayedPhase
from pr_cli.text import board, phrases
from pr_cli.text.menu import menu
from pr_cli.text.phases import doings
from pr_cli.text.players import Names, player_label
from pr_cli.util.output import paint
from pr_cli.util.text import are_separable, plural

_TASKS = {
    "role": "choose a role",
    "draft": "pick a building to be in play",
    "settler": "take a tile",
    "forest": "lay the tile that you drew",
    "arrival": "take a noble or a colonist",
    "builder": "build",
    "craftsman": "take an extra barrel",
    "trader": "sell a barrel",
    "captain": "load a ship",
    "land-office": "use your land-office",
    "hunting-lodge": "use your hunting-lodge",
    "royal-supplier": "supply the crown",
    "small-wharf": "add to the small-wharf, or pass to send it",
}
# What a guest's move comes before, by the role of the step at which play then goes on.
_TURN_IN_PHASE = {
    SETTLER: "you settle",
    MAYOR: "the colonists arrive",
    BUILDER: "you build",
    CRAFTSMAN: "you produce",
    TRADER: "you trade",
    CAPTAIN: "you load",
    PROSPECTOR: "you prospect",
    NONE: "the final scoring",
}
_COMMONS = {
    "guest": [board.trading_house, board.cargo_ships],
    "settler": [board.face_up],
    "arrival": [board.colonist_ship],
    "mayor": [board.free_roles],
    "builder": [board.free_roles],
    "craftsman": [board.free_roles, board.trading_house, board.cargo_ships],
    "trader": [board.trading_house],
    "captain": [board.cargo_ships],
    "royal-supplier": [board.cargo_ships],
    "small-wharf": [board.cargo_ships],
    "storage": [board.free_roles, board.trading_house, board.cargo_ships],
}


def _placing_task(state: State) -> str:
    """At the start it also says how many `keep` would leave to place."""
    player = state.player
    task = f"place {phrases.waiting(player)}"
    new = state.stood.workers_on(SAN_JUAN) if state.stood else 0
    return (
        f"{task} ({new} new)" if 0 < new < player.workers_on(SAN_JUAN) == player.workers else task
    )


def _task(state: State) -> str:
    player, decision = state.player, state.step.decision
    if decision == "mayor":
        return _placing_task(state)
    if decision == "guest":
        turn = "you store" if state.resume is storage.KEEP else _TURN_IN_PHASE[state.resume.role]
        return f"move a guest before {turn}"
    if decision == "black-market":
        return f"make up {plural(state.owed, 'doubloon')} for {PLACE_NAMES[state.buying]}"
    if decision == "storage":
        kinds = storage.whole_kinds(player)
        barrels = plural(storage.single_barrels(player), "barrel")
        return f"keep {plural(kinds, 'kind')} and {barrels}" if kinds else f"keep {barrels}"
    return _TASKS[decision]


def _so_far(state: State, phase: PlayedPhase | None) -> list[board.Fact]:
    """How the others have placed their colonists is a matter for `board`."""
    if phase is None or state.step.decision == "mayor":
        return []
    done = [f"P{seat + 1} {'; '.join(did)}" for seat in phase.seats if (did := doings(phase, seat))]
    if not are_separable(done):
        return [("" if line else "So far", [did]) for line, did in enumerate(done)]
    return [("So far", done)] if done else []


def _draft_facts(state: State, phase: PlayedPhase | None) -> list[board.Fact]:
    latest = phase.actions[1 - state.ruleset.players :] if phase else ()
    picks = [f"P{action.seat + 1} {action.move.building}" for action in latest if action.move]
    by_cost = {PRINTED_COST[building]: building for building in ids_in(BASE_VIOLET)}
    room = {
        f"cost {cost}": draft.places_left(building, state.in_play)
        for cost, building in by_cost.items()
    }
    return [
        *([("Just picked", picks)] if picks else []),
        ("In play", place_names(state.in_play & draft.DRAFTABLE) or ["nothing yet"]),
        ("Places left", [f"{count} of {cost}" for cost, count in room.items() if count]),
    ]


def _facts(state: State, phase: PlayedPhase | None) -> list[board.Fact]:
    decision = state.step.decision
    if decision == "draft":
        return _draft_facts(state, phase)
    commons = [fact(state) for fact in _COMMONS.get(decision, [])]
    facts = [*_so_far(state, phase), *(board.commons(state) if decision == "role" else commons)]
    facts.append(("You hold", board.purse(state.player)))
    if decision == "small-wharf":
        facts.append(("Small-wharf", [plural(state.small_wharf_load, "barrel")]))
    if decision == "mayor":
        full = ids_in(state.player.occupied & ~state.player.vacant)
        staffed = [PLACE_NAMES[place] for place in full if place != SAN_JUAN]
        return [*facts, *([("Full", staffed)] if staffed else [])]
    return [*facts, *board.estate(state.player)]


def _tile_question(state: State, names: Names) -> str:
    """It is for whoever tells the tiles, and has no menu: the kinds are short enough to type."""
    if state.step is tiles.DRAW_TILE:
        who = player_label(names, state.seat)
        return f"{board.facts([board.stack(state)])}\nWhich tile does {who} draw?"
    wanted = tiles.missing_from_row(state)
    facts = [board.stack(state)]
    if wanted > state.stack_size:
        facts.append(("Then shuffled", phrases.counted(by_good(state.discards))))
    if row := listed(state.face_up):
        facts.append(("Face up so far", row))
    which = "tile is" if wanted == 1 else f"{wanted} tiles are"
    return f"{board.facts(facts)}\nWhich {which} turned up for the row?"


def question(state: State, names: Names, phase: PlayedPhase | None = None) -> str:
    """`state` is as the seat that decides sees it. `phase` is the phase so far."""
    when = board.round_title(state)
    if state.role != NONE:
        when += f", P{state.chooser + 1}'s {ROLE_NAMES[state.role]}"
    rule = paint(f"== {when} ==", bold=True)
    if state.step.is_chance:
        return f"{rule}\n{_tile_question(state, names)}"
    title = f"{player_label(names, state.seat)}, {_task(state)}"
    return "\n".join([rule, board.facts(_facts(state, phase)), f"{title}:", menu(state)])
