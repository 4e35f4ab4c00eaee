"""`pr-cli analyze`: the costliest decisions of a game, or the moves of a position, ranked."""

from pathlib import Path

import click

from pr_cli.arena.executors.choosing import MAX_JOBS
from pr_cli.cli.language import language_option
from pr_cli.cli.options import WholeNumber, examples, format_option, game_option
from pr_cli.coach.advice import MAX_PLAYOUTS
from pr_cli.coach.review import DEFAULT_GAMES
from pr_cli.logs.file_kinds import load_log_or_position
from pr_cli.logs.reader import games_of, pick_game
from pr_cli.logs.sources import LogName
from pr_cli.terminal.logs.analyze import Effort, print_mistakes, print_ranking
from pr_cli.terminal.logs.analyze_bot import print_bots_mistakes
from pr_cli.util.errors import InputError
from pr_cli.util.language import ENGLISH, in_language
from pr_cli.util.output import warn


@click.command(
    "analyze",
    epilog=examples(
        "analyze game.jsonl --seat 1",
        "analyze position.json",
        "analyze match.jsonl.gz --bot my_bot --save-positions mistakes",
    ),
)
@click.argument("file")
@game_option
@click.option(
    "--seat",
    type=WholeNumber(min=1),
    metavar="N",
    help="Review only the player in this seat; the first is 1.",
)
@click.option(
    "--bot", metavar="NAME", help="Review the bot with this name over several games of the log."
)
@click.option(
    "--games",
    type=WholeNumber(min=1),
    metavar="N",
    help=f"With --bot: review at most N games; {DEFAULT_GAMES} by default.",
)
@click.option(
    "--save-positions",
    "folder",
    type=Path,
    metavar="DIR",
    help="With --bot: save the positions of its mistakes in this folder, for `pr-cli check-bot "
    "--positions`.",
)
@click.option(
    "--playouts",
    type=WholeNumber(1, MAX_PLAYOUTS),
    metavar="N",
    help="How many continuations to try at each decision. More are slower and more reliable.",
)
@click.option(
    "--jobs",
    type=WholeNumber(1, MAX_JOBS),
    metavar="N",
    help="How many processes share the work on a log; one for each core by default.",
)
@format_option("table", "json")
@language_option
def command(
    file: str,
    game_number: int | None,
    seat: int | None,
    bot: str | None,
    games: int | None,
    folder: Path | None,
    playouts: int | None,
    jobs: int | None,
    output_format: str,
) -> None:
    """Find a game's mistakes, or rank the moves of a position.

    FILE is the log of a game or a match, a position saved as JSON, or - for stdin.

    For a log, this shows each player's accuracy, where their chance of winning changed most, and
    their costliest mistakes, each with a better move and the reasons. With --bot, it groups one
    bot's mistakes over a match by kind.

    The judge is champion, the strongest built-in bot, which uses only what the player could know.
    Differences too small for it to be sure of are left out.
    """
    if bot is None and (games or folder):
        raise InputError(f"{'--games' if games else '--save-positions'} needs --bot NAME")
    if bot is not None and seat:
        raise InputError("give --bot or --seat, and not both")
    source = load_log_or_position(file, warn)
    as_json, effort = output_format == "json", Effort(playouts, jobs)
    if isinstance(source, dict):
        if bot is not None:
            raise InputError(f"--bot is for a log, and {file} is a position")
        if game_number or seat:
            raise InputError("a position has one decision, so it takes neither --game nor --seat")
        print_ranking(source, playouts, as_json)
    elif bot is None:
        game = pick_game(source, game_number)
        print_mistakes(game, LogName(file, game_number), seat, effort, as_json)
    else:
        logged = [pick_game(source, game_number)] if game_number else games_of(source, True, warn)
        with in_language(ENGLISH):
            print_bots_mistakes(logged, file, bot, games or DEFAULT_GAMES, effort, folder, as_json)
