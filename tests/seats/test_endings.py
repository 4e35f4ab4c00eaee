"""A bot is told how each game ended, and ends in good order itself."""

import gzip
import json
import signal
import sys
from pathlib import Path

import pytest
from support.commands import PR_CLI, invoke, run, run_program
from support.matches import ENDGAME, QUICK, furnish, started_match
from support.seating import wait_for

from pr_cli import read_log, run_match
from pr_cli.seats import base

SAVER = """
import atexit, gzip, os, time
import diary

class Bot:
    def __init__(self):
        self.kept, self.myself = open("kept", "a"), self
        self.kept.write("game\\n")

    def choose(self, view):
        while os.path.exists("hold"):
            open("waiting", "w").close()
            time.sleep(0.02)
        return view.legal[0]

@atexit.register
def save():
    time.sleep(0.7)
    diary.plain.write("saved\\n")
    diary.packed.write("saved\\n")
"""
DIARY = (
    'import gzip\nplain, packed = open("plain", "a"), gzip.open("packed", "at")\ndef keep(): ...\n'
)
PROGRAM = """
import json, sys, time
for line in sys.stdin:
    if (message := json.loads(line))["type"] == "decide":
        print(message["legal"][0], flush=True)
time.sleep(float(sys.argv[1]))
open("plain", "w").write("saved\\n")
"""
LEARNERS = {
    "learner.py": "def choose(view): return 'auto'\ndef on_result(result): note(result)",
    "learner:choose": "def choose(view): return 'auto'\ndef on_result(result): note(result)",
    "learner.py@x=1": """
class Bot:
    def __init__(self, x): ...
    def choose(self, view): return 'auto'
    def on_result(self, result): note(result); result['scores'].clear()""",
}
NOTE = """import json
def note(result):
    with open("results", "a") as results: print(json.dumps(result), file=results)
"""
MATCH = ("match", *QUICK, "--games", 3, "--jobs", 1)
WAYS = {
    "match": MATCH,
    "inline match": (*MATCH, "--no-isolate"),
    "play": ("play", *QUICK, "--no-log"),
    "inline play": ("play", *QUICK, "--no-log", "--no-isolate"),
}


@pytest.fixture(autouse=True)
def _folder(tmp_path, monkeypatch):
    monkeypatch.chdir(furnish(tmp_path))
    for name, code in {"saver.py": SAVER, "diary.py": DIARY, "program.py": PROGRAM}.items():
        Path(name).write_text(code)


def saved():
    return Path("plain").read_text(), gzip.decompress(Path("packed").read_bytes()).decode().replace(
        "\r", ""
    )


@pytest.mark.parametrize("way", WAYS)
def test_open_files_and_atexit_lose_nothing(way):
    ran = run(*WAYS[way], "saver.py", "random", "random")
    assert (ran.code, saved()) == (0, ("saved\n", "saved\n")), ran.err
    assert Path("kept").read_text().startswith("game\n")


@pytest.mark.slow
def test_nor_does_the_collector_in_the_course_of_a_match():
    ran = run("match", *QUICK, "--games", 300, "--jobs", 1, "saver.py", "random", "random")
    assert (ran.code, Path("kept").read_text().count("game")) == (0, 300)


def test_the_last_games_file_is_closed_before_the_next_game_begins():
    Path("cyclic.py").write_text(
        "class Bot:\n"
        " def __init__(self):\n"
        "  self.files, self.myself = [open('kept', 'a')], self\n"
        "  self.files[0].write(str(self.files[0].tell()))\n"
        " def choose(self, view): return 'auto'\n"
    )
    assert invoke(*MATCH, "--games", 9, "cyclic.py", "random", "random").code == 0
    assert Path("kept").read_text() == "012345678"


@pytest.mark.slow
@pytest.mark.parametrize("options", [(), ("--no-isolate",), ("--jobs", 2, "--games", 2)])
@pytest.mark.posix
def test_after_ctrl_c_too(options):
    Path("hold").touch()
    with started_match("saver.py", "random", "random", *MATCH[1:], *options, cwd=Path()) as match:
        wait_for(Path("waiting").exists)
        match.send_signal(signal.SIGINT)
        assert "Traceback" not in match.communicate(timeout=60)[1]
    assert match.returncode == 130
    if "--jobs" in options:  # Two processes cannot share a gzip file.
        assert Path("plain").read_text() == "saved\n" * 2
    else:
        assert saved() == ("saved\n", "saved\n")


