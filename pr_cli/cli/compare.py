"""`pr-cli compare`: is the new version of a bot better than the old?"""

from collections.abc import Mapping
from contextlib import AbstractContextManager, nullcontext
from typing import Any

import click

from pr_cli.api.rules import Rules
from pr_cli.arena.compare.plan import MARGIN, MAX_GAMES, plan_comparison
from pr_cli.cli import match_options, options, resuming
from pr_cli.cli.ci_options import ci_options
from pr_cli.seats.conditions import Conditions
from pr_cli.seats.loading.spec import parse_seat
from pr_cli.terminal.bots.ci_files import CiFiles
from pr_cli.terminal.bots.compare import run
from pr_cli.util.errors import InputError


@click.command(
    "compare",
    cls=resuming.ResumableCommand,
    epilog=options.examples(
        "compare new.py old.py",
        "compare my_bot.py --since HEAD",
        "compare my_bot.py@depth=3 my_bot.py --against medium --log pairs.jsonl.gz",
    ),
)
@click.argument("new")
@click.argument("old", required=False)
@click.option(
    "--since",
    "revision",
    metavar="REVISION",
    help="Take the old version of NEW from this git commit, branch or tag, such as HEAD.",
)
@match_options.against_option
@click.option(
    "--margin",
    type=float,
    metavar="POINTS",
    help=f"The difference in win rate within which the two count as the same: {MARGIN:g} "
    "percentage points by default.",
)
@click.option(
    "--games",
    type=options.WholeNumber(min=1),
    metavar="N",
    help=f"The most games that each of the two plays: {MAX_GAMES:,} by default.",
)
@match_options.players_option("By default 4.")
@resuming.log_options
@match_options.playing_options_with("table", "json")
@options.bot_options
@ci_options
def command(
    *,
    new: str,
    old: str | None,
    revision: str | None,
    against: tuple[str, ...],
    margin: float | None,
    games: int | None,
    players: int | None,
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
    """Find out whether a change has made a bot better.

    NEW and OLD are bots, written as for `pr-cli match`. Each plays alone against the same rivals,
    with the same tiles and from the same seats, until a statistical test gives the verdict: better,
    worse or same. If the limit of games is reached first, the verdict is undecided.

    The exit code is 0 if the verdict is better or same and NEW had no fault, and otherwise 1.
    """
    with _old_version(new, old, revision, is_local=cluster is None) as old_seat:
        plan = plan_comparison(
            new,
            old_seat,
            against,
            games=games,
            players=players,
            seed=seed,
            rules=rules,
            position=position,
            margin=margin,
            log=log,
            resume=resume,
        )
        request = resuming.request(log, resume, jobs, cluster, output_format, seed)
        run(plan, conditions, request, ci_files)


def _old_version(
    new: str, old: str | None, revision: str | None, is_local: bool
) -> AbstractContextManager[object]:
    """Return a context manager that gives the bot `old`, or the bot `new` as it was at `revision`.

    Raise InputError unless exactly one of `old` and `revision` is given. `is_local` says that the
    games are played on this machine, and not on a cluster.
    """
    if (old is None) == (revision is None):
        raise InputError("name the old version either as a second bot, or by --since REVISION")
    if revision is None:
        return nullcontext(old)
    from pr_cli.arena.compare.revision import bot_at_revision

    return bot_at_revision(parse_seat(new), revision, is_local)
