"""`run_match` works whatever its caller has been doing, and leaves that process as it was."""

import random
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from support.commands import run_program
from support.matches import ENDGAME, rows

from pr_cli import run_match

pytestmark = pytest.mark.usefixtures("folder")

PRELUDE = f"""
from functools import partial
from pr_cli import run_match
play = partial(run_match, games=6, seed=1, position={ENDGAME})
"""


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


@pytest.mark.parametrize(
    "seat", ["tuned.choose", "'tuned:choose'", "lambda view: tuned.choose(view)"]
)
def test_workers_see_what_the_caller_has_changed_in_its_own_modules(seat):
    Path("tuned.py").write_text("MOVE = 'nonsense'\ndef choose(view): return MOVE")
    source = f"""
import tuned
tuned.MOVE = "auto"
print(sum(row["faults"] for row in play([{seat}, "random"], jobs=2)["standings"]))
"""
    assert script(source) == "0\n"


def test_a_function_that_cannot_leave_the_process_plays_there():
    source = """
import threading
lock, seen = threading.Lock(), set()
def careful(view):
    with lock:
        seen.add(view.seat)
    return "auto"
print(play([careful, "random", "miser.py"], jobs=2)["games"], sorted(seen))
"""
    assert script(source) == "6 [0, 1, 2]\n"


def test_a_closure_gives_the_same_results_here_in_workers_and_isolated():
    def results(**options):
        seats = [lambda view: random.choice(view.legal), lambda view: view.legal[0], "dicer.py"]
        return run_match(seats, games=6, seed=1, position=ENDGAME, **options)

    assert results() == results(jobs=2) == results(isolate=True)


def test_two_matches_at_once_leave_stdout_alone():
    """The first to begin is the first to end, which a `redirect_stdout` each would not survive."""
    both_playing, first_is_over = threading.Barrier(2, timeout=60), threading.Event()

    def match(is_first):
        met = []

        def bot(view):
            if not met:
                met.append(both_playing.wait())
                assert is_first or first_is_over.wait(60)
            return "auto"

        results = run_match([bot, "random", "random"], games=1, position=ENDGAME, move_time=0)
        first_is_over.set()
        return rows(results)["bot"]["faults"]

    before = sys.stdout, sys.path[:], random.getstate()
    with ThreadPoolExecutor(2) as threads:
        assert list(threads.map(match, [True, False])) == [0, 0]
    assert (sys.stdout, sys.path, random.getstate()) == before
