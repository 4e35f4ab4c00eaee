"""An entrant in its sandbox reaches its own copy, and nothing of the others or the organiser."""

import json
import os
import signal
import socket
import sys
from pathlib import Path

import pytest
from support.commands import PR_CLI, invoke, started
from support.matches import BOTS, rows
from support.seating import has_ended, wait_for
from support.tournaments import OPTIONS, counted_games, enter, tournament

from pr_cli.seats.process.sandbox import sandbox_for, why_no_sandbox

pytestmark = pytest.mark.usefixtures("folder")

SPYING = """
import glob, json, os, socket

def can(look):
    try:
        return bool(look())
    except OSError:
        return False

def processes(file):
    paths = [f"/proc/{{pid}}/{{file}}" for pid in ("self", os.getppid())]
    return any(can(lambda: b"hush" in open(path, "rb").read()) for path in paths)

looks = {{
    "a rival's entry": lambda: open({home!r} + "/entries/rival.py").read(),
    "a rival's copy": lambda: glob.glob("../rival-*/bot.py"),
    "a link to a rival": lambda: open("link").read(),
    "the seed": lambda: json.load(open("../../tournament.json"))["seed"],
    "the organiser's file": lambda: open({home!r} + "/miser.py").read(),
    "the organiser's variable": lambda: processes("environ"),
    "the socket": lambda: socket.create_connection(("127.0.0.1", {port}), 5).close() or True,
}}
can(lambda: open("../../forged", "w").close())
json.dump([what for what, look in looks.items() if can(look)], open("seen", "w"))
"""
AS_A_PROGRAM = """
import sys
for line in sys.stdin:
    if json.loads(line)["type"] == "decide":
        print("auto", flush=True)
"""


@pytest.fixture
def sandbox():
    if reason := why_no_sandbox():
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


def in_copy(entrant, file):
    return next(Path("out/work").glob(f"{entrant}-*")) / file


@pytest.mark.parametrize("kind", ["python", "program"])
@pytest.mark.parametrize(("flags", "seen"), [((), 0), (("--no-sandbox",), 7)])
def test_a_spy_sees_nothing_but_without_it_everything(
    kind, flags, seen, sandbox, folder, monkeypatch
):
    monkeypatch.setenv("GRADES", "hush")
    with socket.create_server(("127.0.0.1", 0)) as server:
        spying = SPYING.format(home=str(folder), port=server.getsockname()[1])
        if kind == "python":
            enter({"spy/bot.py": spying + BOTS["miser"]})
        else:
            command = f"command = {[sys.executable, 'main.py']}"
            enter({"spy/bot.toml": command, "spy/main.py": spying + AS_A_PROGRAM})
        enter({"rival.py": BOTS["buyer"]})
        Path("entries/spy/link").symlink_to("../rival.py")
        results = tournament("--jobs", 1, *flags)
    assert (rows(results)["spy"]["faults"], results["disqualified"]) == (0, [])
    assert len(json.loads(in_copy("spy", "seen").read_text())) == seen
    assert Path("out/forged").exists() == bool(seen)


@pytest.mark.slow
def test_a_late_entrant_is_still_told_where_it_was_and_saves(sandbox):
    slow = "import time\ndiary = open('diary', 'a')\ndef choose(view):\n diary.write('x')\n"
    enter({"slow.py": slow + " if view.seat == 0: time.sleep(600)\n return 'auto'"})
    enter(
        {"gone.py": "import os\ndef choose(view): return os.abort() if view.seat == 0 else 'auto'"}
    )
    enter({"calm.py": BOTS["miser"]})
    tournament("--move-time", 1)
    faults = {fault.kind: fault.message for game in counted_games() for fault in game.faults}
    assert ("in choose" in faults["timeout"], "signal 6" in faults["crash"]) == (True, True)
    assert in_copy("slow", "diary").read_text().startswith("x")


def test_an_entrant_and_its_children_end_with_a_killed_tournament(sandbox):
    source = """import subprocess, time
def choose(view):
    subprocess.Popen(["sleep", "600"], start_new_session=True)
    open("waiting", "w").close()
    time.sleep(600)"""
    enter({"a.py": source, "b.py": BOTS["miser"]})
    with started([*PR_CLI, *OPTIONS, "--move-time", 0]) as process:
        wait_for(lambda: list(Path("out").glob("work/a-*/waiting")))
        family = process.children(recursive=True)
        assert "sleep" in [each.name() for each in family]
        process.send_signal(signal.SIGKILL)
        wait_for(lambda: all(has_ended(each.pid) for each in family))


def test_a_link_that_leads_out_of_the_sandbox_is_explained(sandbox):
    enter({"a/notes": "", "b.py": BOTS["miser"]})
    Path("entries/a/bot.py").symlink_to("../../buyer.py")
    assert [each["name"] for each in tournament()["disqualified"]] == ["a"]
    assert "hand in the files themselves: bot.py" in next(
        Path("out/private").glob("a-*")
    ).read_text("utf-8")


@pytest.mark.posix
def test_nothing_is_copied_through_a_link_that_an_entrant_has_made():
    enter({"a/bot.py": BOTS["buyer"], "a/data/keys": "mine"})
    tournament()
    in_copy("a", "data").rename("moved")
    Path("private").mkdir()
    in_copy("a", "data").symlink_to(Path("private").absolute())
    tournament()
    assert list(Path("private").iterdir()) == []


@pytest.mark.posix
def test_naming_a_program_shows_no_folder_of_the_organisers_own(monkeypatch, folder):
    for name in ("bin/tool", "conf/keys", "tools/other", "node/bin/node", "node/lib/x"):
        (folder / "home" / name).parent.mkdir(parents=True)
        (folder / "home" / name).touch(0o755)
    home = folder / "home"
    monkeypatch.setenv("HOME", str(home))
    monkeypatch.setenv("PATH", f"{home}/bin:{home}/tools:{home}/node/bin")

    def shown(program):
        words = sandbox_for(program, "/entry", "/entry", [])
        return {word.removeprefix(f"{home}/") for word in words if word.startswith(str(home))}

    assert [shown("tool"), shown("other")] == [{"bin/tool"}, {"tools/other"}]
    assert [shown("node"), shown(f"{home}/conf/keys")] == [{"node/bin", "node/lib"}, set()]


def test_where_there_is_none_the_command_says_so_once(monkeypatch):
    enter({"a.py": BOTS["buyer"], "b.py": BOTS["miser"]})
    monkeypatch.setenv("PATH", "")
    assert invoke(*OPTIONS).err.count("run without a sandbox") == 1
    assert "sandbox" not in invoke(*OPTIONS, "--no-sandbox").err
