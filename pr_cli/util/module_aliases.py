"""Entries in `sys.modules` for modules that are not where their names say.

A pickle names the module of each class in it, and the `Game`s that release 1.0.0 pickled name
`pr_cli.game`, `pr_cli.rules` and `pr_cli.notation`, which are in `pr_cli.api`. And in a checkout
the shipped bots, `pr_cli.bots`, lie beside the package and not inside it.
"""

import sys
from importlib import import_module
from pathlib import Path
from types import ModuleType

_PACKAGE = Path(__file__).parents[1]


class _ApiAlias(ModuleType):
    """A module `pr_cli.NAME` that stands for `pr_cli.api.NAME`, and imports that on first use."""

    def __getattr__(self, name: str) -> object:
        if name.startswith("__"):  # tools that look through `sys.modules` ask for `__file__`
            raise AttributeError(name)
        return getattr(import_module(self.__name__.replace("pr_cli.", "pr_cli.api.")), name)


def register_aliases() -> None:
    """Add to `sys.modules` the names that old pickles use, and in a checkout `pr_cli.bots`."""
    for name in ("pr_cli.game", "pr_cli.notation", "pr_cli.rules"):
        sys.modules[name] = _ApiAlias(name)
    if not (_PACKAGE / "bots").is_dir():
        bots = sys.modules["pr_cli.bots"] = ModuleType("pr_cli.bots")
        bots.__path__ = [str(_PACKAGE.with_name("bots"))]
