"""Worked examples of the base game, EX-1 to EX-27."""

import pytest
from support.scenario import ELEVEN_SPACES, GOODS, Scenario, barrels, held, player, ships

from pr_cli import Game, Rules


def test_three_players_just_set_up():
    """EX-1, PRE-1."""
    position = Game(3, seed=1).position()
    tiles = position["stack"] + position["face_up"]
    assert (position["supply"]["colonists"], position["colonist_ship"]) == (55, 3)
    assert (len(position["stack"]), len(position["face_up"])) == (43, 4)
    assert (tiles.count("indigo"), tiles.count("corn")) == (10, 9)


def test_a_captain_with_no_barrels_gains_the_doubloon_and_no_chip():
    """EX-2, RND-2, CAP-6."""
    table = Scenario().play("role settler", "pass", "pass", "pass", "role mayor", "role builder")
    table.play("P3: pass")
    assert held(table.roles) == {"craftsman": 1, "trader": 1, "captain": 1}
    assert (table.round, table.governor) == (2, 1)
    table.play("P2: role captain")
    assert (table.p2.doubloons, table.p2.vp) == (1, 0)


def test_drawing_the_twelfth_tile_leaves_no_pick():
    """EX-3, SET-2."""
    owner = player("hacienda", island={"indigo": 6, "sugar": 5})
    table = Scenario(owner, face_up=["corn"]).play("role settler")
    assert table.legal == ["draw", "plant corn", "plant quarry", "pass"]
    assert table.play("draw").asks == "P2 settler"


def test_the_hospice_staffs_the_pick_and_not_the_drawn_tile():
    """EX-4, SET-3, SET-4."""
    table = Scenario({}, player("hacienda", "construction-hut", "hospice"), stack=["sugar"])
    supply = table.supply.colonists
    table.play("role settler", "pass", "P2: draw", "P2: plant quarry")
    assert table.p2.island == {"sugar": 1, "quarry": 1}
    assert (table.p2.colonists["sugar"], table.p2.colonists["quarry"]) == (0, 1)
    assert table.supply.colonists == supply - 1


def test_hospice_and_university_fall_back_on_the_ship():
    """EX-5, SET-4, BLD-4."""
    table = Scenario(player("hospice"), player("university", doubloons=4), supply={"colonists": 0})
    table.play("role settler", "plant quarry", "pass", "pass", "role builder", "build sugar-mill")
    assert (table.p1.colonists["quarry"], table.p2.colonists["sugar-mill"]) == (1, 1)
    assert (table.colonist_ship, table.end) == (1, [])


def test_the_discards_are_shuffled_when_the_stack_runs_out():
    """EX-6, SET-6."""
    table = Scenario(seats=4, face_up=["corn"], stack=["coffee"] * 2, discard=["corn"] * 6)
    position = table.play("role settler", *["pass"] * 4).position()
    assert position["face_up"] == ["corn"] * 3 + ["coffee"] * 2
    assert (position["stack"], position["discard"]) == (["corn"] * 4, [])


@pytest.mark.parametrize(
    ("plants", "ship", "supply"),
    [
        (["indigo-plant", "sugar-mill", "coffee-roaster"], 7, 12),
        (["indigo-plant"], 4, 15),
    ],
)
def test_the_ship_is_dealt_from_the_mayor_on_and_refilled(plants, ship, supply):
    """EX-7, MAY-2, MAY-4. P1 leaves 7 or 2 circles empty."""
    keys = {"taken": ["prospector"], "colonist_ship": 6, "supply": {"colonists": 20}}
    table = Scenario(player(empty=plants), seats=4, **keys).play("P2: role mayor")
    if table.decision == "mayor":
        table.play("P1: place indigo-plant")
    assert table.workers == [1, 3, 2, 1]
    assert (table.colonist_ship, table.supply.colonists) == (ship, supply)


@pytest.mark.parametrize(("supply", "ship", "end"), [(4, 3, []), (3, 2, ["colonists"])])
def test_only_a_short_refill_triggers_the_end(supply, ship, end):
    """EX-8, MAY-5, R-2."""
    table = Scenario(supply={"colonists": supply}).play("role mayor")
    assert (table.colonist_ship, table.supply.colonists, table.end) == (ship, 0, end)


def test_the_round_is_played_out_after_a_city_fills():
    """EX-9, END-1, BLD-5."""
    table = Scenario(player(empty=ELEVEN_SPACES), *[player(doubloons=2)] * 3, seats=4)
    table.play("role builder", "build small-market")
    assert table.end == ["city"]
    table.play("P2: build hacienda", "P3: build hacienda", "P4: build small-market")
    table.play("P2: role prospector", "P3: role trader")
    assert not table.over
    assert table.play("P4: role captain").over


