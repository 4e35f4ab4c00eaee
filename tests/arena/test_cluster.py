"""A real Dask scheduler and two worker processes, on loopback."""

import asyncio
import json
import os
import shutil
import signal
import socket
import subprocess
import sys
import threading
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from types import SimpleNamespace

import dask
import psutil
import pytest
from support.commands import invoke, started
from support.matches import QUICK, started_match
from support.seating import wait_for

from pr_cli.arena.executors import cluster_connection
from pr_cli.util.errors import InputError

pytestmark = pytest.mark.usefixtures("folder")

DASK = (sys.executable, "-m", "dask")
LOOPBACK = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")
SILENT = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
MATCH = ("waiter.py", "dicer.py", "random", *QUICK, "--games", 90, "--seed", 1)


@contextmanager
def started_cluster(home, workers, *options):
    """Its folder has none of the bots, so they have to be sent."""
    file = home / "scheduler.json"
    with ExitStack() as stack:
        scheduler = [*DASK, "scheduler", *LOOPBACK, "--port", 0, "--scheduler-file", file]
        stack.enter_context(started([*scheduler, *options], home, **SILENT))
        wait_for(lambda: file.exists() and file.read_text().rstrip().endswith("}"))
        address = json.loads(file.read_text())["address"]
        worker = [*DASK, "worker", address, *LOOPBACK, "--nthreads", 1, "--no-nanny"]
        worker += ["--local-directory", home, *options]
        path = os.pathsep.join([str(home), *filter(None, [os.environ.get("PYTHONPATH")])])
        how = {"env": os.environ | {"PYTHONPATH": path}, **SILENT}
        workers = [stack.enter_context(started(worker, home, **how)) for _ in range(workers)]
        yield SimpleNamespace(address=address, home=home, workers=workers)


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    with started_cluster(tmp_path_factory.mktemp("cluster"), 2) as running:
        yield running


def test_ctrl_c_ends_the_batches_that_are_in_play(cluster, folder):
    (cluster.home / "hold").touch()
    with started_match(*MATCH, "--move-time", 0, "--cluster", cluster.address, cwd=folder) as match:
        wait_for((cluster.home / "waiting").exists)
        playing = [part for worker in cluster.workers for part in worker.children(recursive=True)]
        match.send_signal(signal.SIGINT)
        _, err = match.communicate(timeout=60)
    assert playing
    wait_for(lambda: all(map(has_ended, playing)))
    for name in ("hold", "waiting"):
        (cluster.home / name).unlink()
    assert "interrupted" in err
    assert "Traceback" not in err


def test_a_balance_study_is_the_same_as_on_this_machine(cluster):
    study = ("balance", "dicer.py", "--games", 2, "--seed", 1, "--balanced", "--format", "json")
    ran = invoke(*study, "--cluster", cluster.address)
    assert (ran.code, ran.out) == (0, invoke(*study, "--jobs", 1).out)


