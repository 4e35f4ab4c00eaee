"""Importing a Python bot: a file, a name in a module, or a shipped bot.

A bot's file should work as it does when run as a script. So it is imported under its real name,
which its pickles need, and with its folder on the import path, so that it can import the modules
beside it. We call those its *neighbours*.

That is simple for an isolated bot, which has a process to itself. But a process has only one module
of each name, and bots that share one may collide:

- If two bots' files are both `bot.py`, the second module is named `bot_2`.
- If two bots each have a neighbour `helper.py`, one would silently get the other's code. So the
  second bot is refused, with ClashError.
- The modules of bots that have played their last game are *retired*: they stay in `sys.modules`,
  where their exit functions may need them, until the next bot's file is imported.
"""

import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from importlib import import_module
from importlib.machinery import SourceFileLoader
from importlib.util import module_from_spec, spec_from_file_location
from itertools import count, islice
from operator import attrgetter
from pathlib import Path
from types import ModuleType, SimpleNamespace
from weakref import WeakValueDictionary

from pr_cli.seats.loading.spec import SHIPPED, SeatSpec

_BOTS = "pr_cli.bots"

# Bots' modules, by the path of their file. Seats that are given the same dict share a module.
Modules = dict[str, ModuleType]

_files: set[Path] = set()  # the files of the bots that may still run in this process
_replaceable: dict[str, Path] = {}  # module names that the next import of the same file may reuse
# The retired modules, by name. The references are weak, since a module that we kept alive would be
# finalised after the standard library, when it can no longer close its files.
_retired: WeakValueDictionary[str, ModuleType] = WeakValueDictionary()


class ClashError(Exception):
    """A bot needs a neighbour whose name already means another module in this process."""


def import_bot(spec: SeatSpec, modules: Modules | None, copy: int) -> object:
    """Return the module, class or function that `spec` names. The bot's exceptions get through.

    A file's module is taken from `modules` if it is there, and is otherwise run and added to it. If
    `modules` is None, the file is run anew for each call. Callers that use several such modules of
    one file at once number them with `copy`, so that each gets a name of its own.
    """
    if spec.pickled is not None:
        import pickle

        return pickle.loads(spec.pickled)
    if spec.function is not None:
        return with_on_result(spec.function)
    if spec.kind == "shipped":
        return import_module(f"{_BOTS}.{SHIPPED[spec.target]}")
    if spec.kind == "file":
        return (modules or {}).get(spec.target) or _run_file(Path(spec.target), modules, copy)
    if str(Path.cwd()) not in sys.path:  # as it is under `python -m`
        sys.path.append(str(Path.cwd()))
    return named_in(import_module(spec.target.partition(":")[0]), spec.target)


def named_in(module: ModuleType, target: str) -> object:
    """Return the bot in `module` that `target`, such as "package.module:name", names."""
    return with_on_result(attrgetter(target.partition(":")[2])(module), vars(module))


def with_on_result(bot: object, beside: Mapping[str, object] | None = None) -> object:
    """Return `bot`, joined with its module's `on_result` if it is that module's `choose`.

    `beside` is the module's variables, and defaults to the global variables of the function `bot`.
    """
    names = beside or getattr(bot, "__globals__", {})
    if names.get("choose") is bot and not isinstance(bot, type) and "on_result" in names:
        return SimpleNamespace(choose=bot, on_result=names["on_result"])
    return bot


def shipped_folder() -> Path:
    """Return the folder that has the shipped bots' files."""
    return Path(import_module(_BOTS).__path__[0])


def forget(file: str, modules: Modules) -> None:
    """Remove `file` from `modules`, so that its next import runs it anew under the same name."""
    if module := modules.pop(file, None):
        _replaceable[module.__name__] = Path(file)


@contextmanager
def temporary_imports() -> Iterator[None]:
    """Retire the bots that are loaded in this block when it ends, and restore the import path.

    Later bots may then use the same module names. The modules stay in `sys.modules` until such a
    bot comes, since an `atexit` function may still pickle instances of their classes.
    """
    files, path, modules = set(_files), sys.path[:], dict(sys.modules)
    try:
        yield
    finally:
        folders = {file.parent for file in _files - files}
        new = {name: it for name, it in sys.modules.copy().items() if modules.get(name) is not it}
        theirs = {name for name, module in new.items() if _folder_of(module) in folders}
        _retired.update({name: it for name, it in new.items() if name.partition(".")[0] in theirs})
        _files.intersection_update(files)
        sys.path[:] = path


