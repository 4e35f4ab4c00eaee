"""One seat's code cannot affect another's, so isolation changes no move."""

import json
import random
import sys
from pathlib import Path

import numpy as np
import pytest
from support.commands import run
from support.matches import ENDGAME
from support.seating import play_with

from pr_cli import Game
from pr_cli.seats.conditions import Conditions
from pr_cli.seats.python import generators
from pr_cli.seats.seating import open_seats
from pr_cli.seats.spec import parse_seats

pytestmark = pytest.mark.usefixtures("in_tmp_path")

NOTING = """
def choose(view):
    {before}
    drawn = {drawn}
    return {{"move": view.legal[int(abs(drawn) * 1000) % len(view.legal)], "note": drawn}}
"""
# What a bot does as it loads and before each draw, and the number that it draws.
HABITS = {
    "neighbour": ("import tally", "tally.count[0] += 1", "tally.count[0] / 1000"),
    "late neighbour": ("", "import tally; tally.count[0] += 1", "tally.count[0] / 1000"),
    "own path": (
        "import sys; sys.path.insert(0, 'lib'); from deep import count",
        "count[0] += 1",
        "count[0] / 1000",
    ),
    "random": ("import random; MOOD = random.random()", "", "MOOD + random.random()"),
    "names of random": ("from random import gauss", "", "gauss(0, 1)"),
    "random in a library": ("import statistics", "", "statistics.NormalDist().samples(1)[0]"),
    "numpy": ("import numpy as np; MOOD = np.random.rand()", "", "MOOD + np.random.randn()"),
    "late numpy": ("", "import numpy", "numpy.random.randn()"),
    "torch": ("import torch", "", "torch.rand(1).item()"),
}


def furnish(habit):
    loading, before, drawn = HABITS[habit]
    Path("lib").mkdir()
    for name in ("tally.py", "lib/deep.py"):
        Path(name).write_text("count = [0]\n")
    for name in ("a.py", "b.py"):
        Path(name).write_text(loading + NOTING.format(before=before, drawn=drawn))


def two_games(seats, isolate):
    with open_seats(parse_seats(seats), Conditions(isolate)) as opened:
        played = [play_with(opened, game=Game.from_position(ENDGAME, seed)) for seed in (1, 2)]
    assert [game.outcome.faults for game in played] == [(), ()]
    return played


@pytest.mark.parametrize("habit", HABITS)
def test_bots_in_one_process_play_as_they_do_apart(habit):
    furnish(habit)
    seats = ["a.py", "b.py", "random" if habit == "torch" else "a.py"]
    assert two_games(seats, isolate=False) == two_games(seats, isolate=True)


def test_seats_of_one_module_share_no_variable():
    furnish("neighbour")
    seats = ["a:choose", "a:choose", "b:choose"]
    assert two_games(seats, isolate=False) == two_games(seats, isolate=True)


def test_a_library_that_another_seat_imports_first_is_seeded_all_the_same():
    furnish("late numpy")

    Path("endgame.json").write_text(json.dumps(ENDGAME))
    game = ("play", "a.py", "b.py", "a.py", "--position", "endgame.json", "--seed", 1, "--log")
    assert run(*game, "apart").code == run(*game, "together", "--no-isolate").code == 0
    assert Path("apart").read_text() == Path("together").read_text()


def test_the_process_is_left_as_it_was():
    furnish("numpy")
    Path("b.py").write_text("import tally, random, sys\nsys.path.append('x')\nfrom a import choose")

    def process():
        ours = [name for name in ("tally", "a") if name in sys.modules]
        return (
            random.getstate(),
            np.random.get_state()[1].tolist(),
            sys.path[:],
            sys.meta_path[:],
            ours,
        )

    before = process()
    two_games(["a.py", "b.py", "random"], isolate=False)
    assert process() == before


def test_the_quick_way_to_swap_the_global_random_works_on_this_python():
    memory = generators.state_in_memory()
    saved, first = bytes(memory), random.random()
    memory[:] = saved
    assert random.random() == first
