"""However a match is stopped, `--resume` gives the log and the results of an unbroken run."""

import gzip
import json
import os
import resource
import shlex
import signal
from pathlib import Path

import pytest
from support.commands import invoke
from support.matches import QUICK, started_match
from support.seating import has_ended, wait_for

from pr_cli import read_log

pytestmark = pytest.mark.usefixtures("folder")

SEATS = ("my bot=waiter.py", "dicer.py", "random")
MATCH = (*SEATS, *QUICK, "--games", 45, "--jobs", 2, "--format", "json")
LOGS = ["m.jsonl", "m.jsonl.gz"]


def text_of(log):
    data = Path(log).read_bytes()
    return gzip.decompress(data) if log.endswith(".gz") else data


def assert_as_if_unbroken(resumed, log):
    assert resumed.code == 0, resumed.err
    seed = json.loads(resumed.out)["seed"]
    unbroken = invoke("match", *MATCH, "--seed", seed, "--log", "unbroken.jsonl")
    assert resumed.out == unbroken.out
    assert text_of(log) == text_of("unbroken.jsonl")


def stopped_midway(folder, log, stop):
    """Run the match until its bots wait, call `stop` on it, and see that nothing is left."""
    Path("hold").touch()
    with started_match(*MATCH, "--log", log, cwd=folder) as process:
        wait_for(lambda: Path("waiting").exists() and Path(log).stat().st_size > 1500)
        workers = process.children(recursive=True)
        stop(process)
        out, err = process.communicate(timeout=90)
        wait_for(lambda: all(has_ended(each.pid) for each in workers))
    Path("hold").unlink()
    return process.returncode, out, err


@pytest.mark.parametrize(("log", "stop"), [(LOGS[0], signal.SIGINT), (LOGS[1], signal.SIGTERM)])
def test_ctrl_c_prints_the_standings_and_the_command_that_resumes(folder, log, stop):
    code, out, err = stopped_midway(folder, log, lambda process: os.killpg(process.pid, stop))
    assert code == 130
    assert 0 < json.loads(out)["games"] < 45
    assert out == invoke("score", log, "--format", "json").out
    assert "Traceback" not in err
    assert_as_if_unbroken(invoke(*shlex.split(err.splitlines()[-1])[1:]), log)


@pytest.mark.parametrize("log", LOGS)
def test_after_kill_9(folder, log):
    assert stopped_midway(folder, log, lambda process: process.kill())[0] == -9
    assert_as_if_unbroken(invoke("match", *MATCH, "--log", log, "--resume"), log)


@pytest.mark.parametrize("log", LOGS)
def test_after_a_full_disk(folder, log):
    def fill_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (9000, 9000))

    no_caches = os.environ | {"PYTHONDONTWRITEBYTECODE": "1"}
    options = {"cwd": folder, "preexec_fn": fill_disk, "env": no_caches}
    with started_match(*MATCH, "--log", log, **options) as process:
        out, err = process.communicate(timeout=90)
    assert (process.returncode, Path(log).stat().st_size) == (2, 9000)
    assert f"cannot write {log}: file too large; {json.loads(out)['games']} of 45 games" in err
    assert_as_if_unbroken(invoke(*shlex.split(err.splitlines()[-1])[1:]), log)


@pytest.mark.parametrize("log", LOGS)
def test_from_a_cut_anywhere(log):
    command = ("match", *SEATS, *QUICK, "--games", 4, "--jobs", 1, "--seed", 3, "--log", log)
    unbroken = invoke(*command)
    whole, text = Path(log).read_bytes(), text_of(log)
    for size in (0, 1, 30, text.index(b"\n") + 1, len(whole) // 2, len(whole) - 1, len(whole)):
        Path(log).write_bytes(whole[:size])
        assert invoke(*command, "--resume")[:2] == unbroken[:2], size
        assert text_of(log) == text


def test_a_sequential_test_goes_on_where_it_was_and_stays_decided():
    command = ("match", "buyer.py", "miser.py", *QUICK, "--until-decided", "--jobs", 1)
    unbroken = invoke(*command, "--games", 900, "--log", "m.jsonl")
    whole = text_of("m.jsonl")
    for size in (len(whole) // 2, len(whole)):
        Path("m.jsonl").write_bytes(whole[:size])
        assert invoke(*command, "--log", "m.jsonl", "--resume").out == unbroken.out
        assert text_of("m.jsonl") == whole
    assert len(list(read_log("m.jsonl"))) < 900


@pytest.mark.parametrize(
    ("changed", "message"),
    [
        (("random", "dicer.py"), "with seats random miser=miser.py, not random dicer=dicer.py"),
        (("miser.py", "random"), "with seats"),
        (("random", "miser.py", "--balanced"), "with rules"),
        (("random", "miser.py", "--players", 3), "with players 2, not 3"),
        (("random", "miser.py", "--seed", 2), "with seed 1, not 2"),
        (("random", "miser.py", "--games", 4), "with games 2, not 4"),
    ],
)
def test_another_match_is_refused_and_the_log_is_left_alone(changed, message):
    invoke("match", "random", "miser.py", "--games", 2, "--seed", 1, "--log", "m.jsonl")
    torn = text_of("m.jsonl")[:-20]
    Path("m.jsonl").write_bytes(torn)
    ran = invoke("match", *changed, "--log", "m.jsonl", "--resume")
    assert (ran.code, text_of("m.jsonl")) == (2, torn)
    assert message in ran.err


def test_a_log_that_is_not_just_this_match_is_refused():
    command = ("match", "random", *QUICK, "--games", 3, "--jobs", 1, "--log", "m.jsonl")
    invoke(*command)
    head, *lines = text_of("m.jsonl").splitlines(keepends=True)
    games = b"".join(lines)
    for text, message in [
        (games, "is not the log of a match"),
        (head + games + head + games, "its game 4 is not of this match"),
        (head + games + head, "another match begins"),
        (head + b"".join(lines[:5]) + games, "its game 2 is not of this match"),
        (b'{"players": [{}, {}]}', "m.jsonl:1"),
    ]:
        Path("m.jsonl").write_bytes(text)
        ran = invoke(*command, "--resume")
        assert (ran.code, text_of("m.jsonl")) == (2, text)
        assert message in ran.err


def test_resume_needs_a_log_that_exists():
    assert "--resume needs the --log" in invoke("match", "random", "--resume").err
    assert "cannot read m.jsonl" in invoke("match", "random", "--resume", "--log", "m.jsonl").err
