"""The field, which is the bots that fill the other seats while one bot is measured."""

import math
from collections.abc import Sequence
from typing import Final, TypeVar

from pr_cli.api.outcome import Outcome
from pr_cli.api.seeds import derived_seed

DEFAULT_FIELD: Final = ("greedy",)

_Bot = TypeVar("_Bot")


def field_of(against: Sequence[_Bot], players: int) -> list[_Bot]:
    """Return the bots `against`, repeated until they can fill all but one of `players` seats."""
    return [*against] * math.ceil((players - 1) / len(against))


def seating(bot: int, field: Sequence[int], players: int, deal: int, seed: int) -> tuple[int, ...]:
    """Return by seat who plays in deal number `deal`, whose seed is `seed`.

    `bot` and `field` are indexes into a plan's bots. The bot moves on by one seat with each deal,
    and the seed draws its rivals and their order from the field.
    """
    rivals = sorted(field, key=lambda rival: derived_seed("field", seed, field.index(rival)))
    seat = (deal - 1) % players
    return (*rivals[:seat], bot, *rivals[seat : players - 1])


def final_margin(outcome: Outcome, seat: int) -> float:
    """Return the score of `seat` in `outcome`, less the best score of any other seat.

    Points that `greedy` made for a seat after its fault do not count.
    """
    scores = outcome.as_earned().scores
    return scores[seat] - max(scores[:seat] + scores[seat + 1 :])
