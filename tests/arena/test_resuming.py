"""However a match is stopped, `--resume` gives the log and the results of an unbroken run."""

import gzip
import hashlib
import json
import os
import resource
import shlex
import shutil
import signal
from pathlib import Path

import pandas as pd
import pytest
from support.commands import invoke, run
from support.logs import changed, saved
from support.matches import QUICK, started_match
from support.seating import has_ended, wait_for

from pr_cli import read_log
from pr_cli.arena import resuming

pytestmark = pytest.mark.usefixtures("folder")

SEATS = ("my bot=waiter.py", "dicer.py", "random")
MATCH = (*SEATS, *QUICK, "--games", 45, "--jobs", 2, "--format", "json")
SAMPLES = Path(__file__).parent / "samples" / "1.0.0"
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


@pytest.mark.slow
@pytest.mark.parametrize(("log", "stop"), [(LOGS[0], signal.SIGINT), (LOGS[1], signal.SIGTERM)])
def test_ctrl_c_prints_the_standings_and_the_command_that_resumes(folder, log, stop):
    code, out, err = stopped_midway(folder, log, lambda process: os.killpg(process.pid, stop))
    assert code == 130
    assert 0 < json.loads(out)["games"] < 45
    assert out == invoke("score", log, "--format", "json").out
    assert "Traceback" not in err
    assert_as_if_unbroken(invoke(*shlex.split(err.splitlines()[-1])[1:]), log)


@pytest.mark.slow
@pytest.mark.parametrize("log", LOGS)
def test_after_kill_9(folder, log):
    assert stopped_midway(folder, log, lambda process: process.kill())[0] == -9
    assert_as_if_unbroken(invoke("match", *MATCH, "--log", log, "--resume"), log)


@pytest.mark.slow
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
    ("other", "message"),
    [
        (("random", "dicer.py"), "with seats random miser=miser.py, not random dicer=dicer.py"),
        (("miser.py", "random"), "with seats"),
        (("random", "miser.py", "--balanced"), "with rules"),
        (("random", "miser.py", "--players", 3), "with players 2, not 3"),
        (("random", "miser.py", "--seed", 2), "with seed 1, not 2"),
        (("random", "miser.py", "--games", 4), "with games 2, not 4"),
    ],
)
def test_another_match_is_refused_and_the_log_is_left_alone(other, message):
    invoke("match", "random", "miser.py", "--games", 2, "--seed", 1, "--log", "m.jsonl")
    torn = text_of("m.jsonl")[:-20]
    Path("m.jsonl").write_bytes(torn)
    ran = invoke("match", *other, "--log", "m.jsonl", "--resume")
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


# The SHA-256 of the log that release 1.0.0 wrote when it was not cut off, and the seats.
OLD_MATCHES = {
    "more-bots.jsonl": (
        "445ca35edbcf52c9542931224767c620eeeb16dab316d28df31145d0d7879f58",
        "last.py a=random b=random c=random d=random",
    ),
    "fewer-bots.jsonl": (
        "3f095a9f308a0dfd323259578a6a86d7903829a92b2c8ee8644f4f4318f56b3e",
        "last.py random",
    ),
}


@pytest.mark.parametrize("log", OLD_MATCHES)
def test_a_match_of_release_1_0_0_ends_as_that_release_would_have_ended_it(log):
    digest, seats = OLD_MATCHES[log]
    shutil.copytree(SAMPLES, ".", dirs_exist_ok=True)
    cut = text_of(log)
    for size in (len(cut), cut.index(b"\n"), len(cut) // 2):
        saved(log, cut[:size])
        arguments = ("--position", "end.json", "--jobs", 1, "--log", log, "--resume")
        assert invoke("match", *seats.split(), *arguments).code == 0
        assert hashlib.sha256(text_of(log)).hexdigest() == digest


SHORT = ("match", "mine=miser.py", "random", *QUICK, "--jobs", 1, "--log", "m.jsonl")


@pytest.fixture
def whole():
    """The lines of a match of six games."""
    invoke(*SHORT, "--games", 6, "--seed", 1)
    return Path("m.jsonl").read_text().splitlines(keepends=True)


def test_an_edited_bot_is_refused_by_name_until_its_code_is_put_back(whole):
    cut, code = "".join(whole)[:4000], Path("miser.py").read_text()
    saved("m.jsonl", cut)
    saved("miser.py", code.replace("-1", "0"))
    ran = invoke(*SHORT, "--resume")
    assert (ran.code, Path("m.jsonl").read_text()) == (2, cut)
    assert "cannot resume m.jsonl: the code of mine has changed since" in ran.err
    saved("miser.py", code)
    assert (invoke(*SHORT, "--resume").code, Path("m.jsonl").read_text()) == (0, "".join(whole))


def test_a_log_that_went_through_pandas_resumes(whole):
    pd.DataFrame(map(json.loads, whole[:-9])).to_json("m.jsonl", orient="records", lines=True)
    assert '"seed":1.0' in Path("m.jsonl").read_text()
    assert invoke(*SHORT, "--resume").code == 0
    assert Path("m.jsonl").read_text().endswith("".join(whole[-9:]))


@pytest.mark.parametrize("in_a_list", [False, True])
def test_a_log_that_went_through_jq_resumes_as_json_lines(whole, in_a_list):
    lines = list(map(json.loads, whole[:-9]))
    values = [lines] if in_a_list else lines
    saved("m.jsonl", [json.dumps(value, indent=2) + "\n" for value in values])
    assert (invoke(*SHORT, "--resume").code, Path("m.jsonl").read_text()) == (0, "".join(whole))


def test_a_bad_setting_is_refused_with_its_line_and_the_games_can_still_be_scored(whole):
    for key, value in [
        *[("games", None), ("games", "6"), ("seed", 1.5), ("seed", None), ("players", [3])],
        *[("seats", None), ("seats", [1]), ("rules", 1), ("until_decided", [1]), ("schedule", 0)],
    ]:
        text = "".join(["\n", changed(whole[0], **{key: value}), *whole[1:]])
        saved("m.jsonl", text)
        ran = invoke(*SHORT, "--resume")
        assert (ran.code, Path("m.jsonl").read_text()) == (2, text)
        assert ran.err.startswith(f"error: m.jsonl:2: {key}")
        assert invoke("score", "m.jsonl").code == 0
    saved("m.jsonl", changed(whole[0], schedule=99))
    assert "upgrade pr-cli" in invoke(*SHORT, "--resume").err


def test_a_logged_seat_cannot_add_a_line_to_a_refusal(whole):
    saved("m.jsonl", changed(whole[0], seats=[{"name": "a\nb", "spec": "c\nd"}]))
    assert "seats a\\nb=c\\nd, not" in invoke(*SHORT, "--resume").err


def test_a_second_resume_is_refused_even_while_the_first_is_still_reading(whole, monkeypatch):
    take_games, seconds = resuming._take_games, []

    def try_a_second(*arguments):
        seconds.append(run(*SHORT, "--resume"))
        return take_games(*arguments)

    monkeypatch.setattr(resuming, "_take_games", try_a_second)
    saved("m.jsonl", "".join(whole)[:4000])
    assert (invoke(*SHORT, "--resume").code, Path("m.jsonl").read_text()) == (0, "".join(whole))
    assert seconds == [(2, "", "error: m.jsonl is being written by another pr-cli\n")]
