"""The guesthouse, whose workers (the *guests*) may move between mayor phases (X1-6, X1-7)."""

from typing import Final

from mypy_extensions import i64

from pr_cli.core.bits import bit, contains, with_member
from pr_cli.core.buildings import GUESTHOUSE, LIBRARY, VILLA
from pr_cli.core.components import MAYOR, NONE
from pr_cli.core.moves import GUEST, GUEST_NOBLE, PASS, target_of, verb_of
from pr_cli.core.refusal import NOT_OPEN, Refusal, unless_vacant
from pr_cli.core.state import PHASE_OVER, State, Step


def guests_then(state: State, step: Step) -> None:
    """Go to `step`, first letting the player move guests if it has an active guesthouse."""
    if state.player.has(GUESTHOUSE):
        state.resume = step
        state.step = MOVE_GUESTS
    else:
        state.step = step


def _open_to_guests(state: State) -> i64:
    """Return the set of places that a guest of the player to act may move to now.

    Those are the places with an empty circle. At the start of the mayor's phase they are limited to
    the buildings that act in that phase: the villa, and the chooser's library.
    """
    places = state.player.vacant & ~bit(GUESTHOUSE)
    if state.role == MAYOR:
        places &= with_member(bit(VILLA), LIBRARY, state.seat == state.chooser)
    return places


class MoveGuests(Step):
    """The step at which a player may move guests to empty circles.

    Play then goes on at the step `state.resume`.
    """

    def offer(self, state: State) -> None:
        places = _open_to_guests(state)
        if state.player.colonists_on(GUESTHOUSE) > 0:
            state.offer_each(GUEST, places)
        if state.player.nobles_on(GUESTHOUSE) > 0:
            state.offer_each(GUEST_NOBLE, places)
        if state.legal_count > 0:
            state.offer(PASS)

    def why_not(self, state: State, move: i64) -> Refusal | None:
        place, noble = target_of(move), verb_of(move) == GUEST_NOBLE
        if verb_of(move) != GUEST and not noble:
            return None if move == PASS else NOT_OPEN
        if place == GUESTHOUSE:
            return Refusal("guest-stays")
        if not contains(state.player.places_with(noble), GUESTHOUSE):
            return Refusal("no-such-guest", noble=noble)
        if contains(_open_to_guests(state), place):
            return None
        return unless_vacant(state.player, place) or Refusal("guest-before-mayor")

    def play(self, state: State, move: i64) -> None:
        state.player.move_workers(GUESTHOUSE, target_of(move), 1, verb_of(move) == GUEST_NOBLE)

    def finish(self, state: State) -> None:
        state.step = state.resume
        state.resume = PHASE_OVER


MOVE_GUESTS: Final = MoveGuests("guests", NONE, "guest")
