"""Finding a player's own games in logs.

A log is known by its *stamp*, which changes when the log does, and takes no reading to work out. A
game is known by its moves, so that it counts once however often its log is copied or moved.
"""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from pr_cli.coach.practice.exercises import short_id
from pr_cli.logs.file_kinds import open_log
from pr_cli.logs.fingerprint import fingerprint
from pr_cli.logs.games import LoggedGame
from pr_cli.logs.reader import Warn
from pr_cli.text.vocabulary import key_of
from pr_cli.util.errors import file_error

_PERSON = "human"  # a log's spelling of a person's seat
_LOG_SUFFIXES = (".jsonl", ".jsonl.gz")


class OwnGame(NamedTuple):
    """A logged `game`, and the `seat` that the player had in it."""

    game: LoggedGame
    seat: int

    @property
    def id(self) -> str:
        """A text that is the same for all copies of this game."""
        return short_id(fingerprint(self.game, tuple(self.game.names)), self.seat)


def seats_of(game: LoggedGame, player: str | None) -> list[int]:
    """Return the seats of the people in `game` that `player` names, by name or as in "P2".

    For None, return the seats of all the people.
    """
    return [
        seat
        for seat, (name, spec) in enumerate(game.seats)
        if spec == _PERSON and (player is None or key_of(player) in (key_of(name), f"p{seat + 1}"))
    ]


class LogContent(NamedTuple):
    """The own `games` of a log, and whether it also has a game in which the player `is_unclear`."""

    games: list[OwnGame]
    is_unclear: bool


def read_own_games(path: Path, player: str | None, warn: Warn) -> LogContent:
    """Return the games of the log `path` in which `seats_of` finds exactly one seat for `player`.

    The log of a match is not read past its first game, since it may be huge and has no people.
    Raise InputError or CheckError if the log is damaged, and tell `warn` of a torn end.
    """
    games, is_unclear = [], False
    for game in open_log(path, warn):
        if game.match:
            break
        seats = seats_of(game, player)
        games += [OwnGame(game, seats[0])] if len(seats) == 1 else []
        is_unclear |= len(seats) > 1
    return LogContent(games, is_unclear)


def logs_at(path: Path) -> list[Path]:
    """Return the logs in the folder `path`, or `path` itself if it is no folder."""
    try:
        if not path.is_dir():
            return [path]
        named = (each for each in path.iterdir() if each.name.lower().endswith(_LOG_SUFFIXES))
        return [each for each in named if not each.name.startswith(".") and each.is_file()]
    except OSError as error:
        raise file_error("read", path, error) from None


def stamped(paths: Iterable[Path], player: str | None) -> dict[str, Path]:
    """Return the logs `paths` by their stamps, the oldest first.

    A stamp includes `player`, on whom it depends which games of a log are own games.
    """
    found = []
    for path in paths:
        try:
            status = path.stat()
        except OSError as error:
            raise file_error("read", path, error) from None
        found.append((status.st_mtime_ns, path, status.st_size))
    return {short_id(path.name, time, size, player): path for time, path, size in sorted(found)}
