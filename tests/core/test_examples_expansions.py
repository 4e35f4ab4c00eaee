"""Worked examples of the expansions, EX-28 to EX-34."""

import pytest
from support.scenario import Scenario, held, player


@pytest.mark.parametrize(("supply", "sugar", "doubloons"), [(11, 4, 3), (3, 3, 2)])
def test_the_aqueducts_barrel_counts_for_the_specialty_factory(supply, sugar, doubloons):
    """EX-28, X1-1, X1-12."""
    staff = {"sugar-mill": 3, "sugar": 3, "corn": 5}
    owner = player("aqueduct", "specialty-factory", colonists=staff)
    table = Scenario(owner, supply={"goods": {"sugar": supply}}).play("role craftsman")
    assert (held(table.p1.goods), table.p1.doubloons) == ({"corn": 5, "sugar": sugar}, doubloons)


@pytest.mark.parametrize(("building", "left"), [("harbor", 0), ("office", 1)])
def test_library_forests_and_quarries_add_up(building, left):
    """EX-29, X1-3, X1-13."""
    owner = player("library", colonists={"quarry": 3}, island={"forest": 5}, doubloons=1)
    table = Scenario(owner, in_play=["harbor"]).play("role builder", f"build {building}")
    assert table.p1.doubloons == left


@pytest.mark.parametrize(("payment", "on_harbor"), [("corn", 1), ("colonist university", 0)])
def test_the_black_market_is_paid_before_church_and_university_act(payment, on_harbor):
    """EX-30, X1-4, X1-5."""
    owner = player("black-market", "church", "university", doubloons=6, vp=4, goods={"corn": 1})
    table = Scenario({}, owner).play("role builder", "pass", "P2: build harbor", "pay vp")
    table.play(f"pay {payment}")
    assert (table.p2.doubloons, table.p2.vp, table.p2.colonists["harbor"]) == (0, 4, on_harbor)


@pytest.mark.parametrize(("move", "doubloons"), [("post coffee", 6), ("sell coffee", 8)])
def test_the_trading_post_pays_the_privilege_and_no_market(move, doubloons):
    """EX-31, X1-8."""
    owner = player("trading-post", "large-market", "library", goods={"coffee": 1})
    assert Scenario(owner).play("role trader", move).p1.doubloons == doubloons


def test_a_small_wharf_load_earns_every_bonus_once():
    """EX-32, X1-10, X1-11, X1-15."""
    city = ("union-hall", "lighthouse", "harbor", "small-wharf")
    table = Scenario(player(*city, goods={"corn": 3, "indigo": 2}))
    table.play("role captain", *["small-wharf corn"] * 3, *["small-wharf indigo"] * 2)
    assert (table.p1.vp, table.p1.doubloons, table.asks) == (6, 2, "P2 role")


def test_the_cloister_counts_sets_of_three():
    """EX-33, X1-16."""
    owner = player("cloister", island={"corn": 6, "forest": 3, "quarry": 2, "coffee": 1})
    assert Scenario(owner).scores[0] == 4 + 6


def test_nobles_count_wherever_they_stand():
    """EX-34, X2-2, X2-12."""
    nobles = {"jeweler": 1, "royal-garden": 1, "guild-hall": 1, "san-juan": 1}
    table = Scenario(player("city-hall", nobles=nobles)).play("role craftsman")
    assert (table.p1.doubloons, table.scores[0]) == (4, 28)
