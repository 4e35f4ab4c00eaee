"""Keep .venv up to date with the checkout, for the scripts beside this file.

The work is split into steps, such as installing one extra or building the package. A finished step
leaves a stamp: a file in .venv that records what the step was made from. The step runs again only
if its stamp is missing or out of date, so an interrupted step is simply repeated.

The package is built from a copy inside .venv, never in the source tree, where a stale compiled
module would silently win over an edited one. The build has its tools in a folder of their own and
sees nothing else that is installed, so pip can install the dependencies at the same time.

This module runs before anything is installed, so it uses only the standard library.
"""

import hashlib
import os
import shutil
import subprocess
import sys
import sysconfig
import time
import venv
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

if sys.version_info < (3, 11):  # noqa: UP036 (any Python may run this file)
    sys.exit(f"pr-cli needs Python 3.11 or later, and this is {sys.version.split()[0]}")

import tomllib

ROOT = Path(__file__).resolve().parent.parent
JAVASCRIPT_TOOLS = ROOT / "scripts" / "javascript"
VENV = ROOT / ".venv"
BIN = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = BIN / ("python.exe" if os.name == "nt" else "python")
_SOURCE_COPY = VENV / "source"
_BUILD_TOOLS = VENV / "build-tools"
_BUILD_FILES = ("pyproject.toml", "setup.py")
_PROGRESS_INTERVAL_SECONDS = 10


def _sources() -> list[str]:
    """Return the path from the checkout's root of every file that the build reads."""
    files = [path for top in ("pr_cli", "bots") for path in (ROOT / top).rglob("*")]
    kept = [path for path in files if path.is_file() and "__pycache__" not in path.parts]
    names = [path.relative_to(ROOT).as_posix() for path in kept]
    return sorted([*_BUILD_FILES, "README.md", *names])


def _digest(files: Sequence[str], *facts: object) -> str:
    """Return a hash of the names and contents of `files`, and of the `repr` of `facts`."""
    digest = hashlib.sha256(repr((files, facts)).encode())
    for name in files:
        digest.update((ROOT / name).read_bytes())
    return digest.hexdigest()


def _compiler() -> tuple[str | None, bool]:
    """Return the C compiler's path, or None if there is none, and whether compiling is off."""
    command = os.environ.get("CC") or sysconfig.get_config_var("CC") or "cc"
    return shutil.which(command.split()[0]), os.environ.get("PR_CLI_COMPILE") == "0"


def _is_done(step: str, inputs: str) -> bool:
    """Return whether `step` has been finished with these `inputs`, according to its stamp."""
    stamp = VENV / f"{step}.stamp"
    return stamp.exists() and stamp.read_text() == inputs


@contextmanager
def _stamping(step: str, inputs: str) -> Iterator[None]:
    """Remove the stamp of `step`, and write `inputs` to it if the `with` block succeeds."""
    stamp = VENV / f"{step}.stamp"
    stamp.unlink(missing_ok=True)
    yield
    stamp.write_text(inputs)


@contextmanager
def _locked(path: Path = ROOT / "pyproject.toml") -> Iterator[None]:
    """Hold a lock on the file at `path`, so that two scripts do not install at the same time.

    That would happen in a pipeline of two `scripts/run`. On Windows nothing is locked.
    """
    with path.open() as file:
        if os.name == "posix":
            import fcntl

            fcntl.flock(file, fcntl.LOCK_EX)
        yield


def _report(message: str) -> None:
    """Write `message` to stderr in a single call, so that the lines of two threads do not mix."""
    sys.stderr.write(f"pr-cli: {message}\n")


def _run(activity: str, *command: object, folder: Path = ROOT, **variables: str) -> None:
    """Run `command` in `folder` with the environment `variables`, and report `activity` meanwhile.

    If the command fails, show the end of its output and exit. Nothing reaches stdout, and stdin is
    left unread, because both may belong to a game.
    """
    _report(f"{activity}...")
    start, output = time.monotonic(), None
    with subprocess.Popen(
        list(map(str, command)),
        cwd=folder,
        env=os.environ | variables,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        errors="replace",
    ) as process:
        while output is None:
            try:
                output, _ = process.communicate(timeout=_PROGRESS_INTERVAL_SECONDS)
            except subprocess.TimeoutExpired:
                _report(f"still {activity} ({time.monotonic() - start:.0f} s)")
    if process.returncode != 0:
        print(output[-6000:], file=sys.stderr)
        _report(f"{activity} failed; the end of its output is above")
        sys.exit(2)


def _pip_install(activity: str, *arguments: object) -> None:
    _run(activity, PYTHON, "-m", "pip", "install", "--disable-pip-version-check", *arguments)


