"""`pr-cli mcp`: a seat for a language model."""

import signal
from pathlib import Path

import click

from pr_cli.cli.options import examples, needs_extra, seed_option
from pr_cli.logs.writer import DEFAULT_FOLDER
from pr_cli.util.language import ENGLISH, in_language
from pr_cli.util.paths import expanded

_ENDING_SIGNALS = ("SIGINT", "SIGTERM", "SIGHUP")


@click.command("mcp", epilog=examples("mcp", "mcp --name my-model --seed 1 --dir games"))
@click.option(
    "--name", default="model", metavar="NAME", help="The model's name in the games and their logs."
)
@seed_option()
@click.option(
    "--dir",
    "folder",
    type=click.Path(file_okay=False, path_type=Path),
    default=DEFAULT_FOLDER,
    metavar="DIR",
    help=f"The folder for the games' logs; {DEFAULT_FOLDER} by default.",
)
def command(name: str, seed: int | None, folder: Path) -> None:
    """Let a language model play, as an MCP server on stdio.

    MCP is the Model Context Protocol. Set up the model's client to start this command. With --seed
    N, the first game has the seed N, the next N+1, and so on.
    """
    name = name.strip()
    if not name:
        raise click.BadParameter("it is empty", param_hint="--name")
    with needs_extra("mcp", "mcp", "anyio", "mcp", "pydantic"):
        from pr_cli.mcp.server import new_server

    # Let these signals end the process at once. The MCP SDK would first wait for stdin to close,
    # and the logs are already written.
    for ending in filter(None, [getattr(signal, each, None) for each in _ENDING_SIGNALS]):
        signal.signal(ending, signal.SIG_DFL)
    with in_language(ENGLISH):
        new_server(name, seed, expanded(folder)).run()
