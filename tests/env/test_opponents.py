"""A user's bots as opponents: their chance, their loading, and other processes."""

import copy
import pickle
import random
from functools import partial
from pathlib import Path

import gymnasium
import numpy as np
import pytest
from support.commands import PYTHON, run_program
from support.logs import saved

from pr_cli.env import gym_env, vector_env

pytestmark = pytest.mark.usefixtures("in_tmp_path")

COUNTING = """
import random
with open(__file__ + ".loads", "a") as loads:
    loads.write("x")

class Bot:
    def __init__(self):
        self.decisions = 0

    def choose(self, view):
        self.decisions += 1
        return view.legal[(self.decisions + random.randrange(2)) % len(view.legal)]
"""


def first_legal(info):
    return info["action_mask"].argmax(-1)


def observations(table, steps=30, between=lambda: None):
    """Those of a seeded reset and some steps."""
    observation, info = table.reset(seed=1)
    seen = [observation.tolist()]
    for _ in range(steps):
        between()
        observation, *_, info = table.step(first_legal(info))
        seen.append(observation.tolist())
    return seen


def by_random(view):
    return random.choice(view.legal)


def by_numpy(view):
    return view.legal[np.random.randint(len(view.legal))]


@pytest.mark.parametrize("make", [gym_env, partial(vector_env, 2)])
@pytest.mark.parametrize("opponent", [by_random, by_numpy])
def test_a_seed_fixes_the_global_generators_whatever_the_learner_draws(make, opponent):
    table = make([opponent, "greedy"])
    first = observations(table)
    assert observations(table, between=lambda: (random.random(), np.random.rand())) == first
    assert observations(make([lambda view: view.legal[0], "greedy"])) != first


def test_the_learners_own_generators_are_left_alone():
    def draws(table):
        random.seed(5)
        np.random.seed(5)
        if table:
            observations(table)
        return random.random(), np.random.rand()

    assert draws(gym_env([by_random, by_numpy])) == draws(None)


def test_a_library_that_an_opponent_imports_in_mid_game_is_seeded_too():
    """PyTorch takes seconds to import, so a small module has its name."""
    saved("torch.py", "import random\ndefault_generator = g = random.Random()\n"
          "g.manual_seed, g.get_state, g.set_state = g.seed, g.getstate, g.setstate")  # fmt: skip
    script = """if True:
        from pr_cli.env import gym_env
        def choose(view):
            import torch
            print(torch.g.random())
            return "auto"
        table = gym_env([choose], seat=1)
        table.reset(seed=1), table.reset(seed=1)
    """
    draws = run_program(
        [*PYTHON, "-c", "import sys; sys.path.insert(0, '.')\n" + script]
    ).out.split()
    assert draws[: len(draws) // 2] == draws[len(draws) // 2 :] != []


@pytest.mark.parametrize("make", [gym_env, partial(vector_env, 3)])
def test_a_file_is_loaded_once_for_each_seat_and_its_bot_is_new_for_each_game(make):
    saved("counting.py", COUNTING)
    table = make(["counting.py"] * 2)
    assert observations(table) == observations(table)
    assert Path("counting.py.loads").read_text() == "xx"


def test_a_copy_has_its_opponents_memory_and_chance_and_loads_nothing():
    saved("counting.py", COUNTING)
    table = gym_env(["counting.py"])
    observations(table)
    for each in (twin := copy.deepcopy(table)), table:
        for _ in range(20):
            each.step(each.action_masks().argmax())
    assert twin.game.position() == table.game.position()
    assert Path("counting.py.loads").read_text() == "x"


@pytest.mark.slow
def test_a_pickle_with_a_files_bots_goes_on_in_another_process():
    table = gym_env([str(saved("counting.py", COUNTING).resolve())] * 3)
    observations(table)
    saved("table.pickle", pickle.dumps(table))
    script = """import pickle
table = pickle.load(open("table.pickle", "rb"))
while not table.step(table.action_masks().argmax())[2]: pass
print(table.game.over)"""
    assert run_program([*PYTHON, "-c", script]) == (0, "True\n", "")


@pytest.mark.filterwarnings("ignore:This process .* is multi-threaded")
def test_gymnasiums_processes_play_the_same_games_and_keep_a_bids_fraction():
    saved("counting.py", COUNTING)
    makers = [partial(gym_env, ["counting.py"], seat=seat) for seat in (0, 1)]
    apart = gymnasium.vector.AsyncVectorEnv(makers, context="spawn")
    try:
        assert observations(apart) == observations(gymnasium.vector.SyncVectorEnv(makers))
        last = {"ending": ["vp"], "taken": ["settler", "mayor", "builder", "craftsman"]}
        position = {**last, "rules": {"house": {"bid.P2": 0.5}}, "players": [{}, {}]}
        apart.reset(options={"position": position})
        *_, terminated, _, info = apart.step(np.array(apart.call("action_masks")).argmax(1))
    finally:
        apart.close()
    assert (terminated.tolist(), info["score"].tolist()) == ([True, True], [0, -0.5])


@pytest.mark.heavy
@pytest.mark.filterwarnings("ignore:This process .* is multi-threaded", "ignore:.*rgb_array")
def test_stable_baselines_makes_it_by_the_id_in_processes():
    from stable_baselines3.common.env_util import make_vec_env
    from stable_baselines3.common.vec_env import SubprocVecEnv

    settings = {"opponents": [str(saved("counting.py", COUNTING))]}
    apart = make_vec_env(
        "PuertoRico-v0",
        seed=1,
        env_kwargs=settings,
        vec_env_cls=SubprocVecEnv,
        vec_env_kwargs={"start_method": "fork"},
    )
    try:
        seen = [apart.reset()[0].tolist()]
        for _ in range(30):
            actions = np.argmax(apart.env_method("action_masks"), axis=1)
            seen.append(apart.step(actions)[0][0].tolist())
    finally:
        apart.close()
    assert seen == observations(gym_env(**settings))
