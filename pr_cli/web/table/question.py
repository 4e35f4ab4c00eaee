"""A decision as data for the hosted page: the legal moves, and why other clicks are refused.

A *thing* is a part of the drawing that can be clicked, by the name that it has as `data-thing`.
`text/verbs.py` says which things stand for each move, so the page needs to know no rule. A thing
can be dragged to another thing, to the player's own `board`, or to the `middle` of the table.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any

from pr_cli.api.legal_moves import legal_moves, legal_switches
from pr_cli.api.notation import CODES, MOVES, IllegalMove, Move, target_text
from pr_cli.api.position.writer import colonists_of, nobles_of
from pr_cli.api.refusal_words import worded
from pr_cli.core import captain, flow, mayor, moves, tiles
from pr_cli.core.buildings import SAN_JUAN
from pr_cli.core.components import NONE
from pr_cli.core.player import Player
from pr_cli.core.refusal import NOT_OPEN, Refusal
from pr_cli.core.state import State
from pr_cli.text import phrases
from pr_cli.text.board.tables import price_of
from pr_cli.text.decisions.choices import choice_words
from pr_cli.text.decisions.move_effects import effect_of
from pr_cli.text.decisions.question import task_of
from pr_cli.text.verbs import VERBS
from pr_cli.util.language import Translatable, _, english_spelled, ngettext, translated
from pr_cli.web.table.components import ids_as_words
from pr_cli.web.table.drawn_table import output_of
from pr_cli.web.table.forecast import forecast

# By decision, the verbs whose refusals are explained even if no move with that verb is legal.
_USUAL_VERBS = {
    "trader": ("sell", "post"),
    "captain": ("ship", "wharf", "small-wharf"),
    "settler": ("plant", "draw"),
}
_PLACING_VERBS = (moves.PLACE, moves.PLACE_NOBLE)
# A player often makes a move with one of these verbs several times in a row.
_REPEATED_VERBS = ("small-wharf", "save")
# These refusals are about things that the page does not draw, so no one can click them.
_OF_ABSENT_THINGS = (
    "not-in-play",
    "no-such-role",
    "no-such-ship",
    "not-face-up",
    "not-drawn",
    "not-owned",
)


@cache
def _things(move: Move, is_of_drawn_tile: bool = False) -> list[str]:
    """Return the names of what to click for `move`: what it is about, and then where that goes.

    If `is_of_drawn_tile`, the move lays a tile that was just drawn, and that tile is the one thing
    to click.
    """
    if is_of_drawn_tile:
        return ["drawn"]
    names = "own-goods:{good}" if move.verb == "pay" and move.good else VERBS[move.verb].things
    return names.format(target=move.split()[-1], good=move.good, size=move.size).split()


@cache
def _moves_with(verb: str) -> list[Move]:
    return [move for move in MOVES.values() if move.verb == verb]


def _words(refusal: Refusal) -> str:
    """Return the message for `refusal` in the current language."""
    return translated(worded(refusal))


def _drag(move: Move, things: Sequence[str]) -> Sequence[str] | None:
    """Return what to drag for `move` and where to, given the `things` that can be clicked for it.

    Return None for a move with no thing, which is `pass`.
    """
    if len(things) != 1:
        return things or None
    if move.verb == "guest":
        return "own:guesthouse", things[0]
    return things[0], "middle" if move.verb in ("discard", "pay") else "board"


def _warning(state: State, move: Move) -> str:
    """Return what a player might not expect to lose by `move` in `state`, or "" if nothing."""
    if move.verb == "discard":
        return _("You do not get this tile back.")
    if move.verb != "build":
        return ""
    short = price_of(state, moves.target_of(CODES[move])) - state.player.doubloons
    if short <= 0:
        return ""
    return ngettext(
        "You pay all your doubloons, and give up {count} thing at the black-market.",
        "You pay all your doubloons, and give up {count} things at the black-market.",
        short,
    )


def _offer(state: State, move: Move) -> dict[str, Any]:
    """Return the legal `move` in `state` as an `Offer` of the page's `game/types.d.ts`."""
    things = _things(move, state.step is tiles.LAY_DRAWN_TILE)
    return {
        "move": move,
        "words": choice_words(state.step.decision, [move]),
        "effect": effect_of(state, move),
        "things": things,
        "drag": _drag(move, things),
        "warning": _warning(state, move),
        "repeats": move.verb in _REPEATED_VERBS,
        "forecast": forecast(state, CODES[move]),
    }


