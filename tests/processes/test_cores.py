import os

import pytest

from pr_cli.processes import cores

VERSION_1 = "2:memory:/\n1:cpu,cpuacct:/box\n"


@pytest.mark.posix
@pytest.mark.parametrize(
    ("groups", "files", "usable"),
    [
        ("0::/a/b\n", {"a/b/cpu.max": "max 100000\n"}, 8),
        ("0::/a/b\n", {"a/b/cpu.max": "max 100000\n", "a/cpu.max": "250000 100000\n"}, 2),
        ("0::/\n", {"cpu.max": "50000 100000\n"}, 1),
        (
            VERSION_1,
            {"cpu,cpuacct/cpu.cfs_quota_us": "300", "cpu,cpuacct/cpu.cfs_period_us": "100"},
            3,
        ),
        (
            VERSION_1,
            {"cpu,cpuacct/cpu.cfs_quota_us": "-1", "cpu,cpuacct/cpu.cfs_period_us": "100"},
            8,
        ),
    ],
)
def test_a_containers_quota_counts(groups, files, usable, tmp_path, monkeypatch):
    for name, text in {"ours": groups, **files}.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    monkeypatch.setattr(cores, "_OUR_GROUPS", tmp_path / "ours")
    monkeypatch.setattr(cores, "_ALL_GROUPS", tmp_path)
    monkeypatch.setattr(os, "sched_getaffinity", lambda _pid: range(8), raising=False)
    assert cores.usable_cores() == usable
