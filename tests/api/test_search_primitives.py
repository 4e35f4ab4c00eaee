"""`playout`, `evaluate`, `key` and `placements`, and playing several moves in one call."""

import json
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from support.bot_games import play, random_decisions

from pr_cli import Game, IllegalMove, Rules
from pr_cli.api.game import game_as_seen
from pr_cli.api.position.key import key_of
from pr_cli.core.visibility import EVERYONE

EVERYTHING = Rules("black-market,forest-house,guesthouse,small-wharf,library", nobles=True)
MODES = [Rules(), Rules("draft", balanced=True), EVERYTHING, Rules("random", nobles=True)]


def played(game, *arguments, **options):
    game = game.copy()
    game.playout(*arguments, **options)
    return game


@pytest.mark.parametrize("seed", range(8))
def test_a_greedy_playout_makes_the_moves_of_greedy(seed):
    players, rules = 2 + seed // 2, MODES[seed % 4]
    game = played(Game(players, seed, rules), policy="greedy")
    assert game.position() == play(["greedy"] * players, seed, rules).position()


@pytest.mark.parametrize("policy", ["random", "greedy"])
def test_a_playout_stops_where_a_round_begins_and_can_go_on_from_there(policy):
    start = Game(4, 1)
    start.play("role settler")
    stopped = played(start, policy=policy, rounds=3)
    assert (stopped.round, stopped.decision, stopped.view(0).taken) == (4, "role", ())
    assert played(stopped, policy=policy).position() == played(start, policy=policy).position()
    assert played(start, policy=policy, rounds=0).position() == start.position()
    assert played(start, policy=policy, rounds=10**30).over


def test_epsilon_is_the_share_of_random_moves():
    start = Game(4, 1)
    start.play(["role builder", "pass", "pass", "pass", "pass", "role trader", "role prospector"])
    usual = played(start, policy="greedy", rounds=1).view(0).roles
    others = sum(
        played(start, seed, policy="greedy", epsilon=np.float32(0.4), rounds=1).view(0).roles
        != usual
        for seed in range(500)
    )
    assert 120 < others < 180  # 500 times 0.4, of which three roles in four are not greedy's
    assert played(start, 5, policy="greedy", epsilon=1).position() == played(start, 5).position()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        *[({"policy": bad}, "policy is 'random' or 'greedy'") for bad in ("best", None, [])],
        *[({"epsilon": bad}, "from 0 to 1") for bad in (-0.1, 2, "0", None, float("nan"))],
        *[({"rounds": bad}, "rounds is a whole number") for bad in (-1, 1.0, "1", True)],
    ],
)
def test_a_bad_playout_is_refused_and_changes_nothing(options, message):
    game = Game(3, 1)
    with pytest.raises(ValueError, match=message):
        game.playout(9, **options)
    assert played(game).position() == played(Game(3, 1)).position()


def test_the_chances_add_up_and_favour_a_seat_that_is_far_ahead():
    for leader in range(3):
        players = [{"vp": 30 if seat == leader else 5} for seat in range(3)]
        chances = Game.from_position({"round": 12, "players": players}).evaluate()
        assert sum(chances) == pytest.approx(1)
        assert chances[leader] > 0.6


def test_after_the_end_the_winners_share_the_chances():
    players = [{"vp": 5}, {}, {"vp": 5}]
    game = Game.from_position({"ending": ["vp"], "over": True, "players": players})
    assert game.evaluate() == [0.5, 0, 0.5]


def test_the_chances_owe_nothing_to_the_stack_nor_to_what_was_evaluated_before():
    games = [game.copy() for game in random_decisions(3, 1, EVERYTHING, every=60)]
    expected = [game.evaluate() for game in games]
    samples = [game.view(game.seat).sample(7) for game in reversed(games)]
    with ThreadPoolExecutor(2) as threads:
        assert list(threads.map(Game.evaluate, samples)) == expected[::-1]


def unordered(game):
    position = game.position()
    return json.dumps({**position, "stack": sorted(position["stack"])})


@pytest.mark.parametrize("seed", range(4))
def test_keys_are_equal_exactly_where_positions_are(seed):
    pairs = set()
    for game in random_decisions(2 + seed, seed, MODES[seed], every=8):
        near = [Game.from_position(game.position()), game.view(game.seat).sample(1), game]
        for move in game.legal + game.switches[:1]:
            near.append(game.copy())
            near[-1].play(move)
        pairs |= {(each.key(), unordered(each)) for each in near}
    keys, positions = zip(*pairs, strict=True)
    assert len(set(keys)) == len(set(positions)) == len(pairs) > 100


