"""`play --coach`, in last phases where Ben's choice decides the game."""

import pytest
from support.commands import invoke
from support.endgames import BUILDING, PLACING, blank_network  # noqa: F401 (a fixture)
from support.logs import lines_of, logged_games, moves_in, saved

from pr_cli import Game
from pr_cli.coach.costly_moves import costly_move
from pr_cli.prompt.keyboard import MoveFile
from pr_cli.table.table import Table

pytestmark = pytest.mark.usefixtures("in_tmp_path", "blank_network")

WARNING = "The coach: that costs "


@pytest.fixture
def live(monkeypatch):
    """Have the lines on stdin count as typed by a person, who can be asked."""
    monkeypatch.setattr(MoveFile, "is_live", True)


def coached(position, lines, rival="greedy"):
    options = ["--position", saved("position.json", position), "--log", "log", "--coach"]
    return invoke("play", rival, "Ben=human", *options, stdin=lines)


def winners():
    (game,) = logged_games("log")
    return game.outcome.winners


def test_a_move_that_is_taken_back_never_reaches_the_log(live):
    ran = coached(BUILDING, "pass\nperhaps\ny\nindigo-plant")
    assert ran.out.count(WARNING) == 1 and ran.out.count("Take it back? [y/n]") == 2
    assert "Better: build indigo-plant" in ran.out
    assert [line["type"] for line in lines_of("log")] == ["game", "move", "result"]
    assert winners() == (1,)


@pytest.mark.parametrize("lines", ["pass\nn", "pass\nundo\npass"])
def test_the_player_may_insist_and_is_told_only_once(live, lines):
    assert coached(BUILDING, lines).out.count(WARNING) == 1
    assert (moves_in("log"), winners()) == (["pass"], (0,))


def test_a_placing_is_judged_and_taken_back_as_a_whole(live):
    ran = coached(PLACING, "indigo\ncorn\ny\nresidence corn")
    assert ran.out.index(WARNING) > ran.out.index("P2> corn")
    assert [line["moves"] for line in lines_of("log") if line["type"] == "undo"] == [1]
    assert winners() == (1,)


def test_a_file_of_moves_is_told_but_not_asked():
    ran = coached(BUILDING, "pass")
    assert ran.code == 0 and WARNING in ran.out and "Take it back" not in ran.out


def test_among_several_people_the_coach_says_whose_move_it_was():
    assert f"P2 Ben. {WARNING}" in coached(BUILDING, "pass", "Ann=human").out


def test_judging_a_move_turns_up_no_tile_and_changes_nothing():
    table = Table(Game(2, 1), with_events=True)
    table.play(0, "role settler; plant quarry")
    before = table.game.position()
    costly_move(table, "pass")
    assert (table.game.position(), table.recorder.tiles_turned_up) == (before, 0)


def test_the_switch_needs_a_person_and_is_part_of_the_command_to_resume(live):
    assert "needs a human seat" in invoke("play", "greedy", "greedy", "--coach").err
    assert "play --resume log --coach" in coached(BUILDING, "pass\nquit").err
