"""`pr-cli new-bot`: write a starter bot."""

import click

from pr_cli.cli.options import examples
from pr_cli.seats.starters.writing import write_starter
from pr_cli.util.output import print_line
from pr_cli.util.text import command_line, safe


@click.command("new-bot", epilog=examples("new-bot my_bot.py", "new-bot my_bot.js"))
@click.argument("file")
def command(file: str) -> None:
    """Write a working bot for you to build on.

    FILE is the new file. The bot is in JavaScript if its name ends in .js, and otherwise in Python.
    """
    path, seat = write_starter(file)
    print_line(safe(f"Wrote {path}. Next:"))
    print_line(safe(f"  {command_line('check-bot', seat)}"))
    print_line(safe(f"  {command_line('play', seat, 'greedy', 'greedy')}"))
    print_line(safe(f"  {command_line('compare', seat, 'greedy')}"))
    if path.suffix.lower() == ".py":
        print_line("Once it is committed to git, to see whether a change has helped:")
        print_line(safe(f"  {command_line('compare', seat, '--since', 'HEAD')}"))
