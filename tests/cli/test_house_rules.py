"""`--set`: how it is read, and that the figures reach all that is printed and stored."""

import csv
import json
import shlex
from pathlib import Path

import attrs
import pytest
from support.commands import invoke

from pr_cli import Game, Rules, load_bot, read_log

pytestmark = pytest.mark.usefixtures("in_tmp_path")

SETTINGS = ("--set", "bid.P1=1.5", "--set", " Cost.Small_Market = 0", "--set=vp.small-market=5")
HOUSE = {"bid.P1": 1.5, "cost.small-market": 0, "vp.small-market": 5}
MATCH = ("match", "greedy", "random", "--games", 4, "--seed", 1, "--jobs", 1)


@pytest.mark.parametrize(
    ("setting", "reason"),
    [
        ("cost.harbor", "--set: expected KEY=VALUE, such as cost.harbor=9, found 'cost.harbor'"),
        ("cost.harbour=9", "--set: unknown key 'cost.harbour'; did you mean 'cost.harbor'?"),
        ("harbor=9", "--set: unknown key 'harbor'; did you mean 'cost.harbor'?"),
        ("vp.harbor=lots", "--set vp.harbor: expected a whole number from 0 to 30, found 'lots'"),
        ("bid.P1=inf", "--set bid.P1: expected a multiple of 0.25 from 0 to 50, found inf"),
        ("bid.P5=1", "the house rule bid.P5: a game of 2 has no P5"),
    ],
)
@pytest.mark.parametrize("command", ["play", "match"])
def test_a_bad_setting_is_refused_and_leaves_no_log(command, setting, reason):
    ran = invoke(command, "greedy", "random", "--set", setting, "--log", "log")
    assert (ran.code, reason in ran.err, Path("log").exists()) == (2, True, False)


def test_a_setting_for_a_building_that_is_not_in_play_gets_a_warning():
    play = ("play", "greedy", "random", "--no-log", "--seed", 1, "--set", "cost.library=5")
    assert "not in play: cost.library" in invoke(*play).err
    assert invoke(*play, "--buildings", "random").err == ""


def test_the_prompt_shows_the_figures():
    lines = "role builder\nrules small-market\nrules house\nboard\n"
    out = invoke("play", "human", "greedy", *SETTINGS, "--no-log", stdin=lines).out
    for text in (
        "base buildings, bid.P1=1.5, cost.small-market=0,",
        "0   5     1  +1 doubloon a sale",
        "small-market: costs 0, 5 VP",
        "This game's house rules: bid.P1=1.5",
        "-1.5 (0 printed, 0 bonus, -1.5 bid)",
    ):
        assert text in out


def test_a_program_is_sent_them():
    out = invoke("play", "pipe", "greedy", *SETTINGS, "--no-log", stdin="").out
    start, decide = map(json.loads, out.splitlines())
    assert start["rules"]["house"] == decide["view"]["rules"]["house"] == HOUSE
    assert (start["buildings"]["small-market"]["vp"], decide["prices"]["small-market"]) == (5, 0)


def test_a_game_keeps_them_when_it_is_resumed():
    invoke("play", "human", "greedy", *SETTINGS, "--log", "log", stdin="auto\n" * 5)
    assert "keeps its own rules" in invoke("play", "--resume", "log", "--set", "bid.P1=2").err
    assert invoke("play", "--resume", "log", *SETTINGS, stdin="auto\n" * 900).code == 0
    (game,) = read_log("log")
    assert (game.rules.house, [score % 1 for score in game.scores]) == (HOUSE, [0.5, 0])
    assert "bonus   bid  score" in invoke("score", "log").out


def test_a_bid_is_a_source_of_the_score_wherever_those_are_shown():
    data = json.loads(invoke(*MATCH, *SETTINGS, "--log", "log", "--format", "json").out)
    sources = ("chips", "building_vp", "bonus", "nobles", "bid")
    for row in data["standings"]:
        assert (row["bid"], row["mean_score"]) == (-0.75, sum(row[key] for key in sources))
    per_game = invoke("score", "log", "--per-game", "--format", "csv").out.splitlines()
    for row in csv.DictReader(per_game):
        assert row["bid"] == ("-1.5", "0")[int(row["seat"])]
        assert float(row["score"]) == sum(float(row[key]) for key in sources)
    assert "bonus   bid" in invoke("score", "log").out
    for arguments, text in ((), "<b>-0.8</b> bid"), (("--game", 1), ',-1.5],"score":'):
        assert invoke("report", "log", *arguments, "-o", "page.html").code == 0
        assert text in Path("page.html").read_text("utf-8")


def test_a_match_resumes_only_under_its_own():
    invoke(*MATCH, *SETTINGS, "--log", "log")
    whole = Path("log").read_text()
    Path("log").write_text(whole[: len(whole) // 2])
    assert "it was begun with rules" in invoke(*MATCH, "--log", "log", "--resume").err
    assert invoke(*MATCH, *SETTINGS, "--log", "log", "--resume").code == 0
    assert Path("log").read_text() == whole


def test_the_command_for_a_rerun_has_them():
    Path("bad.py").write_text("def choose(view):\n    return 'dance'\n")
    err = invoke("play", "bad.py", "greedy", *SETTINGS, "--no-log", "--no-isolate").err
    command = err.partition("with a log: pr-cli ")[2].partition("\n")[0]
    invoke(*shlex.split(command), "--log", "log")
    assert next(read_log("log")).rules.house == HOUSE


def test_check_bot_plays_only_the_sizes_that_have_the_seat():
    ran = invoke("check-bot", "random", "--set", "bid.P4=1", "--games", 4, "--log", "log")
    assert (ran.code, {len(game.seats) for game in read_log("log")}) == (0, {4, 5})


@pytest.mark.parametrize("bot", ["greedy", "builder", "champion@playouts=30"])
@pytest.mark.parametrize(
    ("house", "bought"),
    [
        ({"cost.guild-hall": 30, "cost.city-hall": 0}, "city-hall"),
        ({"vp.fortress": 25}, "fortress"),
    ],
)
def test_shipped_bots_go_by_the_house_figures(bot, house, bought):
    """HOU-1."""
    players = [{"doubloons": 40}, {}, {}]
    game = Game.from_position({"rules": {"house": house}, "round": 11, "players": players}, 1)
    game.play("role builder")
    assert load_bot(bot).choose(game.view(0)) == f"build {bought}"


@pytest.mark.parametrize(
    ("stated", "is_old"), [({}, False), ({"format": 1}, True), ({"format": 2}, False)]
)
def test_a_game_under_old_rulings_says_so(stated, is_old):
    """R-15."""
    Path("p").write_text(json.dumps({**stated, "rules": {"nobles": True}, "players": [{}, {}]}))
    ran = invoke("play", "human", "random", "--position", "p", "--no-log")
    assert ("the rulings of format 1" in ran.out) == is_old


def test_rules_that_attrs_has_made_a_dict_of_will_do_in_a_position():
    rules = Rules(nobles=True)
    assert Game.from_position({"rules": attrs.asdict(rules), "players": [{}, {}]}).rules == rules
