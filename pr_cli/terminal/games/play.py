"""The body of `play`: it opens the seats and the log, runs the game loop, and says how it ended."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import NamedTuple

from pr_cli.api.game import are_tiles_told
from pr_cli.api.outcome import Forfeit, Outcome
from pr_cli.logs.lines import game_line, move_line
from pr_cli.logs.writer import LogWriter, create_default_log, create_log, resume_log
from pr_cli.seats.base import Quit, Seat
from pr_cli.seats.conditions import Conditions
from pr_cli.seats.loading.spec import HUMAN, SeatSpec
from pr_cli.seats.loop import Watcher, play_game
from pr_cli.seats.seating import Console, open_seats
from pr_cli.table.table import Table
from pr_cli.terminal.games.setup import OWN_KINDS, PlaySetup
from pr_cli.terminal.rerun_command import rerun_command
from pr_cli.text.story.winner import result_summary
from pr_cli.util.errors import CheckError, UnfinishedError
from pr_cli.util.language import _, language_arguments, translated
from pr_cli.util.output import print_line, print_notice
from pr_cli.util.text import command_line, listing, operand, seat_label


class _Output(NamedTuple):
    """The objects through which a game prints to the terminal and reads from it.

    `watcher` prints the game, `console` makes the seats that read stdin, and `finish` prints the
    result. `teller` is asked which tiles are turned up, under `--tiles ask`.
    """

    watcher: Watcher
    console: Console | None
    finish: Callable[[Outcome], None]
    teller: Seat | None = None


class _FaultReporter(Watcher):
    """A watcher that prints each bot's fault for its author, and then calls the next `watcher`.

    `culprits` has a label for each seat that has forfeited in this run. `rerun` returns the command
    that plays the game again.
    """

    def __init__(
        self, setup: PlaySetup, log: LogWriter | None, watcher: Watcher, rerun: Callable[[], str]
    ) -> None:
        self._setup = setup
        self._log = log
        self._watcher = watcher
        self._rerun = rerun
        self.culprits: list[str] = []

    def begin(self, table: Table) -> None:
        self._known = len(table.faults)
        self._watcher.begin(table)

    def update(self, table: Table) -> None:
        for fault in table.faults[self._known :]:
            self._known += 1
            self._report(fault)
        self._watcher.update(table)

    def _report(self, fault: Forfeit) -> None:
        """Print `fault`, and if possible a command with which its author can look into it."""
        self.culprits.append(seat_label(fault.seat, self._setup.specs[fault.seat].name))
        print_notice(f"{self.culprits[-1]} forfeits ({fault.kind}): {fault.message.rstrip()}")
        specs, past = self._setup.specs, self._setup.past
        if self._log:
            which = ["--game", past.number] if past and past.number > 1 else []
            replay = command_line("replay", operand(self._log.path), *which, "--move", fault.moves)
            print_notice(f"To see that decision: {replay}")
        elif not (are_tiles_told(self._setup.game) or self._setup.opening) and all(
            spec.kind not in ("human", "pipe") for spec in specs
        ):
            print_notice(f"To play that game again, with a log: {self._rerun()}")


def _output(setup: PlaySetup, output_format: str, tips: Sequence[str]) -> _Output:
    """Return the `_Output` that shows the game of `setup` in `output_format`.

    `tips` are shown below the first question. A quiet game that asks no person for moves or tiles
    gets no narrator, which saves time.
    """
    specs, is_told = setup.specs, are_tiles_told(setup.game)

    def sum_up(outcome: Outcome) -> None:
        print_line(result_summary(outcome, [spec.name for spec in specs]))

    if output_format == "quiet" and not is_told and all(spec.kind != "human" for spec in specs):
        return _Output(Watcher(), None, sum_up)
    from pr_cli.terminal.games.stdin_seats import narrated

    narrator, console = narrated(specs, output_format, tips, setup.has_coach)
    finish = sum_up if output_format == "quiet" else narrator.finish
    return _Output(narrator, console, finish, console(HUMAN) if is_told else None)


@contextmanager
def _open_log(
    setup: PlaySetup, seats: Sequence[Seat], conditions: Conditions
) -> Iterator[LogWriter | None]:
    """Open the log of `setup` for the block, and write the first lines of a new one.

    The block gets None if the game is not logged.
    """
    if not setup.is_logged:
        yield None
    elif setup.past and setup.log:
        with resume_log(setup.log, setup.past.last_line) as log:
            yield log
    else:
        with create_default_log() if setup.log is None else create_log(setup.log) as log:
            specs, files = map(_with_code, setup.specs), [seat.files for seat in seats]
            limits = conditions.limits()
            first = game_line(setup.game, specs, setup.position, files=files, limits=limits)
            log.write(first + "".join([move_line(*made[:3]) for made in setup.opening]))
            yield log


def _with_code(spec: SeatSpec) -> SeatSpec:
    """Return `spec` with the hash of its code, if it is a user's bot."""
    if spec.kind in OWN_KINDS:  # a game of these starts without the hashing's imports
        return spec
    from pr_cli.seats.loading.code_hash import hashed

    return hashed(spec)


