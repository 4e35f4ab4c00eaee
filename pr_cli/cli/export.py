"""`pr-cli export`: logged games as arrays to learn from."""

import click

from pr_cli.cli.options import check_stdin_once, examples, needs_extra
from pr_cli.util.output import print_notice
from pr_cli.util.text import plural


@click.command(
    "export",
    epilog=examples(
        "export match.jsonl.gz -o data.npz", "export match.jsonl.gz --bot champion -o data.npz"
    ),
)
@click.argument("logs", nargs=-1, required=True, metavar="LOG...")
@click.option(
    "-o", "--output", required=True, metavar="FILE.npz", help="The new file to write the arrays to."
)
@click.option(
    "--bot", metavar="NAME", help="Export only the decisions of the bot or player with this name."
)
def command(logs: tuple[str, ...], output: str, bot: str | None) -> None:
    """Write logged games as NumPy arrays to learn from.

    Each decision gives an observation, a mask of the legal actions, the action taken, and that
    player's share of the win. They are encoded as in the reinforcement-learning environments of
    pr_cli.env. LOG is the log of a game or a match, or - for stdin.
    """
    with needs_extra("export", "rl", "gymnasium", "numpy", "pettingzoo"):
        from pr_cli.env.export import export

    check_stdin_once(logs)
    games, decisions = export(logs, output, bot)
    print_notice(f"wrote {plural(decisions, 'decision')} of {plural(games, 'game')} to {output}")
