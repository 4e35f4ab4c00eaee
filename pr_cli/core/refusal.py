"""Why a move is not legal, and the reasons that several steps share. Nothing is worded here."""

from typing import Final

from mypy_extensions import i64

from pr_cli.core.bits import contains
from pr_cli.core.player import Player


class Refusal:
    """A code, and the ids and numbers that it is about.

    The values `place` and `cargo` are place ids, `places` and `sizes` are sets, `role` is a role,
    and `noble` is the sort of a worker. All others are plain numbers.
    """

    def __init__(self, code: str, **values: int) -> None:
        self.code = code
        self.values = values


# The move has a verb that the step never offers.
NOT_OPEN: Final = Refusal("not-open")


def unless_owned(player: Player, building: i64) -> Refusal | None:
    return None if player.owns(building) else Refusal("not-owned", place=building)


def unless_active(player: Player, building: i64) -> Refusal | None:
    if player.has(building):
        return None
    code = "switched-off" if contains(player.off, building) else "unoccupied"
    return unless_owned(player, building) or Refusal(code, place=building)


def unless_unused(player: Player, building: i64) -> Refusal | None:
    if player.has_unused(building):
        return None
    return unless_active(player, building) or Refusal("used", place=building)


def unless_held(player: Player, good: i64) -> Refusal | None:
    return None if player.goods[good] > 0 else Refusal("no-barrel", place=good)


def unless_vacant(player: Player, place: i64) -> Refusal | None:
    if contains(player.vacant, place):
        return None
    return Refusal("no-empty-circle" if player.circles_on(place) > 0 else "not-owned", place=place)
