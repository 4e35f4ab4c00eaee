"""Python looks in the current folder first, so there a checkout hides the installed build."""

import os
import sys
from importlib.machinery import EXTENSION_SUFFIXES
from pathlib import Path

_ROOT = Path(__file__).parents[2]


def hides_a_build() -> bool:
    """Whether this is a checkout's source, run by accident in place of a compiled install.

    With `-P`, as our own child processes have it, or with the checkout on PYTHONPATH, it is meant.
    """
    if sys.flags.safe_path or not (_ROOT / "setup.py").exists() or _has_build(_ROOT):
        return False
    named = filter(None, os.environ.get("PYTHONPATH", "").split(os.pathsep))
    if _ROOT.resolve() in [Path(folder).resolve() for folder in named]:
        return False
    return any(_has_build(Path(folder)) for folder in sys.path)


def mention_hidden_build() -> None:
    if hides_a_build() and sys.stderr:
        print(
            f"note: the core is slow here, since the source in {_ROOT} hides the compiled build; "
            "start Python in another folder, or with -P",
            file=sys.stderr,
        )


def _has_build(folder: Path) -> bool:
    modules = (folder / "pr_cli" / "core" / f"bits{suffix}" for suffix in EXTENSION_SUFFIXES)
    return any(map(os.path.exists, modules))
