"""`pr-cli practice`: the player's own mistakes as exercises."""

from collections.abc import Sequence

import click

from pr_cli.cli.language import language_option
from pr_cli.cli.options import WholeNumber, examples
from pr_cli.core.rng import MAX_SEED
from pr_cli.text.vocabulary import key_of
from pr_cli.util.errors import InputError
from pr_cli.util.paths import expanded

_MAX_COUNT = 1_000


@click.command(
    "practice", epilog=examples("practice", "practice game.jsonl", "practice --player Ann")
)
@click.argument("logs", nargs=-1)
@click.option(
    "--count",
    type=WholeNumber(0, _MAX_COUNT),
    default=10,
    metavar="N",
    help="How many positions to ask; 10 by default. With 0, only your record is shown.",
)
@click.option(
    "--player",
    metavar="NAME",
    help="Your name in the logs, or your seat, such as P2. By default your games are those with "
    "exactly one person.",
)
@click.option(
    "--file",
    metavar="FILE",
    help="The file that keeps your progress. By default it is pr-practice.json, or "
    "pr-practice-NAME.json with --player.",
)
@click.option(
    "--seed",
    type=WholeNumber(0, MAX_SEED),
    metavar="N",
    help="The random seed that fixes the positions from the champion's games.",
)
@language_option
def command(
    logs: Sequence[str], count: int, player: str | None, file: str | None, seed: int | None
) -> None:
    """Practise the positions in which you went wrong.

    They come from your games in pr-logs/, or from the LOGS or folders that you name. The coach
    judges each answer and gives its reason, and a position that you miss comes back on a later day.
    If you have no mistakes to practise, you get positions from the champion's own games.
    """
    from pr_cli.terminal.games.practice import practise

    if "-" in (*logs, file):
        raise InputError("practice needs stdin for your answers, so name a file and not '-'")
    name = "".join(filter(str.isalnum, key_of(player or "")))
    if player is not None and not name:
        raise InputError("--player: a name needs a letter or a digit")
    default = f"pr-practice-{name}.json" if name else "pr-practice.json"
    practise(list(map(expanded, logs)), expanded(file or default), player, count, seed)
