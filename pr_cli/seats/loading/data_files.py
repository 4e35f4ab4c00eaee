"""The files that are part of a bot but not of its `code`, such as its weights.

A log has a hash of each, by its path within the bot's folder. For a Python bot they are those that
it reads while it loads. For a program they are those beside its script that have the same suffix.
"""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from pathlib import Path

from pr_cli.seats.loading.code_hash import hash_of, home_of, pieces_of, script_of, with_imports
from pr_cli.seats.loading.file_trace import mark_of
from pr_cli.seats.loading.spec import SeatSpec

MAX_FILES = 200  # for one bot, since each game's first line lists them
_MISSING = "none"  # in place of the hash of a file that a bot has looked for in vain


def read_by(spec: SeatSpec, paths: Iterable[str]) -> dict[str, str]:
    """Return the hashes of those of `paths`, which the bot of `spec` has read, that are its own."""
    if (home := home_of(spec)) is None:
        return {}
    files = {Path(path).parent.resolve() / Path(path).name for path in paths} - {Path(spec.target)}
    own = [file for file in files if file.is_relative_to(home) and not mark_of(file, spec).exists()]
    own = [file for file in own if not _is_a_librarys(file.relative_to(home))]
    in_code = with_imports([Path(spec.target)], home) if own and spec.kind == "file" else []
    return _hashes(home, [file for file in own if file not in in_code])


def beside_script(spec: SeatSpec) -> dict[str, str]:
    """Return the hashes of the files that the program of `spec` may well require."""
    script = script_of(spec)
    if script is None or not script.suffix:
        return {}
    siblings = [file for file in script.parent.glob(f"*{script.suffix}") if file != script]
    return _hashes(script.parent, siblings)


def changed_since(spec: SeatSpec, logged: Mapping[str, str]) -> list[str]:
    """Return the files of `spec` that lack their `logged` hash, but for those that it writes."""
    home = home_of(spec) if logged else None
    if home is None:
        return []
    changed = [name for name, earlier in logged.items() if _hash(home / name) != earlier]
    return [name for name in changed if not mark_of(home / name, spec).exists()]


def _is_a_librarys(file: Path) -> bool:
    """Return whether `file` is installed, or is pr-cli's own. Either may lie in a bot's folder."""
    return not {"site-packages", "pr_cli"}.isdisjoint(file.parts)


def _hashes(home: Path, files: list[Path]) -> dict[str, str]:
    return {file.relative_to(home).as_posix(): _hash(file) for file in sorted(files)[:MAX_FILES]}


def _hash(file: Path) -> str:
    try:
        status = file.stat()
        return _hash_at(file, status.st_mtime_ns, status.st_size) if file.is_file() else _MISSING
    except (OSError, ValueError):
        return _MISSING


@lru_cache(maxsize=4 * MAX_FILES)
def _hash_at(file: Path, _changed_at: int, _size: int) -> str:
    return hash_of([pieces_of(file)])
