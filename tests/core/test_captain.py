"""Loading, with both wharves, the lighthouse, the union-hall and the royal-supplier."""

import pytest
from support.scenario import Scenario, barrels, held, player, ships

from pr_cli import Game

NO_ROOM_FOR_COFFEE = ships(corn=1, indigo=1, sugar=1)


def loading(*players, **keys):
    return Scenario(*players, **keys).play("role captain")


def test_turns_go_round_one_load_at_a_time():
    """CAP-1, CAP-6: the privilege comes with the first load only."""
    table = loading(barrels(corn=1, sugar=1, coffee=1), {}, barrels(corn=1, sugar=1))
    table.play("P1: ship corn 4", "P3: ship corn 4", "P1: ship sugar 5")
    assert (table.each("vp"), table.asks) == ([4, 0, 2], "P2 role")


def test_a_kind_goes_only_on_the_ship_that_carries_it():
    """CAP-2."""
    table = loading(barrels(corn=6, indigo=1, sugar=2), ships=ships(corn=3, indigo=5))
    assert table.legal == ["ship corn 4", "ship sugar 6"]


def test_any_kind_may_be_chosen_and_as_much_as_fits_goes_aboard():
    """CAP-3."""
    table = loading(barrels(corn=3, indigo=4), barrels(sugar=1, coffee=1), ships=ships(corn=2))
    table.play("ship corn 4")
    assert (table.p1.goods["corn"], table.ships[0], table.p1.vp) == (1, (4, "corn", 4), 3)


def test_the_largest_empty_ship_is_judged_among_the_empty_ones():
    """CAP-4."""
    cargo = [{"size": 6, "good": "sugar", "load": 1}]
    assert loading(barrels(corn=7, sugar=1), ships=cargo).legal == ["ship corn 5", "ship sugar 6"]


def test_the_privilege_is_the_choosers_alone():
    """CAP-6, R-5."""
    assert loading({}, barrels(corn=2)).play("P2: ship corn 4").each("vp") == [0, 2, 0]


def test_a_pass_keeps_the_wharf_for_a_later_turn():
    """CAP-5, CAP-1."""
    table = loading(player("wharf", goods={"coffee": 8}), barrels(corn=1), ships=NO_ROOM_FOR_COFFEE)
    table.play("P1: pass", "P1: wharf coffee")
    assert (table.each("vp"), table.supply.goods["coffee"]) == ([9, 1, 0], 9)


def test_loading_ends_after_a_full_circle_with_no_load():
    """CAP-1."""
    owner = player("wharf", goods={"coffee": 1})
    table = loading(owner, {}, owner, ships=NO_ROOM_FOR_COFFEE).play("P1: pass", "P3: pass")
    assert table.asks == "P2 role"
    table = loading(owner, {}, owner, ships=NO_ROOM_FOR_COFFEE).play("pass", "P3: wharf coffee")
    assert table.asks == "P1 captain"


def test_the_wharf_takes_a_kind_that_a_cargo_ship_carries():
    """CAP-5."""
    table = loading(player("wharf", goods={"corn": 5}), ships=ships(corn=3)).play("wharf corn")
    assert (table.p1.vp, table.ships[0]) == (6, (4, "corn", 3))


def test_harbor_and_lighthouse_pay_for_every_load():
    """CAP-6, X1-11."""
    owner = player("harbor", "lighthouse", "wharf", goods={"corn": 1, "sugar": 1, "coffee": 1})
    table = loading({}, owner).play("ship corn 4", "wharf sugar", "ship coffee 5")
    assert (table.p2.vp, table.p2.doubloons) == (6, 3)


def test_the_lighthouse_pays_the_chooser_once_with_no_load():
    """X1-11. A library does not double it."""
    table = loading(player("lighthouse", "library"), barrels(corn=1)).play("ship corn 4")
    assert (table.p1.doubloons, table.p1.vp) == (1, 0)


