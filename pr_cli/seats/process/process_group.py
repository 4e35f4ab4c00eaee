"""Process groups that end when we do, even if we are killed. POSIX only."""

import subprocess

# The leader ends its group when its own stdin closes.
_LEADER = ("/bin/sh", "-c", "read _; kill -s KILL 0")


def start_group_leader() -> subprocess.Popen[bytes]:
    """Its `pid` is that of the new group, which a terminal's Ctrl-C does not reach."""
    nothing = subprocess.DEVNULL
    return subprocess.Popen(
        _LEADER, stdin=subprocess.PIPE, stdout=nothing, stderr=nothing, process_group=0
    )
