"""An entrant's sandbox, made by bubblewrap: what it may see, and the command that runs it so.

It may write to its own copy and to an empty /tmp. It may read the system's programs and libraries,
our Python with its packages, and the installation of the program that it names. It has no network,
and sees no other process and few of our environment variables.
"""

import os
import shutil
import subprocess
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

_SYSTEM = ("/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/nix/store")
_IN_ETC = ("alternatives", "ld.so.*", "localtime", "passwd", "group", "nsswitch.conf", "fonts")
_IN_ETC_FOR_LANGUAGES = ("java*", "python*", "mono", "php", "perl", "R")
_OF_AN_INSTALLATION = ("bin", "lib", "lib64", "libexec", "conf", "pyvenv.cfg")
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
    """Return the words that, before a command of `program`, run it in `folder` in a sandbox.

    `entry` is the folder that it may write to. Nothing else in the `hidden` folders can be seen.
    """
    shown = list(_installation_of(program))
    return [*_command(shown, hidden), "--bind", entry, entry, "--chdir", folder, "--"]


def _command(more: list[Path], hidden: Sequence[str]) -> list[str]:
    """Return the options for a sandbox that shows `more` too, and nothing in `hidden`."""
    kept = [name for name in os.environ if name.startswith((*_VARIABLES, *_THREAD_VARIABLES))]
    # With bubblewrap's own --clearenv, our variables could still be read in /proc/1/environ.
    words = ["env", "-i", "HOME=/tmp", *[f"{name}={os.environ[name]}" for name in kept], "bwrap"]
    # A new session keeps it from typing into our terminal, and root must keep no privileges.
    words += ["--unshare-all", "--die-with-parent", "--new-session", "--cap-drop", "ALL"]
    words += ["--proc", "/proc", "--dev", "/dev", "--tmpfs", "/tmp"]
    # A folder on the import path may be the organiser's own, with the entries somewhere in it.
    wanted = [*map(Path, filter(None, sys.path)), *more]
    private = list(map(Path, hidden))
    harmless = [it for it in wanted if not _holds_any(it, [Path.home(), Path.cwd(), *private])]
    harmless = [it for it in harmless if not any(_holds_any(each, [it]) for each in private)]
    mounts = {path: ["--ro-bind", str(path)] for path in _outermost([*_always_shown(), *harmless])}
    mounts |= {folder: ["--tmpfs"] for folder in private}
    for path in sorted(mounts):  # so that each comes after any that it lies in
        words += [*mounts[path], str(path)]
    return words


def _always_shown() -> Iterator[Path]:
    yield from map(Path, _SYSTEM)
    for pattern in (*_IN_ETC, *_IN_ETC_FOR_LANGUAGES):
        yield from Path("/etc").glob(pattern)
    for home in (sys.prefix, sys.base_prefix):
        yield from (Path(home, part) for part in _OF_AN_INSTALLATION)
    yield from (_PACKAGE, *[_PACKAGE.with_name("bots")] * (not (_PACKAGE / "bots").is_dir()))


def _installation_of(program: str) -> Iterator[Path]:
    """Yield the folders that `program` needs, if the organiser has it on the PATH.

    An entrant chooses the name, so any other path must show nothing.
    """
    found = shutil.which(Path(program).name)
    if not found or program not in (found, Path(found).name):
        return
    for file in (Path(found).absolute(), Path(found).resolve()):
        folder = file.parent
        if folder.name == "shims":  # of pyenv and its like, which keep the programs beside them
            yield folder.parent
        elif folder.name == "bin" and folder.parent != Path.home():
            yield from (folder.parent / part for part in _OF_AN_INSTALLATION)
        else:  # A folder such as ~/bin is the organiser's own, and no installation.
            yield file if folder.is_relative_to(Path.home()) else folder


def _holds_any(folder: Path, others: Sequence[Path]) -> bool:
    return any(other.resolve().is_relative_to(folder.resolve()) for other in others)


def _outermost(paths: Sequence[Path]) -> list[Path]:
    """Return those of `paths` that exist and lie in no other, each also without its links."""
    there = [path.absolute() for path in paths if path.exists()]
    both = {*there, *[path.resolve() for path in there]}
    return sorted(path for path in both if both.isdisjoint(path.parents))
