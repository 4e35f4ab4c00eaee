"""A logged game as a series of steps: the table after each move, and the words for it."""

from collections.abc import Iterator
from itertools import groupby
from typing import Any, NamedTuple

from pr_cli.api.game import Game, game_as_seen
from pr_cli.api.outcome import outcome_of
from pr_cli.api.position.writer import is_in_phase
from pr_cli.core import draft, mayor
from pr_cli.core.components import NONE, ROLE_NAMES
from pr_cli.core.rounds import chooser_of
from pr_cli.core.state import State
from pr_cli.core.visibility import EVERYONE
from pr_cli.logs.games import LoggedGame
from pr_cli.table.events import Action
from pr_cli.table.table import Table
from pr_cli.text import events

_DRAWN = (
    "governor",
    "roles",
    "face_up",
    "ships",
    "trading_house",
    "colonist_ship",
    "noble_ship",
    "supply",
)


class ReplayStep(NamedTuple):
    """The table after a logged move and all that followed by itself.

    `round` and `phase` are those in which the move was made.
    """

    round: int
    phase: str
    closes_phase: bool
    sentences: list[str]
    table: dict[str, Any]


def replay_steps(logged: LoggedGame) -> Iterator[ReplayStep]:
    """The table at the start, and after each logged move."""
    table, read = Table(logged.start(), logged=False, with_events=True), 0
    game = table.game
    opening = "The table is set." if logged.position is None else "The game starts from a position."
    yield ReplayStep(game.round, "the start", True, [opening], _table(game, logged, 0))
    for made, move in enumerate(logged.moves, 1):
        table.restore([(move.move, None)], [])
        actions = [event for event in table.events(EVERYONE, read) if isinstance(event, Action)]
        read += len(actions)
        yield ReplayStep(
            move.round,
            _phase_name(actions[0]),
            not is_in_phase(actions[-1].after),
            list(filter(None, _sentences(actions))),
            _table(game, logged, made),
        )


def _phase_name(action: Action) -> str:
    if action.after.role != NONE:
        return ROLE_NAMES[action.after.role].removesuffix("-2")
    if action.before.step.is_chance:
        return "the start"
    return "the draft" if action.before.step is draft.PICK else "the last guests"


def _label(seat: int) -> str:
    return f"P{seat + 1}"


def _sentences(actions: list[Action]) -> Iterator[str]:
    """A player with a worker for every circle has no choice, and gets one sentence for them all."""
    for filling, run in groupby(actions, _filling_seat):
        if filling is None:
            yield from (events.sentence(action, _label) for action in run)
        else:
            yield f"{_label(filling)} filled every circle."


def _filling_seat(action: Action) -> int | None:
    return action.seat if mayor.FILL in (action.before.step, action.after.step) else None


def _choosers(state: State) -> dict[str, int]:
    picks = range(state.taken_count)
    return {ROLE_NAMES[state.taken[pick]]: chooser_of(state, pick) for pick in picks}


def _table(game: Game, logged: LoggedGame, made: int) -> dict[str, Any]:
    """What the page draws. The players go by seat in an object, so that a patch can reach them."""
    position, state = game.position(), game_as_seen(game, EVERYONE)
    outcome = outcome_of(game, [fault for fault in logged.faults if fault.moves <= made])
    return {
        **{key: position[key] for key in _DRAWN},
        "stack": state.stack_size,
        "choosers": _choosers(state),
        "role": ROLE_NAMES[state.role] if state.role != NONE else "",
        "deciding": NONE if game.over or state.step.is_chance else game.seat,
        "winners": outcome.winners if game.over else (),
        "forfeits": outcome.forfeits,
        "players": {
            seat: {**player, "score": outcome.scores[seat]}
            for seat, player in enumerate(position["players"])
        },
    }
