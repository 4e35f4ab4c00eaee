"""Each building works only while active, and what a switch does and does not change."""

import pytest
from support.printed import BUILDINGS
from support.scenario import Scenario, player, ships

CORN = {"goods": {"corn": 2}}
STRANDED = {"goods": {"coffee": 3}}
PASSES = ["role settler", "pass", "pass", "pass"]
SUGAR = {"colonists": {"sugar": 2, "sugar-mill": 2}}


def goods(table):
    return sum(table.p1.goods.values())


def doubloons(table):
    return table.p1.doubloons


def chips(table):
    return table.p1.vp


def newcomers(table):
    return sum(table.p1.colonists[place] for place in ("quarry", "hacienda"))


def offers(move):
    return lambda table: move in table.legal


def grows(good):
    return {"colonists": {good: 1}}, ["role craftsman"], goods, 1, 0


# The owner's other belongings, the moves, what to look at, and its value with and without.
EFFECTS = {
    "small-indigo-plant": grows("indigo"),
    "small-sugar-mill": grows("sugar"),
    "indigo-plant": grows("indigo"),
    "sugar-mill": grows("sugar"),
    "tobacco-storage": grows("tobacco"),
    "coffee-roaster": grows("coffee"),
    "small-market": (STRANDED, ["role trader", "sell coffee"], doubloons, 6, 5),
    "hacienda": ({}, ["role settler"], offers("draw"), True, False),
    "construction-hut": (
        {},
        ["role captain", "role settler", "pass", "pass"],
        offers("plant quarry"),
        True,
        False,
    ),
    "small-warehouse": (STRANDED, ["role captain"], goods, 3, 1),
    "hospice": ({}, ["role settler", "plant quarry"], newcomers, 1, 0),
    "office": (CORN, ["role trader"], offers("sell corn"), True, False),
    "large-market": (STRANDED, ["role trader", "sell coffee"], doubloons, 7, 5),
    "large-warehouse": (STRANDED, ["role captain"], goods, 3, 1),
    "factory": (
        {"colonists": {"corn": 1, **SUGAR["colonists"]}},
        ["role craftsman"],
        doubloons,
        1,
        0,
    ),
    "university": ({"doubloons": 1}, ["role builder", "build hacienda"], newcomers, 1, 0),
    "harbor": (CORN, ["role captain"], chips, 4, 3),
    "wharf": (CORN, ["role captain"], offers("wharf corn"), True, False),
    "aqueduct": (SUGAR, ["role craftsman"], goods, 3, 2),
    "forest-house": ({}, ["role settler"], offers("forest corn"), True, False),
    "black-market": (CORN, ["role builder"], offers("build hacienda"), True, False),
    "storehouse": (STRANDED, ["role captain"], goods, 3, 1),
    "guesthouse": ({"island": {"corn": 1}}, ["role trader"], offers("guest corn"), True, False),
    "trading-post": (CORN, ["role trader"], offers("post corn"), True, False),
    "church": ({"doubloons": 3}, ["role builder", "build hospice"], chips, 1, 0),
    "small-wharf": (CORN, ["role captain"], offers("small-wharf corn"), True, False),
    "lighthouse": (CORN, ["role captain"], doubloons, 2, 0),
    "specialty-factory": (SUGAR, ["role craftsman"], doubloons, 1, 0),
    "library": (STRANDED, ["role trader", "sell coffee"], doubloons, 6, 5),
    "union-hall": (STRANDED, ["role captain"], chips, 1, 0),
    "land-office": ({"doubloons": 1}, ["role trader"], offers("draw"), True, False),
    "chapel": ({}, ["role craftsman"], doubloons, 1, 0),
    "hunting-lodge": ({"island": {"corn": 1}}, PASSES, offers("discard corn"), True, False),
    "zoning-office": ({"doubloons": 3}, ["role builder", "build hospice"], doubloons, 1, 0),
    "royal-supplier": (
        {**CORN, "nobles": {"corn": 1}},
        ["role captain"],
        offers("supply corn"),
        True,
        False,
    ),
    "villa": ({}, ["role mayor"], lambda table: table.supply.nobles, 18, 19),
    "jeweler": ({"nobles": {"san-juan": 2}}, ["role craftsman"], doubloons, 2, 0),
}
BOARD = {"face_up": ["corn"], "trading_house": ["corn"], "ships": ships(corn=1, indigo=1, sugar=1)}


