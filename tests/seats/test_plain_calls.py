"""Bots that are not isolated: what they share, what is refused, and what the caller keeps."""

import json
import random
import sys
from pathlib import Path

import numpy as np
import pytest
from support.commands import run
from support.matches import ENDGAME
from support.seating import play, play_with

from pr_cli import Game, load_bot
from pr_cli.seats.conditions import Conditions
from pr_cli.seats.loading.spec import parse_seats
from pr_cli.seats.seating import open_seats

pytestmark = pytest.mark.usefixtures("in_tmp_path")

NOTING = """
def choose(view):
    {before}
    drawn = {drawn}
    return {{"move": view.legal[int(abs(drawn) * 1000) % len(view.legal)], "note": drawn}}
"""
# What a bot does as it loads and before each draw, and the number that it draws.
HABITS = {
    "neighbour": ("import tally", "tally.count[0] += 1", "tally.count[0] / 1000"),
    "late neighbour": ("", "import tally; tally.count[0] += 1", "tally.count[0] / 1000"),
    "own path": (
        "import sys; sys.path.insert(0, 'lib'); from deep import count",
        "count[0] += 1",
        "count[0] / 1000",
    ),
    "random": ("import random; MOOD = random.random()", "", "MOOD + random.random()"),
    "names of random": ("from random import gauss", "", "gauss(0, 1)"),
    "random in a library": ("import statistics", "", "statistics.NormalDist().samples(1)[0]"),
    "numpy": ("import numpy as np; MOOD = np.random.rand()", "", "MOOD + np.random.randn()"),
    "late numpy": ("", "import numpy", "numpy.random.randn()"),
    "torch": ("import torch", "", "torch.rand(1).item()"),
}


def furnish(habit):
    loading, before, drawn = HABITS[habit]
    Path("lib").mkdir()
    for name in ("tally.py", "lib/deep.py"):
        Path(name).write_text("count = [0]\n")
    Path("a.py").write_text(loading + NOTING.format(before=before, drawn=drawn))


def two_games(seats, isolate):
    with open_seats(parse_seats(seats), Conditions(isolate)) as opened:
        played = [play_with(opened, game=Game.from_position(ENDGAME, seed)) for seed in (1, 2)]
    assert [game.outcome.faults for game in played] == [(), ()]
    return played


def bot_with_helper(folder, source="import helper\n"):
    Path(folder).mkdir()
    Path(folder, "helper.py").write_text(f"NAME = {folder!r}")
    noting = "def choose(view):\n import helper\n return {'move': 'auto', 'note': helper.NAME}"
    Path(folder, "bot.py").write_text(source + noting)
    return f"{folder}/bot.py"


def notes(played):
    return {line["note"] for line in played.lines if "note" in line}


@pytest.mark.parametrize(
    "habit", [pytest.param(h, marks=pytest.mark.heavy) if h == "torch" else h for h in HABITS]
)
def test_a_lone_bot_plays_as_it_does_isolated(habit):
    """So a debugger sees the very game in which it failed."""
    furnish(habit)
    seats = ["random", "a.py", "greedy"]
    assert two_games(seats, isolate=False) == two_games(seats, isolate=True)


def test_a_library_that_it_imports_in_mid_game_is_seeded_all_the_same():
    furnish("late numpy")
    Path("endgame.json").write_text(json.dumps(ENDGAME))
    game = ("play", "random", "a.py", "random", "--position", "endgame.json", "--seed", 1, "--log")
    assert run(*game, "apart").code == run(*game, "together", "--no-isolate").code == 0
    assert Path("apart").read_text() == Path("together").read_text()


def test_several_bots_repeat_their_games():
    furnish("random")
    seats = ["a.py", "a.py", lambda view: random.choice(view.legal)]
    assert two_games(seats, isolate=False) == two_games(seats, isolate=False)


def test_the_seats_of_one_file_share_its_module():
    Path("bot.py").write_text(
        "seats = set()\ndef choose(view):\n seats.add(view.seat)\n"
        " return {'move': 'auto', 'note': f'{__name__} {len(seats)}'}"
    )
    assert notes(play("bot.py", "bot.py", isolate=False)) == {"bot 1", "bot 2"}
    assert notes(play("bot.py", "bot.py")) == {"bot 1"}


def test_the_caller_keeps_its_generators_and_its_path():
    furnish("numpy")
    Path("b.py").write_text("import random, sys\nsys.path.append('x')\nfrom a import choose")

    def process():
        return random.getstate(), np.random.get_state()[1].tolist(), sys.path[:], sys.meta_path[:]

    before = process()
    two_games(["a.py", "b.py", "random"], isolate=False)
    assert process() == before


@pytest.mark.parametrize("source", ["import helper\n", ""], ids=["at once", "late"])
def test_two_neighbours_of_one_name_are_refused(source):
    seats = bot_with_helper("old", source), bot_with_helper("new", source)
    message = r"cannot load new/bot.py: it and .*bot.py each have a module 'helper' beside them"
    with pytest.raises(ValueError, match=message):
        play(*seats, isolate=False)
    load_bot(seats[0])
    with pytest.raises(ValueError, match=message):
        load_bot(seats[1])


def test_a_neighbour_is_not_taken_for_a_module_of_the_callers(monkeypatch):
    Path("helper.py").write_text("NAME = 'mine'")
    monkeypatch.syspath_prepend(".")
    __import__("helper")
    with pytest.raises(ValueError, match="its module 'helper' is not the <module 'helper' from"):
        load_bot(bot_with_helper("theirs"))


def test_a_later_match_may_use_the_names_again_and_sees_an_edit():
    old, new = bot_with_helper("old"), bot_with_helper("new")
    assert [notes(play(seat, "random", isolate=False)) for seat in (old, new)] == [{"old"}, {"new"}]
    Path("new/helper.py").write_text("NAME = 'edited'")
    assert notes(play(new, "random", isolate=False)) == {"edited"}


def test_two_files_of_one_name_play_if_no_neighbour_clashes():
    for folder in ("old", "new"):
        Path(folder).mkdir()
        Path(folder, "unused.py").touch()
        Path(folder, "bot.py").write_text(
            "def choose(view): return dict(move='auto', note=__name__)"
        )
    assert notes(play("old/bot.py", "new/bot.py", isolate=False)) == {"bot", "bot_2"}


def test_a_loaded_folder_works_there_and_leaves_the_caller_where_it_is():
    Path("Ann").mkdir()
    Path("Ann/move.txt").write_text("role trader")
    Path("Ann/bot.py").write_text(
        "from pathlib import Path\ndef choose(view): return Path('move.txt').read_text()"
    )
    ours = Path.cwd()
    assert (load_bot("Ann").choose(Game(3, 1).view(0)), Path.cwd()) == ("role trader", ours)
