"""The guesthouse."""

import pytest
from support.scenario import Scenario, player, ships

HOST = player("guesthouse", island={"corn": 1})


def test_guests_move_to_empty_circles_one_at_a_time():
    """X1-6."""
    owner = player(
        "guesthouse", "harbor", nobles={"guesthouse": 1}, empty=["chapel"], island={"corn": 1}
    )
    table = Scenario(owner).play("role craftsman")
    assert table.legal == [
        *("guest corn", "guest chapel", "guest noble corn", "guest noble chapel", "pass")
    ]
    assert table.play("guest noble chapel").legal == ["guest corn", "pass"]
    table.play("guest corn")
    assert (table.p1.vp, table.p1.goods["corn"], table.decision) == (1, 1, "craftsman")


def test_a_guest_stays_where_it_went():
    """X1-6."""
    table = Scenario(player("guesthouse", island={"corn": 1, "sugar": 1}))
    table.play("role trader", "guest corn", "P2: role captain", "P3: role craftsman")
    assert table.p1.colonists == {"corn": 1}


def test_the_guesthouse_is_filled_like_any_building():
    """X1-6."""
    assert Scenario(player(empty=["guesthouse"])).play("role mayor").p1.colonists == {
        "guesthouse": 2
    }


def test_nobody_is_asked_without_an_empty_circle_elsewhere():
    """X1-7."""
    assert Scenario(player("guesthouse", "corn")).play("role trader").asks == "P2 role"


@pytest.mark.parametrize(
    ("role", "questions"),
    [
        ("settler", ["P1 settler", "P2 guest", "P2 settler", "P3 settler", "P4 settler"]),
        ("builder", ["P1 builder", "P2 guest"]),
        ("craftsman", ["P2 guest"]),
        ("trader", ["P1 trader", "P2 guest"]),
        ("captain", ["P1 captain", "P2 guest", "P1 captain", "P2 guest"]),
        ("prospector", []),
        ("mayor", ["P2 mayor", "P2 mayor"]),
    ],
)
def test_the_times_at_which_guests_may_move(role, questions):
    """X1-7, R-14. The captain's second question comes before storage."""
    table = Scenario(
        player(goods={"corn": 1, "sugar": 1}), {**HOST, "island": {"corn": 2}}, seats=4
    )
    table.play(f"role {role}")
    asked = []
    while table.decision != "role":
        asked.append(table.asks)
        table.play(table.legal[-1])
    assert asked == questions


def test_a_full_island_has_no_settler_turn_for_guests_to_precede():
    """X1-7, SET-1."""
    table = Scenario(player("guesthouse", island={"indigo": 12})).play("role settler")
    assert table.asks == "P2 settler"


def test_a_guest_can_double_the_prospector():
    """X1-7."""
    table = Scenario(player("guesthouse", empty=["library"]), seats=4)
    assert table.play("role prospector", "guest library").p1.doubloons == 2


def test_a_guest_can_open_a_warehouse_after_loading():
    """X1-7."""
    owner = player("guesthouse", empty=["small-warehouse"], goods={"coffee": 3})
    table = Scenario(owner, ships=ships(corn=1, indigo=1, sugar=1))
    assert table.play("role captain", "pass", "guest small-warehouse").p1.goods["coffee"] == 3


def test_a_guest_moves_before_the_lighthouse_pays():
    """X2-10."""
    table = Scenario(player("guesthouse", empty=["lighthouse"]))
    assert table.play("role captain", "guest lighthouse").p1.doubloons == 1


def test_as_a_mayor_phase_opens_only_a_villa_and_the_choosers_library_take_guests():
    """X1-7."""
    owner = player(colonists={"guesthouse": 2}, empty=["library", "villa", "harbor"])
    table = Scenario(owner, owner).play("role mayor")
    assert table.legal == ["guest library", "guest villa", "pass"]
    assert table.play("guest library", "pass").legal == ["guest villa", "pass"]
    table.play("P2: guest villa")
    assert (table.workers, table.p2.nobles) == ([4, 3, 0], {"san-juan": 1})


def test_guests_move_in_seat_order_before_the_scoring():
    """X1-7."""
    owner = player("guesthouse", empty=["residence"])
    taken = ["settler", "trader", "mayor"]
    table = Scenario(owner, {}, HOST, seats=4, governor=2, taken=taken, ending=["vp"])
    table.play("P2: role prospector", "P1: guest residence")
    assert (table.over, table.asks) == (False, "P3 guest")
    assert (table.play("pass").over, table.scores[0]) == (True, 2 + 4 + 4)
