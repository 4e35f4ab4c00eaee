"""The work of `pr-cli report`: a replay page for one game, or a match report for several."""

from collections.abc import Callable, Iterator
from itertools import chain, islice
from pathlib import Path

from pr_cli.coach.analysis import Analysis
from pr_cli.logs.file_kinds import open_log
from pr_cli.logs.games import LoggedGame
from pr_cli.logs.reader import games_of, pick_game
from pr_cli.logs.sources import LogName
from pr_cli.util.errors import InputError
from pr_cli.util.language import ENGLISH, in_language
from pr_cli.util.output import warn
from pr_cli.util.whole_files import output_path, write_whole
from pr_cli.web.replay.coaching import Coaching
from pr_cli.web.replay.replay import replay_page
from pr_cli.web.reports.match import match_page


def write_report(
    logs: tuple[str, ...],
    output: str,
    game_number: int | None,
    analyze: Callable[[LoggedGame], Analysis] | None,
) -> Path:
    """Write the page for the games in `logs` to the file `output`, and return its path.

    `game_number` picks one game of a single log. `analyze`, if given, adds the coach's review, and
    is allowed only for one game.
    """
    path = checked_output(output, logs)
    games = _games(logs, game_number)
    first_two = list(islice(games, 2))
    if not first_two:
        raise InputError("no log holds a game")
    if len(first_two) == 1:
        [(log, game)] = first_two
        page = replay_page(
            game, Coaching(analyze(game), LogName(log, game_number)) if analyze else None
        )
    elif analyze:
        raise InputError("--analyze takes one game; choose it with --game K")
    else:
        with in_language(ENGLISH):  # a match report is for bot authors, and is not translated
            page = match_page(chain(first_two, games))
    write_whole(output, page)
    return path


def checked_output(output: str, logs: tuple[str, ...]) -> Path:
    """Return `output` as a path. Raise InputError if it is no HTML name or is one of `logs`."""
    return output_path(output, logs, "page", (".html", ".htm"))


def _games(logs: tuple[str, ...], number: int | None) -> Iterator[tuple[str, LoggedGame]]:
    """Yield each game of `logs` with its log's name, or only the game `number` if that is given."""
    if number is not None:
        if len(logs) > 1:
            raise InputError("--game counts within one log, so give only that log")
        yield logs[0], pick_game(open_log(logs[0], warn), number)
        return
    for name in logs:
        for game in games_of(open_log(name, warn), len(logs) == 1, warn):
            yield name, game
