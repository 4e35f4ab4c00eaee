"""Loading a user's bot into the caller's process, without changing the current folder."""

from collections.abc import Callable, Mapping
from contextlib import chdir
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from pr_cli.seats.loading.spec import SeatSpec
from pr_cli.seats.python.bot_code import Bot, BotCode
from pr_cli.seats.python.importing import Modules

_T = TypeVar("_T")


class GuestCode(BotCode):
    """A bot's code that leaves the caller's current folder as it is.

    If the bot was given as a folder, or changes the current folder while it loads, each call of the
    bot runs in that folder and then changes back.
    """

    def __init__(self, spec: SeatSpec, modules: Modules | None = None, copy: int = 0) -> None:
        """Import the bot of `spec`, and remember the folder in which it is to run.

        `modules` and `copy` are as for `import_bot`.
        """
        self._folder: Path | None = None
        ours = Path.cwd()
        with chdir(spec.folder or ours):
            super().__init__(spec, modules, copy)
            if Path.cwd() != ours:
                self._folder = Path.cwd()

    def new_bot(self, parameters: Mapping[str, Any] | None = None) -> Bot:
        if self._folder is None:
            return super().new_bot(parameters)
        there = partial(_call_in, self._folder)
        choose, on_result = there(super().new_bot, parameters)
        return Bot(partial(there, choose), on_result and partial(there, on_result))


def _call_in(folder: Path, function: Callable[..., _T], *arguments: object) -> _T:
    with chdir(folder):
        return function(*arguments)
