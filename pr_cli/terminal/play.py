"""One run of `play`: the seats, the log and the output around the game loop, and how it ends."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, NamedTuple

from pr_cli.api.game import Game
from pr_cli.api.notation import Move
from pr_cli.api.outcome import Forfeit, Outcome
from pr_cli.cli.options import position_file, was_given
from pr_cli.core.recorder import Recorder
from pr_cli.logs.lines import game_line
from pr_cli.logs.writer import LogWriter, create_default_log, create_log, resume_log
from pr_cli.seats.base import Quit
from pr_cli.seats.loop import Watcher, play_game
from pr_cli.seats.opening import Console, open_seats
from pr_cli.seats.spec import SeatSpec
from pr_cli.terminal.rerun import rerun_command
from pr_cli.text.winner import result_summary
from pr_cli.util.errors import CheckError, UnfinishedError
from pr_cli.util.output import show, tell
from pr_cli.util.text import command_line, listing, seat_label

if TYPE_CHECKING:
    from pr_cli.logs.games import LoggedGame

# These run no user's code, so a log may start them by itself.
OWN_KINDS = ("human", "pipe", "shipped")


class Sitting(NamedTuple):
    """`game` is at its start. `log` is None for the default name; `past` is the game to resume."""

    game: Game
    specs: Sequence[SeatSpec]
    position: dict[str, Any] | None
    log: str | None
    is_logged: bool
    past: LoggedGame | None = None


class _Stage(NamedTuple):
    """Who follows the game, who makes the seats on stdin, and who shows the result."""

    watcher: Watcher
    console: Console | None
    finish: Callable[[Outcome], None]


class _FaultReporter(Watcher):
    """Tells a bot's author what went wrong, and passes all on to another watcher."""

    def __init__(
        self, sitting: Sitting, log: LogWriter | None, watcher: Watcher, move_time: float
    ) -> None:
        self._sitting = sitting
        self._log = log
        self._watcher = watcher
        self._move_time = move_time
        self.culprits: list[str] = []

    def begin(self, game: Game, recorder: Recorder) -> None:
        self._watcher.begin(game, recorder)

    def moved(self, seat: int, move: Move, note: str | None) -> None:
        self._watcher.moved(seat, move, note)

    def faulted(self, fault: Forfeit) -> None:
        self.culprits.append(seat_label(fault.seat, self._sitting.specs[fault.seat].name))
        tell(f"{self.culprits[-1]} forfeits ({fault.kind}): {fault.message.rstrip()}")
        game, specs, past = self._sitting.game, self._sitting.specs, self._sitting.past
        if self._log:
            which = ["--game", past.number] if past and past.number > 1 else []
            replay = command_line("replay", self._log.path, *which, "--move", fault.moves)
            tell(f"To see that decision: {replay}")
        elif all(spec.kind not in ("human", "pipe") for spec in specs):
            rerun = rerun_command(specs, game.seed, game.rules, self._move_time, position_file())
            tell(f"To play that game again, with a log: {rerun}")
        self._watcher.faulted(fault)


def _stage(specs: Sequence[SeatSpec], output_format: str) -> _Stage:
    def sum_up(outcome: Outcome) -> None:
        show(result_summary(outcome, [spec.name for spec in specs]))

    if output_format == "quiet" and all(spec.kind != "human" for spec in specs):
        return _Stage(Watcher(), None, sum_up)
    from pr_cli.terminal.stdin_seats import narrated

    narrator, console = narrated(specs, output_format)
    return _Stage(narrator, console, sum_up if output_format == "quiet" else narrator.finish)


@contextmanager
def _open_log(sitting: Sitting) -> Iterator[LogWriter | None]:
    if not sitting.is_logged:
        yield None
    elif sitting.past and sitting.log:
        with resume_log(sitting.log, sitting.past.last_line) as log:
            yield log
    else:
        with create_default_log() if sitting.log is None else create_log(sitting.log) as log:
            log.write(game_line(sitting.game, sitting.specs, sitting.position))
            yield log


def _announce(sitting: Sitting, log: LogWriter | None) -> None:
    """What the user cannot know from the command line."""
    news = [] if was_given("seed", "resume") else [f"Seed: {sitting.game.seed}"]
    if log and sitting.log is None:
        news.append(f"Log: {log.path}")
    if news:
        tell("   ".join(news))


def _way_on(sitting: Sitting, log: LogWriter | None) -> str:
    if log is None:
        return "The game is unfinished, and was not logged."
    others = dict.fromkeys(spec.spec for spec in sitting.specs if spec.kind not in OWN_KINDS)
    return f"To carry on: {command_line('play', '--resume', log.path, *others)}"


def run(sitting: Sitting, output_format: str, move_time: float, isolate: bool) -> None:
    stage, past = _stage(sitting.specs, output_format), sitting.past
    if past and past.outcome.finished:
        tell("That game is over already.")
        stage.finish(past.outcome)
        return
    # The seats come first, so that a bot that cannot load leaves no log behind.
    with (
        open_seats(
            sitting.specs, isolate=isolate, move_time=move_time, console=stage.console
        ) as seats,
        _open_log(sitting) as log,
    ):
        reporter = _FaultReporter(sitting, log, stage.watcher, move_time)
        try:
            _announce(sitting, log)
            outcome = play_game(
                sitting.game,
                seats,
                log=log.write if log else None,
                watcher=reporter,
                moves=[logged.move for logged in past.moves] if past else (),
                faults=past.faults if past else (),
            )
        except KeyboardInterrupt:
            raise KeyboardInterrupt(f"Interrupted. {_way_on(sitting, log)}") from None
        except Quit as reason:
            stopped = f"Stopped: {reason}. {_way_on(sitting, log)}"
            if not reporter.culprits:
                raise UnfinishedError(stopped) from None
            tell(stopped)
        else:
            stage.finish(outcome)
    if reporter.culprits:
        raise CheckError(f"{listing(reporter.culprits)} forfeited the game")
