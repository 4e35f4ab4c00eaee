"""Counting the CPU cores that this process may use."""

import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path, PurePosixPath

_OUR_GROUPS = Path("/proc/self/cgroup")
_ALL_GROUPS = Path("/sys/fs/cgroup")


def usable_cores() -> int:
    """Return the number of cores that this process may keep busy, within any container's quota."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return max(1, min([cores or 1, *_quotas()]))


def _quotas() -> Iterator[int]:
    """Yield the CPU quota, in whole cores, of each Linux control group that limits this process.

    Those are the groups that the process is in, and their ancestors.
    """
    with suppress(OSError):
        for line in _OUR_GROUPS.read_text().splitlines():
            _, controllers, group = line.split(":", 2)
            if controllers and "cpu" not in controllers.split(","):
                continue
            # A line of cgroups version 2 names no controller. Both versions give a quota of CPU
            # time and the period that it is for, but version 1 has them in two files.
            files = ["cpu.cfs_quota_us", "cpu.cfs_period_us"] if controllers else ["cpu.max"]
            for level in (PurePosixPath(group), *PurePosixPath(group).parents):
                folder = _ALL_GROUPS / controllers / level.relative_to("/")
                with suppress(OSError, ValueError):  # a quota of "max" or -1 means no limit
                    figures = " ".join([(folder / file).read_text() for file in files])
                    quota, period = map(int, figures.split())
                    if quota > 0:
                        yield quota // period
