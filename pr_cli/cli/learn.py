"""`pr-cli learn`: the guided first game."""

import click

from pr_cli.cli.language import language_option
from pr_cli.cli.options import examples
from pr_cli.terminal.games.learn import learn


@click.command("learn", epilog=examples("learn", "learn --lang nl"))
@language_option
def command() -> None:
    """Learn the game by playing a short one.

    It takes about ten minutes, and explains each role when it first comes up.
    """
    learn()
