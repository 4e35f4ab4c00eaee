"""The process of an isolated Python bot. `exchange.py` says how `isolated.py` talks to it."""

import atexit
import faulthandler
import gc
import io
import json
import pickle
import signal
import sys
import threading
import traceback
from contextlib import suppress
from pathlib import Path
from types import FrameType
from typing import Any, NoReturn

from pr_cli.api.following import Follower, Opening
from pr_cli.processes.python import streams_to_parent
from pr_cli.seats.base import SAVE_TIME, Fault
from pr_cli.seats.loading.spec import SeatSpec
from pr_cli.seats.process.exchange import answer_decisions, read_call, write_line
from pr_cli.seats.python.bot_code import Bot, BotCode
from pr_cli.seats.python.generators import ImportWatcher, seed_generators, seed_library
from pr_cli.seats.python.importing import Modules
from pr_cli.seats.python.tracebacks import fault_of, stack_text
from pr_cli.util.errors import InputError

_MAX_FILES_TOLD = 200  # at once, so that they fit in a line
_THREADS_TIME = SAVE_TIME / 2  # seconds that its threads get to end; the rest is for saving
_WEIGHTS = str(Path("pr_cli", "ai", "weights.bin"))


class _Child:
    def __init__(self, answers: int) -> None:
        """Send the lines to the file descriptor `answers`."""
        self._answers = answers
        self._follower = Follower()
        self._seed = 0
        self._files_told: set[str] = set()
        self._has_used_network = False
        self._modules: Modules = {}
        self._code: BotCode | None = None
        self._bot: Bot | None = None

    def answer(self, method: str, *arguments: Any) -> None:
        """Call `method` with `arguments`, and report any failure as the bot's fault."""
        try:
            getattr(self, method)(*arguments)
        except BaseException as error:
            fault = error if isinstance(error, Fault) else fault_of(error)
            self._send_data(fault=fault.kind, message=fault.message)

    def load(self, pickled_spec: bytes) -> None:
        """Import the bot of `pickled_spec`, or answer why it cannot play."""
        spec: SeatSpec = pickle.loads(pickled_spec)
        if spec.entry:
            sys.addaudithook(self._note_opening)
        if spec.kind == "file":
            sys.path.insert(0, str(Path(spec.target).parent))
            sys.argv[0] = spec.target
        vars(sys.modules["__main__"])["__getattr__"] = self._as_in_its_script
        sys.meta_path.insert(0, ImportWatcher(lambda name: seed_library(name, self._seed)))
        seed_generators(self._seed)  # so that what it draws as it is imported is always the same
        try:
            self._code = BotCode(spec, self._modules)
        except InputError as error:
            self._send_data(refusal=str(error))
        else:
            self._send_data(files=self._new_files())

    def start(self, opening: Opening, seat: int, seed: int) -> None:
        """Make a new bot for `seat` in the game at `opening`, with `seed` for its chance."""
        assert self._code
        self._drop_bot()
        self._follower.begin(opening, seat, seed)
        self._seed = seed
        seed_generators(seed)
        self._bot = self._code.new_bot()
        self._send_data(wants_result=self._bot.on_result is not None, files=self._new_files())

    def decide(self, news: list[int], time_left: float | None, runs_ahead: bool) -> None:
        """Answer the decision that `news` lead to, and with `runs_ahead` those right after it."""
        assert self._bot
        self._follower.follow(news)
        answer_decisions(self._bot.choose, self._follower, time_left, runs_ahead, self._answers)

    def finish(self, result: dict[str, Any]) -> None:
        """Give `result` to the bot's `on_result`."""
        if self._bot and self._bot.on_result:
            self._bot.on_result(result)
        self._send_data()

    def interrupt(self, _signal: int, frame: FrameType | None) -> NoReturn:
        """Tell the parent that the bot was at `frame`, and stop it."""
        self._send_data(interrupted=stack_text(traceback.extract_stack(frame)))
        raise KeyboardInterrupt

    def end(self) -> None:
        """Let go of the bot, so that its files close as a script's do, while the library is whole.

        A thread that still runs keeps the bot's global variables from ever being finalised.
        """
        self._drop_bot()
        for value in self._global_names().values() if threading.active_count() > 1 else ():
            if isinstance(value, io.IOBase) and value not in (sys.stdout, sys.stderr):
                with suppress(OSError, ValueError):
                    value.close()
        self._modules, self._code = {}, None

    def _global_names(self) -> dict[str, Any]:
        module = next(iter(self._modules.values()), None)
        return vars(module) if module else self._code.global_names if self._code else {}

    def _as_in_its_script(self, name: str) -> object:
        """Return the bot's variable `name` for `__main__`, where a script's pickles look for it."""
        if name.startswith("__") or name not in self._global_names():
            raise AttributeError(f"module '__main__' has no attribute {name!r}")
        return self._global_names()[name]

    def _new_files(self) -> list[str]:
        """Return the files that the bot has read as it loaded, and that we have not told of."""
        assert self._code
        new = sorted(self._code.files_read - self._files_told, key=len)[:_MAX_FILES_TOLD]
        self._files_told |= self._code.files_read
        return new

    def _note_opening(self, event: str, arguments: tuple[Any, ...]) -> None:
        if event == "open" and str(arguments[0]).endswith(_WEIGHTS):
            self._has_used_network = True

    def _drop_bot(self) -> None:
        """Let go of the last game's bot, and close the files that it holds.

        If it is in a cycle of objects, the collector finalises those in the order that it has
        them, and would close a file beneath its buffer. A pass while they live puts owners first.
        """
        gc.collect(0)
        self._bot = None
        gc.collect(1)

    def _send_data(self, **data: object) -> None:
        data["network"] = self._has_used_network
        write_line(self._answers, json.dumps(data).encode() + b"\n")


def _has_lasting_threads() -> bool:
    """Return whether Python will wait for a thread before it runs the exit functions."""
    main = threading.main_thread()
    return any(not thread.daemon and thread is not main for thread in threading.enumerate())


def _stop_waiting_for_threads() -> None:
    """End that wait as Ctrl-C would, if it is still going on."""
    if _has_lasting_threads() and sys.platform != "win32":
        signal.pthread_kill(threading.main_thread().ident or 0, signal.SIGINT)


def serve() -> None:
    """Answer the parent until it closes our stdin."""
    questions, answers = streams_to_parent(breakpoint_needs="--no-isolate, and in a match --jobs 1")
    child = _Child(answers.fileno())
    atexit.register(child.end)  # before the bot's own, so that it runs after them
    faulthandler.enable()
    signal.signal(signal.SIGINT, child.interrupt)
    with suppress(EOFError, BrokenPipeError, KeyboardInterrupt):
        while True:
            child.answer(*read_call(questions))
    if _has_lasting_threads():
        (timer := threading.Timer(_THREADS_TIME, _stop_waiting_for_threads)).daemon = True
        timer.start()