def _run_file(file: Path, modules: Modules | None, copy: int) -> ModuleType:
    """Run `file` as a new module, and return it. `modules` and `copy` are as for `import_bot`."""
    while _retired:
        name, module = _retired.popitem()
        if sys.modules.get(name) is module:
            del sys.modules[name]
    _refuse_clash(file)
    _files.add(file)
    name = next(islice(_free_names(file), copy, None))
    loader = SourceFileLoader(name, str(file))
    spec = spec_from_file_location(name, file, loader=loader)
    assert spec is not None
    module = sys.modules[name] = module_from_spec(spec)
    _replaceable[name] = file
    if modules is not None:
        modules[str(file)] = module
        del _replaceable[name]
    with _first_on_the_path(str(file.parent)):
        # Cached bytecode would hide an edit that was made within the same second.
        exec(loader.source_to_code(file.read_bytes(), str(file)), vars(module))
    return module


@contextmanager
def _first_on_the_path(folder: str) -> Iterator[None]:
    """Put `folder` first on the import path for the block, and last on it afterwards.

    There the bot can still import a neighbour later, but hides none of the caller's modules.
    """
    if sys.path[:1] == [folder]:
        yield
        return
    sys.path.insert(0, folder)
    try:
        yield
    finally:
        if folder in sys.path:
            sys.path.remove(folder)
        if folder not in sys.path:
            sys.path.append(folder)


def _free_names(file: Path) -> Iterator[str]:
    """Yield the names that a module of `file` may have: `bot`, then `bot_2` and so on."""
    stem = file.stem.replace(".", "_")
    for number in count(1):
        name = stem if number == 1 else f"{stem}_{number}"
        is_free = name not in sys.modules or _replaceable.get(name) == file
        if is_free and name not in sys.stdlib_module_names:
            yield name


def _refuse_clash(file: Path) -> None:
    """Raise ClashError if the bot in `file`, or an earlier one, would get the wrong neighbour."""
    folder, names = file.parent, _names_in(file.parent)
    for other in _files:
        contested = names & _names_in(other.parent) if other.parent != folder else set()
        # Parsing the sources is slow, so it is done only if a name occurs in both folders.
        if clash := contested and contested & (_imported_by(file) | _imported_by(other)):
            raise ClashError(
                f"it and {other} each have a module {min(clash)!r} beside them, and one process "
                "has one module of a name; rename one, or give each bot a process of its own, as a "
                "match does by default"
            )
    taken = {name for name in names & sys.modules.keys() if _folder_of(sys.modules[name]) != folder}
    taken -= sys.stdlib_module_names
    if clash := taken and taken & _imported_by(file):
        raise ClashError(
            f"its module {min(clash)!r} is not the {sys.modules[min(clash)]!r} that this process "
            "has imported; rename it"
        )


def _names_in(folder: Path) -> set[str]:
    """Return the names under which Python might import something from `folder`."""
    return {path.stem for path in folder.iterdir() if path.suffix in (".py", "")}


def _imported_by(file: Path) -> set[str]:
    """Return the names of the neighbours that `file` imports, however indirectly."""
    from pr_cli.seats.loading.code_hash import with_imports

    neighbours = with_imports([file], file.parent)[1:]
    inside = [path for path in neighbours if path.is_relative_to(file.parent)]
    return {path.relative_to(file.parent).parts[0].removesuffix(".py") for path in inside}


def _folder_of(module: object) -> Path | None:
    """Return the folder that `module`, or the package that it is, lies in."""
    names = getattr(module, "__dict__", {})  # Some libraries' modules import more when asked.
    # A package has a `__path__`, even if it is a bare folder with no `__file__`.
    place = next(iter(names.get("__path__") or ()), names.get("__file__"))
    return Path(place).resolve().parent if isinstance(place, str) else None
