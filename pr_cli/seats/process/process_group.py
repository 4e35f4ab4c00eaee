"""Process groups that end when we do, even if we are killed. POSIX only."""

import subprocess

# A keeper leads a group, and ends it when its own stdin closes.
_KEEPER = ("/bin/sh", "-c", "read _; kill -s KILL 0")


def start_keeper() -> subprocess.Popen[bytes]:
    """Its `pid` is that of the new group, which a terminal's Ctrl-C does not reach."""
    nothing = subprocess.DEVNULL
    return subprocess.Popen(
        _KEEPER, stdin=subprocess.PIPE, stdout=nothing, stderr=nothing, process_group=0
    )
