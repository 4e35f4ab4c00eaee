"""Who plays what in one run of `play`."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from pr_cli.api.game import Game, start_game
from pr_cli.api.is_compiled import COMPILED
from pr_cli.api.position.reader import with_format
from pr_cli.api.rules import Rules
from pr_cli.core.formats import NEWEST_FORMAT
from pr_cli.core.player_counts import SETUPS
from pr_cli.seats.loading.spec import HUMAN, SeatSpec, parse_seats, shipped
from pr_cli.util.errors import InputError

if TYPE_CHECKING:
    from pr_cli.logs.games import LoggedGame, LoggedMove

OPPONENT = "champion" if COMPILED else "greedy"
_DEFAULT_PLAYERS = 3
# These run no user's code, so a log may start them by itself.
OWN_KINDS = ("human", "pipe", "shipped")


class PlaySetup(NamedTuple):
    """`game` is at its start. `log` is None for the default name; `past` is the game to resume.

    `opening` are the moves of another log that a new game begins with.
    """

    game: Game
    specs: Sequence[SeatSpec]
    position: Mapping[str, Any] | None
    log: str | None
    is_logged: bool
    past: "LoggedGame | None" = None
    opening: "Sequence[LoggedMove]" = ()


def new_setup(
    spellings: Sequence[str],
    seed: int | None,
    rules: Rules,
    position: dict[str, Any] | None,
    log: str | None,
    is_logged: bool,
    tiles_are_told: bool = False,
) -> PlaySetup:
    players = len(spellings) or _DEFAULT_PLAYERS
    position = with_format(position, NEWEST_FORMAT)
    if position is not None:
        players = Game.from_position(position, 0).players
    specs = parse_seats(spellings or [HUMAN, *[shipped(OPPONENT)] * (players - 1)])
    if players not in SETUPS:
        raise InputError(f"a game has {min(SETUPS)} to {max(SETUPS)} seats, not {players}")
    if len(specs) != players:
        raise InputError(f"the position has {players} players, so it needs {players} seats")
    game = start_game(players, seed, rules, position, tiles_are_told)
    return PlaySetup(game, specs, position, log, is_logged)
