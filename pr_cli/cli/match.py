"""`pr-cli match`: many games among bots."""

from collections.abc import Mapping
from contextlib import AbstractContextManager, ExitStack, suppress
from functools import partial
from typing import Any, Final

import click

from pr_cli.api.outcome import Forfeit
from pr_cli.api.rules import Rules
from pr_cli.arena.executors.batches import Executor
from pr_cli.arena.executors.local import MAX_JOBS, open_local_executor
from pr_cli.arena.executors.runner import RunSettings
from pr_cli.arena.expectations import Expectation, parse_expectation
from pr_cli.arena.match import Match, begin_log
from pr_cli.arena.plan import plan_match
from pr_cli.arena.resuming import logged_settings, resume_match
from pr_cli.arena.schedule import Fixture
from pr_cli.cli import options
from pr_cli.core.setup import SETUPS
from pr_cli.terminal.match_progress import Progress
from pr_cli.terminal.rerun import rerun_command
from pr_cli.text.standings import show_standings, verdict_sentence
from pr_cli.util.errors import CheckError, InputError
from pr_cli.util.output import print_notice, warn
from pr_cli.util.text import command_line, plural

# Two to five bots have sat in every order equally often after each 120 games.
_GAMES: Final = 600
_GAMES_UNTIL_DECIDED: Final = 12_000


class _Command(click.Command):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """Keep what was typed, for the command that resumes the match."""
        ctx.meta["arguments"] = [*args]
        return super().parse_args(ctx, args)


@click.command(
    "match",
    cls=_Command,
    epilog=options.examples(
        "match greedy builder shipper --games 300 --log match.jsonl.gz",
        "match my_bot.py greedy --players 4 --until-decided",
        "match my_bot.py random random random --expect 'my_bot>=0.4'",
    ),
)
@click.argument("seats", nargs=-1, required=True, metavar="SEAT...")
@click.option(
    "--games",
    type=options.WholeNumber(min=1),
    metavar="N",
    help=f"How many to play: {_GAMES} by default, or up to {_GAMES_UNTIL_DECIDED:,} with "
    "--until-decided.",
)
@click.option(
    "--players",
    type=options.WholeNumber(min(SETUPS), max(SETUPS)),
    metavar="N",
    help="Seats at a table. By default one for each bot, or 4 if that cannot be.",
)
@click.option(
    "--until-decided",
    is_flag=True,
    help="Stop once the first bot is shown better or worse than the second.",
)
@click.option(
    "--expect",
    multiple=True,
    metavar="'NAME>=0.4'",
    help="Exit with 1 unless a bot's win rate meets this. May be repeated.",
)
@options.seed_option()
@click.option("--log", metavar="FILE", help="Write the games here; gzip if it ends in .gz.")
@click.option("--resume", is_flag=True, help="Finish the match that the --log holds.")
@options.format_option("table", "json", "csv")
@click.option(
    "--jobs",
    type=options.WholeNumber(1, MAX_JOBS),
    metavar="N",
    help="Worker processes. By default one for each core.",
)
@click.option("--cluster", metavar="ADDRESS", help="Play on the Dask cluster of this scheduler.")
@options.position_option
@options.rule_options
@options.bot_options(isolate=False)
def command(
    *,
    seats: tuple[str, ...],
    games: int | None,
    players: int | None,
    until_decided: bool,
    expect: tuple[str, ...],
    seed: int | None,
    log: str | None,
    resume: bool,
    output_format: str,
    jobs: int | None,
    cluster: str | None,
    position: Mapping[str, Any] | None,
    rules: Rules,
    move_time: float,
    isolate: bool,
) -> None:
    """Play many games among bots, and print the standings.

    Each deal is played through every rotation of the seats, and the order of the bots changes
    from deal to deal. With more bots than players they take turns; with fewer they sit twice.
    """
    if resume and log is None:
        raise InputError("--resume needs the --log FILE of the match")
    earlier = logged_settings(log) if resume and log is not None else {}
    plan = plan_match(
        seats,
        games=games or earlier.get("games", _GAMES_UNTIL_DECIDED if until_decided else _GAMES),
        players=players,
        seed=earlier.get("seed") if seed is None else seed,
        rules=rules,
        position=position,
        until_decided=until_decided,
    )
    expectations = [parse_expectation(text, plan.bots) for text in expect]
    match = Match(plan)
    with ExitStack() as stack:
        # The workers come first, so that a bot that cannot load leaves no log behind.
        settings = RunSettings(plan, log is not None, isolate, move_time)
        executor = stack.enter_context(_open_executor(settings, jobs, cluster))
        writer = None
        if log is not None:
            opened = (
                resume_match(plan, log, match.results, warn) if resume else begin_log(plan, log)
            )
            writer = stack.enter_context(opened)
        _introduce(match, tell_seed=seed is None)
        progress = Progress(match, partial(_how_to_see, settings, log))
        try:
            with progress:
                match.play(executor, writer, progress.observe)
        except KeyboardInterrupt:
            _show_so_far(match, output_format)
            raise KeyboardInterrupt(f"interrupted{_how_to_go_on(match, log)}") from None
        except InputError as error:
            _show_so_far(match, output_format)
            raise InputError(f"{error}{_how_to_go_on(match, log)}") from None
        progress.tell_timings()
        _conclude(match, expectations, output_format)


