"""A logged game as a series of steps: the table after each move, and the words for it."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from pr_cli.api.game import Game, game_as_seen
from pr_cli.api.names import name_of
from pr_cli.api.outcome import outcome_of
from pr_cli.api.position.writer import is_in_phase
from pr_cli.core import draft
from pr_cli.core.components import NONE, ROLE_NAMES
from pr_cli.core.rounds import chooser_of
from pr_cli.core.state import State
from pr_cli.core.visibility import EVERYONE
from pr_cli.logs.games import LoggedGame
from pr_cli.table.events import Action
from pr_cli.table.gains import running_score
from pr_cli.table.table import Table
from pr_cli.text.events import sentences
from pr_cli.util.language import _
from pr_cli.web.components import player_mark, spoken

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

    `round` and `phase` are those in which the move was made, and `decision` is the next one.
    """

    round: int
    phase: str
    closes_phase: bool
    sentences: list[str]
    table: dict[str, Any]
    decision: str


def replay_steps(logged: LoggedGame) -> Iterator[ReplayStep]:
    """The table at the start, and after each logged move."""
    table, read = Table(logged.start(), logged=False, with_events=True), 0
    game = table.game
    opening = (
        _("The table is set.") if logged.position is None else _("The game starts from a position.")
    )
    yield ReplayStep(
        game.round, _("the start"), True, [opening], _table(game, logged, 0), game.decision or ""
    )
    for made, move in enumerate(logged.moves, 1):
        table.restore([(move.move, None)], [])
        actions = [event for event in table.events(EVERYONE, read) if isinstance(event, Action)]
        read, now = read + len(actions), actions[-1].after
        yield ReplayStep(
            move.round,
            _phase_name(actions[0]),
            not is_in_phase(now) or now.role != actions[0].after.role,
            list(map(spoken, sentences(actions, player_mark))),
            _table(game, logged, made),
            game.decision or "",
        )


def _phase_name(action: Action) -> str:
    if action.after.role != NONE:
        return name_of(ROLE_NAMES[action.after.role])
    if action.before.step.is_chance:
        return _("the start")
    return _("the draft") if action.before.step is draft.PICK else _("the last guests")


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
            seat: {**player, "score": running_score(state, seat)}
            for seat, player in enumerate(position["players"])
        },
    }
