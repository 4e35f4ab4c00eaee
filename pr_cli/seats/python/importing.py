"""Importing a Python bot: a file with its neighbours, a name in a module, or one that ships."""

import sys
from collections.abc import Mapping
from functools import cache
from importlib import import_module
from importlib.machinery import SourceFileLoader
from importlib.util import module_from_spec, spec_from_file_location
from operator import attrgetter
from pathlib import Path
from types import ModuleType, SimpleNamespace

from pr_cli.api.seeds import derived_seed
from pr_cli.seats.python.scope import BOT_MODULE, current_scope
from pr_cli.seats.spec import SHIPPED, SeatSpec

_BOTS = "pr_cli.bots"


class Folder:
    """The folder of a bot's file, from which it imports its neighbours.

    Two bots may each have a `helper.py`. Only one can be `helper` in `sys.modules` at a time, so
    each folder keeps its own while the other is in front.
    """

    def __init__(self, path: Path) -> None:
        self._path = str(path)
        self._names = {file.stem for file in path.glob("*.py")}
        self._names |= {file.parent.name for file in path.glob("*/*.py")}
        self._set_aside: dict[str, ModuleType] = {}

    def contested(self) -> set[str]:
        """The neighbours whose names another bot's folder has too."""
        names: set[str] = set()
        for other in _folders().values():
            if other is not self:
                names |= self._names & other._names
        return names

    def bring_forward(self) -> None:
        """Have imports find this folder before that of any other bot."""
        folders = _folders()
        if next(reversed(folders.values()), None) is not self or self._path not in sys.path:
            contested = self.contested()
            for folder in folders.values():
                folder._step_back(contested)
            sys.modules.update(self._set_aside)
            folders.pop(self._path, None)
            folders[self._path] = self
            # Behind the standard library, so that a neighbour cannot replace what we import.
            sys.path[:] = [path for path in sys.path if path not in folders] + [*folders][::-1]

    def _step_back(self, names: set[str]) -> None:
        for name in filter(self._has_supplied, names):
            family = [name]
            if hasattr(sys.modules[name], "__path__"):
                family += [each for each in sys.modules if each.startswith(f"{name}.")]
            self._set_aside |= {each: sys.modules.pop(each) for each in family}

    def _has_supplied(self, name: str) -> bool:
        """Whether the module that is imported under this name, if any, is from here."""
        module = sys.modules.get(name)
        # A package has a `__path__`, even if it is a bare folder with no `__file__`.
        place = next(iter(getattr(module, "__path__", ())), getattr(module, "__file__", None))
        return place is not None and Path(place).parent == Path(self._path)


def _folders() -> dict[str, Folder]:
    """The last is in front. Seats have a scope each, so only `load_bot` brings in a second."""
    return current_scope().folders


def folder_of(file: str) -> Folder:
    home, scope = _home_of(file), current_scope()
    if home not in scope.folders:
        scope.folders = {home: Folder(Path(home)), **scope.folders}
    return _folders()[home]


@cache
def _home_of(file: str) -> str:
    return str(Path(file).parent)


def import_bot(spec: SeatSpec, copy: int) -> object:
    """The module, class or function that the seat names. Whatever its code raises gets through."""
    if spec.pickled is not None:
        import pickle

        sent = pickle.loads(spec.pickled)
        return sent if spec.kind == "function" else _named_in(sent, spec.target)
    if spec.function is not None:
        return with_on_result(spec.function)
    if spec.kind == "shipped":
        return import_module(f"{_BOTS}.{SHIPPED[spec.target]}")
    if spec.kind == "file":
        return _run_file(spec.target, copy)
    if str(Path.cwd()) not in sys.path:  # as it is under `python -m`
        sys.path.append(str(Path.cwd()))
    return _named_in(import_module(spec.target.partition(":")[0]), spec.target)


def _named_in(module: object, target: str) -> object:
    return with_on_result(attrgetter(target.partition(":")[2])(module), vars(module))


def with_on_result(bot: object, beside: Mapping[str, object] | None = None) -> object:
    """A function `choose` comes with the `on_result` that stands beside it."""
    names = beside or getattr(bot, "__globals__", {})
    if names.get("choose") is bot and not isinstance(bot, type) and "on_result" in names:
        return SimpleNamespace(choose=bot, on_result=names["on_result"])
    return bot


def shipped_folder() -> Path:
    return Path(import_module(_BOTS).__path__[0])


def _run_file(file: str, copy: int) -> ModuleType:
    """Each call gives a module of its own, so that two seats share no global variable.

    Each copy has a name of its own too, since `pickle` finds a class by its module's name.
    """
    folder_of(file).bring_forward()
    home = _home_of(file)
    sys.path.insert(0, home)  # while it loads its neighbours come first, as a script's do
    try:
        return _module(f"{BOT_MODULE}{derived_seed(ascii(file), copy):x}", Path(file))
    finally:
        sys.path.remove(home)


def _module(name: str, path: Path) -> ModuleType:
    loader = SourceFileLoader(name, str(path))
    spec = spec_from_file_location(name, path, loader=loader)
    assert spec is not None
    module = sys.modules[name] = module_from_spec(spec)
    # Cached bytecode would hide an edit that was made within the same second.
    exec(loader.source_to_code(path.read_bytes(), str(path)), vars(module))
    return module
