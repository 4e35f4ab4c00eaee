"""Printing standings."""

from collections.abc import Mapping

from pr_cli.logs.game_kinds import GameKind
from pr_cli.text.results.standings import Data, standings_by_kind_text, standings_text
from pr_cli.util.output import print_csv, print_line
from pr_cli.util.styles import COLOUR


def print_standings(data: Data, output_format: str) -> None:
    _print(standings_text(data, output_format, COLOUR), output_format)


def print_standings_by_kind(
    by_kind: Mapping[GameKind, Data], apart: Data, output_format: str
) -> None:
    """Print the standings in `by_kind` in `output_format`; JSON also gets the keys of `apart`."""
    _print(standings_by_kind_text(by_kind, apart, output_format, COLOUR), output_format)


def _print(text: str, output_format: str) -> None:
    if text:
        (print_csv if output_format == "csv" else print_line)(text)
