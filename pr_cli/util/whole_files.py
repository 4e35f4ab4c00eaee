"""Writing a file so that it appears whole or not at all, even if the process is killed.

The content goes to a *draft*, a temporary file in the same folder, which then takes the name.
"""

import errno
import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from pr_cli.util.errors import InputError, file_error
from pr_cli.util.files import FilePath


class _AbandonedError(Exception):
    """Raised inside a `drafting` block to leave it without publishing the draft."""


def write_whole(path: FilePath, content: str | bytes, *, replace: bool = True) -> None:
    """Write `content` to `path`, whole or not at all. See `drafting` for `replace` and errors.

    Text is written as UTF-8, with its line ends as they are.
    """
    with drafting(path, replace=replace) as draft:
        draft.write_bytes(content.encode() if isinstance(content, str) else content)


def output_path(output: str, logs: Sequence[str], kind: str, suffixes: Sequence[str]) -> Path:
    """Return the name `output` as a path, for a file that is to be made from the files `logs`.

    Raise InputError if it does not end in one of `suffixes`, or is one of the logs. `kind` is the
    noun for the file in the message, such as "page".
    """
    path = Path(output)
    if path.suffix.lower() not in suffixes:
        raise InputError(f"the {kind}'s name must end in {suffixes[0]}, and {output} does not")
    if any(_are_one_file(path, Path(log)) for log in logs):
        raise InputError(f"{output} is one of the logs, and a log is never overwritten")
    return path


def _are_one_file(one: Path, other: Path) -> bool:
    """Return whether the paths `one` and `other` lead to the same file, which need not exist."""
    if one.exists() and other.exists():
        return one.samefile(other)
    return os.path.realpath(one) == os.path.realpath(other)


def check_writable(path: FilePath) -> None:
    """Raise now the InputError that writing `path` would raise later. The file stays as it is."""
    with suppress(_AbandonedError), drafting(path) as draft:
        raise _error(errno.EISDIR) if draft.is_dir() else _AbandonedError


@contextmanager
def drafting(path: FilePath, *, replace: bool = True) -> Iterator[Path]:
    """Yield the path of a draft to write, which becomes `path` unless the block raises an error.

    Missing folders are made, a link is followed, and a file that is replaced passes on its
    permissions. If `replace` is false and `path` exists, FileExistsError is raised. Any other
    OSError becomes an InputError. If `path` is a device or a pipe, there is no draft, and its own
    path is yielded.
    """
    try:
        target = Path(os.path.realpath(path))
        if not replace and os.path.lexists(path):
            raise _error(errno.EEXIST)
        if target.exists() and not target.is_file():  # a device or a pipe has nothing to lose
            yield target
            return
        if target.exists() and not os.access(target, os.W_OK):
            raise _error(errno.EACCES)
        if not target.parent.exists():
            target.parent.mkdir(parents=True, exist_ok=True)
        draft = target.with_name(f".pr-cli-{os.urandom(6).hex()}.tmp")
        draft.touch(exist_ok=False)
        try:
            with suppress(OSError):  # nothing is there yet, or the file system has no modes
                draft.chmod(target.stat().st_mode)
            yield draft
            _publish(draft, target, replace)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        if isinstance(error, FileExistsError) and not replace:
            raise
        raise file_error("write", path, error) from None


def _publish(draft: Path, target: Path, replace: bool) -> None:
    """Sync `draft` to the disk and give it the name `target`.

    Unless `replace` is true, raise FileExistsError if `target` exists.
    """
    with draft.open("ab") as file:
        os.fsync(file.fileno())  # or a power cut could keep the new name and lose the content
    if not replace:
        with suppress(OSError):  # the name is taken, or the file system has no hard links
            target.hardlink_to(draft)
            return
        if target.exists():
            raise _error(errno.EEXIST)
    draft.replace(target)


def _error(number: int) -> OSError:
    return OSError(number, os.strerror(number))
