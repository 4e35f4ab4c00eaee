"""What is kept after loading."""

import pytest
from support.scenario import Scenario, barrels, held, player, ships

STOCK = {"corn": 4, "indigo": 3, "sugar": 3, "tobacco": 2, "coffee": 2}


def storing(*players, **keys):
    return Scenario(*players, ships=ships(corn=4, indigo=5, sugar=6), **keys).play("role captain")


def test_players_store_in_order_before_the_full_ships_sail():
    """CAP-7."""
    owner = barrels(tobacco=2, coffee=1)
    table = storing(owner, {}, owner, governor=1).play("P3: save tobacco")
    assert (table.asks, table.ships[0].load) == ("P1 storage", 4)
    table.play("save coffee")
    assert [held(goods) for goods in table.each("goods")] == [{"coffee": 1}, {}, {"tobacco": 1}]
    assert (table.ships[0], table.supply.goods["corn"]) == ((4, None, 0), 10)


@pytest.mark.parametrize(
    ("city", "kinds", "singles"),
    [
        ([], 0, 1),
        (["small-warehouse"], 1, 1),
        (["large-warehouse"], 2, 1),
        (["small-warehouse", "large-warehouse"], 3, 1),
        (["storehouse"], 0, 4),
        (["storehouse", "large-warehouse"], 2, 4),
    ],
)
def test_whole_kinds_are_named_and_then_single_barrels(city, kinds, singles):
    """STO-1, STO-2."""
    table, moves = storing(player(*city, goods=STOCK)), []
    while table.decision == "storage":
        assert "pass" not in table.legal
        moves.append(table.legal[0])
        table.play(moves[-1])
    assert [move.verb for move in moves] == ["store"] * kinds + ["save"] * singles
    assert sum(table.p1.goods.values()) == sum(list(STOCK.values())[:kinds]) + singles


def test_single_barrels_come_from_the_remainder():
    """STO-2."""
    table = storing(player("small-warehouse", goods={"corn": 2, "sugar": 2, "coffee": 1}))
    assert table.play("store sugar").legal == ["save corn", "save coffee"]


def test_a_barrel_is_saved_only_once():
    """STO-2."""
    table = storing(player("storehouse", goods={"corn": 1, "sugar": 3, "coffee": 3}))
    assert table.play("save corn").legal == ["save sugar", "save coffee"]


@pytest.mark.parametrize(
    "owner",
    [
        barrels(coffee=1),
        player("small-warehouse", goods={"corn": 1, "coffee": 5}),
        player("large-warehouse", goods={"corn": 2, "sugar": 1, "coffee": 5}),
        player("storehouse", goods={"corn": 2, "sugar": 1, "coffee": 1}),
    ],
)
def test_nobody_is_asked_who_can_keep_everything(owner):
    """STO-2."""
    table = storing(owner)
    assert (table.asks, held(table.p1.goods)) == ("P2 role", owner["goods"])


def test_a_warehouse_is_no_excuse_from_loading():
    """STO-1."""
    table = Scenario(player("large-warehouse", goods={"corn": 2})).play("role captain")
    assert "pass" not in table.legal


def test_producing_a_kind_does_not_store_it():
    """STO-1."""
    table = Scenario(player("corn"), barrels(corn=2), ships=ships(corn=4))
    assert table.play("role craftsman", "pass", "P2: role captain").p2.goods["corn"] == 1


def test_a_kind_that_one_player_stores_is_not_kept_for_the_next():
    """STO-1."""
    table = storing(player("small-warehouse", goods={"corn": 2, "sugar": 2}), barrels(corn=3))
    assert table.play("store corn").p2.goods["corn"] == 1


def test_a_barrel_saved_from_a_kind_that_is_then_stored_does_not_count():
    """STO-2, OFF-3."""
    owner = player("storehouse", "large-warehouse", goods=STOCK, off=["large-warehouse"])
    table = storing(owner).play("save corn", "on large-warehouse", "store corn", "store indigo")
    table.play("save sugar", "save sugar", "save tobacco", "save coffee")
    assert sum(table.p1.goods.values()) == 4 + 3 + 4
