import json
import re
import shlex
import subprocess
from pathlib import Path

import pytest
from support.commands import PR_CLI, invoke, started
from support.logs import changed, moves_in, random_log, saved

from pr_cli import read_log
from pr_cli.logs.lines import match_line

pytestmark = pytest.mark.usefixtures("in_tmp_path")

FIRST = "1\n" * 600
PEOPLE = ("human", "Ben=human", "--seed", "4")
ENDGAME = {"round": 9, "ending": ["city"], "players": [{"doubloons": 4}, {}, {}]}


def unbroken():
    invoke("play", *PEOPLE, "--log", "whole", "--format", "quiet", stdin=FIRST)
    return Path("whole").read_text()


def resume(*arguments, stdin=FIRST):
    return invoke("play", "--resume", "log", "--format", "quiet", *arguments, stdin=stdin)


@pytest.mark.parametrize(("ending", "reason"), [("quit\n1\n", "you quit"), ("", "the input ended")])
def test_a_game_that_was_left_carries_on_by_the_command_that_it_printed(ending, reason):
    ran = invoke("play", *PEOPLE, "--log", "my log", stdin="1\n" * 9 + ending)
    assert (ran.code, len(moves_in("my log"))) == (3, 9)
    command = re.fullmatch(rf"Stopped: {reason}\. To carry on: pr-cli (.*)\n", ran.err)[1]
    assert invoke(*shlex.split(command), "--format", "quiet", stdin=FIRST).code == 0
    assert Path("my log").read_text() == unbroken()


def test_a_torn_last_line_is_dropped_with_a_warning():
    whole = unbroken()
    saved("log", whole[:3000])
    ran = resume()
    assert (ran.code, Path("log").read_text()) == (0, whole)
    assert re.fullmatch(r"warning: log:\d+: the log's end is torn.*\n", ran.err)


def test_a_game_that_lacks_only_its_result_gets_it_and_a_finished_one_is_left_alone():
    whole = unbroken()
    saved("log", whole.splitlines(keepends=True)[:-1])
    first, second = resume(), resume()
    assert (first.code, second.code, first.out) == (0, 0, second.out)
    assert "over already" in second.err
    assert Path("log").read_text() == whole


def test_every_move_survives_kill_9():
    command = [*PR_CLI, "play", *PEOPLE, "--log", "log"]
    with started(command, stdin=subprocess.PIPE, text=False) as process:
        process.stdin.write(b"1\n" * 7 + b"help\n")
        process.stdin.flush()
        assert any(line.endswith(b"> help\n") for line in process.stdout)
        process.kill()
    assert len(moves_in("log")) == 7
    assert resume().code == 0
    assert Path("log").read_text() == unbroken()


def test_a_driver_may_make_one_call_a_move_and_sees_each_phase_once():
    position = saved("end.json", ENDGAME)
    ran = invoke("play", "pipe", "greedy", "pipe", "--position", position, "--log", "log")
    seen = [json.loads(line) for line in ran.out.splitlines()]
    while ran.code == 3:
        ran = invoke("play", "--resume", "log", stdin=seen[-1]["legal"][0] + "\n")
        seen += map(json.loads, ran.out.splitlines())
    assert ran.code == 0
    assert [line["type"] for line in seen if line["type"] in ("phase", "result")] == [
        *["phase"] * 3,
        "result",
    ]
    assert seen[-1]["scores"] == next(read_log("log")).scores


def test_a_log_never_starts_a_users_bot_unless_it_is_named_again():
    saved("bot.py", "open('loaded', 'w').close()\ndef choose(view):\n    return view.legal[0]\n")
    assert "--resume log bot.py" in invoke("play", "human", "bot.py", "--log", "log").err
    Path("loaded").unlink()
    refused = resume()
    assert (refused.code, Path("loaded").exists()) == (2, False)
    assert "pr-cli play --resume log bot.py" in refused.err
    assert resume("./bot.py", "--no-isolate").code == 0


def test_a_file_named_as_a_shipped_bot_is_not_run_in_its_place():
    invoke("play", "human", "greedy", "--log", "log")
    saved("greedy", "open('loaded', 'w').close()\n")
    resume("--no-isolate", stdin="")
    assert not Path("loaded").exists()


def test_the_first_command_may_be_recalled_with_resume_added():
    first = ["play", *PEOPLE, "--nobles", "--log", "log"]
    invoke(*first, stdin="1\n")
    assert invoke(*first, "--resume", "log", stdin="1\n").code == 3
    assert len(moves_in("log")) == 2


LINES = random_log()[0][:9]


@pytest.mark.parametrize(
    ("content", "arguments", "code", "message"),
    [
        (LINES, ["--seed", 2], 2, "keeps its own seed"),
        (LINES, ["--nobles"], 2, "keeps its own rules"),
        (LINES, ["greedy"], 2, "greedy has no seat in log"),
        (LINES, ["--log", "other"], 2, "no other --log"),
        (LINES, ["--no-log"], 2, "does not go with --resume"),
        ([match_line({"format": 2}), changed(LINES[0], deal=0)], [], 2, "the log of a match"),
        ([*LINES, changed(LINES[1], round=9), '{"ty'], [], 1, "log:10: "),
        ("", [], 2, "holds no game"),
        ("my notes", [], 2, "not JSON"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_refusal_leaves_the_file_as_it_was(content, arguments, code, message):
    saved("log", content)
    ran = resume(*arguments)
    assert (ran.code, Path("log").read_text()) == (code, "".join(content))
    assert message in ran.err


def test_an_edited_bot_plays_on_with_a_warning():
    saved("bot.py", "def choose(view):\n    return view.legal[0]\n")
    invoke("play", "human", "bot.py", "--log", "log", "--no-isolate")
    assert "warning" not in resume("bot.py", "--no-isolate", stdin="").err
    saved("bot.py", "def choose(view):\n    return view.legal[-1]\n")
    ran = resume("bot.py", "--no-isolate")
    assert ran.code == 0
    assert ran.err.startswith("warning: the code of P2 bot has changed since the game began")


@pytest.mark.parametrize("spec", ["bot\nerror: x.py", "random@x\nerror: x", "random@x=\nerror: x"])
@pytest.mark.parametrize("arguments", [[], ["greedy"]])
def test_a_logged_spelling_cannot_add_a_line_to_a_message(spec, arguments):
    saved("log", changed(LINES[0], seats=[{"name": "a\nerror: x", "spec": spec}] * 3))
    ran = resume(*arguments)
    assert (ran.code, ran.err.count("\n")) == (2, 1)
