"""`pr-cli host`."""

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
    help="0 picks a free one.",
)
@click.option(
    "--bind",
    default="127.0.0.1",
    show_default=True,
    metavar="ADDRESS",
    help="Where to listen. 0.0.0.0 lets in others on your network.",
)
@click.option(
    "--dir",
    "folder",
    default="pr-tables",
    show_default=True,
    metavar="FOLDER",
    help="Where the tables and their logs are kept.",
)
@click.option("--public-url", metavar="URL", help="The address that players use, behind a proxy.")
@click.option("--timer", type=float, metavar="SECONDS", help="Give the table a turn timer.")
@click.option("--allow-help", is_flag=True, help="Allow hint and undo among several people.")
@click.option("--no-browser", is_flag=True, help="Do not open a browser.")
@click.option(
    "--seed",
    type=options.WholeNumber(0, MAX_SEED),
    metavar="N",
    help="Fixes the chance of the first table. By default one is drawn, and kept secret.",
)
@language_option
@options.rule_options
def command(
    spellings: Sequence[str],
    port: int,
    bind: str,
    folder: str,
    public_url: str | None,
    timer: float | None,
    allow_help: bool,
    no_browser: bool,
    seed: int | None,
    rules: Rules,
) -> None:
    """Host tables for browsers, terminals and bots.

    With 2 to 5 seats, each `open` or a bot that ships, it also makes that table, which starts when
    it is full. The last line printed is the link. Run the same command again to carry on.
    """
    from pr_cli.server.addresses import checked_public_url
    from pr_cli.server.hosting import Hosting, host, table_of
    from pr_cli.server.record import Settings

    if not spellings and options.was_given("timer", "allow_help"):
        raise InputError("--timer and --allow-help are for a table; name its seats too")
    try:
        settings = Settings().changed({"timer": timer, "help": allow_help})
    except ValueError as error:
        raise InputError(f"--{error}") from None
    wanted = table_of(spellings, rules, seed, settings) if spellings else None
    url = None if public_url is None else checked_public_url(public_url)
    bind = bind.strip(" []") or "127.0.0.1"
    host(Hosting(expanded(folder), bind, port, url, rules, seed, not no_browser), wanted)