def _table(setup: PlaySetup, with_events: bool) -> Table:
    """Return the table for `setup`, with the moves from `--resume` or `--from` already made."""
    people = [seat for seat, spec in enumerate(setup.specs) if spec.kind == "human"]
    if setup.past is None:
        table = Table(setup.game, people=people, with_events=with_events)
        table.restore([(made.move, None) for made in setup.opening], [])
        return table
    from pr_cli.table.restoring import table_after

    return table_after(setup.past, people=people)


def _announce(setup: PlaySetup, log: LogWriter | None, knows_seed: bool) -> None:
    """Print the game's seed unless `knows_seed`, and the name of `log` unless the user chose it."""
    news = [] if knows_seed else [_("Seed: {seed}", seed=setup.game.seed)]
    if log and setup.log is None:
        news.append(_("Log: {file}", file=log.path))
    if news:
        print_notice("   ".join(news))


def _how_to_go_on(setup: PlaySetup, log: LogWriter | None, conditions: Conditions) -> str:
    """Return the command that resumes the stopped game, or a sentence that it has no `log`."""
    if log is None:
        return _("The game is unfinished, and was not logged.")
    others = dict.fromkeys(operand(spec.spec) for spec in setup.specs if spec.kind not in OWN_KINDS)
    options = conditions.flags(setup.past.limits) if setup.past else []
    options += [*(["--coach"] if setup.has_coach else []), *language_arguments()]
    return _(
        "To carry on: {command}",
        command=command_line("play", "--resume", log.path, *others, *options),
    )


def run(
    setup: PlaySetup,
    output_format: str,
    conditions: Conditions,
    position_file: str | None,
    knows_seed: bool,
    tips: Sequence[str] = (),
) -> None:
    """Play the game of `setup` under `conditions`, and print it in `output_format`.

    `knows_seed` is true if the user gave the seed, `position_file` names the file that the game
    starts from, if any, and `tips` are shown below the first question. Raise `CheckError` if a bot
    forfeits, and `UnfinishedError` if a player quits.
    """
    output, past = _output(setup, output_format, tips), setup.past
    if past and past.outcome.finished:
        print_notice(_("That game is over already."))
        output.finish(past.outcome)
        return
    if past:
        conditions = conditions.with_logged(past.limits, setup.log)
    # The seats come first, so that a bot that cannot load leaves no log behind.
    with (
        open_seats(setup.specs, conditions, output.console) as seats,
        _open_log(setup, seats, conditions) as log,
    ):
        seed, rules = setup.game.seed, setup.game.rules
        rerun = partial(rerun_command, setup.specs, seed, rules, conditions, position_file)
        go_on = partial(_how_to_go_on, setup, log, conditions)
        reporter = _FaultReporter(setup, log, output.watcher, rerun)
        try:
            _announce(setup, log, knows_seed)
            table = _table(setup, with_events=output.console is not None)
            outcome = play_game(
                table, seats, log=log.write if log else None, watcher=reporter, teller=output.teller
            )
        except KeyboardInterrupt:
            raise KeyboardInterrupt(f"{_('Interrupted.')} {go_on()}") from None
        except Quit as reason:
            stopped = f"{_('Stopped: {reason}.', reason=translated(reason))} {go_on()}"
            if not reporter.culprits:
                raise UnfinishedError(stopped) from None
            print_notice(stopped)
        else:
            output.finish(outcome)
    if reporter.culprits:
        raise CheckError(f"{listing(reporter.culprits)} forfeited the game")
    if output_format == "table" and any(spec.kind == "human" for spec in setup.specs):
        from pr_cli.terminal.games.review_offer import offer_review

        offer_review(setup, table, log.path if log else None)
