"""`pr-cli report`: a game or a match as one HTML page."""

import click

from pr_cli.cli.language import language_option
from pr_cli.cli.options import check_stdin_once, examples, game_option
from pr_cli.terminal.logs.analysis_progress import analyzed
from pr_cli.util.output import print_notice


@click.command(
    "report",
    epilog=examples(
        "report pr-logs/game-001.jsonl -o game.html",
        "report match.jsonl.gz -o match.html",
        "report match.jsonl.gz --game 7 --analyze -o game.html",
    ),
)
@click.argument("logs", nargs=-1, required=True, metavar="LOG...")
@click.option("-o", "--output", required=True, metavar="FILE.html", help="The HTML file to write.")
@game_option
@click.option(
    "--analyze",
    is_flag=True,
    help="Add each player's chance of winning and their mistakes, as `pr-cli analyze` finds them.",
)
@language_option
def command(logs: tuple[str, ...], output: str, game_number: int | None, analyze: bool) -> None:
    """Write a game or a match as one HTML page.

    LOG is a file in which games were recorded, or - for stdin. One game gives a replay to step
    through, and several give a report on the match. The page needs no server and no network.
    """
    from pr_cli.web.reports.report import write_report

    check_stdin_once(logs)
    path = write_report(logs, output, game_number, analyzed if analyze else None)
    print_notice(f"wrote {path.absolute().as_uri()}")
