"""The options with which `check-bot`, `match` and `compare` write reports for CI."""

import functools
from typing import Any

import click

from pr_cli.cli.options import Command, together
from pr_cli.terminal.bots.ci_files import CiFiles


def ci_options(command: Command) -> Command:
    """Add `--junit` and `--summary` to `command`, which receives them as one `ci_files`."""

    @functools.wraps(command)
    def with_files(junit: str | None, summary: str | None, **given: Any) -> Any:
        return command(ci_files=CiFiles(junit, summary), **given)

    return together(
        with_files,
        click.option(
            "--junit",
            metavar="FILE.xml",
            help="Write which checks passed and failed to this file, as JUnit XML for CI.",
        ),
        click.option(
            "--summary",
            metavar="FILE.md",
            help="Append the checks and the results to this file, as Markdown. On GitHub, give "
            '"$GITHUB_STEP_SUMMARY".',
        ),
    )
