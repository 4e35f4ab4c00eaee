"""A game of the model against shipped bots, in this process."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from pr_cli.api.game import Game
from pr_cli.api.rules import Rules
from pr_cli.core.player_counts import SETUPS
from pr_cli.logs.games import LoggedSeat
from pr_cli.logs.lines import game_line
from pr_cli.logs.writer import create_default_log
from pr_cli.mcp import briefing
from pr_cli.mcp.seated import Seated
from pr_cli.seats.loading.spec import SHIPPED, shipped
from pr_cli.seats.python.bot_code import BotCode
from pr_cli.table.table import Table
from pr_cli.util.errors import InputError, UnfinishedError
from pr_cli.util.fields import Field
from pr_cli.util.output import print_notice


class LocalGame(Seated):
    """A game that is played in this process, and logged in `folder`."""

    table: Table

    def __init__(
        self,
        opponents: Sequence[str],
        seat: int,
        rules: Rules,
        name: str,
        seed: int | None,
        folder: Path,
    ) -> None:
        """Start a game in which the model has `seat`, counted from 1, against `opponents`."""
        if len(opponents) + 1 not in SETUPS:
            raise InputError(f"opponents: expected {min(SETUPS) - 1} to {max(SETUPS) - 1} bots")
        # Only these names: a seat's full spelling could run any file or command.
        bots = [[*SHIPPED][Field(each, "opponents").id([*SHIPPED], "bot")] for each in opponents]
        self.seat = Field(seat, "seat").integer(1, len(bots) + 1) - 1
        seats = [LoggedSeat(bot, bot) for bot in bots]
        seats.insert(self.seat, LoggedSeat(name, "pipe"))
        self.names = [each.name for each in seats]
        self.table = Table(Game(len(seats), seed, rules), with_events=True)
        self.question = 1
        self._events_told = 0
        self._bots = {
            number: BotCode(shipped(each.spec)).new_bot()
            for number, each in enumerate(seats)
            if number != self.seat
        }
        try:
            self._log = create_default_log(folder)
        except InputError as error:
            raise InputError(f"{error}; start `pr-cli mcp` with another --dir") from None
        self._log.write(game_line(self.table.game, seats))
        print_notice(f"Log: {self._log.path.absolute()}")

    async def move(self, reply: object) -> None:
        self._play(self.seat, reply)
        self.question += 1

    async def wait(self) -> None:
        """Play the bots' moves. This never awaits, so no other call can come between them."""
        table, game = self.table, self.table.game
        while not game.over and game.seat != self.seat:
            self._play(game.seat, self._bots[game.seat].choose(table.view(game.seat)))

    def leave(self) -> None:
        self._log.close()

    def _news(self) -> Iterator[str]:
        events = self.table.events(self.seat, self._events_told)
        self._events_told += len(events)
        return briefing.news(events)

    def _play(self, seat: int, reply: object) -> None:
        """Play the `reply` of `seat` and log it. Raise UnfinishedError if the log fails."""
        lines = self.table.play(seat, reply)
        try:
            self._log.write(lines)
        except InputError as error:  # A log with a gap would be of no use.
            raise UnfinishedError(f"the game cannot go on: {error}") from None
