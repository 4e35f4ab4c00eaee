"""Options, markers and fixtures for all tests.

Two markers keep `scripts/test` quick, which passes them to `--leave-out`. A `heavy` test needs
PyTorch, Dask or a browser. A `slow` test takes seconds, mostly by playing many games or
starting many processes, and its subject has quicker tests too. Plain `pytest` leaves nothing out.
"""

import os
import signal
import sys
from pathlib import Path

import pytest

from pr_cli.api.is_compiled import COMPILED
from pr_cli.seats.python import importing

CORE = "compiled" if COMPILED else "interpreted"
# These files import a heavy package at their top, so without it they cannot even be collected.
HEAVY_FILES = [
    Path(__file__).parent / "arena" / "test_cluster.py",
    Path(__file__).parent / "scripts" / "test_training.py",
]


def pytest_addoption(parser):
    parser.addoption("--core", choices=["compiled", "interpreted"], help="insist on this build")
    parser.addoption(
        "--leave-out",
        choices=["heavy", "slow"],
        action="append",
        default=[],
        help="do not run the tests with this marker",
    )


def pytest_configure(config):
    os.environ["PR_CLI_LANG"] = "en"
    # A shell starts a background job with SIGINT ignored. The tests' child processes would inherit
    # that, and never react to the Ctrl-C that some tests send them.
    if signal.getsignal(signal.SIGINT) is signal.SIG_IGN:
        signal.signal(signal.SIGINT, signal.default_int_handler)
    if config.getoption("--core") not in (None, CORE):
        raise pytest.UsageError(f"the core that got imported is {CORE}")


def pytest_ignore_collect(collection_path, config):
    if collection_path in HEAVY_FILES and "heavy" in config.getoption("--leave-out"):
        return True
    return None


@pytest.hookimpl(tryfirst=True)  # so that `-m heavy` sees the markers added here
def pytest_collection_modifyitems(config, items):
    """Mark the tests of heavy files and of files that use a browser, and apply `--leave-out`."""
    kept, left_out = [], []
    for item in items:
        if item.path in HEAVY_FILES or hasattr(item.module, "chromium"):
            item.add_marker("heavy")
        is_left_out = any(map(item.get_closest_marker, config.getoption("--leave-out")))
        (left_out if is_left_out else kept).append(item)
    config.hook.pytest_deselected(items=left_out)
    items[:] = kept


def pytest_runtest_setup(item):
    if sys.platform == "win32" and item.get_closest_marker("posix"):
        pytest.skip("needs POSIX")


@pytest.fixture(autouse=True)
def _no_bot_stays_imported(tmp_path_factory):
    """Forget the bots that a test imported, since the next test may reuse their modules' names."""
    modules, path = set(sys.modules), sys.path[:]
    yield
    importing._files.clear()
    sys.path[:] = path
    for name in sys.modules.keys() - modules:
        folder = importing._folder_of(sys.modules[name])
        if folder and folder.is_relative_to(tmp_path_factory.getbasetemp()):
            del sys.modules[name]


@pytest.fixture
def in_tmp_path(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="session")
def host(tmp_path_factory):
    """Yield a running `pr-cli host`, shared by all tests that neither stop nor damage it."""
    from support.hosting import hosting

    with hosting(tmp_path_factory.mktemp("tables")) as host:
        yield host
