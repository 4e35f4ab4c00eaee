"""`pr-cli tournament`: a contest among a folder of entrants."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import attrs
import click

from pr_cli.api.rules import Rules
from pr_cli.arena.match import check_expectations
from pr_cli.cli import match_options, options
from pr_cli.logs.games import LoggedGame
from pr_cli.seats.conditions import Conditions
from pr_cli.seats.spec import SeatSpec
from pr_cli.terminal.rerun_command import rerun_command
from pr_cli.terminal.tournament import TournamentRequest, played_out, publish

_GAMES, _MAX_GAMES = 120, 100_000
_UNITS = {"m": 1 << 20, "g": 1 << 30}
_LEAST_MEMORY, _MOST_MEMORY = 64 << 20, 1 << 40


def _memory(_context: click.Context, _option: click.Parameter, text: str) -> int | None:
    found = re.fullmatch(r"\s*([0-9]{1,9}(?:\.[0-9]+)?)\s*(?:([mg])(?:i?b)?)?\s*", text.lower())
    size = int(float(found[1]) * _UNITS[found[2] or "m"]) if found else -1
    if size != 0 and not _LEAST_MEMORY <= size <= _MOST_MEMORY:
        raise click.BadParameter("expected a size from 64M to 1024G, such as 500M or 2G, or 0")
    return size or None


@click.command(
    "tournament",
    epilog=options.examples(
        "tournament entries --out results",
        "tournament entries --out results --with greedy --games 200 --clock 60+1",
    ),
)
@click.argument("folder", type=click.Path(path_type=Path))
@click.option(
    "--out",
    required=True,
    type=click.Path(path_type=Path),
    metavar="DIR",
    help="The folder for the logs, the standings and the site.",
)
@click.option(
    "--with", "house", multiple=True, metavar="SEAT", help="Add a house bot. May be repeated."
)
@click.option(
    "--games",
    type=options.WholeNumber(1, _MAX_GAMES),
    default=_GAMES,
    metavar="N",
    help=f"How many each entrant plays at least; {_GAMES} by default.",
)
@match_options.players_option("By default 4.")
@click.option(
    "--memory",
    default="2G",
    callback=_memory,
    metavar="SIZE",
    help="The most that a bot may allocate: 2G by default, 0 for no limit.",
)
@match_options.shared_options
@options.bot_options
def command(
    *,
    folder: Path,
    out: Path,
    house: tuple[str, ...],
    games: int,
    players: int | None,
    memory: int | None,
    expect: tuple[str, ...],
    seed: int | None,
    output_format: str,
    jobs: int | None,
    cluster: str | None,
    position: Mapping[str, Any] | None,
    rules: Rules,
    conditions: Conditions,
) -> None:
    """Rank a folder of entrants, and write a site.

    An entrant is NAME.py, or a folder NAME with a bot.py or a bot.toml. One that cannot load or
    keeps faulting is disqualified. The same command again plays only what is missing.
    """
    from pr_cli.web.tournament import write_site
    from pr_cli.web.tournament_data import site_of

    conditions = attrs.evolve(conditions, memory=memory, quiet=True)
    position_file = options.position_file()

    def rerun(game: LoggedGame) -> str:
        seats = [SeatSpec(name, spec, "file", spec) for name, spec in game.seats]
        return rerun_command(seats, game.seed, rules, conditions, position_file)

    request = TournamentRequest(
        folder, out, house, games, players, seed, rules, position, conditions, expect, jobs, cluster
    )
    with played_out(request) as (tournament, expectations):
        results = tournament.results()
        data = tournament.data(results)
        write_site(out, site_of(folder.resolve().name, tournament, results, data, rerun))
        publish(data, out, output_format)
    check_expectations(expectations, results)
