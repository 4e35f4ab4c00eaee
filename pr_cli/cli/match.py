"""`pr-cli match`: many games among bots."""

from collections.abc import Mapping
from typing import Any, Final

import click

from pr_cli.api.rules import Rules
from pr_cli.arena.executors.local import MAX_JOBS
from pr_cli.arena.executors.runner import RunSettings
from pr_cli.arena.expectations import parse_expectation
from pr_cli.arena.plan import plan_match
from pr_cli.arena.resuming import logged_settings, plan_to_resume
from pr_cli.cli import options
from pr_cli.core.player_counts import SETUPS
from pr_cli.seats.conditions import Conditions
from pr_cli.terminal.match import MatchRequest, run
from pr_cli.util.errors import InputError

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
    conditions: Conditions,
) -> None:
    """Play many games among bots, and print the standings.

    Each deal is played through every rotation of the seats, and the order of the bots changes
    from deal to deal. With more bots than players they take turns; with fewer they sit twice.
    """
    if resume and log is None:
        raise InputError("--resume needs the --log FILE of the match")
    earlier = logged_settings(log) if resume and log is not None else None
    usual_games = _GAMES_UNTIL_DECIDED if until_decided else _GAMES
    plan = plan_match(
        seats,
        games=games or (earlier.games if earlier else usual_games),
        players=players,
        seed=earlier.seed if earlier and seed is None else seed,
        rules=rules,
        position=position,
        until_decided=until_decided,
    )
    plan = plan_to_resume(plan, earlier)
    expectations = [parse_expectation(text, plan.bots) for text in expect]
    typed = click.get_current_context().meta["arguments"]
    request = MatchRequest(
        log, resume, jobs, cluster, output_format, options.position_file(), typed, seed is not None
    )
    run(RunSettings(plan, log is not None, conditions), expectations, request)
