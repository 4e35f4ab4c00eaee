"""A Python bot, from its seat's spelling to a function that answers a view."""

import inspect
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import chdir, contextmanager, nullcontext
from functools import cache, partial
from itertools import pairwise
from os import PathLike
from pathlib import Path
from typing import Any, TypeVar

from pr_cli.core.state import State
from pr_cli.errors import InputError
from pr_cli.game import code_of
from pr_cli.notation import IllegalMove, Move
from pr_cli.position.writer import player_of
from pr_cli.seats.shorthands import NOTHING_TO_KEEP, Choose, make, moves_in
from pr_cli.seats.sources import folder_of, import_bot
from pr_cli.seats.spec import SHIPPED, SeatSpec, parse_seat, shipped
from pr_cli.seats.tracebacks import last_words
from pr_cli.spelling import quoted, suggestion
from pr_cli.view import View, state_behind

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
            raise self._refusal(last_words(error)) from error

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


@cache
def _greedy() -> Choose:
    return BotCode(shipped("greedy")).new_bot()


def greedy(view: View) -> object:
    """What `auto` asks. It is loaded when it is first needed."""
    return _greedy()(view)


def _moment(state: State) -> object:
    """Enough to tell apart the decisions that one reply covers from all others."""
    return state.round, state.taken_count, state.seat, state.step, player_of(state.player, True)


class LoadedBot:
    """A bot that answers with one plain move at a time. Load one for each seat and game."""

    def __init__(self, choose: Choose) -> None:
        self._choose = choose
        self._plan: deque[tuple[object, Move]] = deque()  # the rest of the last reply

    def choose(self, view: View) -> Move:
        """A legal move or switch. IllegalMove says why if the bot answers with none."""
        state = state_behind(view)
        if view.decision is None:
            raise ValueError(f"seat {view.seat} has nothing to decide in this view")
        if self._plan:
            moment, move = self._plan.popleft()
            if moment == _moment(state) and (move in view.legal or move in view.switches):
                return move
            self._plan.clear()
        moves = self._ask(view) or self._ask(view)
        if not moves:
            raise IllegalMove(NOTHING_TO_KEEP)
        if len(moves) > 1:
            self._remember(state.copy(), moves)
        return moves[0]

    def _ask(self, view: View) -> list[Move]:
        return moves_in(state_behind(view), self._choose(view), greedy)[0]

    def _remember(self, trial: State, moves: list[Move]) -> None:
        for made, following in pairwise(moves):
            make(trial, code_of(made))
            self._plan.append((_moment(trial), following))


def load_bot(spec: str | PathLike[str] | Callable[..., object]) -> LoadedBot:
    """A Python bot by its seat's spelling, such as "greedy", "bot.py" or "search@playouts=50".

    A ValueError says why if it cannot be loaded. No file can stand in for a shipped bot's name.
    """
    seat = shipped(spec) if isinstance(spec, str) and spec in SHIPPED else parse_seat(spec)
    if seat.kind in ("human", "pipe", "cmd"):
        raise InputError(f"load_bot takes a Python bot, which {quoted(seat.spec)} is not")
    return LoadedBot(BotCode(seat).new_bot())
