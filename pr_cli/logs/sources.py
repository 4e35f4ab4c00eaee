"""Naming a game of a log in a command that the reader can run."""

from typing import NamedTuple

from pr_cli.util.language import language_arguments
from pr_cli.util.text import command_line


def is_stream(log: str) -> bool:
    """Whether the name is that of stdin or a pipe, which no later command could read."""
    return log == "-" or log.startswith(("/dev/stdin", "/dev/fd/", "/proc/self/fd/"))


class LogName(NamedTuple):
    """`game` is None for the only one in the file."""

    file: str
    game: int | None = None

    def retry_command(self, moves: int) -> str:
        """It takes a seat after so many logged moves. A log that came by a pipe is called LOG."""
        file = "LOG" if is_stream(self.file) else self.file
        which = [] if self.game is None else ["--game", self.game]
        return command_line("play", "--from", file, *which, "--move", moves, *language_arguments())
