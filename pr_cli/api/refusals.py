"""The message of an IllegalMove."""

from pr_cli.api.legal_moves import legal_moves, legal_switches
from pr_cli.api.notation import CODES, MOVES, Move, parse, target_text
from pr_cli.api.position.writer import place_names
from pr_cli.api.refusal_words import worded
from pr_cli.core import flow
from pr_cli.core.buildings import ALL_BUILDINGS
from pr_cli.core.components import NONE
from pr_cli.core.refusal import NOT_OPEN
from pr_cli.core.state import State
from pr_cli.util.spelling import nearest, quoted

_MOVES_LISTED = 8


def _choices(legal: list[Move]) -> str:
    more = ", ..." if len(legal) > _MOVES_LISTED else ""
    return f"the legal moves are {', '.join(legal[:_MOVES_LISTED])}{more}"


def _misspelled(state: State, text: str, legal: list[Move]) -> str | None:
    """What a slip was meant to be, with its verb or without, or why that would not do either."""
    verbs = {move.verb for move in legal}
    absent = place_names(ALL_BUILDINGS & ~state.in_play)
    alike = [move for move in MOVES.values() if move.verb in verbs and not move.size]
    alike = [move for move in alike if move.building not in absent]
    meant = {name: move for move in (*alike, *legal) for name in (move, target_text(move) or move)}
    switches = legal_switches(state)
    meant |= {switch: switch for switch in switches}
    near = nearest(text, meant)
    if near is None:
        return None
    move = meant[near]
    question = f"did you mean {move!r}?"
    return question if move in (*legal, *switches) else f"{question} But {why_illegal(state, move)}"


def why_illegal(state: State, text: object) -> str:
    """The reason for refusing `text`, which is neither a legal move nor a legal switch."""
    legal = legal_moves(state)
    move = parse(text) if isinstance(text, str) else None
    if move is None and legal:
        hint = _misspelled(state, text, legal) if isinstance(text, str) else None
        return f"{quoted(text)} is not a move; {hint or _choices(legal)}"
    refusal = flow.why_not(state, NONE if move is None else CODES[move])
    assert refusal is not None
    if refusal is not NOT_OPEN:
        return worded(refusal)
    return f"{quoted(move)} is not open at this {state.step.decision} decision; {_choices(legal)}"
