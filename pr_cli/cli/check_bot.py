"""`pr-cli check-bot`: a quick smoke test of one bot."""

from pathlib import Path

import click
from click.core import ParameterSource

from pr_cli.api.rules import Rules
from pr_cli.cli.options import WholeNumber, bot_options, examples, rule_options, seed_option
from pr_cli.core.player_counts import SETUPS
from pr_cli.seats.conditions import Conditions
from pr_cli.terminal.bots.check_bot import check_bot
from pr_cli.util.errors import InputError

_DEFAULT_GAMES = 16
_WHOLE_GAME_PARAMETERS = (
    "games",
    "players",
    "log_path",
    "buildings",
    "nobles",
    "balanced",
    "open_scores",
    "settings",
)


@click.command(
    "check-bot",
    epilog=examples(
        "check-bot my_bot.py",
        "check-bot 'cmd:node my_bot.js' --players 4 --games 8",
        "check-bot my_bot.py --positions mistakes",
    ),
)
@click.argument("seat")
@click.option(
    "--games",
    type=WholeNumber(min=1),
    default=_DEFAULT_GAMES,
    metavar="N",
    help=f"How many games to play in all; {_DEFAULT_GAMES} by default.",
)
@click.option(
    "--players",
    type=WholeNumber(min(SETUPS), max(SETUPS)),
    metavar="N",
    help="Play only games with N players. By default every size is tried.",
)
@seed_option(default=1)
@click.option("--log", "log_path", metavar="FILE", help="Record the games in this new file.")
@click.option(
    "--positions",
    "folder",
    type=Path,
    metavar="DIR",
    help="Instead of playing games, count the bot's right moves in the positions that `pr-cli "
    "analyze --save-positions` saved in this folder.",
)
@rule_options
@bot_options
def command(
    seat: str,
    games: int,
    players: int | None,
    seed: int,
    log_path: str | None,
    folder: Path | None,
    rules: Rules,
    conditions: Conditions,
) -> None:
    """Check that a bot plays whole games without failing.

    SEAT is the bot: a Python file, a folder, or cmd:COMMAND for any other program. It plays against
    the built-in bots random and greedy, with each number of players. The exit code is 1 if it
    crashes, runs out of time or gives an illegal move.
    """
    if folder is None:
        check_bot(seat, games, players, seed, log_path, rules, conditions)
        return
    from pr_cli.terminal.bots.check_positions import check_positions

    context = click.get_current_context()
    for option in context.command.params:
        source = context.get_parameter_source(str(option.name))
        if option.name in _WHOLE_GAME_PARAMETERS and source is ParameterSource.COMMANDLINE:
            raise InputError(f"--positions plays no whole games, so it takes no {option.opts[0]}")
    check_positions(seat, folder, seed, conditions)
