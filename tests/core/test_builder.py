"""The builder, with every discount, the black-market, the church and the university."""

import pytest
from support.scenario import ELEVEN_SPACES, Scenario, player


def on_offer(table):
    return {move.building for move in table.legal} - {None}


def test_each_builds_one_building_in_order_and_the_chooser_pays_less():
    """BLD-1, BLD-2, BLD-3."""
    table = Scenario(*[player(doubloons=9)] * 3, governor=2).play("role builder")
    table.play("P3: build sugar-mill", "P1: build sugar-mill", "P2: pass")
    assert (table.each("doubloons"), table.workers) == ([5, 9, 6], [0, 0, 0])
    assert table.each("city") == [["sugar-mill"], [], ["sugar-mill"]]
    assert (table.supply.buildings["sugar-mill"], table.asks) == (1, "P1 role")


def test_a_building_must_be_in_play_left_new_and_affordable():
    """BLD-1. A small plant does not bar the big one."""
    owner = player(empty=["small-indigo-plant"], doubloons=2)
    table = Scenario(owner, supply={"buildings": {"hacienda": 0}}).play("role builder")
    assert on_offer(table) == {
        *("small-sugar-mill", "indigo-plant", "small-market", "construction-hut", "small-warehouse")
    }


def test_the_last_copy_goes_to_the_first_in_order():
    """BLD-1."""
    table = Scenario(*[player(doubloons=10)] * 2).play("role builder", "build fortress")
    assert "fortress" not in on_offer(table)


def test_a_large_building_takes_any_two_spaces():
    """BLD-1, BLD-5."""
    table = Scenario(player(empty=ELEVEN_SPACES, doubloons=10)).play("role builder")
    assert on_offer(table) & {"city-hall", "wharf"} == {"wharf"}
    table = Scenario(player(empty=ELEVEN_SPACES[:-1], doubloons=10)).play("role builder")
    assert table.play("build city-hall").end == ["city"]


def test_eleven_spaces_end_nothing():
    """BLD-5."""
    table = Scenario(player(empty=ELEVEN_SPACES[:-1])).play("role builder", "build small-market")
    assert table.end == []


@pytest.mark.parametrize(
    ("owner", "prices"),
    [
        (player(colonists={"quarry": 5}), [2, 3, 5, 6]),
        (player("quarry", island={"quarry": 3}), [2, 4, 7, 9]),
        (player(nobles={"quarry": 2}), [2, 3, 6, 8]),
        (player(island={"forest": 1}), [3, 5, 8, 10]),
        (player(island={"forest": 7}), [0, 2, 5, 7]),
        (player("forest-house", off=["forest-house"], island={"forest": 2}), [2, 4, 7, 9]),
        (player("zoning-office"), [2, 4, 7, 10]),
        (player(nobles={"zoning-office": 1}), [3, 5, 8, 8]),
        (player("zoning-office", colonists={"quarry": 4}, island={"forest": 4}), [0, 0, 2, 4]),
    ],
)
def test_discounts_by_column(owner, prices):
    """BLD-2, X1-3. The four buildings cost 3, 5, 8 and 10, one in each column."""
    table = Scenario(owner)
    buildings = ("small-warehouse", "office", "harbor", "fortress")
    assert [table.price(name) for name in buildings] == prices


@pytest.mark.parametrize(
    ("building", "left"), [("university", 3), ("church", 6), ("zoning-office", 6), ("library", 3)]
)
def test_a_building_has_no_effect_on_its_own_purchase(building, left):
    """BLD-3."""
    table = Scenario(player(doubloons=10), in_play=[building]).play(
        "role builder", f"build {building}"
    )
    assert (table.p1.doubloons, table.p1.vp, table.workers[0]) == (left, 0, 0)


def test_a_church_staffed_by_the_university_comes_too_late():
    """BLD-3."""
    table = Scenario(player("university", doubloons=4), in_play=["church"])
    table.play("role builder", "build church")
    assert (table.p1.colonists["church"], table.p1.vp) == (1, 0)


@pytest.mark.parametrize(
    ("supply", "ship", "after"), [(1, 1, (1, 0, 1)), (0, 1, (1, 0, 0)), (0, 0, (0, 0, 0))]
)
def test_the_university_brings_one_colonist_from_supply_or_ship(supply, ship, after):
    """BLD-4."""
    table = Scenario(
        player("university", doubloons=2), supply={"colonists": supply}, colonist_ship=ship
    )
    table.play("role builder", "build indigo-plant")
    assert (
        table.p1.colonists["indigo-plant"],
        table.supply.colonists,
        table.colonist_ship,
    ) == after


def test_the_university_brings_nobody_for_the_statue():
    """X1-17."""
    table = Scenario(player("university", doubloons=9), in_play=["statue"])
    assert table.play("role builder", "build statue").p1.colonists == {"university": 1}


