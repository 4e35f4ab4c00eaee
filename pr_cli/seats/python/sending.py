"""Pickling a bot that exists only in the caller's process, so that a worker can run it."""

import os
import pickle
import sys
import threading
from functools import cache
from io import BytesIO
from pathlib import Path
from types import ModuleType

import attrs

from pr_cli.seats.loading.spec import SeatSpec
from pr_cli.seats.python.importing import named_in, with_on_result

_CACHED_FUNCTION = type(cache(len))
_STANDARD_LIBRARY = f"{Path(os.__file__).parent}{os.sep}"
_registry_lock = threading.Lock()  # guards cloudpickle's global list of modules to pickle by value


def lives_here(spec: SeatSpec) -> bool:
    """Return whether the bot of `spec` is one that no other process could import.

    That is a function or class that the caller passed in, or a name in the caller's main script.
    """
    return spec.pickled is None and (
        spec.function is not None or spec.target.startswith("__main__:")
    )


def for_another_process(spec: SeatSpec) -> SeatSpec | None:
    """Return `spec` in a form that another process can load, or None if it cannot be pickled.

    Code from the caller's own modules is pickled by value and not by name, since the caller may
    have changed those modules since their import.
    """
    if not lives_here(spec):
        return spec
    try:
        script = sys.modules["__main__"]
        bot = (
            named_in(script, spec.target)
            if spec.function is None
            else with_on_result(spec.function)
        )
        return attrs.evolve(spec, function=None, pickled=_pickled(bot))
    except Exception:  # pickling runs the objects' own code, which may raise anything
        return None


def has_a_name(spec: SeatSpec) -> bool:
    """Return whether plain `pickle` can pickle the function of `spec`, which it does by name.

    It cannot for a closure or a lambda. A spec with no function passes.
    """
    try:
        pickle.dumps(spec.function)
    except Exception:  # pickling may raise anything
        return False
    return True


def _is_callers_own(module: object) -> bool:
    """Return whether `module` is the caller's own source, and not a library or pr-cli."""
    if not isinstance(module, ModuleType):
        return False
    file, name = str(vars(module).get("__file__")), module.__name__
    is_installed = file.startswith(_STANDARD_LIBRARY) or f"-packages{os.sep}" in file
    is_source = file.endswith(".py") and not is_installed
    return name == "__main__" or (is_source and name.partition(".")[0] != "pr_cli")


def _pickled(bot: object) -> bytes:
    """Return `bot` pickled, with the code and variables that it uses from the caller's modules."""
    import cloudpickle

    class Pickler(cloudpickle.Pickler):  # type: ignore[misc]
        def reducer_override(self, thing: object) -> object:
            if isinstance(thing, _CACHED_FUNCTION) and thing.__module__ == "__main__":
                raise pickle.PicklingError("it would go by name, and a worker has no script")
            return super().reducer_override(thing)

    with _registry_lock:
        known = cloudpickle.list_registry_pickle_by_value()
        own = [
            module
            for name, module in list(sys.modules.items())
            if _is_callers_own(module) and name == module.__name__ and name not in known
        ]
        try:
            for module in own:
                cloudpickle.register_pickle_by_value(module)
            Pickler(sent := BytesIO()).dump(bot)
            return sent.getvalue()
        finally:
            for module in own:
                cloudpickle.unregister_pickle_by_value(module)
