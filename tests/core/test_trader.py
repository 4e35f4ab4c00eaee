"""The trader, with the markets, the office, the trading-post and the land-office."""

import pytest
from support.scenario import GOODS, Scenario, barrels, player

FULL_HOUSE = ["corn", "indigo", "sugar", "tobacco"]


def trading(*players, **keys):
    return Scenario(*players, **keys).play("role trader")


@pytest.mark.parametrize(("price", "good"), list(enumerate(GOODS)))
def test_a_sale_pays_the_price_and_the_chooser_one_more(price, good):
    """TRA-2."""
    table = trading(player(goods={good: 1}), player("office", goods={good: 1}))
    table.play(f"sell {good}", f"P2: sell {good}")
    assert table.each("doubloons") == [price + 1, price, 0]


def test_corn_earns_the_privilege_and_the_market_bonus():
    """TRA-2."""
    assert trading(player("small-market", goods={"corn": 1})).play("sell corn").p1.doubloons == 2


def test_no_sale_no_bonus():
    """TRA-2."""
    assert trading(player("large-market", goods={"corn": 1})).play("pass").p1.doubloons == 0


def test_each_sells_one_barrel_of_a_kind_that_the_house_lacks():
    """TRA-1."""
    table = trading(*[barrels(corn=2, sugar=2, coffee=2)] * 3, trading_house=["corn"], governor=1)
    assert (table.turn, table.legal) == ("P2", ["sell sugar", "sell coffee", "pass"])
    assert (table.play("sell coffee").turn, table.legal) == ("P3", ["sell sugar", "pass"])


def test_a_full_house_takes_nothing_even_from_an_office():
    """TRA-1."""
    table = trading(
        barrels(tobacco=1), player("office", goods={"corn": 1}), trading_house=GOODS[:3]
    )
    assert table.play("sell tobacco").asks == "P2 role"


def test_a_house_that_is_not_full_keeps_its_barrels():
    """TRA-3."""
    table = trading(barrels(sugar=1), trading_house=["corn", "indigo"]).play("sell sugar")
    assert (table.trading_house, table.supply.goods["sugar"]) == (GOODS[:3], 10)


def test_the_trading_post_buys_any_kind_past_a_full_house():
    """X1-8."""
    owner = player("trading-post", "small-market", goods={"sugar": 2})
    table = trading(barrels(tobacco=1), owner, trading_house=GOODS[:3]).play("sell tobacco")
    assert table.legal == ["post sugar", "pass"]
    table.play("post sugar")
    assert (table.p2.doubloons, table.p2.goods["sugar"], table.asks) == (2, 1, "P2 role")


def test_a_posted_barrel_goes_to_the_supply_in_place_of_a_sale():
    """X1-8."""
    table = trading(player("trading-post", goods={"sugar": 2})).play("post sugar")
    assert (table.p1.doubloons, table.trading_house, table.supply.goods["sugar"]) == (3, (), 10)
    assert table.asks == "P2 role"


def test_a_colonist_in_the_land_office_buys_the_top_tile_after_the_sale():
    """X2-6. The sale pays for it, and the hospice does not staff it."""
    owner = player("land-office", "hospice", goods={"indigo": 1})
    table = trading(owner, stack=["coffee", "corn"]).play("sell indigo")
    assert (table.decision, table.legal) == ("land-office", ["draw", "pass"])
    table.play("draw")
    assert (table.p1.doubloons, table.p1.island, table.workers[0]) == (1, {"coffee": 1}, 2)
    assert table.asks == "P2 role"


@pytest.mark.parametrize(
    ("owner", "keys"),
    [
        (player("land-office"), {}),
        (player("land-office", doubloons=1, island={"indigo": 12}), {}),
        (player("land-office", doubloons=1), {"stack": []}),
        (player(nobles={"land-office": 1}, doubloons=1, island={"quarry": 1}), {}),
    ],
)
def test_the_land_office_needs_a_doubloon_a_space_and_a_tile(owner, keys):
    """X2-6, X2-9."""
    assert trading(owner, **keys).asks == "P2 role"


def test_a_noble_in_the_land_office_sells_one_tile_for_one_doubloon():
    """X2-6. Neither market nor privilege adds to it."""
    owner = player("small-market", nobles={"land-office": 1}, island={"coffee": 2}, doubloons=1)
    table = trading(owner)
    assert table.legal == ["discard coffee", "pass"]
    table.play("discard coffee")
    assert (table.p1.doubloons, table.discard, table.asks) == (2, ("coffee",), "P2 role")


def test_a_bought_tile_may_become_a_forest():
    """X1-2, X2-6."""
    table = trading(player("land-office", "forest-house", doubloons=2), stack=["corn", "corn"])
    assert (table.play("draw", "forest corn").p1.island, table.asks) == ({"forest": 1}, "P2 role")
