"""The score so far, as a seat may know it."""

import re

import pytest
from support.scenario import Scenario, player

from pr_cli.api.game import game_as_seen
from pr_cli.text.board.summaries import scores_table
from pr_cli.text.board.tables import board


@pytest.mark.parametrize(
    ("rival", "viewer", "bonus"),
    [
        (player("customs-house", vp=9), 0, "?"),
        (player("customs-house", "city-hall", vp=9), 0, "2 + ?"),
        (player("city-hall", empty=["customs-house"], vp=9), 0, "2"),
        (player("customs-house", vp=9), 1, "2"),
    ],
)
def test_a_bonus_that_rests_on_secret_chips_is_a_question_mark(rival, viewer, bonus):
    state, names = game_as_seen(Scenario({}, rival).game, viewer), ["Ann", "Ben", "Cleo"]
    assert f"printed, {bonus} bonus" in board(state, names)
    row = re.search("P2 Ben.*", scores_table(state, names))[0]
    assert re.split(" {2,}", row)[3] == bonus
