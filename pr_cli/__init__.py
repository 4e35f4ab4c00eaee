"""An engine for the board game Puerto Rico. The names in `__all__` are public; all else is not."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pr_cli.arena.match import run_match
    from pr_cli.coach import rank_moves
    from pr_cli.game import Game
    from pr_cli.logs.public import read_log
    from pr_cli.notation import IllegalMove, Move
    from pr_cli.rules import Rules
    from pr_cli.seats.loading import load_bot
    from pr_cli.view import View

__version__ = "1.0.0"
__all__ = [
    "Game",
    "IllegalMove",
    "Move",
    "Rules",
    "View",
    "load_bot",
    "rank_moves",
    "read_log",
    "run_match",
]

# Each name is imported on first use, so that a command starts with only what it needs.
_HOMES = {
    "Game": "game",
    "IllegalMove": "notation",
    "Move": "notation",
    "Rules": "rules",
    "View": "view",
    "load_bot": "seats.loading",
    "rank_moves": "coach",
    "read_log": "logs.public",
    "run_match": "arena.match",
}


def __dir__() -> list[str]:
    return [*__all__, "__version__"]


if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module 'pr_cli' has no attribute {name!r}")
        globals()[name] = getattr(import_module(f"pr_cli.{_HOMES[name]}"), name)
        return globals()[name]
