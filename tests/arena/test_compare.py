"""`pr-cli compare` and `compare_bots`, as a user runs them."""

import json
import shlex
import subprocess
from collections import Counter
from pathlib import Path
from random import Random

import pytest
from simulate_compare import simulated
from support.commands import invoke

from pr_cli import Game, compare_bots, read_log
from pr_cli.api.notation import Move
from pr_cli.arena.compare.divergence import first_divergence
from pr_cli.arena.stats.paired_test import PairedMean, PairedWins
from pr_cli.logs.games import LoggedMove

pytestmark = pytest.mark.usefixtures("in_tmp_path")

ONE_JOB = ("--seed", 1, "--jobs", 1)
NEVER_BUILDS = 'def choose(view):\n    return "pass" if view.decision == "builder" else "auto"\n'
READS_ITS_STYLE = """
import helper
STYLE = open("style.txt").read()
def choose(view):
    return "pass" if view.decision == "builder" and "idle" in (STYLE, helper.STYLE) else "auto"
"""


def compared(*arguments, code=0):
    ran = invoke("compare", *arguments, "--format", "json")
    assert ran.code == code, ran.err
    return json.loads(ran.out)


def git(*arguments):
    identity = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    return subprocess.run(["git", *identity, *arguments], check=True, capture_output=True).stdout


def test_identical_bots_are_the_same_within_200_games():
    data = compared("greedy", "greedy", *ONE_JOB)
    assert (data["verdict"], data["difference"], data["divergences"]) == ("same", 0, [])
    assert data["games"] <= 200 and -0.03 <= data["low"] == -data["high"]


def test_the_verdict_and_the_exit_code_turn_round_with_the_bots():
    better = compared("greedy", "random", *ONE_JOB)
    worse = compared("random", "greedy", *ONE_JOB, code=1)
    assert (better["verdict"], worse["verdict"]) == ("better", "worse")
    assert 0 < better["low"] == -worse["high"] and better["games"] == worse["games"]
    assert better["final_margin"]["low"] > 0


def test_too_few_games_are_undecided_and_fail():
    ran = invoke("compare", "greedy", "greedy", "--games", 6, *ONE_JOB)
    assert ran.code == 1 and "Undecided: 6 games each" in ran.out and "--games" in ran.err


def test_a_pair_shares_its_seed_seat_and_rivals_and_the_figures_are_those_of_the_log():
    field = ("--against", "a=greedy", "--against", "b=random")
    data = compared(
        "new=greedy", "old=shipper", *field, "--games", 8, "--log", "log", *ONE_JOB, code=1
    )
    games = list(read_log("log"))
    seats, wins = Counter(), 0
    for new, old in zip(games[::2], games[1::2], strict=True):
        names = [seat.name for seat in new.seats]
        seat = names.index("new")
        assert [s.name for s in old.seats] == [*names[:seat], "old", *names[seat + 1 :]]
        assert new.seed == old.seed and {"a", "b"} < set(names)
        seats[seat] += 1
        wins += (seat in new.winners) / len(new.winners) - (seat in old.winners) / len(old.winners)
    assert seats == {0: 2, 1: 2, 2: 2, 3: 2} and len({game.seed for game in games}) == 8
    assert data["difference"] == pytest.approx(wins / 8)


@pytest.mark.parametrize("log", [(), ("--log", "log")], ids=["unlogged", "logged"])
def test_the_differences_are_traced_to_a_decision_that_the_printed_command_shows(log):
    Path("idle.py").write_text(NEVER_BUILDS)
    arguments = ("idle.py", "greedy", "--games", 8, "--no-isolate", *ONE_JOB)
    data = compared(*arguments, code=1)
    [kind] = data["divergences"]
    assert (kind["kind"], kind["games"], kind["commonest"][0]["new"]) == ("builder", 8, "pass")
    assert kind["final_margin"] == data["final_margin"]["difference"] < 0
    [line] = [x for x in invoke("compare", *arguments, *log).out.split("\n") if "pr-cli " in x]
    *_, shown = [invoke(*shlex.split(command)[1:]) for command in line.split("; ")]
    assert "idle decides (builder)" in shown.out and shown.out.rstrip().endswith("was: pass")


