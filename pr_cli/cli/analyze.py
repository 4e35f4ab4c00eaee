"""`pr-cli analyze`: the costliest decisions of a game, or the moves of a position, ranked."""

import click

from pr_cli.cli.options import WholeNumber, examples, format_option, game_option
from pr_cli.coach.advice import MAX_PLAYOUTS
from pr_cli.logs.file_kinds import load_log_or_position
from pr_cli.terminal.analyze import print_mistakes, print_ranking
from pr_cli.util.errors import InputError
from pr_cli.util.output import warn


@click.command(
    "analyze",
    epilog=examples("analyze game.jsonl --seat 1", "analyze position.json"),
)
@click.argument("file")
@game_option
@click.option("--seat", type=WholeNumber(min=1), metavar="N", help="Judge only this seat, from 1.")
@click.option(
    "--playouts",
    type=WholeNumber(1, MAX_PLAYOUTS),
    metavar="N",
    help="How much to search at each decision; more is slower and surer.",
)
@format_option("table", "json")
def command(
    file: str, game_number: int | None, seat: int | None, playouts: int | None, output_format: str
) -> None:
    """Find a game's mistakes, or rank the moves of a position.

    For a log it lists each seat's costliest decisions, with the better move. The champion's search
    judges them on what that seat could know, and differences within its noise are left out. FILE
    may be - for stdin.
    """
    source = load_log_or_position(file, warn)
    as_json = output_format == "json"
    if not isinstance(source, dict):
        print_mistakes(source, file, game_number, seat, playouts, as_json)
    elif game_number is None and seat is None:
        print_ranking(source, playouts, as_json)
    else:
        raise InputError("a position has one decision, so it takes neither --game nor --seat")
