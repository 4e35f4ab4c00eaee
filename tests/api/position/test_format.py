"""Positions of each format, as they were first written. These files never change."""

import json
from pathlib import Path

import pytest

from pr_cli import Game

QUESTIONS = {
    "format1/base": (2, ["ship corn 6", "ship corn 7"]),
    "format1/two-balanced": (0, ["save indigo", "save sugar"]),
    "format1/draft": (1, ["draft large-warehouse", "draft small-wharf"]),
    "format1/random": (3, ["guest corn", "guest sugar-mill", "pass"]),
    "format1/listed": (1, ["pay vp", "pay corn", "pay tobacco"]),
    "format1/nobles": (0, ["place tobacco", "place coffee", "place coffee-roaster"]),
    "format2/house": (0, ["extra sugar", "extra tobacco", "pass"]),
}


@pytest.mark.parametrize("name", QUESTIONS)
def test_a_stored_position_still_reads_as_it_did(name):
    position = json.loads((Path(__file__).parent / f"{name}.json").read_text(encoding="utf-8"))
    game = Game.from_position(position)
    assert game.position() == position
    assert (game.seat, game.legal) == QUESTIONS[name]
