"""The set-up, the table of buildings, and which buildings are in play."""

from collections import Counter

import pytest
from support.printed import BUILDINGS, MAKES, SETUPS, copies
from support.scenario import GOODS, NEW_BUILDINGS, NOBLE_BUILDINGS, Scenario, player

from pr_cli import Game, Rules

BASE = BUILDINGS.keys() - {*NEW_BUILDINGS, *NOBLE_BUILDINGS}
PLACES_BY_COST = {1: 1, 2: 2, 3: 1, 4: 1, 5: 2, 6: 1, 7: 1, 8: 2, 9: 1, 10: 5}
MAIN_ROLES = ["settler", "mayor", "builder", "craftsman", "trader", "captain"]


def in_play(game):
    return set(game.position()["supply"]["buildings"])


def places_filled(game):
    return Counter(BUILDINGS[name].cost for name in in_play(game) - MAKES.keys())


@pytest.mark.parametrize("players", SETUPS)
def test_the_supplies_at_the_start(players):
    """PRE-1, DRA-1, R-7, R-8."""
    setup, position = SETUPS[players], Game(players, seed=1).position()
    assert position["supply"] == {
        "colonists": setup.colonists,
        "nobles": 0,
        "vp": setup.chips,
        "quarries": setup.quarries,
        "goods": dict(zip(GOODS, setup.goods, strict=True)),
        "buildings": {name: copies(name, players) for name in BASE},
    }
    assert (position["colonist_ship"], position["noble_ship"]) == (players, 0)
    assert (len(position["face_up"]), len(position["stack"])) == (players + 1, setup.stack)
    tiles = position["stack"] + position["face_up"] + setup.tiles.split()
    assert tuple(tiles.count(good) for good in GOODS) == setup.plantations


@pytest.mark.parametrize(("players", "prospectors"), [(2, 1), (3, 0), (4, 1), (5, 2)])
def test_the_players_and_the_board_at_the_start(players, prospectors):
    """PRE-2."""
    setup, view = SETUPS[players], Game(players, seed=1).view(0)
    assert (view.round, view.governor, view.decision, view.trading_house) == (1, 0, "role", ())
    assert view.roles == dict.fromkeys(MAIN_ROLES + ["prospector", "prospector-2"][:prospectors], 0)
    assert view.ships == tuple((size, None, 0) for size in setup.ships)
    for owner, tile in zip(view.players, setup.tiles.split(), strict=True):
        assert (owner.doubloons, owner.island, owner.colonists) == (setup.doubloons, {tile: 1}, {})


@pytest.mark.parametrize("name", BUILDINGS)
def test_what_is_printed_on_a_building(name):
    rules = Rules([name], nobles=True)
    assert Game(3, 1, rules).view(0).buildings[name] == (*BUILDINGS[name][:5], MAKES.get(name))
    for players in SETUPS:
        assert Game(players, 1, rules).view(0).supply.buildings[name] == copies(name, players)
    assert Scenario(player(empty=[name])).scores[0] == BUILDINGS[name].vp


def test_the_balanced_variant():
    """BAL-1."""
    view = Game(5, 1, Rules(balanced=True)).view(0)
    assert [owner.doubloons for owner in view.players] == [4, 4, 4, 3, 3]
    assert view.buildings["factory"] == (8, 3, 1, 1, 3, None)
    assert view.buildings["university"] == (7, 3, 1, 1, 3, None)
    assert (view.price("factory"), view.price("university")) == (8, 7)


@pytest.mark.parametrize("players", SETUPS)
def test_nobles_bring_their_buildings_and_replace_a_colonist_on_the_ship(players):
    """X2-1, X2-3."""
    game = Game(players, 1, Rules(nobles=True))
    view = game.view(0)
    assert in_play(game) == BASE | set(NOBLE_BUILDINGS)
    assert (view.noble_ship, view.supply.nobles) == (1, 19)
    assert view.colonist_ship == players - 1


def test_the_draft_goes_round_until_every_place_is_full():
    """DRA-2."""
    game, seats = Game(3, 1, Rules("draft")), []
    assert {move.building for move in game.legal} == {*BASE, *NEW_BUILDINGS} - MAKES.keys()
    while game.decision == "draft":
        seats.append(game.seat)
        game.play(game.legal[-1])
    assert seats == [pick % 3 for pick in range(17)]
    assert places_filled(game) == PLACES_BY_COST
    assert (game.seat, game.decision, game.round) == (0, "role", 1)
    assert game.view(0).supply.buildings["library"] == 2


@pytest.mark.parametrize(
    ("picks", "barred"),
    [
        (["hacienda"], {"forest-house"}),
        (["forest-house"], {"hacienda"}),
        (["aqueduct"], {"small-market"}),
        (["church"], set()),
        (["church", "office"], {"large-market", "trading-post"}),
        (["factory"], {"lighthouse"}),
    ],
)
def test_a_pick_needs_a_place_of_its_printed_cost(picks, barred):
    """DRA-2, even where BAL-1 changes the price. The nobles' buildings take no place (X2-1)."""
    game = Game(4, 1, Rules("draft", nobles=True, balanced=True))
    before = {move.building for move in game.legal}
    for building in picks:
        game.play(f"draft {building}")
    assert before - {move.building for move in game.legal} == {*picks, *barred}
    assert len(before) == 31


def test_a_random_draft_fills_the_same_places_and_can_bring_any_building():
    """DRA-3."""
    seen = set()
    for seed in range(40):
        game = Game(4, seed, Rules("random"))
        assert places_filled(game) == PLACES_BY_COST
        assert not {"hacienda", "forest-house"} <= in_play(game)
        seen |= in_play(game)
    assert seen == {*BASE, *NEW_BUILDINGS}


@pytest.mark.parametrize(
    ("named", "displaced"),
    [
        ("library", {"harbor"}),
        ("library,harbor", {"university"}),
        ("statue,cloister", {"customs-house", "city-hall"}),
        ("black-market", {"construction-hut"}),
        ("forest-house", {"hacienda"}),
        ("forest-house,hacienda", {"construction-hut"}),
        ("sugar-mill", set()),
    ],
)
def test_a_list_is_filled_up_with_the_first_base_buildings(named, displaced):
    """DRA-4."""
    assert in_play(Game(4, 1, Rules(named))) == (BASE - displaced) | set(named.split(","))
