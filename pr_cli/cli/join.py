"""`pr-cli join`."""

import click

from pr_cli.cli import options
from pr_cli.cli.language import language_option
from pr_cli.seats.conditions import Conditions
from pr_cli.seats.loading.spec import HUMAN, parse_seat
from pr_cli.util.errors import InputError


@click.command(
    "join",
    epilog=options.examples("join LINK --name Ann", "join LINK my_bot.py", "join LINK --watch"),
)
@click.argument("link")
@click.argument("spelling", metavar="[SEAT]", required=False)
@click.option("--name", metavar="NAME", help="Your name at the table. By default your login's.")
@click.option("--watch", is_flag=True, help="Take no seat.")
@options.format_option("table", "json", "quiet")
@language_option
@options.bot_options
def command(
    link: str,
    spelling: str | None,
    name: str | None,
    watch: bool,
    output_format: str,
    conditions: Conditions,
) -> None:
    """Take a seat at a hosted table, or watch it.

    SEAT is spelled as for `play`: human by default, pipe, or any bot, which runs on this machine.
    The same link and name get the same seat again.
    """
    from pr_cli.client.joining import Joining, join
    from pr_cli.client.links import read_link

    if watch and spelling is not None:
        raise InputError("--watch takes no seat")
    table, spec = read_link(link), HUMAN if spelling is None else parse_seat(spelling)
    if name is None and spec.name != parse_seat(spec.spec).name:
        name = spec.name
    if spec.kind == "pipe":
        if options.was_given("output_format") and output_format != "json":
            raise InputError(f"a pipe seat needs --format json, not {output_format}")
        output_format = "json"
    join(Joining(table, None if watch else spec, name, output_format, conditions))
