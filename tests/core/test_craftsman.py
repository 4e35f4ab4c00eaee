"""The craftsman, with the aqueduct, both factories, the chapel and the jeweler."""

import pytest
from support.scenario import GOODS, Scenario, held, player

PLANTS = ("small-indigo-plant", "small-sugar-mill", "tobacco-storage", "coffee-roaster")


def producing(*players, **keys):
    return Scenario(*players, **keys).play("role craftsman")


@pytest.mark.parametrize(
    ("staff", "output"),
    [
        ({"indigo": 5, "indigo-plant": 3, "small-indigo-plant": 1}, {"indigo": 4}),
        ({"sugar": 5, "sugar-mill": 3, "small-sugar-mill": 1}, {"sugar": 4}),
        ({"tobacco": 2, "tobacco-storage": 3}, {"tobacco": 2}),
        ({"coffee": 3, "coffee-roaster": 2}, {"coffee": 2}),
        ({"indigo": 2, "sugar-mill": 2}, {}),
    ],
)
def test_output_is_the_smaller_of_tiles_and_plant_workers(staff, output):
    """CRA-1, R-10: it is automatic. An empty tile grows nothing."""
    table = Scenario(player(colonists=staff, island={"corn": 1, "tobacco": 1}))
    assert held(table.output(0)) == output
    assert held(table.play("role craftsman").p1.goods) == output


def test_the_extra_barrel_is_of_a_kind_produced_and_still_in_the_supply():
    """CRA-4. Barrels held from before do not count, nor does what the others produce."""
    owner = player("corn", "indigo", "sugar", *PLANTS, goods={"coffee": 1})
    other = player("tobacco", "tobacco-storage")
    table = producing(owner, other, supply={"goods": {"indigo": 1}})
    assert table.legal == ["extra corn", "extra sugar", "pass"]
    table.play("extra sugar")
    assert (table.p1.goods["sugar"], table.supply.goods["sugar"], table.asks) == (2, 9, "P2 role")


@pytest.mark.parametrize(("kinds", "doubloons"), list(enumerate([0, 0, 1, 2, 3, 5])))
def test_the_factory_pays_by_kinds(kinds, doubloons):
    """CRA-3."""
    assert producing({}, player("factory", *PLANTS, *GOODS[:kinds])).p2.doubloons == doubloons


@pytest.mark.parametrize(
    ("owner", "output"),
    [
        (player("indigo", "indigo-plant", "sugar", "sugar-mill"), {"indigo": 2, "sugar": 2}),
        (player(*GOODS, *PLANTS), dict.fromkeys(GOODS, 1)),
        (player("indigo", "indigo-plant", "small-indigo-plant"), {"indigo": 2}),
        (player("indigo", "small-indigo-plant", empty=["indigo-plant"]), {"indigo": 1}),
        (player("sugar", "small-sugar-mill", "sugar-mill", off=["sugar-mill"]), {"sugar": 1}),
        (player("indigo-plant", island={"indigo": 1}), {}),
    ],
)
def test_the_aqueduct_adds_to_a_big_plant_that_works(owner, output):
    """X1-1."""
    owner = {**owner, "city": [*owner["city"], "aqueduct"]}
    owner["colonists"] = {**owner["colonists"], "aqueduct": 1}
    assert held(producing({}, owner).p2.goods) == output


@pytest.mark.parametrize(
    ("staff", "doubloons"),
    [
        ({"corn": 4}, 0),
        ({"corn": 4, "indigo": 1, "indigo-plant": 1}, 0),
        ({"indigo": 3, "indigo-plant": 3, "coffee": 2, "coffee-roaster": 2}, 2),
    ],
)
def test_the_specialty_factory_pays_for_the_best_kind_but_corn(staff, doubloons):
    """X1-12."""
    assert producing({}, player("specialty-factory", colonists=staff)).p2.doubloons == doubloons


def test_both_factories_pay():
    """X1-12, CRA-3."""
    staff = {"corn": 1, "sugar": 3, "sugar-mill": 3}
    table = producing(player("factory", "specialty-factory", colonists=staff))
    assert table.play("extra corn").p1.doubloons == 1 + 2


def test_the_chapel_pays_by_its_occupant_with_no_production():
    """X2-7, X2-5."""
    table = producing(player("chapel"), player(nobles={"chapel": 1}))
    assert (table.each("doubloons"), table.each("vp")) == ([1, 0, 0], [0, 1, 0])


def test_the_jeweler_is_no_kind_for_the_factory():
    """X2-12."""
    owner = player("jeweler", "factory", nobles={"corn": 1, "san-juan": 2})
    assert producing({}, owner).p2.doubloons == 3
