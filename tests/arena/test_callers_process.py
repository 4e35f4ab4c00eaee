"""`run_match` works whatever its caller has been doing, and leaves that process as it was."""

import gzip
import random
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from support.commands import run_program
from support.matches import ENDGAME

from pr_cli import run_match

pytestmark = pytest.mark.usefixtures("folder")

PRELUDE = f"""
from functools import partial
from pr_cli import run_match
play = partial(run_match, games=6, seed=1, position={ENDGAME})
"""


THREAD = "import threading\nthreading.Thread(target=threading.Event().wait, daemon=True).start()\n"

either_worker = pytest.mark.parametrize("start", ["", THREAD], ids=["alone", "beside a thread"])
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="only Linux forks its workers")


def script(source, *flags):
    Path("script.py").write_text(PRELUDE + source)
    ran = run_program([sys.executable, *flags, "script.py"])
    assert (ran.code, ran.err) == (0, "")
    return ran.out


def test_after_pytorch_has_started_its_threads():
    source = """
import torch
torch.set_num_threads(2)
weights = torch.ones(300, 300)
def net(view):
    return view.legal[int((weights @ weights)[0, 0]) % len(view.legal)]
weights @ weights
print(play([net, "random"], jobs=2, games=3)["games"])
"""
    assert script(source, "-W", "error") == "3\n"


@either_worker
def test_workers_see_what_the_caller_has_changed_in_its_own_modules(start):
    Path("tuned.py").write_text("MOVE = 'nonsense'\ndef choose(view): return MOVE")
    Path("user.py").write_text("import tuned\ndef choose(view): return tuned.MOVE")
    source = """
import functools, tuned
tuned.MOVE = "auto"
cached = functools.cache(lambda: "auto")
def caching(view): return cached()
for seat in tuned.choose, "tuned:choose", lambda view: tuned.choose(view), "user.py", caching:
    print(sum(row["faults"] for row in play([seat, "random"], jobs=2)["standings"]), end="")
"""
    assert script(start + source) == "00000"


def test_a_function_that_cannot_be_sent_plays_in_the_callers_process():
    source = """
lock, seen = threading.Lock(), set()
def careful(view):
    with lock:
        seen.add(view.seat)
    return "auto"
print(play([careful, "random", "miser.py"], jobs=2)["games"], sorted(seen))
"""
    assert script(THREAD + source) == "6 [0, 1, 2]\n"


@on_linux
@pytest.mark.parametrize("start", ["", "import numpy; numpy.ones((300, 300)) @ numpy.ones(300)"])
def test_a_lone_threads_workers_have_all_that_it_has_set_up(start):
    source = """
import atexit, gzip, logging, os
logging.basicConfig(filename="log", level="INFO", format="%(message)s")
atexit.register(print, "once")
notes, packed, MOVE, caller = open("notes", "w+"), gzip.open("packed", "wt"), "auto", os.getpid()
notes.write("first\\n")
packed.write("mine")
def choose(view): return eval("MOVE")
def on_result(result):
    logging.info(os.getpid() == caller)
    notes.write("game\\n")
for _ in range(2):
    print(sum(row["faults"] for row in play([choose, "random", "random"], jobs=2)["standings"]))
packed.close()
"""
    assert script(start + source, "-W", "error::DeprecationWarning") == "0\n0\nonce\n"
    assert Path("log").read_text().split() == ["False"] * 12
    assert Path("notes").read_text().split() == ["first"] + ["game"] * 12
    assert gzip.decompress(Path("packed").read_bytes()) == b"mine"


def test_a_closure_gives_the_same_results_here_in_workers_and_isolated():
    def results(**options):
        seats = [lambda view: random.choice(view.legal), lambda view: view.legal[0], "dicer.py"]
        return run_match(seats, games=6, seed=1, position=ENDGAME, **options)

    assert results() == results(jobs=2) == results(isolate=True)


def test_matches_in_several_threads_disturb_neither_each_other_nor_the_process():
    Path("home").mkdir()
    Path("home/aid.py").write_text("from random import choice")
    Path("home/bot.py").write_text("def choose(view):\n import aid\n return aid.choice(view.legal)")

    def dawdler(view):
        time.sleep(0.001)
        return random.choice(view.legal)

    def match(_number):
        return run_match([dawdler, "home/bot.py", "random"], games=6, seed=1, position=ENDGAME)

    before = sys.stdout, sys.path[:], random.getstate()
    with ThreadPoolExecutor(3) as threads:
        assert list(threads.map(match, range(3))) == [match(0)] * 3
    assert (sys.stdout, sys.path, random.getstate()) == before
