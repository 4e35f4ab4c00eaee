"""`vector_env` is held against Gymnasium's `SyncVectorEnv` over `gym_env`, and against `Game`."""

import copy
import gc
import pickle
import random
import tracemalloc
from functools import partial

import gymnasium
import numpy as np
import pytest
from gymnasium.vector import AutoresetMode, SyncVectorEnv
from gymnasium.wrappers.vector import NormalizeObservation, RecordEpisodeStatistics

from pr_cli import Game, IllegalMove, Rules
from pr_cli.api.seeds import derived_seed
from pr_cli.env import ACTIONS, encode, gym_env, vector_env

EVERYTHING = Rules("draft", nobles=True, house={"bid.P1": 0.5})
PASS, WHARF = ACTIONS.index("pass"), ACTIONS.index("build wharf")


def drawn_actions(masks, rng):
    return (masks * (1 + rng.random(masks.shape))).argmax(1)


def assert_same(ours, theirs):
    if isinstance(theirs, dict):
        assert ours.keys() - {"seat", "_seat"} == theirs.keys()
        ours, theirs = [ours[key] for key in theirs], list(theirs.values())
    if isinstance(theirs, list | tuple) or getattr(theirs, "dtype", None) == np.object_:
        for pair in zip(ours, theirs, strict=True):
            assert_same(*pair)
    else:
        assert np.array_equal(ours, theirs)
        assert np.asarray(ours).dtype == np.asarray(theirs).dtype


@pytest.mark.parametrize("mode", AutoresetMode)
@pytest.mark.parametrize(
    "settings",
    [
        {},
        {"opponents": ["random", lambda view: random.choice(view.legal)], "rules": EVERYTHING},
        {"opponents": ["champion@playouts=1"], "seat": 1},
    ],
    ids=["greedy", "chance", "champion"],
)
def test_it_gives_what_gymnasiums_own_gives(mode, settings):
    ours = vector_env(3, **settings, autoreset_mode=mode)
    theirs = SyncVectorEnv([partial(gym_env, **settings)] * 3, autoreset_mode=mode)
    assert ours.metadata["autoreset_mode"] is mode
    assert (ours.observation_space, ours.action_space) == (
        theirs.observation_space,
        theirs.action_space,
    )
    got = ours.reset(seed=4)
    assert_same(got, theirs.reset(seed=4))
    rng, steps, scored = np.random.default_rng(1), 0, 0
    while scored < 4:
        actions, steps = drawn_actions(got[-1]["action_mask"], rng), steps + 1
        actions[0] = WHARF if steps == 5 else actions[0]
        got, expected = ours.step(actions), theirs.step(actions)
        masks, ended = expected[-1]["action_mask"], expected[2]
        masks[~masks.any(1), PASS] = 1
        assert_same(got, expected)
        assert ended[0] or steps != 5
        scored += ended.sum()
        if mode is AutoresetMode.DISABLED and ended.any():
            with pytest.raises(gymnasium.error.ResetNeeded):
                ours.step(actions)
            got = ours.reset(options={"reset_mask": ended})
            assert_same(got[0], theirs.reset(options={"reset_mask": ended})[0])


@pytest.mark.parametrize(("players", "rules"), [(2, EVERYTHING), (5, None)])
def test_with_no_opponents_the_learner_plays_every_seat_of_the_seeds_games(players, rules):
    table, rng = vector_env(2, None, rules, players=players), np.random.default_rng(1)
    games = [Game(players, seed, rules) for seed in (7, 3)]
    observations, info = table.reset(seed=[7, 3])
    while 7 in [game.seed for game in games]:
        actions = drawn_actions(info["action_mask"], rng)
        for game, cells, mask, seat in zip(
            games, observations, info["action_mask"], info["seat"], strict=True
        ):
            assert game.over or seat == game.seat
            assert np.array_equal(cells, encode(game.view(seat)))
            assert [ACTIONS[at] for at in np.flatnonzero(mask)] == (game.legal or ["pass"])
        observations, rewards, terminated, _, info = table.step(actions)
        for at, game in enumerate(games):
            if game.over:
                games[at] = Game(players, derived_seed("episode", game.seed), rules)
                continue
            mover = game.seat
            game.play(ACTIONS[actions[at]])
            assert terminated[at] == game.over
            if game.over:
                assert info["rewards"][at].tolist() == game.evaluate()
                assert (info["seat"][at], rewards[at]) == (mover, game.evaluate()[mover])
                assert info["score"][at] == game.scores[mover]


def at_random(view):
    return random.choice(view.legal)


@pytest.mark.parametrize("opponents", [None, ["greedy"], ["builder", at_random]])
@pytest.mark.parametrize("copied", [copy.deepcopy, lambda it: pickle.loads(pickle.dumps(it))])
def test_a_copy_or_a_pickle_goes_on_alike(opponents, copied):
    table, rng = copied(vector_env(2, opponents)), np.random.default_rng(1)
    *_, info = table.reset(seed=1)
    for step in range(12):
        actions = drawn_actions(info["action_mask"], rng)
        actions[0] = WHARF if step == 5 else actions[0]  # so that one is copied when it has ended
        twin = copied(table)
        *arrays, info = table.step(actions)
        np.testing.assert_equal(twin.step(actions), (*arrays, info))


def test_what_it_has_returned_is_the_callers_to_keep_and_change():
    table = vector_env(2, None)
    observations, info = table.reset(seed=1)
    kept = [observations, info["action_mask"], info["seat"]]
    before = [each.copy() for each in kept]
    table.step(info["action_mask"].argmax(1))
    assert_same(kept, before)
    assert all(each.flags.writeable for each in kept)


