"""Where a person's lines come from at a hosted table, at which things happen while they type."""

import asyncio
import os
import sys
import time
from collections.abc import Iterator
from typing import Protocol

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.key_binding import KeyBindings, KeyPress, KeyPressEvent
from prompt_toolkit.keys import Keys
from prompt_toolkit.shortcuts import CompleteStyle
from prompt_toolkit.utils import is_dumb_terminal

from pr_cli.client.remote_table import RemoteTable
from pr_cli.prompt.keyboard import Complete, Keyboard, MoveFile
from pr_cli.seats.base import Quit
from pr_cli.util.language import Translatable

TABLE_COMMANDS = ("/say", "/start", "/resign")
_GLANCES = 0.05  # seconds between looks at whether the host has said something


class Typist(Protocol):
    """Each method may raise what ends the reading, if the line is no longer wanted."""

    remote: RemoteTable

    def catch_up(self) -> None:
        """Show what has happened."""

    def obey(self, command: str) -> None:
        """Carry out a line that begins with a slash."""


class _NewsError(Exception):
    """Ends the prompt for a moment, so that news can be printed above it."""


class _Completer(Completer):
    def __init__(self, complete: Complete) -> None:
        self._complete = complete

    def get_completions(
        self, document: Document, complete_event: CompleteEvent
    ) -> Iterator[Completion]:
        line = document.text_before_cursor
        begun = line[max(map(line.rfind, " ;,")) + 1 :]
        if line.startswith("/"):
            words = [word for word in TABLE_COMMANDS if word.startswith(line)]
        else:
            words = self._complete(line.removesuffix(begun), begun)
        return (Completion(f"{word} ", -len(begun)) for word in words)


def _paste_by_lines(event: KeyPressEvent) -> None:
    """Type the first line of the paste in `event`, and leave the rest for the prompts to come."""
    line, ending, rest = event.data.replace("\r\n", "\n").replace("\r", "\n").partition("\n")
    event.current_buffer.insert_text(line)
    if ending:
        keys = [KeyPress(Keys.Enter, "\r"), KeyPress(Keys.BracketedPaste, rest)]
        event.key_processor.feed_multiple(keys, first=True)


class LiveKeyboard(Keyboard):
    """A half-typed line stays below whatever is printed, with the turn timer to its right."""

    def __init__(self, typist: Typist) -> None:
        super().__init__(on_stdout=True)
        os.environ.setdefault("PROMPT_TOOLKIT_NO_CPR", "1")  # one line needs no cursor reports
        self._typist = typist
        self._typed = Document()
        keys = KeyBindings()
        keys.add(Keys.BracketedPaste)(_paste_by_lines)
        self._session: PromptSession[str] = PromptSession(
            complete_style=CompleteStyle.READLINE_LIKE,
            complete_while_typing=False,
            enable_suspend=True,
            key_bindings=keys,
            rprompt=self._clock,
            refresh_interval=0.5,
        )

    def _next_line(self, prompt: str, complete: Complete) -> str:
        session = self._session
        while True:
            session.app.erase_when_done = False
            try:
                line = session.prompt(
                    prompt, default=self._typed, completer=_Completer(complete), pre_run=self._watch
                )
            except _NewsError:
                self._typed = session.default_buffer.document
                self._typist.catch_up()
            except EOFError:
                raise Quit(Translatable("the input ended")) from None
            else:
                self._typed = Document()
                return _unless_obeyed(line, self._typist)

    def _watch(self) -> None:
        async def make_way_for_news() -> None:
            while not self._typist.remote.has_unread:
                await asyncio.sleep(_GLANCES)
            if not app.is_done:
                app.erase_when_done = True
                app.exit(exception=_NewsError())

        app = self._session.app
        app.create_background_task(make_way_for_news())

    def _clock(self) -> str:
        deadline = self._typist.remote.deadline
        seconds = 0 if deadline is None else max(0, round(deadline - time.monotonic()))
        return "" if deadline is None else f"{seconds // 60}:{seconds % 60:02}"


class _PlainKeyboard(Keyboard):
    def __init__(self, on_stdout: bool, typist: Typist) -> None:
        super().__init__(on_stdout)
        self._typist = typist

    def _next_line(self, prompt: str, complete: Complete) -> str:
        return _unless_obeyed(super()._next_line(prompt, complete), self._typist)


class _MoveFile(_PlainKeyboard, MoveFile):
    pass


def _unless_obeyed(line: str, typist: Typist) -> str:
    if not line.lstrip().startswith("/"):
        return line
    typist.obey(line.strip())
    return ""


def keyboard_at(typist: Typist, on_stdout: bool) -> Keyboard:
    if not (sys.stdin and sys.stdin.isatty()):
        return _MoveFile(on_stdout, typist)
    if on_stdout and sys.stdout and sys.stdout.isatty() and not is_dumb_terminal():
        return LiveKeyboard(typist)
    return _PlainKeyboard(on_stdout, typist)
