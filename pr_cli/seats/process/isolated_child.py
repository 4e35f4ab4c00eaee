"""The program that runs in an isolated bot's process. `exchange.py` describes its protocol.

To the bot, this process should look like `python bot.py`: its folder is first on the import path,
its pickles load, and at the end its exit functions run and its open files are flushed. A match may
start many of these processes, so this module must import no more than it needs.
"""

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
from pr_cli.seats.loading.file_trace import MAX_FILES
from pr_cli.seats.loading.spec import SeatSpec
from pr_cli.seats.process.exchange import answer_decisions, read_call, write_line
from pr_cli.seats.python.bot_code import Bot, BotCode
from pr_cli.seats.python.generators import ImportWatcher, seed_generators, seed_library
from pr_cli.seats.python.importing import Modules
from pr_cli.seats.python.tracebacks import fault_of, stack_text
from pr_cli.util.errors import InputError

_THREADS_TIME = SAVE_TIME / 2  # seconds for the bot's threads to end; the rest is for saving
# How the path of the champion's weights ends, in this pr_cli or in a copy that an entrant brings.
_WEIGHTS_PATH_END = str(Path("pr_cli", "ai", "weights.bin"))


class _Child:
    """The bot and its copy of the game. The parent calls the methods from `load` to `finish`."""

    def __init__(self, answers: int) -> None:
        """Prepare to write the answers for the parent to the file descriptor `answers`."""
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
        """Import the bot of `pickled_spec`. Answer with the files it read, or why it failed."""
        spec: SeatSpec = pickle.loads(pickled_spec)
        if spec.entry:
            sys.addaudithook(self._note_opening)
        sys.path[:0] = spec.checkout_paths or ()
        if spec.kind == "file":
            sys.path.insert(0, str(Path(spec.target).parent))
            sys.argv[0] = spec.target
        vars(sys.modules["__main__"])["__getattr__"] = self._main_attribute
        sys.meta_path.insert(0, ImportWatcher(lambda name: seed_library(name, self._seed)))
        seed_generators(self._seed)  # so that what it draws as it is imported is always the same
        try:
            self._code = BotCode(spec, self._modules)
        except InputError as error:
            self._send_data(refusal=str(error))
        else:
            self._send_data(files=self._new_files())

    def signature(self) -> None:
        """Answer with the fields of the bot's `Signature`."""
        assert self._code
        self._send_data(**self._code.signature()._asdict())

    def start(self, opening: Opening, seat: int, seed: int, parameters: dict[str, Any]) -> None:
        """Make a new bot for `seat` in the game at `opening`, with generators seeded by `seed`.

        `parameters` are as for `BotCode.new_bot`.
        """
        assert self._code
        self._drop_bot()
        self._follower.begin(opening, seat, seed)
        self._seed = seed
        seed_generators(seed)
        self._bot = self._code.new_bot(parameters)
        self._send_data(wants_result=self._bot.on_result is not None, files=self._new_files())

    def decide(self, news: list[int], time_left: float | None, runs_ahead: bool) -> None:
        """Play `news` on our copy of the game, then ask the bot to move and send its reply.

        `news` has the moves made and the tiles turned up since the last call. Each reply may take
        `time_left` seconds. With `runs_ahead`, the bot may also answer the decisions that follow
        at once for its seat, without waiting for another call.
        """
        assert self._bot
        self._follower.follow(news)
        answer_decisions(self._bot.choose, self._follower, time_left, runs_ahead, self._answers)

    def finish(self, result: dict[str, Any]) -> None:
        """Give `result` to the bot's `on_result`."""
        if self._bot and self._bot.on_result:
            self._bot.on_result(result)
        self._send_data()

    def interrupt(self, _signal: int, frame: FrameType | None) -> NoReturn:
        """Handle SIGINT: send the parent the bot's stack at `frame`, and stop the bot."""
        self._send_data(interrupted=stack_text(traceback.extract_stack(frame)))
        raise KeyboardInterrupt

    def end(self) -> None:
        """Release the bot at exit, so that its open files are flushed and closed.

        This has to happen before Python tears down the standard library, which a `gzip` file needs
        in order to close. A thread that still runs keeps the bot's global variables alive, so in
        that case we close the files among them ourselves.
        """
        self._drop_bot()
        for value in self._global_names().values() if threading.active_count() > 1 else ():
            if isinstance(value, io.IOBase) and value not in (sys.stdout, sys.stderr):
                with suppress(OSError, ValueError):
                    value.close()
        self._modules, self._code = {}, None

    def _global_names(self) -> dict[str, Any]:
        """Return the bot's global variables, or an empty dict if no bot is loaded."""
        module = next(iter(self._modules.values()), None)
        return vars(module) if module else self._code.global_names if self._code else {}

    def _main_attribute(self, name: str) -> object:
        """Return the bot's global variable `name`. This is the `__getattr__` of `__main__`.

        If the bot's file was once run as a script and saved a pickle, that pickle refers to the
        bot's classes as `__main__.X`. This method lets such a pickle load.
        """
        if name.startswith("__") or name not in self._global_names():
            raise AttributeError(f"module '__main__' has no attribute {name!r}")
        return self._global_names()[name]

    def _new_files(self) -> list[str]:
        """Return the files that the bot has read while loading, if not yet reported to the parent.

        The list is cut to `MAX_FILES`, with the shortest paths first, so that it fits in a line.
        """
        assert self._code
        new = sorted(self._code.files_read - self._files_told, key=len)[:MAX_FILES]
        self._files_told |= self._code.files_read
        return new

    def _note_opening(self, event: str, arguments: tuple[Any, ...]) -> None:
        """Note whether the audit `event` opens the file of the champion's weights.

        A tournament may forbid its entrants to use those weights.
        """
        if event == "open" and str(arguments[0]).endswith(_WEIGHTS_PATH_END):
            self._has_used_network = True

    def _drop_bot(self) -> None:
        """Release the last game's bot, so that the files which it holds are flushed and closed.

        If the bot is part of a reference cycle, the garbage collector finalises its objects in the
        order of its own list. It might then close a raw file before the buffer above it is flushed.
        A collection while the objects are still alive reorders that list, with owners first.
        """
        gc.collect(0)
        self._bot = None
        gc.collect(1)

    def _send_data(self, **data: object) -> None:
        """Send the parent `data` as a line of JSON.

        The key "network" is added, which says whether the bot has opened the champion's weights.
        """
        data["network"] = self._has_used_network
        write_line(self._answers, json.dumps(data).encode() + b"\n")


def _has_lasting_threads() -> bool:
    """Return whether Python will wait for a thread before it runs the exit functions."""
    main = threading.main_thread()
    return any(not thread.daemon and thread is not main for thread in threading.enumerate())


def _stop_waiting_for_threads() -> None:
    """Interrupt Python's wait for the bot's threads at exit, so that the exit functions run."""
    if _has_lasting_threads() and sys.platform != "win32":
        signal.pthread_kill(threading.main_thread().ident or 0, signal.SIGINT)


def serve() -> None:
    """Answer the parent's calls until it closes our stdin."""
    questions, answers = streams_to_parent(breakpoint_needs="--no-isolate, and in a match --jobs 1")
    child = _Child(answers.fileno())
    atexit.register(child.end)  # registered first, so that it runs after the bot's exit functions
    faulthandler.enable()
    signal.signal(signal.SIGINT, child.interrupt)
    with suppress(EOFError, BrokenPipeError, KeyboardInterrupt):
        while True:
            child.answer(*read_call(questions))
    if _has_lasting_threads():
        (timer := threading.Timer(_THREADS_TIME, _stop_waiting_for_threads)).daemon = True
        timer.start()
