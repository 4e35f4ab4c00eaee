"""Positions as the first release wrote them, one for each mode. These files never change."""

import json
from pathlib import Path

import pytest

from pr_cli import Game

SAMPLES = Path(__file__).with_name("format1")
QUESTIONS = {
    "base": (2, ["ship corn 6", "ship corn 7"]),
    "two-balanced": (0, ["save indigo", "save sugar"]),
    "draft": (1, ["draft large-warehouse", "draft small-wharf"]),
    "random": (3, ["guest corn", "guest sugar-mill", "pass"]),
    "listed": (1, ["pay vp", "pay corn", "pay tobacco"]),
    "nobles": (0, ["place tobacco", "place coffee", "place coffee-roaster"]),
}


@pytest.mark.parametrize("name", QUESTIONS)
def test_a_position_of_format_1_still_reads_as_it_did(name):
    position = json.loads((SAMPLES / f"{name}.json").read_text(encoding="utf-8"))
    game = Game.from_position(position)
    assert game.position() == position
    assert (game.seat, game.legal) == QUESTIONS[name]