def test_quarries_count_up_to_the_column():
    """EX-10, BLD-2."""
    table = Scenario(player(colonists={"quarry": 3}, island={"quarry": 1}))
    buildings = ("small-warehouse", "hospice", "factory", "fortress")
    assert [table.price(name) for name in buildings] == [2, 2, 4, 7]
    assert [table.price(name, chooser=True) for name in buildings] == [1, 1, 3, 6]
    assert table.play("role builder", "build small-market").p1.doubloons == 0


def test_output_is_bounded_by_tiles_and_by_plants():
    """EX-11, CRA-1."""
    grower = player(colonists={"corn": 2, "sugar": 3, "coffee": 1, "sugar-mill": 2})
    assert held(Scenario(grower).play("role craftsman").p1.goods) == {"corn": 2, "sugar": 2}


def test_a_short_supply_goes_to_the_first_in_order():
    """EX-12, CRA-2."""
    growers = [player(colonists={"corn": tiles}) for tiles in (2, 2, 3)]
    table = Scenario(*growers, taken=["trader"], supply={"goods": {"corn": 4}})
    table.play("P2: role craftsman")
    assert [goods["corn"] for goods in table.each("goods")] == [0, 2, 2]
    assert table.asks == "P3 role"


@pytest.mark.parametrize(("supply", "asks"), [(3, "P2 role"), (4, "P1 craftsman")])
def test_the_extra_barrel_comes_after_everyone_has_produced(supply, asks):
    """EX-13, CRA-4."""
    growers = [player(colonists={"coffee": n, "coffee-roaster": n}) for n in (1, 2)]
    table = Scenario(*growers, supply={"goods": {"coffee": supply}}).play("role craftsman")
    assert (table.p1.goods["coffee"], table.p2.goods["coffee"], table.asks) == (1, 2, asks)


@pytest.mark.parametrize(("tobacco", "doubloons"), [(9, 5), (0, 3)])
def test_the_factory_counts_the_kinds_really_received(tobacco, doubloons):
    """EX-14, CRA-3."""
    plants = ("small-indigo-plant", "small-sugar-mill", "tobacco-storage", "coffee-roaster")
    table = Scenario(player("factory", *plants, *GOODS), supply={"goods": {"tobacco": tobacco}})
    assert table.play("role craftsman").p1.doubloons == doubloons


def test_bonuses_add_up_and_corn_sells_for_nothing():
    """EX-15, TRA-2, R-6."""
    table = Scenario(player("small-market", "large-market", goods={"coffee": 1}), barrels(corn=1))
    table.play("role trader", "sell coffee", "P2: sell corn")
    assert table.each("doubloons") == [8, 0, 0]
    assert table.trading_house == ("corn", "coffee")


def test_an_office_fills_the_house_and_the_house_is_emptied():
    """EX-16, TRA-1, TRA-3."""
    sellers = barrels(sugar=1), player("office", goods={"sugar": 1}), barrels(coffee=1)
    table = Scenario(*sellers, trading_house=["indigo", "sugar", "tobacco"])
    before = table.supply.goods
    table.play("role trader", "P2: sell sugar")
    assert (table.asks, table.each("doubloons"), table.trading_house) == ("P2 role", [0, 2, 0], ())
    assert [table.supply.goods[good] - before[good] for good in GOODS] == [0, 1, 2, 1, 0]


def test_a_whole_captain_phase():
    """EX-17, CAP-1, CAP-2, CAP-3, CAP-6, CAP-7, R-4."""
    table = Scenario(barrels(corn=3, sugar=2), *[barrels(sugar=2, indigo=1)] * 2)
    sugar = table.supply.goods["sugar"]
    table.play("role captain", "P1: ship sugar 4", "P2: ship sugar 4", "P3: ship indigo 6")
    assert (table.asks, table.each("vp")) == ("P2 role", [6, 3, 1])
    assert held(table.p3.goods) == {"sugar": 1}
    assert table.supply.goods["sugar"] == sugar + 5
    assert table.ships == ((4, None, 0), (5, "corn", 3), (6, "indigo", 2))


@pytest.mark.parametrize(("corn", "sizes"), [(4, [4, 5, 6]), (5, [5, 6]), (6, [6]), (7, [6])])
def test_an_empty_ship_must_take_the_most(corn, sizes):
    """EX-18, CAP-4, R-3. The wharf keeps a single ship from being a forced move."""
    table = Scenario(player("wharf", goods={"corn": corn})).play("role captain")
    assert [move.size for move in table.legal if move.verb == "ship"] == sizes


