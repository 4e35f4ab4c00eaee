"""`pr-cli tune`, as a user runs it, and the ranges and the budget that it rests on."""

import json
import re
from collections import Counter
from pathlib import Path

import pytest
from support.commands import PYTHON, invoke, run_program
from support.docs import follow, page
from support.matches import QUICK

from pr_cli import read_log
from pr_cli.arena.tuning.plan import budget_for
from pr_cli.arena.tuning.ranges import parse_ranges
from pr_cli.seats.loading.spec import parse_seat, with_parameters

# It plays well only if the style is "build", and the more often the higher `will` is.
KNOBS = """
class Bot:
    def __init__(self, will=0.2, style="idle", floor=3, limit=9.0, journal=None):
        if will > limit:
            raise ValueError("too much will")
        if journal:
            with open(journal, "a") as file:
                print((will, style, floor), file=file)
        self.will, self.style, self.tries = will, style, None

    def choose(self, view):
        if self.tries is None:
            self.tries = view.rng.random() < self.will and self.style == "build"
        return "pass" if view.decision == "builder" and not self.tries else "auto"
"""
RANGES = ("will=0..1.0", "style=idle,build,sleep", "floor=0..12")
TABLE = (*QUICK, "--seed", 1)
HERE = (*TABLE, "--jobs", 1, "--no-isolate")


@pytest.fixture(autouse=True)
def knobs(folder):
    (folder / "knobs.py").write_text(KNOBS)


def tuned(*arguments, code=0):
    ran = invoke("tune", *arguments, "--format", "json")
    assert ran.code == code, ran.err
    return json.loads(ran.out)


def test_it_finds_a_real_gain_and_checks_it_on_deals_that_the_search_never_had():
    data = tuned("knobs.py", *RANGES, "--games", 900, *HERE, "--log", "log")
    best, check = data["best"], data["check"]
    assert best["style"] == "build" and best["will"] > 0.7 and type(best["floor"]) is int
    assert parse_seat(data["seat"]).parameters == best
    assert data["defaults"] == {"will": 0.2, "style": "idle", "floor": 3}
    assert check["verdict"] == "better" and 0 < check["low"] < check["difference"] < check["high"]
    games = list(read_log("log"))
    assert 890 < len(games) == data["games"] <= 900
    search, pairs = games[: -2 * check["games"]], games[-2 * check["games"] :]
    assert not {game.seed for game in search} & {game.seed for game in pairs}
    specs = Counter(seat.spec for game in pairs for seat in game.seats if seat.name != "greedy")
    assert specs == {data["seat"]: check["games"], "knobs.py": check["games"]}


@pytest.mark.parametrize("isolation", ["--isolate", "--no-isolate"])
def test_the_bot_gets_the_parameters_that_the_log_spells_and_the_fixed_ones(isolation):
    bot = "knobs.py@journal=given.txt"
    data = tuned(bot, *RANGES, "--games", 30, *TABLE, "--jobs", 1, isolation, "--log", "log")
    seats = [seat for game in read_log("log") for seat in game.seats if seat.name != "greedy"]
    spelled = [data["defaults"] | parse_seat(seat.spec).parameters for seat in seats]
    expected = [repr((each["will"], each["style"], each["floor"])) for each in spelled]
    assert Path("given.txt").read_text().splitlines()[-30:] == expected
    assert len(set(expected)) > 5 and data["seat"].startswith(f"{bot},will=")


def test_neither_the_jobs_nor_a_resume_change_the_result_or_the_log():
    run = ("knobs.py", *RANGES, *QUICK, "--against", "greedy", "--against", "random")
    size = ("--games", 120, "--seed", 1)
    whole = tuned(*run, *size, "--jobs", 2, "--log", "whole")
    assert whole["generations"] == 2
    assert tuned(*run, *size, "--jobs", 1, "--no-isolate") == whole
    text = Path("whole").read_bytes()
    for part in (0.2, 0.6, 0.93, 1):  # in each generation, in the check, and at the end
        Path("cut").write_bytes(text[: int(part * len(text))])
        assert tuned(*run, "--jobs", 1, "--no-isolate", "--log", "cut", "--resume") == whole
        assert Path("cut").read_bytes() == text


def test_only_the_same_run_is_resumed():
    run = ("knobs.py", "will=0..1.0", *HERE)
    invoke("tune", *run, "--games", 30, "--log", "log")
    invoke("match", "knobs.py", *HERE, "--games", 1, "--log", "match")
    text = Path("log").read_text()
    Path("other").write_text(re.sub(r"@will=[\d.]+", "@will=7", text, count=1))
    for arguments, reason in [
        ((*run, "floor=1..2", "--log", "log"), "with will=0..1.0, not will=0..1.0 floor=1..2"),
        ((*run, "--games", 33, "--log", "log"), "begun with --games 30, not 33"),
        ((*run, "--against", "random", "--log", "log"), "begun with seats"),
        ((*run, "--log", "match"), "not a log of `tune`"),
        ((*run, "--log", "other"), "game 1 of the log has another setting"),
        (run, "--resume needs the --log"),
    ]:
        ran = invoke("tune", *arguments, "--resume")
        assert ran.code == 2 and reason in ran.err, ran.err
    assert Path("log").read_text() == text


def test_it_shows_progress_and_says_when_there_is_no_gain():
    ran = invoke("tune", "knobs.py", "floor=0..12", "limit=5..20", "--games", 120, *HERE)
    assert ran.code == 0 and "No gain" in ran.out and "Better" not in ran.out
    assert re.fullmatch(r"knobs\.py@floor=\d+,limit=\d+", ran.out.splitlines()[-1])
    assert re.search(r"Generation 2 of 2: final margin -[\d.]+; floor=\d+ limit=\d+\n", ran.err)
    assert "write limit=5..20.0 for fractions" in ran.err and "write floor" not in ran.err


