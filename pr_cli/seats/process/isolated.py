"""A Python bot in a process of its own. `isolated_child.py` is the other end."""

import json
import signal
from typing import Any

from pr_cli.api.game import Game, View, view_with_chips
from pr_cli.api.position.writer import write_position
from pr_cli.api.seeds import bot_seed
from pr_cli.seats.base import Fault, LoadError
from pr_cli.seats.conditions import Conditions
from pr_cli.seats.process.seat import ExternalSeat
from pr_cli.seats.protocol import Message, SeatMessages
from pr_cli.seats.python.bot_code import result_for
from pr_cli.seats.python.tracebacks import ResultFailures, stack_in_dump
from pr_cli.seats.spec import SeatSpec
from pr_cli.util.errors import InputError
from pr_cli.util.python_command import command_for

# The child times its bot, which leaves out making the view and the way there and back. Its word is
# taken for so many seconds of that.
_OUR_SHARE = 0.25


class IsolatedSeat(ExternalSeat):
    """It is sent what its view holds and no more: no order of the stack, and no game's seed."""

    def __init__(self, spec: SeatSpec, conditions: Conditions) -> None:
        super().__init__(spec, command_for("pr_cli.seats.process.isolated_child"), conditions)
        self._result_failures = ResultFailures(spec.name)

    def load(self) -> None:
        try:
            answer = self._load()
        except Fault as fault:
            message = f"cannot load {self._spec.spec}: {fault.summary}"
            raise LoadError(message, fault.details) from None
        if "refusal" in answer:
            raise InputError(answer["refusal"])

    def start(self, game: Game, seat: int) -> None:
        if self._running is None:
            self._launch_again()
            if refusal := self._load().get("refusal"):
                raise Fault("error", refusal)
        self._process.forget_stderr()
        self._timer.restart()
        self._seat, self._messages = seat, SeatMessages(game, seat)
        answer = self._call({"type": "start", "seed": bot_seed(game.seed, seat)})
        self._wants_result = answer["wants_result"]

    def decide(self, view: View) -> object:
        state = view_with_chips(view)  # for `sample()`; the view hides them again
        question = {
            "type": "decide",
            "position": write_position(state, with_stack=False),
            "switches_in_a_row": state.switches_in_a_row,
            "history": self._messages.news(view),
            "time_left": self._timer.left,
        }
        line, seconds = self._ask(question, self._timer.left, _OUR_SHARE)
        answer = _unless_fault(line)
        self._timer.charge(max(answer["seconds"], seconds - _OUR_SHARE), answer)
        return answer

    def finish(self, result: dict[str, Any]) -> None:
        if self._wants_result:
            with self._result_failures:
                self._call({"type": "result", "result": result_for(self._seat, result)})
            if self._has_failed:
                self.close()

    def dismiss(self) -> None:
        if self._running and self._is_asked:  # Ctrl-C, for one, has come while it was thinking
            self._process.send_signal(signal.SIGINT)
            self._is_asked = False
        super().dismiss()

    def _load(self) -> Message:
        spec = self._spec
        fields = [spec.name, spec.spec, spec.kind, spec.target, spec.parameters]
        pickled = spec.pickled and spec.pickled.hex()
        return self._call({"type": "load", "spec": fields, "pickled": pickled})

    def _call(self, message: Message) -> Message:
        return _unless_fault(self._ask(message, self._timer.to_get_ready)[0])

    def _why_silent(self) -> str:
        stack = stack_in_dump(self._process.end_with(signal.SIGUSR1))
        return f"; it was at\n{stack}" if stack else ""


def _unless_fault(line: bytes) -> Message:
    answer: Message = json.loads(line)
    if "fault" in answer:
        raise Fault(*answer["fault"])
    return answer
