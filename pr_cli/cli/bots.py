"""`pr-cli bots`: the list of available bots."""

import click

from pr_cli.cli.options import examples
from pr_cli.terminal.bots.bot_list import bot_table
from pr_cli.util.output import print_line


@click.command("bots", epilog=examples("bots"))
def command() -> None:
    """List the bots that you can use, with their parameters.

    These are the built-in bots, and the Python bots in the current folder.
    """
    print_line(bot_table())
    print_line(
        "\nGive parameters as in search@playouts=100. Start your own: pr-cli new-bot my_bot.py"
    )
