"""Printing: results go to stdout and notices to stderr, in colour on a terminal only."""

import os
import sys
from typing import Any, TextIO

import click

from pr_cli.util.text import safe


def paint(text: str, **style: Any) -> str:
    """Text in one of `click.style`'s styles. `print_line` drops it where it is not wanted."""
    return "\n".join([click.style(line, **style) for line in text.split("\n")]) if text else ""


def wants_colour(stream: TextIO) -> bool:
    return stream.isatty() and not os.environ.get("NO_COLOR") and terminal_takes_codes()


def terminal_takes_codes() -> bool:
    """Return whether `TERM` allows escape codes, by the rule that prompt_toolkit has too."""
    return os.environ.get("TERM", "").lower() not in ("dumb", "unknown")


def print_line(text: str = "", err: bool = False) -> None:
    """Print and flush, in colour on a terminal only."""
    stream = sys.stderr if err else sys.stdout
    if stream is not None:
        click.echo(text, err=err, color=wants_colour(stream))


def print_csv(text: str) -> None:
    """It is bound for a file that others read, so it is UTF-8 whatever the locale."""
    if hasattr(sys.stdout, "buffer"):
        click.echo(text.encode())
    else:
        print_line(text)


def print_notice(message: str) -> None:
    """Print to stderr what is not a result. The message may hold users' text."""
    print_line(safe(message, multiline=True), err=True)


def warn(message: str) -> None:
    print_notice(f"warning: {message}")
