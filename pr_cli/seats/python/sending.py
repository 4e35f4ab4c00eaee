"""Sending a bot that lives in the caller's process to another process."""

import pickle
import sys
import threading
from functools import cache
from io import BytesIO
from pathlib import Path
from types import ModuleType

import attrs

from pr_cli.seats.code_hash import with_imports
from pr_cli.seats.python.importing import with_on_result
from pr_cli.seats.python.scope import is_installed
from pr_cli.seats.spec import SeatSpec

_CACHED_FUNCTION = type(cache(len))
_registry = threading.Lock()  # cloudpickle has one for the whole process


def for_another_process(spec: SeatSpec) -> SeatSpec | None:
    """The seat as another process can load it, or None if it holds what cannot be pickled.

    The caller's own modules go by value, since it may have changed them since their import.
    """
    bot = spec.function and with_on_result(spec.function)
    if spec.kind == "module" and spec.pickled is None:
        module = sys.modules.get(spec.target.partition(":")[0])
        bot = module if _is_callers_own(module) else None
    if bot is None:
        return spec
    try:
        return attrs.evolve(spec, function=None, pickled=_pickled(bot))
    except Exception:  # pickling runs the objects' own code
        return None


def has_a_name(spec: SeatSpec) -> bool:
    """Whether plain `pickle` could find its function, as it cannot a lambda or a closure."""
    try:
        pickle.dumps(spec.function)
    except Exception:  # as above
        return False
    return True


def shares_a_module(spec: SeatSpec) -> bool:
    """Whether a bot's file imports a module that the caller has imported, and may have changed."""
    if spec.kind != "file" or spec.folder:
        return False
    bot = Path(spec.target)
    ours = {
        Path(str(module.__file__)).resolve()
        for name, module in list(sys.modules.items())
        if name != "__main__" and _is_callers_own(module) and getattr(module, "__file__", None)
    }
    return bool(ours) and any(
        file.resolve() in ours for file in with_imports([bot], bot.parent)[1:]
    )


def _is_callers_own(module: object) -> bool:
    if not isinstance(module, ModuleType):
        return False
    file, name = vars(module).get("__file__"), module.__name__
    is_source = isinstance(file, str) and file.endswith(".py") and not is_installed(file)
    return name == "__main__" or (is_source and name.partition(".")[0] != "pr_cli")


def _pickled(bot: object) -> bytes:
    import cloudpickle

    class Pickler(cloudpickle.Pickler):  # type: ignore[misc]
        def reducer_override(self, thing: object) -> object:
            if isinstance(thing, _CACHED_FUNCTION) and thing.__module__ == "__main__":
                raise pickle.PicklingError("it would go by name, and a worker has no script")
            return super().reducer_override(thing)

    with _registry:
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
