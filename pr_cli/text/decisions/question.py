"""The question, which is what a player is shown before a decision: the facts and the menu."""

from collections.abc import Sequence

from pr_cli.api.names import name_of, place_name
from pr_cli.api.position.writer import by_good, listed
from pr_cli.core import builder, draft, storage, tiles
from pr_cli.core.bits import ids_in
from pr_cli.core.buildings import BASE_VIOLET, PRINTED_COST, SAN_JUAN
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
from pr_cli.text import phrases
from pr_cli.text.board import tables as board
from pr_cli.text.board.summaries import holdings_table
from pr_cli.text.decisions.menu import brief_menu, menu
from pr_cli.text.players import Names, player_label
from pr_cli.text.story.phases import doings
from pr_cli.util.language import N_, _, ngettext
from pr_cli.util.styles import PLAIN, Fact, Style
from pr_cli.util.text import are_separable

# A fact, with how much the decision needs it. A low screen loses the least needed facts first.
_Ranked = tuple[int, Fact]
_RANKS = _EXTRA, _USEFUL, _WANTED, _NEEDED = range(4)

# What the player is asked to do, by decision.
_TASKS = {
    "role": N_("choose a role"),
    "draft": N_("pick a building to be in play"),
    "settler": N_("take a tile"),
    "forest": N_("lay the tile that you drew"),
    "arrival": N_("take a noble or a colonist"),
    "builder": N_("build"),
    "craftsman": N_("take an extra barrel"),
    "trader": N_("sell a barrel"),
    "captain": N_("load a ship"),
    "land-office": N_("use your land-office"),
    "hunting-lodge": N_("use your hunting-lodge"),
    "royal-supplier": N_("supply the crown"),
    "small-wharf": N_("add to the small-wharf, or pass to send it"),
}
# The same for moving a guest, by the role whose step comes next.
_GUEST_TASKS = {
    SETTLER: N_("move a guest before you settle"),
    MAYOR: N_("move a guest before the colonists arrive"),
    BUILDER: N_("move a guest before you build"),
    CRAFTSMAN: N_("move a guest before you produce"),
    TRADER: N_("move a guest before you trade"),
    CAPTAIN: N_("move a guest before you load"),
    PROSPECTOR: N_("move a guest before you prospect"),
    NONE: N_("move a guest before the final scoring"),
}
# The shared things that bear on each decision.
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
_SHORTFALLS_SHOWN = (1, 2)  # a builder sees the buildings that cost this much more than they have


def _placing_task(state: State) -> str:
    """Return the words that ask the player who decides in `state` to place the waiting workers.

    If none has been placed yet and only some are new, the words also say how many are new.
    """
    player = state.player
    task = _("place {workers}", workers=phrases.waiting(player))
    new = state.stood.workers_on(SAN_JUAN) if state.stood else 0
    if phrases.all_are_waiting(player) and 0 < new < player.workers:
        return f"{task} {ngettext('({count} new)', '({count} new)', new)}"
    return task


def _storage_task(state: State) -> str:
    """Return the words that tell the player who decides in `state` how many barrels to keep."""
    kinds = storage.whole_kinds(state.player)
    barrels = phrases.barrels(storage.single_barrels(state.player))
    if not kinds:
        return _("keep {barrels}", barrels=barrels)
    return ngettext(
        "keep {count} kind and {barrels}",
        "keep {count} kinds and {barrels}",
        kinds,
        barrels=barrels,
    )


def task_of(state: State) -> str:
    """Return what the player who decides in `state` is asked to do, such as "sell a barrel"."""
    decision = state.step.decision
    if decision == "mayor":
        return _placing_task(state)
    if decision == "guest" and state.resume is storage.KEEP:
        return _("move a guest before you store")
    if decision == "guest":
        return _(_GUEST_TASKS[state.resume.role])
    if decision == "black-market":
        owed, building = phrases.doubloons(state.owed), place_name(state.buying)
        return _("make up {doubloons} for {building}", doubloons=owed, building=building)
    return _storage_task(state) if decision == "storage" else _(_TASKS[decision])


def _so_far(state: State, phase: PlayedPhase | None) -> list[Fact]:
    """Return what the players have done so far in `phase`.

    It is left out while workers are placed, since `board` shows the others' placements better.
    """
    if phase is None or state.step.decision == "mayor":
        return []
    done = [f"P{seat + 1} {'; '.join(did)}" for seat in phase.seats if (did := doings(phase, seat))]
    if not are_separable(done):
        return [("" if line else _("So far"), [did]) for line, did in enumerate(done)]
    return [(_("So far"), done)] if done else []


def _draft_facts(state: State, phase: PlayedPhase | None) -> list[_Ranked]:
    """Return the latest picks, the buildings in play, and the places that are left to fill."""
    latest = phase.actions[1 - state.ruleset.players :] if phase else ()
    picks = [f"P{a.seat + 1} {name_of(str(a.move.building))}" for a in latest if a.move]
    by_cost = {PRINTED_COST[building]: building for building in ids_in(BASE_VIOLET)}
    room = [
        _("{count} of cost {cost}", count=count, cost=cost)
        for cost, building in by_cost.items()
        if (count := draft.places_left(building, state.in_play))
    ]
    in_play = [place_name(building) for building in ids_in(state.in_play & draft.DRAFTABLE)]
    return [
        *([(_EXTRA, (_("Just picked"), picks))] if picks else []),
        (_USEFUL, (_("In play"), in_play or [_("nothing yet")])),
        (_NEEDED, (_("Places left"), room)),
    ]