def test_two_orders_of_the_same_placements_give_one_key():
    owner = {"island": dict.fromkeys(["corn", "indigo", "sugar", "coffee", "quarry"], 1)}
    first = Game.from_position({"players": [owner, {}], "colonist_ship": 4}, seed=1)
    second = first.copy()
    first.play(["role mayor", "place corn", "place sugar"])
    second.play(["role mayor", "place sugar", "place corn"])
    assert first.decision == "mayor"
    assert {first.key()} == {second.key()}


@pytest.mark.parametrize(
    "change",
    [
        *[{"rules": {flag: True}} for flag in ("balanced", "open_scores")],
        {"rules": {"house": {"bid.P1": 0.25}}},
        {"format": 1},
        {"round": 2},
        {"governor": 1},
        {"ending": ["vp"]},
        {"mayor_off": [1]},
        {"library_spent": [1]},
        {"roles": {"mayor": 256}},
        {"players": [{"doubloons": 256}, {"city": ["library"]}]},
    ],
    ids=str,
)
def test_one_difference_gives_another_key(change):
    rules = {"buildings": ["library"]}
    position = {"format": 2, "players": [{}, {"city": ["library"]}], "face_up": ["corn"] * 3}
    changed = {**position, **change, "rules": rules | change.get("rules", {})}
    usual = Game.from_position({**position, "rules": rules})
    assert Game.from_position(changed).key() != usual.key()


@pytest.mark.parametrize(
    "field",
    """colonists nobles chips quarries colonist_ship noble_ship role chooser seat drawn buying owed
    paid_with kinds small_wharf_load idle_turns first_turns chooser_has_loaded""".split(),  # noqa: SIM905
)
def test_the_key_has_each_figure_of_a_phase_even_if_it_seldom_differs_alone(field):
    game = Game(3, 1)
    game.play("role settler")
    state = game_as_seen(game, EVERYONE)
    value = getattr(state, field)
    setattr(state, field, not value if isinstance(value, bool) else value + 1)
    assert key_of(state) != game.key()


@pytest.mark.parametrize("rules", [Rules(), EVERYTHING], ids=["base", "nobles"])
def test_each_placement_ends_the_seats_turn_in_a_position_of_its_own(rules):
    counts = set()
    for game in random_decisions(3, 2, rules, every=12):
        placements = game.placements(3)
        assert bool(placements) == (game.decision == "mayor")
        assert game.placements(1) == placements[:1]
        keys = set()
        for placement in placements:
            whole, singly = game.copy(), game.copy()
            whole.play(placement)
            for move in placement:
                assert (singly.seat, singly.decision) == (game.seat, "mayor")
                singly.play(move)
            assert (whole.seat, whole.decision) != (game.seat, "mayor")
            assert whole.key() == singly.key()
            keys.add(whole.key())
        assert len(keys) == len(placements)
        counts.add(len(placements))
    assert {0, 3} <= counts <= {0, 1, 2, 3}


def test_the_best_placement_puts_workers_where_they_make_something():
    owner = {"island": {"coffee": 1, "sugar": 3, "tobacco": 2}, "city": ["coffee-roaster"]}
    game = Game.from_position({"players": [owner, {}], "colonist_ship": 2}, seed=1)
    game.play("role mayor")
    assert game.placements(5) == [("place coffee", "place coffee-roaster")]


@pytest.mark.parametrize("limit", [0, -1, 2.0, None, True])
def test_a_limit_is_a_whole_number_above_zero(limit):
    with pytest.raises(ValueError, match="limit is a whole number from 1 up"):
        Game().placements(limit)


@pytest.mark.parametrize("last", ["build wharf", ["pass"], None])
def test_several_moves_are_played_whole_or_not_at_all(last):
    game = Game(3, 1)
    view = game.view(0)
    with pytest.raises(IllegalMove):
        game.play(("role settler", "pass", "pass", "pass", last))
    assert played(game).position() == played(Game(3, 1)).position()
    game.play(["role settler", "pass"])
    assert (view.taken, len(game.view(0).taken)) == ((), 1)
