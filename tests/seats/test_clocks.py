"""Clocks and move times, for each kind of bot.

These tests have to hold on a busy machine, where any process may stall at any moment. So a bot
notes how long it has been running, which bounds what it can have been charged. A Python bot is
charged at least the time that it sleeps. A program may be charged less, since it is timed by how
long we wait for it, and our own stalls do not count.
"""

import json
import sys
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import pytest
from support.commands import invoke
from support.logs import lines_of
from support.matches import QUICK, furnish

from pr_cli import Game, load_bot
from pr_cli.api.game import set_time_left
from pr_cli.bots import search
from pr_cli.seats.base import Fault
from pr_cli.seats.conditions import Clock, checked_conditions
from pr_cli.seats.timer import Timer

PYTHON_BOT = """
import json, time
time.sleep({loading})
loaded = time.perf_counter()
def choose(view):
    note = json.dumps([view.time_left, time.perf_counter() - loaded])
    time.sleep({thinking})
    return {{"move": view.legal[0], "note": note}}
"""
PROGRAM = """
import json, sys, time
time.sleep({loading})
loaded = time.perf_counter()
for line in sys.stdin:
    if (message := json.loads(line))["type"] == "decide":
        note = json.dumps([message["time_left"], time.perf_counter() - loaded])
        time.sleep({thinking})
        print(json.dumps({{"move": message["legal"][0], "note": note}}), flush=True)
"""
KINDS = {
    "inline": ("bot.py", "--no-isolate"),
    "isolated": ("bot.py", "--isolate"),
    "program": (f"cmd:{sys.executable} program.py", "--isolate"),
}
EVERY_KIND = pytest.mark.parametrize("kind", KINDS)
ROUNDING = 1e-9  # seconds


@pytest.fixture(autouse=True)
def _folder(tmp_path, monkeypatch):
    monkeypatch.chdir(furnish(tmp_path))


class Asked(NamedTuple):
    """What a bot notes as it is asked for a decision, in seconds."""

    time_left: float | None
    since_loading: float


def play(kind, *options, loading=0, thinking=0, start=QUICK):
    """Return the bot's note on each decision that it answered in time, and its faults."""
    Path("bot.py").write_text(PYTHON_BOT.format(loading=loading, thinking=thinking))
    Path("program.py").write_text(PROGRAM.format(loading=loading, thinking=thinking))
    Path("log").unlink(missing_ok=True)
    seat, isolation = KINDS[kind]
    invoke(
        "play", seat, "random", "random", *start, "--seed", 1, "--log", "log", isolation, *options
    )
    lines = lines_of("log")
    asked = [Asked(*json.loads(line["note"])) for line in lines if "note" in line]
    return asked, [(line["kind"], line["message"]) for line in lines if line["type"] == "fault"]


def check_charges(kind, asked, increment, thinking):
    """Check that the clock lost the time that the bot thought, and no more than has passed."""
    charges = [one.time_left + increment - other.time_left for one, other in pairwise(asked)]
    for answers, note in enumerate(asked):
        assert sum(charges[:answers]) <= note.since_loading
    if kind == "program":  # Its first answer is free, since that includes its loading.
        assert charges[0] == 0
        assert min(charges) > -ROUNDING and max(charges) >= thinking / 2
    else:
        assert min(charges) > thinking - ROUNDING


@EVERY_KIND
@pytest.mark.parametrize(
    ("options", "left"),
    [((), 10), (("--move-time", 0), None), (("--clock", "900+1", "--move-time", 70), 70)],
)
def test_a_bot_is_told_its_limit(kind, options, left):
    asked, faults = play(kind, *options)
    assert ({note.time_left for note in asked}, faults) == ({left}, [])


@EVERY_KIND
def test_a_clock_gains_its_increment_and_loses_the_time_taken(kind):
    asked, faults = play(kind, "--clock", "600+100", thinking=0.1)
    assert (asked[0].time_left, faults) == (600, [])
    check_charges(kind, asked, increment=100, thinking=0.1)


