"""A Python bot, from its seat's spelling to a function that answers a view."""

import inspect
import re
from collections.abc import Callable, Iterator
from contextlib import chdir, contextmanager, nullcontext
from copy import copy
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from pr_cli.seats.base import Choose
from pr_cli.seats.python.importing import folder_of, import_bot
from pr_cli.seats.python.open_files import keep_files_from_collector
from pr_cli.seats.python.scope import Scope
from pr_cli.seats.python.tracebacks import error_summary
from pr_cli.seats.spec import SeatSpec
from pr_cli.util.errors import InputError
from pr_cli.util.spelling import quoted, suggestion

_T = TypeVar("_T")
_KEYWORD_KINDS = (inspect.Parameter.POSITIONAL_OR_KEYWORD, inspect.Parameter.KEYWORD_ONLY)


class Bot(NamedTuple):
    """A bot's functions, for one game."""

    choose: Choose
    on_result: Callable[[dict[str, Any]], object] | None


class BotCode:
    """A bot's code, imported and checked. An InputError says why it cannot play."""

    def __init__(self, spec: SeatSpec, copy: int = 0) -> None:
        """`copy` counts the other seats that have loaded the same file into this process."""
        self._spec = spec
        self._workplace: Path | None = None  # the folder that it changed to as it loaded
        with self._loading():
            source = import_bot(spec, copy)
        self._code = self._entry_point(source)
        self._owner = getattr(source, "__self__", source)  # what a function's `on_result` is in
        if spec.parameters or spec.kind != "shipped":
            self._check_parameters()
        if spec.parameters:
            with self._loading():
                self.new_bot()  # so that it may refuse their values before any game

    def new_bot(self) -> Bot:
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

        choose, on_result = at_home(self._make)
        return Bot(partial(at_home, choose), on_result and partial(at_home, on_result))

    def _make(self) -> Bot:
        parameters = self._spec.parameters
        on_result = getattr(self._owner, "on_result", None)
        if isinstance(self._code, type):
            bot = self._code(**parameters)
            keep_files_from_collector(bot)
            return Bot(bot.choose, getattr(bot, "on_result", on_result))
        return Bot(partial(self._code, **parameters) if parameters else self._code, on_result)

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


def scope_for(spec: SeatSpec) -> Scope:
    """A function that lives in this process shares its imports with whoever seated it."""
    package = re.split("[.:]", spec.target)[0] if spec.kind == "module" else ""
    return Scope(spec.function is None, package)


def result_for(seat: int, result: dict[str, Any]) -> dict[str, Any]:
    """What `on_result` is given: a copy of the log's `result` line, with the bot's seat."""
    return {"seat": seat, **{key: copy(value) for key, value in result.items() if key != "type"}}
