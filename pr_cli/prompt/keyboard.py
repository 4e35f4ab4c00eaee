"""Where people's lines come from: a terminal, or a file of moves on stdin."""

import os
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from typing import TYPE_CHECKING

import click

from pr_cli.prompt.command_words import with_command_id
from pr_cli.prompt.word_processing import undecorated
from pr_cli.seats.base import Quit
from pr_cli.util.errors import InputError
from pr_cli.util.files import TextFile
from pr_cli.util.language import Translatable, _
from pr_cli.util.output import paint, print_line, terminal_takes_codes
from pr_cli.util.text import safe, wrapped

if TYPE_CHECKING:
    from pr_cli.prompt.line_editor import NewsSource

# Takes the line before the word that is being typed, and the start of that word. Returns the
# words that Tab offers.
Complete = Callable[[str, str], list[str]]

_INPUT_ENDED = Translatable("the input ended")
_ERASE_SCREEN = "\x1b[H\x1b[J"
# A terminal's alternate screen has no scrollback, so what is shown there leaves no trace. A
# terminal that has no such screen ignores these two codes, and its only screen is erased.
_TO_ALTERNATE_SCREEN, _TO_MAIN_SCREEN = "\x1b[?1049h", "\x1b[?1049l"
_SCROLL_OUT_OF_SIGHT = "\n" * 100


def _no_completions(_before: str, _begun: str) -> list[str]:
    return []


class Keyboard:
    """A terminal at which a person is shown text and types lines.

    Questions and prompts go to stdout if `on_stdout` is true, and otherwise to stderr, which
    leaves stdout to a format such as JSON.
    """

    is_live = True  # whether a person reads and answers as the game goes on
    _news: "NewsSource | None" = None  # set by a subclass whose game goes on while a line is typed

    def __init__(self, on_stdout: bool) -> None:
        self._on_stderr = not on_stdout

    @property
    def has_line_editor(self) -> bool:
        """Whether lines are read with the editor, which needs a capable terminal on stdout."""
        is_on_screen = not self._on_stderr and sys.stdout is not None and sys.stdout.isatty()
        return self.is_live and is_on_screen and terminal_takes_codes()

    @property
    def height(self) -> int | None:
        """The number of lines on the screen, or None if the questions go to no screen."""
        stream = sys.stderr if self._on_stderr else sys.stdout
        try:
            return os.get_terminal_size(stream.fileno()).lines or None
        except (AttributeError, OSError, ValueError):
            return None

    def say(self, text: str) -> None:
        """Print `text` for the person to read."""
        print_line(text, err=self._on_stderr)

    def pause(self) -> None:
        """Wait until Enter is pressed. Raise Quit if the command `quit` was typed first."""
        line = self._next_line(_("Press Enter to go on.") + " ", _no_completions)
        if with_command_id(line) == "quit":
            raise Quit(Translatable("you quit"))

    def say_privately(self, text: str) -> None:
        """Show `text` until Enter is pressed, and then take it off the screen.

        A terminal that cannot erase has the text scrolled out of sight instead.
        """
        can_erase = self.height and terminal_takes_codes()
        if can_erase:
            self._write(_TO_ALTERNATE_SCREEN + _ERASE_SCREEN)
        try:
            self.say(text)
            self.pause()
        finally:
            self._write(_ERASE_SCREEN + _TO_MAIN_SCREEN if can_erase else _SCROLL_OUT_OF_SIGHT)

    def read(self, prompt: str, complete: Complete = _no_completions) -> str:
        """Show `prompt`, and return the next line that is neither blank nor a `#` comment.

        Tab offers the words that `complete` returns. The line is stripped of its comment, bullet
        and quotes. Quit is raised at the end of the input.
        """
        while not (line := undecorated(self._next_line(prompt, complete).partition("#")[0])):
            pass
        return line

    def refuse(self, reason: str) -> None:
        """Tell the person the `reason` why the last line was not accepted."""
        self.say(paint(wrapped(safe(reason)), fg="red"))

    def _write(self, text: str) -> None:
        """Write `text` with its escape codes, and with no line end."""
        click.echo(text, nl=False, err=self._on_stderr, color=True)

    def _next_line(self, prompt: str, complete: Complete) -> str:
        """Show `prompt`, and return one line exactly as it was typed."""
        try:
            if not self.has_line_editor:
                return self._unedited_line(prompt)
            from pr_cli.prompt.line_editor import shared_editor

            return shared_editor().read(prompt, complete, self._news)
        except EOFError:
            raise Quit(_INPUT_ENDED) from None

    def _unedited_line(self, prompt: str) -> str:
        """Show `prompt`, and read a line with only the editing that the terminal itself has."""
        self._write(prompt)
        try:
            return input()
        except (EOFError, KeyboardInterrupt):
            with suppress(OSError):
                self.say("")  # ends the prompt's line
            raise
        except UnicodeDecodeError:
            self.say(_("That line is not text in this terminal's encoding."))
            return ""


class PagedKeyboard(Keyboard):
    """A terminal that waits for Enter before new text would push unread lines off the screen."""

    def __init__(self, on_stdout: bool) -> None:
        super().__init__(on_stdout)
        self._unread_lines = 0  # printed since the person last pressed Enter

    def say(self, text: str) -> None:
        lines, height = text.count("\n") + 1, self.height
        if self._unread_lines and height and self._unread_lines + lines >= height:
            self.pause()
        super().say(text)
        self._unread_lines += lines

    def _next_line(self, prompt: str, complete: Complete) -> str:
        self._unread_lines = 0
        return super()._next_line(prompt, complete)


class MoveFile(Keyboard):
    """A file or a pipe on stdin, whose lines stand in for what a person would type.

    Each line is echoed after its prompt, so that the output reads like a game at a terminal. If
    `on_stdout` is false, nothing is printed.
    """

    is_live = False

    def __init__(self, on_stdout: bool) -> None:
        super().__init__(on_stdout)
        self._lines = iter(TextFile("-")) if sys.stdin else iter([])
        self._line_number = 0

    def say(self, text: str) -> None:
        if not self._on_stderr:
            print_line(text)

    def read(self, prompt: str, complete: Complete = _no_completions) -> str:
        line = super().read(prompt, complete)
        self.say(prompt + safe(line))
        return line

    def refuse(self, reason: str) -> None:
        """Raise an InputError with `reason` and the number of the line.

        The game cannot go on, since the lines after a bad one would answer the wrong questions.
        """
        raise InputError(
            _("stdin, line {number}: {reason}", number=self._line_number, reason=safe(reason))
        )

    def _next_line(self, prompt: str, complete: Complete) -> str:
        line = next(self._lines, None)
        if line is None:
            raise Quit(_INPUT_ENDED)
        self._line_number += 1
        return line


@lru_cache(maxsize=1)
def _move_file(_stdin: object, on_stdout: bool) -> MoveFile:
    """Return the one `MoveFile` for the stream `_stdin`, which serves only as the cache's key.

    A `MoveFile` reads ahead, so a second game on the same stdin has to go on with the same one.
    """
    return MoveFile(on_stdout)


def open_keyboard(on_stdout: bool, live: type[Keyboard] = Keyboard) -> Keyboard:
    """Return a keyboard of the class `live` if stdin is a terminal, and else a `MoveFile`."""
    return live(on_stdout) if sys.stdin and sys.stdin.isatty() else _move_file(sys.stdin, on_stdout)
