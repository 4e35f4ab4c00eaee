"""The records that a log is read into: a game with its seats and moves, and a match."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple

import attrs

from pr_cli.api.game import Game, start_game
from pr_cli.api.notation import Move
from pr_cli.api.outcome import Forfeit, Outcome
from pr_cli.api.position.reader import with_format
from pr_cli.api.rules import Rules, format_of

TILES = ("seed", "ask")  # whether the seed or a `reveal` move says which tile is turned up


class LoggedSeat(NamedTuple):
    """A seat's `name` in the standings, and its `spec`, which is how a command spells it."""

    name: str
    spec: str


class LoggedMove(NamedTuple):
    """A move that `seat` chose in `round`, with the `note` that it gave, if any."""

    round: int
    seat: int
    move: Move
    note: str | None


@attrs.frozen
class LoggedMatch:
    """The checked `match` line of the log `file`.

    `settings` is the whole line. `schedule` is the version of the way in which games are dealt out
    to the seats. `codes` and `limits` are as in `GameSetup`.
    """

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
    """A game's first line, which has all that is needed to set the game up again.

    - `position` is where the game began, or None for the usual setup.
    - `deal` is the number of its deal in a match, or None outside a match.
    - `deal_seed` is the same for all games of one deal. Outside tournaments it equals `seed`.
    - `codes` has the hash of each seat's code, or None for a person, a shipped bot or an older log.
    - `files` has for each seat the hashes of its data files, by name.
    - `tiles` is one of TILES.
    - `limits` has the time limits that differ from the defaults.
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
        """Return a new `Game` as it was before the first logged move."""
        return self.starter()()

    def starter(self) -> Callable[[], Game]:
        """Return a function that does what `start` does, and that is small enough to pickle."""
        told = self.tiles == "ask"
        position = with_format(self.position, format_of(self.rules))  # an older log may state none
        return partial(start_game, len(self.seats), self.seed, self.rules, position, told)


@attrs.frozen
class LoggedGame(GameSetup):
    """A game of a log, which has been verified. It is finished if it has its `result` line.

    `number` counts from 1 within the file. `moves` are those that no `undo` took back. `match` is
    the `match` line above the game, or None if the game has no `deal`. `last_line` is the number of
    the game's last line in the log, after which a resumed game goes on.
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
        """Return a new `Game` after the first `moves` logged moves, by default all of them."""
        game = self.start()
        for logged in self.moves[:moves]:
            game.play(logged.move)
        return game

    def fault_rounds(self) -> dict[int, int]:
        """Return the round in which each seat that forfeited had its first fault, by seat."""
        return {
            fault.seat: self.moves[fault.moves].round
            if fault.moves < len(self.moves)
            else self.outcome.rounds
            for fault in reversed(self.faults)
        }

    def bought(self) -> list[dict[str, int]]:
        """Return for each seat the round in which it bought each of its buildings.

        What was bought for a seat after it forfeited is left out. No purchase is ever forced, so
        all are among the logged moves.
        """
        rounds: list[dict[str, int]] = [{} for _ in self.seats]
        faulted_at = {fault.seat: fault.moves for fault in reversed(self.faults)}
        for made, (round, seat, move, _) in enumerate(self.moves):
            if move.verb == "build" and made < faulted_at.get(seat, made + 1):
                rounds[seat][str(move.building)] = round
        return rounds
