"""A logged game as a series of steps: the table after each move, and the words for it."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from pr_cli.api.game import Game, game_as_seen
from pr_cli.api.outcome import outcome_of
from pr_cli.api.position.writer import is_in_phase
from pr_cli.core.visibility import EVERYONE
from pr_cli.logs.games import LoggedGame
from pr_cli.table.events import Action
from pr_cli.table.table import Table
from pr_cli.text.story.events import sentences
from pr_cli.util.language import _
from pr_cli.web.table.components import player_mark
from pr_cli.web.table.drawn_table import position
from pr_cli.web.table.story import phase_name


class ReplayStep(NamedTuple):
    """The table after one logged move and the forced actions that followed it.

    `round` and `phase` are those in which the move was made, and `closes_phase` says whether that
    phase is over after this step. `decision` is the id of the decision that comes next, such as
    "role", or "" if no seat is to decide.
    """

    round: int
    phase: str
    closes_phase: bool
    sentences: list[str]
    table: dict[str, Any]
    decision: str


def replay_steps(logged: LoggedGame) -> Iterator[ReplayStep]:
    """Yield a step for the start of `logged`, and then one for each of its moves."""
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
            phase_name(actions[0]),
            not is_in_phase(now) or now.role != actions[0].after.role,
            list(sentences(actions, player_mark)),
            _table(game, logged, made),
            game.decision or "",
        )


def _table(game: Game, logged: LoggedGame, made: int) -> dict[str, Any]:
    """Return `game` as a page draws it, when `made` moves of `logged` have been played."""
    outcome = outcome_of(game, [fault for fault in logged.faults if fault.moves <= made])
    winners = outcome.winners if game.over else ()
    return position(game_as_seen(game, EVERYONE), winners, outcome.forfeits)
