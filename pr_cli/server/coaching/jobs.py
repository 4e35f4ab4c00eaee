"""What workers do to check a move before it is played, and to review a finished game."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from pr_cli.logs.games import LoggedGame
from pr_cli.logs.reader import LogReader, pick_game
from pr_cli.server.hosted_game import HostedGame
from pr_cli.server.protocol import Data
from pr_cli.table.table import Table
from pr_cli.util.errors import CommandError
from pr_cli.util.language import current_language
from pr_cli.util.output import warn

if TYPE_CHECKING:
    from pr_cli.coach.analysis import Judge
    from pr_cli.coach.verdicts import Verdict

MAX_REVIEWS = 8  # that a host makes at once


def check(game: HostedGame, reply: object) -> Data:
    """Return the coach's `warning` against the legal `reply` in `game`, which may be None."""
    from pr_cli.coach.costly_moves import costly_move
    from pr_cli.web.table.verdict import drawn_warning

    table = Table(game.start.copy(), logged=False, with_events=True)
    table.restore([(made.move, None) for made in game.moves], [])
    costly = costly_move(table, reply)
    return {"warning": costly and drawn_warning(costly.mistake, game.now.decision or "")}


def logged_game(log: Path) -> LoggedGame:
    """Read and return the game in `log`."""
    return pick_game(LogReader(log, warn), None)


@lru_cache(maxsize=MAX_REVIEWS)
def _judge(log: Path) -> "Judge":
    """Return the judge of all the decisions in the finished game of `log`."""
    from pr_cli.coach.analysis import Judge, Request
    from pr_cli.coach.verdicts import DEFAULT_PLAYOUTS

    logged = logged_game(log)
    return Judge([Request(logged, range(len(logged.seats)))], DEFAULT_PLAYOUTS)


def count_decisions(log: Path) -> int:
    """Return the number of decisions that a review of the game in `log` has to judge."""
    return len(_judge(log).decisions)


def verdict(log: Path, index: int) -> "Verdict":
    """Return the verdict on the decision with this `index` in the game of `log`."""
    return _judge(log)(index)


def finish_review(log: Path, verdicts: Sequence["Verdict"], practice: Mapping[int, Path]) -> str:
    """Return the replay of the game in `log`, with the review that its `verdicts` make.

    The mistakes of each seat in `practice` are also stored as exercises, in the file given there.
    """
    from pr_cli.coach.practice.own_games import OwnGame
    from pr_cli.coach.practice.progress_file import ProgressFile
    from pr_cli.logs.sources import LogName
    from pr_cli.web.replay.coaching import Coaching
    from pr_cli.web.replay.replay import replay_page

    logged, [analysis] = logged_game(log), _judge(log).analyses(dict(enumerate(verdicts)))
    for seat, path in practice.items():
        try:
            with ProgressFile(path).changing() as progress:
                progress.note_review(OwnGame(logged, seat), analysis.mistakes_of(seat))
        except CommandError as error:
            warn(str(error))
    address = f"../practice?lang={current_language()}" if practice else None
    return replay_page(logged, Coaching(analysis, LogName(log.name), address))
