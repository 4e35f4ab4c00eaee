"""`pr-cli report`: a game or a match as one HTML page."""

from collections.abc import Iterator
from itertools import chain, islice
from pathlib import Path

import click

from pr_cli.cli.options import examples, game_option
from pr_cli.logs.games import LoggedGame
from pr_cli.logs.loading import open_log
from pr_cli.logs.reader import pick_game
from pr_cli.util.errors import InputError, file_error
from pr_cli.util.output import print_notice, warn


@click.command(
    "report",
    epilog=examples(
        "report pr-logs/game-001.jsonl -o game.html",
        "report match.jsonl.gz -o match.html",
        "report match.jsonl.gz --game 7 --analyze -o game.html",
    ),
)
@click.argument("logs", nargs=-1, required=True, metavar="LOG...")
@click.option("-o", "--output", required=True, metavar="FILE.html", help="The page to write.")
@game_option
@click.option("--analyze", is_flag=True, help="Add winning chances and the costliest moves.")
def command(logs: tuple[str, ...], output: str, game_number: int | None, analyze: bool) -> None:
    """Write a game or a match as one HTML page.

    One game gives a replay to step through, and several a match report. The page needs no server
    and no network. LOG may be - for stdin.
    """
    if logs.count("-") > 1:
        raise InputError("stdin can be read only once, so give '-' once")
    path = _checked_output(output, logs)
    games = _games(logs, game_number)
    first_two = list(islice(games, 2))
    if not first_two:
        raise InputError("no log holds a game")
    if len(first_two) == 1:
        page = _replay(first_two[0][1], analyze)
    elif analyze:
        raise InputError("--analyze takes one game; choose it with --game K")
    else:
        from pr_cli.web.match import match_page

        page = match_page(chain(first_two, games))
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(page.encode())
    except OSError as error:
        raise file_error("write", output, error) from None
    print_notice(f"wrote {path.absolute().as_uri()}")


def _checked_output(output: str, logs: tuple[str, ...]) -> Path:
    """An earlier page is replaced, but a slip of the hand must not cost a log."""
    path = Path(output)
    if path.suffix.lower() not in (".html", ".htm"):
        raise InputError(f"the page's name must end in .html, and {output} does not")
    if path.exists() and any(Path(log).exists() and path.samefile(log) for log in logs):
        raise InputError(f"{output} is one of the logs, and a log is never overwritten")
    return path


def _games(logs: tuple[str, ...], number: int | None) -> Iterator[tuple[str, LoggedGame]]:
    """Each game with the name of its log."""
    if number is not None:
        if len(logs) > 1:
            raise InputError("--game counts within one log, so give only that log")
        yield logs[0], pick_game(open_log(logs[0], warn), number)
        return
    for name in logs:
        log, game = open_log(name, warn), None
        for game in log:
            yield name, game
        if game is None:
            if len(logs) == 1:
                raise InputError(f"{log.name} holds no game")
            warn(f"{log.name} holds no game")


def _replay(game: LoggedGame, analyze: bool) -> str:
    from pr_cli.web.replay import replay_page

    if not analyze:
        return replay_page(game, None)
    from pr_cli.terminal.analysis_progress import analyzed

    return replay_page(game, analyzed(game))
