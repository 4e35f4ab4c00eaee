"""Copies of an environment, and a batch that release 1.1.0 pickled in mid-game."""

import copy
import pickle
from pathlib import Path

from pr_cli.env import ACTIONS, env

SAMPLES = Path(__file__).parent / "pickles" / "1.1.0"


def test_the_batched_environment():
    tables = pickle.loads((SAMPLES / "vector_env.pickle").read_bytes())
    *_, info = tables.step([ACTIONS.index("pass")] * 2)
    legal = [ACTIONS[action] for action in info["action_mask"][1].nonzero()[0]]
    assert legal == ["plant sugar", "plant coffee", "pass"]


def test_a_copy_of_an_environment_leaves_its_source_alone():
    table = env(2)
    twin = copy.deepcopy(table)
    twin.step(ACTIONS.index("role settler"))
    assert (table.game.decision, twin.game.decision) == ("role", "settler")
