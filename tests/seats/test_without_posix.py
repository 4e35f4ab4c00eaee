"""An imitation of Windows: what needs no POSIX works, and the rest says so in one line."""

import json
import os
from pathlib import Path

import pytest
from support.commands import PYTHON, invoke, run, run_program
from support.matches import QUICK, furnish

LIKE_WINDOWS = str(Path(__file__).parents[1] / "support" / "like_windows")
ENV = {"PYTHONPATH": os.pathsep.join(filter(None, [LIKE_WINDOWS, os.environ.get("PYTHONPATH")]))}
GAME = (*QUICK, "--seed", 1, "--format", "json")

IMPORT_ALL = """
import importlib, pkgutil, pr_cli

for module in pkgutil.walk_packages(pr_cli.__path__, "pr_cli."):
    if not module.name.startswith("pr_cli.env."):
        try:
            importlib.import_module(module.name)
        except ModuleNotFoundError as error:
            print(error)
"""


@pytest.fixture(autouse=True)
def _folder(tmp_path, monkeypatch):
    monkeypatch.chdir(furnish(tmp_path))


def test_only_the_processes_of_bots_cannot_be_imported():
    ran = run_program([*PYTHON, "-c", IMPORT_ALL], env=ENV)
    assert (ran.code, set(ran.out.splitlines())) == (0, {"No module named 'fcntl'"}), ran.err


@pytest.mark.parametrize(
    "command",
    [
        ("play", "buyer.py", "greedy", "pipe", *GAME),
        ("match", "buyer.py", "greedy", "dicer.py", *GAME, "--games", 6, "--jobs", 2),
        ("check-bot", "miser.py", "--games", 1),
    ],
    ids=lambda command: command[0],
)
def test_python_bots_play_the_same_games(command):
    there = run(*command, "--log", "there.jsonl", stdin="auto\n" * 100, env=ENV)
    here = invoke(*command, "--log", "here.jsonl", stdin="auto\n" * 100)
    assert (there.code, there.out) == (0, here.out), there.err
    assert Path("there.jsonl").read_bytes() == Path("here.jsonl").read_bytes()


def test_a_late_answer_is_a_fault():
    Path("slow.py").write_text("import time\ndef choose(view):\n time.sleep(0.1)\n return 'auto'")
    ran = run("play", "slow.py", "random", "random", *GAME, "--move-time", 0.05, env=ENV)
    assert (ran.code, json.loads(ran.out.splitlines()[-1])["forfeits"]) == (1, [0])


@pytest.mark.parametrize(
    ("command", "message"),
    [
        (("play", "cmd:node bot.js", "random", "random"), "cmd: seats need Linux, macOS or WSL"),
        (("match", "cmd:node bot.js", "--games", 3), "cmd: seats need Linux, macOS or WSL"),
        (("match", "trouble.py@act=leave", "--games", 3), "died or hung 3 times at game 1"),
    ],
)
def test_what_needs_a_process_of_its_own_is_one_line(command, message):
    jobs = ("--jobs", 1) if command[0] == "match" else ()
    ran = run(*command, *GAME, *jobs, env=ENV)
    assert (ran.code, ran.err.count("\n")) == (2, 1), ran.err
    assert message in ran.err
