"""`pr-cli match`: many games among bots."""

from collections.abc import Mapping
from typing import Any

import click

from pr_cli.api.rules import Rules
from pr_cli.arena.executors.runner import settings_for
from pr_cli.arena.expectations import parse_expectation
from pr_cli.arena.match import GAMES, GAMES_UNTIL_DECIDED, plan_for
from pr_cli.cli import match_options, options, resuming
from pr_cli.cli.ci_options import ci_options
from pr_cli.seats.conditions import Conditions
from pr_cli.terminal.bots.ci_files import CiFiles
from pr_cli.terminal.bots.match import run


@click.command(
    "match",
    cls=resuming.ResumableCommand,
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
    help=f"How many games to play: {GAMES} by default, or up to {GAMES_UNTIL_DECIDED:,} with "
    "--until-decided.",
)
@match_options.players_option("By default one for each bot if there are 2 to 5, and else 4.")
@click.option(
    "--until-decided",
    is_flag=True,
    help="Stop as soon as a statistical test shows that the first bot is better or worse than "
    "the second.",
)
@resuming.log_options
@match_options.shared_options
@options.bot_options
@ci_options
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
    ci_files: CiFiles,
) -> None:
    """Play many games among bots, and print the standings.

    Each SEAT is a built-in bot (see `pr-cli bots`), a Python file, a folder, or cmd:COMMAND for any
    other program. Name=SEAT gives it a name.

    To cancel out luck, each shuffle of the tiles (a deal) is played once with each bot in each
    seat, and the order of the bots changes from deal to deal. If there are more bots than seats,
    they take turns. If there are fewer, a bot fills several seats.
    """
    table = {"players": players, "rules": rules, "position": position}
    plan = plan_for(
        seats, log, resume, games=games, seed=seed, until_decided=until_decided, **table
    )
    expectations = [parse_expectation(text, plan.bots) for text in expect]
    request = resuming.request(log, resume, jobs, cluster, output_format, seed)
    run(settings_for(plan, log, conditions), expectations, request, ci_files)
