import codecs
import csv
import html
import json
import re
import shlex
import shutil
import signal
import sys
from collections import Counter
from pathlib import Path
from urllib.parse import unquote

import pytest
from support.commands import PR_CLI, invoke, run_program, started
from support.matches import BOTS, rows
from support.seating import wait_for
from support.tournaments import OPTIONS, counted_games, enter, tournament

from pr_cli.arena.tournament.draw import Draw

pytestmark = pytest.mark.usefixtures("folder")

READER = """
from pathlib import Path
import taste

def choose(view):
    Path("scribbles").write_text("I was here")
    return view.legal[taste.PLACE * int(Path("weight").read_text())]
"""
PROGRAM = """
import json, sys
for line in sys.stdin:
    if (message := json.loads(line))["type"] == "decide":
        print(message["legal"][-1], flush=True)
"""
SOUND = {
    "Zoë Öst.py": BOTS["buyer"],
    "random.py": BOTS["dicer"],
    "reader/bot.py": READER,
    "reader/taste.py": "PLACE = -1",
    "reader/weight": "1",
    "the program/bot.toml": f"\ufeffCommand = {[sys.executable, '-S', 'main.py']}\r\n",
    "the program/main.py": PROGRAM,
}
NAMES = {"Zoë Öst", "random", "reader", "the program"}


def test_entrants_of_every_kind_are_ranked_and_published():
    enter(SOUND | {"notes.txt": "", ".hidden.py": "", "__pycache__/x.py": ""})
    results = tournament("--with", "random")
    assert rows(results).keys() == {*NAMES, "random (house)"}
    assert (results["disqualified"], results["played"]) == ([], results["games"])
    assert all(row["games"] >= 3 and not row["faults"] for row in results["standings"])
    ratings = [row["rating"] for row in results["standings"]]
    assert ratings == sorted(ratings, reverse=True)

    assert json.loads(Path("out/standings.json").read_text("utf-8")) == results
    table = csv.DictReader(Path("out/standings.csv").read_text("utf-8-sig").splitlines())
    assert Path("out/standings.csv").read_bytes().startswith(codecs.BOM_UTF8)
    assert [row["name"] for row in table] == list(rows(results))
    scored = invoke("score", *Path("out/logs").glob("*.gz"), "--format", "json")
    assert rows(scored.out) == rows(results)
    assert "Zoë Öst" in Path("out/index.html").read_text("utf-8")
    assert not Path("entries/reader/scribbles").exists()

    assert tournament("--with", "random") == results | {"played": 0}


@pytest.mark.slow
def test_a_rerun_plays_only_what_a_late_a_changed_or_a_withdrawn_entry_needs():
    enter(SOUND)
    first = tournament()
    enter({"late.py": BOTS["miser"]})
    late = tournament()
    assert (late["played"], late["games"], rows(late)["late"]["games"]) == (
        3,
        first["games"] + 3,
        3,
    )

    enter({"late.py": BOTS["buyer"]})
    changed = tournament()
    assert (changed["played"], changed["games"]) == (3, late["games"])
    assert rows(changed)["late"]["mean_score"] > rows(late)["late"]["mean_score"]

    enter({"late.py": BOTS["miser"]})
    assert tournament() == late | {"played": 0}
    Path("entries/late.py").unlink()
    assert tournament() == first | {"played": 0}
    assert len(counted_games()) == first["games"]

    enter({"reader/weight": "0"})
    assert tournament()["played"] > 0


BROKEN = {
    "syntax.py": ("def choose(view)\n", "SyntaxError: expected ':' (syntax.py, line 1)"),
    "dies.py": ("import os; os._exit(4)", "it exited with code 4"),
    "empty/notes.txt": ("", "has neither a bot.py nor a bot.toml"),
    "curly/bot.toml": ("command = \u201cnode bot.js\u201d", "bot.toml: not TOML"),
    "absent/bot.toml": ('command = "no-such-program"', "cannot run no-such-program"),
    "twice.py": ("", "2 entries have this name"),
    "twice/bot.py": ("", "2 entries have this name"),
    "exits.py": (
        "import sys\ndef choose(view): sys.exit('my secret')",
        "12 of its 12 games (crash)",
    ),
    "hog.py": (
        "def choose(view): bytearray(10 << 30)",
        "12 of its 12 games (error): it ran out of memory",
    ),
}


