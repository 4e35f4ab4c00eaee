import json
import multiprocessing
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest
from support.commands import invoke, run_program
from support.matches import ENDGAME, QUICK, rows

from pr_cli import Rules, load_bot, run_match

pytestmark = pytest.mark.usefixtures("folder")


def test_it_returns_what_the_command_prints_and_writes_the_same_log(capfd):
    options = {"games": np.int64(9), "seed": 4, "jobs": 2, "position": ENDGAME}
    results = run_match(["buyer.py", "random"], log=Path("python.jsonl"), **options)
    assert capfd.readouterr() == ("", "")
    arguments = ("--games", 9, "--seed", 4, "--format", "json", "--log", "command.jsonl")
    assert results == json.loads(invoke("match", "buyer.py", "random", *QUICK, *arguments).out)
    assert Path("python.jsonl").read_bytes() == Path("command.jsonl").read_bytes()


@pytest.mark.parametrize("jobs", [1, None])
def test_a_closure_plays_in_the_callers_process(jobs):
    seats = set()

    def mine(view):
        seats.add(view.seat)
        return view.legal[0]

    results = run_match([mine, "random", "random"], games=3, jobs=jobs, position=ENDGAME)
    assert (rows(results)["mine"]["games"], seats) == (3, {0, 1, 2})


SCRIPT = """
from functools import partial
from pr_cli import run_match

def pick(view, place):
    return view.legal[place]

seats = [partial(pick, place=0), partial(pick, place=-1)]
one, two = (run_match(seats, games=4, seed=1, jobs=jobs) for jobs in (1, 2))
print(one == two, sorted(row["name"] for row in two["standings"]))
"""


def test_a_scripts_own_functions_play_in_workers():
    Path("tune.py").write_text(SCRIPT)
    assert run_program([sys.executable, "tune.py"])[:2] == (0, "True ['pick', 'pick#2']\n")


def test_it_runs_in_a_thread():
    with ThreadPoolExecutor() as threads:
        future = threads.submit(run_match, ["dicer.py"], games=3, jobs=1, position=ENDGAME)
    assert future.result()["games"] == 3


def test_it_runs_in_a_worker_of_the_callers_own_pool():
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        results = pool.apply(run_match, [["dicer.py"]], {"games": 3, "position": ENDGAME})
    assert results["games"] == 3


def test_faults_are_counted_and_warned_of():
    def broken(view):
        return "role nobody"

    with pytest.warns(
        RuntimeWarning, match=r"broken faulted in 3 games, first in game 1 \(illegal"
    ):
        results = run_match([broken, "random", "random"], games=3, position=ENDGAME)
    assert (rows(results)["broken"]["faults"], rows(results)["broken"]["win_rate"]) == (3, 0)


@pytest.mark.parametrize(
    ("seats", "options", "message"),
    [
        ("greedy", {}, "expected a list of bots"),
        ({"me": "greedy"}, {}, "expected a list of bots"),
        ([load_bot("random")], {}, "seat its .choose"),
        ([], {}, "1 to 200 bots"),
        (["random"], {"games": 0}, "games: expected a whole number from 1"),
        (["random"], {"games": True}, "games: expected a whole number from 1"),
        (["random"], {"jobs": 0}, "jobs: expected a whole number from 1"),
        (["random"], {"players": 6}, "players: expected a whole number from 2 to 5"),
        (["random"], {"clock": "soon"}, "clock: expected seconds"),
        (["random"], {"move_time": "1"}, "move_time: expected 0 to"),
        (["random"], {"resume": True}, "needs the --log"),
        (["random"], {"seed": -1}, "a seed is a whole number"),
        (["random"], {"position": ENDGAME, "rules": Rules(nobles=True)}, "has its own rules"),
    ],
)
def test_wrong_arguments_are_named(seats, options, message):
    with pytest.raises(ValueError, match=message):
        run_match(seats, **{"games": 2} | options)


@pytest.mark.slow
def test_it_takes_what_the_command_takes():
    seats, options = ["buyer.py", "miser.py", "miser.py"], {"position": ENDGAME, "log": "m.jsonl"}
    options |= {"until_decided": True, "clock": "60+1", "move_time": 30, "isolate": True}
    results = run_match(seats, seed=1, jobs=1, expect="buyer>=90%", **options)
    assert (results["verdict"], results["games"] < 100) == ("better", True)
    with pytest.raises(ValueError, match=r"^expected miser>buyer.*; expected buyer<0\.5"):
        run_match(seats, resume=True, expect=["miser>buyer", "buyer<0.5"], **options)
    assert [(each["name"], each["passed"]) for each in results.pop("expect")] == [
        ("buyer>=0.9", True)
    ]
    assert run_match(seats, resume=True, **options) == results
