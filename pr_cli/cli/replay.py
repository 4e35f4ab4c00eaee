"""`pr-cli replay`: a logged game, shown again."""

import click

from pr_cli.cli import options
from pr_cli.cli.language import language_option
from pr_cli.logs.file_kinds import open_log
from pr_cli.logs.reader import pick_game
from pr_cli.terminal.logs.replay import print_replay
from pr_cli.util.output import warn


@click.command(
    "replay",
    epilog=options.examples(
        "replay game.jsonl",
        "replay game.jsonl --move 40",
        "replay game.jsonl --move 40 --format position > position.json",
    ),
)
@click.argument("log")
@options.game_option
@options.move_option("Stop after move N of the log; 0 is the start.")
@options.format_option("table", "json", "position")
@language_option
def command(log: str, game_number: int | None, moves: int | None, output_format: str) -> None:
    """Show a logged game again, or its position at one point.

    LOG is the file in which the game was recorded, or - for stdin. The game is played again from
    its moves alone, so no bot is run.
    """
    print_replay(pick_game(open_log(log, warn), game_number), moves, output_format)
