"""`pr-cli balance`: how the seats and the buildings do when one bot fills the table."""

from collections.abc import Callable, Mapping
from typing import Any, Final

import attrs
import click

from pr_cli.api.rules import Rules
from pr_cli.arena.balance.plan import plan_study
from pr_cli.arena.executors.runner import settings_for
from pr_cli.arena.match import GAMES
from pr_cli.cli import match_options, options, resuming
from pr_cli.seats.conditions import Conditions
from pr_cli.terminal.bots.balance import run
from pr_cli.text.results.balance import Data
from pr_cli.util.output import print_notice
from pr_cli.util.whole_files import check_writable, write_whole

FAST_CHAMPION: Final = "champion@playouts=100"
_MAX_GAMES: Final = 1_000_000  # A study keeps a record of each game in memory.


@click.command(
    "balance",
    cls=resuming.ResumableCommand,
    epilog=options.examples(
        "balance --players 3",
        "balance --balanced -o balanced.html",
        "balance greedy --games 5000 --set cost.harbor=9",
    ),
)
@click.argument("bot", default=FAST_CHAMPION)
@click.option(
    "--games",
    type=options.WholeNumber(1, _MAX_GAMES),
    metavar="N",
    help=f"How many games to play under each set of rules: {GAMES} by default.",
)
@match_options.players_option("By default 4.")
@click.option("-o", "--output", metavar="FILE.html", help="Also write charts to this HTML file.")
@resuming.log_options
@match_options.playing_options
@options.bot_options
def command(
    *,
    bot: str,
    games: int | None,
    players: int | None,
    output: str | None,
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
    """Measure how strong the seats and the buildings are.

    BOT plays in every seat. By default it is champion@playouts=100, a quick setting of the
    strongest built-in bot. With --set or --balanced, every shuffle of the tiles is played both with
    that change to the rules and without it, and the differences are shown.
    """
    draw = None if output is None else _page_writer(output, log)
    plan = plan_study(
        bot, log, resume, games=games, seed=seed, players=players, rules=rules, position=position
    )
    request = resuming.request(log, resume, jobs, cluster, output_format, seed)
    run(attrs.evolve(settings_for(plan, log, conditions), logged=True), request, draw)


def _page_writer(output: str, log: str | None) -> Callable[[Data], None]:
    """Return a function that writes a study's data as the HTML page `output`.

    The path is checked at once, so that a mistake shows before the games are played. It may not be
    that of the `log`.
    """
    from pr_cli.web.reports.balance import balance_page
    from pr_cli.web.reports.report import checked_output

    path = checked_output(output, () if log is None else (log,))
    check_writable(path)

    def draw(data: Data) -> None:
        write_whole(path, balance_page(data))
        print_notice(f"wrote {path.absolute().as_uri()}")

    return draw
