import copy
import pickle
import random

import gymnasium
import numpy as np
import pettingzoo
import pytest
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import api_test, render_test, seed_test
from support.commands import PYTHON, run_program

from pr_cli import Game, IllegalMove, Rules
from pr_cli.env import ACTIONS, encode, env, gym_env, vector_env

EVERYTHING = Rules("draft", nobles=True, balanced=True)


def allowed(mask):
    return [ACTIONS[action] for action in np.flatnonzero(mask)]


def episode(table, seed=None):
    """The last step's result, after random legal actions."""
    rng = random.Random(0)
    _, info = table.reset(seed=seed)
    while True:
        assert allowed(info["action_mask"]) == allowed(table.action_masks()) == table.game.legal
        assert table.game.seat == table.seat
        observation, reward, terminated, _, info = table.step(
            rng.choice(np.flatnonzero(info["action_mask"]))
        )
        assert np.array_equal(observation, encode(table.game.view(table.seat)))
        if terminated:
            assert not info["action_mask"].any()
            return reward, info
        assert reward == 0


# PettingZoo gives both warnings for any dictionary with a mask, but for its own games.
@pytest.mark.filterwarnings("ignore:Observation is not a NumPy array")
@pytest.mark.filterwarnings("ignore:Observation space for each agent probably")
@pytest.mark.parametrize(
    ("players", "rules"), [(2, None), (3, EVERYTHING), (4, None), (5, EVERYTHING)]
)
def test_pettingzoo_accepts_the_environment(players, rules):
    api_test(env(players=players, rules=rules), num_cycles=300)
    seed_test(lambda: env(players=players, rules=rules), num_cycles=20)


def test_pettingzoo_accepts_the_rendering():
    render_test(env)


def test_gymnasium_accepts_the_environment():
    check_env(gymnasium.make("PuertoRico-v0").unwrapped)


def test_the_ids_take_the_same_settings():
    single = gymnasium.make("pr_cli.env:PuertoRico-v0", opponents=["random"], rules=EVERYTHING)
    assert (single.unwrapped.game.players, single.unwrapped.game.rules) == (2, EVERYTHING)
    assert pettingzoo.make("aec", "puerto_rico-v0", players=3).possible_agents[-1] == "player_2"


def test_the_state_is_the_first_seats_observation_with_everyones_chips():
    position = {"players": [{"vp": 1}, {"vp": 2}, {"vp": 3}], "face_up": ["corn"] * 4}
    table = env(3)
    table.reset(options={"position": position})
    in_the_open = Game.from_position({**position, "rules": {"open_scores": True}})
    differences = np.flatnonzero(table.state() != encode(in_the_open.view(0)))
    assert differences.tolist() == [2]  # the rule itself
    assert table.state() in table.state_space


@pytest.mark.parametrize("make", [lambda: env(3), lambda: gym_env(["greedy"] * 2)])
def test_a_reset_can_start_at_a_position_for_one_game(make):
    table, game = make(), Game(3, 5, EVERYTHING)
    game.playout(rounds=6)
    table.reset(seed=1, options={"position": game.position()})
    assert table.game.position() == game.position()
    assert getattr(table, "seat", game.seat) == game.seat
    table.reset()
    assert (table.game.round, table.game.rules) == (1, Rules())


@pytest.mark.parametrize(
    ("position", "message"),
    [
        ({"players": [{}, {}]}, "has 2 players, and not 4"),
        ({"players": [{}] * 4, "ending": ["vp"], "over": True}, "a game that is over"),
        ({"players": [{"gold": 1}] * 4}, r"players\[0\]: unknown key"),
    ],
)
@pytest.mark.parametrize("make", [env, gym_env, lambda: vector_env(2)])
def test_a_position_that_does_not_fit_is_refused(make, position, message):
    with pytest.raises(ValueError, match=message):
        make().reset(options={"position": position})


@pytest.mark.parametrize("make", [gym_env, lambda **settings: vector_env(2, **settings)])
def test_a_position_must_leave_a_fixed_seat_a_decision(make):
    taken = ["settler", "mayor", "builder"]
    position = {"players": [{}] * 4, "ending": ["vp"], "taken": taken}
    with pytest.raises(ValueError, match="ends before seat 0 has a decision"):
        make(seat=0).reset(options={"position": position})


def test_an_episode_is_the_game_of_its_seed():
    table, game, rng = env(3, EVERYTHING), Game(3, 7, EVERYTHING), random.Random(1)
    table.reset(seed=7)
    while not game.over:
        observation, reward, *_ = table.last()
        assert (table.agent_selection, reward) == (f"player_{game.seat}", 0)
        assert allowed(observation["action_mask"]) == game.legal
        assert not table.observe(f"player_{(game.seat + 1) % 3}")["action_mask"].any()
        move = rng.choice(game.legal)
        game.play(move)
        table.step(ACTIONS.index(move))
    results = {}
    for agent in table.agent_iter():
        _, reward, terminated, _, info = table.last()
        results[agent] = (terminated, reward, info["score"])
        table.step(None)
    assert results == {
        f"player_{seat}": (True, game.winners == [seat], game.scores[seat]) for seat in range(3)
    }
    with pytest.raises(RuntimeError, match="call reset"):
        table.step(0)


