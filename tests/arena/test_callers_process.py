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


def script(source, *flags):
    Path("script.py").write_text(PRELUDE + source)
    ran = run_program([sys.executable, *flags, "script.py"])
    assert (ran.code, ran.err) == (0, "")
    return ran.out


@pytest.mark.heavy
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


@pytest.mark.slow
def test_a_function_is_sent_as_it_is_now_and_a_file_or_a_module_is_imported_afresh():
    Path("tuned.py").write_text("MOVE = 'auto'\ndef choose(view): return MOVE")
    Path("user.py").write_text("import tuned\ndef choose(view): return tuned.MOVE")
    source = """
import functools, tuned, warnings
warnings.simplefilter("ignore")
tuned.MOVE = "nonsense"
cached = functools.cache(lambda: tuned.MOVE)
def caching(view): return cached()
def own(view): return tuned.MOVE
sent = tuned.choose, lambda view: tuned.choose(view), caching, "__main__:own"
for seat in *sent, "tuned:choose", "user.py":
    print(any(row["faults"] for row in play([seat, "random"], jobs=2)["standings"]))
"""
    assert script(source).split() == ["True"] * 4 + ["False"] * 2


def test_a_function_that_is_sent_can_pickle_its_scripts_classes():
    source = """
import pickle
class Plan: move = "auto"
def choose(view): return pickle.loads(pickle.dumps(Plan())).move
print(sum(row["faults"] for row in play([choose, "random"], jobs=2)["standings"]))
"""
    assert script(source) == "0\n"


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


def test_a_script_needs_no_guard_and_keeps_its_files_and_exit_functions():
    source = """
import atexit, gzip
atexit.register(print, "once")
packed = gzip.open("packed", "wt")
packed.write("mine")
def choose(view): return "auto"
print(play([choose, "dicer.py", "random"], jobs=2)["games"])
packed.close()
"""
    assert script(source) == "6\nonce\n"
    assert gzip.decompress(Path("packed").read_bytes()) == b"mine"


@pytest.mark.slow
def test_a_closure_gives_the_same_results_here_in_workers_and_isolated():
    seen = []

    def results(**options):
        seats = [lambda view: seen.append(1) or random.choice(view.legal), "miser.py", "dicer.py"]
        return run_match(seats, games=6, seed=1, position=ENDGAME, **options)

    elsewhere = [results(jobs=2), results(isolate=True)]
    assert seen == []
    assert elsewhere == [results()] * 2
    assert seen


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
