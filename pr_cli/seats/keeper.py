"""Process groups that end when we do, even if we are killed. POSIX only."""

import os
import subprocess

# A keeper leads a group, and ends it when its own stdin closes.
_KEEPER = ("/bin/sh", "-c", "read _; kill -s KILL 0")

_own_keeper: list[subprocess.Popen[bytes]] = []


def start_keeper() -> subprocess.Popen[bytes]:
    """Its `pid` is that of the new group, which a terminal's Ctrl-C does not reach."""
    nothing = subprocess.DEVNULL
    return subprocess.Popen(
        _KEEPER, stdin=subprocess.PIPE, stdout=nothing, stderr=nothing, process_group=0
    )


def take_children_along() -> None:
    """For a worker that runs bots inside itself: whatever they start will end with it."""
    keeper = start_keeper()
    assert keeper.stdin
    _own_keeper.append(keeper)
    os.setpgid(0, keeper.pid)
    os.register_at_fork(after_in_child=keeper.stdin.close)
