"""Importing a Python bot: a file with its neighbours, a name in a module, or one that ships.

A bot's file is imported under its real name, with its folder on the path, so the modules beside it,
its *neighbours*, import as a script's do. An isolated bot has the process to itself. Where bots
share one, two of them may each have a `helper.py`, and only one can be `helper`: that is refused.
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

# The modules of some seats, by file. Seats that are given the same dict share a file's module.
Modules = dict[str, ModuleType]

_files: set[Path] = set()  # of the bots that may still run in this process
_replaceable: dict[str, Path] = {}  # names that the next import of the same file may take over
# By name, the modules of bots that have played their last game. One that we kept alive would be
# finalised after the standard library, when it can no longer close its files.
_retired: WeakValueDictionary[str, ModuleType] = WeakValueDictionary()


class ClashError(Exception):
    """A bot needs a module whose name stands for another in this process."""


def import_bot(spec: SeatSpec, modules: Modules | None, copy: int) -> object:
    """Return the module, class or function that `spec` names. Its code's errors get through.

    A file is run unless `modules` has it. Without `modules` it is run anew for each call, and
    `copy` tells apart the modules of one file that are in use at once.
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
    """Return `bot`, or for a function `choose` both it and the `on_result` in `beside`."""
    names = beside or getattr(bot, "__globals__", {})
    if names.get("choose") is bot and not isinstance(bot, type) and "on_result" in names:
        return SimpleNamespace(choose=bot, on_result=names["on_result"])
    return bot


def shipped_folder() -> Path:
    return Path(import_module(_BOTS).__path__[0])


def forget(file: str, modules: Modules) -> None:
    """Take `file` out of `modules`, so that it is run anew, and under the same name."""
    if module := modules.pop(file, None):
        _replaceable[module.__name__] = Path(file)


@contextmanager
def temporary_imports() -> Iterator[None]:
    """Let later bots have the names of the files that are loaded in this block, and of neighbours.

    The modules stay until such a bot comes, since an `atexit` function may pickle their classes.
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
    """Return a new module for `file`, and add it to `modules`."""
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
    """Put `folder` first on the path, and afterwards last, where it hides none of the caller's."""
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
        # Reading the sources is slow, so it is left until a name is in doubt.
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