def test_placing_the_same_colonists_in_another_order_is_no_divergence():
    def diverges(new, old):
        owner = {"island": {"corn": 1, "sugar": 1, "coffee": 1, "indigo": 1}}
        game = Game.from_position({"players": [owner, {}, {}]})
        moves = [["role mayor", *(f"place {tile}" for tile in tiles)] for tiles in (new, old)]
        return first_divergence(
            game, *([LoggedMove(1, 0, Move(m), None) for m in x] for x in moves)
        )

    assert diverges(["corn", "sugar"], ["sugar", "corn"]) is None
    assert diverges(["corn", "sugar"], ["corn", "coffee"])[:3] == (1, 0, "mayor")


def test_a_field_that_both_always_beat_gives_no_verdict_on_different_bots():
    ran = invoke("compare", "builder", "greedy", "--against", "random", "--margin", 15, *ONE_JOB)
    assert ran.code == 1 and "too weak" in ran.out and "Undecided" in ran.out
    data = compared("random", "random", "--margin", 15, *ONE_JOB)
    assert (data["verdict"], data["field"]) == ("same", "too strong")


def test_a_fault_of_the_new_bot_fails_even_after_a_resume_and_one_of_the_old_does_not():
    Path("flaky.py").write_text(
        "def choose(view):\n"
        "    assert view.round > 1 or view.decision != 'role' or view.rng.random() > 0.25\n"
        "    return 'auto'\n"
    )
    options = ("--margin", 40, "--no-isolate", *ONE_JOB)
    for resume in ((), ("--resume",)):
        data = compared("flaky.py", "greedy", *options, "--log", "log", *resume, code=1)
        assert data["verdict"] == "same" and data["new"]["faults"] > 0
        assert [kind["kind"] for kind in data["divergences"]] == ["fault"]
    assert compared("greedy", "flaky.py", *options)["old"]["faults"] > 0


def test_the_result_is_the_same_with_more_jobs_and_after_a_stop_in_mid_pair():
    arguments = ("shipper", "greedy", "--games", 12, "--margin", 5, "--seed", 2)
    whole = compared(*arguments, "--jobs", 2, "--log", "log", code=1)
    text = Path("log").read_text()
    starts = [at for at in range(len(text)) if text.startswith('{"type":"game"', at)]
    Path("torn").write_text(text[: starts[7] + 900])
    assert compared("shipper", "greedy", "--jobs", 1, "--log", "torn", "--resume", code=1) == whole
    assert Path("torn").read_text() == text
    assert invoke("score", "log").code == 0
    for changed in (("--margin", 4), ("--games", 24), ("--against", "random")):
        ran = invoke("compare", "shipper", "greedy", *changed, "--log", "log", "--resume")
        assert ran.code == 2 and "cannot resume log: it was begun with" in ran.err


@pytest.mark.parametrize("edited", ["helper.py", "style.txt"])
def test_since_takes_the_files_beside_the_bot_from_the_revision(edited):
    files = {"bot.py": READS_ITS_STYLE, "helper.py": "STYLE = 'busy'", "style.txt": "busy"}
    for name, text in files.items():
        Path(name).write_text(text)
    git("init"), git("add", "."), git("commit", "-m", "first")
    Path(edited).write_text(files[edited].replace("busy", "idle"))
    arguments = ("bot.py", "--since", "HEAD", "--games", 4, "--log", "log", *ONE_JOB)
    data = compared(*arguments, code=1)
    assert [(kind["kind"], kind["games"]) for kind in data["divergences"]] == [("builder", 4)]
    assert compared(*arguments, "--resume", code=1) == data
    assert git("status", "--short", "--untracked-files=no") == f" M {edited}\n".encode()
    Path("later.py").write_text(NEVER_BUILDS)
    assert "not in the repository at 'HEAD'" in invoke("compare", "later.py", "--since", "HEAD").err
    assert "has no commit '--all'" in invoke("compare", "bot.py", "--since=--all").err


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["greedy"], "either as a second bot, or by --since"),
        (["greedy", "random", "--since", "HEAD"], "either as a second bot, or by --since"),
        (["greedy", "--since", "HEAD"], "--since needs a file"),
        (["bot.py", "--since", "HEAD"], "not a git repository"),
        (["greedy", "human"], "is for bots"),
        (["greedy", "random", "--margin", "nan"], "margin: expected 0 to 50"),
        (["greedy", "random", "--resume"], "needs the --log"),
    ],
)
def test_bad_input_is_refused_with_its_cause(arguments, cause):
    Path("bot.py").write_text(NEVER_BUILDS)
    ran = invoke("compare", *arguments)
    assert ran.code == 2 and cause in ran.err


