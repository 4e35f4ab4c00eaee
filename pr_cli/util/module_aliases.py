"""Modules that are not where their names say: those in users' pickles, and the shipped bots."""

import sys
from importlib import import_module
from pathlib import Path
from types import ModuleType

_PACKAGE = Path(__file__).parents[1]
# A pickle holds the module and the name of each class in it. No entry may ever be removed.
_MOVED = {
    "errors": "util.errors",
    "game": "api.game",
    "logs.public": "logs.public_api",
    "notation": "api.notation",
    "outcome": "api.outcome",
    "records": "api.view_parts",
    "rules": "api.rules",
}
_RENAMED = {("records", "Event"): "PastMove"}


class _OldModule(ModuleType):
    """It imports nothing until a pickle asks for a name."""

    def __getattr__(self, name: str) -> object:
        if name.startswith("__"):  # tools that look through `sys.modules` ask for `__file__`
            raise AttributeError(name)
        old = self.__name__.removeprefix("pr_cli.")
        return getattr(import_module(f"pr_cli.{_MOVED[old]}"), _RENAMED.get((old, name), name))


def register_aliases() -> None:
    for old in _MOVED:
        sys.modules[f"pr_cli.{old}"] = _OldModule(f"pr_cli.{old}")
    if not (_PACKAGE / "bots").is_dir():  # in a checkout they lie beside the package
        bots = sys.modules["pr_cli.bots"] = ModuleType("pr_cli.bots")
        bots.__path__ = [str(_PACKAGE.with_name("bots"))]
