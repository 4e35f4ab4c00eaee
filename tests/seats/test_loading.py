import random
from pathlib import Path

import pytest
from support.seating import MODES, play

from pr_cli import Game, IllegalMove, load_bot
from pr_cli.util.errors import InputError

BOTH_WAYS = pytest.mark.parametrize("isolate", [False, True], ids=["inline", "isolated"])


pytestmark = pytest.mark.usefixtures("in_tmp_path")


def write(name, source):
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_bytes(source.encode())
    return name


def notes(played, seat):
    return {line.get("note") for line in played.lines[:-1] if line["seat"] == seat}


def test_two_bots_of_one_name_each_import_their_own_neighbours():
    source = """import early
def choose(view):
    from parts import late
    from bare import inner
    return {"move": view.legal[0], "note": early.NAME + late.NAME + inner.NAME}
"""
    for folder in ("a é", "b@1"):
        write(f"{folder}/bot.py", source)
        write(f"{folder}/early.py", f"NAME = {folder[0]!r}")
        write(f"{folder}/parts/__init__.py", "")
        write(f"{folder}/parts/late.py", f"NAME = {folder[0]!r}")
        write(f"{folder}/bare/inner.py", f"NAME = {folder[0]!r}")
    played = play("a é/bot.py", "b@1/bot.py")
    assert (notes(played, 0), notes(played, 1)) == ({"aaa"}, {"bbb"})


def test_a_neighbour_that_is_seated_too_is_not_taken_for_another_folders():
    for folder in ("old", "new"):
        write(f"{folder}/first.py", f"def choose(view): return dict(move='auto', note={folder!r})")
        write(f"{folder}/second.py", "from first import choose")
    played = play("old/first.py", "old/second.py", "new/second.py")
    assert (notes(played, 1) - {None}, notes(played, 2) - {None}) == ({"old"}, {"new"})


@BOTH_WAYS
def test_a_file_that_sits_twice_can_pickle_its_own_classes(isolate):
    source = """import pickle
class Node: pass
def choose(view):
    assert isinstance(pickle.loads(pickle.dumps(Node())), Node)
    return view.legal[0]
"""
    assert play(write("bot.py", source), "bot.py", isolate=isolate).outcome.faults == ()


@BOTH_WAYS
def test_parameters_reach_a_class_and_a_function(isolate):
    module = f"noting_{isolate}"
    write(
        f"{module}.py",
        "\ufefffrom __future__ import annotations\r\nfrom dataclasses import dataclass\r\n"
        "def noting(view, say): return {'move': view.legal[0], 'note': repr(say)}\r\n"
        "@dataclass\r\nclass Bot:\r\n  say: object\r\n"
        "  def choose(self, view): return noting(view, self.say)\r\n",
    )
    played = play(f"{module}.py@say=[1,2]", f"{module}:noting@say=hi", isolate=isolate)
    assert (notes(played, 0), notes(played, 1)) == ({"[1, 2]"}, {"'hi'"})


@BOTH_WAYS
@pytest.mark.parametrize(
    ("source", "parameters", "message"),
    [
        ("def choose(view)\n  pass", "", r"SyntaxError: expected ':' \(.*bot.py, line 1\)"),
        ("\nimport no_such_thing", "", r"No module named 'no_such_thing' \(.*bot.py, line 2\)"),
        ("raise SystemExit", "", "SystemExit"),
        ("def chose(view): pass", "", r"no function choose\(view\)"),
        ("def choose(view, depth=1): pass", "@dept=2", "parameter 'dept'; did you mean 'depth'"),
        ("def choose(): pass", "", "must take the view first"),
        ("def choose(self, view): pass", "", "must take the view first"),
        ("import json\njson.loads('')", "", r"JSONDecodeError.*bot.py, line 2\)"),
        ("def choose(view, depth): pass", "", "as in @depth=VALUE"),
    ],
)
def test_a_bot_that_cannot_load_is_reported_before_the_game(source, parameters, message, isolate):
    with pytest.raises(InputError, match=f"^cannot load bot.py.*{message}"):
        play(write("bot.py", source) + parameters, "random", isolate=isolate)


@pytest.mark.parametrize(
    ("seat", "message"),
    [
        ("greedy@depth=1", "it takes none"),
        ("search@playouts=-1", "playouts must be"),
        ("json:nothing", "has no attribute 'nothing'"),
        ("cmd:./no-such-program", "cannot run ./no-such-program: (no such file|file not found)"),
        ("human", "only bots can play here"),
    ],
)
def test_other_seats_that_cannot_play(seat, message):
    with pytest.raises(InputError, match=message):
        play(seat, "random")


