"""Loading a Python bot: from its `SeatSpec` to a function that answers a view."""

import inspect
from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager, nullcontext
from functools import partial
from typing import Any, NamedTuple

from pr_cli.seats.base import Choose, Signature
from pr_cli.seats.loading.file_trace import reading
from pr_cli.seats.loading.spec import SET_PER_GAME, SeatSpec
from pr_cli.seats.python.importing import ClashError, Modules, import_bot
from pr_cli.seats.python.tracebacks import error_summary
from pr_cli.util.errors import InputError
from pr_cli.util.spelling import quoted, suggestion

_KEYWORD_KINDS = (inspect.Parameter.POSITIONAL_OR_KEYWORD, inspect.Parameter.KEYWORD_ONLY)
_PLAIN_TYPES = (int, float, str, bool, type(None))


class Bot(NamedTuple):
    """A bot's functions, for one game."""

    choose: Choose
    on_result: Callable[[dict[str, Any]], object] | None


class BotCode:
    """A bot's code, imported and checked, from which `new_bot` makes a bot for each game."""

    def __init__(self, spec: SeatSpec, modules: Modules | None = None, copy: int = 0) -> None:
        """Import the bot of `spec`, or raise InputError if it cannot play.

        `modules` and `copy` are as for `import_bot`.
        """
        self._spec = spec
        self._is_seated = modules is not None  # only a seated bot's data files go into a log
        self.files_read: set[str] = set()  # by the bot, while it was imported or constructed
        with self._loading(), self._tracing():
            source = import_bot(spec, modules, copy)
        self._code = self._entry_point(source)
        self._owner = getattr(source, "__self__", source)  # where to look for `on_result`
        if spec.parameters or spec.kind != "shipped":
            self._check_parameters()
        if spec.parameters and SET_PER_GAME not in spec.parameters.values():
            with self._loading():
                self.new_bot()  # so that it may refuse their values before any game

    @property
    def global_names(self) -> dict[str, Any]:
        """Return the global variables of the bot's `choose`."""
        choose = getattr(self._code, "choose", None) or getattr(self._code, "func", self._code)
        names: dict[str, Any] = getattr(choose, "__globals__", {})
        return names

    def signature(self) -> Signature:
        """Return the defaults of the bot's parameters, and which of them have none."""
        named = [each for each in self._parameters_taken() if each.kind in _KEYWORD_KINDS]
        return Signature(
            {each.name: each.default for each in named if type(each.default) in _PLAIN_TYPES},
            [each.name for each in named if each.default is each.empty],
        )

    def new_bot(self, parameters: Mapping[str, Any] | None = None) -> Bot:
        """Return the bot for one game. If the code is a class, that is a new instance of it.

        The bot gets the parameters of its spec, with `parameters` added or put in their place.
        """
        parameters = {**self._spec.parameters, **(parameters or {})}
        on_result = getattr(self._owner, "on_result", None)
        if isinstance(self._code, type):
            with self._tracing():
                bot = self._code(**parameters)
            return Bot(bot.choose, getattr(bot, "on_result", on_result))
        return Bot(partial(self._code, **parameters) if parameters else self._code, on_result)

    def _tracing(self) -> AbstractContextManager[None]:
        """Return a context in which the files that a seated bot reads are added to `files_read`."""
        return reading(self._spec, self.files_read) if self._is_seated else nullcontext()

    def _refusal(self, reason: str) -> InputError:
        return InputError(f"cannot load {self._spec.spec}: {reason}")

    @contextmanager
    def _loading(self) -> Iterator[None]:
        """Turn whatever the bot's code raises in the block, except Ctrl-C, into an InputError."""
        try:
            yield
        except ClashError as clash:
            raise self._refusal(str(clash)) from None
        except KeyboardInterrupt:
            raise
        except BaseException as error:
            raise self._refusal(error_summary(error)) from error

    def _entry_point(self, source: object) -> Callable[..., Any]:
        """Return the bot's class or its `choose` function, from the imported object `source`."""
        if inspect.ismodule(source):
            source = getattr(source, "Bot", None) or getattr(source, "choose", None)
        code = source if isinstance(source, type) else getattr(source, "choose", source)
        if not callable(code) or (isinstance(code, type) and not hasattr(code, "choose")):
            raise self._refusal("it has no function choose(view), nor a class Bot with that method")
        return code

    def _parameters_taken(self) -> list[inspect.Parameter]:
        """Return the parameters that the bot takes besides the view.

        Raise InputError if the bot is a function that does not take the view first.
        """
        try:
            taken = list(inspect.signature(self._code).parameters.values())
        except ValueError:  # Compiled code may not say what it takes, so it may take anything.
            return [inspect.Parameter("parameters", inspect.Parameter.VAR_KEYWORD)]
        if not isinstance(self._code, type):
            if not taken or taken[0].name == "self":
                raise self._refusal("its function must take the view first: def choose(view)")
            del taken[0]
        return taken

    def _check_parameters(self) -> None:
        """Raise InputError unless the bot's signature fits the view and the spec's parameters."""
        taken, given = self._parameters_taken(), self._spec.parameters
        named = {each.name: each for each in taken if each.kind in _KEYWORD_KINDS}
        takes_any = any(each.kind is each.VAR_KEYWORD for each in taken)
        for key in given:
            if key not in named and not takes_any:
                hint = suggestion(key, named) or f" (it takes {', '.join(named) or 'none'})"
                raise self._refusal(f"unknown parameter {quoted(key)}{hint}")
        for key, parameter in named.items():
            if key not in given and parameter.default is parameter.empty:
                raise self._refusal(f"it needs a parameter, as in @{key}=VALUE")