@pytest.mark.parametrize(
    ("cargo", "legal"),
    [
        (ships(corn=1, indigo=1, sugar=1), ["wharf coffee", "pass"]),
        (ships(corn=1, indigo=1), ["ship coffee 6", "wharf coffee"]),
    ],
)
def test_the_wharf_is_never_compulsory(cargo, legal):
    """EX-19, CAP-5, R-12."""
    table = Scenario(player("wharf", goods={"coffee": 3}), ships=cargo)
    assert table.play("role captain").legal == legal


def test_the_wharf_is_a_load_and_works_once_a_phase():
    """EX-20, CAP-5, CAP-6."""
    captain = player("harbor", "wharf", goods={"tobacco": 5, "sugar": 2})
    table = Scenario(captain, ships=ships(corn=1, tobacco=2, indigo=1))
    table.play("role captain", "ship tobacco 5", "wharf sugar")
    assert (table.p1.vp, held(table.p1.goods)) == (8, {"tobacco": 1})
    assert table.supply.goods["sugar"] == 11
    table.play("role trader", "P1: pass", "role craftsman", "P2: role captain")
    assert "wharf tobacco" in table.legal


def test_chips_are_paid_beyond_the_supply():
    """EX-21, RND-4."""
    table = Scenario({}, barrels(corn=5), barrels(sugar=3), supply={"vp": 2})
    table.play("role captain", "P2: ship corn 5", "P3: ship sugar 4")
    assert (table.each("vp"), table.supply.vp, table.over) == ([0, 5, 3], 0, False)
    table.play("role trader", "role craftsman")
    assert (table.over, table.end) == (True, ["vp"])


def test_a_warehouse_keeps_a_kind_and_one_barrel_more():
    """EX-22, STO-2."""
    goods = {"corn": 3, "indigo": 2, "coffee": 2}
    full = ships(sugar=4, tobacco=5, corn=6)
    table = Scenario(player("small-warehouse", goods=goods), ships=full)
    table.play("role captain", "store corn", "save coffee")
    assert held(table.p1.goods) == {"corn": 3, "coffee": 1}
    assert (table.supply.goods["indigo"], table.supply.goods["coffee"]) == (11, 8)


def test_a_storehouse_keeps_four_barrels_beside_the_stored_kinds():
    """EX-22, STO-2. It takes the small-warehouse's place, so the large one stands in."""
    goods = {"corn": 3, "indigo": 2, "sugar": 3, "coffee": 2}
    full = ships(sugar=4, tobacco=5, corn=6)
    table = Scenario(player("large-warehouse", "storehouse", goods=goods), ships=full)
    assert (table.play("role captain").asks, held(table.p1.goods)) == ("P2 role", goods)


@pytest.mark.parametrize(("in_city_hall", "score"), [(0, 54), (1, 58)])
def test_a_score_from_every_source(in_city_hall, score):
    """EX-23, SCO-1."""
    city = ("small-indigo-plant", "sugar-mill", "coffee-roaster", "harbor", "guild-hall")
    owner = player(*city, "customs-house", colonists={"city-hall": in_city_hall}, vp=23)
    assert Scenario(owner).scores[0] == score


def test_bonuses_count_empty_tiles_and_san_juan():
    """EX-24, SCO-2. Each building prints 4."""
    resident = player("residence", colonists={"corn": 7}, island={"sugar": 4})
    commander = player("fortress", colonists={"indigo": 12, "san-juan": 2})
    assert Scenario(resident, commander).scores[:2] == [4 + 6, 4 + 5]


@pytest.mark.parametrize(("corn", "winners"), [(3, [1]), (2, [0, 1])])
def test_doubloons_and_barrels_break_a_tie(corn, winners):
    """EX-25, SCO-3."""
    first = player(vp=45, doubloons=3, goods={"sugar": 1})
    assert Scenario(first, player(vp=45, doubloons=2, goods={"corn": corn})).winners == winners


def test_a_plant_that_is_off_makes_nothing_and_still_scores():
    """EX-26, OFF-2, OFF-4."""
    staff = {"indigo": 3, "indigo-plant": 3}
    table = Scenario(player("small-indigo-plant", colonists=staff, off=["indigo-plant"]))
    assert table.play("role craftsman").p1.goods["indigo"] == 1
    assert table.scores[0] == 3


def test_two_players_take_three_roles_each():
    """EX-27, TWO-1, BAL-1."""
    game = Game(2, seed=1, rules=Rules(balanced=True))
    assert [owner.doubloons for owner in game.view(0).players] == [3, 2]
    choosers = []
    while game.round == 1:
        choosers += [game.seat] if game.decision == "role" else []
        game.play(game.legal[-1])
    assert (choosers, game.seat) == ([0, 1, 0, 1, 0, 1], 1)
    assert held(game.view(0).roles) == {"settler": 1}