def test_every_building_but_the_large_ones_has_its_effect_tested_here():
    assert EFFECTS.keys() == {name for name, row in BUILDINGS.items() if row.spaces == 1}


@pytest.mark.parametrize("state", ["occupied", "empty", "off", "on again"])
@pytest.mark.parametrize("building", EFFECTS)
def test_a_building_works_only_while_occupied_and_on(building, state):
    """OFF-1, OFF-2."""
    keys, moves, look, with_it, without = EFFECTS[building]
    owner = player(empty=[building], **keys) if state == "empty" else player(building, **keys)
    switches = {"off": ["off"], "on again": ["off", "on"]}.get(state, [])
    table = Scenario(owner, **BOARD).play(*[f"{verb} {building}" for verb in switches], *moves)
    assert look(table) == (without if state in ("empty", "off") else with_it)


@pytest.mark.parametrize(
    ("building", "moves"), [("chapel", ["role craftsman"]), ("hunting-lodge", PASSES)]
)
def test_a_nobles_effect_is_switched_off_too(building, moves):
    """OFF-2."""
    owners = player(nobles={building: 1}), *[player("corn")] * 2
    assert Scenario(*owners).play(*moves).p1.vp > 0
    assert Scenario(*owners).play(f"off {building}", *moves).p1.vp == 0


def test_a_switch_lasts_and_a_new_building_is_on():
    """OFF-1."""
    table = Scenario(player("harbor"), player("wharf")).play("off harbor", "role builder")
    table.play("build small-market", "role trader", "role captain", "role craftsman", "role trader")
    assert (table.round, table.switches) == (2, ["off small-market", "on harbor"])


def test_the_circles_of_a_building_that_is_off_are_still_filled_and_counted():
    """OFF-2."""
    plants = ["indigo-plant", "sugar-mill"]
    table = Scenario(player(empty=plants, off=plants)).play("role mayor", *["place sugar-mill"] * 2)
    assert table.colonist_ship == 4


def test_the_seat_still_decides_when_a_switch_leaves_one_move():
    """OFF-3."""
    table = Scenario(player("wharf", **STRANDED), **BOARD).play("role captain", "off wharf")
    assert (table.asks, table.legal) == ("P1 captain", ["pass"])
    assert table.play("on wharf").legal == ["wharf coffee", "pass"]


def test_play_moves_on_when_a_switch_leaves_no_move():
    """OFF-3."""
    owner = player("large-warehouse", goods={"tobacco": 2, "coffee": 2}, off=["large-warehouse"])
    table = Scenario(owner, **BOARD).play("role captain", "on large-warehouse")
    assert (table.asks, goods(table)) == ("P2 role", 4)


def test_a_switch_resets_no_limit():
    """OFF-3."""
    table = Scenario(player("hacienda")).play("role settler", "draw", "off hacienda", "on hacienda")
    assert "draw" not in table.legal


@pytest.mark.parametrize(
    ("building", "owner", "moves"),
    [
        ("black-market", {**CORN, "vp": 1}, ["role builder", "build hacienda"]),
        ("forest-house", {"colonists": {"hacienda": 1}}, ["role settler", "draw"]),
        ("small-wharf", CORN, ["role captain", "small-wharf corn"]),
        ("library", {}, PASSES),
        ("library", SUGAR, ["role craftsman", "extra sugar"]),
        *[
            (name, *EFFECTS[name][:2])
            for name in ("guesthouse", "land-office", "hunting-lodge", "royal-supplier")
        ],
    ],
)
def test_a_switch_leaves_a_step_that_the_building_has_opened(building, owner, moves):
    """OFF-3."""
    table = Scenario(player(building, **owner)).play(*moves)
    question = table.asks, table.legal
    assert (table.play(f"off {building}").asks, table.legal) == question


def test_a_hundred_switches_in_a_row_are_the_limit():
    table = Scenario(player("harbor")).play(*["off harbor", "on harbor"] * 50)
    assert table.switches == []
    assert table.refusal("off harbor") == "more than 100 switches in a row"
    assert table.play("role builder").switches == ["off harbor"]
