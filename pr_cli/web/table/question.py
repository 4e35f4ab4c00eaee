"""A decision for the hosted page: the moves, the things that stand for them, and why not others.

A *thing* is what can be clicked, by the name that the drawing gives it as `data-thing`. Those that
begin with `own` are on the board of the player who decides.
"""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any

from pr_cli.api.legal_moves import legal_moves, legal_switches
from pr_cli.api.notation import CODES, MOVES, IllegalMove, Move, target_text
from pr_cli.api.position.writer import colonists_of, nobles_of
from pr_cli.api.refusal_words import worded
from pr_cli.core import captain, craftsman, flow, mayor, moves, tiles
from pr_cli.core.buildings import SAN_JUAN
from pr_cli.core.components import GOOD_NAMES, NONE
from pr_cli.core.player import Player
from pr_cli.core.refusal import NOT_OPEN, Refusal
from pr_cli.core.state import State
from pr_cli.text import phrases
from pr_cli.text.decisions.choices import choice_words
from pr_cli.text.decisions.move_effects import effect_of
from pr_cli.text.decisions.question import task_of
from pr_cli.util.language import Translatable, translated
from pr_cli.web.table.components import spoken

# By verb. The first is the thing that the move is about, and any other is where that goes.
_THINGS = {
    "role": "role:{target}",
    "draft": "market:{target}",
    "build": "market:{target}",
    "plant": "row:{target}",
    "forest": "row:{target}",
    "draw": "stack",
    "discard": "own:{target}",
    "take": "arriving:{target}",
    "guest": "own:{target}",
    "pay": "own:{target}",
    "extra": "supply:{good}",
    "sell": "own-goods:{good} house",
    "post": "own-goods:{good} own:trading-post",
    "supply": "own-goods:{good} own:royal-supplier",
    "ship": "own-goods:{good} ship:{size}",
    "wharf": "own-goods:{good} own:wharf",
    "small-wharf": "own-goods:{good} own:small-wharf",
    "store": "own-goods:{good}",
    "save": "own-goods:{good}",
}
# The verbs whose refusals are told, though no move with them be legal.
_USUAL_VERBS = {
    "trader": ("sell", "post"),
    "captain": ("ship", "wharf", "small-wharf"),
    "settler": ("plant", "draw"),
}
# A terminal shows circles in letters, as in "corn [x.]". On the page the board has them.
_CIRCLES = re.compile(r"(; )?[^;]*\[[Nx.]+\] *")
_PLACING_VERBS = (moves.PLACE, moves.PLACE_NOBLE)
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
    if is_of_drawn_tile:
        return ["drawn"]
    names = "own-goods:{good}" if move.verb == "pay" and move.good else _THINGS.get(move.verb, "")
    return names.format(target=move.split()[-1], good=move.good, size=move.size).split()


@cache
def _moves_with(verb: str) -> list[Move]:
    return [move for move in MOVES.values() if move.verb == verb]


def _words(refusal: Refusal) -> str:
    return spoken(translated(worded(refusal)))


def _offer(state: State, move: Move) -> dict[str, Any]:
    return {
        "move": move,
        "words": spoken(choice_words(state.step.decision, [move])),
        "effect": spoken(_CIRCLES.sub("", effect_of(state, move))),
        "things": _things(move, state.step is tiles.LAY_DRAWN_TILE),
    }


def _refusals(state: State, legal: Sequence[Move]) -> Iterator[tuple[Move, Refusal]]:
    usual = _USUAL_VERBS.get(state.step.decision, ())
    for verb in dict.fromkeys([*usual, *(move.verb for move in legal)]):
        for move in _moves_with(verb):
            refusal = flow.why_not(state, CODES[move])
            if not refusal or refusal is NOT_OPEN:
                continue
            if refusal.code not in _OF_ABSENT_THINGS or verb == "draw":
                yield move, refusal


def _why_not(state: State, legal: Sequence[Move]) -> dict[str, list[str]]:
    """For each thing that stands for no legal move. A ship does not list what one has none of."""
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
    """Workers start where they stood. But any that another client has placed stay `fixed`."""
    player = state.player
    start = state.stood if state.stood and phrases.all_are_waiting(player) else player
    return {"start": _workers(start), "fixed": _workers(player)}


def question(state: State) -> dict[str, Any]:
    """The `Question` of `templates/hosted/types.d.ts`. The state is as the decider sees it."""
    is_placing, mayor_switch = state.step is mayor.STAFF, flow.mayor_switch(state)
    legal = [] if is_placing else legal_moves(state)
    switches = [*legal_switches(state), *([] if mayor_switch == NONE else [MOVES[mayor_switch]])]
    must_load = state.step is captain.LOAD and flow.why_not(state, moves.PASS)
    return {
        "decision": state.step.decision,
        "task": spoken(task_of(state)),
        "note": _words(must_load) if must_load else "",
        "offers": [_offer(state, move) for move in legal],
        "why_not": _why_not(state, legal),
        "switches": {target_text(switch): switch for switch in switches},
        "placing": _placing(state) if is_placing else None,
    }


def placing_preview(state: State, placements: Sequence[str]) -> dict[str, Any]:
    """What the workers would make if placed so, and why that would not do as the whole answer."""
    trial = state.copy()
    for text in placements:
        code = CODES.get(text, NONE)
        if trial.step is not mayor.STAFF or moves.verb_of(code) not in _PLACING_VERBS:
            raise IllegalMove(Translatable("that does not place a colonist"))
        if refusal := flow.why_not(trial, code):
            raise IllegalMove(worded(refusal))
        flow.apply(trial, code, False)
    player = trial.player
    is_unfinished = trial.step is mayor.STAFF and player.vacant and player.workers_on(SAN_JUAN)
    refusal = flow.why_not(trial, moves.PASS) if is_unfinished else None
    return {
        "makes": {name: craftsman.output(player, good) for good, name in enumerate(GOOD_NAMES)},
        "why_not": _words(refusal) if refusal else "",
    }
