"""Environments that were pickled in mid-game go on as they did in the release that pickled them."""

import copy
import pickle
from pathlib import Path

from pr_cli.env import ACTIONS, env

SAMPLES = Path(__file__).parent / "pickles" / "1.0.0"


def test_the_pettingzoo_environment():
    table = pickle.loads((SAMPLES / "env.pickle").read_bytes())
    table.step(ACTIONS.index("plant quarry"))
    assert (table.agent_selection, table.game.view(0).me.island["quarry"]) == ("player_1", 1)


def test_the_gymnasium_environment():
    table = pickle.loads((SAMPLES / "gym_env.pickle").read_bytes())
    table.step(ACTIONS.index("plant indigo"))
    assert (table.seat, table.game.legal) == (2, ["place corn", "place indigo"])


def test_the_batched_environment():
    tables = pickle.loads((SAMPLES.with_name("1.1.0") / "vector_env.pickle").read_bytes())
    *_, info = tables.step([ACTIONS.index("pass")] * 2)
    legal = [ACTIONS[action] for action in info["action_mask"][1].nonzero()[0]]
    assert legal == ["plant sugar", "plant coffee", "pass"]


def test_a_copy_of_an_environment_leaves_its_source_alone():
    table = env(2)
    twin = copy.deepcopy(table)
    twin.step(ACTIONS.index("role settler"))
    assert (table.game.decision, twin.game.decision) == ("role", "settler")
