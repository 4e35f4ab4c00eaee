"""`read_log`, and the records that it gives users, which show only the documented attributes."""

import warnings
from collections.abc import Iterator
from typing import Any, NamedTuple

import attrs

from pr_cli.api.game import Game, wants_tile, with_tiles_by_chance
from pr_cli.api.notation import Move
from pr_cli.api.rules import Rules
from pr_cli.logs.games import LoggedGame, LoggedSeat
from pr_cli.logs.reader import LogReader
from pr_cli.util.files import FilePath


class Fault(NamedTuple):
    """Why `seat` forfeited: the `kind` of fault, such as "timeout", and its `message`."""

    seat: int
    kind: str
    message: str


@attrs.frozen
class PastGame:
    """A game that `read_log` has read and verified.

    `number` counts from 1 within the log, and each of `seats` has a `name` and a `spec`. An
    unfinished game has its `scores` so far, and None for `winners`.
    """

    number: int
    seed: int
    rules: Rules
    seats: tuple[LoggedSeat, ...]
    faults: tuple[Fault, ...]
    scores: list[Any]
    winners: list[int] | None
    _logged: LoggedGame = attrs.field(repr=False)

    def steps(self) -> Iterator[tuple[Move, Game]]:
        """Yield each logged move with the `Game` before it, which the caller may keep or change."""
        game = self._logged.start()
        for entry in self._logged.moves:
            if not wants_tile(game):  # A tile that was told is nobody's move.
                yield entry.move, with_tiles_by_chance(game)
            game.play(entry.move)


def _past_game(logged: LoggedGame) -> PastGame:
    outcome = logged.outcome
    return PastGame(
        number=logged.number,
        seed=logged.seed,
        rules=logged.rules,
        seats=logged.seats,
        faults=tuple([Fault(fault.seat, fault.kind, fault.message) for fault in logged.faults]),
        scores=list(outcome.scores),
        winners=list(outcome.winners) if outcome.finished else None,
        logged=logged,
    )


def read_log(path: FilePath) -> Iterator[PastGame]:
    """Return an iterator over the games of the log at `path`.

    Each game is verified by playing its moves again; no bot is run. A log that cannot be read or
    does not verify raises a ValueError that names the file and the line. A last line that was only
    partly written is left out with a warning.
    """
    return (_past_game(logged) for logged in LogReader(path, warnings.warn))
