"""Moves: their spellings and their parts."""

import copy
import pickle

import pytest
from support.scenario import Scenario

from pr_cli import IllegalMove, Move
from pr_cli.api.notation import MOVES, parse

PARTS = ("verb", "role", "good", "tile", "building", "size", "noble")


def test_every_move_reads_back_as_itself():
    assert all(parse(str(move)) is move for move in MOVES.values())


@pytest.mark.parametrize(
    "text",
    [
        "BUILD Small-Market",
        "  build \t small market\r\n",
        "build_small_market",
        "\ufeffbuild small-market",
        "build\u00a0small-market",
    ],
)
def test_case_spacing_and_separators_make_no_difference(text):
    assert Scenario().play("role builder", text).p1.city == ("small-market",)


@pytest.mark.parametrize(
    ("text", "parts"),
    [
        ("pass", {"verb": "pass"}),
        ("role prospector-2", {"verb": "role", "role": "prospector-2"}),
        ("plant corn", {"verb": "plant", "good": "corn", "tile": "corn"}),
        ("plant quarry", {"verb": "plant", "tile": "quarry"}),
        ("place corn", {"verb": "place", "tile": "corn"}),
        ("place noble chapel", {"verb": "place", "building": "chapel", "noble": True}),
        ("ship corn 5", {"verb": "ship", "good": "corn", "size": 5}),
        ("small-wharf sugar", {"verb": "small-wharf", "good": "sugar"}),
        ("pay colonist san-juan", {"verb": "pay"}),
        ("off harbor", {"verb": "off", "building": "harbor"}),
    ],
)
def test_the_parts_of_a_move(text, parts):
    expected = {**dict.fromkeys(PARTS), "noble": False, **parts}
    assert {part: getattr(parse(text), part) for part in PARTS} == expected


def test_a_move_is_text_that_cannot_be_changed_and_survives_copying():
    move = Scenario().legal[0]
    assert isinstance(move, Move) and {move: 1}["role settler"] == 1
    assert pickle.loads(pickle.dumps(move)) is copy.deepcopy(move) is move
    with pytest.raises(AttributeError, match="read-only"):
        move.role = "mayor"
    with pytest.raises(AttributeError, match="read-only"):
        del move.role


def test_a_move_made_by_hand_is_the_real_one():
    assert Move("Build Harbor") is parse("build harbor")
    for text in ("build castle", 3):
        with pytest.raises(IllegalMove, match="is not a move"):
            Move(text)
