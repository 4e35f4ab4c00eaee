"""Importing a Python bot: a file with its neighbours, a name in a module, or one that ships."""

import sys
from importlib import import_module
from importlib.machinery import SourceFileLoader
from importlib.util import module_from_spec, spec_from_file_location
from operator import attrgetter
from pathlib import Path
from types import ModuleType

from pr_cli.api.seeds import derived_seed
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
        others = [folder for folder in _folders.values() if folder is not self]
        return {name for other in others for name in self._names & other._names}

    def bring_forward(self) -> None:
        """Have imports find this folder before that of any other bot."""
        if next(reversed(_folders.values())) is not self or self._path not in sys.path:
            contested = self.contested()
            for folder in _folders.values():
                folder._step_back(contested)
            sys.modules.update(self._set_aside)
            _folders[self._path] = _folders.pop(self._path)
            # Behind the standard library, so that a neighbour cannot replace what we import.
            sys.path[:] = [path for path in sys.path if path not in _folders] + [*_folders][::-1]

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


_folders: dict[str, Folder] = {}  # the last is in front


def folder_of(file: str) -> Folder:
    path = Path(file).parent
    if str(path) not in _folders:
        folders = {str(path): Folder(path), **_folders}
        _folders.clear()
        _folders.update(folders)
    return _folders[str(path)]


def import_bot(spec: SeatSpec, copy: int) -> object:
    """The module, class or function that the seat names. Whatever its code raises gets through."""
    if spec.function is not None:
        return spec.function
    if spec.kind == "shipped":
        return import_module(f"{_BOTS}.{SHIPPED[spec.target]}")
    if spec.kind == "file":
        return _run_file(spec.target, copy)
    module, _, name = spec.target.partition(":")
    if str(Path.cwd()) not in sys.path:  # as it is under `python -m`
        sys.path.append(str(Path.cwd()))
    return attrgetter(name)(import_module(module))


def shipped_folder() -> Path:
    return Path(import_module(_BOTS).__path__[0])


def _run_file(file: str, copy: int) -> ModuleType:
    """Each call gives a module of its own, so that two seats share no global variable.

    Each copy has a name of its own too, since `pickle` finds a class by its module's name.
    """
    folder_of(file).bring_forward()
    home = str(Path(file).parent)
    sys.path.insert(0, home)  # while it loads its neighbours come first, as a script's do
    try:
        return _module(f"_bot_{derived_seed(ascii(file), copy):x}", Path(file))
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
