"""`View`: what a seat may know, and nothing more."""

import copy
import pickle

import pytest
from support.invariants import new_game
from support.scenario import Scenario, player

from pr_cli import Game, Rules
from pr_cli.api.game import record


def as_data(value):
    """A view's attribute in the form that a position gives it."""
    if hasattr(value, "_asdict"):
        return as_data(value._asdict())
    if isinstance(value, dict):
        return {key: as_data(item) for key, item in value.items()}
    return [as_data(item) for item in value] if isinstance(value, tuple) else value


def midgame(moves=150):
    game = new_game(3, Rules("random", nobles=True), 4, rich=True)
    for move in range(moves):
        game.play(game.legal[move % len(game.legal)])
    return game


@pytest.mark.parametrize("moves", [0, 101, 150])
def test_every_key_of_the_position_is_an_attribute(moves):
    """HID-2."""
    view = midgame(moves).view(1)
    data = view.position()
    for owner, stated in zip(view.players, data.pop("players"), strict=True):
        assert {key: as_data(getattr(owner, key)) for key in stated} == stated
    assert view.rules == Rules(**data.pop("rules"))
    phase = data.pop("phase", None)
    assert as_data(view.phase) == (phase and {k: phase[k] for k in ("role", "chooser", "used")})
    assert {key: as_data(getattr(view, key)) for key in data} == data
    assert view.me is view.players[1]


def test_the_others_chips_are_secret_until_the_end():
    """HID-1. A customs-house would give them away, so its bonus is hidden with them."""
    owners = player(vp=3), player("customs-house", vp=17)
    view = Scenario(*owners).view(0)
    assert [owner.vp for owner in view.players] == [3, None, None]
    assert (view.score(0), view.score(1), view.score()) == (3, 4, 3)
    assert "17" not in repr(view.players[1])
    for keys in ({"rules": {"open_scores": True}}, {"over": True, "ending": ["vp"]}):
        view = Scenario(*owners, **keys).view(0)
        assert (view.players[1].vp, view.score(1)) == (17, 25)


def test_neither_a_view_nor_its_sample_depends_on_the_order_of_the_stack():
    """HID-1."""
    position = midgame().position()
    other = {**position, "stack": position["stack"][::-1]}
    assert other != position
    views = Game.from_position(position, 1).view(0), Game.from_position(other, 2).view(0)
    assert views[0].position() == views[1].position()
    samples = [view.sample(9) for view in views]
    assert samples[0].position() == samples[1].position()
    for sample in samples:
        sample.playout()
    assert samples[0].position() == samples[1].position()
    assert not hasattr(views[0], "stack") and not hasattr(views[0], "seed")


def test_a_sample_differs_from_the_game_only_in_the_order_of_the_stack():
    game = midgame()
    view, real = game.view(game.seat), game.position()
    first, second = view.sample(), view.sample()
    assert len({tuple(each.position()["stack"]) for each in (game, first, second)}) == 3
    assert first.position() | {"stack": real["stack"]} == real
    assert sorted(first.position()["stack"]) == sorted(real["stack"])
    first.playout()
    assert view.legal == game.legal == second.legal


def test_a_kept_view_shows_its_own_moment():
    game = midgame()
    kept, expected = game.view(game.seat), game.view(game.seat)
    then = expected.position(), expected.legal, expected.history, expected.me.colonists
    game.playout()
    assert (kept.position(), kept.legal, kept.history, kept.me.colonists) == then


def test_only_the_seat_that_decides_sees_the_question():
    game = Scenario(player("harbor"), player("wharf")).game
    assert (game.view(0).decision, game.view(0).switches) == ("role", ["off harbor"])
    assert (game.view(1).decision, game.view(1).legal, game.view(1).switches) == (None, [], [])


@pytest.mark.parametrize(
    "change",
    [
        lambda view: setattr(view, "round", 2),
        lambda view: setattr(view.me, "doubloons", 99),
        lambda view: view.me.goods.update(corn=9),
        lambda view: view.me.island.pop("indigo"),
        lambda view: view.supply.goods.__setitem__("corn", 0),
        lambda view: view.buildings.__setitem__("harbor", None),
        lambda view: view.me.city.append("harbor"),
        lambda view: setattr(view.ships[0], "load", 1),
    ],
)
def test_a_view_is_read_only(change):
    with pytest.raises((AttributeError, TypeError)):
        change(Game(seed=1).view(0))