@pytest.mark.posix
def test_a_program_in_this_folder_needs_its_path():
    with pytest.raises(InputError, match=r"on the PATH; write \./my-program$"):
        play(f"cmd:{write('my-program', '')}", "random")


def test_compiled_code_that_has_no_signature_loads():
    assert [fault.kind for fault in play("builtins:max", "random").outcome.faults] == ["error"]


def test_an_isolated_bot_that_dies_as_it_loads():
    with pytest.raises(InputError, match=r"cannot load bot\.py: it exited with code 3$"):
        play(write("bot.py", "import os; os._exit(3)"), "random", isolate=True)


@BOTH_WAYS
def test_the_global_random_follows_the_seed_and_is_put_back(isolate):
    source = """import random
MOOD = random.random()
def choose(view):
    return {"move": random.choice(view.legal), "note": MOOD}
"""
    bot = write("bot.py", source)
    before = random.getstate()
    first = play(bot, "greedy", isolate=isolate)
    assert random.getstate() == before
    random.random()
    assert play(bot, "greedy", isolate=isolate) == first


WITNESS = """import gc, hashlib
from pr_cli import Game
def choose(view):
    sample = view.sample()
    sample.playout()
    seen = [view.position(), view.legal, view.switches, view.history, view.rules, sample.scores]
    note = hashlib.sha256(repr(seen).encode()).hexdigest()
    switching = view.switches and view.rng.random() < 0.1
    return {"move": view.rng.choice(view.switches if switching else view.legal), "note": note}
"""


@pytest.mark.parametrize("rules", MODES.values(), ids=MODES)
def test_an_isolated_bot_gets_the_same_views(rules):
    seats = (write("witness.py", WITNESS), "greedy", "random")
    isolated = play(*seats, rules=rules, isolate=True)
    assert isolated.outcome.faults == ()
    assert isolated == play(*seats, rules=rules, isolate=False)


def test_an_isolated_bot_cannot_find_the_stack():
    source = """from pr_cli.api.position.writer import write_position
def choose(view):
    stack = write_position(view._shared.state, True)["stack"]
    return {"move": view.legal[0], "note": " ".join(stack)}
"""
    stack = " ".join(Game(2, 1).position()["stack"])
    seats = (write("peeker.py", source), "random")
    assert play(*seats, isolate=False).lines[0]["note"] == stack
    assert play(*seats).lines[0]["note"] != stack


@pytest.mark.parametrize("reply", ["keep; auto", "fill corn indigo corn quarry"])
def test_a_loaded_bot_makes_the_moves_that_its_shorthands_stand_for(reply):
    def choose(view):
        return reply if view.decision == "mayor" else "auto"

    game, moves = Game(3, 1, MODES["nobles"]), []
    bots = [load_bot(choose) for _ in range(3)]
    while not game.over:
        moves.append(bots[game.seat].choose(game.view(game.seat)))
        game.play(moves[-1])
    assert moves == play(choose, choose, choose, rules=MODES["nobles"]).moves


def test_a_loaded_bot_drops_its_plan_when_the_game_takes_another_way():
    replies = iter(["role builder; build small-market", "pass"])
    bot, game = load_bot(lambda view: next(replies)), Game(3, 1)
    assert bot.choose(game.view(0)) == "role builder"
    game.play("role settler")
    assert bot.choose(game.view(0)) == "pass"


def test_load_bot_says_what_is_wrong():
    with pytest.raises(IllegalMove, match="'dance' is not a move"):
        load_bot(lambda view: "dance").choose(Game(3, 1).view(0))
    with pytest.raises(ValueError, match="seat 1 has nothing to decide"):
        load_bot("greedy").choose(Game(3, 1).view(1))
    with pytest.raises(ValueError, match="takes a Python bot"):
        load_bot("cmd:node bot.js")


@BOTH_WAYS
def test_a_bot_that_changes_folder_as_it_loads_works_there_and_moves_no_one_else(isolate):
    source = """import os, pathlib
os.chdir(os.path.dirname(__file__))
def choose(view):
    return {"move": view.legal[0], "note": pathlib.Path("weights").read_text()}
"""
    for folder in "ab":
        write(f"{folder}/bot.py", source)
        write(f"{folder}/weights", folder)
    ours = Path.cwd()
    played = play("a/bot.py", "b/bot.py", isolate=isolate)
    assert (notes(played, 0), notes(played, 1), Path.cwd()) == ({"a"}, {"b"}, ours)


def test_a_file_cannot_stand_in_for_the_shipped_bot_that_a_bot_loads():
    view = Game(3, 1).view(0)
    usual = load_bot("search@playouts=1").choose(Game(3, 1).view(0))
    write("greedy", "\0")
    assert load_bot("search@playouts=1").choose(view) == usual