@pytest.mark.parametrize("opponents", [None, ["greedy"], ["random"]])
def test_steps_leave_no_memory_behind(opponents):
    def held_after_steps():
        table.reset(seed=1)
        for _ in range(20):
            table.step(np.zeros(table.num_envs, int))
            single.reset(seed=1)
        gc.collect()
        return tracemalloc.get_traced_memory()[0]

    table, single = vector_env(64, opponents), gym_env(["greedy"])
    tracemalloc.start()
    try:
        assert -held_after_steps() + held_after_steps() < 8_000  # the actions are 10,000 bytes
    finally:
        tracemalloc.stop()


def test_every_game_can_start_at_a_position():
    game, table = Game(4, 2), vector_env(2)
    game.playout(rounds=5)
    observations, info = table.reset(options={"position": game.position()})
    assert info["seat"].tolist() == [game.seat] * 2
    assert np.array_equal(observations, [encode(game.view(game.seat))] * 2)


def test_gymnasium_makes_it_by_the_id_and_its_wrappers_take_it():
    made = gymnasium.make_vec("PuertoRico-v0", 2, opponents=["random"])
    assert isinstance(made, vector_env)
    table = NormalizeObservation(RecordEpisodeStatistics(made))
    (_, info), steps = table.reset(seed=1), 0
    while "episode" not in info:
        *_, info = table.step(info["action_mask"].argmax(1).tolist())
        steps += 1
    assert info["episode"]["l"].max() == steps


@pytest.mark.parametrize("actions", [[0], [0, 478], [-1, 0], [0.0, 0.0], [[0, 0]], None, "00"])
def test_bad_actions_are_refused_and_change_nothing(actions):
    table, twin = vector_env(2, None), vector_env(2, None)
    table.reset(seed=1), twin.reset(seed=1)
    with pytest.raises(IllegalMove, match="whole number"):
        table.step(actions)
    assert np.array_equal(table.step([1, 2])[0], twin.step([1, 2])[0])


def test_a_refused_position_leaves_the_games_under_way():
    table, twin = vector_env(2, None), vector_env(2, None)
    table.reset(seed=1), twin.reset(seed=1)
    with pytest.raises(ValueError, match="has 3 players"):
        table.reset(options={"position": Game(3).position()})
    assert np.array_equal(table.step([1, 2])[0], twin.step([1, 2])[0])


def test_it_needs_a_reset_at_first_and_after_an_opponents_exception():
    table = vector_env(2, [lambda view: 1 / 0], seat=0)
    with pytest.raises(gymnasium.error.ResetNeeded):
        table.step([0, 0])
    table.reset()
    with pytest.raises(ZeroDivisionError):
        table.step([ACTIONS.index("role prospector")] * 2)
    with pytest.raises(gymnasium.error.ResetNeeded):
        table.step([0, 0])


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: vector_env(0), "num_envs is a whole number from 1"),
        (lambda: vector_env(2, players=3), "a game of 4, not of 3"),
        (lambda: vector_env(2, None, players=6), "2 to 5 players"),
        (lambda: vector_env(2, None, seat=0), "seat must be None"),
        (lambda: vector_env(2, "greedy"), "a list of 1 to 4 bots"),
        (lambda: vector_env(2, seat=4), "seats are 0 to 3"),
        (lambda: vector_env(2, autoreset_mode="never"), "one of 'NextStep', "),
        (lambda: vector_env(2).reset(seed=[1]), "one seed or 2"),
        (lambda: vector_env(2).reset(seed=-1), "a seed is"),
        (lambda: vector_env(2).reset(options={"reset_mask": [1, 0]}), "2 bools"),
    ],
)
def test_bad_settings_are_refused(make, message):
    with pytest.raises(ValueError, match=message):
        make()


@pytest.mark.parametrize("mode", AutoresetMode)
def test_make_vec_takes_gymnasiums_own_arguments(mode):
    make = partial(gymnasium.make_vec, "PuertoRico-v0", 2, max_episode_steps=3, render_mode="ansi")
    ours = make(autoreset_mode=mode)
    theirs = make(vectorization_mode="sync", vector_kwargs={"autoreset_mode": mode})
    got, rng, cut = ours.reset(seed=4), np.random.default_rng(1), 0
    assert_same(got, theirs.reset(seed=4))
    for step in range(12):
        assert_same(ours.call("action_masks"), theirs.call("action_masks"))
        assert ours.render() == theirs.render()
        actions = drawn_actions(got[-1]["action_mask"], rng)
        actions[0] = WHARF if step in (2, 5) else actions[0]
        got = ours.step(actions)
        assert_same(got, theirs.step(actions))
        cut += got[3].sum()
        if mode is AutoresetMode.DISABLED and (ended := got[2] | got[3]).any():
            got = ours.reset(options={"reset_mask": ended})
            theirs.reset(options={"reset_mask": ended})
    assert cut >= 4
    assert gymnasium.make_vec("PuertoRico-v0", 1, render_mode=None).render_mode is None


def test_a_seed_of_gymnasiums_own_length_seeds_the_games_and_np_random():
    ours, theirs, seed = vector_env(2), SyncVectorEnv([gym_env] * 2), 2**127 + 5
    assert_same(ours.reset(seed=seed), theirs.reset(seed=seed))
    assert ours.np_random_seed == seed
    assert ours.np_random.random() == np.random.default_rng(seed).random()
