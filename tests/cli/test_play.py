import json
import re
from pathlib import Path

import pytest
from support.commands import invoke
from support.logs import lines_of, moves_in, saved

from pr_cli import read_log
from pr_cli.api.is_compiled import COMPILED

pytestmark = pytest.mark.usefixtures("in_tmp_path")

BOTS = ("random", "random", "random")
AUTO = "auto\n" * 500
# The last round of a game, in which each player has chips that no other figure equals.
ENDGAME = {"round": 9, "ending": ["city"], "players": [{"vp": 21}, {"vp": 17}, {"vp": 19}]}
FAULTY = "def choose(view):\n    return 1 / 0 if view.round == 2 else view.legal[0]\n"


def endgame(*arguments, stdin=AUTO, **rules):
    position = saved("end.json", {**ENDGAME, "rules": rules})
    return invoke("play", *arguments, "--position", position, "--seed", 1, stdin=stdin)


def test_a_game_is_logged_by_default_and_its_seed_and_log_are_reported():
    ran = invoke("play", *BOTS, "--format", "quiet")
    seed, path = re.fullmatch(r"Seed: (\d+)   Log: (\S+)\n", ran.err).groups()
    (game,) = read_log(path)
    assert (ran.code, game.seed, Path(path).parent.name) == (0, int(seed), "pr-logs")
    assert ran.out.startswith("P1 random {}, P2 random {}, P3 random {}. P".format(*game.scores))


def test_no_log_writes_nothing():
    assert invoke("play", *BOTS, "--format", "quiet", "--no-log").code == 0
    assert list(Path().iterdir()) == []


def test_the_default_game_is_a_human_against_two_bots():
    assert invoke("play", "--log", "log", stdin="quit\n").code == 3
    opponent = "champion" if COMPILED else "greedy"
    assert [seat.name for seat in next(read_log("log")).seats] == ["human", opponent, opponent]


def test_rule_options_reach_the_game():
    options = ["--buildings", "Church, library", "--nobles", "--balanced", "--open-scores"]
    invoke("play", "human", "random", "--log", "log", *options)
    flags = dict.fromkeys(["nobles", "balanced", "open_scores"], True)
    assert lines_of("log")[0]["rules"] == {"buildings": ["church", "library"], **flags}


def test_json_is_a_line_for_each_phase_and_then_the_logs_result():
    ran = invoke("play", "human", "random", "--format", "json", "--log", "log", stdin=AUTO)
    *phases, result = map(json.loads, ran.out.splitlines())
    assert result == lines_of("log")[-1]
    decided = [move["move"] for phase in phases for move in phase["moves"] if not move["forced"]]
    assert decided == moves_in("log")


@pytest.mark.parametrize(
    ("seats", "rules", "shown"),
    [
        (BOTS, {}, [21, 17, 19]),
        (("random", "human", "random"), {}, [None, 17, None]),
        (("random", "random", "pipe"), {}, [None, None, 19]),
        (("human", "human", "random"), {}, [None, None, None]),
        (("human", "random", "random"), {"open_scores": True}, [21, 17, 19]),
    ],
)
def test_phases_show_only_the_chips_that_their_readers_may_know(seats, rules, shown):
    lines = map(json.loads, endgame(*seats, "--format", "json", **rules).out.splitlines())
    phases = [[p["vp"] for p in line["players"]] for line in lines if line["type"] == "phase"]
    assert phases == [shown] * 3


def test_a_person_sees_no_other_chips_until_the_final_table():
    out = endgame("human", "random", "random", stdin="board\n" + AUTO).out
    before, _, final = out.partition("Game over")
    assert "21 VP in chips" in before
    assert not re.search(r"\b(17|19)\b", before)
    assert re.search(r"P2 random +17 ", final)
    assert "\x1b" not in out


