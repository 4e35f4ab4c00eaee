"""Taking the OLD version of a bot from a git revision, for `compare --since`."""

import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import attrs

from pr_cli.seats.loading.code_hash import home_of, script_of
from pr_cli.seats.loading.spec import SeatSpec, folder_seat
from pr_cli.util.errors import InputError
from pr_cli.util.spelling import quoted


@contextmanager
def bot_at_revision(bot: SeatSpec, revision: str, is_local: bool) -> Iterator[SeatSpec]:
    """Yield `bot` as it was at `revision` of its git repository, in a temporary checkout.

    If `is_local`, the bot runs in that checkout's copy of the current folder, so that a relative
    path such as "weights.json" leads to the file of that revision too. Pass False for a cluster,
    whose workers could not reach that folder. The repository and its working tree are not changed.
    """
    home = home_of(bot) if bot.kind in ("file", "cmd") else None
    if home is None:
        raise InputError(f"--since needs a file, a folder or a program's script, not {bot.spec}")
    root = Path(_git(home, "rev-parse", "--show-toplevel")).resolve()
    commit = _git(
        root, "rev-parse", "--verify", "--quiet", "--end-of-options", f"{revision}^{{commit}}"
    )
    if not commit:
        raise InputError(f"--since: the repository {root} has no commit {quoted(revision)}")
    with TemporaryDirectory(prefix="pr-cli-", ignore_cleanup_errors=True) as scratch:
        copy, index = Path(scratch, root.name).resolve(), str(Path(scratch, ".index"))
        _git(root, "read-tree", commit, GIT_INDEX_FILE=index)
        _git(root, "checkout-index", "--all", f"--prefix={copy}/", GIT_INDEX_FILE=index)
        old = _moved(bot, root, copy, is_local)
        if old is None:
            raise InputError(f"--since: {bot.spec} is not in the repository at {quoted(revision)}")
        # A resumed log is matched by the spelling, so that names the commit and not the checkout.
        spelling = f"{bot.spec} at commit {commit[:12]}"
        yield attrs.evolve(
            old,
            name=f"{bot.name} at {commit[:7]}",
            spec=spelling,
            checkout_paths=_import_paths(bot, root, copy),
        )


def _import_paths(bot: SeatSpec, root: Path, copy: Path) -> tuple[str, ...]:
    """Return the copies under `copy` of the folders under `root` that `bot` imports from.

    Without them, a library of the repository that is on PYTHONPATH would be today's for both
    versions. We cannot change where a program looks, so for one such a folder raises InputError.
    """
    entries = sys.path
    if bot.kind == "cmd":
        values = [os.environ.get(name, "") for name in ("PYTHONPATH", "NODE_PATH")]
        entries = [entry for value in values for entry in value.split(os.pathsep)]
    folders = [Path(entry).resolve() for entry in entries if Path(entry).is_absolute()]
    copies = [copy / folder.relative_to(root) for folder in folders if folder.is_relative_to(root)]
    paths = tuple([str(folder) for folder in copies if folder.is_dir()])
    if paths and bot.kind == "cmd":
        raise InputError(
            f"--since: PYTHONPATH or NODE_PATH leads into {root}, so both versions would load "
            "today's code from there; give that path relative to the current folder"
        )
    return paths


def _moved(bot: SeatSpec, root: Path, copy: Path, is_local: bool) -> SeatSpec | None:
    """Return `bot` changed to use its files in `copy`, a checkout of the repository `root`.

    Return None if the checkout lacks the bot. With `is_local`, a bot that is a file runs in the
    checkout's copy of the current folder, as a `cmd:` program always does.
    """

    def in_copy(path: str | Path) -> Path | None:
        return copy / Path(path).relative_to(root) if Path(path).is_relative_to(root) else None

    if bot.folder:
        folder = in_copy(bot.folder)
        if not (folder and folder.is_dir()):
            return None
        return attrs.evolve(folder_seat(str(folder)), parameters=bot.parameters)
    if here := in_copy(Path.cwd().resolve()) if is_local or bot.kind == "cmd" else None:
        here.mkdir(parents=True, exist_ok=True)
        bot = attrs.evolve(bot, folder=str(here))
    elif is_local and bot.kind == "file":  # A folder also gives it a process of its own.
        bot = attrs.evolve(bot, folder=str(Path.cwd()))
    if bot.kind == "cmd":
        script = script_of(bot)
        if script and not script.is_relative_to(copy):
            raise InputError(f"--since: run it within {root}, and give the script a relative path")
        return bot if script else None
    file = in_copy(bot.target)
    return attrs.evolve(bot, target=str(file)) if file and file.is_file() else None


def _git(folder: Path, *arguments: str, **variables: str) -> str:
    """Return what git prints for `arguments` in `folder`. Raise InputError if it gives an error."""
    try:
        done = subprocess.run(
            ["git", *arguments],
            cwd=folder,
            env=os.environ | variables,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            check=False,
        )
    except FileNotFoundError:
        raise InputError("--since needs git, which is not installed") from None
    if done.returncode and done.stderr:
        reason = os.fsdecode(done.stderr).strip().partition("\n")[0].removeprefix("fatal: ")
        raise InputError(f"--since: git says of {folder}: {reason}")
    return os.fsdecode(done.stdout).removesuffix("\n")
