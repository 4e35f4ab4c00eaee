"""The rulings in which the formats differ, each under both."""

import pickle

import pytest
from support.printed import SETUPS
from support.scenario import Scenario, player

from pr_cli import Game, Move, Rules
from pr_cli.api.rules import format_of, in_format
from pr_cli.core import buildings

NOBLES = {"nobles": True}
ROW = ["corn", "corn", "sugar", "coffee"]


@pytest.mark.parametrize(
    ("format", "rules", "end"),
    [(1, NOBLES, ["colonists"]), (2, NOBLES, []), (2, {}, ["colonists"])],
)
def test_with_nobles_the_colonists_end_no_game(format, rules, end):
    """R-15, MAY-5: the ship gets what is left."""
    table = Scenario(format=format, rules=rules, noble_ship=0, supply={"colonists": 2})
    table.play("role mayor")
    assert (table.end, table.colonist_ship, table.supply.colonists) == (end, 1, 0)


def test_a_mayor_phase_with_no_one_to_come():
    """R-15."""
    empty = {"noble_ship": 0, "colonist_ship": 0, "supply": {"colonists": 0, "nobles": 0}}
    table = Scenario(rules=NOBLES, **empty).play("role mayor")
    assert (table.asks, table.workers, table.end) == ("P2 role", [0, 0, 0], [])


@pytest.mark.parametrize("players", SETUPS)
@pytest.mark.parametrize(("format", "more"), [(1, 0), (2, 1)])
def test_the_colonist_that_the_first_noble_replaces(players, format, more):
    """X2-3."""
    view = Game(players, 1, in_format(Rules(nobles=True), format)).view(0)
    assert view.supply.colonists == SETUPS[players].colonists + more


def specialist(*more, format=2, supply=(), **tiles):
    plants = {"sugar": "sugar-mill", "tobacco": "tobacco-storage"}
    staff = tiles | {plants[good]: count for good, count in tiles.items() if good in plants}
    owner = player("specialty-factory", *more, colonists=staff)
    return Scenario(owner, format=format, supply={"goods": dict(supply)}).play("role craftsman")


@pytest.mark.parametrize(
    ("format", "tiles", "extras", "doubloons"),
    [
        (1, {"sugar": 3}, ["sugar", "sugar"], 2),
        (2, {"sugar": 3}, ["sugar", "sugar"], 4),
        (2, {"sugar": 1}, ["sugar"], 1),
        (2, {"sugar": 3, "corn": 3}, ["corn", "corn"], 2),
        (2, {"corn": 1}, ["corn"], 0),
        (2, {"sugar": 3, "tobacco": 2}, ["tobacco"], 2),
        (2, {"sugar": 3, "tobacco": 2}, ["tobacco", "tobacco"], 3),
        (2, {"sugar": 2, "tobacco": 2}, ["sugar", "tobacco"], 2),
    ],
)
def test_the_specialty_factory_counts_the_extra_barrels(format, tiles, extras, doubloons):
    """X1-12."""
    table = specialist("library", format=format, **tiles)
    for good in extras:
        table.game = Game.from_position(table.position())
        table.play(f"extra {good}")
    assert table.p1.doubloons == doubloons


def test_an_extra_barrel_is_held_against_what_was_received():
    """X1-12, CRA-2: the supply had 2 of the 3 sugar."""
    table = specialist(sugar=3, tobacco=2, supply={"sugar": 2})
    assert table.play("extra tobacco").p1.doubloons == 2
    assert "produced" not in table.position()


def test_a_specialty_factory_that_is_off_earns_nothing_for_an_extra():
    """X1-12, OFF-2."""
    assert specialist(sugar=3).play("off specialty-factory", "extra sugar").p1.doubloons == 2


def second_tile(*active, format):
    table = Scenario(player("library", *active), face_up=ROW, format=format)
    return table.play("role settler", "plant quarry", "P2: pass", "P3: pass")


def test_with_a_hut_the_librarys_second_tile_may_be_a_quarry():
    """X1-14."""
    table = second_tile("construction-hut", format=2).play("P1: plant quarry")
    assert (table.p1.island, table.supply.quarries) == ({"quarry": 2}, 6)
    assert "only with a construction-hut" in second_tile(format=2).refusal("plant quarry")
    assert "never a quarry" in second_tile("construction-hut", format=1).refusal("plant quarry")


def test_the_mayor_declines_the_colonist_by_a_switch():
    """OFF-5, R-10: it stays as switched, and is that player's alone."""
    table = Scenario(player("library"), seats=2)
    assert table.switches == ["off library"]
    table.play("off mayor")
    table.game = Game.from_position(table.position())
    assert (table.asks, table.switches) == ("P1 role", ["off library"])
    table.play("role mayor")
    assert (table.workers, table.library_spent) == ([2, 1], ())
    assert Scenario().play("off mayor", "on mayor", "role mayor").workers == [2, 1, 1]
    assert (Move("off mayor").role, Move("off mayor").building) == (None, None)


def test_where_the_mayors_switch_is_refused():
    """OFF-5."""
    assert Scenario().refusal("on mayor") == "the mayor's colonist is on already"
    assert Scenario().play("off mayor").refusal("off mayor").endswith("is off already")
    assert Scenario().play("role settler").refusal("off mayor").endswith("as you choose a role")
    assert Scenario(format=1).switches == []
    assert "of format 1" in Scenario(format=1).refusal("off mayor")
    with pytest.raises(ValueError, match=r"mayor_off\[0\]: format 1 has no such switch"):
        Scenario(format=1, mayor_off=[0])


@pytest.mark.parametrize(("stated", "format"), [({}, 2), ({"format": 1}, 1), ({"format": 2}, 2)])
def test_all_that_comes_of_a_game_keeps_its_format(stated, format):
    game = Game.from_position({"players": [{}, {}], **stated})
    view = game.view(0)
    games = [game, game.copy(), pickle.loads(pickle.dumps(game)), view.sample()]
    games += [Game(2, 1, game.rules), Game(2, 1, pickle.loads(pickle.dumps(view.rules)))]
    assert {each.position()["format"] for each in games} == {view.format} == {format}
    assert (game.rules, format_of(game.rules)) == (Rules(), format)


def test_each_row_of_the_table_has_the_id_of_its_name():
    for name, place in buildings.BUILDING_IDS.items():
        assert getattr(buildings, name.upper().replace("-", "_")) == place
