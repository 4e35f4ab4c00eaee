"""Printing standings."""

from pr_cli.text.standings import Data, standings_text
from pr_cli.util.output import print_csv, print_line


def print_standings(data: Data, output_format: str) -> None:
    if text := standings_text(data, output_format):
        (print_csv if output_format == "csv" else print_line)(text)
