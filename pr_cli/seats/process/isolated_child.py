"""The process of an isolated Python bot: it builds views from what `isolated.py` sends."""

import faulthandler
import json
import signal
import sys
from contextlib import suppress
from time import perf_counter

import attrs

from pr_cli.api.game import deciders_view, set_time_left
from pr_cli.api.notation import IllegalMove
from pr_cli.api.position.reader import read_position
from pr_cli.api.seeds import BotRandom
from pr_cli.seats.base import Fault
from pr_cli.seats.process.python_child import begin_child
from pr_cli.seats.protocol import Message
from pr_cli.seats.python.bot_code import BotCode, scope_for
from pr_cli.seats.python.scope import scopes_in_use
from pr_cli.seats.python.tracebacks import fault_of
from pr_cli.seats.spec import SeatSpec
from pr_cli.table.replies import read_reply
from pr_cli.util.errors import InputError


class _Child:
    def answer(self, message: Message) -> Message:
        try:
            if message["type"] == "load":
                pickled = message["pickled"] and bytes.fromhex(message["pickled"])
                return self._load(attrs.evolve(SeatSpec(*message["spec"]), pickled=pickled))
            if message["type"] == "start":
                return self._start(message["seed"])
            if message["type"] == "result":
                return self._finish(message["result"])
            return self._decide(message)
        except BaseException as error:
            fault = error if isinstance(error, Fault) else fault_of(error)
            return {"fault": [fault.kind, fault.message]}

    def _load(self, spec: SeatSpec) -> Message:
        self._scope = scope_for(spec)
        self._scope.seed(0)
        try:
            self._code = BotCode(spec)
        except InputError as error:
            return {"refusal": str(error)}
        return {}

    def _start(self, seed: int) -> Message:
        self._scope.seed(seed)
        self._random = BotRandom(seed)
        self._history: list[int] = []
        self._bot = self._code.new_bot()
        return {"wants_result": self._bot.on_result is not None}

    def _decide(self, question: Message) -> Message:
        state, _ = read_position(question["position"], seed=0)
        state.switches_in_a_row = question["switches_in_a_row"]
        self._history += question["history"]
        view = deciders_view(state, self._random, self._history)
        set_time_left(view, question["time_left"])
        asked = perf_counter()
        reply = self._bot.choose(view)
        seconds = perf_counter() - asked
        try:
            items, note = read_reply(reply)
        except IllegalMove as refusal:
            raise Fault("illegal", str(refusal)) from None
        return {"move": items, "note": note, "seconds": seconds}

    def _finish(self, result: Message) -> Message:
        if self._bot.on_result:
            self._bot.on_result(result)
        return {}


def _no_debugger(*_args: object, **_keywords: object) -> None:
    print("pr-cli: breakpoint() is skipped; it needs --no-isolate", file=sys.stderr)


def serve() -> None:
    """Answer until stdin closes."""
    questions, answers = begin_child()
    sys.breakpointhook = _no_debugger
    faulthandler.enable()
    faulthandler.register(signal.SIGUSR1, all_threads=False, chain=True)
    child = _Child()
    with suppress(KeyboardInterrupt), questions, answers, scopes_in_use():
        for line in questions:
            answers.write(json.dumps(child.answer(json.loads(line))).encode() + b"\n")
            answers.flush()
