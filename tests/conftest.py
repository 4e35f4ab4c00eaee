import os
import signal
import sys

import pytest

from pr_cli.api.is_compiled import COMPILED
from pr_cli.seats.python import importing

CORE = "compiled" if COMPILED else "interpreted"


def pytest_addoption(parser):
    parser.addoption("--core", choices=["compiled", "interpreted"], help="insist on this build")


def pytest_configure(config):
    os.environ["PR_CLI_LANG"] = "en"
    # A shell's `&` hands down an ignored SIGINT, for which the Ctrl-C tests would wait in vain.
    if signal.getsignal(signal.SIGINT) is signal.SIG_IGN:
        signal.signal(signal.SIGINT, signal.default_int_handler)
    if config.getoption("--core") not in (None, CORE):
        raise pytest.UsageError(f"the core that got imported is {CORE}")


def pytest_runtest_setup(item):
    if sys.platform == "win32" and item.get_closest_marker("posix"):
        pytest.skip("needs POSIX")


@pytest.fixture(autouse=True)
def _no_bot_stays_imported(tmp_path_factory):
    """Python keeps a bot's modules for good, and the next test may have others of those names."""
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
    """A running `pr-cli host`, for the tests that leave it in good health."""
    from support.hosting import hosting

    with hosting(tmp_path_factory.mktemp("tables")) as host:
        yield host
