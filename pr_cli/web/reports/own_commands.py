"""The commands on an entrant's private page, with which its author can reproduce a fault."""

import attrs

from pr_cli.api.outcome import Forfeit
from pr_cli.api.rules import Rules
from pr_cli.arena.tournament.verdicts import tells_of_no_memory
from pr_cli.logs.games import LoggedGame
from pr_cli.seats.conditions import Conditions
from pr_cli.seats.loading.spec import SHIPPED, WORDS
from pr_cli.text.commands import memory_capped, rule_flags
from pr_cli.util.text import command_line, operand

POSITION_FILE = "fault.json"


def seat_for(handed_in: str) -> str:
    """Return how a command line names the file or folder `handed_in` as a seat.

    A name that would be read as a shipped bot or another built-in seat gets `./` in front.
    """
    return f"./{handed_in}" if handed_in.strip().lower() in WORDS else operand(handed_in)


@attrs.frozen
class OwnCommands:
    """A maker of command lines that run a bot under a tournament's `rules` and `conditions`.

    In every method, `seat` is the author's own copy of the bot, as `seat_for` names it.
    """

    rules: Rules
    conditions: Conditions

    def check(self, seat: str) -> str:
        """Return the command that checks `seat` in a few games."""
        options = [*rule_flags(self.rules), *self.conditions.flags()]
        return command_line("check-bot", seat, *options)

    def same_deal(self, seat: str, game: LoggedGame, fault: Forfeit) -> str:
        """Return the command that plays the deal of `game`, in which `seat` had `fault`."""
        return self._play(seat, game, fault, "--seed", game.seed, *rule_flags(self.rules))

    def from_position(self, seat: str, game: LoggedGame, fault: Forfeit) -> str:
        """Return the command that plays on from `fault`, once its position is in POSITION_FILE."""
        return self._play(seat, game, fault, "--position", POSITION_FILE)

    def _play(self, seat: str, game: LoggedGame, fault: Forfeit, *options: object) -> str:
        """Return a `play` command with `options`, and with `seat` where `fault` was in `game`.

        Shipped bots keep their seats, and `greedy` stands in for the other entrants. If the bot ran
        out of memory, the command also sets the tournament's memory limit.
        """
        seats = [each.spec if each.spec in SHIPPED else "greedy" for each in game.seats]
        seats[fault.seat] = seat
        line = command_line("play", *seats, *options, *self.conditions.flags())
        is_capped = tells_of_no_memory(fault.message)
        return memory_capped(line, self.conditions.memory if is_capped else None)
