"""`new-bot`, `check-bot` and `bots`."""

import re
import shlex
import shutil
from pathlib import Path

import pytest
from support.commands import invoke
from support.seating import unruly_bot

from pr_cli import read_log

needs_node = pytest.mark.skipif(not shutil.which("node"), reason="node is not installed")
pytestmark = pytest.mark.usefixtures("in_tmp_path")


def command_in(text, name):
    return shlex.split(re.search(rf"pr-cli ({name} .*)", text)[1])


@pytest.mark.parametrize(
    "name", ["my bots/né w.py", "plain", pytest.param("it's.mjs", marks=needs_node)]
)
def test_a_starter_passes_the_check_that_new_bot_suggests(name):
    check = command_in(invoke("new-bot", name).out, "check-bot")
    ran = invoke(*check, "--games", 1)
    assert (ran.code, ran.out.splitlines()[-1]) == (0, f"{Path(name).stem}: no faults in 1 game")


def test_the_comparison_that_new_bot_suggests_runs():
    compare = command_in(invoke("new-bot", "my bot.py").out, "compare")
    ran = invoke(*compare, "--games", 1, "--jobs", 1)
    assert "1 game each against greedy, 4 players" in ran.out


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("mine.py", "exists"),
        ("bot.rb", "starters for .py and .js"),
        ("random.py", "would hide the Python module random"),
        ("pr_cli.py", "would hide the Python module pr_cli"),
        (".", "is a folder"),
        ("mine.py/bot.py", "cannot write"),
    ],
)
def test_new_bot_refuses(name, reason):
    Path("mine.py").write_text("precious")
    ran = invoke("new-bot", name)
    assert (ran.code, reason in ran.err) == (2, True), ran.err
    assert [path.read_text() for path in Path().iterdir()] == ["precious"]


def test_check_bot_plays_each_size_against_both_rivals():
    ran = invoke("check-bot", "greedy", "--games", 8, "--log", "log", "--nobles")
    games = list(read_log("log"))
    assert [len(game.seats) for game in games] == [2, 3, 4, 5] * 2
    assert all(game.rules.nobles for game in games)
    rows = [line.split() for line in ran.out.splitlines()[2:10]]
    assert [row[:3] for row in rows] == [[r, n, "1"] for r in ("random", "greedy") for n in "2345"]
    assert rows[2][3:6] == ["100%", "25%", f"{games[2].scores[0]:.1f}"]
    assert (ran.code, "Time a move" in ran.err) == (0, True)


def test_check_bot_shows_a_fault_and_two_ways_back_to_it():
    ran = invoke("check-bot", unruly_bot("raises"), "--log", "log", "--buildings", "draft")
    assert (ran.code, ran.out.count("KeyError: 'harbour'")) == (1, 1)
    assert "3 faults in 3 games" in ran.err
    assert invoke(*command_in(ran.out, "replay")).code == 0
    assert invoke(*command_in(ran.out, "play"), "--log", "again").code == 1
    assert Path("log").read_text().startswith(Path("again").read_text())


def test_bots_lists_the_folders_bots_without_running_them():
    Path("mine.py").write_text('"""Digs \x1b[2J.\n\nMore."""\n1/0\ndef choose(view, a, *, b=2): 0')
    Path("tool.py").write_text("def main(): pass")
    Path("broken.py").write_text("def choose(")
    out = invoke("bots").out
    names = [line.split()[0] for line in out.split("\n\n")[0].splitlines()[2:] if line[0] != " "]
    assert names == [
        "random",
        "greedy",
        "builder",
        "shipper",
        "search",
        "beginner",
        "easy",
        "medium",
        "hard",
        "champion",
        "mine.py",
    ]
    assert r"Digs \x1b[2J." in out
    assert "Parameters: a, b=2" in out
    assert "Parameters: playouts, time" in out