def test_counts_give_zero_for_a_missing_id_and_can_be_copied():
    island = Game(seed=1).view(0).me.island
    assert (island["coffee"], "coffee" in island) == (0, False)
    assert copy.deepcopy(island) == pickle.loads(pickle.dumps(island)) == {"indigo": 1}


def test_counts_refuse_a_key_that_is_no_id_and_name_the_nearest():
    view = Game(3, 1).view(0)
    for counts, key, meant in [
        (view.me.goods, "cofee", "coffee"),
        (view.me.colonists, "small_market", "small-market"),
        (view.supply.buildings, "Harbor", "harbor"),
        (pickle.loads(pickle.dumps(view.roles)), "bilder", "builder"),
    ]:
        with pytest.raises(KeyError, match=f"unknown id '{key}'; did you mean '{meant}'"):
            counts[key]
        assert (counts.get(key), counts.get(key, 7), key in counts) == (None, 7, False)
    assert view.roles["prospector-2"] == view.supply.buildings["library"] == 0
    assert view.me.nobles["san-juan"] == view.me.goods[Game(3, 1).legal[0].good] == 0


def test_prices_are_those_of_the_moment_unless_chooser_is_given():
    def prices(role, seat, **chooser):
        game = Game.from_position({"players": [{"doubloons": 2, "goods": {"sugar": 1}}] * 3})
        if role:
            game.play(f"role {role}")
        view = game.view(seat)
        return view.price("indigo-plant", **chooser), view.sale_price("sugar", **chooser)

    assert (prices("builder", 0), prices("trader", 0)) == ((2, 2), (3, 3))
    assert prices("builder", 1) == prices("trader", 1) == prices(None, 0) == (3, 2)
    assert prices("builder", 0, chooser=False) == prices("trader", 0, chooser=False) == (3, 2)
    assert prices("builder", 1, chooser=True) == (2, 3)


def test_the_helpers_answer_for_the_viewer():
    seller = player("small-market", "quarry", colonists={"corn": 2})
    view = Scenario({}, seller).view(1)
    assert (view.price("harbor"), view.price("City Hall", chooser=True)) == (7, 8)
    assert (view.sale_price("coffee"), view.sale_price("corn", chooser=True)) == (5, 2)
    assert (view.output()["corn"], view.output(0)["corn"]) == (2, 0)
    with pytest.raises(ValueError, match=r"unknown building 'harbour'; did you mean 'harbor'\?"):
        view.price("harbour")
    with pytest.raises(ValueError, match="unknown good 'quarry'"):
        view.sale_price("quarry")
    with pytest.raises(ValueError, match="the seats are 0 to 2, not -1"):
        view.score(-1)


def test_a_draft_shows_the_buildings_on_offer():
    view = Game(3, 1, Rules("draft")).view(0)
    assert {move.building for move in view.legal} < view.buildings.keys()


def test_the_history_has_forced_moves_and_drawn_tiles():
    table = Scenario(player("hacienda"), stack=["sugar"], face_up=[])
    assert table.copy().view(0).history == ()
    record(table.game)
    table.play("role settler", "off hacienda", "on hacienda", "draw", "plant quarry")
    assert table.history == (
        (0, "role settler", False, None),
        (0, "off hacienda", False, None),
        (0, "on hacienda", False, None),
        (0, "draw", False, "sugar"),
        (0, "plant quarry", False, None),
        (1, "pass", True, None),
        (2, "pass", True, None),
    )


def test_each_seat_has_its_own_chance_which_runs_on_and_leaves_the_game_alone():
    game, twin = Game(seed=1), Game(seed=1)
    draws = [game.view(seat).rng.random() for seat in (0, 0, 1)]
    assert len({*draws, Game(seed=2).view(0).rng.random()}) == 4
    assert twin.view(1).rng.random() == draws[2]
    game.view(0).sample()
    game.playout()
    twin.playout()
    assert game.position() == twin.position()


