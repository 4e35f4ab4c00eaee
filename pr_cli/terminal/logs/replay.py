"""What `replay` prints: a logged game again, or one moment of it."""

import click

from pr_cli.api.game import game_as_seen
from pr_cli.api.names import move_name
from pr_cli.coach.wording.advice import who_decides
from pr_cli.core.visibility import EVERYONE
from pr_cli.logs.games import LoggedGame
from pr_cli.logs.reader import check_moves
from pr_cli.prompt.narrator import Narrator
from pr_cli.table.restoring import table_after
from pr_cli.text.board.tables import board
from pr_cli.text.decisions.menu import menu
from pr_cli.text.players import player_label
from pr_cli.text.position import position_text
from pr_cli.text.story.events import called
from pr_cli.util.language import _
from pr_cli.util.output import print_line
from pr_cli.util.styles import COLOUR
from pr_cli.util.text import safe


def print_replay(logged: LoggedGame, moves: int | None, output_format: str) -> None:
    """Print the game `logged` in `output_format`, up to move number `moves` or else to its end.

    The format "position" gives only the position at that point. With `moves`, "table" gives only
    the board and the decision there. Otherwise the game is retold from its start.
    """
    check_moves(logged, moves or 0)
    if output_format == "position":
        click.echo(position_text(logged.after(moves).position()))
    elif output_format == "table" and moves is not None:
        _print_decision(logged, moves)
    else:
        _narrate(logged, moves, output_format)


def _narrate(logged: LoggedGame, moves: int | None, output_format: str) -> None:
    """Retell the first `moves` moves of `logged`, or all of them if `moves` is None.

    If that reaches the end of the game, print its result too.
    """
    narrator = Narrator(logged.names, EVERYONE, output_format)
    narrator.retell(table_after(logged, moves))
    if moves in (None, len(logged.moves)):
        narrator.finish(logged.outcome)


def _print_decision(logged: LoggedGame, moves: int) -> None:
    """Print the board of `logged` after `moves` moves.

    Unless the game is over there, also print the legal moves, any fault at that point, and the move
    that came next.
    """
    game = logged.after(moves)
    state, who = game_as_seen(game, EVERYONE), player_label(logged.names, game.seat, COLOUR)
    print_line(board(state, logged.names, COLOUR))
    if game.over:
        return
    asked = _("A tile is turned up:") if state.step.is_chance else who_decides(who, game.decision)
    print_line(f"\n{asked}\n{menu(state, COLOUR)}")
    for fault in logged.faults:
        if fault.moves == moves:
            print_line(
                _(
                    "Here {player} had a fault ({kind}): {message}",
                    player=called(logged.names, fault.seat),
                    kind=fault.kind,
                    message=safe(fault.message.rstrip(), multiline=True),
                )
            )
    if moves < len(logged.moves):
        made = logged.moves[moves]
        said = _("Move {number} was: {move}", number=moves + 1, move=move_name(made.move))
        print_line(said + (f" ({safe(made.note)})" if made.note else ""))
