"""A child's pipes never block us, and it ends with all that it has started, however we end."""

import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest
from support.commands import PYTHON, started
from support.seating import has_ended, wait_for

from pr_cli.processes import threaded_pipes
from pr_cli.processes.child import Child

FAMILY = """
import os, subprocess, sys, time
child = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(600)"])
print(os.getpid(), child.pid, flush=True)
time.sleep(600)
"""


@pytest.fixture(autouse=True)
def _patience(monkeypatch):
    """A busy machine may be slow to let a process finish exiting. Its exit ends the wait."""
    monkeypatch.setattr("pr_cli.processes.child._EXIT_GRACE", 60)


def python(source, **options):
    return closing(Child([sys.executable, "-c", source], **options))


def read_all(child):
    data = b""
    with pytest.raises(EOFError):
        while True:
            data += child.read(1)
    return data


def read_line(child):
    data = b""
    while not data.endswith(b"\n"):
        data += child.read(1)
    return data


def test_much_goes_both_ways_at_once():
    printed = []
    source = """import sys
for _ in range(2000):
    sys.stdout.buffer.write(sys.stdin.buffer.read(1000))
    sys.stderr.buffer.write("é".encode() * 333)"""
    with python(source, on_stderr=printed.append) as child:
        child.pipes.write(b"x" * 1_000_000)
        child.pipes.write(b"y" * 1_000_000)
        assert read_all(child) == b"x" * 1_000_000 + b"y" * 1_000_000
        assert child.how_it_ended() == "it exited with code 0"
    assert "".join(printed) == "é" * 666_000


def test_the_pipes_for_windows_work_anywhere():
    pipe, printed, data = subprocess.PIPE, [], b""
    source = "import sys; print(len(sys.stdin.buffer.read()), end=''); sys.stderr.write('bye')"
    command = [sys.executable, "-c", source]
    process = subprocess.Popen(command, bufsize=0, stdin=pipe, stdout=pipe, stderr=pipe)
    with closing(threaded_pipes.Pipes(process, printed.append)) as pipes:
        pipes.write(bytes(1_000_000))
        wait_for(lambda: not pipes.has_unread_input())
        assert pipes.read(0.01) == b""
        pipes.close_input()
        while pipes.stdout_is_open or pipes.stderr_is_open:
            data += pipes.read(60)
    assert (process.wait(), data, b"".join(printed)) == (0, b"1000000", b"bye")


def test_a_child_that_does_not_read_does_not_block_us():
    with python("import time; time.sleep(600)") as child:
        child.pipes.write(bytes(5_000_000))
        assert (child.read(0.01), child.pipes.has_unread_input()) == (b"", True)


def test_its_exit_is_noticed_although_its_own_child_keeps_the_pipe():
    with python(FAMILY.removesuffix("time.sleep(600)\n") + "os._exit(4)") as child:
        _, grandchild = map(int, read_all(child).split())
        assert child.how_it_ended() == "it exited with code 4"
    wait_for(lambda: has_ended(grandchild))


def test_closing_says_whether_it_had_exited_by_itself():
    assert Child([sys.executable, "-c", "import sys; sys.stdin.read()"]).close(60)
    child = Child([sys.executable, "-c", FAMILY])
    family = list(map(int, read_line(child).split()))
    assert not child.close(0.05)
    wait_for(lambda: all(map(has_ended, family)))


def test_it_ends_with_its_children_when_we_are_killed():
    source = f"""import sys
from pr_cli.processes.child import Child
child = Child([sys.executable, "-c", {FAMILY!r}])
while True:
    print(child.read(1).decode(), end="", flush=True)"""
    with started([*PYTHON, "-c", source]) as parent:
        family = list(map(int, parent.stdout.readline().split()))
        parent.kill()
        wait_for(lambda: all(map(has_ended, family)))
    assert len(family) == 2


def test_it_runs_in_its_folder(tmp_path):
    with python("import os; print(ascii(os.getcwd()))", folder=str(tmp_path)) as child:
        assert Path(eval(read_all(child))).samefile(tmp_path)


@pytest.mark.parametrize("memory", [None, 1 << 30])
def test_a_missing_program_is_an_os_error(memory):
    with pytest.raises(FileNotFoundError):
        Child(["no-such-program"], memory=memory)
