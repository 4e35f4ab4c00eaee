"""The seat of an *isolated* bot: a Python bot in a process of its own.

That process runs `isolated_child.py`, and `exchange.py` describes how we talk to it.
"""

import json
import pickle
from contextlib import suppress
from typing import Any

from pr_cli.api.following import Feed
from pr_cli.api.game import Game, View
from pr_cli.api.outcome import FAULT_KINDS
from pr_cli.api.seeds import bot_seed
from pr_cli.processes.child import FINISHING_TIME
from pr_cli.processes.python import command_for
from pr_cli.seats.base import Choose, Fault, LoadError, Signature
from pr_cli.seats.conditions import Conditions
from pr_cli.seats.loading import data_files
from pr_cli.seats.loading.spec import SeatSpec
from pr_cli.seats.process.asker import Asker
from pr_cli.seats.process.exchange import call_bytes
from pr_cli.seats.process.seat import ExternalSeat
from pr_cli.seats.python.results import ResultFailures, result_for
from pr_cli.seats.python.tracebacks import stack_in_dump
from pr_cli.util.errors import InputError
from pr_cli.util.spelling import quoted

_STOPPING_TIME = 0.5  # seconds for an interrupted bot to say where it was
_MAX_LATE_LINES = 100  # lines that we skip while we wait for that report


class IsolatedSeat(ExternalSeat):
    """A seat whose Python bot runs in a child process.

    The child is never sent the game's seed or the order of the stack of tiles, so the bot cannot
    find them in its own memory.
    """

    def __init__(self, spec: SeatSpec, conditions: Conditions) -> None:
        super().__init__(spec, command_for("pr_cli.seats.process.isolated_child"), conditions)
        self._result_failures = ResultFailures(spec.name)
        self._asker: Asker | None = None
        self._is_in_call = False  # whether the child owes us the answer to a `_call`
        self._is_stopped = False  # whether we have interrupted the bot for being late

    def load(self) -> None:
        self.launch()
        try:
            refusal = self._import_bot()
        except Fault as fault:
            message = f"cannot load {self._spec.spec}: {fault.summary}"
            raise LoadError(message, fault.details) from None
        if refusal:
            raise InputError(refusal)

    def signature(self) -> Signature:
        answer = self._call("signature")
        return Signature(answer["defaults"], answer["required"])

    def start(self, game: Game, seat: int) -> None:
        if not self.has_process:
            self._launch_again()
            if refusal := self._import_bot():
                raise Fault("error", refusal)
        self._process.forget_stderr()
        self._timer.restart()
        self._seat, feed = seat, Feed(game)
        self._asker = Asker(self._process, feed, self._timer, self._explain)
        seed = bot_seed(game.seed, seat)
        answer = self._call("start", feed.opening, seat, seed, dict(self.parameters))
        self.has_on_result = bool(answer.get("wants_result"))

    def decide(self, view: View) -> object:
        assert self._asker
        return self._asker.decide(view)

    def decider(self) -> Choose:
        """Return a `decide` that lets the child run ahead, unless the bot is on a clock.

        Each view has to give the time left on the clock, which only we know.
        """
        assert self._asker
        self._asker.runs_ahead = self._conditions.clock is None
        return self._asker.decide

    def finish(self, result: dict[str, Any]) -> None:
        # An entrant is always called, since the answer says whether it has used the network.
        if self.has_on_result or self._spec.entry:
            with self._result_failures:
                self._call("finish", result_for(self._seat, result))
            if self._has_failed or self._is_stopped:
                self.close()

    def launch(self) -> None:
        super().launch()
        self._asker, self._is_in_call, self._is_stopped = None, False, False

    def dismiss(self) -> None:
        # The bot may still be thinking, as after Ctrl-C. It gets a moment, and is then interrupted.
        if self.has_process and (self._is_in_call or (self._asker and self._asker.is_awaited)):
            try:
                self._process.read_line(FINISHING_TIME)
            except (TimeoutError, Fault):
                self._process.group.interrupt()
        super().dismiss()

    def _import_bot(self) -> str:
        """Have the child import the bot. Return why the bot cannot play, or "" if it can."""
        return str(self._call("load", pickle.dumps(self._spec)).get("refusal") or "")

    def _call(self, method: str, *arguments: object) -> dict[str, Any]:
        """Call the child's `method` with `arguments`, and return its answer or raise Fault.

        Decisions do not come through here, but through the `Asker`.
        """
        self._is_in_call = True
        self._process.pipes.write(call_bytes((method, *arguments)))
        line = self._read_answer(self._timer.to_get_ready)
        self._is_in_call = False
        data = _parsed(line)
        if not isinstance(data, dict) or "fault" in data:
            raise self._fault_in(line)
        self.has_used_network |= bool(data.get("network"))
        if (files := data.get("files")) and not self._spec.entry:  # An entry is hashed whole.
            self.files = {**self.files, **data_files.read_by(self._spec, files)}
        return data

    def _explain(self, error: Exception) -> Fault:
        """Return the bot's fault for `error`, which the `Asker` got in place of an answer."""
        if isinstance(error, ValueError):
            return self._fault_in(error.args[0])
        return self._fault_for(error, self._timer.left)

    def _fault_in(self, line: bytes) -> Fault:
        """Return the fault that the child reports in `line`.

        If `line` is no such report, return a crash that quotes it, and mark the process as failed.
        """
        match _parsed(line):
            case {"fault": kind, "message": str(message), **rest} if kind in FAULT_KINDS:
                self.has_used_network |= bool(rest.get("network"))
                return Fault(kind, message)
        text = quoted(line.decode(errors="replace"))
        return self._fail(Fault("crash", f"it wrote {text} into the pipe that is pr-cli's own"))

    def _why_silent(self) -> str:
        """Stop the bot that is late, and return a clause that shows where in its code it was."""
        self._is_in_call = False
        stack = self._interrupted_stack()
        if stack is None:  # The bot is stuck in C code, which only a fatal signal ends.
            stack = stack_in_dump(self._process.kill_for_stack())
        else:
            self._has_failed, self._is_stopped = False, True  # so it gets its time to save
        return f"; it was at\n{stack}" if stack else ""

    def _interrupted_stack(self) -> str | None:
        """Interrupt the bot, and return its stack as text, or None if it does not react."""
        self._process.group.interrupt()
        with suppress(TimeoutError, Fault):
            for _ in range(_MAX_LATE_LINES):
                match _parsed(self._process.read_line(_STOPPING_TIME)):
                    case {"interrupted": str(stack)}:
                        return stack
        return None


def _parsed(line: bytes) -> object:
    """Return the JSON value in `line`, or None if the line is not valid JSON."""
    try:
        return json.loads(line)
    except (ValueError, RecursionError):
        return None
