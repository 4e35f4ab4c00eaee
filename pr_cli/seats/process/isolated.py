"""A Python bot in a process of its own. `isolated_child.py` is the other end."""

import json
import signal
import sys
from importlib import import_module
from operator import attrgetter

from pr_cli.api.game import Game, View, view_with_chips
from pr_cli.api.position.writer import write_position
from pr_cli.api.seeds import bot_seed
from pr_cli.seats.base import Fault
from pr_cli.seats.process.seat import ExternalSeat
from pr_cli.seats.protocol import Message, SeatMessages
from pr_cli.seats.python.tracebacks import stack_in_dump
from pr_cli.seats.spec import SeatSpec
from pr_cli.util.errors import InputError

# The child is given our import path, so that it runs the very pr_cli that we are.
_CHILD = (
    "import sys; sys.path[:] = sys.argv[1:]; "
    "from pr_cli.seats.process.isolated_child import serve; serve()"
)


def can_isolate(spec: SeatSpec) -> bool:
    """A function can be only if another process can import it by name."""
    if spec.function is None:
        return True
    module, _, name = spec.target.partition(":")
    try:
        found = attrgetter(name)(import_module(module))
    except (AttributeError, ImportError):
        return False
    return found is spec.function and module not in ("__main__", "__mp_main__")


class IsolatedSeat(ExternalSeat):
    """It is sent what its view holds and no more: no order of the stack, and no game's seed."""

    def __init__(self, spec: SeatSpec, move_time: float) -> None:
        super().__init__([sys.executable, "-P", "-u", "-c", _CHILD, *sys.path], move_time)
        self._spec = spec

    def load(self) -> None:
        try:
            answer = self._load()
        except Fault as fault:  # its stderr has just been shown
            raise InputError(f"cannot load {self._spec.spec}: {fault.summary}") from None
        if "refusal" in answer:
            raise InputError(answer["refusal"])

    def start(self, game: Game, seat: int) -> None:
        if self._running is None:
            self.launch()
            if refusal := self._load().get("refusal"):
                raise Fault("error", refusal)
        self._process.forget_stderr()
        self._messages = SeatMessages(game, seat)
        self._call({"type": "start", "seed": bot_seed(game.seed, seat)}, starting=True)

    def decide(self, view: View) -> object:
        state = view_with_chips(view)  # for `sample()`; the view hides them again
        question = {
            "type": "decide",
            "position": write_position(state, with_stack=False),
            "switches_in_a_row": state.switches_in_a_row,
            "history": self._messages.news(view),
        }
        return self._call(question)

    def _load(self) -> Message:
        spec = self._spec
        kind = "module" if spec.function else spec.kind
        fields = [spec.name, spec.spec, kind, spec.target, spec.parameters]
        return self._call({"type": "load", "spec": fields}, starting=True)

    def _call(self, message: Message, starting: bool = False) -> Message:
        answer: Message = json.loads(self._ask(message, starting))
        if "fault" in answer:
            raise Fault(*answer["fault"])
        return answer

    def _why_silent(self) -> str:
        stack = stack_in_dump(self._process.end_with(signal.SIGUSR1))
        return f"; it was at\n{stack}" if stack else ""