def test_a_program_has_time_to_save_and_no_more(monkeypatch):
    def play(seconds):
        seat = f"cmd:{sys.executable} program.py {seconds}"
        return invoke(*WAYS["play"], seat, "random", "random")

    monkeypatch.setattr(base, "SAVE_TIME", 60)  # The wait ends when the program exits.
    assert (play(1).code, Path("plain").read_text()) == (0, "saved\n")
    monkeypatch.setattr(base, "SAVE_TIME", 0.1)
    assert "warning: program was killed, 0.1 s after its input had ended" in play(600).err


@pytest.mark.parametrize("isolation", ["--isolate", "--no-isolate"])
@pytest.mark.parametrize("seat", LEARNERS)
def test_on_result_is_given_each_result_with_the_seat(seat, isolation):
    Path("learner.py").write_text(NOTE + LEARNERS[seat])
    assert invoke(*MATCH, f"me={seat}", "random", "miser.py", "--log", "m", isolation).code == 0
    told = [json.loads(line) for line in Path("results").read_text().splitlines()]
    assert [(each["seat"], each["scores"], each["winners"]) for each in told] == [
        ([seat.name for seat in game.seats].index("me"), game.scores, game.winners)
        for game in read_log("m")
    ]
    assert told[0].keys() == {"seat", "scores", "winners", "ranks", "forfeits", "rounds", "end"}


def test_a_method_that_is_seated_brings_its_objects_on_result():
    class Agent:
        seats = ()

        def choose(self, view):
            return "auto"

        def on_result(self, result):
            self.seats += (result["seat"],)

    agent = Agent()
    run_match([agent.choose, "random", "greedy"], games=3, position=ENDGAME)
    assert sorted(agent.seats) == [0, 1, 2]


@pytest.mark.parametrize("isolation", ["--isolate", "--no-isolate"])
def test_an_error_in_on_result_is_one_warning_and_changes_no_result(isolation):
    Path("bot.py").write_text("def choose(view): return 'auto'\ndef on_result(result): 1 / 0")
    ran = run(*MATCH, "bot.py", "random", "random", isolation)
    assert (ran.code, ran.err.count("warning: bot failed in on_result (error)")) == (0, 1)
    assert "ZeroDivisionError" in ran.err


@pytest.mark.parametrize("command", [["play"], ["match", "--games", 1]])
def test_exit_functions_find_their_own_bots_modules(command):
    for name in "ab":
        Path(name).mkdir()
        Path(name, "aid.py").write_text(f"class Node: name = {name!r}")
        Path(name, "bot.py").write_text(
            "import aid, atexit, pickle\n"
            "def save():\n"
            "    node = pickle.loads(pickle.dumps(aid.Node()))\n"
            "    open(node.name + '.txt', 'w').write(node.name)\n"
            "atexit.register(save)\n"
            "def choose(view): return 'auto'\n"
        )
    ran = run_program([*PR_CLI, *map(str, command), "a/bot.py", "b/bot.py"])
    assert (ran.code, "Traceback" in ran.err) == (0, False)
    assert [Path(f"{name}.txt").read_text() for name in "ab"] == ["a", "b"]


def test_so_do_those_of_a_bot_that_is_not_isolated():
    Path("aid.py").write_text("class Node: ...")
    Path("bot.py").write_text(
        "import aid, atexit, pickle\nclass Own: ...\ndef choose(view): return 'auto'\n"
        "atexit.register(lambda: print('saved', len(pickle.dumps([aid.Node(), Own()])) > 0))"
    )
    assert "saved True" in run(*WAYS["inline match"], "bot.py", "random").out


PACKER = """import gzip, threading, time
packed = gzip.open("packed", "at")
class Bot:
    def __init__(self):
        self.own, self.myself = gzip.open("own", "at"), self
    def choose(self, view): return "auto"
    def on_result(self, result):
        packed.write("x")
        self.own.write("x")
def ponder():
    while True: time.sleep(0.01)
"""


@pytest.mark.parametrize(
    ("more", "options"),
    [
        ("", ()),
        ("", ("--no-isolate",)),
        ("threading.Thread(target=ponder, daemon=True).start()", ()),
        pytest.param("threading.Thread(target=ponder).start()", (), marks=pytest.mark.posix),
    ],
)
def test_a_gzip_file_among_its_own_variables_is_whole_at_the_end(more, options):
    Path("packer.py").write_text(PACKER + more)
    ran = run(*MATCH, "packer.py", "random", "random", *options)
    assert (ran.code, "was killed" in ran.err) == (0, False), ran.err
    for file in ["packed"] if options else ["packed", "own"]:
        assert gzip.decompress(Path(file).read_bytes()) == b"xxx"
