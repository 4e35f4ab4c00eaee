"""Where people's lines come from: a terminal with line editing, or a file of moves on stdin."""

import os
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache

import click

from pr_cli.prompt.word_processing import AS_WINDOWS_TEXT, undecorated
from pr_cli.seats.base import Quit
from pr_cli.util.errors import InputError
from pr_cli.util.files import TextFile
from pr_cli.util.language import Translatable, _
from pr_cli.util.output import paint, print_line, terminal_takes_codes
from pr_cli.util.text import safe, wrapped

Complete = Callable[[str, str], list[str]]

_INPUT_ENDED = Translatable("the input ended")
_ERASE_SCREEN = "\x1b[H\x1b[J"
# The second screen of a terminal has no scrollback. One that has no second screen is just erased.
_TO_SECOND_SCREEN, _TO_FIRST_SCREEN = "\x1b[?1049h", "\x1b[?1049l"
_SCROLLED_OUT_OF_SIGHT = "\n" * 100


def _no_completions(_before: str, _begun: str) -> list[str]:
    return []


class Keyboard:
    """A terminal. The dialogue goes to stdout if the tables do, and else to stderr."""

    is_live = True  # whether a person reads and answers as the game goes

    def __init__(self, on_stdout: bool) -> None:
        self._err = not on_stdout

    @property
    def height(self) -> int | None:
        """The lines of the screen; None if the dialogue goes to none."""
        try:
            return (
                os.get_terminal_size((sys.stderr if self._err else sys.stdout).fileno()).lines
                or None
            )
        except (AttributeError, OSError, ValueError):
            return None

    def say(self, text: str) -> None:
        print_line(text, err=self._err)

    def pause(self) -> None:
        self._next_line(_("Press Enter to go on.") + " ", _no_completions)

    def say_privately(self, text: str) -> None:
        """Show the text until Enter is pressed, and leave none of it on the screen."""
        can_erase = self.height and terminal_takes_codes()
        if can_erase:
            click.echo(_TO_SECOND_SCREEN + _ERASE_SCREEN, nl=False, err=self._err, color=True)
        try:
            self.say(text)
            self.pause()
        finally:
            hiding = _ERASE_SCREEN + _TO_FIRST_SCREEN if can_erase else _SCROLLED_OUT_OF_SIGHT
            click.echo(hiding, nl=False, err=self._err, color=True)

    def read(self, prompt: str, complete: Complete = _no_completions) -> str:
        """The next line that is neither blank nor a comment."""
        while not (line := undecorated(self._next_line(prompt, complete).partition("#")[0])):
            pass
        return line

    def refuse(self, reason: str) -> None:
        self.say(paint(wrapped(safe(reason)), fg="red"))

    def _next_line(self, prompt: str, complete: Complete) -> str:
        try:
            if self._err or not sys.stdout.isatty():
                click.echo(prompt, nl=False, err=self._err)
                return input()
            _offer_completions(complete)
            return input(prompt)
        except EOFError:
            self.say("")
            raise Quit(_INPUT_ENDED) from None
        except KeyboardInterrupt:
            with suppress(OSError):
                self.say("")
            raise
        except UnicodeDecodeError:
            self.say(_("That line is not text in this terminal's encoding."))
            return ""


def _offer_completions(complete: Complete) -> None:
    if sys.platform == "win32":
        return
    with suppress(ImportError):
        import readline

        def completer(begun: str, index: int) -> str | None:
            words = complete(readline.get_line_buffer()[: readline.get_begidx()], begun)
            return f"{words[index]} " if index < len(words) else None

        readline.set_completer(completer)
        readline.set_completer_delims(" ;,")
        is_libedit = "libedit" in (readline.__doc__ or "")
        readline.parse_and_bind("bind ^I rl_complete" if is_libedit else "tab: complete")


class PagedKeyboard(Keyboard):
    """It waits for Enter before new text would push lines that are still unread off the screen."""

    def __init__(self, on_stdout: bool) -> None:
        super().__init__(on_stdout)
        self._unread = 0

    def say(self, text: str) -> None:
        lines, height = text.count("\n") + 1, self.height
        if self._unread and height and self._unread + lines >= height:
            self.pause()
        super().say(text)
        self._unread += lines

    def _next_line(self, prompt: str, complete: Complete) -> str:
        self._unread = 0
        return super()._next_line(prompt, complete)


class MoveFile(Keyboard):
    """Lines that were written beforehand. After a bad one, all the rest would be out of step."""

    is_live = False

    def __init__(self, on_stdout: bool) -> None:
        super().__init__(on_stdout)
        self._lines = iter(TextFile("-", errors=AS_WINDOWS_TEXT)) if sys.stdin else iter([])
        self._number = 0

    def say(self, text: str) -> None:
        if not self._err:
            print_line(text)

    def read(self, prompt: str, complete: Complete = _no_completions) -> str:
        line = super().read(prompt, complete)
        self.say(prompt + safe(line))
        return line

    def refuse(self, reason: str) -> None:
        raise InputError(
            _("stdin, line {number}: {reason}", number=self._number, reason=safe(reason))
        )

    def _next_line(self, prompt: str, complete: Complete) -> str:
        line = next(self._lines, None)
        if line is None:
            raise Quit(_INPUT_ENDED)
        self._number += 1
        return line


@lru_cache(maxsize=1)
def _move_file(_stdin: object, on_stdout: bool) -> MoveFile:
    """It reads ahead, so a second game on the same stdin goes on with the same one."""
    return MoveFile(on_stdout)


def open_keyboard(on_stdout: bool, live: type[Keyboard] = Keyboard) -> Keyboard:
    return live(on_stdout) if sys.stdin and sys.stdin.isatty() else _move_file(sys.stdin, on_stdout)
