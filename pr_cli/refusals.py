"""The message of an IllegalMove."""

from pr_cli.core import flow, moves
from pr_cli.core.buildings import PLACE_NAMES
from pr_cli.core.state import GAME_OVER, State
from pr_cli.notation import CODES, MOVES, parse
from pr_cli.reasons import BY_DECISION
from pr_cli.spelling import nearest, quoted

_MOVES_LISTED = 8


def _switch(state: State, move: int) -> str:
    building = moves.target_of(move)
    if not state.player.owns(building):
        return f"you have no {PLACE_NAMES[building]}"
    if state.switches_in_a_row >= flow.MAX_SWITCHES_IN_A_ROW:
        return f"more than {flow.MAX_SWITCHES_IN_A_ROW} switches in a row"
    return f"your {PLACE_NAMES[building]} is {MOVES[move].verb} already"


def _choices(legal: list[str]) -> str:
    more = ", ..." if len(legal) > _MOVES_LISTED else ""
    return f"the legal moves are {', '.join(legal[:_MOVES_LISTED])}{more}"


def why_illegal(state: State, text: object) -> str:
    """The reason for refusing `text`, which is neither a legal move nor a legal switch."""
    if state.step is GAME_OVER:
        return "the game is over"
    legal = [str(MOVES[state.legal_move(index)]) for index in range(state.legal_count)]
    move = parse(text) if isinstance(text, str) else None
    if move is None:
        near = nearest(text, legal) if isinstance(text, str) else None
        hint = f"did you mean {near!r}?" if near else _choices(legal)
        return f"{quoted(text)} is not a move; {hint}"
    if move.verb in ("off", "on"):
        return _switch(state, CODES[move])
    decision = state.step.decision
    reason = BY_DECISION[decision](state, CODES[move]) if decision in BY_DECISION else None
    return reason or f"{quoted(move)} is not open at this {decision} decision; {_choices(legal)}"