def _pyproject() -> dict[str, Any]:
    return tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))


def _install_into(folder: Path, activity: str, *arguments: str) -> None:
    """Fill `folder` by running `pip install` with `arguments`, unless that has been done."""
    if not _is_done(folder.name, repr(arguments)):
        with _stamping(folder.name, repr(arguments)):
            shutil.rmtree(folder, ignore_errors=True)
            _pip_install(activity, "--target", folder, *arguments)


def _install_missing(activity: str, groups: dict[str, list[str]], *options: str) -> None:
    """Run pip once, with `options`, for those of the `groups` of requirements that .venv lacks."""
    with ExitStack() as stamps:
        missing = []
        for group, requirements in groups.items():
            if not _is_done(group, repr(requirements)):
                stamps.enter_context(_stamping(group, repr(requirements)))
                missing += requirements
        if missing:
            _pip_install(activity, *options, *missing)


def _install_dependencies(extras: Sequence[str]) -> None:
    project = _pyproject()["project"]
    _install_missing("installing the dependencies", {"base": project["dependencies"]})
    groups = {extra: project["optional-dependencies"][extra] for extra in extras}
    # Most of the extras' modules are never imported, and their bytecode takes minutes to make.
    _install_missing("installing the extras", groups, "--no-compile")


def _build_wheel(sources: list[str]) -> Path:
    """Copy `sources` into .venv, build a wheel from them there, and return the wheel's path.

    The copy keeps its C files from build to build, so most edits need no compiling. It is made
    anew when the list of files, the build's settings or the compiler has changed.
    """
    tools = _pyproject()["build-system"]["requires"]
    _install_into(_BUILD_TOOLS, "installing the build tools", "--no-compile", *tools)
    layout = _digest(_BUILD_FILES, sources, _compiler())
    if not _is_done("layout", layout):
        shutil.rmtree(_SOURCE_COPY, ignore_errors=True)
    with _stamping("layout", layout):
        shutil.rmtree(_SOURCE_COPY / "dist", ignore_errors=True)
        for name in sources:
            copy = _SOURCE_COPY / name
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(ROOT / name, copy)
        build = "from setuptools import build_meta; build_meta.build_wheel('dist')"
        command = [PYTHON, "-S", "-c", build]  # -S hides .venv's packages
        _run("building the engine", *command, folder=_SOURCE_COPY, PYTHONPATH=str(_BUILD_TOOLS))
    return next((_SOURCE_COPY / "dist").glob("*.whl"))


def prepare(*extras: str) -> None:
    """Make sure that .venv has the dependencies, the `extras` and a build of the current source."""
    with _locked():
        if not PYTHON.exists() or not _is_done("venv", str(ROOT)):
            _report("making .venv; the first run takes about a minute...")
            with _stamping("venv", str(ROOT)):
                venv.create(VENV, clear=True, with_pip=True, symlinks=os.name == "posix")
        sources = _sources()
        digest = _digest(sources, _compiler())
        if _is_done("build", digest):
            _install_dependencies(extras)
            return
        with _stamping("build", digest):
            with ThreadPoolExecutor() as background:
                build = background.submit(_build_wheel, sources)
                _install_dependencies(extras)
            _pip_install("installing the engine", "--no-deps", "--force-reinstall", build.result())


def prepare_lowest() -> Path:
    """Install the lowest allowed version of each dependency, and return a folder for PYTHONPATH."""
    folder = VENV / "lowest"
    pins = [wanted.replace(">=", "==") for wanted in _pyproject()["project"]["dependencies"]]
    with _locked():
        _install_into(folder, "installing the lowest dependencies", "--no-deps", *pins)
    return folder


def prepare_javascript_tools(npm: str) -> None:
    """Make sure that ESLint and TypeScript are installed, using the `npm` at that path."""
    manifest = JAVASCRIPT_TOOLS / "package.json"
    digest = _digest([str(manifest)])
    with _locked(manifest):
        if not _is_done("npm", digest) or not (JAVASCRIPT_TOOLS / "node_modules").exists():
            with _stamping("npm", digest):
                options = ["--no-audit", "--no-fund", "--ignore-scripts", "--loglevel=error"]
                activity = "installing ESLint and TypeScript"
                _run(activity, npm, "install", *options, folder=JAVASCRIPT_TOOLS)


def exec_python(*arguments: object) -> None:
    """Replace this process with .venv's Python, run with `arguments`.

    Windows cannot replace a process, so there we wait for the new one and exit with its code.
    """
    # -P keeps a checkout in the current folder from hiding the build.
    command = [str(PYTHON), "-P", *map(str, arguments)]
    if os.name == "posix":
        os.execv(PYTHON, command)
    sys.exit(subprocess.run(command, check=False).returncode)
