"""A Python bot, from its seat's spelling to a function that answers a view."""

import inspect
from collections.abc import Callable, Iterator
from contextlib import chdir, contextmanager, nullcontext
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from pr_cli.seats.base import Choose
from pr_cli.seats.python.importing import folder_of, import_bot
from pr_cli.seats.python.tracebacks import error_summary
from pr_cli.seats.spec import SeatSpec
from pr_cli.util.errors import InputError
from pr_cli.util.spelling import quoted, suggestion

_T = TypeVar("_T")
_KEYWORD_KINDS = (inspect.Parameter.POSITIONAL_OR_KEYWORD, inspect.Parameter.KEYWORD_ONLY)


class BotCode:
    """A bot's code, imported and checked. An InputError says why it cannot play."""

    def __init__(self, spec: SeatSpec, copy: int = 0) -> None:
        """`copy` counts the other seats that have loaded the same file into this process."""
        self._spec = spec
        self._workplace: Path | None = None  # the folder that it changed to as it loaded
        with self._loading():
            source = import_bot(spec, copy)
        self._code = self._entry_point(source)
        if spec.parameters or spec.kind != "shipped":
            self._check_parameters()
        if spec.parameters:
            with self._loading():
                self.new_bot()  # so that it may refuse their values before any game

    def new_bot(self) -> Choose:
        """The bot for one game."""
        folder = folder_of(self._spec.target) if self._spec.kind == "file" else None
        contested = folder if folder and folder.contested() else None
        if not (contested or self._workplace):
            return self._make()

        def at_home(call: Callable[..., _T], *arguments: object) -> _T:
            """The bot finds its own neighbours and working folder, whatever the others' are."""
            if contested:
                contested.bring_forward()
            with chdir(self._workplace) if self._workplace else nullcontext():
                return call(*arguments)

        return partial(at_home, at_home(self._make))

    def _make(self) -> Choose:
        parameters = self._spec.parameters
        if isinstance(self._code, type):
            choose: Choose = self._code(**parameters).choose
            return choose
        return partial(self._code, **parameters) if parameters else self._code

    def _refusal(self, reason: str) -> InputError:
        return InputError(f"cannot load {self._spec.spec}: {reason}")

    @contextmanager
    def _loading(self) -> Iterator[None]:
        ours = Path.cwd()
        try:
            with chdir(ours):
                yield
                if Path.cwd() != ours:
                    self._workplace = Path.cwd()
        except KeyboardInterrupt:
            raise
        except BaseException as error:
            raise self._refusal(error_summary(error)) from error

    def _entry_point(self, source: object) -> Callable[..., Any]:
        if inspect.ismodule(source):
            source = getattr(source, "Bot", None) or getattr(source, "choose", None)
        code = source if isinstance(source, type) else getattr(source, "choose", source)
        if not callable(code) or (isinstance(code, type) and not hasattr(code, "choose")):
            raise self._refusal("it has no function choose(view), nor a class Bot with that method")
        return code

    def _check_parameters(self) -> None:
        try:
            taken = list(inspect.signature(self._code).parameters.values())
        except ValueError:  # compiled code may not say what it takes
            return
        if not isinstance(self._code, type):
            if not taken or taken[0].name == "self":
                raise self._refusal("its function must take the view first: def choose(view)")
            del taken[0]
        given = self._spec.parameters
        named = {each.name: each for each in taken if each.kind in _KEYWORD_KINDS}
        takes_any = any(each.kind is each.VAR_KEYWORD for each in taken)
        for key in given:
            if key not in named and not takes_any:
                hint = suggestion(key, named) or f" (it takes {', '.join(named) or 'none'})"
                raise self._refusal(f"unknown parameter {quoted(key)}{hint}")
        for key, parameter in named.items():
            if key not in given and parameter.default is parameter.empty:
                raise self._refusal(f"it needs a parameter, as in @{key}=VALUE")
