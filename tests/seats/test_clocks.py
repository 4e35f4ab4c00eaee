"""Only a bot that is meant to run out of time has little, so that load cannot fail a test."""

import json
import sys
from pathlib import Path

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
import time
time.sleep({loading})
def choose(view):
    time.sleep({thinking})
    return {{"move": view.legal[0], "note": repr(view.time_left)}}
"""
PROGRAM = """
import json, sys, time
time.sleep({loading})
for line in sys.stdin:
    if (message := json.loads(line))["type"] == "decide":
        time.sleep({thinking})
        note = repr(message["time_left"])
        print(json.dumps({{"move": message["legal"][0], "note": note}}), flush=True)
"""
KINDS = {
    "inline": ("bot.py", "--no-isolate"),
    "isolated": ("bot.py", "--isolate"),
    "program": (f"cmd:{sys.executable} program.py", "--isolate"),
}
EVERY_KIND = pytest.mark.parametrize("kind", KINDS)


@pytest.fixture(autouse=True)
def _folder(tmp_path, monkeypatch):
    monkeypatch.chdir(furnish(tmp_path))


def play(kind, *options, loading=0, thinking=0):
    """What the bot was told at each decision, and its faults."""
    Path("bot.py").write_text(PYTHON_BOT.format(loading=loading, thinking=thinking))
    Path("program.py").write_text(PROGRAM.format(loading=loading, thinking=thinking))
    Path("log").unlink(missing_ok=True)
    seat, isolation = KINDS[kind]
    invoke(
        "play", seat, "random", "random", *QUICK, "--seed", 1, "--log", "log", isolation, *options
    )
    lines = lines_of("log")
    told = [
        None if line["note"] == "None" else float(line["note"]) for line in lines if "note" in line
    ]
    return told, [(line["kind"], line["message"]) for line in lines if line["type"] == "fault"]


@EVERY_KIND
@pytest.mark.parametrize(
    ("options", "left"),
    [((), 10), (("--move-time", 0), None), (("--clock", "900+1", "--move-time", 70), 70)],
)
def test_a_bot_is_told_its_limit(kind, options, left):
    told, faults = play(kind, *options)
    assert (set(told), faults) == ({left}, [])


@EVERY_KIND
def test_a_clock_gains_its_increment_and_loses_the_time_taken(kind):
    (first, second, third, *_), faults = play(kind, "--clock", "600+100", thinking=0.05)
    assert (first, faults) == (600, [])
    assert second + 50 < third <= second + 100 - 0.05


@EVERY_KIND
def test_a_clock_that_runs_out_is_a_timeout_although_no_move_is_slow(kind):
    told, [(fault, message)] = play(kind, "--clock", "1", thinking=0.3)
    assert (fault, 1 <= len(told) <= 4) == ("timeout", True)
    assert message.startswith("its clock of 1+0 ran out")


@pytest.mark.parametrize("kind", [pytest.param("inline", marks=pytest.mark.posix), "isolated"])
def test_a_bot_that_never_answers_is_stopped_by_its_clock(kind):
    _, [(fault, message)] = play(kind, "--clock", "0.2+1", thinking=600)
    assert (fault, "in choose" in message) == ("timeout", True)


@EVERY_KIND
def test_loading_is_not_charged(kind):
    told, faults = play(kind, "--clock", "1+100", loading=1.2)
    assert (told[0], faults) == (1, [])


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
    assert [line.get("note") for line in lines_of("m")].count("60.0") == 3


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
