"""How `check-bot` finds a bot whose moves depend on earlier games."""

import json
import shlex
import sys
from pathlib import Path
from random import Random

import pytest
from support.commands import invoke
from support.logs import saved

from pr_cli import read_log
from pr_cli.arena.repeatability import find_difference

pytestmark = pytest.mark.usefixtures("in_tmp_path")

# It plays otherwise if CONDITION holds, where `games` counts the games that this copy has begun.
COUNTER = """
import os, random

games = 0

class Bot:
    def __init__(self):
        global games
        games += 1

    def choose(self, view):
        return {"move": view.legal[0] if CONDITION else "auto", "note": f"game {games}"}
"""
PROGRAM = """
import json, sys
games = 0
for message in map(json.loads, sys.stdin):
    games += message["type"] == "result"
    if message["type"] == "decide":
        print(message["legal"][0] if games else "auto", flush=True)
"""


def check(bot, *options, games=2):
    ran = invoke("check-bot", bot, "--games", games, "--players", 2, "--format", "json", *options)
    return ran, json.loads(ran.out)["checks"][-1]["message"]


def counter(condition, more=""):
    return saved("bot.py", COUNTER.replace("CONDITION", f"({condition})") + more)


@pytest.mark.parametrize(("condition", "games"), [("games % 2 == 0", 3), ("games > 2", 3)])
def test_a_global_that_changes_the_moves_fails(condition, games):
    ran, message = check(counter(condition), "--no-isolate", "--log", "log", games=games)
    assert (ran.code, "the moves of bot depend on earlier games" in message) == (1, True)
    assert len(list(read_log("log"))) == games


@pytest.mark.parametrize("isolation", ["--isolate", "--no-isolate"])
def test_state_in_a_module_beside_the_bot_is_found_at_the_move_that_it_changes(isolation):
    saved("helper.py", "wanted = ['role trader']")
    reply = "wanted.pop() if wanted and wanted[0] in view.legal else 'auto'"
    saved("bot.py", f"from helper import wanted\ndef choose(view): return {reply}")
    ran = invoke("check-bot", "bot.py", "--games", 2, "--players", 2, "--log", "log", isolation)
    again = shlex.split(ran.out.split("To play game 2 alone: pr-cli ")[1])
    assert (ran.code, invoke(*again, "--log", "alone").code) == (1, 0)
    later, alone = ([move for move, _ in [*read_log(log)][-1].steps()] for log in ("log", "alone"))
    index = next(index for index, move in enumerate(alone) if move != later[index])
    assert ran.err.endswith(
        f"move {index + 1} of game 2 is `role trader` when it is loaded afresh, but "
        f"`{later[index]}` after other games\n"
    )


@pytest.mark.parametrize("condition", ["False", "random.random() < 0.5", "view.rng.random() < 0.5"])
def test_a_global_that_changes_no_move_passes_and_so_does_seeded_chance(condition):
    ran, message = check(counter(condition))
    assert (ran.code, message) == (0, "bot repeats its moves when it is loaded afresh")
    assert "warning" not in ran.err


def test_unseeded_chance_only_gets_a_warning():
    ran, _ = check(counter("os.urandom(1)[0] % 2"), "--no-isolate")
    assert (ran.code, "warning: bot is not repeatable" in ran.err) == (0, True)


@pytest.mark.parametrize("isolation", ["--isolate", "--no-isolate"])
def test_a_bot_that_learns_passes_and_gets_no_extra_results(isolation):
    on_result = "def on_result(result):\n    with open('results', 'a') as file: file.write('x')"
    ran, message = check(counter("games > 1", on_result), isolation)
    assert (ran.code, message) == (0, "not checked, since bot has on_result")
    assert Path("results").read_text() == "xx"


def test_a_program_may_be_learning_so_it_only_gets_a_warning():
    ran, _ = check(f"it=cmd:{shlex.quote(sys.executable)} {saved('program.py', PROGRAM)}")
    assert (ran.code, "warning: the moves of it depend on earlier games" in ran.err) == (0, True)


def test_a_bot_that_tosses_one_coin_in_a_game_is_hardly_ever_blamed():
    """That is the sort of chance which looks most like a dependence on earlier games."""
    rng = Random(1)

    def play(_games=None):
        return json.dumps({"type": "move", "move": rng.choice(["heads", "tails"])})

    found = [find_difference({game: play() for game in range(12, 16)}, play) for _ in range(2000)]
    assert sum(map(bool, found)) > 1800
    assert sum(each.is_repeatable for each in found if each) <= 2
