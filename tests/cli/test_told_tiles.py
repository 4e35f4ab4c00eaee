"""`play --tiles ask`, and the commands that read such a game."""

import json
import shlex
import sys
from pathlib import Path

import pytest
from support.commands import invoke
from support.logs import logged_games, moves_in

from pr_cli import Game, read_log
from pr_cli.api.position.writer import listed
from pr_cli.core.visibility import EVERYONE
from pr_cli.table.restoring import table_after

pytestmark = pytest.mark.usefixtures("in_tmp_path")

BOTS = ("shipper", "builder", "greedy")
OPENING = "reveal corn coffee sugar\nP1: role settler; plant corn\nP2: plant coffee\n"


def ask(*arguments, stdin):
    return invoke("play", *arguments, "--tiles", "ask", "--log", "log", stdin=stdin)


def tiles_of(path):
    """A line for each row and each draw of a seeded game."""
    (game,) = logged_games(path)
    table = table_after(game)
    lines, drawn = (
        [game.start().view(0).face_up],
        iter(m.tile for m in table.view(0).history if m.tile),
    )
    for action in table.events(EVERYONE):
        if action.move == "draw":
            lines.append([next(drawn)])
        elif action.before.step.name == "renew-row":
            lines.append(listed(action.after.face_up))
    return [f"reveal {' '.join(tiles)}\n" for tiles in lines if tiles]


@pytest.fixture
def tiles():
    invoke("play", *BOTS, "--seed", 3, "--nobles", "--log", "seeded", "--format", "quiet")
    return tiles_of("seeded")


def test_a_seeded_game_and_the_same_with_its_tiles_typed_in(tiles):
    assert any(len(line.split()) == 2 for line in tiles), "no tile was drawn"
    assert ask(*BOTS, "--nobles", stdin="".join(tiles[:5])).code == 3
    assert invoke("play", "--resume", "log", stdin="".join(tiles[5:])).code == 0
    (seeded,), (typed,) = read_log("seeded"), read_log("log")
    assert [move for move, _ in typed.steps()] == [move for move, _ in seeded.steps()]
    assert typed.scores == seeded.scores
    assert invoke("score", "log").out == invoke("score", "seeded").out
    assert not any("reveal" in move for _, game in typed.steps() for move in game.legal)


def test_every_command_reads_such_a_game(tiles):
    ask(*BOTS, "--nobles", stdin="".join(tiles[:3]))
    assert "Face up now: " in invoke("replay", "log").out
    assert "A tile is turned up:\n1  reveal corn  " in invoke("replay", "log", "--move", 0).out
    position = json.loads(invoke("replay", "log", "--format", "position").out)
    assert Game.from_position(position).decision == "role"
    analysis = invoke("analyze", "log", "--playouts", 8, "--format", "json")
    assert analysis.code == 0 and "reveal" not in analysis.out
    assert invoke("report", "log", "-o", "page.html").code == 0
    assert "Turned up for the row: " in Path("page.html").read_text("utf-8")


def test_a_program_is_never_asked_for_a_tile_or_told_of_a_reveal(tiles):
    Path("bot.py").write_text(
        "import json, sys\n"
        "for line in sys.stdin:\n"
        "    assert 'reveal' not in line\n"
        "    if json.loads(line)['type'] == 'decide':\n"
        "        print('auto', flush=True)\n"
    )
    program = f"cmd:{shlex.quote(sys.executable)} bot.py"
    ran = ask(*BOTS[:2], program, "--nobles", stdin="".join(tiles[:4]))
    assert ran.code == 3 and "forfeits" not in ran.err


def test_undo_goes_back_past_the_tiles_and_the_other_player():
    ran = ask("human", "human", stdin=f"{OPENING}Ind, ind\ntob\n" + "undo\n" * 4 + "role mayor\n")
    assert ran.code == 3 and "Which tile is turned up for the row?" in ran.out
    (game,) = logged_games("log")
    assert [logged.move for logged in game.moves[2:]] == ["reveal sugar", "role mayor"]


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("co", "'co' could be corn or coffee"),
        ("role mayor", "'role' is not a plantation"),
        ("hint", "there is no move to hint at until the tiles are told"),
        ("coffee coffee coffee coffee", "that is 4 tiles, with 3 to be turned up"),
    ],
)
def test_a_line_that_is_refused(line, reason):
    ran = ask("human", "human", stdin=f"{OPENING}{line}\n")
    assert ran.code == 2 and f"line 4: {reason}" in ran.err
    assert len(moves_in("log")) == 6


def test_what_it_does_not_go_with():
    assert "takes no pipe seat" in ask("pipe", "greedy", stdin="").err
    invoke("play", "human", "human", "--log", "log", stdin="")
    assert "keeps its own tiles" in invoke("play", "--resume", "log", "--tiles", "ask").err


@pytest.mark.parametrize("opening", ["", OPENING, f"{OPENING}corn corn corn\n"])
def test_write_saves_what_the_person_may_know(opening):
    ask("human", "human", stdin=f'{opening}Write "my Game.json"\n')
    position = json.loads(Path("my Game.json").read_text())
    assert "stack" not in position and position["players"][0]["vp"] is None
    assert len(Game.from_position(position).view(0).face_up) == 3


def test_write_replaces_no_file():
    ran = invoke("play", "human", "greedy", "--seed", 1, "--no-log", stdin="write a\nwrite a\n")
    assert ran.code == 2 and "line 2: a exists, and is left as it is" in ran.err
    assert json.loads(Path("a").read_text()) == Game(2, 1).view(0).position()
    for line, reason in ("write", "name the file"), ("write a/b", "cannot write a/b"):
        assert reason in invoke("play", "human", "greedy", "--no-log", stdin=line).err
