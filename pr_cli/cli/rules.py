"""`pr-cli rules`: the rules of the game, by topic."""

import click

from pr_cli.cli.language import language_option
from pr_cli.cli.options import examples
from pr_cli.text.rulebook.pages import explain
from pr_cli.util.output import print_line
from pr_cli.util.styles import COLOUR


@click.command(
    "rules", epilog=examples("rules", "rules buildings", "rules captain", "rules harbor")
)
@click.argument("topic", metavar="[TOPIC]", nargs=-1)
@language_option
def command(topic: tuple[str, ...]) -> None:
    """Look up roles, buildings and the set-up.

    A TOPIC is roles, buildings, setup, goods, scoring, strategy, words, draft, nobles, balanced or
    house; a word that the game's displays use, such as governor; or one role or building, by any
    of its names.
    """
    print_line(explain(" ".join(topic), style=COLOUR))
