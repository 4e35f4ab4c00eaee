"""Keeps .venv up to date with the checkout, for the scripts beside this file.

The package is built from a copy inside .venv, never in the source tree, where a stale compiled
module would silently win over an edited one. Only the standard library is used here.
"""

import hashlib
import os
import shutil
import subprocess
import sys
import sysconfig
import venv
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

if sys.version_info < (3, 11):  # noqa: UP036 (any Python may run this file)
    sys.exit(f"pr-cli needs Python 3.11 or later, and this is {sys.version.split()[0]}")

import tomllib

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
BIN = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = BIN / ("python.exe" if os.name == "nt" else "python")
_COPY = VENV / "source"
_RECIPE = ("pyproject.toml", "setup.py")


def _sources() -> list[str]:
    files = [path for top in ("pr_cli", "bots") for path in (ROOT / top).rglob("*")]
    kept = [path for path in files if path.is_file() and "__pycache__" not in path.parts]
    return sorted([*_RECIPE, "README.md", *(path.relative_to(ROOT).as_posix() for path in kept)])


def _digest(files: list[str], *facts: object) -> str:
    digest = hashlib.sha256(repr((files, facts)).encode())
    for name in files:
        digest.update((ROOT / name).read_bytes())
    return digest.hexdigest()


def _compiler() -> tuple[str | None, bool]:
    """What decides whether the core gets compiled."""
    command = os.environ.get("CC") or sysconfig.get_config_var("CC") or "cc"
    return shutil.which(command.split()[0]), os.environ.get("PR_CLI_COMPILE") == "0"


def _is_done(step: str, digest: str) -> bool:
    stamp = VENV / f"{step}.stamp"
    return stamp.exists() and stamp.read_text() == digest


@contextmanager
def _doing(step: str, digest: str) -> Iterator[None]:
    stamp = VENV / f"{step}.stamp"
    stamp.unlink(missing_ok=True)
    yield
    stamp.write_text(digest)


@contextmanager
def _alone(recipe: str = "pyproject.toml") -> Iterator[None]:
    """Two scripts in one pipeline must not both install what one recipe names."""
    with (ROOT / recipe).open() as file:
        if os.name == "posix":
            import fcntl

            fcntl.flock(file, fcntl.LOCK_EX)
        yield


def _install(doing: str, *command: str) -> None:
    """Nothing reaches stdout, and stdin is left unread: both may belong to a game."""
    print(f"pr-cli: {doing}...", file=sys.stderr)
    done = subprocess.run(
        command, cwd=ROOT, stdin=subprocess.DEVNULL, capture_output=True, text=True, check=False
    )
    if done.returncode != 0:
        print(done.stdout[-2000:], done.stderr[-4000:], sep="\n", file=sys.stderr)
        print(f"pr-cli: {doing} failed; the installer's last words are above", file=sys.stderr)
        sys.exit(2)


def _pip(doing: str, *arguments: object) -> None:
    pip = [str(PYTHON), "-m", "pip", "install", "--disable-pip-version-check"]
    _install(doing, *pip, *map(str, arguments))


def _recipe() -> dict[str, Any]:
    return tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))


def _requirements(extra: str | None) -> list[str]:
    recipe = _recipe()
    if extra is None:
        return [*recipe["build-system"]["requires"], *recipe["project"]["dependencies"]]
    return list(recipe["project"]["optional-dependencies"][extra])


def _build(sources: list[str]) -> None:
    """The copy keeps its C files from build to build, so most edits need no compiling."""
    layout = _digest(list(_RECIPE), sources, _compiler())
    if not _is_done("layout", layout):
        shutil.rmtree(_COPY, ignore_errors=True)
    with _doing("layout", layout):
        for name in sources:
            copy = _COPY / name
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(ROOT / name, copy)
        _pip(
            "building (a minute or two the first time)", "--no-build-isolation", "--no-deps", _COPY
        )


def _install_missing(extras: tuple[str | None, ...], *options: str) -> None:
    with ExitStack() as steps:
        missing = []
        for extra in extras:
            step, wanted = extra or "base", _requirements(extra)
            if not _is_done(step, repr(wanted)):
                steps.enter_context(_doing(step, repr(wanted)))
                missing += wanted
        if missing:
            _pip("installing the dependencies in .venv", *options, *missing)


def prepare_dependencies(*extras: str) -> None:
    """Make sure that .venv has the dependencies and these extras."""
    with _alone():
        if not PYTHON.exists() or not _is_done("venv", str(ROOT)):
            with _doing("venv", str(ROOT)):
                venv.create(VENV, clear=True, with_pip=True, symlinks=os.name == "posix")
        _install_missing((None,))
        # Most of the extras' modules are never imported, and their bytecode takes minutes to make.
        _install_missing(extras, "--no-compile")


def prepare_build() -> None:
    """Make sure that .venv, which has the dependencies, has a build of today's sources."""
    with _alone():
        sources = _sources()
        digest = _digest(sources, _compiler())
        if not _is_done("build", digest):
            with _doing("build", digest):
                _build(sources)


def prepare(*extras: str) -> None:
    prepare_dependencies(*extras)
    prepare_build()


def prepare_lowest() -> Path:
    """A folder for PYTHONPATH with the lowest version that we allow of each dependency."""
    folder = VENV / "lowest"
    pins = [wanted.replace(">=", "==") for wanted in _recipe()["project"]["dependencies"]]
    with _alone():
        if not _is_done("lowest", repr(pins)):
            shutil.rmtree(folder, ignore_errors=True)
            with _doing("lowest", repr(pins)):
                _pip("installing the lowest dependencies", "--no-deps", "--target", folder, *pins)
    return folder


def prepare_script_checkers(npm: str) -> None:
    """Make sure that node_modules has what package.json names."""
    digest = _digest(["package.json"])
    with _alone("package.json"):
        if not _is_done("npm", digest) or not (ROOT / "node_modules").exists():
            with _doing("npm", digest):
                options = ["--no-audit", "--no-fund", "--ignore-scripts", "--loglevel=error"]
                _install("installing the checkers of JavaScript", npm, "install", *options)


def hand_over(*arguments: object) -> None:
    """Become .venv's Python. -P keeps a checkout in the current folder from hiding the build."""
    command = [str(PYTHON), "-P", *map(str, arguments)]
    if os.name == "posix":
        os.execv(PYTHON, command)
    sys.exit(subprocess.run(command, check=False).returncode)
