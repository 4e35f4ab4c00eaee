"""What a bot leaves to `auto`, and an entrant's use of the shipped network."""

import json
from pathlib import Path

import pytest
from support.commands import invoke
from support.matches import BOTS, QUICK, rows
from support.printed import BUILDINGS
from support.tournaments import OPTIONS, enter, tournament

from pr_cli import read_log

pytestmark = pytest.mark.usefixtures("folder")

ENTRIES = {
    "lazy.py": "def choose(view): return 'auto'",
    "placer.py": "def choose(view):\n"
    " return 'keep; auto' if view.decision == 'mayor' else view.legal[0]",
    "judge.py": "def choose(view):\n if view.round == 99: view.sample().evaluate()\n"
    " return view.legal[0]",
    "own.py": BOTS["miser"],
}
HALF = "def choose(view): return ' Auto' if view.decision == 'role' else view.legal[0]"


def disqualified(results):
    return sorted(each["name"] for each in results["disqualified"])


@pytest.mark.slow
def test_the_share_is_of_the_decisions_outside_the_mayor_phase_and_the_log_keeps_it():
    enter(ENTRIES | {"half.py": HALF})
    seats = [f"entries/{name}.py" for name in ("lazy", "placer", "half")]
    match = ("match", *seats, *QUICK, "--games", 3, "--seed", 1)
    results = rows(invoke(*match, "--log", "log", "--format", "json").out)
    verbs = [
        move.verb
        for game in read_log("log")
        for move, before in game.steps()
        if game.seats[before.seat].name == "half" and before.decision != "mayor"
    ]
    share = round(verbs.count("role") / len(verbs), 4)
    assert {name: row["auto"] for name, row in results.items()} == {
        "lazy": 1,
        "placer": 0,
        "half": share,
    }
    assert rows(invoke("score", "log", "--format", "json").out) == results
    assert f"half {share:.0%}" in " ".join(invoke(*match).out.split())


def test_check_bot_gives_the_share_and_the_words_that_fill_skips():
    Path("bot.py").write_text(
        "def choose(view):\n"
        " if view.decision != 'mayor': return 'auto'\n"
        " return 'fill corn cofee, coffee-roster noble chapel'"
    )
    ran = invoke("check-bot", "bot.py", "--games", 1, "--players", 2)
    assert (ran.code, "Left to auto: 100%" in ran.out) == (0, True)
    assert [line for line in ran.err.splitlines() if "fill" in line] == [
        "warning: `fill` skipped 'cofee', which is no id; did you mean 'coffee'?",
        "warning: `fill` skipped 'coffee-roster', which is no id; did you mean 'coffee-roaster'?",
    ]


@pytest.mark.slow
def test_the_leaderboard_marks_it_and_forbidding_disqualifies_until_that_is_lifted():
    enter(ENTRIES)
    results = tournament("--with", "builder")
    assert (results["used_network"], disqualified(results)) == (["judge"], [])
    assert Path("out/index.html").read_text("utf-8").count('"tag">network') == 1
    assert disqualified(tournament("--with", "builder", "--forbid", "network")) == ["judge"]
    assert disqualified(tournament("--with", "builder", "--forbid", "auto")) == ["lazy"]
    assert disqualified(tournament("--with", "builder")) == ["lazy"]
    assert "; from a set position; 10 s a move; 2,048 MB of memory; auto is forbidden" in (
        Path("out/index.html").read_text("utf-8")
    )
    assert disqualified(tournament("--with", "builder", "--forbid", "nothing")) == []
    assert invoke(*OPTIONS, "--forbid", "auto", "--forbid", "nothing").code == 2


@pytest.mark.parametrize(
    "use", ["pr_cli.rank_moves(view, 1)", "pr_cli.load_bot('easy').choose(view)"]
)
def test_any_use_of_the_shipped_weights_counts(use):
    source = (
        f"import pr_cli\ndef choose(view):\n if view.round == 100: {use}\n return view.legal[0]"
    )
    enter({"a.py": source, "b.py": BOTS["miser"]})
    assert disqualified(tournament("--forbid", "network")) == ["a"]


def test_a_bot_that_faults_keeps_only_the_points_that_it_had():
    players = [{"vp": 7, "doubloons": 9, "island": {"corn": 3}}] * 3
    Path("start.json").write_text(json.dumps({"round": 97, "players": players}))
    seats = ("trouble.py@act=fail,seat=any", "random", "random", "--position", "start.json")
    ran = invoke("match", *seats, "--games", 3, "--seed", 1, "--format", "json", "--log", "log")
    row = rows(ran.out)["trouble@act=fail,seat=any"]
    assert (row["mean_score"], row["chips"], row["building_vp"]) == (7, 7, 0)
    assert all(game.scores[game.faults[0].seat] > 7 for game in read_log("log"))
    assert rows(invoke("score", "log", "--format", "json").out) == rows(ran.out)
    seats = map(
        json.loads, invoke("score", "log", "--per-game", "--format", "json").out.splitlines()
    )
    assert [(seat["score"], any(map(seat.get, BUILDINGS))) for seat in seats if seat["fault"]] == [
        (7, False)
    ] * 3
