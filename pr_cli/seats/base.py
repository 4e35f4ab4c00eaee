"""The `Seat` interface that the game loop uses, and the exceptions that a seat may raise."""

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any, NamedTuple

from pr_cli.api.game import Game, View
from pr_cli.api.notation import IllegalMove
from pr_cli.api.outcome import FaultKind
from pr_cli.util.errors import InputError

if TYPE_CHECKING:
    from pr_cli.table.rewriting import Rewrite

START_TIME = 30.0  # seconds that a bot gets beyond its move time to load, and to begin a game
SAVE_TIME = 5.0  # seconds that a bot's process gets to exit by itself before it is killed

Choose = Callable[[View], object]  # returns a reply to the decision in the view


class Fault(Exception):  # noqa: N818 (the word of the docs)
    """A bot has failed, and forfeits the game.

    `message` is for the bot's author. It is the `summary` followed by the `details`, such as the
    bot's stack or the end of its stderr.
    """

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
    """A person asks to take back their last move.

    It may have one argument, which is the exact number of logged moves to take back.
    """


class Replace(Exception):  # noqa: N818 (not an error)
    """A person asks to put other moves in place of the last ones, as `rewrite` describes."""

    def __init__(self, rewrite: "Rewrite") -> None:
        super().__init__()
        self.rewrite = rewrite


class Signature(NamedTuple):
    """What a Python bot's code says of its parameters.

    `defaults` has those default values that are a number, a text, True, False or None. `required`
    names the parameters that have no default.
    """

    defaults: dict[str, Any]
    required: list[str]


class Seat:
    """Whoever decides at one seat, game after game: a person, a pipe or a bot.

    The methods are called in this order: `launch` and `load`; then for each game `start`, `decide`
    for each decision, and `finish`; and at last `dismiss` and `close`.
    """

    has_process = False  # whether a process is running for this seat now
    files: Mapping[str, str] = {}  # the hash of each data file of the bot, by the file's name
    has_used_network = False  # whether a tournament entrant has opened the champion's weights
    has_on_result = False  # whether the Python bot of the latest game has an `on_result`
    # The caller may set this between games: parameters for a Python bot, on top of its spec's.
    parameters: Mapping[str, Any] = {}

    def launch(self) -> None:
        """Start the seat's process, if any, without waiting, so that several start at once."""

    def load(self) -> None:
        """Get ready for the first game. Raise InputError if the seat cannot play."""

    def signature(self) -> Signature:
        """Return the signature of the loaded bot, which has to be a Python bot."""
        raise NotImplementedError

    def start(self, game: Game, seat: int) -> None:
        """Begin to play `seat` in `game`, which is new, resumed, or has just had an undo."""

    def decide(self, view: View) -> object:
        """Return a reply to the decision in `view`, in a form that `replies.read_reply` takes.

        Raise Fault, Quit, Undo or Replace to give no reply.
        """
        raise NotImplementedError

    def decider(self) -> Choose:
        """Return a function that does what `decide` does in this game, perhaps faster.

        The function may work ahead, so the caller must play every reply and finish the game.
        """
        return self.decide

    def refused(self, refusal: IllegalMove) -> None:
        """Handle the `refusal` of the last reply, which has changed nothing in the game.

        By default the seat forfeits. A seat that returns from this method is asked again.
        """
        raise Fault("illegal", str(refusal))

    def finish(self, result: dict[str, Any]) -> None:
        """Tell the seat that the game is over. `result` is the last line of the game's log."""

    def dismiss(self) -> None:
        """Ask the seat's process to exit, without waiting, so that several save at once."""

    def close(self) -> None:
        """Release the seat's bot and process. After a fault, `start` may be called again later."""
