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
@click.option("-o", "--output", required=True, metavar="FILE.npz", help="A new file to write.")
@click.option("--bot", metavar="NAME", help="Only the decisions of the seats of this name.")
def command(logs: tuple[str, ...], output: str, bot: str | None) -> None:
    """Write logged games as NumPy arrays to learn from.

    Each decision gives an observation, a mask, the action and the seat's share of the win, as the
    environments have them. LOG may be - for stdin.
    """
    with needs_extra("export", "rl", "gymnasium", "numpy", "pettingzoo"):
        from pr_cli.env.export import export

    check_stdin_once(logs)
    games, decisions = export(logs, output, bot)
    print_notice(f"wrote {plural(decisions, 'decision')} of {plural(games, 'game')} to {output}")