def test_python_gets_what_the_command_prints_and_may_seat_functions():
    options = {"games": 8, "seed": 1, "jobs": 1, "players": 3}
    printed = compared("shipper", "greedy", "--games", 8, "--players", 3, *ONE_JOB, code=1)
    assert compare_bots("shipper", "greedy", against="greedy", **options) == printed
    assert compare_bots(lambda view: "auto", "greedy", **options)["divergences"] == []


def test_the_interval_excludes_zero_exactly_when_the_verdict_says_so():
    wins, rng, verdicts = PairedWins(), Random(1), set()
    for _ in range(150):
        wins.add(rng.choice([1, 1, 1, 0.5, 0, 0, -1]))
        low, high = wins.interval()
        assert -1 <= low <= wins.mean <= high <= 1
        assert (wins.verdict(0) == "better") == (low > 0)
        verdicts.add(wins.verdict(0))
    assert verdicts == {"undecided", "better"}


def test_a_loss_of_8_points_fails_and_equal_bots_seldom_get_a_false_verdict():
    rng = Random(1)
    assert {simulated(-0.08, 0.2, rng).verdict for _ in range(20)} == {"worse"}
    verdicts = Counter(simulated(0, 0.3, rng, limit=400).verdict for _ in range(100))
    assert max(verdicts["better"], verdicts["worse"]) <= 5


def test_the_interval_of_the_final_margin_is_a_little_wider_than_a_fixed_one():
    margins = PairedMean()
    for number in range(500):
        margins.add(10 if number % 2 else -10)
    low, high = margins.interval()
    assert -low == high and 1.4 < high / (1.96 * 10 / 500**0.5) < 1.7


def test_since_takes_a_library_on_the_import_path_from_the_revision_too(monkeypatch):
    Path("lib").mkdir()
    Path("lib/helper.py").write_text("STYLE = 'busy'")
    Path("bot.py").write_text(READS_ITS_STYLE)
    Path("style.txt").write_text("busy")
    git("init"), git("add", "."), git("commit", "-m", "first")
    Path("lib/helper.py").write_text("STYLE = 'idle'")
    monkeypatch.syspath_prepend(Path("lib").absolute())
    data = compared("bot.py", "--since", "HEAD", "--games", 4, *ONE_JOB, code=1)
    assert [(kind["kind"], kind["games"]) for kind in data["divergences"]] == [("builder", 4)]
    monkeypatch.setenv("PYTHONPATH", str(Path("lib").absolute()))
    assert "leads into" in invoke("compare", "cmd:python bot.py", "--since", "HEAD").err


def test_mending_a_bot_that_always_crashed_is_better_and_the_example_is_the_old_game():
    Path("broken.py").write_text("def choose(view):\n    return 1 / 0\n")
    data = compared("greedy", "broken.py", "--against", "random", "--no-isolate", *ONE_JOB)
    assert (data["verdict"], data["old"]["faults"]) == ("better", data["games"])
    assert data["games"] > 10 and data["divergences"][0]["example"]["game"] % 2 == 0


def test_the_commands_for_two_versions_of_a_bot_write_different_logs():
    def logs(source):
        Path("idle.py").write_text(source)
        ran = invoke("compare", "idle.py", "greedy", "--games", 4, *ONE_JOB)
        return {word for word in ran.out.split() if word.startswith("pr-logs/")}

    first, second = logs(NEVER_BUILDS), logs(NEVER_BUILDS + "# edited")
    assert first and second and not first & second