def test_pickling_a_view_says_what_to_pickle_instead():
    view = Game(3, 1).view(0)
    for part in (view, view.me):
        with pytest.raises(TypeError, match=r"view\.position\(\) and view\.sample\(\) do"):
            pickle.dumps(part)


def test_prices_for_another_seat():
    """BLD-2, TRA-2."""
    rival = player("large-market", colonists={"quarry": 2}, doubloons=9)
    game = Scenario({}, rival)
    assert [game.price("harbor", seat=1), game.price("harbor", True, 1)] == [6, 5]
    assert [game.sale_price("sugar", seat=1), game.sale_price("sugar", True, 1)] == [4, 5]
    rivals_view = game.play("role builder").view(1)
    assert [rivals_view.price("harbor"), rivals_view.price("harbor", seat=0)] == [6, 7]
    with pytest.raises(ValueError, match="the seats are 0 to 2, not 3"):
        game.price("harbor", seat=3)


def test_what_a_seat_could_build():
    """BLD-1. The builder also has the privilege, and the doubloons on the role."""
    game = Scenario(player(empty=["small-market"]), {"doubloons": 1}, roles={"builder": 1})
    assert game.buildable() == ()
    assert game.buildable(seat=1) == ("small-indigo-plant", "small-market")
    as_builder = game.buildable(chooser=True)
    assert as_builder == ("small-indigo-plant", "small-sugar-mill", "hacienda", "construction-hut")
    assert game.play("role builder").buildable() == as_builder
    assert [move.building for move in game.legal[:-1]] == list(as_builder)


def test_neither_a_purchase_nor_a_bonus_gives_secret_chips_away():
    """HID-1."""
    game = Scenario({}, player("black-market", vp=17))
    assert (game.buildable(seat=1), game.bonus("customs-house", 1)) == ((), 0)
    assert game.view(1).buildable() and game.view(1).bonus("customs-house") == 4


def test_the_bonus_of_a_building_that_is_not_owned_yet():
    """SCO-2. The city-hall counts itself, once."""
    game = Scenario(player("harbor", "indigo-plant"), player("harbor", empty=["city-hall"]))
    assert [game.bonus(name) for name in ("city-hall", "guild-hall", "harbor")] == [2, 2, 0]
    assert game.bonus("city-hall", seat=1) == 2
    assert game.p1.city == ("indigo-plant", "harbor")


def test_free_spaces_empty_circles_and_jobs():
    """CRA-1. A barrel takes a plantation and a circle in a plant, but corn needs no plant."""
    island = {"corn": 1, "indigo": 4, "sugar": 1, "coffee": 1, "forest": 1}
    plants = ["small-indigo-plant", "indigo-plant", "sugar-mill", "tobacco-storage"]
    owner = player("fortress", empty=plants, island=island, colonists={"indigo": 1, "quarry": 1})
    me = Scenario(owner, in_play=["forest-house"]).me
    assert (me.free_island, me.free_city) == (2, 6)
    circles = dict(zip(plants, [1, 3, 3, 3], strict=True))
    assert me.empty_circles == {"corn": 1, "indigo": 4, "sugar": 1, "coffee": 1, **circles}
    assert me.jobs == (
        ("corn",),
        *[("indigo", "indigo-plant")] * 3,
        ("indigo", "small-indigo-plant"),
        ("sugar", "sugar-mill"),
        ("quarry",),
        ("fortress",),
    )


@pytest.mark.parametrize("show", [str, lambda thing: thing._repr_html_()], ids=["print", "html"])
def test_the_board_of_a_view_shows_no_secret(show):
    """HID-1."""
    one, other = (
        Scenario({"vp": 3}, {"vp": chips}, supply={"vp": 40}, face_up=["corn"], seed=chips).game
        for chips in (17, 18)
    )
    assert show(one.view(0)) == show(other.view(0))
    assert "Round 1: P1 to decide" in show(one.view(0))
    assert "17 VP in chips" in show(one.view(1)) and "17 VP in chips" in show(one)
