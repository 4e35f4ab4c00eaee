"""The chooser's privilege, and the library that doubles it (X1-13, TWO-2)."""

from mypy_extensions import i64

from pr_cli.core.buildings import LIBRARY
from pr_cli.core.player import Player
from pr_cli.core.state import State


def has_library(player: Player) -> bool:
    return player.has(LIBRARY) and not player.library_spent


def spend_library(state: State) -> None:
    """The library has served the player to act: with two players, that is all for this round."""
    if state.ruleset.players == 2:
        state.player.library_spent = True


def privilege(player: Player, is_chooser: bool) -> i64:
    """How many times the player gets a role's privilege: 0, 1 or 2."""
    if not is_chooser:
        return 0
    return 2 if has_library(player) else 1


def use_privilege(state: State) -> i64:
    """The privilege of the player to act, who is taking it now."""
    times = privilege(state.player, state.seat == state.chooser)
    if times == 2:
        spend_library(state)
    return times
