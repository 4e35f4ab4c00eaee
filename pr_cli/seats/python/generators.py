"""Seeding the global random generators for a bot: `random`'s, NumPy's and PyTorch's.

A game has to repeat from its seed even if a bot uses one of these. We never import a library for
this: one that is imported already is seeded at once, and any other as soon as a bot imports it.
"""

import sys
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from importlib.machinery import ModuleSpec, PathFinder
from types import ModuleType
from typing import Any, ClassVar, NamedTuple

from pr_cli.core.rng import MAX_SEED

_SEED_OFFSET = MAX_SEED + 1  # added to a bot's seed, so that `random` differs from `view.rng`


class Library(NamedTuple):
    """The functions that seed, read and set a module's generator. Each takes the module first."""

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
    LIBRARIES[name].seed(sys.modules[name], seed + _SEED_OFFSET)


def seed_generators(seed: int) -> None:
    """Seed all the generators that are imported, for the bot whose own seed is `seed`."""
    for name in filter(sys.modules.get, LIBRARIES):
        seed_library(name, seed)


class OwnGenerators:
    """A context manager that gives bots their own states of the global generators.

    The first `with` block starts the generators from `seed`, and each later block goes on where the
    last one stopped. Between the blocks, the generators have the caller's states, undisturbed.
    """

    libraries: ClassVar[Mapping[str, Library]] = LIBRARIES

    def __init__(self, seed: int) -> None:
        self._seed = seed
        self._set_aside: dict[str, object] = {}  # the states not in use now, by library

    def __enter__(self) -> None:
        self._swap()
        sys.meta_path.insert(0, watcher := ImportWatcher(self._take_over))
        self._watcher = watcher

    def __exit__(self, *_error: object) -> None:
        sys.meta_path.remove(vars(self).pop("_watcher"))
        self._swap()

    def reseed(self, seed: int) -> None:
        """Seed the generators, inside a `with`, for the bot whose own seed is `seed`."""
        self._seed = seed + _SEED_OFFSET
        seed_generators(seed)

    def _swap(self) -> None:
        """Exchange the state of each imported generator with the state that is set aside for it."""
        for name in filter(sys.modules.get, self.libraries):
            if name in self._set_aside:
                library, module = self.libraries[name], sys.modules[name]
                state, self._set_aside[name] = self._set_aside[name], library.get_state(module)
                library.set_state(module, state)
            else:
                self._take_over(name)

    def _take_over(self, name: str) -> None:
        """Set aside the caller's state of the library `name`, and seed it for the bots."""
        library, module = self.libraries[name], sys.modules[name]
        self._set_aside[name] = library.get_state(module)
        library.seed(module, self._seed)


class ImportWatcher:
    """A `sys.meta_path` finder that calls `report(name)` once one of `LIBRARIES` is imported."""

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
