"""A game or a match that is resumed goes on with the same limits and the same data."""

import json
import re
import shlex
import sys
from pathlib import Path

import pytest
from support.commands import invoke
from support.logs import lines_of
from support.matches import QUICK, rows

from pr_cli import run_match
from pr_cli.arena.executors import choosing

pytestmark = pytest.mark.usefixtures("folder")

TELLER = (
    "def choose(view): return dict(move=view.legal[0], note=str(round(view.time_left or 0, -1)))"
)
PROGRAM = """import json, sys
for line in sys.stdin:
    if json.loads(line)["type"] == "decide":
        print("auto", flush=True)
"""
CHOOSE = "\ndef choose(view): return 'auto'\n"
READERS = {
    "as it is imported": ("home/bot.py", f"open('home/data/weights').close(){CHOOSE}"),
    "as its Bot is made": (
        "home/bot.py",
        "class Bot:\n def __init__(self): open('home/data/weights').close()\n"
        " def choose(self, view): return 'auto'",
    ),
    "in its folder": ("home", f"open('data/weights').close(){CHOOSE}"),
}


def match(seat, *options, log="log"):
    return invoke(
        "match", seat, "random", "random", *QUICK, "--games", 3, "--jobs", 1, "--log", log, *options
    )


def cut_after_one_game():
    lines = Path("log").read_text().splitlines(keepends=True)
    end = next(number for number, line in enumerate(lines) if '"type":"result"' in line)
    Path("log").write_text("".join(lines[: end + 1]))


def times_told(log="log"):
    return [float(line["note"]) for line in lines_of(log) if "note" in line]


def printed_command(ran):
    return shlex.split(re.search(r"pr-cli (.*)", ran.err)[1])


@pytest.mark.parametrize(
    ("first", "later", "told"),
    [
        (("--move-time", 70), (), 70),
        (("--move-time", 0), (), 0),
        (("--clock", "900+0"), (), 900),
        (("--clock", "900+0"), ("--move-time", 50), 50),
        (("--move-time", 70), ("--move-time", 10), 10),
        (("--clock", "900+0"), ("--clock", 300), 300),
    ],
)
def test_limits_hold_unless_others_are_given(first, later, told):
    Path("bot.py").write_text(TELLER)
    match("bot.py", *first)
    cut_after_one_game()
    assert match("bot.py", "--resume", *later).code == 0
    assert times_told()[-1] == told

    invoke("play", "human", "bot.py", "--log", "game", "--seed", 1, *first, stdin="")
    stopped = invoke("play", "--resume", "game", "bot.py", *later, stdin="")
    invoke(*printed_command(stopped), stdin="role builder\npass\n")
    assert set(times_told("game")) == {told}


@pytest.mark.parametrize("isolation", ["--isolate", "--no-isolate"])
@pytest.mark.parametrize(("seat", "source"), READERS.values(), ids=READERS)
def test_other_data_is_another_bot(seat, source, isolation):
    Path("home/data").mkdir(parents=True)
    for name, text in {"bot.py": source, "data/weights": "1", "notes": ""}.items():
        Path("home", name).write_text(text)
    match(seat, isolation)
    cut_after_one_game()
    Path("home/notes").write_text("never read")
    Path("home/data/weights").write_text("22")
    refused = match(seat, "--resume")
    assert (refused.code, "data/weights, which is part of" in refused.err) == (2, True)
    match(seat, log="other")
    assert len(rows(invoke("score", "log", "other", "--format", "json").out)) == 3
    Path("home/data/weights").write_text("1")
    assert match(seat, "--resume").code == 0


@pytest.mark.parametrize(
    "saving",
    [
        "def on_result(result): FILE.write_text(memory + 'x')",
        "atexit.register(FILE.write_text, memory + 'x')",
        "Path('new').write_text(memory + 'x'); atexit.register(Path('new').replace, FILE)",
        "FILE.write_text(memory + 'x')",
    ],
)
def test_what_a_bot_writes_itself_is_no_change(saving):
    Path("memory").write_text("x")
    Path("bot.py").write_text(
        "import atexit\nfrom pathlib import Path\nFILE = Path('memory')\n"
        f"memory = FILE.read_text()\n{saving}{CHOOSE}"
    )
    match("bot.py")
    cut_after_one_game()
    assert (match("bot.py", "--resume").code, Path("memory").read_text()) == (0, "xxx")
    assert len(rows(invoke("score", "log", "--format", "json").out)) == 2


def test_what_one_bot_writes_is_still_data_for_another():
    Path("weights").write_text("1")
    Path("frozen.py").write_text(reading := f"open('weights').close(){CHOOSE}")
    Path("trainer.py").write_text(
        f"{reading}def on_result(result): open('weights', 'a').write('1')"
    )
    match("trainer.py", log="training")
    match("frozen.py")
    cut_after_one_game()
    match("trainer.py", log="more")
    assert "weights, which is part of frozen, has changed" in match("frozen.py", "--resume").err


def test_a_program_is_the_files_beside_it_that_have_its_suffix():
    Path("home").mkdir()
    for name, text in {"main.prog": PROGRAM, "part.prog": "1", "scores.txt": ""}.items():
        Path("home", name).write_text(text)
    seat = f"cmd:{shlex.quote(sys.executable)} -S home/main.prog"
    match(seat)
    cut_after_one_game()
    Path("home/scores.txt").write_text("1")
    Path("home/part.prog").write_text("22")
    assert "part.prog, which is part of main, has changed" in match(seat, "--resume").err
    Path("home/part.prog").write_text("1")
    assert match(seat, "--resume").code == 0


def test_jobs_are_capped_at_the_cores_while_a_bot_could_lose_on_time(monkeypatch):
    monkeypatch.setattr(choosing, "usable_cores", lambda: 1)
    Path("bot.py").write_text(
        "import os\ndef choose(view): return dict(move='auto', note=os.getpid())"
    )

    def run(seat, *options):
        Path("log").unlink(missing_ok=True)
        is_told = "so --jobs is 1" in match(seat, "--jobs", 3, *options).err
        return is_told, len(set(times_told()))

    assert run("bot.py") == (True, 1)
    assert run("bot.py", "--move-time", 0)[0] is False
    assert (run("greedy"), run("greedy", "--clock", 60)) == ((False, 0), (True, 0))
    with pytest.warns(RuntimeWarning, match="2 jobs on 1 usable core"):
        run_match(
            ["bot.py"], games=3, jobs=2, position=json.loads(Path("endgame.json").read_text())
        )


@pytest.mark.parametrize("log", [["--log=-a b.jsonl"], ["--no-log"]])
def test_a_printed_command_runs_although_a_name_begins_with_a_dash(log):
    Path("-it's.py").write_text("def choose(view): 1 / 0")
    ran = invoke("play", *QUICK, "--format", "quiet", *log, "--", "-it's.py", "random", "random")
    again = invoke(*printed_command(ran))
    assert (again.code, "ZeroDivisionError" in again.out + again.err) == (
        int(log == ["--no-log"]),
        True,
    )
