"""The jobs that the host's worker processes do: bots' moves, hints and replays.

Each job imports what it needs when it runs, so that the server's own process stays small.
"""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from pr_cli.api.game import Game, deciders_view, game_as_seen, set_time_left
from pr_cli.api.seeds import BotRandom, derived_seed
from pr_cli.core.visibility import EVERYONE
from pr_cli.logs.reader import LogReader, pick_game
from pr_cli.seats.loading.spec import parse_seat, shipped
from pr_cli.server.protocol import Data
from pr_cli.table.replies import read_reply
from pr_cli.util.output import warn

if TYPE_CHECKING:
    from pr_cli.seats.python.bot_code import BotCode

_BOTS_CLOCK = 200.0  # seconds; a bot that searches spreads them over some forty decisions


@lru_cache(maxsize=32)
def bot_code(spelling: str) -> "BotCode":
    """Return the loaded code of the shipped bot `spelling`, such as "champion@playouts=100".

    Raise `InputError` if there is no such bot, or it does not take those parameters.
    """
    import attrs

    from pr_cli.seats.python.bot_code import BotCode

    name, has_parameters, _ = spelling.partition("@")
    parameters = parse_seat(spelling).parameters if has_parameters else {}
    return BotCode(attrs.evolve(shipped(name), parameters=parameters))


def bots_reply(spelling: str, game: Game) -> list[str]:
    """Return the moves of the shipped bot `spelling` at the decision in `game`.

    The bot's random generator is seeded from the position as the bot sees it, so its moves tell
    nothing of the game's seed.
    """
    random = BotRandom(derived_seed(game.view(game.seat).position()))
    view = deciders_view(game_as_seen(game, EVERYONE), random)
    set_time_left(view, _BOTS_CLOCK)
    return read_reply(bot_code(spelling).new_bot().choose(view)).items


def hint_as_text(game: Game, names: Sequence[str], height: int | None) -> Data:
    """Return a hint on the decision in `game` for a terminal of `height` lines."""
    from pr_cli.coach.wording.hint import hint_text

    return {"text": hint_text(game.view(game.seat), names, height)}


def replay(log: Path) -> str:
    """Return the replay page of the game in `log`."""
    from pr_cli.web.replay.replay import replay_page

    return replay_page(pick_game(LogReader(log, warn), None), None)
