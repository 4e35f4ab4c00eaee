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
from pr_cli.web.table.question import early_placing, placing_preview, question
from pr_cli.web.table.rulebook import rulebook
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
    part, whole = (placing_preview(state, 0, placements[:count]) for count in (2, 3))
    assert (part["makes"]["indigo"], part["makes"]["corn"], whole["makes"]["corn"]) == (1, 0, 1)
    assert part["why_not"].startswith("no colonist may stay in San Juan")
    assert whole["why_not"] == ""


@pytest.mark.parametrize("moves", [["place harbor"], ["place corn"] * 2, ["pass"], ["nonsense"]])
def test_a_preview_refuses_what_could_not_be_played(moves):
    with pytest.raises(IllegalMove):
        placing_preview(seen(game_after(PLANTER, "role mayor")), 0, moves)


def test_an_early_placing_is_the_one_that_the_seat_is_then_asked_for():
    """MAY-3."""
    game, dice = Game(4, seed=2, rules=Rules("random", nobles=True)), random.Random(2)
    promised, kept = {}, 0
    while not game.over:
        if game.decision != "mayor":
            assert promised == {}
        elif game.seat in promised:
            assert question(seen(game))["placing"] == promised.pop(game.seat)
            kept += 1
        for seat in range(4):
            if early := early_placing(game_as_seen(game, seat), seat):
                assert promised.setdefault(seat, early) == early
        game.play(dice.choice(game.legal))
    assert kept > 10


def test_a_seat_has_a_preview_until_its_turn_is_over():
    game = Game.from_position({"players": [PLANTER, PLANTER, {}]})
    game.play("role mayor")
    assert placing_preview(game_as_seen(game, 1), 1, ["place corn"])["makes"]["corn"] == 1
    while game.seat == 0:
        game.play(game.legal[0])
    assert placing_preview(game_as_seen(game, 0), 0, ["place corn"]) is None


def offers_in(game):
    return {offer["move"]: offer for offer in question(seen(game))["offers"]}


def test_a_forecast_counts_a_short_supply_and_the_extra_barrel():
    """CRA-2, CRA-4."""
    players = [player(colonists={"corn": count}) for count in (1, 2, 2)]
    plenty = offers_in(Game.from_position({"players": players}))["role craftsman"]["forecast"]
    assert [seat["barrels"] for seat in plenty["seats"]] == [{"made": {"corn": 2}}] * 3
    players[2]["goods"] = {"corn": 6}
    short = offers_in(Game.from_position({"players": players}))["role craftsman"]["forecast"]
    assert [seat["barrels"] for seat in short["seats"]] == [
        {"made": {"corn": 1}},
        {"made": {"corn": 2}},
        {"made": {"corn": 1}, "missed": {"corn": 1}},
    ]


def test_a_forecast_tells_what_is_shipped_from_what_spoils_and_warns_of_the_end():
    """CAP-6, STO-1, END-1."""
    players = [{"goods": {"corn": 9}}, {"goods": {"sugar": 1}}, {}]
    game = Game.from_position({"players": players, "supply": {"vp": 8}})
    offers = offers_in(game)
    first, second, third = offers["role captain"]["forecast"]["seats"]
    assert (first["barrels"], first["vp"]) == ({"shipped": {"corn": 6}, "lost": {"corn": 2}}, 7)
    assert (second["barrels"], third["barrels"]) == ({"shipped": {"sugar": 1}}, {})
    assert "the VP chips ran out" in offers["role captain"]["forecast"]["ending"]
    trader = offers["role trader"]["forecast"]
    assert (trader["seats"][1]["barrels"], trader["seats"][1]["doubloons"]) == (
        {"sold": {"sugar": 1}},
        2,
    )
    assert trader["ending"] == ""


def test_only_a_purchase_on_the_black_market_has_a_warning():
    """X1-4."""
    buyer = player("black-market", doubloons=2, vp=1)
    offers = offers_in(game_after(buyer, "role builder", rules={"buildings": "black-market"}))
    assert offers["build indigo-plant"]["warning"] == ""
    assert "give up 1 thing" in offers["build sugar-mill"]["warning"]


def test_the_table_says_what_each_player_makes_and_how_near_each_ending_is():
    """CRA-1, END-1."""
    table = drawn_table(seen(game_after(PLANTER, "role mayor", supply={"vp": 9})))
    assert table["players"][0]["output"]["corn"] == 1  # although all are lifted to be placed anew
    assert table["countdowns"]["vp"] == {"left": 9, "start": 75}
    assert table["countdowns"]["city"] == {"left": 11, "start": 12}


def test_a_placement_is_told_in_one_sentence():
    table = Table(game_after(PLANTER), with_events=True)
    table.play(0, "role mayor")
    start = len(table.events(SPECTATOR))
    table.play(0, ["place corn", "place indigo", "place small-indigo-plant"])
    [entry] = story(table.events(SPECTATOR, start))
    assert (entry["round"], entry["phase"], entry["seat"]) == (1, "mayor", 0)
    assert entry["sentences"][0] == "\ue0000 finished placing, and can make 1 corn, 1 indigo."


def test_the_rules_spell_ids_as_words():
    assert "San Juan" in dict(rulebook()["words"])
    assert "small market" in [name for name, _, _ in rulebook()["base_buildings"]]


def test_the_chips_of_others_are_not_drawn():
    """HID-1."""
    table = drawn_table(game_as_seen(game_after({"vp": 7}), 1))
    assert (table["players"][0]["vp"], table["players"][0]["score"]) == (None, 0)
