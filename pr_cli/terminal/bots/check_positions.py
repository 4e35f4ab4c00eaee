"""The body of `check-bot --positions`, which asks a bot for one move in each saved position."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from textwrap import indent
from typing import Any, NamedTuple

from pr_cli.api.game import Game
from pr_cli.api.notation import Move
from pr_cli.api.outcome import Forfeit
from pr_cli.arena.faults import NO_FAULTS, fault_data
from pr_cli.coach.decisions import first_decision
from pr_cli.coach.saved_positions import SavedPosition, load_saved_position, position_paths
from pr_cli.coach.verdicts import Mistake, shortfall
from pr_cli.coach.wording.advice import brief_moves
from pr_cli.core.visibility import EVERYONE
from pr_cli.seats.base import Quit, Seat
from pr_cli.seats.loading.spec import SeatSpec, parse_seats, shipped
from pr_cli.seats.loop import Watcher, play_game
from pr_cli.seats.seating import open_seats
from pr_cli.table.events import Action
from pr_cli.table.table import Table
from pr_cli.terminal.bots.check_bot import CheckRequest
from pr_cli.terminal.bots.ci_files import reporting
from pr_cli.terminal.rerun_command import rerun_command
from pr_cli.util.checks import Check
from pr_cli.util.tables import table
from pr_cli.util.text import plural, safe, wrapped

_MAX_TIMEOUTS = 3  # the check stops there, since each is a long wait


class _OneDecision(Watcher):
    """A watcher that stops the game once its first decision is made, or the bot has failed."""

    def update(self, table: Table) -> None:
        if table.faults or first_decision(table):
            raise Quit


class _Answer(NamedTuple):
    """What a bot did in the position `saved`.

    `moves` are the plain moves that its reply stood for, and `is_auto` says whether it left them to
    `greedy`. `mistake` is None if they are good enough, or if the bot had a `fault` instead.
    """

    saved: SavedPosition
    decision: str
    moves: Sequence[Move] = ()
    note: str | None = None
    is_auto: bool = False
    mistake: Mistake | None = None
    fault: Forfeit | None = None

    @property
    def is_right(self) -> bool:
        return self.fault is None and self.mistake is None

    def data(self) -> dict[str, Any]:
        """Return the answer as `--format json` prints it."""
        return {
            "position": str(self.saved.path),
            "decision": self.decision,
            "answer": None if self.fault else "; ".join(self.moves),
            "note": self.note,
            "right": self.is_right,
            "better": "; ".join(self.mistake.better) if self.mistake else None,
            "lost": round(self.mistake.lost, 4) if self.mistake else None,
        }


def check_positions(request: CheckRequest, source: Path, min_right: float | None) -> None:
    """Ask the bot of `request` for its move in the file or folder of positions `source`.

    Print its answer to a single position, and otherwise its wrong answers and the totals. Raise
    `CheckError` if it faults, or if the share of right answers is below `min_right`.
    """
    [spec] = parse_seats([request.seat])
    paths, title = position_paths(source), f"check-bot {spec.name} --positions {source}"
    with reporting(request.ci_files, title, [spec], None, *paths) as report:
        positions = list(map(load_saved_position, paths))
        answers: list[_Answer] = []
        faults: list[dict[str, Any]] = []
        fault_texts, lines = list[str](), list[str]()
        with open_seats([spec], request.conditions) as [bot]:
            for saved in positions:
                answers.append(answer := _ask(bot, saved, request.seed))
                if fault := answer.fault:
                    is_known = any(fault.message == earlier["message"] for earlier in faults)
                    again = None if is_known else _rerun(spec, saved, request)
                    fault_texts.append(_fault_text(saved, fault, again))
                    faults.append({"position": str(saved.path), **fault_data(spec.name, fault)})
                    request.say(fault_texts[-1])
                elif text := _answer_text(spec.name, answer, in_full=paths == [source]):
                    lines.append(text)
                    request.say(text)
                if sum(fault["kind"] == "timeout" for fault in faults) == _MAX_TIMEOUTS:
                    break
        right = sum(answer.is_right for answer in answers)
        tally = f"{spec.name}: {right:,} of {plural(len(paths), 'position')} right"
        totals = [""] if lines or faults else []
        if paths != [source]:
            totals += [_table_by_decision(answers), ""]
        totals.append(safe(tally))
        if left := len(paths) - len(answers):
            totals += [
                f"The check stopped after {_MAX_TIMEOUTS} timeouts, with {left:,} not asked."
            ]
        request.say("\n".join(totals))
        report.output = "\n".join([*lines, *totals]).lstrip("\n")
        found = plural(len(faults), "fault") if faults else "no faults"
        message = f"{spec.name}: {found} in {plural(len(answers), 'position')}"
        report.checks.append(Check(NO_FAULTS, not faults, message, "\n".join(fault_texts)))
        if min_right is not None:
            message = f"{tally}, and --min-right is {100 * min_right:g}%"
            report.checks.append(Check("right answers", right / len(paths) >= min_right, message))
        data = {"bot": spec.name, "positions": len(paths), "right": right, "faults": faults}
        request.conclude(data | {"answers": [answer.data() for answer in answers]}, report)


def _ask(bot: Seat, saved: SavedPosition, seed: int) -> _Answer:
    """Return the answer of `bot` in a game with `seed` that starts from the position `saved`."""
    game = Game.from_position(saved.position, seed)
    seat, decision = game.seat, str(game.decision)
    seats = [bot if number == seat else Seat() for number in range(game.players)]
    table = Table(game, logged=False, with_events=True)
    with suppress(Quit):
        play_game(table, seats, watcher=_OneDecision())
    if table.faults:
        return _Answer(saved, decision, fault=table.faults[0])
    played = first_decision(table)
    assert played is not None
    notes = [event.note for event in table.events(EVERYONE) if isinstance(event, Action)]
    note, is_auto = next(filter(None, notes), None), table.left_to_auto[seat] > 0
    mistake = shortfall(played, saved.best, saved.playouts)
    return _Answer(saved, decision, played.played, note, is_auto, mistake)


def _rerun(spec: SeatSpec, saved: SavedPosition, request: CheckRequest) -> str:
    game = Game.from_position(saved.position, request.seed)
    seats = [spec if seat == game.seat else shipped("greedy") for seat in range(game.players)]
    return rerun_command(seats, request.seed, game.rules, request.conditions, str(saved.path))


def _fault_text(saved: SavedPosition, fault: Forfeit, again: str | None) -> str:
    """Return the lines for `fault`, with the command `again` that repeats it.

    If `again` is None, the same fault was shown above, and one line says so.
    """
    heading = f"{safe(saved.path.name)}: a fault ({fault.kind})"
    if again is None:
        return f"{heading}, as above"
    message = indent(safe(fault.message, multiline=True), "    ")
    return f"{heading}\n{message}\n  To play it again: {safe(again)}"


def _answer_text(name: str, answer: _Answer, in_full: bool) -> str:
    """Return what is wrong with the `answer` of the bot `name`, which is "" if it is right.

    With `in_full`, the answer itself and its note come first.
    """
    file, lines = answer.saved.path.name, []
    if in_full:
        by_auto = " (through auto)" if answer.is_auto else ""
        lines.append(f"{name} answers: {brief_moves(answer.moves)}{by_auto}")
        if answer.note:
            lines.append(f"Its note: {answer.note}")
    if mistake := answer.mistake:
        played, better = map(brief_moves, mistake.contrast)
        lines.append(f"{file}: {played} loses {mistake.lost:.0%}; better: {better}")
    return "\n".join([wrapped(safe(line), indent="    ") for line in lines])


def _table_by_decision(answers: Sequence[_Answer]) -> str:
    """Return a table of how many of `answers` were right, for each kind of decision."""
    asked = Counter(answer.decision for answer in answers)
    right = Counter(answer.decision for answer in answers if answer.is_right)
    rows = [(decision, count, right[decision]) for decision, count in asked.most_common()]
    return table(rows, ("decision", "positions", "right"))
