"""Printing results to stdout and notices to stderr. Only a terminal gets colour."""

import os
import sys
from typing import Any, TextIO

import click

from pr_cli.util.text import safe


def paint(text: str, **style: Any) -> str:
    """Return `text` with the escape codes of `style`, whose keywords are those of `click.style`.

    Each line is painted separately, so that the text can be a cell of a table.
    """
    return "\n".join([click.style(line, **style) for line in text.split("\n")]) if text else ""


def wants_colour(stream: TextIO) -> bool:
    """Return whether `stream` is a terminal whose user has not turned colour off."""
    return stream.isatty() and not os.environ.get("NO_COLOR") and terminal_takes_codes()


def terminal_takes_codes() -> bool:
    """Return whether `TERM` allows escape codes. The test is the same as prompt_toolkit's."""
    return os.environ.get("TERM", "").lower() not in ("dumb", "unknown")


def print_line(text: str = "", err: bool = False) -> None:
    """Print `text` and flush, to stderr if `err`. Colour is kept only on a terminal."""
    stream = sys.stderr if err else sys.stdout
    if stream is not None:
        click.echo(text, err=err, color=wants_colour(stream))


def print_csv(text: str) -> None:
    """Print the CSV `text` in UTF-8 whatever the locale, since other programs will read it."""
    if hasattr(sys.stdout, "buffer"):
        click.echo(text.encode())
    else:
        print_line(text)


def print_notice(message: str) -> None:
    """Print `message` to stderr, with any control characters in it spelled out."""
    print_line(safe(message, multiline=True), err=True)


def warn(message: str) -> None:
    print_notice(f"warning: {message}")
