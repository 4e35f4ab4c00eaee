"""The `pr-cli` command: it loads the subcommand asked for, and reports any failure in one line."""

import io
import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib import import_module
from typing import Any, NoReturn

import click

from pr_cli import __version__
from pr_cli.api.is_compiled import COMPILED
from pr_cli.cli.language import early_language_option
from pr_cli.cli.options import examples
from pr_cli.util.errors import BAD_INPUT, INTERRUPTED, OUTPUT_CLOSED, UNFINISHED, CommandError
from pr_cli.util.hidden_build import hides_a_build
from pr_cli.util.output import print_notice
from pr_cli.util.spelling import canonical, quoted, suggestion

COMMANDS = (
    *("play", "match", "score", "replay", "analyze", "report"),
    *("bots", "new-bot", "check-bot", "rules", "tournament", "balance", "learn"),
    *("host", "export", "join", "mcp", "compare", "tune", "practice"),
)
_HELP_SECTIONS = {
    "For players": ("learn", "play", "practice", "rules", "replay", "analyze", "report", "balance"),
    "For playing together": ("host", "join"),
    "For bot authors": ("new-bot", "check-bot", "compare", "tune", "bots", "export", "mcp"),
    "For organisers": ("match", "tournament", "score"),
}


def _fail(message: str, exit_code: int) -> NoReturn:
    """Print `message` on stderr, and exit with `exit_code`."""
    with suppress(OSError):
        print_notice(message if exit_code in (UNFINISHED, INTERRUPTED) else f"error: {message}")
    raise click.exceptions.Exit(exit_code)


@contextmanager
def _reporting_failures() -> Iterator[None]:
    """Turn an expected failure in the block into a one-line message and an exit code."""
    try:
        yield
    except CommandError as error:
        _fail(str(error), error.exit_code)
    except click.exceptions.NoArgsIsHelpError:
        raise
    except click.ClickException as error:
        _fail(error.format_message(), BAD_INPUT)
    except KeyboardInterrupt as interrupt:
        _fail(str(interrupt) or "interrupted", INTERRUPTED)
    except BrokenPipeError:
        raise click.exceptions.Exit(OUTPUT_CLOSED) from None
    except OSError as error:
        place = error.filename or "cannot read the input or write the output"
        _fail(f"{place}: {(error.strerror or str(error)).lower()}", BAD_INPUT)


class _Commands(click.Group):
    """The group of subcommands, each of which is imported only when it is needed.

    The command `foo-bar` is the object `command` in the module `foo_bar` beside this one.
    """

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        name = canonical(cmd_name)
        if name in COMMANDS:
            command: click.Command = import_module(f"pr_cli.cli.{name.replace('-', '_')}").command
            return command
        if ctx.resilient_parsing or cmd_name.startswith("-"):
            return None
        hint = suggestion(cmd_name, COMMANDS) or f"; the commands are {', '.join(COMMANDS)}"
        hint = "; try --help" if name == "help" else hint
        ctx.fail(f"unknown command {quoted(cmd_name)}{hint}")

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        """List the commands in `--help`, in the sections of `_HELP_SECTIONS`."""
        width = max(map(len, COMMANDS))
        for heading, names in _HELP_SECTIONS.items():
            commands = filter(None, [self.get_command(ctx, name) for name in names])
            with formatter.section(heading):
                room = formatter.width - width - 6
                formatter.write_dl(
                    [(f"{c.name:{width}}", c.get_short_help_str(room)) for c in commands]
                )

    def make_context(self, *args: Any, **keywords: Any) -> click.Context:
        with _reporting_failures():
            return super().make_context(*args, **keywords)

    def invoke(self, ctx: click.Context) -> Any:
        with _reporting_failures():
            return super().invoke(ctx)


@click.group(
    "pr-cli",
    cls=_Commands,
    context_settings={"help_option_names": ["-h", "--help"]},
    epilog=examples("learn", "play", "match greedy builder shipper --games 300"),
)
@click.version_option(
    __version__, message=f"pr-cli %(version)s ({'compiled' if COMPILED else 'interpreted'} core)"
)
@early_language_option
def cli() -> None:
    """Play the board game Puerto Rico, with any mix of people and bots."""
    if not COMPILED and not hides_a_build():
        print_notice(
            "note: the core is not compiled, so it is slow; install again with a C compiler"
        )


def _interrupt(_signal: int, _frame: object) -> NoReturn:
    raise KeyboardInterrupt


def main() -> None:
    """Set up the process's streams and signals, and run `pr-cli` on its arguments."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    if sys.platform == "win32":
        import colorama

        colorama.just_fix_windows_console()  # or the classic console prints escape codes as text
    # SIGTERM and SIGHUP are handled like Ctrl-C, so that logs are closed and bots are stopped.
    for ending in (getattr(signal, name, None) for name in ("SIGTERM", "SIGHUP")):
        if ending and signal.getsignal(ending) == signal.SIG_DFL:
            signal.signal(ending, _interrupt)
    try:
        cli(prog_name="pr-cli")
    finally:
        _drop_unwritable_output()


def _drop_unwritable_output() -> None:
    """Flush stdout and stderr, and redirect one that cannot be written to the null device.

    Python would otherwise try to flush it again as it exits, and print an error of its own.
    """
    for stream in filter(None, (sys.stdout, sys.stderr)):
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
