"""The mayor, with the nobles and the villa."""

import pytest
from support.scenario import Scenario, player

NOBLES = {"nobles": True}


def test_the_mayor_takes_a_colonist_and_the_ship_is_dealt_round():
    """MAY-1, MAY-2."""
    table = Scenario(governor=2, colonist_ship=5).play("P3: role mayor")
    assert table.workers == [2, 1, 3]


def test_the_privilege_never_comes_from_the_ship():
    """MAY-1."""
    table = Scenario(supply={"colonists": 0}).play("role mayor")
    assert (table.workers, table.colonist_ship, table.end) == ([1, 1, 1], 0, ["colonists"])


def test_all_colonists_are_lifted_and_placed_anew_with_no_pass():
    """MAY-3. A forest has no circle."""
    owner = player("corn", empty=["indigo-plant", "harbor"], island={"forest": 1, "quarry": 1})
    table = Scenario(owner).play("role mayor")
    assert table.p1.colonists == {"san-juan": 3}
    assert table.legal == ["place corn", "place quarry", "place indigo-plant", "place harbor"]
    assert "place harbor" not in table.play("place harbor").legal
    table.play("place indigo-plant", "place indigo-plant")
    assert (table.p1.colonists, table.asks) == ({"indigo-plant": 2, "harbor": 1}, "P2 role")


def test_players_place_in_order():
    """MAY-3."""
    owner = player(island={"corn": 2, "sugar": 1})
    table = Scenario(owner, owner, owner, governor=1).play("role mayor")
    table.play("P2: place corn", "P2: place corn", "P3: place corn", "P1: place sugar")
    assert table.each("colonists") == [{"sugar": 1}, {"corn": 2}, {"corn": 1}]


@pytest.mark.parametrize("spare", [0, 2])
def test_enough_colonists_fill_every_circle_unasked(spare):
    """MAY-3."""
    owner = player(empty=["harbor"], island={"corn": 1}, colonists={"san-juan": spare})
    table = Scenario(owner).play("role mayor")
    assert table.asks == "P2 role"
    assert [table.p1.colonists[place] for place in ("corn", "harbor", "san-juan")] == [1, 1, spare]


def test_only_circles_on_buildings_fill_the_ship():
    """MAY-4, R-9."""
    owner = player(empty=["indigo-plant"], island={"corn": 4})
    table = Scenario(owner, owner).play("role mayor", *["place corn"] * 3)
    assert table.colonist_ship == 6


def test_a_supply_short_of_the_empty_circles_ends_the_game():
    """MAY-5."""
    owner = player(empty=["indigo-plant", "sugar-mill"], island={"corn": 2})
    table = Scenario(owner, supply={"colonists": 6}).play("role mayor", "place corn", "place corn")
    assert (table.colonist_ship, table.supply.colonists, table.end) == (5, 0, ["colonists"])


def test_a_colonist_waits_in_san_juan_beside_an_empty_circle():
    """MAY-6."""
    table = Scenario(player("san-juan")).play("role builder", "build small-market")
    table.play("role settler", "pass", "pass", "P1: plant " + table.face_up[0])
    assert table.p1.colonists == {"san-juan": 1}


@pytest.mark.parametrize(
    ("picks", "nobles"),
    [(["noble"], [1, 0, 0]), (["colonist", "noble"], [0, 1, 0]), (["colonist"] * 2, [0, 0, 1])],
)
def test_each_picks_a_sort_while_the_ship_holds_both(picks, nobles):
    """X2-4, X2-2: the privilege is a plain colonist."""
    table = Scenario(rules=NOBLES).play("role mayor")
    assert (table.asks, table.legal) == ("P1 arrival", ["take noble", "take colonist"])
    table.play(*[f"take {sort}" for sort in picks])
    assert [sum(held.values()) for held in table.each("nobles")] == nobles
    assert (table.workers, table.scores, table.asks) == ([2, 1, 1], nobles, "P2 role")


@pytest.mark.parametrize(
    ("nobles", "colonists", "ship", "end"),
    [(1, 3, (1, 2), []), (1, 2, (1, 1), []), (0, 4, (0, 3), [])],
)
def test_a_noble_replaces_one_colonist_of_each_load(nobles, colonists, ship, end):
    """X2-3, R-15."""
    table = Scenario(rules=NOBLES, supply={"nobles": nobles, "colonists": colonists})
    table.play("role mayor", "take noble")
    assert ((table.noble_ship, table.colonist_ship), table.end) == (ship, end)
    assert (table.supply.nobles, table.supply.colonists) == (0, 0)


@pytest.mark.parametrize(("move", "left"), [("place chapel", 1), ("place noble chapel", 0)])
def test_an_owner_of_both_sorts_places_by_hand(move, left):
    """X2-5."""
    table = Scenario(player(empty=["chapel"])).play("role mayor", "take noble")
    assert table.legal == ["place chapel", "place noble chapel"]
    table.play(move)
    assert (table.p1.nobles["san-juan"], table.p1.colonists["san-juan"]) == (left, 1 - left)


def test_an_owner_of_nobles_alone_fills_every_circle_unasked():
    """MAY-3, X2-5."""
    owner = player(empty=["chapel"], nobles={"corn": 1})
    table = Scenario({}, owner).play("role mayor", "take colonist", "P2: take noble")
    assert (table.p2.nobles, table.decision) == ({"corn": 1, "chapel": 1}, "role")


@pytest.mark.parametrize(
    ("colonists", "first"), [(2, {"villa": 1, "san-juan": 1}), (1, {"villa": 1})]
)
def test_villas_act_in_order_after_the_privilege(colonists, first):
    """X2-11. The last noble goes to P3, and P1 gets a colonist if the mayor has left one."""
    supply = {"nobles": 1, "colonists": colonists}
    table = Scenario(player("villa"), {}, player("villa"), governor=1, supply=supply)
    table.play("P2: role mayor")
    assert table.each("nobles") == [{}, {}, {"san-juan": 1}]
    assert (table.p1.colonists, table.p2.colonists) == (first, {"san-juan": 1})


def test_a_villa_staffed_in_this_phase_brings_nobody():
    """X2-11."""
    table = Scenario(player(empty=["villa"])).play("role mayor", "take colonist", "take noble")
    assert (table.p1.colonists["villa"], table.p1.nobles) == (1, {})


@pytest.mark.parametrize(
    ("building", "moves"),
    [
        ("hospice", ["role settler", "plant quarry"]),
        ("university", ["role builder", "build harbor"]),
    ],
)
def test_hospice_and_university_never_take_a_noble(building, moves):
    """X2-2."""
    owner = player(building, doubloons=7)
    table = Scenario(owner, rules=NOBLES, supply={"colonists": 0}, colonist_ship=0).play(*moves)
    assert (table.workers[0], table.noble_ship, table.supply.nobles) == (1, 1, 19)


def test_the_mayor_places_first_whoever_got_the_last_colonist():
    """MAY-3."""
    owner = player(island={"corn": 3, "sugar": 3})
    assert Scenario(owner, owner, owner, colonist_ship=4).play("role mayor").asks == "P1 mayor"
