"""The real command: exit codes, signals, the debugger, and that no process outlives it."""

import json
import re
import shlex
import signal
import threading
import time

import pytest
from support.commands import PR_CLI, invoke, run, started
from support.seating import has_ended, play, unruly_bot, wait_for

QUIET = ("--seed", "1", "--format", "quiet")


def all_ended(pids):
    numbers = [int(pid) for pid in pids.read_text().split()]
    assert len(numbers) == 2
    wait_for(lambda: all(map(has_ended, numbers)))


@pytest.mark.parametrize("how", ["behaves", "raises", "vanishes"])
def test_a_bot_and_its_child_end_with_the_game(how, tmp_path):
    play(unruly_bot(how, tmp_path / "pids"), "random", isolate=True)
    all_ended(tmp_path / "pids")


def test_the_child_of_a_bot_ends_with_the_match(tmp_path):
    ran = run(
        "match", unruly_bot("behaves", tmp_path / "pids"), "random", "--games", 1, cwd=tmp_path
    )
    assert ran.code == 0
    all_ended(tmp_path / "pids")


def stop_while_asleep(seat, ending, folder, *options):
    """The exit code, and the types of line in the log."""
    command = [*PR_CLI, "play", seat, "random", *QUIET, "--log=log", "--move-time=0", *options]
    with started(command, folder) as game:
        assert "asleep\n" in game.stderr
        game.send_signal(ending)
        assert "Traceback" not in game.communicate(timeout=60)[1]
    types = {json.loads(line)["type"] for line in (folder / "log").read_text().splitlines()}
    return game.returncode, types


@pytest.mark.parametrize(("ending", "code"), [("SIGINT", 130), ("SIGTERM", 130), ("SIGKILL", -9)])
@pytest.mark.posix
def test_a_signal_ends_the_bots_and_is_no_loss(ending, code, tmp_path):
    seat = unruly_bot("sleeps", tmp_path / "pids")
    assert stop_while_asleep(seat, getattr(signal, ending), tmp_path) == (code, {"game", "move"})
    all_ended(tmp_path / "pids")


@pytest.mark.slow
@pytest.mark.parametrize("jobs", [1, 2])
def test_ctrl_c_ends_a_match_and_its_bots_on_any_system(jobs, tmp_path):
    pids = tmp_path / "pids"

    def press_ctrl_c():
        wait_for(lambda: pids.exists() and pids.read_text().count("\n") == jobs)
        signal.raise_signal(signal.SIGINT)

    (presser := threading.Thread(target=press_ctrl_c)).start()
    ran = invoke("match", unruly_bot("sleeps", pids), "random", "--jobs", jobs, "--move-time", 0)
    presser.join()
    assert ran.code == 130
    wait_for(lambda: all(has_ended(int(pid)) for pid in pids.read_text().split()))


@pytest.mark.slow
@pytest.mark.posix
def test_ctrl_z_costs_a_bot_nothing(tmp_path):
    (tmp_path / "bot.py").write_text(
        "import os, time\ndef choose(view):\n print('asked')\n"
        " while not os.path.exists('go'): time.sleep(0.01)\n return 'auto'"
    )
    command = [*PR_CLI, "play", "bot.py", "random", *QUIET, "--no-log", "--move-time", 2]
    with started(command, tmp_path) as game:
        assert "asked\n" in game.stderr
        game.suspend()
        (tmp_path / "go").touch()
        time.sleep(2.5)
        game.resume()
        err = game.communicate(timeout=120)[1]
    assert game.returncode == 0, err


@pytest.mark.posix
def test_a_bot_in_our_process_cannot_swallow_ctrl_c(tmp_path):
    stopped = stop_while_asleep(unruly_bot("catches_once"), signal.SIGINT, tmp_path, "--no-isolate")
    assert stopped == (130, {"game", "move"})


def test_a_fault_gives_exit_1_and_the_command_that_shows_the_decision(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    ran = run("play", "random", unruly_bot("raises"), *QUIET, "--log", "a b.jsonl", cwd=tmp_path)
    assert ran.code == 1
    assert "KeyError: 'harbour'" in ran.err
    replay = shlex.split(re.search(r"pr-cli (replay .*)", ran.err)[1])
    position = json.loads(invoke(*replay, "--format", "position").out)
    lines = [json.loads(line) for line in (tmp_path / "a b.jsonl").read_text().splitlines()]
    failed_at = next(number for number, line in enumerate(lines) if line["type"] == "fault")
    assert int(replay[-1]) == failed_at - 1
    assert position["round"] == lines[failed_at + 1]["round"]
    assert invoke("score", "a b.jsonl").code == 0


def test_prints_in_our_process_stay_out_of_the_json(tmp_path):
    options = ("--no-isolate", "--no-log", "--format", "json")
    ran = run("play", unruly_bot("prints"), "random", *options, cwd=tmp_path)
    assert {json.loads(line)["type"] for line in ran.out.splitlines()} == {"phase", "result"}
    assert (ran.code, ran.err.count("chatter")) == (0, 100_000)


@pytest.mark.parametrize("command", [("play", "--no-isolate", "--no-log"), ("match", "--games", 2)])
def test_a_bot_may_wrap_its_stdout_anew(command, tmp_path):
    (tmp_path / "bot.py").write_text(
        "import io, sys\n"
        "sys.stdout = io.TextIOWrapper(sys.stdout.buffer, encoding='utf-8')\n"
        "def choose(view):\n print('thinking')\n return view.legal[0]"
    )
    ran = run(*command, "bot.py", "random", cwd=tmp_path)
    assert (ran.code, "thinking" in ran.err, "thinking" in ran.out) == (0, True, False)


@pytest.mark.slow
@pytest.mark.parametrize(
    "command", [("play", "--no-log"), ("match", "--jobs", 1, "--games", 1, "--clock", 2)]
)
def test_a_breakpoint_opens_the_debugger_and_stops_the_clock(command, tmp_path):
    options = ("--no-isolate", "--seed", 1, "--move-time", "2")
    commands = "import time; time.sleep(3)\np 'seat', view.seat\ncontinue\n"
    seat = unruly_bot("stops_at_a_breakpoint")
    ran = run(*command, "random", seat, *options, cwd=tmp_path, stdin=commands)
    assert ran.code == 0, ran.err
    assert "('seat', " in ran.err


def test_a_breakpoint_in_an_isolated_bot_says_what_it_needs(capsys):
    assert play(unruly_bot("stops_at_a_breakpoint"), "random", isolate=True).outcome.faults == ()
    assert "--no-isolate" in capsys.readouterr().err