@pytest.mark.parametrize(("count", "chips"), [(1, 0), (2, 1), (3, 1), (4, 2)])
def test_the_small_wharf_takes_any_barrels_as_one_load(count, chips):
    """X1-10. The harbor adds 1 even to a single barrel."""
    owner = player("small-wharf", "harbor", goods={"tobacco": 2, "coffee": 3})
    table = loading({}, owner, ships=NO_ROOM_FOR_COFFEE)
    assert table.legal == ["small-wharf tobacco", "small-wharf coffee", "pass"]
    table.play(*[f"small-wharf {good}" for good in ["coffee", "tobacco"] * 2][:count])
    assert table.asks == "P2 small-wharf"
    table.play("pass")
    assert (table.p2.vp, table.decision != "captain") == (chips + 1, True)


def test_each_wharf_works_once_and_may_replace_a_compulsory_load():
    """X1-10."""
    table = loading(player("wharf", "small-wharf", goods={"corn": 2, "sugar": 1, "coffee": 1}))
    table.play("small-wharf corn", "pass")
    assert {move.verb for move in table.legal} == {"ship", "wharf"}
    assert {move.verb for move in table.play("wharf sugar").legal} == {"ship"}


def test_the_union_hall_pays_once_for_pairs_of_a_kind():
    """X1-15. It is no load, so the harbor and the privilege add nothing."""
    owner = player("union-hall", "harbor", "large-warehouse", goods={"tobacco": 3, "coffee": 5})
    table = loading(owner, barrels(corn=1), ships=NO_ROOM_FOR_COFFEE)
    assert (table.p1.vp, held(table.p1.goods)) == (3, {"tobacco": 3, "coffee": 5})


def test_the_union_hall_waits_for_its_owners_turn():
    """X1-15."""
    table = loading(barrels(corn=1), player("union-hall", goods={"sugar": 2}))
    assert (table.p2.vp, table.play("ship corn 4").p2.vp) == (0, 1)


def test_the_royal_supplier_takes_a_different_kind_for_each_noble():
    """X2-10. It is no load, and comes after the lighthouse and the union-hall."""
    city = ("royal-supplier", "harbor", "union-hall", "lighthouse")
    goods = {"corn": 2, "sugar": 1, "coffee": 1}
    table = loading(player(*city, nobles={"san-juan": 2}, goods=goods))
    assert (table.decision, table.p1.vp, table.p1.doubloons) == ("royal-supplier", 1, 1)
    assert table.play("supply corn").legal == ["supply sugar", "supply coffee", "pass"]
    table.play("supply coffee")
    assert (table.asks, table.p1.vp, table.p1.doubloons) == ("P1 captain", 3, 1)
    assert table.supply.goods["coffee"] == 9


def test_the_royal_supplier_is_offered_before_the_first_load_only():
    """X2-10."""
    owner = player(nobles={"royal-supplier": 1}, goods={"corn": 1, "sugar": 1})
    assert loading(owner).play("pass", "ship corn 4").asks == "P1 captain"


def test_the_royal_supplier_needs_a_noble():
    """X2-10."""
    assert loading(player("royal-supplier", goods={"corn": 1})).asks == "P1 captain"


def test_two_players_load_two_ships():
    """TWO-1."""
    game = Game.from_position({"players": [barrels(corn=1), {}]})
    game.play("role captain")
    assert game.legal == ["ship corn 4", "ship corn 6"]


def test_the_privilege_comes_again_in_the_next_captain_phase():
    """CAP-6."""
    owner = player("corn")
    table = Scenario(barrels(corn=1), owner).play("role captain", "ship corn 4")
    table.play("P2: role craftsman", "pass", "P3: role builder", "P3: pass", "P2: role captain")
    assert table.each("vp") == [2, 2, 0]


def test_each_small_wharf_counts_its_own_barrels():
    """X1-10."""
    owner = player("small-wharf", goods={"coffee": 1})
    table = loading({}, owner, owner).play("P2: small-wharf coffee", "P3: small-wharf coffee")
    assert table.each("vp") == [0, 0, 0]


def test_a_kind_that_one_player_has_supplied_is_open_to_the_next():
    """X2-10."""
    owner = player(nobles={"royal-supplier": 1}, goods={"corn": 1})
    assert loading(owner, owner).play("supply corn", "P2: supply corn").each("vp") == [1, 1, 0]
