"""`pr-cli check-bot`: a quick smoke test of one bot."""

import click

from pr_cli.api.rules import Rules
from pr_cli.cli.options import WholeNumber, bot_options, examples, rule_options, seed_option
from pr_cli.core.player_counts import SETUPS
from pr_cli.seats.conditions import Conditions
from pr_cli.terminal.check_bot import check_bot

_DEFAULT_GAMES = 16


@click.command(
    "check-bot",
    epilog=examples("check-bot my_bot.py", "check-bot 'cmd:node my_bot.js' --players 4 --games 8"),
)
@click.argument("seat")
@click.option(
    "--games",
    type=WholeNumber(min=1),
    default=_DEFAULT_GAMES,
    metavar="N",
    help=f"How many games in all; {_DEFAULT_GAMES} by default.",
)
@click.option(
    "--players",
    type=WholeNumber(min(SETUPS), max(SETUPS)),
    metavar="N",
    help="Play only games of this size.",
)
@seed_option(default=1)
@click.option("--log", "log_path", metavar="FILE", help="Write the games to this new file.")
@rule_options
@bot_options(isolate=True)
def command(
    seat: str,
    games: int,
    players: int | None,
    seed: int,
    log_path: str | None,
    rules: Rules,
    conditions: Conditions,
) -> None:
    """Smoke-test a bot against random and greedy at each player count. A fault gives exit 1."""
    check_bot(seat, games, players, seed, log_path, rules, conditions)
