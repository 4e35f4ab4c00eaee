import csv
import json
import shlex
from pathlib import Path

import pexpect
import pytest
from support.commands import PR_CLI, invoke, run, run_program
from support.logs import logged_games
from support.matches import QUICK, rows

from pr_cli import read_log

pytestmark = pytest.mark.usefixtures("folder")

TRIO = ("buyer.py", "miser.py", "dicer.py")
JSON = ("--format", "json")


def match(*arguments, games=12, jobs=1):
    return invoke("match", *QUICK, "--seed", 1, "--games", games, "--jobs", jobs, *arguments)


@pytest.mark.parametrize("suffix", ["jsonl", "jsonl.gz"])
def test_neither_the_log_nor_the_results_depend_on_the_jobs(suffix):
    one, three = (match(*TRIO, *JSON, "--log", f"{n}.{suffix}", games=60, jobs=n) for n in (1, 3))
    assert (one.code, json.loads(one.out)["games"]) == (0, 60)
    assert one.out == three.out
    assert Path(f"1.{suffix}").read_bytes() == Path(f"3.{suffix}").read_bytes()


@pytest.mark.parametrize("form", ["table", "json", "csv"])
def test_score_gives_the_standings_that_match_gave(form):
    played = match(*TRIO, "--until-decided", "--format", form, "--log", "m.jsonl", games=90)
    assert "buyer" in played.out
    assert invoke("score", "m.jsonl", "--format", form) == (0, played.out, "")


def test_whole_games_are_logged_in_schedule_order_under_the_rules_asked_for():
    options = ("--players", 2, "--games", 4, "--jobs", 2, "--nobles", "--log", "m.jsonl")
    played = invoke("match", "A=random", "B=random", *options, *JSON)
    games = logged_games("m.jsonl")
    assert [(game.deal, *game.names) for game in games] == [
        *((1, "A", "B"), (1, "B", "A"), (2, "A", "B"), (2, "B", "A"))
    ]
    assert all(game.rules.nobles for game in games)
    assert f"The seed is {json.loads(played.out)['seed']}." in played.err


def test_the_table_fits_a_terminal_and_timings_stay_out_of_it():
    names = [f"{'a-long-name-' * 4}\x1b{number}=random" for number in range(10)]
    played = match(*names, games=30)
    assert max(map(len, played.out.splitlines())) <= 80
    assert "\x1b" not in played.out + played.err
    assert "Time a move" in played.err
    assert "Time a move" not in played.out


def test_a_name_stays_text_in_a_spreadsheet():
    Path("=1+1.py").write_text(Path("miser.py").read_text())
    played = match("--format", "csv", "--", "=1+1.py", '-a,"b"=random', games=3)
    names = {row["name"] for row in csv.DictReader(played.out.splitlines())}
    assert names == {"'=1+1", '\'-a,"b"'}


def test_games_is_exact_and_an_unfinished_deal_is_pointed_out():
    played = match(*TRIO, *JSON, games=7)
    assert json.loads(played.out)["games"] == 7
    assert "leaves the last deal unfinished, with 1 of its 3 rotations; 9 would" in played.err


@pytest.mark.parametrize(
    ("seats", "games", "verdict", "played"),
    [
        (("buyer.py", "miser.py", "miser.py"), 300, "better", 15),
        (("miser.py", "miser.py", "buyer.py"), 300, "worse", 15),
        (("miser.py", "twin=miser.py"), 30, "undecided", 30),
    ],
)
def test_until_decided_stops_at_a_verdict_or_at_the_games(seats, games, verdict, played):
    ran = match(*seats, "--until-decided", *JSON, "--log", "m.jsonl", games=games, jobs=2)
    results = json.loads(ran.out)
    assert (ran.code, results["verdict"], results["games"]) == (0, verdict, played)
    assert len(list(read_log("m.jsonl"))) == played


def test_an_unmet_expectation_says_by_how_much():
    seats = ("buyer.py", "miser.py", "miser.py")
    assert match(*seats, "--expect", "buyer>=1", "--expect", " Miser.py < 5 % ").code == 0
    ran = match(*seats, "--expect", "miser>=0.4", "--expect", "buyer<=75%", *JSON)
    assert (ran.code, rows(ran.out)["buyer"]["win_rate"]) == (1, 1)
    assert "expected miser>=0.4, but its win rate is 0: 0.4 short" in ran.err
    assert "expected buyer<=0.75, but its win rate is 1: 0.25 over" in ran.err


def test_an_expectation_may_compare_two_bots():
    assert match(*TRIO, "--expect", "buyer>miser", games=30).code == 0
    ran = match(*TRIO, "--expect", "buyer<miser", games=30)
    assert (ran.code, "expected buyer<miser, but they win" in ran.err) == (1, True)


def test_new_columns_of_the_csv_come_last():
    header = match(*TRIO, "--format", "csv", games=3).out.splitlines()[0]
    assert header.endswith(",nobles,rating,faults,rating_low,rating_high,bid,auto")


