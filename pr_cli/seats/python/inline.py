"""The seat of a Python bot that is called in our own process: shipped, or not isolated."""

import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from pr_cli.api.game import Game, View
from pr_cli.api.seeds import bot_seed
from pr_cli.seats.base import Choose, Seat, Signature
from pr_cli.seats.loading.file_trace import pause_marking_until_exit
from pr_cli.seats.loading.spec import SeatSpec
from pr_cli.seats.python.bot_code import BotCode
from pr_cli.seats.python.caller import Caller, debugging
from pr_cli.seats.python.generators import OwnGenerators
from pr_cli.seats.python.guest_code import GuestCode
from pr_cli.seats.python.importing import Modules, forget, temporary_imports
from pr_cli.seats.python.prints import prints_diverted
from pr_cli.seats.python.results import ResultFailures, result_for

_IN_USE = threading.RLock()  # held by the thread whose users' bots run in this process


class SharedProcess:
    """What users' bots share when they run in our process: modules and global generators."""

    def __init__(self) -> None:
        self.modules: Modules = {}
        self._generators = OwnGenerators(0)
        self._seeded_for: Game | None = None

    @contextmanager
    def in_use(self) -> Iterator[None]:
        """Let the bots change the import path and the generators in the block, then restore both.

        A process has only one of each, so another thread that gets here waits until the block ends.
        """
        with _IN_USE, temporary_imports(), self._generators:
            try:
                yield
            finally:
                pause_marking_until_exit()

    def seed_for_loading(self) -> None:
        """Seed the generators, so that what a bot draws as it is imported is always the same."""
        self._generators.reseed(0)
        self._seeded_for = None

    def seed_for(self, game: Game, seat: int) -> None:
        """Seed the generators as for an isolated bot at `seat`, unless done already for `game`."""
        if game is not self._seeded_for:
            self._seeded_for = game
            self._generators.reseed(bot_seed(game.seed, seat))


class InlineSeat(Seat):
    """A seat whose Python bot is called in our own process.

    `is_trusted` is true for a shipped bot, which needs neither seeded global generators nor its
    prints redirected.
    """

    def __init__(self, spec: SeatSpec, process: SharedProcess, caller: Caller) -> None:
        self.is_trusted = spec.kind == "shipped"
        self.caller = caller
        self._spec = spec
        self._process = process
        self._code: BotCode | None = None
        self._files_read: set[str] = set()
        self._result_failures = ResultFailures(spec.name)
        if caller.is_timed and not self.is_trusted:
            debugging.begin_counting()

    def load(self) -> None:
        self.caller.task = self._spec
        try:
            self._code = self._import()
        finally:
            self.caller.task = None
        self._note_files(self._code)

    def signature(self) -> Signature:
        assert self._code
        return self._code.signature()

    def start(self, game: Game, seat: int) -> None:
        caller = self.caller
        caller.stop, self._seat = None, seat
        caller.timer.restart()
        code = self._code = self._code or caller.run(self._import)
        if not self.is_trusted:
            self._process.seed_for(game, seat)
        caller.choose, self._on_result = caller.run(lambda: code.new_bot(self.parameters))
        self.has_on_result = self._on_result is not None
        self._note_files(code)

    def decide(self, view: View) -> object:
        return self.caller.decide(view)

    def decider(self) -> Choose:
        return self.caller.decide

    def finish(self, result: dict[str, Any]) -> None:
        if on_result := self._on_result:
            with self._result_failures, prints_diverted():
                self.caller.run(lambda: on_result(result_for(self._seat, result)))

    def close(self) -> None:
        """Release the bot. If it plays again, its file is run anew, with fresh global variables."""
        forget(self._spec.target, self._process.modules)
        self._code = None

    def _note_files(self, code: BotCode) -> None:
        """Add to `files` the hashes of the data files that `code` has newly read."""
        if new := code.files_read and code.files_read - self._files_read:
            from pr_cli.seats.loading.data_files import read_by

            self._files_read |= new
            self.files = {**self.files, **read_by(self._spec, new)}

    def _import(self) -> BotCode:
        if self.is_trusted:
            return BotCode(self._spec)
        self._process.seed_for_loading()
        with prints_diverted():
            return GuestCode(self._spec, self._process.modules)


def users_bots(seats: Iterable[Seat]) -> list[InlineSeat]:
    """Return those of `seats` that run a user's code in this process."""
    return [seat for seat in seats if isinstance(seat, InlineSeat) and not seat.is_trusted]


def watched_bots(seats: Iterable[Seat]) -> list[Caller]:
    """Return the callers that the watchdog has to watch: users' bots, and any bot on a clock."""
    inline = [seat for seat in seats if isinstance(seat, InlineSeat)]
    return [seat.caller for seat in inline if not seat.is_trusted or seat.caller.is_timed]
