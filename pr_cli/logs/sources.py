"""Referring to a logged game in a command that is printed for the user to run."""

from typing import NamedTuple

from pr_cli.util.language import language_arguments
from pr_cli.util.text import command_line


def is_stream(log: str) -> bool:
    """Return whether the path `log` is stdin or a pipe, which no later command could read."""
    return log == "-" or log.startswith(("/dev/stdin", "/dev/fd/", "/proc/self/fd/"))


class LogName(NamedTuple):
    """A log's `file`, and the number of a `game` in it, which is None if it holds only one."""

    file: str
    game: int | None = None

    def retry_command(self, moves: int) -> str:
        """Return the command that plays on from this game after its first `moves` moves.

        If the log came through a pipe, the command has the placeholder LOG for its file.
        """
        file = "LOG" if is_stream(self.file) else self.file
        which = [] if self.game is None else ["--game", self.game]
        return command_line("play", "--from", file, *which, "--move", moves, *language_arguments())
