"""The body of `match`: it opens the executor and the log, plays, and prints the standings."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from pr_cli.api.outcome import Forfeit
from pr_cli.arena.executors.choosing import open_executor
from pr_cli.arena.executors.runner import PlayedGame, RunSettings
from pr_cli.arena.expectations import Expectation
from pr_cli.arena.match import Match, match_data, open_match_log
from pr_cli.terminal.bots.ci_files import CiFiles, reporting
from pr_cli.terminal.bots.match_progress import Progress
from pr_cli.terminal.rerun_command import rerun_command
from pr_cli.terminal.standings import print_standings
from pr_cli.text.results.standings import Data, standings_text, verdict_sentence
from pr_cli.util.checks import raise_failures
from pr_cli.util.errors import InputError
from pr_cli.util.output import print_notice, warn
from pr_cli.util.text import command_line, operand, plural


class MatchRequest(NamedTuple):
    """The options of a match that do not affect its games.

    `command` and `arguments` are the command line as typed, for the hint on how to resume.
    """

    command: str
    log: str | None
    resume: bool
    jobs: int | None
    cluster: str | None
    output_format: str
    position_file: str | None
    arguments: Sequence[str]
    knows_seed: bool


def run(
    settings: RunSettings, expectations: list[Expectation], request: MatchRequest, files: CiFiles
) -> None:
    """Play the match of `settings`, print its standings, check `expectations`, and write `files`.

    Raise `CheckError` if a bot faulted in this run, or if an expectation is not met.
    """
    match, bots = Match(settings.plan), settings.plan.bots
    title = " ".join(["match", *dict.fromkeys(bot.name for bot in bots)])
    with reporting(files, title, bots, request.log, request.position_file) as report:

        def show() -> None:
            results = match_data(match.results, expectations)
            report.checks = [match.check_faults()]
            report.checks += [expectation.check(match.results) for expectation in expectations]
            if any(files):
                report.output = standings_text(results, "table")
            _print_results(results, request.output_format)

        play_match(match, settings, request, show)


def play_match(
    match: Match, settings: RunSettings, request: MatchRequest, show: Callable[[], None]
) -> None:
    """Play the games that `match` still lacks, and then call `show` to print the results.

    `show` is called too if the match is interrupted or fails.
    """
    with (
        open_executor(settings, request.jobs, request.cluster, warn) as executor,
        open_match_log(match, request.log, request.resume, warn) as writer,
    ):
        _introduce(match, print_seed=not request.knows_seed)
        progress = Progress(match, partial(_how_to_see, settings, request))
        try:
            with progress:
                match.play(executor, writer, progress.observe)
        except KeyboardInterrupt:
            _show_so_far(show)
            raise KeyboardInterrupt(f"interrupted{_how_to_go_on(match, request)}") from None
        except InputError as error:
            _show_so_far(show)
            raise InputError(f"{error}{_how_to_go_on(match, request)}") from None
        progress.print_timings()
        show()


def check_match(match: Match, expectations: list[Expectation]) -> None:
    """Raise `CheckError` if a bot faulted in this run of `match`, or `expectations` are unmet."""
    raise_failures([match.check_faults(), *(each.check(match.results) for each in expectations)])


def _introduce(match: Match, print_seed: bool) -> None:
    """Print how far a resumed `match` has come, or the seed of a new one if `print_seed`.

    Warn if the number of games does not give every bot every seat on the last deal.
    """
    plan = match.plan
    if match.games:
        print_notice(f"The log has {match.games:,} of {plural(plan.games, 'game')}.")
    elif print_seed:
        print_notice(f"The seed is {plan.seed}.")
    if unfinished := plan.unfinished_deal():
        played, size = unfinished
        warn(
            f"--games {plan.games} leaves the last deal unfinished, with {played} of its "
            f"{size} rotations; {plan.games - played + size} would be fair to all"
        )


def _show_so_far(show: Callable[[], None]) -> None:
    with suppress(OSError):  # what stopped the match may have taken stdout with it
        show()


def _how_to_go_on(match: Match, request: MatchRequest) -> str:
    done = f"; {match.games:,} of {plural(match.plan.games, 'game')} played"
    if request.log is None:
        return f"{done}. Only a match with a --log can be resumed."
    flag = [] if request.resume else ["--resume"]
    return f"{done}. To resume:\n{command_line(request.command, *flag, *request.arguments)}"


def _how_to_see(
    settings: RunSettings, request: MatchRequest, played: PlayedGame, fault: Forfeit
) -> str:
    """Return the command that shows `fault`: a replay of the log, or else `played` once more."""
    fixture = played.fixture
    if request.log is not None:
        return command_line(
            "replay", operand(request.log), "--game", fixture.number, "--move", fault.moves
        )
    plan, position = settings.plan, request.position_file
    seats = fixture.seats(plan.bots)
    return rerun_command(seats, fixture.seed, plan.rules_of(fixture), settings.conditions, position)


def _print_results(results: Data, output_format: str) -> None:
    print_standings(results, output_format)
    if "verdict" in results and output_format == "csv":
        print_notice(verdict_sentence(results))