def test_the_search_moves_away_from_settings_that_fault():
    data = tuned("knobs.py@limit=0.6,style=build", "will=0..1.0", "--games", 600, *HERE)
    assert data["faults"] > 0 and parse_seat(data["first_to_fault"]).parameters["will"] > 0.6
    assert 0.2 < data["best"]["will"] <= 0.6 and data["check"]["new"]["faults"] == 0


@pytest.mark.parametrize(
    ("games", "reason"),
    [(600, "faulted in 50 games in a row"), (30, "the best setting faulted in 3 games")],
)
def test_a_bot_that_faults_on_every_setting_fails(games, reason):
    ran = invoke("tune", "knobs.py", "will=10..20.0", "--games", games, *HERE)
    assert ran.code == 1 and reason in ran.err and "too much will" in ran.err
    assert "Better" not in ran.out and re.search(r"pr-cli play .*knobs\.py@will=1\d", ran.err)


def test_a_parameter_with_no_default_is_compared_with_the_middle_of_its_range():
    Path("needy.py").write_text("def choose(view, depth, **more):\n    return 'auto'\n")
    data = tuned("needy.py", "depth=2..6", "any=True,None", "--games", 18, *HERE)
    assert (data["default_seat"], data["defaults"]) == ("needy.py@depth=4", {})


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        (["knobs.py"], "tune takes 1 to 100 parameters"),
        (["knobs.py", "wil=0..1"], "unknown parameter 'wil'; did you mean"),
        (["miser.py", "will=0..1"], "unknown parameter 'will' (it takes none)"),
        (["cmd:node bot.js", "will=0..1"], "tune takes a Python bot"),
        (["knobs.py@will=1", "will=0..1"], "fixes the parameter will"),
        (["knobs.py", "will=0..1", "will=0..2"], "will is given twice"),
        (["knobs.py", "greedy"], "'greedy': write NAME=LOW..HIGH"),
        (["knobs.py", "will=1"], "as in bot.py@will=VALUE"),
        (["knobs.py", "will=3..1"], "below the second"),
        (["knobs.py", "will=1..1.0"], "below the second"),
        (["knobs.py", "will=0...1"], "two numbers with two dots"),
        (["knobs.py", "will=0..1..2"], "two numbers with two dots"),
        (["knobs.py", "will=False..True"], "two numbers with two dots"),
        (["knobs.py", "will=0..1e999"], "two numbers with two dots"),
        (["knobs.py", "will=0..1e300"], "have to be within"),
        (["knobs.py", "will=0..1,floor=0..3"], "and spaces parameters"),
        (["knobs.py", "will=0..1,5"], "a range cannot be one of a list's choices"),
        (["knobs.py", "will=1,NaN"], "has to be finite"),
        (["knobs.py", "style=a,b,a"], "a choice is given twice"),
        (["knobs.py", "will=0..1", "--games", 17], "--games 17 is too few; it takes at least 18"),
    ],
)
def test_bad_input_is_refused_before_a_log_is_made(arguments, reason):
    ran = invoke("tune", *arguments, *HERE, "--log", "log")
    assert ran.code == 2 and reason in ran.err, ran.err
    assert not Path("log").exists()


def test_choices_are_read_as_a_seats_parameters_and_spelled_so_that_they_read_back():
    (choices,) = parse_ranges(['x=True,None,2,.5,ship,"3","a,b@c=",[1,2],007']).values()
    assert repr(choices.values) == repr((True, None, 2, 0.5, "ship", "3", "a,b@c=", [1, 2], "007"))
    for value in choices.values:
        spelling = with_parameters(parse_seat("knobs.py@a=1"), {"x": value, "y": 1}).spec
        assert repr(parse_seat(spelling).parameters) == repr({"a": 1, "x": value, "y": 1})


def test_each_whole_number_has_an_equal_share_and_fractions_are_short():
    whole, real = parse_ranges(["a=-1..2", "b=0.3..3"]).values()
    shares = Counter(whole.value_at([(step + 0.5) / 100]) for step in range(100))
    assert shares == {-1: 25, 0: 25, 1: 25, 2: 25}
    assert [whole.value_at(whole.point_of(n)) for n in (-5, -1, 0, 2, 9)] == [-1, -1, 0, 2, 2]
    assert [repr(real.value_at([x])) for x in (-0.1, 1 / 7, 1.1)] == ["0.3", "0.686", "3.0"]


@pytest.mark.parametrize("players", [2, 3, 4, 5])
def test_a_budget_uses_nearly_all_its_games_and_every_seat_equally(players):
    for games in [*range(6 * players, 3000), 20_000, 10**6]:
        budget = budget_for(games, players)
        assert games - 2 * players < budget.games <= games
        assert budget.population >= 4 and budget.pairs >= players
        assert budget.deals % players == budget.pairs % players == 0


def test_a_missing_extra_is_named():
    code = "import sys; sys.modules['cmaes'] = None; from pr_cli.cli.main import main; main()"
    ran = run_program([*PYTHON, "-c", code, "tune", "knobs.py", "will=0..1"])
    assert ran.code == 2 and re.fullmatch(r"error: tune needs an extra: .*\[tune\]'\n", ran.err)


def test_the_docs_list_every_key():
    data = tuned("knobs.py", "will=0..1.0", "--games", 18, *HERE)
    assert [key for key in data if f"`{key}`" not in page("tuning")] == []


@pytest.mark.slow
def test_the_examples_of_the_docs_run():
    codes, printed = follow("tuning", {"--games 20000": "--games 24"})
    assert codes == [0, 0, 0]
    assert printed[0].splitlines()[-1].startswith("hoarder.py@floor=")
