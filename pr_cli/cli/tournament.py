"""`pr-cli tournament`: a contest among a folder of entrants."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import attrs
import click

from pr_cli.api.rules import Rules
from pr_cli.arena.match import check_expectations
from pr_cli.arena.tournament.verdicts import FORBIDDABLE
from pr_cli.cli import match_options, options
from pr_cli.processes.cores import usable_cores
from pr_cli.seats.conditions import Conditions
from pr_cli.terminal.bots.tournament import TournamentRequest, played_out, publish

_DEFAULT_GAMES, _MAX_GAMES = 120, 100_000
_FORBID_NOTHING = "nothing"
_BYTES_PER_UNIT = {"m": 1 << 20, "g": 1 << 30}
_MIN_MEMORY_BYTES, _MAX_MEMORY_BYTES = 64 << 20, 1 << 40


def _memory(_context: click.Context, _option: click.Parameter, text: str) -> int | None:
    """Return the bytes that `text`, the value of `--memory`, stands for, or None for no limit."""
    found = re.fullmatch(r"\s*([0-9]{1,9}(?:\.[0-9]+)?)\s*(?:([mg])(?:i?b)?)?\s*", text.lower())
    size = int(float(found[1]) * _BYTES_PER_UNIT[found[2] or "m"]) if found else -1
    if size != 0 and not _MIN_MEMORY_BYTES <= size <= _MAX_MEMORY_BYTES:
        raise click.BadParameter("expected a size from 64M to 1024G, such as 500M or 2G, or 0")
    return size or None


def _forbidden(stated: tuple[str, ...]) -> list[str] | None:
    """Return what the values `stated` for --forbid rule out, or None if there are none."""
    if _FORBID_NOTHING in stated and set(stated) != {_FORBID_NOTHING}:
        raise click.UsageError(f"--forbid {_FORBID_NOTHING} does not go with another --forbid")
    return [each for each in FORBIDDABLE if each in stated] if stated else None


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
    help="The folder for the logs, the standings and the web pages.",
)
@click.option(
    "--with",
    "house",
    multiple=True,
    metavar="SEAT",
    help="Add a bot of your own choice, such as greedy, to play beside the entrants. May be "
    "repeated.",
)
@click.option(
    "--games",
    type=options.WholeNumber(1, _MAX_GAMES),
    default=_DEFAULT_GAMES,
    metavar="N",
    help=f"The least number of games for each entrant; {_DEFAULT_GAMES} by default.",
)
@match_options.players_option("By default 4.")
@click.option(
    "--memory",
    default="2G",
    callback=_memory,
    metavar="SIZE",
    help="The memory limit for each bot, such as 500M: 2G by default, 0 for no limit.",
)
@click.option(
    "--sandbox/--no-sandbox",
    default=True,
    show_default=True,
    help="Run each entrant in a sandbox, with no access to the other entrants, the results or "
    "the internet. This needs Linux and the program bubblewrap.",
)
@click.option(
    "--forbid",
    multiple=True,
    type=click.Choice([*FORBIDDABLE, _FORBID_NOTHING], case_sensitive=False),
    help="Disqualify an entrant that borrows pr-cli's own play: network means using its neural "
    "network, and auto means leaving a move to the bot greedy by answering auto, except to "
    "place colonists. May be repeated. It holds for later runs too, until --forbid nothing.",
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
    sandbox: bool,
    forbid: tuple[str, ...],
    expect: tuple[str, ...],
    seed: int | None,
    output_format: str,
    jobs: int | None,
    cluster: str | None,
    position: Mapping[str, Any] | None,
    rules: Rules,
    conditions: Conditions,
) -> None:
    """Rank the bots in a folder, and write a results site.

    Each entrant in FOLDER is a file NAME.py, or a folder NAME with a bot.py or a bot.toml. An
    entrant is disqualified if it cannot be loaded, or if it keeps crashing, running out of time or
    giving illegal moves.

    Run the same command again after an interruption or a change to the entrants: it plays only the
    games that are missing.
    """
    from pr_cli.web.reports.tournament import write_site
    from pr_cli.web.reports.tournament_data import site_of

    conditions = attrs.evolve(conditions, memory=memory, quiet=True)
    stated = _forbidden(forbid)
    request = TournamentRequest(
        folder,
        out,
        house,
        games,
        players,
        seed,
        rules,
        position,
        conditions,
        expect,
        jobs,
        cluster,
        sandbox,
        stated,
    )
    with played_out(request) as (tournament, expectations):
        results = tournament.results()
        data = tournament.data(results)
        site = site_of(folder.resolve().name, tournament, results, data, conditions)
        write_site(out, site, min(jobs or usable_cores(), usable_cores()))
        publish(tournament, data, output_format)
    check_expectations(expectations, results)