@pytest.mark.parametrize(
    ("building", "chips"), [("hacienda", 0), ("hospice", 1), ("wharf", 1), ("fortress", 2)]
)
def test_the_church_pays_by_column(building, chips):
    """X1-9."""
    table = Scenario(player("church", doubloons=9)).play("role builder", f"build {building}")
    assert (table.p1.vp, table.supply.vp) == (chips, 75 - chips)


@pytest.mark.parametrize(
    ("means", "dearest"),
    [
        ({}, 3),
        ({"vp": 9}, 4),
        ({"goods": {"corn": 2, "sugar": 1}}, 4),
        ({"colonists": {"corn": 2}, "nobles": {"san-juan": 1}}, 4),
        ({"vp": 9, "goods": {"corn": 2}, "colonists": {"san-juan": 2}}, 6),
    ],
)
def test_the_black_market_covers_a_doubloon_for_each_sort_of_payment(means, dearest):
    """X1-4. Its own colonist is no payment (X1-5)."""
    table = Scenario(player("black-market", doubloons=2, **means)).play("role builder")
    assert max(table.buildings[name].cost for name in on_offer(table)) == dearest


def test_the_black_market_takes_one_of_each_and_returns_them_to_the_supply():
    """X1-4, X1-5, R-13."""
    means = {"vp": 2, "goods": {"corn": 2}, "nobles": {"sugar": 1}}
    table = Scenario(player("black-market", "san-juan", doubloons=1, **means))
    before = table.supply
    table.play("role builder", "build office")
    assert (table.decision, table.p1.doubloons) == ("black-market", 0)
    assert table.legal == ["pay vp", "pay corn", "pay colonist san-juan", "pay noble sugar"]
    assert table.play("pay noble sugar").legal == ["pay vp", "pay corn"]
    table.play("pay corn")
    assert (table.p1.vp, table.p1.goods["corn"], table.p1.nobles) == (1, 1, {})
    assert "office" in table.p1.city
    after = table.supply
    assert (after.vp, after.nobles, after.goods["corn"]) == (before.vp + 1, before.nobles + 1, 9)


def test_a_player_who_can_afford_the_price_pays_in_doubloons():
    """X1-4."""
    table = Scenario(player("black-market", doubloons=4, vp=1)).play("role builder", "build office")
    assert (table.p1.doubloons, table.p1.vp, table.decision) == (0, 1, "role")


def test_the_price_stays_when_a_quarry_is_emptied_to_pay_it():
    """X1-5."""
    table = Scenario(player("black-market", "quarry", doubloons=2, vp=1))
    table.play("role builder", "build office", "pay colonist quarry")
    assert (table.p1.vp, table.decision, "office" in table.p1.city) == (1, "role", True)


def test_a_church_emptied_to_pay_does_not_act():
    """X1-5. Nor can its chips be the payment, so the move is forced."""
    table = Scenario(player("black-market", "church", doubloons=2)).play(
        "role builder", "build hospice"
    )
    assert (table.p1.vp, table.p1.colonists) == (0, {"black-market": 1})


def test_the_university_may_take_the_colonist_just_paid():
    """X1-5."""
    owner = player("black-market", "university", "corn", doubloons=2)
    table = Scenario(owner, supply={"colonists": 0}, colonist_ship=0)
    table.play("role builder", "build hospice", "pay colonist corn")
    assert (table.p1.colonists["hospice"], table.supply.colonists) == (1, 0)


def test_one_purchase_takes_one_chip_at_most():
    """X1-4."""
    table = Scenario(player("black-market", "corn", vp=5, goods={"sugar": 1}))
    table.play("role builder", "build small-warehouse", "pay vp")
    assert table.legal == ["pay sugar", "pay colonist corn"]


def test_each_purchase_may_be_paid_with_a_chip():
    """X1-4."""
    table = Scenario(*[player("black-market", vp=1)] * 2)
    table.play("role builder", "build hacienda", "P2: build small-market")
    assert table.each("vp") == [0, 0, 0]


def test_the_black_market_does_not_take_its_own_noble():
    """X1-5."""
    table = Scenario(player(nobles={"black-market": 1, "corn": 1}, vp=1))
    assert table.play("role builder", "build hacienda").legal == ["pay vp", "pay noble corn"]


@pytest.mark.parametrize(("balanced", "within_reach"), [(False, "factory"), (True, "university")])
def test_seven_doubloons_buy_the_factory_or_if_balanced_the_university(balanced, within_reach):
    """BLD-1, BAL-1."""
    table = Scenario(player(doubloons=6), rules={"balanced": balanced}).play("role builder")
    assert on_offer(table) & {"factory", "university"} == {within_reach}
