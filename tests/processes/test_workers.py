import os
import pickle
import subprocess
from contextlib import closing
from functools import partial

import pytest
from support.seating import has_ended, wait_for
from support.services import obeying, pid_once_both_are_there, sleep_after_writing

from pr_cli.processes.child import Child
from pr_cli.processes.pool import Pool
from pr_cli.processes.python import command_for
from pr_cli.processes.worker import Worker, WorkerLostError


@pytest.fixture(autouse=True)
def _patience(monkeypatch):
    """A busy machine may be slow to let a process finish exiting. Its exit ends the wait."""
    monkeypatch.setattr("pr_cli.processes.child._EXIT_GRACE", 60)


def answer(worker, *request):
    worker.send(request)
    return worker.receive()


def test_a_worker_answers_and_raises_what_its_service_does(capfd):
    with closing(Worker(obeying)) as worker:
        assert answer(worker, bytes, 3_000_000) == bytes(3_000_000)
        with pytest.raises(ValueError, match="invalid literal"):
            answer(worker, int, "x")
        assert answer(worker, print, "chatter") is None
        assert answer(worker, breakpoint) is None
        with pytest.raises(WorkerLostError, match="it exited with code 3"):
            answer(worker, os._exit, 3)
    out, err = capfd.readouterr()
    assert (out, "chatter" in err, "--no-isolate --jobs 1" in err) == ("", True, True)


def test_a_busy_worker_is_interrupted_and_closes_its_service(tmp_path):
    worker = Worker(partial(obeying, tmp_path / "diary"))
    worker.send((sleep_after_writing, tmp_path / "pid"))
    wait_for((tmp_path / "pid").exists)
    worker.close(60)
    assert (tmp_path / "diary").read_text() == "closed"


def test_a_long_request_that_is_flushed_is_answered_while_we_do_other_things(tmp_path):
    with closing(Worker(obeying)) as worker:
        worker.send(((tmp_path / "copy").write_bytes, bytes(3_000_000)))
        worker.flush()
        wait_for((tmp_path / "copy").exists)
        assert worker.receive() == 3_000_000


def test_a_worker_whose_request_is_cut_short_ends_quietly():
    printed = []
    child = Child(command_for(Worker.__module__), on_stderr=printed.append)
    child.pipes.write(pickle.dumps(bytes(1000))[:500])
    assert (child.close(60), child.group.process.returncode, printed) == (True, 0, [])


def test_a_pool_works_side_by_side_and_keeps_its_workers(tmp_path):
    with closing(Pool(obeying, 2)) as pool:
        both = [pool.submit((pid_once_both_are_there, tmp_path, name)) for name in "ab"]
        pids = {future.result(60) for future in both}
        later = [pool.submit((os.getpid,)) for _ in range(20)]
        assert {future.result(60) for future in later} <= pids
    assert (len(pids), all(map(has_ended, pids))) == (2, True)


def test_a_lost_worker_fails_its_own_request_alone():
    with closing(Pool(obeying, 1)) as pool:
        lost, next_one = pool.submit((os._exit, 1)), pool.submit((abs, -2))
        assert (type(lost.exception(60)), next_one.result(60)) == (WorkerLostError, 2)


def test_a_worker_that_cannot_be_started_fails_its_request(monkeypatch):
    def refuse(*_arguments, **_options):
        raise OSError(24, "Too many open files")

    monkeypatch.setattr(subprocess.Popen, "__init__", refuse)
    with closing(Pool(obeying, 1)) as pool, pytest.raises(WorkerLostError, match="Too many open"):
        pool.submit((abs, -2)).result(60)


def test_cancelling_ends_the_worker_and_closing_cancels_the_rest(tmp_path):
    with closing(Pool(obeying, 1)) as pool:
        futures = [pool.submit((sleep_after_writing, tmp_path / name)) for name in "abc"]
        wait_for((tmp_path / "a").exists)
        futures[0].cancel()
        wait_for((tmp_path / "b").exists)
        assert has_ended(int((tmp_path / "a").read_text()))
    assert has_ended(int((tmp_path / "b").read_text()))
    assert [future.cancelled() for future in futures] == [True] * 3
    assert not (tmp_path / "c").exists()
