"""The guided first game, in a terminal or a browser: its set-up, its steps and its rivals.

The *learner* sits in the first seat, and is led through five *steps*, each named after its role:
take a plantation, build, place colonists, sell and ship. The game keeps to the ordinary rules, so
the rivals do the leading. While a step is left, they choose the role that the learner needs next,
and otherwise none that would bring the end nearer. After that they play as `greedy` does.

All of this is worked out from the position and the moves so far. So an undo, a reload or a restart
of the host has nothing else to restore.
"""

from collections.abc import Sequence
from typing import Protocol

from pr_cli.api.game import Game, View
from pr_cli.api.notation import Move

LEARNER = 0  # the seat
RIVALS = ("Ana", "Bruno", "Carla")
STEPS = ("settler", "builder", "mayor", "trader", "captain")
SEED = 3
# Four players, since three have no prospector. All have corn that grows. The learner's head start
# is a colonist on the indigo too, and a working market. Two doubloons buy only the cheapest
# buildings, which keeps the first purchase simple and the large indigo plant out of it.
_RIVAL = {"island": {"corn": 1, "indigo": 1}, "colonists": {"corn": 1}, "doubloons": 2}
_HEAD_START = {"city": ["small-market"], "colonists": {"corn": 1, "indigo": 1, "small-market": 1}}
POSITION = {
    "format": 2,
    "rules": {"open_scores": True},
    "supply": {"colonists": 28, "vp": 30},
    "face_up": ["corn", "indigo", "sugar", "tobacco", "coffee"],
    "players": [_RIVAL | _HEAD_START, *[_RIVAL] * len(RIVALS)],
}
# These use up no colonists and no VP chips, and there is one for each player.
_UNHURRIED_ROLES = ("prospector", "craftsman", "settler", "builder")


class MadeMove(Protocol):
    """A move of the game so far, with the seat that made it."""

    @property
    def seat(self) -> int: ...
    @property
    def move(self) -> Move: ...


def new_game() -> Game:
    """Return the guided game at its start."""
    return Game.from_position(POSITION, SEED)


def steps_left(view: View, history: Sequence[MadeMove]) -> list[str]:
    """Return the steps that the learner has yet to take in the game of `view`, after `history`.

    Selling and shipping have to be done. Any other step is taken once a phase of its role is over,
    whatever the learner did in it.
    """
    chosen = [made.move.role for made in history if made.move.role]
    is_taken = dict.fromkeys(chosen[:-1] if view.phase else chosen, True) | {
        "trader": any(made.seat == LEARNER and made.move.verb == "sell" for made in history),
        "captain": bool(view.players[LEARNER].vp),
    }
    return [step for step in STEPS if not is_taken.get(step)]


def role_for(step: str, view: View) -> str:
    """Return the role that the learner needs next for `step`, in the game of `view`.

    That is the step's own role, unless there is first a barrel to be made for selling or shipping.
    """
    if step not in ("trader", "captain") or any(view.players[LEARNER].goods.values()):
        return step
    return "craftsman" if any(view.output(LEARNER).values()) else "mayor"


def rivals_reply(view: View, history: Sequence[MadeMove]) -> str:
    """Return the reply of the rival who has to decide in `view`, after the moves in `history`."""
    left = steps_left(view, history)
    if view.decision == "trader" and "trader" in left:
        # The trading house takes one barrel of a kind, so the learner's kinds are left alone.
        grown = view.players[LEARNER].island
        return next((move for move in view.legal if move.good and not grown[move.good]), "pass")
    if view.decision != "role" or not left:
        return "auto"
    needed = role_for(left[0], view)
    # The first to load has a choice of ships, so the captain is left to a learner who can take it.
    is_left_to_learner = needed == "captain" and _learner_chooses_later(view)
    roles = _UNHURRIED_ROLES if is_left_to_learner else (needed, *_UNHURRIED_ROLES)
    return next(move for role in roles if (move := f"role {role}") in view.legal)


def _learner_chooses_later(view: View) -> bool:
    """Return whether the learner chooses a role after the seat of `view` in this round."""
    players = len(view.players)
    return (LEARNER - view.governor) % players > (view.seat - view.governor) % players
