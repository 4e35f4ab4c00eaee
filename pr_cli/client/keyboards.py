"""The keyboard of `play`, extended for a hosted table with news and commands such as `/say`."""

import sys
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from pr_cli.prompt.keyboard import Complete, Keyboard, MoveFile
from pr_cli.util.output import terminal_takes_codes

if TYPE_CHECKING:
    from pr_cli.prompt.line_editor import NewsSource

_SLASH_COMMANDS = ("/say", "/start", "/resign")


class TableKeyboard(Keyboard):
    """A keyboard that hands slash commands to `obey`, and returns only the other lines."""

    def __init__(self, on_stdout: bool, news: "NewsSource", obey: Callable[[str], None]) -> None:
        super().__init__(on_stdout)
        self._news = news
        self._obey = obey

    def ring(self) -> None:
        """Ring the terminal's bell, if a person is at a screen that has one."""
        if self.is_live and self.height and terminal_takes_codes():
            self._write("\a")

    def _next_line(self, prompt: str, complete: Complete) -> str:
        line = super()._next_line(prompt, partial(_completions, complete))
        if not line.lstrip().startswith("/"):
            return line
        self._obey(line.strip())
        return ""


class _TableMoveFile(TableKeyboard, MoveFile):
    """A file of moves that may hold slash commands too."""


def _completions(complete: Complete, before: str, begun: str) -> list[str]:
    """Complete a slash command, or leave any other line to `complete`."""
    line = before + begun
    if line.startswith("/"):
        return [word for word in _SLASH_COMMANDS if word.startswith(line)]
    return complete(before, begun)


def open_table_keyboard(
    on_stdout: bool, news: "NewsSource", obey: Callable[[str], None]
) -> TableKeyboard:
    """Return a keyboard on the terminal, or on a file of moves if stdin is not a terminal.

    The line editor shows `news` while a line is being typed. `obey` is called with each line that
    begins with a slash. Either may raise an exception to stop the reading.
    """
    is_terminal = sys.stdin and sys.stdin.isatty()
    return (TableKeyboard if is_terminal else _TableMoveFile)(on_stdout, news, obey)