def test_an_expectation_may_leave_out_the_parameters_of_the_only_such_bot():
    one, other = "trouble.py@act=fail,seat=8", "trouble.py@act=fail,seat=9"
    assert match(one, "random", "--expect", "trouble>=0", games=3).code == 0
    assert "is not one of the names" in match(one, other, "--expect", "trouble>=0").err


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["human", "random"], "a match is for bots"),
        (["gredy"], "did you mean 'greedy'?"),
        (["random"] * 201, "1 to 200 bots"),
        (["random", "random", "--until-decided"], "there is only one"),
        (["random", "--players", 4], "the position has 3 players, not 4"),
        (["random", "--expect", "random"], "in quotes"),
        (["random", "--expect", "random>=40"], "from 0 to 1"),
        (["random", "--expect", "mine>=0.4"], "'mine' is not one of the names random"),
        (["random", "--cluster", ""], "--jobs does not go with --cluster"),
        (["miser.py@depth=2"], "unknown parameter 'depth'"),
        (["exits.py"], "exited with code 3"),
    ],
)
def test_wrong_usage_is_one_line_and_leaves_no_log(arguments, message):
    Path("exits.py").write_text("import os\nos._exit(3)\n")
    ran = match(*arguments, "--log", "m.jsonl")
    assert (ran.code, ran.out, ran.err.count("\n")) == (2, "", 1)
    assert message in ran.err
    assert not Path("m.jsonl").exists()


def test_no_log_is_overwritten():
    Path("m.jsonl").write_text("mine")
    assert match("random", "--log", "m.jsonl").code == 2
    assert Path("m.jsonl").read_text() == "mine"


@pytest.mark.parametrize("log", [(), ("--log", "m.jsonl")])
def test_a_fault_comes_with_a_command_that_leads_to_it(log):
    ran = match("trouble.py@act=fail", "random", "random", *JSON, *log)
    assert (ran.code, rows(ran.out)["trouble@act=fail"]["faults"]) == (1, 4)
    assert ran.err.count("RuntimeError: no idea") == 3
    assert "faulted in 4 games" in ran.err
    command = shlex.split(ran.err.split("To see it: ")[1].splitlines()[0])
    again = invoke(*command[1:])
    assert again.code == (0 if log else 1)
    assert ("P2 trouble" if log else "no idea") in again.out + again.err


@pytest.mark.slow
def test_a_bot_that_keeps_faulting_stops_the_match():
    ran = match("bad=trouble.py@act=fail,seat=any", "random", *JSON, games=9000, jobs=2)
    assert (ran.code, json.loads(ran.out)["games"]) == (1, 10)
    assert "bad keeps faulting (10 of its 10 games), so the match was stopped" in ran.err


def test_what_bots_print_stays_out_of_the_results(folder):
    ran = run("match", "trouble.py@act=chatter", "random", *QUICK, "--games", 3, *JSON, cwd=folder)
    assert json.loads(ran.out)["games"] == 3
    assert "still thinking" in ran.err
    assert "%|" not in ran.err


def test_a_terminal_gets_a_progress_bar():
    arguments = [*PR_CLI[1:], "match", "random", *QUICK, "--games", "30", "--jobs", "1"]
    with pexpect.spawn(PR_CLI[0], arguments, timeout=90, encoding="utf-8") as terminal:
        terminal.expect(r"\d+/30 \[\d\d:\d\d<.*game/s\]")
        terminal.expect("95% interval")
        terminal.expect(pexpect.EOF)


@pytest.mark.parametrize(
    ("options", "flags"),
    [
        (("--clock", "60+.5", "--no-isolate"), "--clock 60+0.5 --no-isolate"),
        (("--clock", "60", "--move-time", 10), "--move-time 10 --clock 60+0"),
    ],
)
def test_that_command_has_the_conditions_of_the_match(options, flags):
    ran = match("trouble.py@act=fail", "random", "random", *options, games=3)
    assert f"endgame.json {flags}\n" in ran.err


def test_a_bot_that_is_edited_and_then_loaded_again_stops_the_match():
    Path("shifty.py").write_text("def choose(view):\n open(__file__, 'a').write('\\n'); 1 / 0")
    ran = match("shifty.py", "random", "random", "--log", "m.jsonl")
    assert (ran.code, len(list(read_log("m.jsonl")))) == (2, 1)
    assert "shifty has been edited since the match began" in ran.err


def test_more_jobs_than_open_files_allow_is_refused_with_the_cause():
    command = shlex.join([*PR_CLI, "match", "random", "--jobs", "100"])
    ran = run_program(["sh", "-c", f"ulimit -n 64; {command}"])
    assert (ran.code, ran.err.count("\n")) == (2, 1)
    assert "100 jobs need more open files than the limit of 64, which allows 10" in ran.err