def test_a_shared_win_is_a_shared_reward():
    table = env(3)
    players = [{"vp": 5, "doubloons": 1}, {}, {"vp": 5, "doubloons": 1}]
    position = {"ending": ["vp"], "taken": ["settler", "mayor"], "players": players}
    table.game = Game.from_position(position)
    table.step(ACTIONS.index("role trader"))
    assert table.rewards == {"player_0": 0.5, "player_1": 0, "player_2": 0.5}


@pytest.mark.parametrize("make", [env, gym_env])
def test_one_seed_fixes_a_series_of_different_games(make):
    def series(seed):
        table, seeds = make(), []
        for given in (seed, None, None):
            table.reset(seed=given)
            seeds.append(table.game.seed)
        return seeds

    assert series(1) == series(1)
    assert len({*series(1), *series(2)}) == 6


@pytest.mark.parametrize("action", [-1, 478, 1.0, "pass", None, ACTIONS.index("build wharf")])
def test_a_bad_action_is_refused_and_changes_nothing(action):
    table = env()
    before = table.game.position()
    with pytest.raises(IllegalMove):
        table.step(action)
    assert table.game.position() == before


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda table: pickle.loads(pickle.dumps(table))])
@pytest.mark.parametrize("make", [env, gym_env])
def test_a_clone_plays_on_by_itself(make, clone):
    table = make()
    table.reset(seed=3)
    before, twin = table.game.position(), clone(table)
    action = ACTIONS.index(table.game.legal[0])
    twin.step(action)
    assert table.game.position() == before
    table.step(action)
    assert table.game.position() == twin.game.position() != before


def test_the_learner_is_rewarded_for_winning():
    table = gym_env(["random"], EVERYTHING)
    outcomes = set()
    for seed in range(8):
        reward, info = episode(table, seed)
        assert reward == (table.game.winners == [table.seat])
        assert info["score"] == table.game.scores[table.seat]
        outcomes.add((table.seat, reward))
    assert {seat for seat, _ in outcomes} == {reward for _, reward in outcomes} == {0, 1}


def test_opponents_sit_after_the_learner_and_see_the_history():
    seats = {}

    def spy(name):
        def choose(view):
            seats[name] = (view.seat, bool(view.history))
            return "auto"

        return choose

    episode(gym_env([spy("next"), spy("last")], seat=1), seed=1)
    assert seats == {"next": (2, True), "last": (0, True)}


def test_a_masked_action_forfeits_the_learners_game():
    table = gym_env(seat=0)
    table.reset(seed=1)
    _, reward, terminated, _, info = table.step(ACTIONS.index("build wharf"))
    assert (reward, terminated) == (0, True)
    assert "role" in info["illegal"]
    with pytest.raises(gymnasium.error.ResetNeeded):
        table.step(0)


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: env(players=6), "2 to 5 players"),
        (lambda: env(render_mode="rgb_array"), "render_mode is"),
        (lambda: gym_env("greedy"), "a list of 1 to 4 bots"),
        (lambda: gym_env([]), "a list of 1 to 4 bots"),
        (lambda: gym_env(["gredy"]), "greedy"),
        (lambda: gym_env(seat=4), "seats are 0 to 3"),
    ],
)
def test_bad_settings_are_refused_at_once(make, message):
    with pytest.raises(ValueError, match=message):
        make()


def test_render_returns_or_prints_the_plain_table(capsys):
    returning, printing = env(render_mode="ansi"), env(render_mode="human")
    for table in (returning, printing):
        table.reset(seed=1)
        table.step(ACTIONS.index("role builder"))
    text = returning.render()
    assert "P4 player_3" in text
    assert "\x1b" not in text
    assert capsys.readouterr().out == text + "\n"


@pytest.mark.parametrize("opponents", [3, iter(["random"])], ids=["a count", "an iterator"])
def test_opponents_that_are_no_list_are_refused(opponents):
    with pytest.raises(ValueError, match="opponents is a list of 1 to 4 bots"):
        gym_env(opponents)


def test_encode_says_how_to_get_a_view():
    with pytest.raises(TypeError, match=r"game.view\(game.seat\)"):
        encode(Game())


def test_a_missing_extra_is_named():
    code = "import sys; sys.modules['gymnasium'] = None; import pr_cli.env"
    message = "pr_cli.env needs gymnasium: install puerto-rico-cli with its extra"
    assert message in run_program([*PYTHON, "-c", code]).err