@EVERY_KIND
def test_a_clock_that_runs_out_is_a_timeout_although_no_move_is_slow(kind):
    # A whole game has enough decisions to use up the clock, even if some are charged too little.
    asked, [(fault, message)] = play(kind, "--clock", "2", thinking=0.1, start=())
    assert (fault, message.startswith("its clock of 2+0 ran out")) == ("timeout", True)
    check_charges(kind, asked, increment=0, thinking=0.1)


@pytest.mark.parametrize("kind", [pytest.param("inline", marks=pytest.mark.posix), "isolated"])
def test_a_bot_that_never_answers_is_stopped_by_its_clock(kind):
    _, [(fault, message)] = play(kind, "--clock", "0.2+1", thinking=600)
    assert (fault, "in choose" in message) == ("timeout", True)


@EVERY_KIND
def test_loading_is_not_charged(kind):
    (first, second, *_), faults = play(kind, "--clock", "1+100", loading=1.2)
    assert (first.time_left, faults) == (1, [])
    assert 1 + 100 - second.time_left <= second.since_loading


def test_a_clock_binds_a_shipped_bot_and_begins_anew_with_each_game():
    Path("bot.py").write_text(PYTHON_BOT.format(loading=0, thinking=0))
    options = (*QUICK, "--games", 3, "--jobs", 1, "--format", "json")
    ran = invoke("match", "greedy", *options, "--clock", "0.000001")
    assert json.loads(ran.out)["standings"][0]["faults"] == 9
    assert (
        invoke(
            "match", "bot.py", "random", "miser.py", *options, "--clock", "60+1", "--log", "m"
        ).code
        == 0
    )
    asked = [Asked(*json.loads(line["note"])) for line in lines_of("m") if "note" in line]
    assert [note.time_left for note in asked].count(60) == 3


def test_a_switch_earns_no_increment():
    timer = Timer(0, Clock(5, 2))
    for reply, left in [("OFF harbor", 4), (["off wharf", "on harbor"], 3), ("on wharf; pass", 4)]:
        timer.charge(1, reply)
        assert timer.left == left
    with pytest.raises(Fault, match=r"clock of 5\+2 ran out, with 4 s left"):
        timer.charge(4, "pass")


@pytest.mark.parametrize("bot", ["champion@playouts=200000", "search@playouts=1000000"])
def test_the_searching_bots_keep_to_a_clock(bot):
    ran = invoke("play", bot, "random", "random", *QUICK, "--no-log", "--clock", "1.5+2")
    assert ran.code == 0, ran.err


def test_a_search_that_a_bot_has_loaded_is_not_cut_short_by_that_bots_time():
    def draws_after(bot, time_left):
        """Each playout draws on the seat's generator."""
        view = Game(3, 1).view(0)
        set_time_left(view, time_left)
        bot.choose(view)
        assert view.time_left == time_left
        return view.rng.random()

    loaded = load_bot("search@playouts=30")
    hurried = draws_after(search.Bot(playouts=30), 1e-6)
    assert draws_after(loaded, 1e-6) == draws_after(loaded, None) != hurried


@pytest.mark.parametrize(
    ("text", "clock"), [("60+1", (60, 1)), (" .5S + 0.1s", (0.5, 0.1)), (90, (90, 0))]
)
def test_the_spellings_of_a_clock(text, clock):
    conditions = checked_conditions(False, None, text)
    assert (conditions.clock, conditions.move_time) == (clock, 0)


@pytest.mark.parametrize("text", ["0+1", "1:30", "60+", "-5", "nan", "1e9", "99999+1", ""])
def test_a_wrong_clock_is_named(text):
    ran = invoke("check-bot", "miser.py", "--clock", text)
    assert (ran.code, ran.err.startswith("error: --clock: expected seconds")) == (2, True)
