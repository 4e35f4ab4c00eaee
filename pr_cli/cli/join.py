"""`pr-cli join`: playing or watching at a hosted table."""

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
@click.option("--name", metavar="NAME", help="Your name at the table; by default your login name.")
@click.option("--watch", is_flag=True, help="Watch the game without taking a seat.")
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

    LINK is the table's link, from whoever runs `pr-cli host`. SEAT says who plays, as for `pr-cli
    play`: human (the default), pipe, or any bot, which then runs on this computer.

    To get your seat back after leaving, join with the same link and name.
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