def test_a_pipe_is_given_the_text_that_a_person_would_be_shown():
    person = endgame("P=human", "random", "random").out
    lines = [json.loads(line) for line in endgame("P=pipe", "random", "random").out.splitlines()]
    told = [line for line in lines if line["type"] in ("decide", "phase")]
    assert {line["type"] for line in told} == {"decide", "phase"}
    assert all(line["text"] in person for line in told)
    assert [line["type"] for line in lines].count("result") == 1


def test_a_long_name_is_whole_where_it_has_room():
    name = "the-champion-of-last-year"
    assert endgame(*[f"{name}=random"] * 3, "--format", "quiet").out.count(name) > 3


def test_control_characters_in_a_name_never_reach_the_output():
    for output_format in ("table", "json", "quiet"):
        ran = endgame("a\x1b]0;x\x07=human", "random", "random", "--format", output_format)
        assert ran.code == 0
        assert not re.search("[\x1b\x07]", ran.out + ran.err)


def test_a_fault_gives_exit_1_the_traceback_and_a_command_that_shows_the_decision():
    bot = saved("bot.py", FAULTY)
    ran = invoke("play", bot, "random", "--no-isolate", "--log", "log", "--seed", 1)
    assert ran.code == 1
    assert "ZeroDivisionError" in ran.err
    assert "P1 bot forfeits (error)" in ran.out
    assert ran.out.endswith("P2 random wins.\n")
    shown = invoke(*re.search(r"pr-cli (replay .*)", ran.err)[1].split())
    assert re.search(r"Round 2: .*P1 bot to decide", shown.out)
    assert "Here bot had a fault (error)" in shown.out
    assert invoke("replay", "log").out == ran.out


def test_with_no_log_a_fault_comes_with_the_command_that_repeats_it():
    bot, position = saved("bot.py", FAULTY), saved("start.json", {"players": [{}, {}]})
    ran = invoke("play", bot, "random", "--no-isolate", "--no-log", "--position", position)
    again = invoke(*re.search(r"pr-cli (play .*)", ran.err)[1].split(), "--no-isolate")
    assert (again.code, again.out) == (1, ran.out)
    assert "To see that decision" in again.err


def test_a_fault_is_reported_even_if_the_game_is_then_left():
    bot = saved("bot.py", "def choose(view):\n    return 'nonsense'\n")
    ran = invoke("play", bot, "human", "--no-isolate")
    assert ran.code == 1
    assert "To carry on" in ran.err


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("random " * 6, "a game has 2 to 5 seats, not 6"),
        ("random", "a game has 2 to 5 seats, not 1"),
        ("gredy random", "did you mean 'greedy'"),
        ("broken.py random", "broken.py"),
        ("human pipe", "a human and a pipe"),
        ("pipe random --format table", "needs --format json"),
        ("--seed -1", "--seed"),
        ("--seed 9007199254740992", "--seed"),
        ("--move-time nan", "--move-time"),
        ("--buildings harbour", "--buildings: unknown building 'harbour'; did you mean"),
        ("--buildings chapel", "only with nobles"),
        ("--log end.json", "never overwritten"),
        ("--log .", "is a folder"),
        ("--log logs/", "is a folder"),
        ("--log end.json/log", "cannot write"),
        ("--log x --no-log", "does not go with"),
        ("--position absent.json", "cannot read absent.json"),
        ("--position typo.json", "typo.json: unknown key 'rond'; did you mean 'round'"),
        ("--position end.json --nobles", "takes no rule options"),
        ("--position end.json random random", "needs 3 seats"),
        ("--sede 1", "--seed"),
    ],
)
def test_wrong_usage_is_one_line_and_leaves_no_log(arguments, message):
    saved("end.json", ENDGAME)
    saved("typo.json", {"players": [{}, {}], "rond": 2})
    saved("broken.py", "def choose(view:\n")
    ran = invoke("play", *arguments.split(), "--no-isolate")
    assert (ran.code, ran.out) == (2, "")
    assert ran.err.startswith("error: ")
    assert message in ran.err
    assert ran.err.count("\n") == 1 or "broken" in arguments
    assert not Path("pr-logs").exists()