@pytest.mark.slow
@pytest.mark.posix
def test_broken_entrants_are_disqualified_and_count_for_no_one(capfd):
    enter(SOUND | {name: code for name, (code, _) in BROKEN.items()})
    enter({"noisy.py": "def choose(view):\n print('chatter' * 9999)\n return view.legal[0]"})
    results = tournament()
    reasons = {each["name"]: each["reason"] for each in results["disqualified"]}
    for file, (_, reason) in BROKEN.items():
        assert reason in reasons[Path(file).parts[0].removesuffix(".py")]
    assert (len(reasons), "out/" in str(reasons)) == (len(BROKEN) - 1, False)
    assert rows(results).keys() == {*NAMES, "noisy"}
    assert all(row["games"] >= 3 for row in results["standings"])
    assert {seat.name for game in counted_games() for seat in game.seats} == rows(results).keys()
    assert "chatter" not in "".join(capfd.readouterr())
    assert tournament() == results | {"played": 0}

    public = [
        *Path("out").glob("*.*"),
        *Path("out/entrants").iterdir(),
        *Path("out/replays").iterdir(),
    ]
    for secret in ("my secret", "expected ':'", "def choose", str(Path.cwd())):
        assert [file for file in public if secret in html.unescape(file.read_text("utf-8"))] == []
    [own_page] = [page.read_text("utf-8") for page in Path("out/private").glob("exits-*")]
    text = html.unescape(re.sub("</?span>", "", own_page))
    assert ('File "exits.py", line 2' in text, str(Path.cwd()) in text) == (True, False)

    Path("home").mkdir()
    shutil.copy("entries/exits.py", "home")
    Path("home/fault.json").write_text(
        unquote(re.search(r"data:application/json,([^\"]*)", text)[1])
    )
    commands = re.findall(r">pr-cli ([^<]*)</code>", text)
    assert [command.split()[0] for command in commands] == ["play", "check-bot"]
    for command in commands:
        again = run_program(["sh", "-c", f"{shlex.join(PR_CLI)} {command}"], cwd="home")
        assert (again.code, "my secret" in again.err + again.out) == (1, True)


@pytest.mark.slow
def test_after_a_kill_the_same_command_gives_the_same_standings(folder):
    waiter = (
        BOTS["miser"]
        + f"""
import glob, os, time
while os.path.exists({str(folder / "hold")!r}) and len(glob.glob("../../logs/*")) >= 2:
    open({str(folder / "waiting")!r}, "w").close()
    time.sleep(0.02)
"""
    )
    enter({"a.py": BOTS["buyer"], "b.py": BOTS["dicer"], "bad.py": "def choose(view): 1 / 0"})
    enter({"waiter.py": waiter})
    options = ("--games", 9, "--seed", 1, "--no-sandbox")
    whole = tournament(*options)
    shutil.rmtree("out")
    Path("hold").touch()
    with started([*PR_CLI, *OPTIONS, *options, "--jobs", 1]) as first:
        wait_for(Path("waiting").exists)
        assert "being written by another" in invoke(*OPTIONS, *options).err
        first.kill()
    Path("hold").unlink()
    rest = tournament(*options)
    assert 0 < rest["played"] < whole["played"]
    assert rest | {"played": 0} == whole | {"played": 0}


def test_one_entrant_alone_plays_nothing_until_it_has_an_opponent():
    enter({"a.py": BOTS["buyer"]})
    assert tournament()["games"] == 0
    assert rows(tournament("--with", "random"))["a"]["games"] == 3
    assert invoke(*OPTIONS, "--with", "random", "--expect", "a<0.1").code == 1


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (("--seed", 2), "was begun with seed 1, not 2"),
        (("--clock", "9+1"), "was begun with move_time 10.0, not 0.0"),
        (("--memory", "4g"), 'was begun with memory "2048M", not "4096M"'),
        (("--out", "entries/a.py/out"), "--out is inside the entry"),
        (("--memory", "lots"), "expected a size"),
        (("--with", "human"), "a tournament is for bots"),
        (("--with", "greedy@depth=2"), "unknown parameter 'depth'"),
        (("--out", "entries"), "a folder of its own"),
        (("--out", "."), "holds no tournament"),
    ],
)
def test_wrong_usage_is_one_line(options, message):
    enter({"a.py": "oops("})
    tournament()
    ran = invoke(*OPTIONS, *options)
    assert (ran.code, ran.out, ran.err.count("\n")) == (2, "", 1)
    assert message in ran.err


def test_a_mistyped_expectation_begins_nothing():
    enter({"a.py": BOTS["buyer"]})
    assert (invoke(*OPTIONS, "--expect", "b>0.1").code, Path("out").exists()) == (2, False)


