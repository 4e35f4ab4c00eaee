"""A note for those who run the slow source of a checkout by accident.

Python looks for a package in the current folder first. So in a checkout it imports the source,
which is interpreted, even though a compiled build is installed.
"""

import os
import sys
from importlib.machinery import EXTENSION_SUFFIXES
from pathlib import Path

_ROOT = Path(__file__).parents[2]


def hides_a_build() -> bool:
    """Return whether a checkout's source is running by accident, in place of a compiled install.

    It is no accident with the checkout on PYTHONPATH, or with `-P`, which our child processes use.
    """
    if sys.flags.safe_path or not (_ROOT / "setup.py").exists() or _has_build(_ROOT):
        return False
    named = filter(None, os.environ.get("PYTHONPATH", "").split(os.pathsep))
    if _ROOT.resolve() in [Path(folder).resolve() for folder in named]:
        return False
    return any(_has_build(Path(folder)) for folder in sys.path)


def mention_hidden_build() -> None:
    """Print a note on stderr if the source hides a compiled build."""
    if hides_a_build() and sys.stderr:
        print(
            f"note: the core is slow here, since the source in {_ROOT} hides the compiled build; "
            "start Python in another folder, or with -P",
            file=sys.stderr,
        )


def _has_build(folder: Path) -> bool:
    """Return whether `folder` holds a `pr_cli` package whose core is compiled."""
    modules = (folder / "pr_cli" / "core" / f"bits{suffix}" for suffix in EXTENSION_SUFFIXES)
    return any(map(os.path.exists, modules))