def has_ended(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() == psutil.STATUS_ZOMBIE
    return True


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


def test_a_bot_whose_neighbour_is_there_already_gives_the_same_log(cluster):
    Path("social.py").write_text("from friend import choose\n")
    for place in (Path(), cluster.home):
        shutil.copy("miser.py", place / "friend.py")
    match = ("match", "social.py", "random", *QUICK, "--games", 1, "--seed", 1)
    assert invoke(*match, "--cluster", cluster.address, "--log", "far.jsonl").code == 0
    invoke(*match, "--log", "near.jsonl")
    assert Path("far.jsonl").read_bytes() == Path("near.jsonl").read_bytes()


def test_a_worker_with_another_release_is_refused(cluster, monkeypatch):
    monkeypatch.setattr("pr_cli.arena.executors.cluster.__version__", "0.0")
    ran = invoke("match", "random", "--cluster", cluster.address)
    assert ran.code == 2
    assert "and the match has 0.0" in ran.err


def test_another_python_is_refused_before_any_work_is_sent(cluster, monkeypatch):
    other = SimpleNamespace(version_info=SimpleNamespace(major=3, minor=99))
    monkeypatch.setattr(cluster_connection, "sys", other)
    monkeypatch.delattr("distributed.Client.submit")
    ran = invoke("match", "random", "--cluster", cluster.address)
    assert ran.code == 2
    assert (
        "the scheduler runs Python 3.{1}, and the match runs 3.99".format(*sys.version_info)
        in ran.err
    )


def test_one_worker_with_another_python_is_named():
    ours = {
        "host": {"python": "{}.{}.99".format(*sys.version_info)},
        "packages": {"distributed": "1"},
    }
    workers = {"tcp://a": ours, "tcp://b": ours | {"host": {"python": "3.9.1.final.0"}}}
    with pytest.raises(InputError, match=r"the worker tcp://b runs Python 3\.9,"):
        cluster_connection.check_versions({"client": ours, "scheduler": ours, "workers": workers})


@pytest.mark.parametrize(
    ("address", "cause"),
    [
        ("http://127.0.0.1:{}/status", "that is a web address"),
        ("ftp://127.0.0.1:{}", "unknown address scheme 'ftp'"),
        ("tcp://127.0.0.1:x{}", "a host and a port"),
        ("tcp://:{}", "a host and a port"),
        ("tls://127.0.0.1:{}", "tls:// needs certificates"),
    ],
)
def test_a_wrong_address_gets_its_cause(address, cause, monkeypatch):
    monkeypatch.setattr(cluster_connection, "_SECONDS_BEFORE_NOTICE", 60)
    with socket.create_server(("127.0.0.1", 0)) as silent:
        ran = invoke("match", "random", "--cluster", address.format(silent.getsockname()[1]))
    assert (ran.code, ran.err.count("\n")) == (2, 1)
    assert cause in ran.err


@pytest.mark.parametrize(
    ("listens", "cause"),
    [(True, "what listens there is not a scheduler"), (False, "nothing accepted a connection")],
)
def test_a_silent_port_gets_a_notice_and_then_an_error(listens, cause, monkeypatch):
    monkeypatch.setattr(cluster_connection, "_SECONDS_BEFORE_NOTICE", 0)
    monkeypatch.setattr(cluster_connection, "_CONNECT_SECONDS", 2)
    with socket.socket() as port:
        port.bind(("127.0.0.1", 0))
        if listens:
            port.listen()
        ran = invoke("match", "random", "--cluster", f" TCP://127.0.0.1:{port.getsockname()[1]}/")
    notice, error = ran.err.splitlines()
    assert (ran.code, notice) == (2, "No scheduler has answered yet; waiting up to 2 s.")
    assert cause in error


def test_a_server_of_another_protocol_is_not_taken_for_a_scheduler():
    def greet():
        with server.accept()[0] as connection:
            connection.sendall(b"220 a mock mail server\r\n")
            connection.recv(1000)

    with socket.create_server(("127.0.0.1", 0)) as server:
        threading.Thread(target=greet, daemon=True).start()
        ran = invoke("match", "random", "--cluster", f"127.0.0.1:{server.getsockname()[1]}")
    assert ran.code == 2
    assert "what listens there is not a scheduler, or needs tls://" in ran.err


def test_an_unknown_host_is_refused_without_waiting(monkeypatch):
    def find_nothing(*_arguments):
        raise socket.gaierror("Name or service not known")

    monkeypatch.setattr(socket, "getaddrinfo", find_nothing)
    with socket.create_server(("127.0.0.1", 0)) as silent:
        ran = invoke("match", "random", "--cluster", f"localhost:{silent.getsockname()[1]}")
    assert (ran.code, ran.err.count("\n")) == (2, 1)
    assert "Name or service not known" in ran.err


def test_a_thread_that_runs_an_event_loop_can_connect(cluster):
    async def notebook_cell():
        with cluster_connection.open_client(cluster.address) as client:
            return client.status

    assert asyncio.run(notebook_cell()) == "running"


def certificate(name):
    """A certificate that vouches for itself, and its key, as docs/cluster.md makes them."""
    files = [str(Path(f"{name}.{kind}").resolve()) for kind in ("pem", "key")]
    request = ["openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes", "-subj", f"/CN={name}"]
    subprocess.run([*request, "-out", files[0], "-keyout", files[1]], check=True, **SILENT)
    return files


@pytest.mark.skipif(not shutil.which("openssl"), reason="needs openssl")
def test_tls_lets_in_only_those_with_the_certificate(tmp_path_factory):
    (ours, key), (theirs, their_key) = certificate("ours"), certificate("theirs")
    options = ("--tls-ca-file", ours, "--tls-cert", ours, "--tls-key", key, "--protocol", "tls")

    def match(*files):
        names = (
            f"distributed.comm.tls.{name}" for name in ("ca-file", "client.cert", "client.key")
        )
        with dask.config.set(dict(zip(names, files, strict=True))):
            return invoke("match", "random", *QUICK, "--games", 1, "--cluster", tls.address)

    with started_cluster(tmp_path_factory.mktemp("tls"), 1, *options) as tls:
        assert tls.address.startswith("tls://")
        assert match(ours, ours, key).code == 0
        assert "refuses this certificate" in match(ours, theirs, their_key).err
        assert "does not vouch for its certificate" in match(theirs, ours, key).err
        assert "cannot load the TLS files" in match(ours, ours, "lost.key").err


def test_without_dask_it_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    ran = invoke("match", "random", "--cluster", "")
    assert ran.code == 2
    assert "pip install '.[cluster]'" in ran.err
