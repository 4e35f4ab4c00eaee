"""Hashing a bot's *data files*, such as its weights, which `code_hash.py` does not cover.

A log has a hash of each, by its path within the bot's folder. A Python bot's data files are those
that it reads while it loads, as `file_trace.py` finds them. We cannot see what a program reads, so
we take the files beside its script that have the same suffix.
"""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from pathlib import Path

from pr_cli.seats.loading.code_hash import hash_of, home_of, pieces_of, script_of, with_imports
from pr_cli.seats.loading.file_trace import MAX_FILES, mark_of
from pr_cli.seats.loading.spec import SeatSpec

_MISSING = "none"  # stands for the hash of a file that the bot tried to read, but is not there


def read_by(spec: SeatSpec, paths: Iterable[str]) -> dict[str, str]:
    """Return the hashes of the data files among `paths`, which the bot of `spec` has read.

    Left out are files outside the bot's folder, its code, libraries, and files that it also writes.
    """
    if (home := home_of(spec)) is None:
        return {}
    files = {Path(path).parent.resolve() / Path(path).name for path in paths} - {Path(spec.target)}
    own = [file for file in files if file.is_relative_to(home) and not mark_of(file, spec).exists()]
    own = [file for file in own if not _is_library_file(file.relative_to(home))]
    in_code = with_imports([Path(spec.target)], home) if own and spec.kind == "file" else []
    return _hashes(home, [file for file in own if file not in in_code])


def beside_script(spec: SeatSpec) -> dict[str, str]:
    """Return the hashes of the files beside the script of `spec` that have the same suffix."""
    script = script_of(spec)
    if script is None or not script.suffix:
        return {}
    siblings = [file for file in script.parent.glob(f"*{script.suffix}") if file != script]
    return _hashes(script.parent, siblings)


def changed_since(spec: SeatSpec, logged: Mapping[str, str]) -> list[str]:
    """Return the names of the data files of `spec` whose hash differs from that in `logged`.

    Files that the bot itself writes are left out.
    """
    home = home_of(spec) if logged else None
    if home is None:
        return []
    changed = [name for name, earlier in logged.items() if _hash(home / name) != earlier]
    return [name for name in changed if not mark_of(home / name, spec).exists()]


def _is_library_file(file: Path) -> bool:
    """Return whether `file` is of an installed package or pr-cli, which a bot's folder may hold."""
    return not {"site-packages", "pr_cli"}.isdisjoint(file.parts)


def _hashes(home: Path, files: list[Path]) -> dict[str, str]:
    """Return the hashes of the first `MAX_FILES` of `files`, by their paths from `home`."""
    return {file.relative_to(home).as_posix(): _hash(file) for file in sorted(files)[:MAX_FILES]}


def _hash(file: Path) -> str:
    try:
        status = file.stat()
        return (
            _cached_hash(file, status.st_mtime_ns, status.st_size) if file.is_file() else _MISSING
        )
    except (OSError, ValueError):
        return _MISSING


@lru_cache(maxsize=4 * MAX_FILES)
def _cached_hash(file: Path, _changed_at: int, _size: int) -> str:
    """Return the hash of `file`. The other arguments make the cache miss once the file changes."""
    return hash_of([pieces_of(file)])
