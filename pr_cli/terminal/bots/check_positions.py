"""The body of `check-bot --positions`, which asks a bot for one move in each saved position."""

from collections import Counter
from contextlib import suppress
from pathlib import Path
from textwrap import indent

from pr_cli.api.game import Game
from pr_cli.api.outcome import Forfeit
from pr_cli.coach.analysis import Mistake, first_decision, shortfall
from pr_cli.coach.saved_positions import SavedPosition, load_positions
from pr_cli.coach.wording.advice import brief_moves
from pr_cli.seats.base import Quit, Seat
from pr_cli.seats.conditions import Conditions
from pr_cli.seats.loading.spec import SeatSpec, parse_seats, shipped
from pr_cli.seats.loop import Watcher, play_game
from pr_cli.seats.seating import open_seats
from pr_cli.table.table import Table
from pr_cli.terminal.rerun_command import rerun_command
from pr_cli.util.errors import CheckError
from pr_cli.util.output import print_line
from pr_cli.util.tables import table
from pr_cli.util.text import plural, safe, wrapped

_MAX_TIMEOUTS = 3  # the check stops there, since each is a long wait


class _OneDecision(Watcher):
    """A watcher that stops the game once its first decision is made, or the bot has failed."""

    def update(self, table: Table) -> None:
        if table.faults or first_decision(table):
            raise Quit


def check_positions(seat: str, folder: Path, seed: int, conditions: Conditions) -> None:
    """Ask the bot `seat` for its move in each position in `folder`, and print how it did.

    A wrong move is only reported. A fault raises `CheckError`.
    """
    [spec] = parse_seats([seat])
    positions = load_positions(folder)
    asked: Counter[str] = Counter()
    right: Counter[str] = Counter()
    faults: list[Forfeit] = []
    with open_seats([spec], conditions) as [bot]:
        for saved in positions:
            game = Game.from_position(saved.position, seed)
            decision = str(game.decision)
            asked[decision] += 1
            answer = _answer(bot, game, saved)
            if isinstance(answer, Forfeit):
                is_known = any(answer.message == earlier.message for earlier in faults)
                again = None if is_known else _rerun(spec, saved, seed, conditions)
                _print_fault(saved, answer, again)
                faults.append(answer)
            elif answer:
                _print_mistake(saved, answer)
            else:
                right[decision] += 1
            if sum(fault.kind == "timeout" for fault in faults) == _MAX_TIMEOUTS:
                break
    _print_totals(spec.name, asked, right, len(positions))
    if faults:
        where = plural(asked.total(), "position")
        raise CheckError(f"{spec.name}: {plural(len(faults), 'fault')} in {where}")


def _answer(bot: Seat, game: Game, saved: SavedPosition) -> Forfeit | Mistake | None:
    """Return the fault or the mistake of `bot` in `game`, or None if its move is good enough."""
    seats = [bot if seat == game.seat else Seat() for seat in range(game.players)]
    table = Table(game, logged=False, with_events=True)
    with suppress(Quit):
        play_game(table, seats, watcher=_OneDecision())
    if table.faults:
        return table.faults[0]
    played = first_decision(table)
    assert played is not None
    return shortfall(played, saved.best, saved.playouts)


def _rerun(spec: SeatSpec, saved: SavedPosition, seed: int, conditions: Conditions) -> str:
    game = Game.from_position(saved.position, seed)
    seats = [spec if seat == game.seat else shipped("greedy") for seat in range(game.players)]
    return rerun_command(seats, seed, game.rules, conditions, str(saved.path))


def _print_fault(saved: SavedPosition, fault: Forfeit, again: str | None) -> None:
    """Print `fault` and the command `again` that repeats it. None means that it was shown above."""
    print_line(f"{safe(saved.path.name)}: a fault ({fault.kind}){'' if again else ', as above'}")
    if again:
        print_line(indent(safe(fault.message, multiline=True), "    "))
        print_line(safe(f"  To play it again: {again}"))


def _print_mistake(saved: SavedPosition, mistake: Mistake) -> None:
    played, better = map(brief_moves, mistake.contrast)
    line = f"{safe(saved.path.name)}: {played} loses {mistake.lost:.0%}; better: {better}"
    print_line(wrapped(line, indent="    "))


def _print_totals(name: str, asked: Counter[str], right: Counter[str], positions: int) -> None:
    if right != asked:
        print_line("")
    rows = [(decision, count, right[decision]) for decision, count in asked.most_common()]
    print_line(table(rows, ("decision", "positions", "right")))
    print_line(f"\n{safe(name)}: {right.total():,} of {plural(positions, 'position')} right")
    if left := positions - asked.total():
        print_line(f"The check stopped after {_MAX_TIMEOUTS} timeouts, with {left:,} not asked.")
