"""What is secret from whom (HID-1, HID-2). Views, events and tables all rely on this module.

A viewer is a seat, SPECTATOR or EVERYONE. No viewer sees the order of the stack or the state of the
random generator.
"""

from typing import Final

from mypy_extensions import i64

from pr_cli.core.player import Player
from pr_cli.core.rng import Rng
from pr_cli.core.state import GAME_OVER, State
from pr_cli.core.tiles import sorted_stack, stack_counts

# EVERYONE sees what all may see once the game is over, including every seat's chips. A SPECTATOR
# sees only what is public during the game.
EVERYONE: Final = -1
SPECTATOR: Final = -2


def sees_own_things(viewer: i64, seat: i64) -> bool:
    """Return whether `viewer` sees what is private to `seat`.

    That includes the seat's legal moves and the faults of its bot.
    """
    return viewer in (EVERYONE, seat)


def sees_notes(viewer: i64) -> bool:
    """Return whether `viewer` sees the notes that bots attach to their moves.

    No seat does: a note may give its bot's plans away, and that bot has no need to read it.
    """
    return viewer == EVERYONE


def sees_chips(state: State, viewer: i64, seat: i64) -> bool:
    """Return whether `viewer` may know how many VP chips `seat` has."""
    return sees_own_things(viewer, seat) or state.ruleset.open_scores or state.step is GAME_OVER


def _hide_chips(player: Player) -> Player:
    """Mark `player`'s chips as secret, and return `player`.

    They are also set to 0, because the bonus of a customs-house would give them away.
    """
    player.chips = 0
    player.chips_are_secret = True
    return player


def seen_player(state: State, viewer: i64, seat: i64) -> Player:
    """Return a copy of the player at `seat`, with only what `viewer` may know."""
    player = Player(state.players[seat])
    return player if sees_chips(state, viewer, seat) else _hide_chips(player)


def seen_state(state: State, viewer: i64) -> State:
    """Return a copy of `state` with only what `viewer` may know.

    Its stack is sorted, and its random generator is zeroed.
    """
    seen = State(state.ruleset, Rng(0, 0, 0, 0), state)
    seen.stack = sorted_stack(stack_counts(state))
    for seat in range(state.ruleset.players):
        if not sees_chips(state, viewer, seat):
            _hide_chips(seen.players[seat])
    if state.stood and not sees_chips(state, viewer, state.seat):
        seen.stood = _hide_chips(Player(state.stood))
    if not sees_own_things(viewer, state.seat):  # `pay vp` would show that it has a chip
        seen.forget_moves()
    return seen
