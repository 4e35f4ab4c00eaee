"""Action numbers stay as they are when the game gains a building, a role or a verb."""

import pytest

from pr_cli.env import ACTIONS
from pr_cli.env.actions import numbered

ORIGINAL = ACTIONS[:478]
# The new moves lie among the old ones, as they would in the order of the core's numbers.
GROWN = [
    *ORIGINAL[:8],
    "role smuggler",
    *ORIGINAL[8:300],
    "build tavern",
    *ORIGINAL[300:],
    "toast corn",
    "toast tavern",
]


def test_new_moves_follow_the_old_ones_in_the_order_of_the_additions():
    assert numbered(GROWN, ["toast", "smuggler", "tavern"]) == (
        *ORIGINAL,
        "toast corn",
        "role smuggler",
        "build tavern",
        "toast tavern",
    )


def test_a_single_move_can_be_an_addition():
    assert numbered(["discard quarry", *ORIGINAL], ["discard quarry"])[-1] == "discard quarry"


def test_a_new_move_that_is_not_declared_is_refused():
    with pytest.raises(RuntimeError, match=r"479 moves where 478 .* ADDITIONS"):
        numbered(GROWN, ["toast", "tavern"])
