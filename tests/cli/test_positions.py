"""`analyze --bot` and `check-bot --positions`, with a blank network, at the end of a game."""

import json
import shlex
import sys
from pathlib import Path

import pytest
from support.commands import invoke
from support.endgames import BUILDING, PLACING, blank_network  # noqa: F401 (a fixture)
from support.logs import game_log, saved

pytestmark = pytest.mark.usefixtures("in_tmp_path", "blank_network")

NAMES = ["ann", "ben"]
BAD_PLACING = ["place corn", "place indigo"]


def building(seed, move="pass", **options):
    return game_log(NAMES, seed, position=BUILDING, moves=[move], **options)


def review(*options):
    ran = invoke("analyze", "match.jsonl", "--bot", "ben", "--playouts", 100, *options)
    assert ran.code == 0, ran.err
    return ran


@pytest.fixture
def folder():
    """One position of each of two kinds."""
    saved("match.jsonl", building(1) + game_log(NAMES, 2, position=PLACING, moves=BAD_PLACING))
    review("--save-positions", "my/folder")
    return Path("my/folder")


def bot_of(builder, mayor):
    """A file with a bot that gives these replies, which are Python."""
    body = f"return ({builder}) if view.decision == 'builder' else ({mayor})"
    return saved("bot.py", f"import time\ndef choose(view):\n    {body}\n")


def test_mistakes_are_grouped_by_kind_with_what_to_play_instead():
    placing = game_log(NAMES, 3, position=PLACING, moves=BAD_PLACING)
    saved("match.jsonl", placing + building(1) + building(2))
    lines = [" ".join(line.split()) for line in review().out.splitlines()]
    assert lines[0] == "ben: 3 clear mistakes in 3 games"
    assert lines[5] == "builder 2 66.7% pass x2 build indigo-plant x2"
    assert lines[6].startswith("mayor 1 33.3% ")
    assert "place residence" in " ".join(lines[6:9])
    assert invoke(*shlex.split(lines[-1])[1:]).code == 0


def test_losses_of_different_deals_are_judged_first_and_copies_never():
    forfeit, win = building(1, fault=(1, 0, "boom")), building(2, "build indigo-plant")
    same_deal = building(3, "build small-indigo-plant")
    saved("match.jsonl", [forfeit, win, building(3), building(3), same_deal, building(4)])
    chosen = [json.loads(review("--games", n, "--format", "json").out) for n in (2, 3, 4, 9)]
    assert [each["games"] for each in chosen] == [[3, 6], [3, 5, 6], [2, 3, 5, 6], [1, 2, 3, 5, 6]]
    assert "in 2 of its 6 games (3 and 6)" in review("--games", 2).out
    assert json.loads(review("--game", 5, "--format", "json").out)["games"] == [5]


def test_saved_files_are_ordinary_positions(folder):
    kinds = json.loads(review("--save-positions", folder, "--format", "json").out)["kinds"]
    files = {kind["mistakes"][0]["file"]: kind["decision"] for kind in kinds}
    assert set(map(Path, files)) == set(folder.glob("*.json"))
    for file, decision in files.items():
        assert f"P2 decides ({decision})" in invoke("analyze", file, "--playouts", 9).out
        assert invoke("play", "random", "random", "--position", file, "--no-log").code == 0


def test_saving_again_replaces_nothing(folder):
    for path in folder.iterdir():
        path.write_text("mine")
    assert "Saved 0 positions" in review("--save-positions", folder).err
    assert [path.read_text() for path in folder.iterdir()] == ["mine"] * 4


@pytest.mark.parametrize(
    ("builder", "mayor", "right"),
    [
        ("'pass'", repr(BAD_PLACING), 0),
        ("'build indigo-plant'", "view.legal[0]", 1),
        ("'pass'", "'fill residence corn'", 1),
        ("'pass'", "['place small-market', 'place residence']", 1),
        ("['build indigo-plant']", "view.legal[-1]", 2),
    ],
)
def test_a_move_as_good_as_the_best_is_right_however_it_is_given(folder, builder, mayor, right):
    ran = invoke("check-bot", bot_of(builder, mayor), "--positions", folder, "--no-isolate")
    assert (ran.code, ran.out.splitlines()[-1]) == (0, f"bot: {right} of 2 positions right")
    assert ran.out.count(" loses 100%; better: ") == 2 - right


def test_a_program_is_asked_position_after_position(folder):
    program = """import json, sys
for line in sys.stdin:
    message = json.loads(line)
    if message["type"] == "decide":
        print("fill residence" if message["decision"] == "mayor" else "pass", flush=True)
"""
    seat = f"it=cmd:{shlex.quote(sys.executable)} {saved('program.py', program)}"
    assert "it: 1 of 2 positions right" in invoke("check-bot", seat, "--positions", folder).out


