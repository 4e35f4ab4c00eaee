"""`pr-cli host`: the server for games over the network."""

from collections.abc import Sequence

import click

from pr_cli.api.rules import Rules
from pr_cli.cli import options
from pr_cli.cli.language import language_option
from pr_cli.core.rng import MAX_SEED
from pr_cli.util.errors import InputError
from pr_cli.util.paths import expanded


@click.command(
    "host",
    epilog=options.examples(
        "host",
        "host open open champion",
        "host open open open --nobles --timer 120 --bind 0.0.0.0",
        "host --public-url https://example.org/puerto-rico/",
    ),
)
@click.argument("spellings", metavar="[SEAT]...", nargs=-1)
@click.option(
    "--port",
    type=options.WholeNumber(0, 65_535),
    default=8493,
    show_default=True,
    metavar="N",
    help="The port to listen on; 0 picks a free one.",
)
@click.option(
    "--bind",
    default="127.0.0.1",
    show_default=True,
    metavar="ADDRESS",
    help="The address to listen on. The default allows only this computer, and 0.0.0.0 lets in "
    "others on your network.",
)
@click.option(
    "--dir",
    "folder",
    default="pr-tables",
    show_default=True,
    metavar="FOLDER",
    help="The folder in which the tables and their logs are saved.",
)
@click.option(
    "--public-url",
    metavar="URL",
    help="The address at which players reach the server, if it is behind a proxy or a tunnel.",
)
@click.option(
    "--webhook",
    metavar="URL",
    help="Post to this address, as JSON, whenever a player gets the turn at any table.",
)
@click.option(
    "--timer",
    type=float,
    metavar="SECONDS",
    help="Limit each decision at the table to this time. When it runs out, a bot makes the move.",
)
@click.option(
    "--allow-help",
    is_flag=True,
    help="Allow hints and undo even when several people play at the table.",
)
@click.option("--no-browser", is_flag=True, help="Do not open a browser.")
@click.option(
    "--seed",
    type=options.WholeNumber(0, MAX_SEED),
    metavar="N",
    help="The random seed of the first table. By default one is drawn, and kept secret.",
)
@language_option
@options.rule_options
def command(
    spellings: Sequence[str],
    port: int,
    bind: str,
    folder: str,
    public_url: str | None,
    webhook: str | None,
    timer: float | None,
    allow_help: bool,
    no_browser: bool,
    seed: int | None,
    rules: Rules,
) -> None:
    """Host tables for browsers, terminals and bots.

    This starts a server, and prints the link to it as its last line. Each game on it is called a
    table. Players open the link in a browser, or use `pr-cli join`.

    To set up a table at once, name its 2 to 5 seats. Each SEAT is `open`, for anyone to take, or a
    built-in bot (see `pr-cli bots`). The game starts when every seat is taken.

    If the server is stopped, run the same command again to continue its games.
    """
    from pr_cli.server.addresses import checked_public_url
    from pr_cli.server.hosting import Hosting, host, table_of
    from pr_cli.server.record import Settings
    from pr_cli.server.webhook import checked_webhook_url

    if not spellings and options.was_given("timer", "allow_help"):
        raise InputError("--timer and --allow-help are for a table; name its seats too")
    try:
        settings = Settings().changed({"timer": timer, "help": allow_help})
    except ValueError as error:
        raise InputError(f"--{error}") from None
    wanted = table_of(spellings, rules, seed, settings) if spellings else None
    url = None if public_url is None else checked_public_url(public_url)
    webhook = None if webhook is None else checked_webhook_url(webhook)
    bind = bind.strip(" []") or "127.0.0.1"
    host(Hosting(expanded(folder), bind, port, url, rules, seed, not no_browser, webhook), wanted)
