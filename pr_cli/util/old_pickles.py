"""Loading the pickles of an attrs class that has gained fields since they were made."""

from collections.abc import Callable
from typing import Any, TypeVar

_Class = TypeVar("_Class", bound=type[Any])


def unpickled_with(**missing: object) -> Callable[[_Class], _Class]:
    """A class decorator, to go above attrs' own: the values for fields that a pickle lacks."""

    def decorate(cls: _Class) -> _Class:
        restore = cls.__setstate__
        cls.__setstate__ = lambda self, state: restore(self, missing | state)
        return cls

    return decorate