@pytest.mark.parametrize(
    ("reply", "kind"),
    [("1 / 0", "error"), ("'nonsense'", "illegal"), ("time.sleep(60)", "timeout")],
)
def test_a_fault_fails_the_check_and_the_other_positions_are_still_asked(folder, reply, kind):
    bot = bot_of(reply, "'fill residence'")
    ran = invoke("check-bot", bot, "--positions", folder, "--move-time", 1)
    assert (ran.code, ran.err.splitlines()[-1]) == (1, "error: bot: 1 fault in 2 positions")
    assert f"a fault ({kind})" in ran.out
    assert "1 of 2 positions right" in ran.out
    assert "pr-cli play greedy bot.py --seed 1 --position my/folder/builder-" in ran.out


def test_a_position_with_nothing_expected_is_judged_by_the_search():
    saved("own.json", BUILDING)
    for reply, right in (("'pass'", 0), ("'build indigo-plant'", 1)):
        ran = invoke("check-bot", bot_of(reply, None), "--positions", ".", "--no-isolate")
        assert f"{right} of 1 position right" in ran.out


@pytest.mark.parametrize(("share", "code"), [("50%", 0), ("0.51", 1)])
def test_too_few_right_answers_fail_the_threshold(folder, share, code):
    options = ("--min-right", share, "--format", "json", "--junit", "out.xml", "--no-isolate")
    ran = invoke("check-bot", bot_of("'pass'", "'fill residence'"), "--positions", folder, *options)
    data = json.loads(ran.out)
    assert (ran.code, data["positions"], data["right"]) == (code, 2, 1)
    assert [check["passed"] for check in data["checks"]] == [True, not code]
    assert f'tests="2" failures="{code}"' in Path("out.xml").read_text()
    wrong, right = data["answers"]
    assert (wrong["answer"], wrong["right"], wrong["lost"]) == ("pass", False, 1)
    assert (right["decision"], right["right"], right["better"]) == ("mayor", True, None)


@pytest.mark.parametrize("is_expected", [False, True])
def test_one_position_shows_the_answer_and_its_note(is_expected):
    saved("own.json", BUILDING)
    if is_expected:
        saved("own.expected", {"better": "build indigo-plant"})
    bot = bot_of("{'move': 'pass', 'note': 'saving\\x1b'}", None)
    ran = invoke("check-bot", bot, "--positions", "own.json", "--no-isolate")
    answer, note, loss, _, total = ran.out.splitlines()
    assert (ran.code, answer, note) == (0, "bot answers: pass", r"Its note: saving\x1b")
    assert loss.startswith("own.json: pass loses 100%; better: build ")
    assert total == "bot: 0 of 1 position right"
    ran = invoke("check-bot", bot_of("'auto'", None), "--positions", "own.json", "--no-isolate")
    assert ran.out.splitlines()[0].endswith(" (through auto)")


@pytest.mark.parametrize(
    ("expected", "message"),
    [
        ({"better": "build wharf"}, "own.expected: better: "),
        ({"better": "pass", "playouts": 0}, "own.expected: playouts: "),
        ({"format": 2, "new": 1}, "upgrade pr-cli"),
        ("[", "own.expected:1: "),
    ],
)
def test_a_wrong_expectation_is_named(expected, message):
    saved("own.json", BUILDING)
    saved("own.expected", expected)
    ran = invoke("check-bot", "greedy", "--positions", ".")
    assert (ran.code, message in ran.err) == (2, True), ran.err


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("analyze match.jsonl --bot cleo", "no seat is named 'cleo'; there are 'ann' and 'ben'"),
        ("analyze match.jsonl --save-positions new", "needs --bot"),
        ("analyze match.jsonl --bot ben --seat 1", "not both"),
        ("analyze match.jsonl --bot ben --save-positions match.jsonl", "cannot make the folder"),
        ("analyze own.txt --bot ben", "is a position"),
        ("check-bot greedy --positions missing", "cannot read the folder missing"),
        ("check-bot greedy --positions missing.json", "cannot read missing.json"),
        ("check-bot greedy --positions match.jsonl", "is a log"),
        ("check-bot greedy --positions own.txt --min-right 80", "a share such as 0.8 or 80%"),
        ("check-bot greedy --min-right 80%", "needs --positions"),
        ("check-bot greedy --positions .", "holds no position"),
        ("check-bot greedy --positions . --games 4", "takes no --games"),
        ("check-bot greedy --positions . --nobles", "takes no --nobles"),
    ],
)
def test_wrong_usage_gets_one_line(arguments, message):
    saved("match.jsonl", building(1))
    saved("own.txt", BUILDING)
    ran = invoke(*arguments.split())
    assert (ran.code, len(ran.err.splitlines())) == (2, 1)
    assert message in ran.err
