"""Run the tests of processes in Windows' Python under Wine: .venv/bin/python scripts/wine_tests.py

The script needs `wine`, and `micromamba` to fetch that Python from conda-forge into .venv/wine. The
core runs interpreted there. Any arguments go to pytest, in place of the usual list of tests.
"""

import os
import shutil
import subprocess
import sys
import tomllib

from packaging.requirements import Requirement
from venv_setup import ROOT, VENV

WINE_FOLDER = VENV / "wine"
PYTHON_VERSION = "3.11"  # Later versions query Windows' WMI service, which fails in Wine 8.
TESTS = [
    "tests/processes",
    "tests/seats",
    "--ignore=tests/seats/test_protocol.py",
    "tests/logs/test_writer.py",
]
TESTS += [f"tests/arena/test_{part}.py" for part in ("workers", "tournament", "many_bots")]
TESTS += [f"tests/arena/test_{part}.py" for part in ("run_match", "callers_process")]
_TEST_REQUIREMENTS = ["pytest", "pytest-xdist", "hypothesis", "numpy<2", "pexpect"]


def _requirements() -> list[str]:
    """Return the packages to install for Windows, without their environment markers.

    pip would evaluate a marker for the system that it runs on, and skip what only Windows needs.
    """
    recipe = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    needed = map(Requirement, recipe["project"]["dependencies"])
    return [*(f"{each.name}{each.specifier}" for each in needed), *_TEST_REQUIREMENTS]


def _install() -> None:
    """Install Windows' Python and the packages anew, and put the checkout on its import path."""
    shutil.rmtree(WINE_FOLDER, ignore_errors=True)
    create = [
        "micromamba",
        "create",
        "-qy",
        "-p",
        str(WINE_FOLDER / "python"),
        "--platform",
        "win-64",
    ]
    subprocess.run([*create, "-c", "conda-forge", f"python={PYTHON_VERSION}"], check=True)
    pip = [sys.executable, "-m", "pip", "install", "-q", "--only-binary=:all:", "--no-compile"]
    pip += ["--no-warn-conflicts"]
    pip += ["--platform", "win_amd64", "--python-version", PYTHON_VERSION]
    packages = WINE_FOLDER / "python" / "Lib" / "site-packages"
    subprocess.run([*pip, "--target", str(packages), *_requirements()], check=True)
    (packages / "checkout.pth").write_text(f"Z:{ROOT}\n")
    (WINE_FOLDER / "installed").write_text(repr(_requirements()))


def main() -> int:
    if missing := [tool for tool in ("wine", "micromamba") if not shutil.which(tool)]:
        sys.exit(f"this needs {' and '.join(missing)} on the PATH")
    stamp = WINE_FOLDER / "installed"
    if not stamp.exists() or stamp.read_text() != repr(_requirements()):
        _install()
    variables = os.environ | {
        "WINEPREFIX": str(WINE_FOLDER / "prefix"),
        "WINEDEBUG": "-all",
        "WINEDLLOVERRIDES": "mscoree=;mshtml=",  # so that it offers to download nothing
        "PYTHONDONTWRITEBYTECODE": "",
        "PYTHONPYCACHEPREFIX": f"Z:{WINE_FOLDER / 'bytecode'}",
    }
    pytest = [
        "wine",
        str(WINE_FOLDER / "python" / "python.exe"),
        "-m",
        "pytest",
        "-q",
        "-rfEs",
        "-n2",
        "--dist=worksteal",
    ]
    try:
        command = [*pytest, "-p", "no:cacheprovider", *(sys.argv[1:] or TESTS)]
        # Python under Wine cannot start with a plain file as its stdout, so it gets a pipe.
        with subprocess.Popen(
            command,
            cwd=ROOT,
            env=variables,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        ) as tests:
            while tests.stdout and (printed := os.read(tests.stdout.fileno(), 4096)):
                os.write(sys.stdout.fileno(), printed)
        return tests.returncode
    finally:
        subprocess.run(["wineserver", "-k"], env=variables, check=False)  # ends our Wine only


if __name__ == "__main__":
    sys.exit(main())
