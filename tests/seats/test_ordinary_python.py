"""What works in a script works in a bot, and no bot is disturbed by another."""

import json
import sys
from pathlib import Path

import pytest
from support.commands import invoke, run_program
from support.logs import lines_of
from support.matches import QUICK, furnish

from pr_cli.seats import base
from pr_cli.seats.process import isolated


@pytest.fixture(autouse=True)
def _folder(tmp_path, monkeypatch):
    monkeypatch.chdir(furnish(tmp_path))


def write(name, source):
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_text(source)
    return name


def noting(expression, before=""):
    return f"{before}\ndef choose(view): return dict(move='auto', note=repr({expression}))\n"


def notes(*seats, jobs=1):
    """Return the notes of a short match, in which no one may fault."""
    Path("log").unlink(missing_ok=True)
    ran = invoke("match", *seats, *QUICK, "--games", 3, "--jobs", jobs, "--log", "log")
    assert ran.code == 0, ran.err
    return {line["note"] for line in lines_of("log") if "note" in line}


@pytest.mark.parametrize(
    ("file", "name"),
    [("home/ann.py", "ann"), ("my-bot.py", "my-bot"), ("v1.2.py", "v1_2"), ("json.py", "json_2")],
)
def test_it_has_its_real_name_and_its_folder_comes_first(file, name):
    facts = "(__name__, sys.path[0], sys.argv, json.dumps(1))"
    path = Path(write(file, noting(facts, "import json, sys"))).resolve()
    assert notes(file, "random") == {repr((name, str(path.parent), [str(path)], "1"))}


def test_its_pickles_outlive_a_move_of_its_folder():
    source = """import pickle, pathlib
class Memory: games = 0
FILE = pathlib.Path(__file__).with_name("memory")
memory = pickle.loads(FILE.read_bytes()) if FILE.exists() else Memory()
def on_result(result):
    memory.games += 1
    FILE.write_bytes(pickle.dumps(memory))"""
    notes(write("draft/bot.py", noting("memory.games", source)), "random", "random")
    Path("draft").rename("final")
    assert notes("final", "random", "random") == {"3", "4", "5"}


def test_it_loads_what_it_pickled_as_a_script():
    source = """import pickle, pathlib
class Model: skill = 0
if __name__ == "__main__":
    model = Model()
    model.skill = 7
    pathlib.Path("model").write_bytes(pickle.dumps(model))
model = pickle.loads(pathlib.Path("model").read_bytes())"""
    assert run_program([sys.executable, write("bot.py", noting("model.skill", source))]).code == 0
    assert notes("bot.py", "random") == {"7"}


@pytest.mark.parametrize("method", ["spawn", *["fork", "forkserver"] * (sys.platform == "linux")])
def test_it_may_have_a_pool_of_processes(method):
    source = f"""import functools, multiprocessing
def square(number): return number * number
@functools.cache
def squares():
    with multiprocessing.get_context({method!r}).Pool(1) as pool:
        return pool.map(square, [2, 3])"""
    bot = write("home/pooled.py", noting("squares()", source))
    assert notes(bot, "random", "random") == {"[4, 9]"}


@pytest.mark.posix
def test_it_may_set_alarms_of_its_own():
    source = """import signal, time
def ring(*_): raise TimeoutError
signal.signal(signal.SIGALRM, ring)
def think():
    try:
        signal.setitimer(signal.ITIMER_REAL, 0.001)
        time.sleep(60)
    except TimeoutError:
        return "rang"
"""
    assert notes(write("bot.py", noting("think()", source)), "random") == {"'rang'"}


@pytest.mark.parametrize("jobs", [1, 2])
def test_it_imports_a_library_from_wherever_the_caller_does(jobs, monkeypatch):
    write("elsewhere/library.py", "ANSWER = 42")
    monkeypatch.syspath_prepend("elsewhere")
    bot = write("home/bot.py", noting("library.ANSWER", "import library"))
    assert notes(bot, "random", jobs=jobs) == {"42"}


def test_two_bots_share_no_logging_no_folder_and_no_environment():
    source = """import json, logging, os
logging.basicConfig(filename="NAME.log", level="INFO", format="%(message)s")
os.environ.setdefault("WHO", "NAME")
json.owner = getattr(json, "owner", "NAME")
def choose(view):
    os.chdir(os.path.dirname(__file__))
    logging.info(os.environ["WHO"] + json.owner + os.path.basename(os.getcwd()))
    return "auto"
"""
    notes(*[write(f"{name}/bot.py", source.replace("NAME", name)) for name in "ab"])
    assert [set(Path(f"{name}.log").read_text().split()) for name in "ab"] == [{"aaa"}, {"bbb"}]


def test_seats_of_one_module_share_no_variable():
    write("tally.py", noting("seen.add(view.seat) or len(seen)", "seen = set()"))
    invoke("play", "tally:choose", "tally:choose", "random", *QUICK, "--log", "log")
    assert {line["note"] for line in lines_of("log") if "note" in line} == {"1"}


def test_a_bot_that_is_stopped_for_lateness_still_saves(monkeypatch):
    # A busy machine may be slow to let the bot react and exit. Each wait ends as soon as it has.
    monkeypatch.setattr(isolated, "_STOPPING_TIME", 60)
    monkeypatch.setattr(base, "SAVE_TIME", 60)
    source = """import time
diary = open("diary", "a")
def choose(view):
    diary.write("thought")
    time.sleep(600)"""
    options = (*QUICK, "--no-log", "--move-time", 1, "--format", "json")
    ran = invoke("play", write("bot.py", source), "random", "random", *options)
    assert json.loads(ran.out.splitlines()[-1])["forfeits"] == [0]
    assert Path("diary").read_text() == "thought"
