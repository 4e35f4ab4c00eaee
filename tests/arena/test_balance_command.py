"""`pr-cli balance`, as a user runs it."""

import csv
import io
import json
import shlex
import signal
import time

import click
import pytest
from support.commands import PR_CLI, invoke, run, started
from support.logs import logged_games
from support.markup import rows, section, words
from support.matches import QUICK

from pr_cli.cli.balance import FAST_CHAMPION, command
from pr_cli.core.buildings import BUILDING_IDS
from pr_cli.text.results.balance import MEASURES, balance_text

pytestmark = pytest.mark.usefixtures("folder")

SHORT = ("--players", 3, "--seed", 1, "--jobs", 1)
FLAKY = """
def choose(view):
    if view.rules.balanced and view.round == 1 and view.rng.random() < 0.05:
        raise RuntimeError("no idea")
    return view.legal[0]
"""


def study(*arguments, code=0):
    ran = invoke("balance", *arguments, "--format", "json")
    assert ran.code == code, ran.err
    return json.loads(ran.out)


def values(data, which="value"):
    return {(row["subject"], row["measure"]): row[which] for row in data["figures"]}


def test_the_default_bot():
    assert FAST_CHAMPION in command.help
    assert study(*QUICK, "--games", 1)["bot"] == FAST_CHAMPION


def test_the_figures_are_those_of_the_log_and_each_game_is_a_deal(folder):
    data = study("random", *SHORT, "--games", 5, "--buildings", "draft", "--log", "b.jsonl")
    games, found = logged_games(folder / "b.jsonl"), values(data)
    assert len({game.seed for game in games}) == data["deals"] == 5
    assert found["P2", "score"] == pytest.approx(sum(g.outcome.scores[1] for g in games) / 5)
    for building in BUILDING_IDS:
        tables = [game for game in games if building in game.after().view(0).supply.buildings]
        rounds = [own[building] for game in tables for own in game.bought() if building in own]
        share = pytest.approx(len(rounds) / (3 * len(tables)), abs=1e-4) if tables else None
        when = pytest.approx(sum(rounds) / len(rounds), abs=1e-4) if rounds else None
        assert (found.get((building, "bought")), found.get((building, "round"))) == (share, when)


def test_before_is_the_study_without_the_change():
    usual = ("random", *SHORT, "--games", 3, "--nobles")
    paired = study(*usual, "--balanced", "--set", "cost.hospice=0")
    assert values(paired, "before") == values(study(*usual)) != values(paired)


def test_a_bid_changes_a_score_by_as_much_and_the_even_bids_not_at_all():
    data = study("random", *SHORT, "--games", 30, "--set", "supply.colonists=9")
    paid = study("random", *SHORT, "--games", 30, "--set=supply.colonists=9", "--set=bid.P3=1.5")
    assert values(paid)["P3", "score"] == pytest.approx(values(data)["P3", "score"] - 1.5)
    assert values(paid)["P3", "bid"] == values(data)["P3", "bid"] is not None
    text = balance_text(paid, "table").split("in place of yours:\n")[1].split("\n")[0]
    offered = dict(option.split("=") for option in text.split()[1::2])
    for seat in ("P1", "P2", "P3"):
        bid = float(offered.get(f"bid.{seat}", 0))
        assert bid % 0.5 == 0 and abs(bid - values(paid)[seat, "bid"]) <= 0.25


def test_a_position_is_compared_with_nothing(folder):
    position = json.loads((folder / "endgame.json").read_text()) | {"rules": {"balanced": True}}
    (folder / "endgame.json").write_text(json.dumps(position))
    data = study("buyer.py", *QUICK, "--games", 2)
    assert (data["rules"]["balanced"], data["compared_with"], data["deals"]) == (True, None, 2)


@pytest.mark.slow
def test_jobs_and_isolation_change_nothing():
    arguments = ("dicer.py", "--games", 3, "--seed", 1, "--balanced")
    assert study(*arguments, "--jobs", 2, "--isolate") == study(*arguments, "--jobs", 1)


@pytest.mark.slow
def test_a_fault_takes_its_deal_out_under_both_rules(folder):
    (folder / "flaky.py").write_text(FLAKY)
    data = study("flaky.py", *SHORT, "--games", 6, "--balanced", "--log", "b.jsonl", code=1)
    games = logged_games(folder / "b.jsonl")
    kept = [one for one, other in zip(games[::2], games[1::2], strict=True) if not other.faults]
    assert 0 < len(kept) == data["deals"] == 6 - data["faulted_deals"] < 6
    scores = sum(game.outcome.scores[0] for game in kept) / len(kept)
    assert values(data, "before")["P1", "score"] == pytest.approx(scores, abs=1e-4)
    assert "with a fault left out" in " ".join(balance_text(data, "table").split())
    assert study("flaky.py", *SHORT, "--balanced", "--log", "b.jsonl", "--resume") == data


