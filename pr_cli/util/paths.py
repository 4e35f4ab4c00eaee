"""Paths as users type them."""

import os
from pathlib import Path


def expanded(path: str | Path) -> Path:
    """Return `path` with a leading `~` expanded as a shell would.

    A name such as `~draft.py` stays as it is, where `Path.expanduser` would raise an error.
    """
    return Path(os.path.expanduser(path))  # noqa: PTH111
