"""A game, and a match, as a log holds them."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import attrs

from pr_cli.api.game import Game, start_game
from pr_cli.api.notation import Move
from pr_cli.api.outcome import Forfeit, Outcome
from pr_cli.api.position.reader import with_format
from pr_cli.api.rules import Rules, format_of

TILES = ("seed", "ask")  # what says which tile is turned up


class LoggedSeat(NamedTuple):
    name: str
    spec: str


class LoggedMove(NamedTuple):
    round: int
    seat: int
    move: Move
    note: str | None


@attrs.frozen
class LoggedMatch:
    """A `match` line that has been checked. `settings` is all of it, and `file` is its log."""

    file: str
    format: int
    settings: Mapping[str, Any]
    seats: tuple[LoggedSeat, ...]
    codes: tuple[str | None, ...]
    seed: int
    games: int
    schedule: int
    limits: Mapping[str, Any]


@attrs.frozen
class GameSetup:
    """A game's first line: all that is needed to set it up again.

    `codes` has the hash of each seat's code, or None for a person, a shipped bot or an older log,
    and `files` the hashes of its data. `limits` are the time limits that are not the usual ones.
    The games of one deal have the same `deal_seed`, which outside tournaments is their `seed`.
    """

    seed: int
    rules: Rules
    seats: tuple[LoggedSeat, ...]
    position: Mapping[str, Any] | None = attrs.field(repr=False)
    deal: int | None
    codes: tuple[str | None, ...] = attrs.field(repr=False)
    tiles: str = attrs.field(repr=False)
    files: tuple[Mapping[str, str], ...] = attrs.field(repr=False)
    limits: Mapping[str, Any] = attrs.field(repr=False)
    deal_seed: int = attrs.field(repr=False)

    def start(self) -> Game:
        """A new game, before the first logged move."""
        told = self.tiles == "ask"
        position = with_format(self.position, format_of(self.rules))  # an older log may state none
        return start_game(len(self.seats), self.seed, self.rules, position, told)


@attrs.frozen
class LoggedGame(GameSetup):
    """A verified game. It is finished if it has its `result` line.

    `number` counts from 1 within the file. `moves` are those that no `undo` took back. `match` is
    the `match` line that a game with a `deal` came under. `last_line` is where to resume it.
    """

    number: int
    moves: Sequence[LoggedMove] = attrs.field(repr=False)
    outcome: Outcome = attrs.field(repr=False)
    match: Mapping[str, Any] | None = attrs.field(repr=False)
    last_line: int = attrs.field(repr=False)

    @property
    def names(self) -> list[str]:
        return [seat.name for seat in self.seats]

    @property
    def faults(self) -> tuple[Forfeit, ...]:
        return self.outcome.faults

    def after(self, moves: int | None = None) -> Game:
        """The game after so many logged moves, by default all."""
        game = self.start()
        for logged in self.moves[:moves]:
            game.play(logged.move)
        return game

    def bought(self) -> list[dict[str, int]]:
        """Return by seat the round in which it bought each building, up to any fault of its own.

        No purchase is ever forced, so all are among the moves.
        """
        rounds: list[dict[str, int]] = [{} for _ in self.seats]
        faulted_at = {fault.seat: fault.moves for fault in reversed(self.faults)}
        for made, (round, seat, move, _) in enumerate(self.moves):
            if move.verb == "build" and made < faulted_at.get(seat, made + 1):
                rounds[seat][str(move.building)] = round
        return rounds
