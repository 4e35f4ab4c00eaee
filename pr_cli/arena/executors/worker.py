"""What runs inside a worker process. `worker_process.py` is the other side."""

import _thread
import os
import pickle
import queue
import signal
import sys
import threading
import time
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import BinaryIO, Final

import attrs

from pr_cli.arena.executors.batches import TICK
from pr_cli.arena.executors.heartbeat import Heartbeat, heartbeat_in
from pr_cli.arena.executors.runner import GameRunner, PlayedGame, RunSettings, open_runner
from pr_cli.arena.schedule import Fixture
from pr_cli.seats.base import SAVE_TIME
from pr_cli.seats.process.python_child import begin_child
from pr_cli.seats.python.caller import Caller
from pr_cli.seats.python.inline import watched_bots
from pr_cli.util.errors import InputError

# When the match ends early, a game has so many seconds to finish before its bot is interrupted.
LAST_GAME_TIME: Final = 1.0
# All that it takes a worker to end by itself, with its bots' processes and then its own bots.
CLOSING_TIME: Final = LAST_GAME_TIME + SAVE_TIME + 2

Task = tuple[list[Fixture], bool]  # a batch, and whether to isolate the bots for it


class _Worker:
    def __init__(self, settings: RunSettings, heartbeat: Heartbeat) -> None:
        self._settings = settings
        self._heartbeat = heartbeat
        self._runner: GameRunner | None = None
        self._playing: GameRunner | None = None
        self._tasks: queue.SimpleQueue[Task | None] = queue.SimpleQueue()
        self._is_stopping = False
        self._has_stopped = threading.Event()

    def work(self, requests: BinaryIO, replies: BinaryIO) -> None:
        """Answer each task with its games, or with an InputError on why a bot cannot play."""
        for job in (self._beat, lambda: self._listen(requests)):
            threading.Thread(target=job, daemon=True).start()
        with suppress(KeyboardInterrupt), ExitStack() as stack:
            try:
                while task := self._tasks.get():
                    reply: list[PlayedGame] | InputError
                    try:
                        reply = self._do(task, stack)
                    except InputError as error:
                        reply = error
                    if not self._is_stopping:
                        pickle.dump(reply, replies)
                        replies.flush()
            finally:
                self._has_stopped.set()

    def _do(self, task: Task, stack: ExitStack) -> list[PlayedGame]:
        batch, isolate = task
        if isolate:
            conditions = attrs.evolve(self._settings.conditions, isolate=True)
            with open_runner(attrs.evolve(self._settings, conditions=conditions)) as runner:
                return self._play(runner, batch)
        if self._runner is None:
            self._runner = stack.enter_context(open_runner(self._settings))
        return self._play(self._runner, batch)

    def _play(self, runner: GameRunner, batch: list[Fixture]) -> list[PlayedGame]:
        self._playing = runner
        self._note_limit()
        run = []
        for fixture in batch:
            if not self._is_stopping:
                self._heartbeat.game = fixture.number
                run.append(runner.play(fixture))
        self._heartbeat.game = 0
        return run

    @property
    def _watched(self) -> list[Caller]:
        return watched_bots(self._playing.seats) if self._playing else []

    def _note_limit(self) -> None:
        self._heartbeat.limit = max([bot.timer.left or 0 for bot in self._watched], default=0)

    def _beat(self) -> None:
        """Beat while the games move on, or a bot is within its time."""
        _leave_signals_to_the_bots()
        last_task, ticks = None, 0
        while True:
            bot = next((bot for bot in self._watched if bot.task is not None), None)
            task = bot and bot.task
            last_task, ticks = task, (ticks + 1 if task is last_task else 0)
            self._note_limit()
            if bot is None or ticks * TICK <= (bot.limit or 0) - (bot.timer.left or 0):
                self._heartbeat.beats += 1
            time.sleep(TICK)

    def _listen(self, requests: BinaryIO) -> None:
        """Take in tasks until the match says None or has gone, and then see to the worker's end."""
        _leave_signals_to_the_bots()
        with suppress(EOFError, OSError, pickle.UnpicklingError):
            while task := pickle.load(requests):
                self._tasks.put(task)
        self._is_stopping = True
        self._tasks.put(None)
        if not self._has_stopped.wait(LAST_GAME_TIME):
            _interrupt_main_thread()
        time.sleep(CLOSING_TIME)
        os._exit(1)


def _leave_signals_to_the_bots() -> None:
    if sys.platform != "win32":
        signal.pthread_sigmask(signal.SIG_BLOCK, signal.valid_signals())


def _interrupt_main_thread() -> None:
    if sys.platform == "win32":
        _thread.interrupt_main()
    else:  # a real signal ends a sleep too
        os.kill(os.getpid(), signal.SIGINT)


def work(
    settings: RunSettings, heartbeat: Heartbeat, requests: BinaryIO, replies: BinaryIO
) -> None:
    if sys.platform != "win32":
        signal.signal(signal.SIGTTOU, signal.SIG_IGN)  # its bots may still print to the terminal
    _Worker(settings, heartbeat).work(requests, replies)


def serve() -> None:
    """In a new Python, which has to be sent what a fork has already."""
    requests, replies = begin_child()
    with suppress(EOFError):  # the match has gone already
        settings, heartbeat_file = pickle.load(requests)
        with Path(heartbeat_file).open("r+b") as file:
            heartbeat = heartbeat_in(file)
        with suppress(OSError):  # so that none is left if the match is killed; Windows refuses
            Path(heartbeat_file).unlink()
        work(settings, heartbeat, requests, replies)
