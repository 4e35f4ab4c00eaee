"""What the hosted page is told of a decision."""

import json
import random

import pytest
from support.scenario import player

from pr_cli import Game, IllegalMove, Rules
from pr_cli.api.game import game_as_seen
from pr_cli.core.visibility import SPECTATOR
from pr_cli.table.table import Table
from pr_cli.util.language import in_language
from pr_cli.web.table.drawn_table import drawn_table, prices
from pr_cli.web.table.question import placing_preview, question
from pr_cli.web.table.story import story

PLANTER = player(empty=["small-indigo-plant"], colonists={"corn": 1}, island={"indigo": 2})


def game_after(first, *moves, **keys):
    game = Game.from_position({"players": [first, {}, {}], **keys})
    for move in moves:
        game.play(move)
    return game


def seen(game):
    return game_as_seen(game, game.seat)


@pytest.mark.parametrize("seed", range(4))
def test_every_legal_move_but_a_pass_has_a_thing_to_click(seed):
    game, choose = Game(2 + seed, seed=seed, rules=Rules("draft", nobles=True)), random.Random(seed)
    while not game.over:
        asked = json.loads(json.dumps(question(seen(game))))
        offers = asked["offers"]
        assert [offer["move"] for offer in offers] == ([] if asked["placing"] else game.legal)
        assert all(offer["things"] or offer["move"] == "pass" for offer in offers)
        assert not any("[" in offer["effect"] for offer in offers)
        assert asked["why_not"].keys().isdisjoint(t for offer in offers for t in offer["things"])
        game.play(choose.choice(game.legal))


def test_a_building_out_of_reach_says_why_in_the_readers_language():
    """BLD-1, BLD-2."""
    state = seen(game_after({"doubloons": 2}, "role builder"))
    assert question(state)["why_not"]["market:harbor"] == ["harbor costs you 7; you have 2"]
    assert (prices(state, 0)["harbor"], prices(state, 1)["harbor"]) == (7, 8)
    with in_language("nl"):
        assert question(state)["why_not"]["market:harbor"][0].startswith("haven ")


def test_a_ship_says_why_it_takes_nothing_of_what_one_has():
    """CAP-2, CAP-3."""
    ships = [{"size": 4, "good": "sugar", "load": 1}]
    asked = question(seen(game_after({"goods": {"corn": 1}}, "role captain", ships=ships)))
    assert asked["why_not"]["ship:4"] == ["the 4-ship carries sugar"]
    assert asked["note"] == "you can load a cargo ship, so you must load"


def test_colonists_start_where_they_stood_unless_some_are_placed():
    game = game_after(PLANTER, "role mayor")
    stood = {"corn": 1, "san-juan": 2}
    assert question(seen(game))["placing"]["start"]["colonists"] == stood
    game.play("place indigo")
    placing = question(seen(game))["placing"]
    assert placing["start"] == placing["fixed"]
    assert placing["fixed"]["colonists"] == {"indigo": 1, "san-juan": 2}
    assert drawn_table(game_as_seen(game, SPECTATOR))["players"][0]["colonists"] == stood


def test_a_preview_has_what_would_be_made_and_whether_all_are_placed():
    """CRA-1, MAY-3."""
    state = seen(game_after(PLANTER, "role mayor"))
    placements = ["place indigo", "place small-indigo-plant", "place corn"]
    part, whole = placing_preview(state, placements[:2]), placing_preview(state, placements)
    assert (part["makes"]["indigo"], part["makes"]["corn"], whole["makes"]["corn"]) == (1, 0, 1)
    assert part["why_not"].startswith("no colonist may stay in San Juan")
    assert whole["why_not"] == ""


@pytest.mark.parametrize("moves", [["place harbor"], ["place corn"] * 2, ["pass"], ["nonsense"]])
def test_a_preview_refuses_what_could_not_be_played(moves):
    with pytest.raises(IllegalMove):
        placing_preview(seen(game_after(PLANTER, "role mayor")), moves)


def test_a_placement_is_told_in_one_sentence():
    table = Table(game_after(PLANTER), with_events=True)
    table.play(0, "role mayor")
    start = len(table.events(SPECTATOR))
    table.play(0, ["place corn", "place indigo", "place small-indigo-plant"])
    [entry] = story(table.events(SPECTATOR, start))
    assert (entry["round"], entry["phase"], entry["seat"]) == (1, "mayor", 0)
    assert entry["sentences"][0] == "\ue0000 finished placing, and can make 1 corn, 1 indigo."


def test_the_chips_of_others_are_not_drawn():
    """HID-1."""
    table = drawn_table(game_as_seen(game_after({"vp": 7}), 1))
    assert (table["players"][0]["vp"], table["players"][0]["score"]) == (None, 0)
