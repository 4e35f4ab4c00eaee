"""An engine for the board game Puerto Rico.

`Game` plays one game under some `Rules`, a `Move` at a time, and gives each seat a `View` of it.
`load_bot` and `run_match` play bots, `rank_moves` asks the strongest bot, and `read_log` reads
stored games. Only the names in `__all__`, here and in `pr_cli.env`, are public.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from pr_cli.util.hidden_build import mention_hidden_build
from pr_cli.util.module_aliases import register_aliases

if TYPE_CHECKING:
    from pr_cli.api.game import Game, View
    from pr_cli.api.notation import IllegalMove, Move
    from pr_cli.api.rules import Rules
    from pr_cli.arena.compare.public_api import compare_bots
    from pr_cli.arena.public_api import run_match
    from pr_cli.coach.ranking import rank_moves
    from pr_cli.logs.public_api import read_log
    from pr_cli.seats.python.load_bot import load_bot

__version__ = "1.2.0"
__all__ = [
    "Game",
    "IllegalMove",
    "Move",
    "Rules",
    "View",
    "compare_bots",
    "load_bot",
    "rank_moves",
    "read_log",
    "run_match",
]

# Each name is imported on first use, so that a command starts with only what it needs.
_MODULE_OF = {
    "Game": "api.game",
    "IllegalMove": "api.notation",
    "Move": "api.notation",
    "Rules": "api.rules",
    "View": "api.game",
    "compare_bots": "arena.compare.public_api",
    "load_bot": "seats.python.load_bot",
    "rank_moves": "coach.ranking",
    "read_log": "logs.public_api",
    "run_match": "arena.public_api",
}

mention_hidden_build()
register_aliases()
del mention_hidden_build, register_aliases


def __dir__() -> list[str]:
    return [*__all__, "__version__"]


if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _MODULE_OF:
            raise AttributeError(f"module 'pr_cli' has no attribute {name!r}")
        globals()[name] = getattr(import_module(f"pr_cli.{_MODULE_OF[name]}"), name)
        return globals()[name]
