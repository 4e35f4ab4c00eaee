"""Why a move is not legal, as codes. api/refusal_words.py turns them into sentences.

Each `unless_...` function returns None if its condition holds, and otherwise the refusal. So
several checks can be joined with `or`.
"""

from typing import Final

from mypy_extensions import i64

from pr_cli.core.bits import contains
from pr_cli.core.player import Player


class Refusal:
    """One reason against a move: a `code`, and the ids and numbers that it is about.

    Among the `values`, `place` and `cargo` are place ids, `places` and `sizes` are sets, `role` is
    a role, and `noble` tells a noble from a colonist. All others are plain numbers.
    """

    def __init__(self, code: str, **values: int) -> None:
        self.code = code
        self.values = values


# The move has a verb that the step never offers.
NOT_OPEN: Final = Refusal("not-open")


def unless_owned(player: Player, building: i64) -> Refusal | None:
    return None if player.owns(building) else Refusal("not-owned", place=building)


def unless_active(player: Player, building: i64) -> Refusal | None:
    """Return a refusal unless `player` owns `building`, occupied and switched on."""
    if player.has(building):
        return None
    code = "switched-off" if contains(player.off, building) else "unoccupied"
    return unless_owned(player, building) or Refusal(code, place=building)


def unless_unused(player: Player, building: i64) -> Refusal | None:
    """Return a refusal unless `player`'s `building` is active and unused in this phase."""
    if player.has_unused(building):
        return None
    return unless_active(player, building) or Refusal("used", place=building)


def unless_held(player: Player, good: i64) -> Refusal | None:
    """Return a refusal unless `player` has a barrel of `good`."""
    return None if player.goods[good] > 0 else Refusal("no-barrel", place=good)


def unless_vacant(player: Player, place: i64) -> Refusal | None:
    """Return a refusal unless `player` has an empty circle on `place`."""
    if contains(player.vacant, place):
        return None
    return Refusal("no-empty-circle" if player.circles_on(place) > 0 else "not-owned", place=place)
