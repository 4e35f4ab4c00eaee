"""A bot that dies or hangs costs no other game, and a worker that dies costs none."""

from itertools import islice
from pathlib import Path

import psutil
import pytest
from support.commands import invoke
from support.matches import ENDGAME, QUICK, started_match
from support.seating import has_ended, unruly_program, wait_for

from pr_cli import read_log
from pr_cli.arena.executors.batches import play_in_order
from pr_cli.arena.executors.pool import open_pool
from pr_cli.arena.executors.runner import PlayedGame, RunSettings
from pr_cli.arena.plan import plan_match
from pr_cli.seats import base

pytestmark = pytest.mark.usefixtures("folder")


def match(act, *options, games=3, log="m.jsonl"):
    seats = (f"bot=trouble.py@act={act}", "random", "random")
    return invoke("match", *seats, *QUICK, "--seed", 1, "--games", games, "--log", log, *options)


def faults_in(log):
    return [[(fault.seat, fault.kind) for fault in game.faults] for game in read_log(log)]


@pytest.mark.parametrize(
    ("act", "kind", "move_time"),
    [
        ("leave", "crash", 60),
        ("interrupt", "error", 60),
        ("stubborn", "timeout", 1),
        ("busy_in_c", "timeout", 1),
    ],
)
def test_a_bot_that_dies_or_hangs_forfeits_its_own_game(act, kind, move_time, monkeypatch):
    monkeypatch.setattr(base, "SAVE_TIME", 0.1)
    before = psutil.Process().children(recursive=True)
    assert match(act, "--jobs", 1, "--move-time", move_time).code == 1
    assert faults_in("m.jsonl") == [[], [], [(1, kind)]]
    left = [child for child in psutil.Process().children(recursive=True) if child not in before]
    wait_for(lambda: all(has_ended(each.pid) for each in left))


def test_crashes_in_the_middle_of_batches_give_the_log_of_one_job():
    assert match("leave", "--jobs", 2, games=9).code == 1
    assert match("leave", "--jobs", 1, games=9, log="one.jsonl").code == 1
    assert Path("m.jsonl").read_text() == Path("one.jsonl").read_text()


def test_a_loss_that_does_not_recur_is_only_a_warning():
    troubled = match("leave_once", "--jobs", 2, "--no-isolate", games=12)
    calm = match("leave_once", "--jobs", 1, games=12, log="calm.jsonl")
    assert (troubled.code, troubled.out) == (0, calm.out)
    assert "lost its worker process, and was played again" in troubled.err
    assert Path("m.jsonl").read_text() == Path("calm.jsonl").read_text()


def test_a_loss_that_recurs_stops_the_match_and_says_how_to_find_the_bot():
    ran = match("leave", "--jobs", 2, "--no-isolate")
    assert ran.code == 2
    assert "lost 3 times from game 3 on: it exited with code 7; drop --no-isolate" in ran.err


@pytest.mark.posix
def test_the_end_of_a_process_that_a_bot_has_forked_costs_no_other_seat():
    seats = ("trouble.py@act=end_a_helper", unruly_program("behaves"), "random")
    ran = invoke("match", *seats, *QUICK, "--games", 3, "--jobs", 1)
    assert ran.code == 0, ran.err


@pytest.mark.posix
def test_a_worker_that_is_killed_while_idle_is_replaced():
    plan = plan_match(["random"], games=6, position=ENDGAME)
    before = psutil.Process().children()
    with open_pool(RunSettings(plan, logged=False), jobs=1) as pool:
        new = [child for child in psutil.Process().children() if child not in before]
        (worker,) = (child for child in new if "python" in child.name())
        worker.kill()
        wait_for(lambda: has_ended(worker.pid))
        runs = list(play_in_order(pool, plan.fixtures(), 1, 6))
    assert [played.fixture.number for run in runs for played in run] == [1, 2, 3, 4, 5, 6]


@pytest.mark.parametrize("options", [(1,), (2,), (2, "--no-isolate")], ids=str)
def test_a_bot_that_is_stuck_in_c_ends_when_the_match_is_killed(options, folder):
    seats = ("trouble.py@act=busy_in_c", "random")
    with started_match(*seats, *QUICK, "--move-time", 0, "--jobs", *options, cwd=folder) as process:
        wait_for(Path("busy").exists)
        family = process.children(recursive=True)
        process.kill()
        wait_for(lambda: all(has_ended(each.pid) for each in family))


class Backwards:
    """An executor that hands back its newest batch first, each game having taken so long."""

    batch_seconds, max_batch_games, size = 0.2, 100, 4

    def __init__(self, seconds):
        self.seconds, self.out, self.sizes = seconds, [], []

    @property
    def has_room(self):
        return len(self.out) < self.size

    def submit(self, batch):
        self.out.append(batch)
        self.sizes.append(len(batch))

    def collect(self, timeout):
        batches = [self.out.pop()] if self.out else []
        return [[PlayedGame(f, None, "", self.seconds, ()) for f in batch] for batch in batches]


@pytest.mark.parametrize(("seconds", "largest"), [(20, 1), (0.01, 20), (0.0001, 100)])
def test_batches_suit_the_pace_and_come_back_in_order(seconds, largest):
    executor, plan = Backwards(seconds), plan_match(["random"], games=9000)
    numbers = []
    for run in play_in_order(executor, islice(plan.fixtures(), 10, None), 11, 9000):
        numbers += [played.fixture.number for played in run]
        assert sum(executor.sizes) - len(numbers) <= 40 * largest  # what waits in memory
    assert numbers == list(range(11, 9001))
    assert max(executor.sizes) == pytest.approx(largest, rel=0.05)
    assert executor.sizes[-1] == 1