def _open_executor(
    settings: RunSettings, jobs: int | None, cluster: str | None
) -> AbstractContextManager[Executor]:
    if cluster is None:
        return open_local_executor(settings, jobs)
    if jobs is not None:
        raise InputError("--jobs is for this machine; with --cluster, Dask's workers set the pace")
    from pr_cli.arena.executors.cluster import open_cluster

    return open_cluster(settings, cluster)


def _introduce(match: Match, tell_seed: bool) -> None:
    plan = match.plan
    if match.games:
        print_notice(f"The log has {match.games:,} of {plural(plan.games, 'game')}.")
    elif tell_seed:
        print_notice(f"The seed is {plan.seed}.")
    if odd := plan.games % plan.players:
        warn(
            f"--games {plan.games} leaves the last deal unfinished, with {odd} of its "
            f"{plan.players} rotations; {plan.games - odd + plan.players} would be fair to all"
        )


def _show_so_far(match: Match, output_format: str) -> None:
    with suppress(OSError):  # what stopped the match may have taken stdout with it
        show_standings(match.results.data(), output_format)


def _how_to_go_on(match: Match, log: str | None) -> str:
    done = f"; {match.games:,} of {plural(match.plan.games, 'game')} played"
    if log is None:
        return f"{done}. Only a match with a --log can be resumed."
    arguments = click.get_current_context().meta["arguments"]
    flag = [] if "--resume" in arguments else ["--resume"]
    return f"{done}. To resume:\n{command_line('match', *flag, *arguments)}"


def _how_to_see(settings: RunSettings, log: str | None, fixture: Fixture, fault: Forfeit) -> str:
    if log is not None:
        return command_line("replay", log, "--game", fixture.number, "--move", fault.moves)
    plan, position = settings.plan, options.position_file()
    seats = [plan.bots[bot] for bot in fixture.seating]
    return rerun_command(seats, fixture.seed, plan.rules, settings.move_time, position)


def _conclude(match: Match, expectations: list[Expectation], output_format: str) -> None:
    results = match.results.data()
    show_standings(results, output_format)
    if "verdict" in results and output_format == "csv":
        print_notice(verdict_sentence(results))
    faults = [f"{name} faulted in {plural(n, 'game')}" for name, n in match.faulted.items()]
    unmet = [expectation.shortfall(results) for expectation in expectations]
    if failures := [*([match.stopped] if match.stopped else faults), *filter(None, unmet)]:
        raise CheckError("; ".join(failures))
