"""What a hand-written position may leave out, and how it may be spelled."""

import pytest
from support.invariants import check_components
from support.scenario import ELEVEN_SPACES, GOODS, Scenario, player

from pr_cli import Game, Rules


def read(seed=1, **keys):
    return Game.from_position({"players": [{}, {}, {}], **keys}, seed).position()


@pytest.mark.parametrize("nobles", [False, True])
@pytest.mark.parametrize("players", [2, 3, 4, 5])
def test_missing_keys_take_their_set_up_value(players, nobles):
    new = Game(players, 1, Rules(nobles=nobles)).position()
    bare = read(players=[{}] * players, rules={"nobles": nobles}, format=2)
    assert {key for key in new if new[key] != bare[key]} <= {"players", "stack", "face_up"}
    assert bare["players"][0] == {
        "doubloons": 0,
        "vp": 0,
        "goods": dict.fromkeys(GOODS, 0),
        "island": {},
        "city": [],
        "off": [],
        "colonists": {},
        "nobles": {},
    }


def test_supplies_and_tiles_are_what_the_rest_leaves_over():
    owner = player("harbor", "quarry", "corn", vp=9, goods={"corn": 3}, island={"forest": 2})
    cargo = [{"size": 4, "good": "corn", "load": 2}]
    position = read(players=[owner, {}, {}], ships=cargo, trading_house=["corn"], discard=["sugar"])
    supply = position["supply"]
    assert (supply["colonists"], supply["vp"], supply["quarries"]) == (52, 66, 7)
    assert (supply["goods"]["corn"], supply["buildings"]["harbor"]) == (4, 1)
    assert (len(position["face_up"]), len(position["stack"])) == (4, 42)
    check_components(position)


def test_a_stated_figure_may_be_smaller_with_the_rest_out_of_the_game():
    position = read(supply={"colonists": 2, "goods": {"corn": 0}}, stack=["coffee", "corn"])
    assert (position["supply"]["colonists"], position["supply"]["goods"]["corn"]) == (2, 0)
    assert (position["stack"], len(position["face_up"])) == (["coffee", "corn"], 4)


@pytest.mark.parametrize("keys", [{}, {"unseen": {"corn": 9, "sugar": 9}}])
def test_the_seed_shuffles_what_is_left_open(keys):
    assert read(1, **keys) == read(1, **keys)
    assert read(1, **keys)["stack"] != read(2, **keys)["stack"]


def test_a_full_city_and_an_empty_chip_supply_add_their_endings():
    owner = player("harbor", empty=ELEVEN_SPACES, vp=80)
    assert read(players=[owner, {}, {}], ending=["colonists"])["ending"] == [
        "colonists",
        "vp",
        "city",
    ]


def test_keys_and_ids_are_read_in_any_spelling_and_null_is_missing():
    clean = {"city": ["small-market"], "colonists": {"san-juan": 1}, "doubloons": 2}
    typed = {"City": ["Small Market"], "colonists": {"San_Juan": 1}, "doubloons": 2.0, "off": None}
    position = read(players=[clean, {}], trading_house=["corn"])
    assert read(players=[typed, None], **{"Trading House": [" CORN"]}) == position


def test_the_position_given_is_not_changed_or_kept():
    data = {"players": [{"goods": {"corn": 1}}, {}]}
    game = Game.from_position(data)
    game.playout()
    assert data == {"players": [{"goods": {"corn": 1}}, {}]}


def test_a_views_position_reads_with_the_hidden_chips_shared_out():
    table = Scenario(player(vp=4), player(vp=10), player(vp=1))
    position = Game.from_position(table.view(0).position()).position()
    assert [owner["vp"] for owner in position["players"]] == [4, 5, 6]
    assert sorted(position["stack"]) == sorted(table.position()["stack"])


def test_the_roles_taken_say_who_chooses():
    assert Scenario(governor=2, taken=["mayor", "trader"]).asks == "P2 role"
    table = Scenario(taken=["mayor", "trader", "captain"])
    assert (table.round, table.asks, table.taken) == (2, "P2 role", ())


@pytest.mark.parametrize(
    "role", ["settler", "mayor", "builder", "craftsman", "trader", "captain", "prospector"]
)
def test_a_phase_with_no_step_starts_as_if_its_role_had_just_been_taken(role):
    owners = [player("union-hall", "corn", goods={"corn": 2}, island={"sugar": 3})] * 2
    taken = Scenario(*owners, seats=4, governor=3).play(f"role {role}")
    assert (
        Scenario(*owners, seats=4, governor=3, phase={"role": role}).position() == taken.position()
    )


def test_a_phase_may_name_the_buildings_already_used():
    phase = {"role": "settler", "chooser": 0, "used": [["hacienda"], [], []]}
    assert "draw" not in Scenario(player("hacienda"), phase=phase).legal


@pytest.mark.parametrize("step", [{}, {"step": "draft"}])
def test_the_picks_so_far_say_who_drafts(step):
    phase = {"drafted": ["library", "statue"], **step}
    assert Scenario(rules={"buildings": "draft"}, phase=phase).asks == "P3 draft"


def test_the_rules_list_the_buildings_once_they_are_known():
    game = Game(3, 1, Rules("draft"))
    while game.decision == "draft":
        assert game.position()["rules"]["buildings"] == "draft"
        game.play(game.legal[-1])
    assert len(game.position()["rules"]["buildings"]) == 17
    assert len(read(rules={"buildings": "random"})["rules"]["buildings"]) == 17
