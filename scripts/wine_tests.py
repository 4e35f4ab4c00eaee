"""Run the tests of processes in Windows' Python under Wine: .venv/bin/python scripts/wine_tests.py

It needs `wine` and `micromamba`, which fetches that Python from conda-forge into .venv/wine. The
core runs interpreted there. Any arguments go to pytest, in place of the usual tests.
"""

import os
import shutil
import subprocess
import sys
import tomllib

from packaging.requirements import Requirement
from venv_setup import ROOT, VENV

HOME = VENV / "wine"
PYTHON_VERSION = "3.11"  # Later ones ask WMI for the platform, which Wine 8 cannot answer.
TESTS = [
    "tests/processes",
    "tests/seats",
    "--ignore=tests/seats/test_protocol.py",
    "tests/logs/test_writer.py",
]
TESTS += [f"tests/arena/test_{part}.py" for part in ("workers", "tournament", "many_bots")]
TESTS += [f"tests/arena/test_{part}.py" for part in ("run_match", "callers_process")]
_FOR_TESTS = ["pytest", "pytest-xdist", "hypothesis", "numpy<2", "pexpect"]


def _requirements() -> list[str]:
    """Return what Windows needs, with no markers: pip would judge them by our own system."""
    recipe = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    needed = map(Requirement, recipe["project"]["dependencies"])
    return [*(f"{each.name}{each.specifier}" for each in needed), *_FOR_TESTS]


def _install() -> None:
    shutil.rmtree(HOME, ignore_errors=True)
    create = ["micromamba", "create", "-qy", "-p", str(HOME / "python"), "--platform", "win-64"]
    subprocess.run([*create, "-c", "conda-forge", f"python={PYTHON_VERSION}"], check=True)
    pip = [sys.executable, "-m", "pip", "install", "-q", "--only-binary=:all:", "--no-compile"]
    pip += ["--no-warn-conflicts"]
    pip += ["--platform", "win_amd64", "--python-version", PYTHON_VERSION]
    packages = HOME / "python" / "Lib" / "site-packages"
    subprocess.run([*pip, "--target", str(packages), *_requirements()], check=True)
    (packages / "checkout.pth").write_text(f"Z:{ROOT}\n")
    (HOME / "installed").write_text(repr(_requirements()))


def main() -> int:
    if missing := [tool for tool in ("wine", "micromamba") if not shutil.which(tool)]:
        sys.exit(f"this needs {' and '.join(missing)} on the PATH")
    stamp = HOME / "installed"
    if not stamp.exists() or stamp.read_text() != repr(_requirements()):
        _install()
    variables = os.environ | {
        "WINEPREFIX": str(HOME / "prefix"),
        "WINEDEBUG": "-all",
        "WINEDLLOVERRIDES": "mscoree=;mshtml=",  # so that it offers to download nothing
        "PYTHONDONTWRITEBYTECODE": "",
        "PYTHONPYCACHEPREFIX": f"Z:{HOME / 'bytecode'}",
    }
    pytest = [
        "wine",
        str(HOME / "python" / "python.exe"),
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
        subprocess.run(["wineserver", "-k"], env=variables, check=False)  # that of our prefix


if __name__ == "__main__":
    sys.exit(main())
