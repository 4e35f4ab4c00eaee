"""`pr-cli practice`, as a player sees it."""

from pathlib import Path

import pytest
from support.commands import invoke
from support.logs import game_log
from support.practice import RIGHT, WRONG, blunder, logged, seated

pytestmark = pytest.mark.usefixtures("in_tmp_path")


def practised(*lines, options=()):
    ran = invoke("practice", "--count", 1, *options, stdin="\n".join(lines))
    assert (ran.code, ran.err) == (0, "")
    return " ".join(ran.out.split())


def test_it_opens_with_the_record_and_the_next_level():
    winner = ["hard", "hard"]
    winner.insert(int(game_log("abc").partition('"winners":[')[2][0]), "human")
    logged(seated(game_log("abc"), *winner), blunder())
    out = practised(options=["--count", 0])
    assert "medium - - - hard 1 1 1 of 1 champion" in out
    assert "The level to play next is hard." in out and "pr-cli play human hard hard" in out
    assert "What costs you most is choosing a role" in out


def test_a_new_player_is_sent_to_the_beginner_and_gets_no_file():
    assert "pr-cli play human beginner beginner" in practised(options=["--count", 0])
    assert list(Path().iterdir()) == []


def test_a_miss_gets_its_cost_the_better_move_and_its_day():
    logged(blunder())
    out = practised(WRONG)
    assert "This is from your game game-1.jsonl. Scores so far: easy 23, you 24." in out
    assert "A miss: that costs 100% of winning chance" in out and f"Better: {RIGHT}" in out
    assert out.endswith("comes back tomorrow. You got 0 of 1 position right.")


@pytest.mark.parametrize("before", [[], ["hint"]])
def test_a_right_answer_gets_its_chance_and_comes_back_only_after_a_hint(before):
    logged(blunder())
    out = practised(*before, RIGHT)
    assert "Right: that is the best choice (100% to win). In the game you chose" in out
    assert f"Why {RIGHT} rather than {WRONG}, on average:" in out
    assert ("comes back tomorrow" in out) == bool(before)


def test_quitting_keeps_the_position_for_next_time():
    logged(blunder())
    assert "You got" not in practised("quit")
    assert "1 of 1 position right" in practised(RIGHT)


def test_each_player_has_a_file_and_a_language():
    logged(blunder(("Ann=human", "Zoë B=human")))
    out = practised("kapitein", options=["--player", "Zoë B", "--lang", "nl"])
    assert "Stelling 1 van 1" in out and "morgen terug" in out
    assert sorted(path.name for path in Path().iterdir()) == ["pr-logs", "pr-practice-zoeb.json"]


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (["lost.jsonl"], "cannot read lost.jsonl"),
        (["-"], "name a file"),
        (["--player", " "], "needs a letter or a digit"),
        (["--file", "pr-logs/game-1.jsonl"], "The file is left as it is"),
        (["--file", "pr-logs"], "cannot read pr-logs"),
    ],
)
def test_bad_input(arguments, complaint):
    logged(blunder())
    ran = invoke("practice", *arguments)
    assert ran.code == 2 and complaint in ran.err
