"""Process groups and pipes on Windows. `posix.py` has the same two classes."""

import os
import shutil
import signal
import subprocess
import sys
import threading
from collections.abc import Sequence
from pathlib import Path

import win32api
import win32con
import win32event
import win32job

from pr_cli.processes.threaded_pipes import Pipes

assert sys.platform == "win32"

__all__ = ["Group", "Pipes", "listen_to_parent"]

# Windows cannot send SIGINT to one process, so we set a named event for which the child waits.
# This environment variable tells the child the event's name.
_EVENT_VARIABLE = "PR_CLI_INTERRUPT_EVENT"


class Group:
    """A process and all that it starts. They end with us, and do not get a console's Ctrl-C.

    The group is a job object that kills its processes when our handle to it closes. The system
    closes that handle however we end.
    """

    def __init__(
        self,
        command: Sequence[str],
        folder: str | None,
        memory: int | None,
        stderr: int | None,
        sandbox: Sequence[str],
    ) -> None:
        """Start `command` in `folder`, and limit each process of the group to `memory` bytes.

        `stderr` is as for `Popen`. `sandbox` must be empty, since only Linux has a sandbox.
        """
        import psutil

        assert not sandbox, "only Linux has a sandbox"
        self._job = _new_job(memory)
        event = f"pr-cli-{os.urandom(8).hex()}"
        self._event = win32event.CreateEvent(None, False, False, event)
        # It starts suspended, so that it is in the job before it can start anything itself.
        self.process = subprocess.Popen(
            [_find_program(command[0], folder), *command[1:]],
            bufsize=0,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=stderr,
            cwd=folder,
            env={**os.environ, _EVENT_VARIABLE: event},
            creationflags=subprocess.CREATE_NEW_PROCESS_GROUP | win32con.CREATE_SUSPENDED,
        )
        try:
            rights = win32con.PROCESS_SET_QUOTA | win32con.PROCESS_TERMINATE
            handle = win32api.OpenProcess(rights, False, self.process.pid)
            win32job.AssignProcessToJobObject(self._job, handle)
            psutil.Process(self.process.pid).resume()
        except BaseException:
            self.process.kill()
            raise

    def interrupt(self) -> None:
        """Raise KeyboardInterrupt in the process, which must have called `listen_to_parent`."""
        win32event.SetEvent(self._event)

    def kill_with_stack(self) -> None:
        """Kill the process. Windows has no way to make it write its stack first."""
        self.kill()

    def kill(self) -> None:
        """Kill the process and all that it has started."""
        win32job.TerminateJobObject(self._job, 1)

    def close(self) -> None:
        """Kill the group, and wait until the process has gone."""
        self.kill()
        self.process.wait()


def _new_job(memory: int | None) -> object:
    """Return a job object in which each process may commit up to `memory` bytes."""
    job, kind = win32job.CreateJobObject(None, ""), win32job.JobObjectExtendedLimitInformation
    limits = win32job.QueryInformationJobObject(job, kind)
    flags = win32job.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
    if memory:
        flags |= win32job.JOB_OBJECT_LIMIT_PROCESS_MEMORY
        limits["ProcessMemoryLimit"] = memory
    limits["BasicLimitInformation"]["LimitFlags"] = flags
    win32job.SetInformationJobObject(job, kind, limits)
    return job


def _find_program(program: str, folder: str | None) -> str:
    """Return the path of `program` as a shell in `folder` would find it, with its suffix.

    Windows itself looks for a relative path in our folder, and tries no suffix but `.exe`.
    """
    path = os.pathsep.join([str(Path(folder or ".").absolute()), os.environ.get("PATH", "")])
    has_folder = Path(program).name != program
    beside = str(Path(folder or ".", program).absolute())
    return (
        (shutil.which(beside) or beside)
        if has_folder
        else shutil.which(program, path=path) or program
    )


def listen_to_parent() -> None:
    """Start the thread by which a parent's `interrupt` reaches this process."""
    event = win32event.OpenEvent(win32con.SYNCHRONIZE, False, os.environ.pop(_EVENT_VARIABLE))

    def listen() -> None:
        while win32event.WaitForSingleObject(event, win32event.INFINITE) == 0:
            signal.raise_signal(signal.SIGINT)

    threading.Thread(target=listen, daemon=True).start()
