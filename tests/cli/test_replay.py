import json

import pytest
from support.commands import invoke
from support.logs import changed, logged_games, random_log, saved

from pr_cli import Game

pytestmark = pytest.mark.usefixtures("in_tmp_path")

LINES, GAME = random_log(2)


@pytest.mark.parametrize("output_format", ["table", "json"])
def test_replay_prints_what_play_printed(output_format):
    options = ["--buildings", "draft", "--nobles", "--seed", 1, "--log", "log.gz"]
    played = invoke("play", "random", "random", *options, "--format", output_format)
    assert invoke("replay", "log.gz", "--format", output_format) == played
    assert played.code == 0


@pytest.mark.parametrize("moves", [0, 40, None])
def test_the_position_at_a_move_is_the_one_after_it(moves):
    point = [] if moves is None else ["--move", moves]
    ran = invoke("replay", "-", *point, "--format", "position", stdin="".join(LINES))
    game = Game(2, 1)
    for line in LINES[1:-1][:moves]:
        game.play(json.loads(line)["move"])
    assert json.loads(ran.out) == game.position()


def test_a_moment_shows_the_board_the_menu_and_the_move_that_was_made():
    saved("log", [LINES[0], changed(LINES[1], note="a hunch")])
    out = invoke("replay", "log", "--move", 0).out
    for text in ("Round 1: P1 random to decide", "Island 1/12", "7  role prospector"):
        assert text in out
    assert out.endswith(f"Move 1 was: {json.loads(LINES[1])['move']} (a hunch)\n")


def test_notes_show_under_their_phase_and_an_unfinished_game_has_no_result():
    saved("log", [LINES[0], changed(LINES[1], note="so\x1b[2J"), *LINES[2:12]])
    out = invoke("replay", "log").out
    assert r": so\x1b[2J" in out
    assert "Unfinished, in round" in out
    lines = [
        json.loads(line) for line in invoke("replay", "log", "--format", "json").out.splitlines()
    ]
    assert {line["type"] for line in lines} == {"phase"}
    assert lines[0]["moves"][0]["note"] == "so\x1b[2J"


def test_game_picks_one_of_several():
    saved("log", [*LINES, *random_log(3, 2)[0]])
    position = json.loads(invoke("replay", "log", "--game", 2, "--format", "position").out)
    assert position == logged_games("log")[1].after().position()
    assert len(position["players"]) == 3


@pytest.mark.parametrize(
    ("content", "arguments", "code", "message"),
    [
        (LINES, ["--move", 9999], 2, f"the game has {len(LINES) - 2} moves"),
        (LINES * 2, [], 2, "--game K"),
        (LINES, ["--game", 0], 2, "--game"),
        ([*LINES[:-1], changed(LINES[-1], scores=[1, 2])], [], 1, f"log:{len(LINES)}: the result"),
    ],
    ids=["move", "several", "game", "forged"],
)
def test_refusals(content, arguments, code, message):
    ran = invoke("replay", saved("log", content), *arguments)
    assert (ran.code, ran.out) == (code, "")
    assert message in ran.err
