"""The message of an IllegalMove: why a move is refused, and what may have been meant."""

from functools import partial

from pr_cli.api.legal_moves import legal_moves, legal_switches
from pr_cli.api.names import move_name
from pr_cli.api.notation import CODES, MOVES, Move, parse, target_text
from pr_cli.api.position.writer import place_names
from pr_cli.api.refusal_words import worded
from pr_cli.core import flow
from pr_cli.core.buildings import ALL_BUILDINGS
from pr_cli.core.components import NONE
from pr_cli.core.refusal import NOT_OPEN
from pr_cli.core.state import State
from pr_cli.util.language import Translatable
from pr_cli.util.spelling import nearest, quoted

_MAX_MOVES_LISTED = 8


def _choices(legal: list[Move]) -> Translatable:
    """Return the phrase that lists the first few moves of `legal`."""
    more = ", ..." if len(legal) > _MAX_MOVES_LISTED else ""
    return Translatable(
        "the legal moves are {moves}",
        moves=lambda: ", ".join(map(move_name, legal[:_MAX_MOVES_LISTED])) + more,
    )


def likely_moves(state: State) -> list[Move]:
    """Return the moves that a player may be trying to make in `state`.

    Those are the legal moves, after all others that have the verb of a legal one, except loads of a
    cargo ship and moves with a building that is not in play.
    """
    legal = legal_moves(state)
    verbs = {move.verb for move in legal}
    absent = place_names(ALL_BUILDINGS & ~state.in_play)
    alike = [move for move in MOVES.values() if move.verb in verbs and not move.size]
    return [*(move for move in alike if move.building not in absent and move not in legal), *legal]


def nearest_move(state: State, text: str) -> Move | None:
    """Return the move in `state` that is most like the mistyped `text`, or None if none is close.

    `text` may leave out the verb.
    """
    likely = likely_moves(state)
    meant = {name: move for move in likely for name in (move, target_text(move) or move)}
    meant |= {switch: switch for switch in legal_switches(state)}
    return meant.get(nearest(text, meant) or "")


def why_no_move(state: State, text: object, meant: Move | None) -> Translatable:
    """Return the message for `text`, which spells no move.

    The message suggests the move `meant`, and says why if that is not legal either. If `meant` is
    None, it lists the legal moves.
    """
    legal = legal_moves(state)
    if meant is None:
        hint = _choices(legal)
    elif meant in (*legal, *legal_switches(state)):
        hint = Translatable("did you mean {name!r}?", name=partial(move_name, meant))
    else:
        hint = Translatable(
            "did you mean {name!r}? But {reason}",
            name=partial(move_name, meant),
            reason=why_illegal(state, meant),
        )
    return Translatable("{text} is not a move; {hint}", text=quoted(text), hint=hint)


def why_illegal(state: State, text: object) -> Translatable:
    """Return why `text`, which is no legal move or switch, is refused in `state`."""
    legal = legal_moves(state)
    move = parse(text) if isinstance(text, str) else None
    if move is None and legal:
        return why_no_move(
            state, text, nearest_move(state, text) if isinstance(text, str) else None
        )
    refusal = flow.why_not(state, NONE if move is None else CODES[move])
    assert refusal is not None
    if move is None or refusal is not NOT_OPEN:
        return worded(refusal)
    return Translatable(
        "{move!r} is not open at this {_decision} decision; {choices}",
        move=partial(move_name, move),
        _decision=state.step.decision,
        choices=_choices(legal),
    )
