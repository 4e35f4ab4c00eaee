"""The set-up of one run of `play`: the game, its seats and its log."""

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
# Seats of these kinds run no user's code, so it is safe to fill them from what a log says.
OWN_KINDS = ("human", "pipe", "shipped")


class PlaySetup(NamedTuple):
    """All that is needed to start one run of `play`.

    `game` has had no move yet. `log` is the log's path, or None for the default name. `past` is the
    logged game that is being resumed, if any. `opening` has the moves of another log with which a
    new game begins, under `--from`. `has_coach` is the switch `--coach`.
    """

    game: Game
    specs: Sequence[SeatSpec]
    position: Mapping[str, Any] | None
    log: str | None
    is_logged: bool
    past: "LoggedGame | None" = None
    opening: "Sequence[LoggedMove]" = ()
    has_coach: bool = False


def new_setup(
    spellings: Sequence[str],
    seed: int | None,
    rules: Rules,
    position: dict[str, Any] | None,
    log: str | None,
    is_logged: bool,
    tiles_are_told: bool = False,
) -> PlaySetup:
    """Return the set-up of a new game with the seats `spellings`.

    With no spellings, a person plays against the default opponents.
    """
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
