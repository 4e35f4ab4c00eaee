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
from pr_cli.util.output import print_line, print_notice
from pr_cli.util.text import command_line, listing, seat_label

if TYPE_CHECKING:
    from pr_cli.logs.games import LoggedGame

# These run no user's code, so a log may start them by itself.
OWN_KINDS = ("human", "pipe", "shipped")


class PlaySetup(NamedTuple):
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
        self, setup: PlaySetup, log: LogWriter | None, watcher: Watcher, move_time: float
    ) -> None:
        self._setup = setup
        self._log = log
        self._watcher = watcher
        self._move_time = move_time
        self.culprits: list[str] = []

    def begin(self, game: Game, recorder: Recorder) -> None:
        self._watcher.begin(game, recorder)

    def moved(self, seat: int, move: Move, note: str | None) -> None:
        self._watcher.moved(seat, move, note)

    def faulted(self, fault: Forfeit) -> None:
        self.culprits.append(seat_label(fault.seat, self._setup.specs[fault.seat].name))
        print_notice(f"{self.culprits[-1]} forfeits ({fault.kind}): {fault.message.rstrip()}")
        game, specs, past = self._setup.game, self._setup.specs, self._setup.past
        if self._log:
            which = ["--game", past.number] if past and past.number > 1 else []
            replay = command_line("replay", self._log.path, *which, "--move", fault.moves)
            print_notice(f"To see that decision: {replay}")
        elif all(spec.kind not in ("human", "pipe") for spec in specs):
            rerun = rerun_command(specs, game.seed, game.rules, self._move_time, position_file())
            print_notice(f"To play that game again, with a log: {rerun}")
        self._watcher.faulted(fault)


def _stage(specs: Sequence[SeatSpec], output_format: str) -> _Stage:
    def sum_up(outcome: Outcome) -> None:
        print_line(result_summary(outcome, [spec.name for spec in specs]))

    if output_format == "quiet" and all(spec.kind != "human" for spec in specs):
        return _Stage(Watcher(), None, sum_up)
    from pr_cli.terminal.stdin_seats import narrated

    narrator, console = narrated(specs, output_format)
    return _Stage(narrator, console, sum_up if output_format == "quiet" else narrator.finish)


@contextmanager
def _open_log(setup: PlaySetup) -> Iterator[LogWriter | None]:
    if not setup.is_logged:
        yield None
    elif setup.past and setup.log:
        with resume_log(setup.log, setup.past.last_line) as log:
            yield log
    else:
        with create_default_log() if setup.log is None else create_log(setup.log) as log:
            log.write(game_line(setup.game, setup.specs, setup.position))
            yield log


def _announce(setup: PlaySetup, log: LogWriter | None) -> None:
    """What the user cannot know from the command line."""
    news = [] if was_given("seed", "resume") else [f"Seed: {setup.game.seed}"]
    if log and setup.log is None:
        news.append(f"Log: {log.path}")
    if news:
        print_notice("   ".join(news))


def _way_on(setup: PlaySetup, log: LogWriter | None) -> str:
    if log is None:
        return "The game is unfinished, and was not logged."
    others = dict.fromkeys(spec.spec for spec in setup.specs if spec.kind not in OWN_KINDS)
    return f"To carry on: {command_line('play', '--resume', log.path, *others)}"


def run(setup: PlaySetup, output_format: str, move_time: float, isolate: bool) -> None:
    stage, past = _stage(setup.specs, output_format), setup.past
    if past and past.outcome.finished:
        print_notice("That game is over already.")
        stage.finish(past.outcome)
        return
    # The seats come first, so that a bot that cannot load leaves no log behind.
    with (
        open_seats(
            setup.specs, isolate=isolate, move_time=move_time, console=stage.console
        ) as seats,
        _open_log(setup) as log,
    ):
        reporter = _FaultReporter(setup, log, stage.watcher, move_time)
        try:
            _announce(setup, log)
            outcome = play_game(
                setup.game,
                seats,
                log=log.write if log else None,
                watcher=reporter,
                moves=[logged.move for logged in past.moves] if past else (),
                faults=past.faults if past else (),
            )
        except KeyboardInterrupt:
            raise KeyboardInterrupt(f"Interrupted. {_way_on(setup, log)}") from None
        except Quit as reason:
            stopped = f"Stopped: {reason}. {_way_on(setup, log)}"
            if not reporter.culprits:
                raise UnfinishedError(stopped) from None
            print_notice(stopped)
        else:
            stage.finish(outcome)
    if reporter.culprits:
        raise CheckError(f"{listing(reporter.culprits)} forfeited the game")