def _placing_facts(state: State) -> list[_Ranked]:
    """Return what the player in `state` could produce, and which places are fully staffed.

    If no worker has been placed yet, return only what the player could produce after answering
    `keep`, which puts the workers back where they stood.
    """
    player = state.player
    if state.stood and phrases.all_are_waiting(player):
        return [(_NEEDED, (_("Keep makes"), board.output(state.stood)))]
    staffed = [place_name(p) for p in ids_in(player.occupied & ~player.vacant) if p != SAN_JUAN]
    return [
        *([(_USEFUL, (_("Full"), staffed))] if staffed else []),
        (_NEEDED, (_("Makes so far"), board.output(player))),
    ]


def _out_of_reach(state: State) -> list[_Ranked]:
    """Return the buildings for which the player who decides is one or two doubloons short."""
    player = state.player
    means = player.doubloons + builder.black_market_credit(player)
    wanted = ids_in(state.for_sale & ~player.city & builder.fitting(player))
    by_shortfall = {
        short: [place_name(b) for b in wanted if board.price_of(state, b) - means == short]
        for short in _SHORTFALLS_SHOWN
    }
    return [
        (_NEEDED, (ngettext("{count} short", "{count} short", short), buildings))
        for short, buildings in by_shortfall.items()
        if buildings
    ]


def _facts(state: State, phase: PlayedPhase | None) -> list[_Ranked]:
    """Return the facts that bear on the decision in `state`, each ranked by how much it is needed.

    `phase` is what has happened in this phase so far.
    """
    decision = state.step.decision
    if decision == "draft":
        return _draft_facts(state, phase)
    facts = [(_EXTRA, fact) for fact in _so_far(state, phase)]
    if decision == "role":
        outlets = (board.trading_house(state), board.cargo_ships(state))
        facts += [(_NEEDED if fact in outlets else _WANTED, fact) for fact in board.commons(state)]
    for common in _COMMONS.get(decision, []):
        facts.append((_EXTRA if common is board.free_roles else _NEEDED, common(state)))
    facts.append((_NEEDED, (_("You hold"), board.purse(state.player, decision != "role"))))
    if decision == "small-wharf":
        facts.append((_NEEDED, (_("Small-wharf"), [phrases.barrels(state.small_wharf_load)])))
    if decision == "mayor":
        return [*facts, *_placing_facts(state)]
    facts += [(_USEFUL, fact) for fact in board.estate(state.player)]
    return [*facts, *(_out_of_reach(state) if decision == "builder" else [])]


def _tile_question(state: State, names: Names, style: Style) -> str:
    """Return the question for the person who says which tiles are turned up (`--tiles ask`).

    It has no menu, since the name of a tile is short enough to type.
    """
    if state.step is tiles.DRAW_TILE:
        asked = _("Which tile does {player} draw?", player=player_label(names, state.seat, style))
        return f"{style.facts([board.stack(state)])}\n{asked}"
    wanted = tiles.missing_from_row(state)
    facts = [board.stack(state)]
    if wanted > state.stack_size:
        facts.append((_("Then shuffled"), phrases.counted(by_good(state.discards))))
    if row := listed(state.face_up):
        facts.append((_("Face up so far"), list(map(name_of, row))))
    asked = ngettext(
        "Which tile is turned up for the row?",
        "Which {count} tiles are turned up for the row?",
        wanted,
    )
    return f"{style.facts(facts)}\n{asked}"


def _heading(state: State, style: Style) -> str:
    """Return a heading in `style` that names the round of `state`, and any role and its chooser."""
    when = board.round_title(state)
    if state.role != NONE:
        role = name_of(ROLE_NAMES[state.role])
        when = _("{round}, P{seat}'s {role}", round=when, seat=state.chooser + 1, role=role)
    return style.paint(f"== {when} ==", bold=True)


def question(
    state: State,
    names: Names,
    phase: PlayedPhase | None = None,
    height: int | None = None,
    style: Style = PLAIN,
    recap: Sequence[str] = (),
) -> str:
    """Return the text to show before the decision in `state`: a heading, the facts and the menu.

    `state` must be the game as the deciding seat sees it. `phase` is what has happened in this
    phase so far, and `recap` says what has happened to the seat since its last move. To fit in
    `height` lines, the text first leaves out the least needed facts, and then the menu's notes on
    what each move does.
    """
    if state.step.is_chance:
        return f"{_heading(state, style)}\n{_tile_question(state, names, style)}"
    ranked = [(_NEEDED, ("" if at else _("Meanwhile"), [line])) for at, line in enumerate(recap)]
    ranked, is_role = [*ranked, *_facts(state, phase)], state.step.decision == "role"
    holdings = [holdings_table(state, names, style)] if is_role else []
    title = f"{player_label(names, state.seat, style)}, {task_of(state)}:"
    for layout in (menu,) if is_role else (menu, brief_menu):
        moves = layout(state, style)
        for rank in _RANKS:
            facts = style.facts([fact for need, fact in ranked if need >= rank])
            text = "\n".join([_heading(state, style), facts, *holdings, title, moves])
            if height is None or text.count("\n") < height:
                return text
    return text
