"""Hashing a bot's code, so that a log can tell one version of the bot from another.

The hash covers the bot's parameters, its main file or command, and the Python modules beside it
that it imports. Imports are found by parsing, so no code is run. The bot's location and its line
ends are left out, so that a copy of it in another folder or on another system has the same hash.
"""

import ast
import hashlib
import json
import sys
import warnings
from collections.abc import Iterable, Iterator
from contextlib import suppress
from importlib.machinery import PathFinder
from itertools import islice
from pathlib import Path

import attrs

from pr_cli.seats.loading.spec import SeatSpec, split_command
from pr_cli.seats.loading.spec_hints import is_file

_HASH_DIGITS = 16
_PIECE_BYTES = 1 << 20  # files are read in pieces of this size
_MAX_SOURCE_PIECES = 16  # only this much of a file is parsed: a larger one is hardly Python


def hashed(spec: SeatSpec) -> SeatSpec:
    """Return `spec` with its hash in `code`. People, pipes and shipped bots get no hash."""
    if spec.kind in ("human", "pipe", "shipped"):
        return spec
    return attrs.evolve(spec, code=hash_of(_parts(spec)))


def hash_of(parts: Iterable[bytes | Iterable[bytes]]) -> str:
    """Return one hash of all `parts`. Each part is bytes, or an iterable of pieces of bytes."""
    digest = hashlib.sha256()
    for part in parts:
        of_part = hashlib.sha256()
        for piece in [part] if isinstance(part, bytes) else part:
            of_part.update(piece)
        digest.update(of_part.digest())
    return digest.hexdigest()[:_HASH_DIGITS]


def pieces_of(path: Path) -> Iterator[bytes]:
    """Yield the content of `path` in pieces, with each Windows line end turned into a line feed."""
    with path.open("rb") as file:
        held = b""  # a carriage return, whose line feed may begin the next piece
        while piece := file.read(_PIECE_BYTES):
            piece, held = held + piece, b"\r" if piece.endswith(b"\r") else b""
            yield piece.removesuffix(held).replace(b"\r\n", b"\n")
        yield held


def script_of(spec: SeatSpec) -> Path | None:
    """Return the file that the command of `spec` runs: its script, or else its program."""
    code = _code_files(spec)
    return Path(code[-1]).resolve() if code else None


def home_of(spec: SeatSpec) -> Path | None:
    """Return the folder that the code of `spec` lies in, or None if it is no user's file."""
    if spec.kind == "module" and spec.pickled is None:
        return next((root.resolve() for root in _roots_of(spec.target.partition(":")[0])), None)
    file = script_of(spec) if spec.kind == "cmd" else spec.kind == "file" and Path(spec.target)
    return file.parent if file else None


def _contents_of(path: Path) -> Iterator[bytes]:
    """Yield what `pieces_of` does for `path`, but stop quietly if the file cannot be read."""
    with suppress(OSError):  # loading the bot will say what is wrong
        yield from pieces_of(path)


def _code_files(spec: SeatSpec) -> list[str]:
    """Return the program and the script in the command of `spec`, as far as they are files.

    The script is the first argument that names a file. Later arguments do not count, since they may
    name files that the bot writes.
    """
    paths = [str(Path(spec.folder or ".", word)) for word in split_command(spec.target)]
    return [*filter(is_file, paths[:1]), *islice(filter(is_file, paths[1:]), 1)]


def _roots_of(module: str) -> list[Path]:
    """Return the folders from which `module` would be imported."""
    found = PathFinder.find_spec(module.partition(".")[0], [*sys.path, str(Path.cwd())])
    places = (found.submodule_search_locations or [found.origin or ""]) if found else ()
    return [Path(place).parent for place in places]


def _parts(spec: SeatSpec) -> Iterator[bytes | Iterable[bytes]]:
    """Yield the parts from which the hash of `spec` is made."""
    yield _as_json(spec.parameters)
    if spec.kind == "cmd":
        code = _code_files(spec)
        for word in split_command(spec.target):
            path = Path(spec.folder or ".", word)
            yield from _sources(path) if str(path) in code else [word.encode(errors="replace")]
    elif spec.kind == "file":
        yield from _sources(Path(spec.target))
    elif spec.function is not None:
        yield from _function_parts(spec.function)
    else:
        module, _, name = spec.target.partition(":")
        yield name.encode()
        for root in _roots_of(module):
            yield from map(_contents_of, with_imports(_files_of(root, module), root))


def _as_json(value: object) -> bytes:
    """Return `value` as JSON to hash, or nothing if that fails.

    An object that is not plain data counts only by its type, since its `repr` may hold an address.
    """
    try:
        return json.dumps(
            value, sort_keys=True, default=lambda other: type(other).__name__
        ).encode()
    except (TypeError, ValueError, RecursionError):
        return b""


def _function_parts(function: object) -> Iterator[bytes]:
    """Yield the arguments that a `functools.partial` has fixed for `function`, and its source."""
    import inspect

    yield _as_json([getattr(function, "args", None), getattr(function, "keywords", None)])
    code = getattr(function, "func", function)
    with suppress(OSError, TypeError):  # typed at a prompt, or compiled
        is_named = inspect.isroutine(code) or inspect.isclass(code)
        yield inspect.getsource(code if is_named else type(code)).encode()  # type: ignore[arg-type]


def _sources(path: Path) -> Iterable[Iterable[bytes]]:
    """Return the content of `path` and of each module beside it that it imports."""
    return map(_contents_of, with_imports([path], path.parent))


def with_imports(files: list[Path], root: Path) -> list[Path]:
    """Add to `files` the modules under `root` that they import, even indirectly, and return it."""
    for path in files:  # The list grows as we go, so the added files are parsed too.
        source = b"".join(islice(_contents_of(path), _MAX_SOURCE_PIECES))
        for folder, module in _imports(source, path, root):
            files += [file for file in _files_of(folder, module) if file not in files]
    return files


def _imports(source: bytes, path: Path, root: Path) -> Iterator[tuple[Path, str]]:
    """Yield each module that `source`, the file `path`, may import, with the folder to look in.

    That folder is `root` unless the import is relative. `from a import b` gives `a.b`, although `b`
    may be no module.
    """
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(source)
    except (SyntaxError, ValueError, RecursionError, MemoryError):  # not Python
        return
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from ((root, alias.name) for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            folder = path.parents[: node.level][-1] if node.level else root
            yield from ((folder, f"{node.module or ''}.{alias.name}") for alias in node.names)


def _files_of(folder: Path, module: str) -> list[Path]:
    """Return the files under `folder` that importing `module` runs: its own and its packages'.

    pr-cli's own modules are never part of a bot, and give no files.
    """
    files: list[Path] = []
    names = [name for name in module.split(".") if name]
    for name in names if names[:1] != ["pr_cli"] else ():
        files += filter(Path.is_file, (folder / f"{name}.py", folder / name / "__init__.py"))
        folder /= name
    return files
