"""A match keeps its bots' processes from game to game, but not too many of them."""

from pathlib import Path

import pytest
from support.commands import invoke
from support.matches import QUICK

from pr_cli.seats.seating import MAX_IDLE_PROCESSES

pytestmark = pytest.mark.usefixtures("folder")

# The file `lives` gets a + when a process has loaded the bot, and a - when it ends in good order.
MORTAL = """import atexit, os
def note(sign):
    with open(os.path.join(os.path.dirname(__file__), "lives"), "a") as lives:
        lives.write(sign)
note("+")
atexit.register(note, "-")
def choose(view): return view.rng.choice(view.legal)
"""


def lives_in_match(bots, games, *options):
    Path("mortal.py").write_text(MORTAL)
    seats = [f"bot{number}=mortal.py" for number in range(bots)]
    ran = invoke("match", *seats, *QUICK, "--games", games, "--jobs", 1, "--seed", 1, *options)
    assert ran.code == 0, ran.err
    return Path("lives").read_text(), ran.out


def test_a_few_bots_are_each_loaded_once():
    assert lives_in_match(6, 30)[0] == "+" * 6 + "-" * 6


@pytest.mark.slow
def test_a_crowd_takes_turns_and_each_process_ends_in_good_order():
    lives, standings = lives_in_match(26, 54)
    alive = [lives[:end].count("+") - lives[:end].count("-") for end in range(len(lives) + 1)]
    assert (max(alive) <= MAX_IDLE_PROCESSES + 5, alive[-1]) == (True, 0)
    assert lives.count("+") < 26 + 54 - MAX_IDLE_PROCESSES  # so some were kept for a later deal
    assert standings == lives_in_match(26, 54, "--no-isolate")[1]
