"""The global random generators: `random`'s, and NumPy's and PyTorch's if they are imported."""

import sys
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from importlib.machinery import ModuleSpec, PathFinder
from types import ModuleType
from typing import Any, ClassVar, NamedTuple

from pr_cli.core.rng import MAX_SEED

_PAST_BOTS_SEEDS = MAX_SEED + 1  # so that `random` and `view.rng` draw different numbers


class Library(NamedTuple):
    """How to seed, read and set the generator of a module."""

    seed: Callable[[Any, int], object]
    get_state: Callable[[Any], object]
    set_state: Callable[[Any, Any], object]


def _set_numpy_state(module: Any, state: object) -> None:
    with suppress(ValueError):  # a bot has put in a generator of another kind
        module.set_state(state)


LIBRARIES = {
    "random": Library(
        lambda module, seed: module.seed(seed),
        lambda module: module.getstate(),
        lambda module, state: module.setstate(state),
    ),
    "numpy.random": Library(
        lambda module, seed: module.seed(seed % 2**32),
        lambda module: module.get_state(legacy=False),
        _set_numpy_state,
    ),
    "torch": Library(
        lambda module, seed: module.default_generator.manual_seed(seed),
        lambda module: module.default_generator.get_state(),
        lambda module, state: module.default_generator.set_state(state),
    ),
}


def seed_library(name: str, seed: int) -> None:
    """Seed the generator of the module `name` for the bot whose own seed is `seed`."""
    LIBRARIES[name].seed(sys.modules[name], seed + _PAST_BOTS_SEEDS)


def seed_generators(seed: int) -> None:
    """Seed all the generators that are imported, for the bot whose own seed is `seed`."""
    for name in filter(sys.modules.get, LIBRARIES):
        seed_library(name, seed)


class OwnGenerators:
    """Inside each `with`, the global generators go on from a seed. The caller's are left alone."""

    libraries: ClassVar[Mapping[str, Library]] = LIBRARIES

    def __init__(self, seed: int) -> None:
        self._seed = seed
        self._set_aside: dict[str, object] = {}  # our states, or inside a `with` the caller's

    def __enter__(self) -> None:
        self._swap()
        sys.meta_path.insert(0, watcher := ImportWatcher(self._take_over))
        self._watcher = watcher

    def __exit__(self, *_error: object) -> None:
        sys.meta_path.remove(vars(self).pop("_watcher"))
        self._swap()

    def reseed(self, seed: int) -> None:
        """Seed the generators, inside a `with`, for the bot whose own seed is `seed`."""
        self._seed = seed + _PAST_BOTS_SEEDS
        seed_generators(seed)

    def _swap(self) -> None:
        for name in filter(sys.modules.get, self.libraries):
            if name in self._set_aside:
                library, module = self.libraries[name], sys.modules[name]
                state, self._set_aside[name] = self._set_aside[name], library.get_state(module)
                library.set_state(module, state)
            else:
                self._take_over(name)

    def _take_over(self, name: str) -> None:
        library, module = self.libraries[name], sys.modules[name]
        self._set_aside[name] = library.get_state(module)
        library.seed(module, self._seed)


class ImportWatcher:
    """A finder for `sys.meta_path`, which reports each of the libraries once it is imported."""

    def __init__(self, report: Callable[[str], None]) -> None:
        self._report = report

    def find_spec(
        self, name: str, path: Sequence[str] | None, _target: ModuleType | None = None
    ) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, path) if name in LIBRARIES else None
        if spec and spec.loader:
            run = spec.loader.exec_module

            def run_and_report(module: ModuleType) -> None:
                run(module)
                self._report(name)

            setattr(spec.loader, "exec_module", run_and_report)  # noqa: B010 (it is a method)
        return spec
