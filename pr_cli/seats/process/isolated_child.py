"""The process of an isolated Python bot: it builds views from what `isolated.py` sends."""

import faulthandler
import json
import os
import signal
import sys

from pr_cli.api.game import deciders_view
from pr_cli.api.notation import IllegalMove
from pr_cli.api.position.reader import read_position
from pr_cli.api.seeds import BotRandom
from pr_cli.seats.base import Fault
from pr_cli.seats.protocol import Message
from pr_cli.seats.python.bot_code import BotCode
from pr_cli.seats.python.global_random import random_fixed_for_loading, seed_global_random
from pr_cli.seats.python.prints import STDERR, STDIN, STDOUT
from pr_cli.seats.python.tracebacks import fault_of
from pr_cli.seats.spec import SeatSpec
from pr_cli.table.replies import read_reply
from pr_cli.util.errors import InputError


class _Child:
    def answer(self, message: Message) -> Message:
        try:
            if message["type"] == "load":
                return self._load(SeatSpec(*message["spec"]))
            if message["type"] == "start":
                return self._start(message["seed"])
            return self._decide(message)
        except BaseException as error:
            fault = error if isinstance(error, Fault) else fault_of(error)
            return {"fault": [fault.kind, fault.message]}

    def _load(self, spec: SeatSpec) -> Message:
        try:
            with random_fixed_for_loading():
                self._code = BotCode(spec)
        except InputError as error:
            return {"refusal": str(error)}
        return {}

    def _start(self, seed: int) -> Message:
        seed_global_random(seed)
        self._random = BotRandom(seed)
        self._history: list[int] = []
        self._choose = self._code.new_bot()
        return {}

    def _decide(self, question: Message) -> Message:
        state, _ = read_position(question["position"], seed=0)
        state.switches_in_a_row = question["switches_in_a_row"]
        self._history += question["history"]
        reply = self._choose(deciders_view(state, self._random, self._history))
        try:
            items, note = read_reply(reply)
        except IllegalMove as refusal:
            raise Fault("illegal", str(refusal)) from None
        return {"move": items, "note": note}


def _no_debugger(*_args: object, **_keywords: object) -> None:
    print("pr-cli: breakpoint() is skipped; it needs --no-isolate", file=sys.stderr)


def serve() -> None:
    """Answer until stdin closes. The bot finds its stdin empty, and its stdout led to stderr."""
    del sys.argv[1:]
    questions, answers = os.fdopen(os.dup(STDIN)), os.fdopen(os.dup(STDOUT), "w")
    os.dup2(os.open(os.devnull, os.O_RDONLY), STDIN)
    os.dup2(STDERR, STDOUT)
    sys.stdout = sys.stderr
    sys.breakpointhook = _no_debugger
    faulthandler.enable()
    faulthandler.register(signal.SIGUSR1, all_threads=False, chain=True)
    child = _Child()
    with questions, answers:
        for line in questions:
            print(json.dumps(child.answer(json.loads(line))), file=answers, flush=True)
