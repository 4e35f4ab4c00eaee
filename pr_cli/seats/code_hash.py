"""A hash of a bot's code, by which a log tells one version of it from another."""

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

from pr_cli.seats.spec import SeatSpec, split_command
from pr_cli.seats.spec_hints import is_file

_DIGITS = 16


def hashed(spec: SeatSpec) -> SeatSpec:
    """The seat with its `code`. People and shipped bots have none."""
    if spec.kind in ("human", "pipe", "shipped"):
        return spec
    return attrs.evolve(spec, code=hash_of(_parts(spec)))


def hash_of(parts: Iterable[bytes]) -> str:
    digest = hashlib.sha256()
    for part in parts:
        digest.update(hashlib.sha256(part).digest())
    return digest.hexdigest()[:_DIGITS]


def with_plain_line_ends(content: bytes) -> bytes:
    """So that a checkout on another system is the same code."""
    return content.replace(b"\r\n", b"\n")


def _contents_of(path: Path) -> bytes:
    try:
        return with_plain_line_ends(path.read_bytes())
    except OSError:  # loading the bot will say what is wrong
        return b""


def _parts(spec: SeatSpec) -> Iterator[bytes]:
    """No path is among them, so a bot that has been moved is the same bot."""
    yield _plain(spec.parameters)
    if spec.kind == "cmd":
        words = split_command(spec.target)
        # The program and its script are code. A later file may be one that the bot writes.
        paths = [str(Path(spec.folder or ".", word)) for word in words]
        code = [*filter(is_file, paths[:1]), *islice(filter(is_file, paths[1:]), 1)]
        for word, path in zip(words, paths, strict=True):
            yield from _sources(Path(path)) if path in code else [word.encode(errors="replace")]
    elif spec.kind == "file":
        yield from _sources(Path(spec.target))
    elif spec.function is not None:
        yield from _function_parts(spec.function)
    else:
        module, _, name = spec.target.partition(":")
        yield name.encode()
        found = PathFinder.find_spec(module.partition(".")[0], [*sys.path, str(Path.cwd())])
        for place in (found.submodule_search_locations or [found.origin or ""]) if found else ():
            root = Path(place).parent
            yield from map(_contents_of, with_imports(_files_of(root, module), root))


def _plain(value: object) -> bytes:
    """Of anything but plain data only the type counts, since a `repr` may hold an address."""
    try:
        return json.dumps(
            value, sort_keys=True, default=lambda other: type(other).__name__
        ).encode()
    except (TypeError, ValueError, RecursionError):
        return b""


def _function_parts(function: object) -> Iterator[bytes]:
    """Its own source, and what a `functools.partial` has fixed."""
    import inspect

    yield _plain([getattr(function, "args", None), getattr(function, "keywords", None)])
    code = getattr(function, "func", function)
    with suppress(OSError, TypeError):  # typed at a prompt, or compiled
        is_named = inspect.isroutine(code) or inspect.isclass(code)
        yield inspect.getsource(code if is_named else type(code)).encode()  # type: ignore[arg-type]


def _sources(path: Path) -> Iterable[bytes]:
    return map(_contents_of, with_imports([path], path.parent))


def with_imports(files: list[Path], root: Path) -> list[Path]:
    """The files, and the modules under `root` that they import, however indirectly."""
    for path in files:  # it grows
        for folder, module in _imports(_contents_of(path), path, root):
            files += [file for file in _files_of(folder, module) if file not in files]
    return files


def _imports(source: bytes, path: Path, root: Path) -> Iterator[tuple[Path, str]]:
    """Each module that may be meant, with the folder that it would be under."""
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
    """Those that importing the module would run: its own, and its packages'."""
    files: list[Path] = []
    names = [name for name in module.split(".") if name]
    for name in names if names[:1] != ["pr_cli"] else ():
        files += filter(Path.is_file, (folder / f"{name}.py", folder / name / "__init__.py"))
        folder /= name
    return files
