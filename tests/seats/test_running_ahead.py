"""An isolated bot that answers several decisions in a row is timed and blamed for each."""

from pathlib import Path

import pytest
from support.seating import MODES, play, play_with

from pr_cli import Game
from pr_cli.seats.base import Quit
from pr_cli.seats.conditions import Conditions
from pr_cli.seats.loading.spec import parse_seats
from pr_cli.seats.loop import Watcher
from pr_cli.seats.seating import open_seats

pytestmark = pytest.mark.usefixtures("in_tmp_path")

# The first seat has six colonists to place, and far more circles.
CROWDED = {
    "ending": ["vp"],
    "players": [{"island": {"corn": 6, "indigo": 6}, "colonists": {"corn": 4}}, {}],
}
PLACER = """import os, time
placed = 0
def choose(view):
    global placed
    with open("calls", "a") as calls:
        calls.write("x")
    if view.decision != "mayor":
        return "role mayor" if "role mayor" in view.legal else view.legal[0]
    placed += 1
    {act}
    return view.legal[placed % 2]
"""


def placing(act, watcher=None, **conditions):
    Path("bot.py").write_text(PLACER.format(act=act))
    with open_seats(parse_seats(["bot.py", "greedy"]), Conditions(**conditions)) as seats:
        return play_with(seats, game=Game.from_position(CROWDED, 1), watcher=watcher)


@pytest.mark.parametrize("rules", MODES.values(), ids=MODES)
def test_the_games_are_those_of_plain_calls(rules):
    Path("bot.py").write_text(
        "def choose(view): return view.rng.choice(view.legal + view.switches)"
    )
    seats = ["bot.py"] * 3
    assert play(*seats, rules=rules) == play(*seats, rules=rules, isolate=False)


@pytest.mark.parametrize(
    ("act", "kind", "move_time"),
    [
        ("1 / 0", "error", 60),
        ("os._exit(1)", "crash", 60),
        ("return 'pass'", "illegal", 60),
        ("time.sleep(600)", "timeout", 1),
        ("time.sleep(1.05)", "timeout", 1),
    ],
)
def test_a_fault_is_logged_at_its_own_decision(act, kind, move_time):
    [fault] = placing(f"if placed == 3: {act}", move_time=move_time).outcome.faults
    assert (fault.kind, fault.moves, Path("calls").read_text()) == (kind, 3, "xxxx")


@pytest.mark.slow
def test_the_limit_is_for_each_answer_and_not_for_the_row():
    played = placing("time.sleep(0.5)", move_time=2)
    assert sum(move.startswith("place") for move in played.moves[:7]) > 4
    assert played.outcome.faults == ()


def test_a_watched_game_that_stops_has_asked_for_nothing_more():
    class Stopper(Watcher):
        def update(self, table):
            raise Quit

    with pytest.raises(Quit):
        placing("pass", Stopper())
    assert Path("calls").read_text() == "x"
