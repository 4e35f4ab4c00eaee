"""The chooser's privilege, and the library that doubles it (X1-13, TWO-2)."""

from mypy_extensions import i64

from pr_cli.core.buildings import LIBRARY
from pr_cli.core.player import Player
from pr_cli.core.state import State


def has_library(player: Player) -> bool:
    """Return whether `player` has an active library that is not spent for this round."""
    return player.has(LIBRARY) and not player.library_spent


def spend_library(state: State) -> None:
    """Mark the library of the player to act as spent for this round, in a game of two.

    With more players a library has no such limit, and this does nothing.
    """
    if state.ruleset.players == 2:
        state.player.library_spent = True


def privilege(player: Player, is_chooser: bool) -> i64:
    """Return how many times `player` gets a role's privilege: 0, 1, or 2 with a library."""
    if not is_chooser:
        return 0
    return 2 if has_library(player) else 1


def use_privilege(state: State) -> i64:
    """Return how many times the player to act gets the role's privilege: 0, 1 or 2.

    If a library doubles the privilege, that counts as a use of the library (`spend_library`).
    """
    times = privilege(state.player, state.seat == state.chooser)
    if times == 2:
        spend_library(state)
    return times
