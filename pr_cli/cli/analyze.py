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
@click.option("--seat", type=WholeNumber(min=1), metavar="N", help="Judge only this seat, from 1.")
@click.option("--bot", metavar="NAME", help="Judge this bot over the log's games.")
@click.option(
    "--games",
    type=WholeNumber(min=1),
    metavar="N",
    help=f"With --bot: judge at most so many games; {DEFAULT_GAMES} by default.",
)
@click.option(
    "--save-positions",
    "folder",
    type=Path,
    metavar="DIR",
    help="With --bot: save its mistakes here, for check-bot --positions.",
)
@click.option(
    "--playouts",
    type=WholeNumber(1, MAX_PLAYOUTS),
    metavar="N",
    help="How much to search at each decision; more is slower and surer.",
)
@click.option(
    "--jobs",
    type=WholeNumber(1, MAX_JOBS),
    metavar="N",
    help="How many processes judge a log; one for each core by default.",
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

    For a log it tells each seat's turning points and costliest decisions, with the better move and
    why; with --bot, one bot's mistakes over a match, by kind. The champion's search judges them on
    what that seat could know, and differences within its noise are left out. FILE may be - for
    stdin.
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
