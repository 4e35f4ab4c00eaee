"""`pr-cli score`: scores and standings, from the moves alone."""

import click

from pr_cli.cli.language import language_option
from pr_cli.cli.options import check_stdin_once, examples, format_option
from pr_cli.terminal.logs.score import print_scores


@click.command(
    "score",
    epilog=examples(
        "score pr-logs/game-001.jsonl",
        "score match.jsonl.gz --per-game --format csv > games.csv",
        "score match.jsonl.gz --per-round --format csv > rounds.csv",
    ),
)
@click.argument("paths", nargs=-1, required=True, metavar="FILE...")
@format_option("table", "json", "csv")
@click.option(
    "--per-game",
    is_flag=True,
    help="Print a row for each player of each game, instead of the standings.",
)
@click.option(
    "--per-round",
    is_flag=True,
    help="Print a row for each player in each round of each game, instead of the standings.",
)
@language_option
def command(paths: tuple[str, ...], output_format: str, per_game: bool, per_round: bool) -> None:
    """Verify logs, and print scores or standings.

    FILE is a log of games, a position saved as JSON, or - for stdin. Every logged move is played
    again and checked, and no bot is run. One game gives its scores, and several give standings. A
    position is scored as if the game ended there.
    """
    if per_game and per_round:
        raise click.UsageError("give either --per-game or --per-round, not both")
    check_stdin_once(paths)
    print_scores(paths, output_format, per_game, per_round)
