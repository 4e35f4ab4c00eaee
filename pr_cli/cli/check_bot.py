"""`pr-cli check-bot`: a quick smoke test of one bot."""

from pathlib import Path

import click
from click.core import ParameterSource

from pr_cli.api.rules import Rules
from pr_cli.arena.expectations import parse_rate
from pr_cli.cli.ci_options import ci_options
from pr_cli.cli.options import (
    WholeNumber,
    bot_options,
    examples,
    format_option,
    rule_options,
    seed_option,
)
from pr_cli.core.player_counts import SETUPS
from pr_cli.seats.conditions import Conditions
from pr_cli.terminal.bots.check_bot import CheckRequest, check_bot
from pr_cli.terminal.bots.ci_files import CiFiles
from pr_cli.util.errors import InputError
from pr_cli.util.spelling import quoted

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


def _share(_context: click.Context, _option: click.Parameter, text: str | None) -> float | None:
    """Return the share from 0 to 1 that `text` gives for `--min-right`, or None for no text."""
    if text is None:
        return None
    share = parse_rate(text.strip())
    if share is None or share > 1:
        raise InputError(f"--min-right: expected a share such as 0.8 or 80%, found {quoted(text)}")
    return share


@click.command(
    "check-bot",
    epilog=examples(
        "check-bot my_bot.py",
        "check-bot 'cmd:node my_bot.js' --players 4 --games 8",
        "check-bot my_bot.py --positions mistakes --min-right 80%",
        "check-bot my_bot.py --positions harbor.json",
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
    type=Path,
    metavar="PATH",
    help="Instead of playing games, ask the bot for one move: in the position in this JSON file, "
    "or in each position that `pr-cli analyze --save-positions` saved in this folder.",
)
@click.option(
    "--min-right",
    metavar="SHARE",
    callback=_share,
    help="With --positions, exit with code 1 unless at least this share of the answers is right, "
    "such as 0.8 or 80%.",
)
@format_option("table", "json")
@rule_options
@bot_options
@ci_options
def command(
    seat: str,
    games: int,
    players: int | None,
    seed: int,
    log_path: str | None,
    positions: Path | None,
    min_right: float | None,
    output_format: str,
    rules: Rules,
    conditions: Conditions,
    ci_files: CiFiles,
) -> None:
    """Check that a bot plays whole games without failing.

    SEAT is the bot: a Python file, a folder, or cmd:COMMAND for any other program. It plays against
    the built-in bots random and greedy, with each number of players. The exit code is 1 if it
    crashes, runs out of time or gives an illegal move, or if its moves depend on earlier games
    although it has no on_result.
    """
    request = CheckRequest(seat, seed, conditions, output_format, ci_files)
    if positions is None:
        if min_right is not None:
            raise InputError("--min-right needs --positions")
        check_bot(request, games, players, log_path, rules)
        return
    from pr_cli.terminal.bots.check_positions import check_positions

    context = click.get_current_context()
    for option in context.command.params:
        source = context.get_parameter_source(str(option.name))
        if option.name in _WHOLE_GAME_PARAMETERS and source is ParameterSource.COMMANDLINE:
            raise InputError(f"--positions plays no whole games, so it takes no {option.opts[0]}")
    check_positions(request, positions, min_right)