@pytest.mark.slow
def test_a_bot_that_always_faults_gives_no_figures_and_no_page(folder):
    ran = invoke("balance", "trouble.py@act=fail", *QUICK, "-o", "page.html")
    assert (ran.code, ran.out) == (1, "") and "keeps faulting" in ran.err
    assert not (folder / "page.html").exists()


@pytest.mark.slow
def test_ctrl_c_gives_the_whole_deals_so_far_and_the_study_resumes(folder):
    arguments = ["waiter.py", *SHORT, "--games", 8, "--balanced", "--format", "json"]
    whole = invoke("balance", *arguments).out
    (folder / "hold").touch()
    with started([*PR_CLI, "balance", *arguments, "--log=b.jsonl", "-o", "b.html"]) as process:
        while not (folder / "waiting").exists():
            assert process.poll() is None
            time.sleep(0.02)
        process.send_signal(signal.SIGINT)
        out, err = process.communicate()
    assert process.returncode == 130 and (folder / "b.html").exists()
    finished = sum(game.outcome.finished for game in logged_games(folder / "b.jsonl"))
    assert 0 < json.loads(out)["deals"] == finished // 2 < 8
    (folder / "hold").unlink()
    assert run(*shlex.split(err.splitlines()[-1])[1:]).out == whole


def test_resuming_in_the_middle_of_a_deal(folder):
    arguments = ("random", *SHORT, "--games", 2, "--balanced", "--log", "b.jsonl")
    whole, log = study(*arguments), folder / "b.jsonl"
    text = log.read_text()
    log.write_text(text[: text.rindex('{"type":"game"')])
    assert (study(*arguments, "--resume"), log.read_text()) == (whole, text)


@pytest.mark.parametrize(
    ("begun", "resumed", "reason"),
    [
        ("balance --games 1 --balanced", "balance", "begun with rules"),
        ("balance --games 1 --balanced", "match --balanced", "game 1 is not of this match"),
        ("match --games 2 --balanced", "balance --balanced", "begun under one set of rules"),
        ("balance --games 1 --balanced", "balance --balanced --games 2", "--games 1, not 2"),
    ],
)
def test_another_studys_log_is_refused_and_kept(folder, begun, resumed, reason):
    common = ("random", *SHORT, "--log", "b.jsonl")
    invoke(*begun.split(), *common)
    text = (folder / "b.jsonl").read_text()
    ran = invoke(*resumed.split(), *common, "--resume")
    assert ran.code == 2 and reason in ran.err
    assert (folder / "b.jsonl").read_text() == text


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        ("human", "for bots"),
        ("random greedy", "extra argument"),
        ("--games 1000001", "not in the range"),
        ("--set bid.P5=1", "has no P5"),
        ("--resume", "needs the --log"),
        ("-o page.txt", "must end in .html"),
        ("-o page.html --log page.html", "never overwritten"),
        ("-o miser.py/page.html", "cannot write"),
    ],
)
def test_bad_input_is_refused_before_any_game(arguments, reason):
    ran = invoke("balance", *arguments.split())
    assert (ran.code, ran.out) == (2, "") and reason in ran.err


def test_the_table_the_csv_and_the_page_say_the_same(folder):
    arguments = ("<img>=random", *SHORT, "--games", 3, "--balanced")
    text = invoke("balance", *arguments, "-o", "page.html").out
    lines = csv.DictReader(io.StringIO(invoke("balance", *arguments, "--format", "csv").out))
    row = next(row for row in lines if (row["subject"], row["measure"]) == ("P2", "wins"))
    low, high = (f"{100 * float(row[key]):+.1f}" for key in ("change_low", "change_high"))
    assert f"{low} to {high}" in next(line for line in text.split("\n") if line.startswith("P2"))
    page = folder / "page.html"
    wins = section(page, "seats").split("</table>")[0]
    assert f"{low} to {high}".replace("-", "\N{MINUS SIGN}") in rows(wins)["P2"][1]
    assert "no proof of cause" in text and "no proof of cause" in words(page.read_text("utf-8"))
    assert "<img" in text and "<img" not in page.read_text("utf-8")


@pytest.mark.parametrize("compared_with", [None, {"nobles": False}])
def test_the_widest_figures_fit_80_columns(compared_with):
    def row(subject, measure):
        scale = 100 if MEASURES[measure].is_rate else 1
        ends = {"value": 55.5, "low": 11.1, "high": 100}
        ends |= {"before": 100, "before_low": 88.8, "before_high": 100}
        ends |= {"change": -44.5, "change_low": -88.8, "change_high": -11.1}
        return {"subject": subject, "measure": measure} | {k: n / scale for k, n in ends.items()}

    longest = max(BUILDING_IDS, key=len)
    data = {"bot": "b" * 99, "players": 5, "seed": 2**53, "deals": 10**6, "faulted_deals": 1}
    data |= {"rules": {"house": {f"cost.{name}": 1 for name in BUILDING_IDS}}}
    data |= {"compared_with": compared_with}
    text = balance_text(data | {"figures": [row(longest, name) for name in MEASURES]}, "table")
    assert "did not know of it" in " ".join(text.split())
    assert max(map(len, click.unstyle(text).split("\n"))) <= 80
