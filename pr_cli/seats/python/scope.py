"""What each Python bot has to itself in a shared process, as it would in a process of its own.

That is its import path, the modules that it imports from outside the installed libraries, and the
global random generators. They are swapped whenever another bot is to run, so this is compiled.
"""

from __future__ import annotations

import atexit
import os
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, Final

from pr_cli.core.rng import MAX_SEED
from pr_cli.seats.python.generators import (
    GLOBAL_RANDOM,
    LIBRARIES,
    ImportWatcher,
    seed_random,
    state_in_memory,
)

BOT_MODULE: Final = "_bot_"  # how the name of a bot's own file begins, which no other seat has

_PAST_BOTS_SEEDS: Final = MAX_SEED + 1  # so that `random` and `view.rng` draw different numbers
_SYS: Final[Any] = sys
_MODULES: Final[dict[str, Any]] = sys.modules
_RANDOM: Final[Any] = GLOBAL_RANDOM
_count_exit_functions: Final[Callable[[], int]] = atexit._ncallbacks
_IN_USE: Final[Any] = threading.RLock()
_WHOLE: Final[Any] = slice(None)
_STANDARD_LIBRARY: Final = os.path.dirname(os.__file__) + os.sep  # noqa: PTH120


class Scope:
    """A bot's code runs after `enter`. The scope stays in force until another one is entered."""

    def __init__(self, keeps_imports: bool, package: str = "") -> None:
        """`package` is the bot's own even if it is installed."""
        self.folders: dict[str, Any] = {}  # for importing.py
        self._keeps_imports = keeps_imports
        self._package = package
        self._path: Any = None
        self._names: list[str] = []
        self._set_aside: dict[str, Any] = {}  # its modules, or while it is in force the others'
        self._seed = 0
        self._random: Any = None  # a copy of `state_in_memory()`, or else a state
        self._gauss: Any = None
        self._library_states: dict[str, object] = {}

    def enter(self) -> None:
        old = _process.scope
        if old is not self:
            if old is _HOST:  # not sooner, since a game of shipped bots has no use for ctypes
                _process.random_memory = state_in_memory()
            _process.scope = self
            old._leave()
            self._arrive()

    def seed(self, seed: int) -> None:
        """Enter, and start the generators afresh."""
        self.enter()
        self._seed = seed + _PAST_BOTS_SEEDS
        seed_random(self._seed)
        self._sort_new_modules()
        for name in _process.libraries:
            self._seed_library(name)

    def _seed_library(self, name: str) -> None:
        LIBRARIES[name].seed(_MODULES[name], self._seed)

    def _leave(self) -> None:
        self._path = _SYS.path
        if _count_exit_functions() != _process.exit_functions:
            atexit.register(self.enter)  # the last comes first, so its own will run in this scope
            _process.exit_functions = _count_exit_functions()
        self._sort_new_modules()
        if self._names:
            self._swap_modules()
        if _process.random_memory is None:
            self._random = _RANDOM.getstate()
        else:
            if self._random is None:
                self._random = memoryview(bytearray(_process.random_memory))
            self._random[_WHOLE] = _process.random_memory
            self._gauss = _RANDOM.gauss_next
        for name in _process.libraries:
            self._library_states[name] = LIBRARIES[name].get_state(_MODULES[name])

    def _arrive(self) -> None:
        _SYS.path = list(_HOST._path) if self._path is None else self._path
        if self._names:
            self._swap_modules()
        if self._random is None:
            pass  # it is about to be seeded
        elif _process.random_memory is None:
            _RANDOM.setstate(self._random)
        else:
            _process.random_memory[_WHOLE] = self._random
            _RANDOM.gauss_next = self._gauss
        for name in _process.libraries:
            if name in self._library_states:
                LIBRARIES[name].set_state(_MODULES[name], self._library_states[name])
            else:  # another bot has imported it since
                self._seed_library(name)

    def _swap_modules(self) -> None:
        taken = {name: _MODULES.pop(name) for name in self._names if name in _MODULES}
        _MODULES.update(self._set_aside)
        self._set_aside = taken
        _process.module_count = len(_MODULES)

    def _sort_new_modules(self) -> None:
        """Into those that are this scope's own, and those that all share."""
        if len(_MODULES) == _process.module_count:
            return
        modules = _MODULES.copy()
        if self._keeps_imports:
            new = [name for name in modules if name not in _process.shared]
            shared = {_top(name) for name in new if self._is_for_all(name, modules[name])}
            self._names = [name for name in new if _top(name) not in shared] + [
                name for name in self._names if name in _process.shared
            ]
        _process.shared = modules.keys() - self._names
        _process.module_count = len(modules)
        _process.libraries = [name for name in LIBRARIES if modules.get(name) is not None]

    def _is_for_all(self, name: str, module: object) -> bool:
        """Compiled code cannot be imported twice, so a package that has any is shared whole."""
        top = _top(name)
        if top in _process.shared or top == "pr_cli" or top.startswith(BOT_MODULE):
            return True
        file = getattr(module, "__file__", None)
        if file is not None and not str(file).endswith(".py"):
            return True
        places = [file] if file else list(getattr(module, "__path__", ()))
        return top != self._package and all(is_installed(str(place)) for place in places)


def _top(name: str) -> str:
    return name.partition(".")[0]


def is_installed(place: str) -> bool:
    return place.startswith(_STANDARD_LIBRARY) or "-packages" + os.sep in place


class _Process:
    def __init__(self, scope: Scope) -> None:
        self.scope = scope
        self.module_count = 0
        self.exit_functions = 0
        self.random_memory: Any = None
        self.shared: set[str] = set()
        self.libraries: list[str] = []


_HOST: Final = Scope(False)
_process: Final = _Process(_HOST)


def current_scope() -> Scope:
    return _process.scope


def _seed_new_library(name: str) -> None:
    _process.scope._seed_library(name)


@contextmanager
def scopes_in_use() -> Iterator[None]:
    """Afterwards the process has its own path, modules and generators again.

    It has only one of each, so another thread waits here until then.
    """
    with _IN_USE:
        _HOST._seed = int.from_bytes(os.urandom(4), "big")
        watcher = ImportWatcher(_seed_new_library)
        _SYS.meta_path.insert(0, watcher)
        try:
            yield
        finally:
            _SYS.meta_path.remove(watcher)
            _HOST.enter()
