"""A real Dask scheduler and two worker processes, on loopback."""

import json
import subprocess
import sys
from contextlib import ExitStack, suppress
from pathlib import Path
from types import SimpleNamespace

import psutil
import pytest
from support.commands import invoke, started
from support.matches import QUICK, started_match
from support.seating import wait_for

pytestmark = pytest.mark.usefixtures("folder")

DASK = (sys.executable, "-m", "dask")
LOOPBACK = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")
SILENT = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
MATCH = ("waiter.py", "dicer.py", "random", *QUICK, "--games", 90, "--seed", 1)


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    """Its folder has none of the bots, so they have to be sent."""
    home = tmp_path_factory.mktemp("cluster")
    file = home / "scheduler.json"
    with ExitStack() as stack:
        scheduler = [*DASK, "scheduler", *LOOPBACK, "--port", 0, "--scheduler-file", file]
        stack.enter_context(started(scheduler, home, **SILENT))
        wait_for(lambda: file.exists() and file.read_text().rstrip().endswith("}"))
        address = json.loads(file.read_text())["address"]
        worker = [*DASK, "worker", address, *LOOPBACK, "--nthreads", 1, "--no-nanny"]
        worker += ["--local-directory", home]
        workers = [stack.enter_context(started(worker, home, **SILENT)) for _ in range(2)]
        yield SimpleNamespace(address=address, home=home, workers=workers)


def test_a_lost_worker_costs_no_game_and_the_log_is_the_same(cluster, folder):
    (cluster.home / "hold").touch()
    options = ("--cluster", cluster.address, "--log", "far.jsonl")
    with started_match(*MATCH, *options, cwd=folder) as process:
        wait_for((cluster.home / "waiting").exists)
        busy = next(worker for worker in cluster.workers if worker.children())
        for part in [*busy.children(recursive=True), busy][::-1]:
            with suppress(psutil.NoSuchProcess):
                part.kill()
        (cluster.home / "hold").unlink()
        out, err = process.communicate(timeout=120)
    near = invoke("match", *MATCH, "--jobs", 1, "--log", "near.jsonl")
    assert (process.returncode, out) == (0, near.out), err
    assert Path("far.jsonl").read_bytes() == Path("near.jsonl").read_bytes()


def test_a_bot_that_exits_is_a_fault_and_brings_no_worker_down(cluster):
    seats = ("trouble.py@act=leave", "random", "random")
    ran = invoke("match", *seats, *QUICK, "--games", 3, "--cluster", cluster.address)
    assert ran.code == 1
    assert "game 3: P2 trouble@act=leave forfeits (crash)" in ran.err


def test_a_bot_whose_neighbour_was_not_sent_is_reported_before_any_game(cluster):
    Path("social.py").write_text("from miser import choose\n")
    ran = invoke("match", "social.py", "--cluster", cluster.address, "--log", "m.jsonl")
    assert (ran.code, Path("m.jsonl").exists()) == (2, False)
    assert "on the cluster: cannot load social.py" in ran.err


def test_a_worker_with_another_release_is_refused(cluster, monkeypatch):
    monkeypatch.setattr("pr_cli.arena.executors.cluster.__version__", "0.0")
    ran = invoke("match", "random", "--cluster", cluster.address)
    assert ran.code == 2
    assert "and the match has 0.0" in ran.err


def test_without_dask_it_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    ran = invoke("match", "random", "--cluster", "")
    assert ran.code == 2
    assert "puerto-rico-cli[cluster]" in ran.err
