"""The settler, with the forest-house and the hunting-lodge."""

import pytest
from support.invariants import census
from support.scenario import Scenario, player

ROW = ["corn", "corn", "sugar", "coffee"]
FULL_ISLAND = {"indigo": 6, "tobacco": 6}


def settling(*players, **keys):
    return Scenario(*players, **{"face_up": ROW, **keys}).play("role settler")


def test_each_picks_in_order_from_a_row_that_is_not_refilled():
    """SET-1, SET-3."""
    table = settling(governor=1)
    assert table.legal == ["plant corn", "plant sugar", "plant coffee", "plant quarry", "pass"]
    table.play("P2: plant sugar", "P3: plant corn")
    assert (table.turn, table.legal) == ("P1", ["plant corn", "plant coffee", "pass"])
    assert table.each("island") == [{}, {"sugar": 1}, {"corn": 1}]
    assert table.workers == [0, 0, 0]


def test_a_full_island_has_no_turn():
    """SET-1."""
    assert settling(player("hacienda", island=FULL_ISLAND)).asks == "P2 settler"


def test_the_hacienda_draws_the_top_tile_once_before_the_pick():
    """SET-2."""
    table = settling(player("hacienda"), stack=["tobacco", "indigo"]).play("draw")
    assert (table.p1.island, table.turn, table.legal[0]) == ({"tobacco": 1}, "P1", "plant corn")
    assert settling(player("hacienda")).play("plant corn").asks == "P2 settler"


def test_the_hacienda_remakes_an_empty_stack():
    """SET-2, SET-6."""
    table = settling(player("hacienda"), stack=[], discard=["indigo"] * 3).play("draw")
    assert (table.p1.island, table.unseen["indigo"], table.discard) == ({"indigo": 1}, 2, ())
    assert "draw" not in settling(player("hacienda"), stack=[]).legal


def test_quarries_run_out():
    """SET-3. A chooser with a hut still takes one tile."""
    owner = player("construction-hut")
    table = settling(owner, owner, supply={"quarries": 1}).play("plant quarry")
    assert (table.turn, table.supply.quarries, table.face_up) == ("P2", 0, tuple(ROW))
    assert "plant quarry" not in table.legal


def test_the_hospice_gives_nothing_without_a_pick():
    """SET-4."""
    table = settling(player("hacienda", "hospice")).play("draw", "pass")
    assert table.workers[0] == 2


def test_the_hospice_gives_nothing_once_supply_and_ship_are_empty():
    """SET-4."""
    table = settling(player("hospice"), supply={"colonists": 0}, colonist_ship=0)
    assert (table.play("plant corn").workers[0], table.colonist_ship) == (1, 0)


def test_the_rest_of_the_row_is_discarded_and_a_new_one_turned_up():
    """SET-5."""
    table = settling(stack=["tobacco"] * 4 + ["indigo"]).play("plant corn", "pass", "pass")
    assert (table.discard, table.face_up) == (("corn", "sugar", "coffee"), ("tobacco",) * 4)


def test_the_row_stays_short_when_tiles_lack():
    """SET-6."""
    table = settling(stack=["indigo"]).play("plant corn", "plant corn", "plant sugar")
    assert (table.face_up, table.discard) == (("indigo", "coffee"), ())


def test_with_no_tile_left_nobody_is_asked():
    """SET-6."""
    assert settling(face_up=[], stack=[], supply={"quarries": 0}).asks == "P2 role"


def test_a_forest_is_a_face_up_plantation_turned_over():
    """X1-2, R-16."""
    table = settling(player("forest-house"))
    assert [move.tile for move in table.legal if move.verb == "forest"] == ROW[1:]
    table.play("forest coffee")
    assert (table.p1.island, table.face_up, table.discard) == ({"forest": 1}, tuple(ROW[:3]), ())


@pytest.mark.parametrize(
    ("move", "tile"), [("plant indigo", "indigo"), ("forest indigo", "forest")]
)
def test_a_drawn_tile_is_seen_before_it_is_laid(move, tile):
    """X1-2."""
    table = settling(player("forest-house", "hacienda", "hospice"), stack=["indigo"]).play("draw")
    before = census(table.position())
    assert (table.decision, table.legal) == ("forest", ["plant indigo", "forest indigo"])
    assert (table.play(move).p1.island, table.asks) == ({tile: 1}, "P1 settler")
    assert table.workers[0] == 3
    assert census(table.position()) == before


def test_the_hospices_colonist_for_a_forest_goes_to_san_juan():
    """X1-2."""
    table = settling(player("forest-house", "hospice")).play("forest corn")
    assert table.p1.colonists["san-juan"] == 1


def test_lodges_act_in_order_after_the_library_and_before_the_new_row():
    """SET-5, X2-8."""
    hunter = player("hunting-lodge", island={"indigo": 1, "quarry": 1, "forest": 1})
    table = settling(hunter, player("library"), hunter, governor=1)
    table.play("pass", "pass", "pass", "P2: plant corn")
    assert table.asks == "P3 hunting-lodge"
    assert table.legal == ["discard indigo", "discard forest", "pass"]
    table.play("discard indigo")
    assert (table.asks, table.face_up) == ("P1 hunting-lodge", tuple(ROW[1:]))


@pytest.mark.parametrize(("others", "chips"), [((2, 2), 2), ((2, 1), 0), ((0, 2), 0)])
def test_a_noble_in_the_lodge_needs_strictly_the_emptiest_island(others, chips):
    """X2-8. The tile just settled counts."""
    rivals = [player(island={"indigo": tiles}) for tiles in others]
    table = settling(player(nobles={"hunting-lodge": 1}), *rivals)
    table.play("plant corn", "pass", "pass")
    assert (table.p1.vp, table.asks) == (chips, "P2 role")


@pytest.mark.parametrize(
    ("empty", "colonists", "in_san_juan"), [(1, 1, (0, 0)), (0, 1, (1, 0)), (0, 0, (0, 1))]
)
def test_the_least_staffed_tile_is_discarded(empty, colonists, in_san_juan):
    """X2-9."""
    staff = {"colonists": {"indigo": colonists}, "nobles": {"indigo": 1}}
    table = settling(player("hunting-lodge", island={"indigo": empty}, **staff))
    table.play("pass", "pass", "pass", "discard indigo")
    assert (table.p1.colonists["san-juan"], table.p1.nobles["san-juan"]) == in_san_juan
    assert (table.p1.island["indigo"], table.discard.count("indigo")) == (empty + colonists, 1)


def test_a_colonist_in_the_lodge_earns_no_chips():
    """X2-8, X2-5."""
    table = settling(player("hunting-lodge"), player("corn"), player("corn"))
    assert (table.play("pass", "pass", "pass").asks, table.p1.vp) == ("P2 role", 0)


def test_a_discarded_forest_leaves_the_game():
    """X2-9."""
    table = settling(player("hunting-lodge", island={"forest": 1}))
    table.play("pass", "pass", "pass", "discard forest")
    assert (table.p1.island, table.discard) == ({}, tuple(ROW))
