"""The sandbox for a tournament's entrant, which bubblewrap (`bwrap`) makes on Linux.

An entrant is a stranger's code, and must not read the organiser's files or the other entries. Yet
it has to find its interpreter and libraries, wherever those are installed. So the sandbox starts
with an empty file system, and only these are mounted in it:

- writable: the entrant's own copy of its entry, and an empty /tmp;
- read-only: the system's programs and libraries, our Python with its packages, and the installation
  of the program that the entrant's command names.

The entrant has no network, sees no other process, and gets only a few of our environment variables.

The entrant writes its own command, so nothing in that command may make more of the organiser's
files visible. Nor may our import path: a folder on it is left out if it contains the home folder,
the current folder or a hidden folder, or lies in a hidden folder.
"""

import os
import shutil
import subprocess
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

_SYSTEM_FOLDERS = ("/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/nix/store")
_ETC_PATTERNS = (
    "alternatives",
    "ld.so.*",
    "localtime",
    "passwd",
    "group",
    "nsswitch.conf",
    "fonts",
)
_ETC_LANGUAGE_PATTERNS = ("java*", "python*", "mono", "php", "perl", "R")
_INSTALLATION_PARTS = ("bin", "lib", "lib64", "libexec", "conf", "pyvenv.cfg")
# The environment variables whose names begin with one of these are passed on.
_VARIABLES = ("PATH", "LANG", "LC_", "TZ", "LD_LIBRARY_PATH", "JAVA_HOME", "PYTHONHASHSEED")
_THREAD_VARIABLES = ("OMP_", "OPENBLAS_", "MKL_")
_PACKAGE = Path(__file__).absolute().parents[2]


def why_no_sandbox() -> str | None:
    """Return why entrants cannot be given a sandbox on this machine, or None if they can."""
    if sys.platform != "linux":
        return "only Linux has one"
    if not shutil.which("bwrap"):
        return "bubblewrap is not installed"
    trial = [*_command([], []), "--", sys.executable, "-S", "-c", ""]
    done = subprocess.run(trial, stdin=subprocess.DEVNULL, capture_output=True, check=False)
    said = done.stderr.decode(errors="replace").strip().rpartition("\n")[2]
    return f"bubblewrap does not work here ({said})" if done.returncode else None


def sandbox_for(program: str, entry: str, folder: str, hidden: Sequence[str]) -> list[str]:
    """Return the words to put before a command of `program`, so that it runs in a sandbox.

    The command runs in `folder`, and may write to the folder `entry`. Apart from `entry` it sees
    nothing in the `hidden` folders, unless our own Python is installed there.
    """
    shown = list(_installation_of(program))
    return [*_command(shown, hidden), "--bind", entry, entry, "--chdir", folder, "--"]


def _command(more: list[Path], hidden: Sequence[str]) -> list[str]:
    """Return a `bwrap` command line that mounts the usual paths and `more`, and hides `hidden`.

    A path in `more` or on our import path is left out if it would show private files, as the
    module's docstring describes.
    """
    kept = [name for name in os.environ if name.startswith((*_VARIABLES, *_THREAD_VARIABLES))]
    # With bubblewrap's own --clearenv, our variables could still be read in /proc/1/environ.
    words = ["env", "-i", "HOME=/tmp", *[f"{name}={os.environ[name]}" for name in kept], "bwrap"]
    # A new session keeps the entrant from typing into our terminal. Dropping the capabilities
    # matters when we run as root.
    words += ["--unshare-all", "--die-with-parent", "--new-session", "--cap-drop", "ALL"]
    words += ["--proc", "/proc", "--dev", "/dev", "--tmpfs", "/tmp"]
    # A folder on the import path may be the organiser's own, with the entries somewhere in it.
    wanted = [*map(Path, filter(None, sys.path)), *more]
    private = list(map(Path, hidden))
    harmless = [it for it in wanted if not _holds_any(it, [Path.home(), Path.cwd(), *private])]
    harmless = [it for it in harmless if not any(_holds_any(each, [it]) for each in private)]
    mounts = {path: ["--ro-bind", str(path)] for path in _outermost([*_always_shown(), *harmless])}
    mounts |= {folder: ["--tmpfs"] for folder in private}
    for path in sorted(mounts):  # so that a folder is mounted before what lies inside it
        words += [*mounts[path], str(path)]
    return words


def _always_shown() -> Iterator[Path]:
    """Yield the paths that every sandbox can read: the system's, our Python's and pr-cli's."""
    yield from map(Path, _SYSTEM_FOLDERS)
    for pattern in (*_ETC_PATTERNS, *_ETC_LANGUAGE_PATTERNS):
        yield from Path("/etc").glob(pattern)
    for home in (sys.prefix, sys.base_prefix):
        yield from (Path(home, part) for part in _INSTALLATION_PARTS)
    # In a checkout, the shipped bots lie beside the package and not inside it.
    yield from (_PACKAGE, *[_PACKAGE.with_name("bots")] * (not (_PACKAGE / "bots").is_dir()))


def _installation_of(program: str) -> Iterator[Path]:
    """Yield the paths that `program` needs in order to run, if it is on the organiser's PATH.

    Yield nothing for any other program. The entrant chooses `program`, and could otherwise name any
    path in order to see it.
    """
    found = shutil.which(Path(program).name)
    if not found or program not in (found, Path(found).name):
        return
    for file in (Path(found).absolute(), Path(found).resolve()):
        folder = file.parent
        if folder.name == "shims":  # pyenv and its like keep the real programs beside this folder
            yield folder.parent
        elif folder.name == "bin" and folder.parent != Path.home():
            yield from (folder.parent / part for part in _INSTALLATION_PARTS)
        else:  # A folder such as ~/bin is the organiser's own, and no installation.
            yield file if folder.is_relative_to(Path.home()) else folder


def _holds_any(folder: Path, others: Sequence[Path]) -> bool:
    """Return whether any of `others` is `folder` or lies inside it."""
    return any(other.resolve().is_relative_to(folder.resolve()) for other in others)


def _outermost(paths: Sequence[Path]) -> list[Path]:
    """Return those of `paths` that exist and are not inside another of them.

    A path that goes through a symbolic link counts twice: as it is given, and resolved.
    """
    there = [path.absolute() for path in paths if path.exists()]
    both = {*there, *[path.resolve() for path in there]}
    return sorted(path for path in both if both.isdisjoint(path.parents))
