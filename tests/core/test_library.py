"""The library in every role, and once a round with two players."""

import pytest
from support.scenario import Scenario, held, player

ROW = ["corn", "sugar", "sugar", "coffee"]
GROWER = player("library", "corn", "indigo", "indigo-plant")


@pytest.mark.parametrize(("supply", "gained"), [(9, 2), (1, 1), (0, 0)])
def test_the_mayor_takes_two_colonists(supply, gained):
    """X1-13."""
    table = Scenario(player("library"), colonist_ship=0, supply={"colonists": supply})
    assert table.play("role mayor").workers[0] == 1 + gained


def test_the_prospector_takes_two_and_what_lies_on_the_role_once():
    """X1-13."""
    table = Scenario(player("library"), seats=4, roles={"prospector": 3}).play("role prospector")
    assert table.p1.doubloons == 5


def test_the_captain_gets_two_more_on_the_first_load():
    """X1-13."""
    table = Scenario(player("library", goods={"corn": 1, "sugar": 1}))
    assert table.play("role captain", "ship corn 4", "ship sugar 5").p1.vp == 3 + 1


@pytest.mark.parametrize(
    ("moves", "goods"),
    [
        (["extra corn", "extra corn"], {"corn": 3, "indigo": 1}),
        (["extra corn", "extra indigo"], {"corn": 2, "indigo": 2}),
        (["extra corn", "pass"], {"corn": 2, "indigo": 1}),
        (["pass"], {"corn": 1, "indigo": 1}),
    ],
)
def test_the_craftsman_takes_up_to_two_extra_barrels(moves, goods):
    """X1-13."""
    table = Scenario(GROWER).play("role craftsman", *moves)
    assert (held(table.p1.goods), table.asks) == (goods, "P2 role")


def test_the_library_does_nothing_in_anothers_role():
    """X1-13."""
    table = Scenario({}, player("library", goods={"sugar": 1}), governor=2, face_up=ROW)
    table.play("role settler", "pass", "pass", "P2: pass", "P1: role trader", "P2: sell sugar")
    assert (table.p2.doubloons, table.price("harbor")) == (2, 8)


def test_the_second_tile_comes_last_and_is_a_bare_plantation():
    """X1-14: no quarry without a hut, no draw, and no colonist from the hospice."""
    owner = player("library", "hacienda", "hospice")
    table = Scenario(owner, face_up=ROW).play("role settler", "pass", "P2: plant corn", "P3: pass")
    assert (table.asks, table.legal) == ("P1 settler", ["plant sugar", "plant coffee", "pass"])
    table.play("plant coffee")
    assert (table.p1.island, table.workers[0], table.asks) == ({"coffee": 1}, 3, "P2 role")


def test_the_second_tile_may_be_a_forest():
    """X1-14."""
    table = Scenario(player("library", "forest-house"), face_up=ROW)
    table.play("role settler", "plant corn", "pass", "pass", "P1: forest sugar")
    assert table.p1.island == {"corn": 1, "forest": 1}


def test_the_second_tile_needs_a_free_space():
    """X1-14."""
    table = Scenario(player("library", island={"indigo": 11}), face_up=ROW)
    assert table.play("role settler", "plant corn", "pass", "pass").asks == "P2 role"


@pytest.mark.parametrize(
    ("moves", "keys", "spent"),
    [
        (["role settler", "pass", "pass", "plant corn"], {}, True),
        (["role settler", "plant corn", "pass", "pass"], {}, False),
        (["role mayor"], {}, True),
        (["role mayor"], {"supply": {"colonists": 1}}, False),
        (["role builder", "build small-market"], {}, True),
        (["role builder", "pass"], {}, False),
        (["role craftsman", "extra corn", "extra corn"], {}, True),
        (["role craftsman", "extra corn", "pass"], {}, False),
        (["role trader", "sell sugar"], {}, True),
        (["role trader", "pass"], {}, False),
        (["role captain", "ship sugar 4"], {}, True),
    ],
)
def test_with_two_players_it_works_in_the_first_phase_in_which_it_serves(moves, keys, spent):
    """TWO-2. The prospector shows whether it still works."""
    owner = player("library", "corn", goods={"sugar": 1})
    table = Scenario(owner, seats=2, face_up=ROW[:3], **keys).play(*moves)
    table.play("P2: role " + ("builder" if moves[0] == "role trader" else "trader"))
    while table.decision != "role":
        table.play("pass")
    before = table.p1.doubloons
    assert table.play("P1: role prospector").p1.doubloons - before == (1 if spent else 2)


def test_with_two_players_it_can_be_saved_by_switching_it_off():
    """TWO-2."""
    table = Scenario(player("library"), seats=2).play("off library", "role mayor", "role trader")
    assert table.play("on library", "role prospector").p1.doubloons == 2


def test_with_two_players_it_works_again_next_round():
    """TWO-2."""
    taken = ["settler", "mayor", "builder", "craftsman"]
    table = Scenario(player("library"), seats=2, taken=taken).play("role prospector", "role trader")
    table.play("P2: role trader", "P1: role prospector")
    assert table.p1.doubloons == 2 + 2


def test_with_more_players_it_is_never_spent():
    """TWO-2."""
    assert Scenario(player("library")).play("role mayor").price("harbor", chooser=True) == 6