@pytest.mark.posix
def test_an_entry_is_mended_by_chmod_and_may_link_to_a_file_outside_it():
    enter({"a/bot.toml": "command = './run'", "a/run": f"#!{sys.executable} -S{PROGRAM}"})
    enter({"b/notes": ""})
    Path("entries/b/bot.py").symlink_to("../../buyer.py")
    [unfit] = tournament("--no-sandbox")["disqualified"]
    assert unfit["reason"] == "cannot run ./run: it is not executable; run chmod +x ./run"
    Path("entries/a/run").chmod(0o755)
    assert rows(tournament("--no-sandbox")).keys() == {"a", "b"}


def test_damage_beside_the_logs_is_mended_or_named():
    enter({"a.py": BOTS["buyer"]})
    results = tournament("--with", "random")
    next(Path("out/work").glob("a-*/bot.py")).unlink()
    Path("out/times.json").write_text('[["a", "", 1e999, 0, 0]]')
    assert tournament("--with", "random") == results | {"played": 0}
    Path("out/tournament.json").write_text('{"format": 1, "seed": "x"}')
    ran = invoke(*OPTIONS)
    assert (ran.code, "tournament.json: seed: expected" in ran.err) == (2, True)


@pytest.mark.posix
def test_ctrl_c_does_not_wait_for_an_entrant_to_load():
    enter({"a.py": f"import time\nopen({str(Path('loading').absolute())!r}, 'w')\ntime.sleep(999)"})
    with started([*PR_CLI, *OPTIONS, "--move-time", 0, "--no-sandbox"]) as process:
        wait_for(Path("loading").exists)
        process.send_signal(signal.SIGINT)
        assert process.wait(60) == 130


def test_a_damaged_log_is_named_and_can_be_made_up_for():
    enter({"a.py": BOTS["buyer"]})
    results = tournament("--with", "random")
    log = Path("out/logs/deal-00001.jsonl.gz")
    log.write_bytes(log.read_bytes()[:200])
    ran = invoke(*OPTIONS, "--with", "random")
    assert (ran.code, f"{log} is not one whole deal; delete that file" in ran.err) == (2, True)
    log.unlink()
    assert tournament("--with", "random") == results


@pytest.mark.parametrize(("format", "seeds_a_deal"), [(1, 1), (2, 2)])
def test_a_stored_tournament_is_taken_up_whole_and_keeps_its_schedule(format, seeds_a_deal):
    sample = Path(__file__).parent / "samples" / f"tournament-{format}"
    shutil.copytree(sample, ".", dirs_exist_ok=True)
    stored = rows(json.loads(Path("out/standings.json").read_text()))
    ran = invoke(*OPTIONS[:4], "--with", "random", "--games", 2, "--format", "json")
    results = json.loads(ran.out)
    assert (results["played"], results["games"]) == (0, 2)
    for name, row in rows(results).items():
        assert [row[key] for key in ("games", "win_rate", "mean_score")] == [
            stored[name][key] for key in ("games", "win_rate", "mean_score")
        ]
    assert invoke(*OPTIONS[:4], "--with", "random", "--games", 4).code == 0
    seeds = [game.seed for game in counted_games()]
    assert (len(seeds), len(set(seeds))) == (4, 2 * seeds_a_deal)
    ran = invoke(*OPTIONS[:4], "--with", "random", "--games", 4, "--forbid", "auto")
    assert f"Played {2 if format == 1 else 0} games" in ran.err  # Its first deal has no counts.


def drawn(draw, games, first_deal=1):
    line_ups = []
    while min(draw.games.values()) < games:
        line_ups.append(draw.line_up(first_deal + len(line_ups)))
        draw.add(line_ups[-1])
    return line_ups


@pytest.mark.parametrize("entrants", [4, 5, 6, 7, 8, 9, 11, 20, 200])
def test_all_get_their_games_and_few_more(entrants):
    draw = Draw(map(str, range(entrants)), 4, seed=1)
    assert all(len(set(line_up)) == 4 for line_up in drawn(draw, 120))
    assert 120 == min(draw.games.values()) <= max(draw.games.values()) <= 124


def test_late_entrants_meet_the_field_and_not_just_each_other():
    early, late = [f"early {n}" for n in range(16)], [f"late {n}" for n in range(4)]
    draw = Draw(early + late, 4, seed=1)
    for line_up in drawn(Draw(early, 4, seed=1), 120):
        draw.add(line_up)
    met = Counter(name for table in drawn(draw, 120, 1000) if "late 0" in table for name in table)
    assert met.keys() == {*early, *late}
    assert sum(met[name] for name in late[1:]) < sum(met[name] for name in early) / 3
