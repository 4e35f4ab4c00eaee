"""The global random generators: `random`'s, and NumPy's and PyTorch's if they are imported."""

import random
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache, lru_cache
from importlib.machinery import ModuleSpec, PathFinder
from types import ModuleType
from typing import Any, NamedTuple

# The instance whose methods are the functions of `random`.
GLOBAL_RANDOM: Any = getattr(random.seed, "__self__")  # noqa: B009 (the stubs do not know)


class Library(NamedTuple):
    """How to seed, read and set the generator of a module."""

    seed: Callable[[Any, int], object]
    get_state: Callable[[Any], object]
    set_state: Callable[[Any, Any], object]


def _set_numpy_state(module: Any, state: object) -> None:
    with suppress(ValueError):  # a bot has put in a generator of another kind
        module.set_state(state)


LIBRARIES = {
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


@cache
def state_in_memory() -> memoryview | None:
    """The bytes that hold `random`'s state, or None if this Python lays it out otherwise.

    Seats take turns every few microseconds. Copying these bytes takes a fiftieth of the time of
    `getstate` and `setstate`.
    """
    import ctypes

    *words, index = GLOBAL_RANDOM.getstate()[1]
    expected = bytes((ctypes.c_uint32 * (1 + len(words)))(index, *words))
    start = object.__basicsize__
    if sys.implementation.name != "cpython" or random.Random.__basicsize__ < start + len(expected):
        return None
    memory = (ctypes.c_ubyte * len(expected)).from_address(id(GLOBAL_RANDOM) + start)
    return memoryview(memory).cast("B") if bytes(memory) == expected else None


def seed_random(seed: int) -> None:
    """Seeding is slow, and the games of a deal come with the same seeds."""
    if (memory := state_in_memory()) is None:
        GLOBAL_RANDOM.seed(seed)
    else:
        memory[:] = _seeded_state(seed)
        GLOBAL_RANDOM.gauss_next = None


@lru_cache(8)
def _seeded_state(seed: int) -> bytes:
    GLOBAL_RANDOM.seed(seed)
    return bytes(state_in_memory() or b"")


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
