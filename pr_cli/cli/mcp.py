"""`pr-cli mcp`: a seat for a language model."""

import signal
from pathlib import Path

import click

from pr_cli.cli.options import examples, needs_extra, seed_option
from pr_cli.logs.writer import DEFAULT_FOLDER
from pr_cli.util.language import ENGLISH, in_language
from pr_cli.util.paths import expanded

_ENDINGS = ("SIGINT", "SIGTERM", "SIGHUP")


@click.command("mcp", epilog=examples("mcp", "mcp --name my-model --seed 1 --dir games"))
@click.option("--name", default="model", metavar="NAME", help="What the model's seat is called.")
@seed_option()
@click.option(
    "--dir",
    "folder",
    type=click.Path(file_okay=False, path_type=Path),
    default=DEFAULT_FOLDER,
    metavar="DIR",
    help=f"Where the games are logged. By default {DEFAULT_FOLDER}.",
)
def command(name: str, seed: int | None, folder: Path) -> None:
    """Let a language model play, as an MCP server on stdio.

    Have the model's client start this command. With a seed, each later game has the next one.
    """
    name = name.strip()
    if not name:
        raise click.BadParameter("it is empty", param_hint="--name")
    with needs_extra("mcp", "mcp", "anyio", "mcp", "pydantic"):
        from pr_cli.mcp.server import new_server

    # The SDK would first wait for its input to end, and a log has nothing left to write.
    for ending in filter(None, [getattr(signal, each, None) for each in _ENDINGS]):
        signal.signal(ending, signal.SIG_DFL)
    with in_language(ENGLISH):
        new_server(name, seed, expanded(folder)).run()
