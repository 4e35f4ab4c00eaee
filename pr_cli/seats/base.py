"""What the game loop asks of a seat, and the ways in which a seat can answer with no move."""

from collections.abc import Callable, Mapping
from typing import Any

from pr_cli.api.game import Game, View
from pr_cli.api.notation import IllegalMove
from pr_cli.api.outcome import FaultKind
from pr_cli.util.errors import InputError

START_TIME = 30.0  # seconds that a bot gets beyond its move time to load, and to begin a game
SAVE_TIME = 5.0  # and to end by itself when it is no longer needed

Choose = Callable[[View], object]


class Fault(Exception):  # noqa: N818 (the word of the docs)
    """A bot has failed, and forfeits the game. The message is for its author."""

    def __init__(self, kind: FaultKind, summary: str, details: str = "") -> None:
        super().__init__(kind, summary, details)
        self.kind = kind
        self.summary = summary
        self.details = details
        self.message = summary + details


class LoadError(InputError):
    """A bot cannot play at all. The message is one line, and `details` are for its author."""

    def __init__(self, message: str, details: str = "") -> None:
        super().__init__(message)
        self.details = details


class Quit(Exception):  # noqa: N818 (not an error)
    """The player has left, or the input has ended. The game stays unfinished."""


class Undo(Exception):  # noqa: N818 (not an error)
    """A person asks to return to their last decision."""


class Seat:
    """Whoever plays one seat, game after game."""

    has_process = False  # whether one is running for it now
    files: Mapping[str, str] = {}  # the hashes of the data that its bot has loaded, by file
    has_used_network = False  # whether an entrant's process has loaded the shipped weights

    def launch(self) -> None:
        """Set going what takes time, so that several seats can get ready at once."""

    def load(self) -> None:
        """Get ready, once before the first game. An InputError says why the seat cannot play."""

    def start(self, game: Game, seat: int) -> None:
        """Begin afresh, in a new game, a resumed one, or the one that an undo leaves."""

    def decide(self, view: View) -> object:
        """A reply, as `replies.read_reply` takes it. May raise Fault, Quit or Undo."""
        raise NotImplementedError

    def decider(self) -> Choose:
        """Return `decide` for the game just started, or a quicker way to the same.

        The caller has to play each reply, and go on to the end of the game.
        """
        return self.decide

    def refused(self, refusal: IllegalMove) -> None:
        """The last reply changed nothing. A seat that returns from here is asked again."""
        raise Fault("illegal", str(refusal))

    def finish(self, result: dict[str, Any]) -> None:
        """The game is over; `result` is the last line of its log."""

    def dismiss(self) -> None:
        """Set going the end of the seat, so that several can save their work at once."""

    def close(self) -> None:
        """Let go of what the seat holds. Called after a fault too, and then `start` may follow."""