def _refusals(state: State, legal: Sequence[Move]) -> Iterator[tuple[Move, Refusal]]:
    """Yield each move that a player might try in `state` but is not `legal`, with its refusal."""
    usual = _USUAL_VERBS.get(state.step.decision, ())
    for verb in dict.fromkeys([*usual, *(move.verb for move in legal)]):
        for move in _moves_with(verb):
            refusal = flow.why_not(state, CODES[move])
            if not refusal or refusal is NOT_OPEN:
                continue
            if refusal.code not in _OF_ABSENT_THINGS or verb == "draw":
                yield move, refusal


def _why_not(state: State, legal: Sequence[Move]) -> dict[str, list[str]]:
    """Return, by clickable thing, why it cannot be clicked for any of the `legal` moves.

    "You have no corn" is shown on the player's own corn only, and not on each ship as well.
    """
    offered = {thing for move in legal for thing in _things(move)}
    reasons: dict[str, dict[str, None]] = {}
    for move, refusal in _refusals(state, legal):
        for thing in _things(move)[: 1 if refusal.code == "no-barrel" else None]:
            if thing not in offered and not (move.noble and thing in reasons):
                reasons.setdefault(thing, {})[_words(refusal)] = None
    return {thing: list(said) for thing, said in reasons.items()}


def _workers(player: Player) -> dict[str, dict[str, int]]:
    return {"colonists": colonists_of(player), "nobles": nobles_of(player)}


def _placing(state: State) -> dict[str, Any]:
    """Return where the page shows the deciding player's workers when the placing begins.

    The key `start` has them where they stood before the phase. But if some have been placed
    already, from another client, those stay where they are and the rest start in San Juan. The key
    `fixed` has the workers as the game has them now; the page cannot move those that are placed.
    """
    player = state.player
    start = state.stood if state.stood and phrases.all_are_waiting(player) else player
    return {"start": _workers(start), "fixed": _workers(player)}


@english_spelled(ids_as_words)
def question(state: State) -> dict[str, Any]:
    """Return the decision in `state` as the `Question` of the page's `game/types.d.ts`.

    `state` has to be as the deciding seat sees it.
    """
    is_placing, mayor_switch = state.step is mayor.STAFF, flow.mayor_switch(state)
    legal = [] if is_placing else legal_moves(state)
    switches = [*legal_switches(state), *([] if mayor_switch == NONE else [MOVES[mayor_switch]])]
    must_load = state.step is captain.LOAD and flow.why_not(state, moves.PASS)
    return {
        "decision": state.step.decision,
        "task": task_of(state),
        "note": _words(must_load) if must_load else "",
        "offers": [_offer(state, move) for move in legal],
        "why_not": _why_not(state, legal),
        "switches": {target_text(switch): switch for switch in switches},
        "placing": _placing(state) if is_placing else None,
    }


def _at_placing(state: State, seat: int) -> State | None:
    """Return a copy of `state` in which `seat` is asked to place its workers in this phase.

    Return None if the seat has had its turn, or will have no choice. One seat's placements have no
    effect on another's, so the turns in between are simply skipped.
    """
    turns = [(each - state.chooser) % state.ruleset.players for each in (state.seat, seat)]
    if state.step is not mayor.STAFF or turns[0] > turns[1]:
        return None
    trial = state.copy()
    if seat != state.seat:
        trial.seat, trial.step, trial.stood = seat, mayor.LIFT, None
        flow.advance(trial)
    return trial if trial.step is mayor.STAFF and trial.seat == seat else None


def early_placing(state: State, seat: int | None) -> dict[str, Any] | None:
    """Return the `placing` that `seat` will be asked for later in this phase, or None.

    The page lets its player arrange the workers while the seats before it place theirs.
    """
    trial = None if seat is None or seat == state.seat else _at_placing(state, seat)
    return _placing(trial) if trial else None


@english_spelled(ids_as_words)
def placing_preview(state: State, seat: int, placements: Sequence[str]) -> dict[str, Any] | None:
    """Return the barrels that `seat` would produce after `placements`, in its turn or before it.

    If more workers still have to be placed, the key `why_not` says so. Return None if the seat has
    none to place in `state`. Raise `IllegalMove` if one of the placements cannot be made.
    """
    codes = [CODES.get(text, NONE) for text in placements]
    if any(moves.verb_of(code) not in _PLACING_VERBS for code in codes):
        raise IllegalMove(Translatable("that does not place a colonist"))
    trial = _at_placing(state, seat)
    if trial is None:
        return None
    for code in codes:
        if refusal := flow.why_not(trial, code):
            raise IllegalMove(worded(refusal))
        flow.apply(trial, code, False)
    player = trial.player
    is_unfinished = player.vacant and player.workers_on(SAN_JUAN)
    refusal = flow.why_not(trial, moves.PASS) if is_unfinished else None
    return {"makes": output_of(player), "why_not": _words(refusal) if refusal else ""}
