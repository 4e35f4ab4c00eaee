"""The line editor of `play`, `learn` and `join`: history and Tab completion, by prompt_toolkit.

The library is slow to import, so `keyboard.py` imports this module only when a line is to be read
from a terminal.

At a hosted table, things happen while a person types. The editor then erases its line, lets the
news be printed, and draws the half-typed line again below it.
"""

import asyncio
import os
from collections.abc import Callable, Iterator
from functools import cache, partial
from typing import Protocol

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.key_binding import KeyBindings, KeyPress, KeyPressEvent
from prompt_toolkit.keys import Keys
from prompt_toolkit.shortcuts import CompleteStyle

_NEWS_POLL_SECONDS = 0.05
_CLOCK_REDRAW_SECONDS = 0.5


class NewsSource(Protocol):
    """Something that has news to print while a line is being typed, such as a hosted table."""

    def has_news(self) -> bool:
        """Return whether `show_news` has anything to do."""

    def show_news(self) -> None:
        """Print the news. This may raise an exception if the line is no longer wanted."""

    def clock(self) -> str:
        """Return the text to show at the right end of the line, or an empty string."""


class _NewsError(Exception):
    """Interrupts the editing of a line, so that news can be printed above it."""


class _WordCompleter(Completer):
    """Completes the word before the cursor with a function of the form `keyboard.Complete`."""

    def __init__(self, complete: Callable[[str, str], list[str]]) -> None:
        self._complete = complete

    def get_completions(
        self, document: Document, complete_event: CompleteEvent
    ) -> Iterator[Completion]:
        line = document.text_before_cursor
        begun = line[max(map(line.rfind, " ;,")) + 1 :]
        words = self._complete(line.removesuffix(begun), begun)
        return (Completion(f"{word} ", -len(begun)) for word in words)


def _paste_by_lines(event: KeyPressEvent) -> None:
    """Type the first line of the paste in `event`, and leave the rest for the prompts to come."""
    line, ending, rest = event.data.replace("\r\n", "\n").replace("\r", "\n").partition("\n")
    event.current_buffer.insert_text(line)
    if ending:
        keys = [KeyPress(Keys.Enter, "\r"), KeyPress(Keys.BracketedPaste, rest)]
        event.key_processor.feed_multiple(keys, first=True)


class LineEditor:
    """An editor on stdin and stdout, which remembers the lines that were entered."""

    def __init__(self) -> None:
        # An editor of one line need not ask the terminal where the cursor is.
        os.environ.setdefault("PROMPT_TOOLKIT_NO_CPR", "1")
        self._half_typed = Document()
        keys = KeyBindings()
        keys.add(Keys.BracketedPaste)(_paste_by_lines)
        self._session: PromptSession[str] = PromptSession(
            complete_style=CompleteStyle.READLINE_LIKE,
            complete_while_typing=False,
            enable_suspend=True,
            key_bindings=keys,
        )

    def read(
        self, prompt: str, complete: Callable[[str, str], list[str]], news: NewsSource | None
    ) -> str:
        """Show `prompt` and return the line that is typed. Tab offers the words of `complete`.

        Ctrl-D on an empty line raises EOFError, and Ctrl-C raises KeyboardInterrupt. Whatever
        `news` has to show meanwhile is printed above the line. If that raises an exception, the
        half-typed line is kept for the next call.
        """
        session = self._session
        while True:
            session.app.erase_when_done = False
            try:
                line = session.prompt(
                    prompt,
                    default=self._half_typed,
                    completer=_WordCompleter(complete),
                    rprompt=news.clock if news else "",
                    refresh_interval=_CLOCK_REDRAW_SECONDS if news else 0,
                    pre_run=partial(self._watch, news) if news else None,
                )
            except _NewsError:
                assert news
                self._half_typed = session.default_buffer.document
                news.show_news()
            else:
                self._half_typed = Document()
                return line

    def _watch(self, news: NewsSource) -> None:
        """Start a task that erases the line and raises `_NewsError` when `news` has any to show."""
        app = self._session.app

        async def interrupt_for_news() -> None:
            while not news.has_news():
                await asyncio.sleep(_NEWS_POLL_SECONDS)
            if not app.is_done:
                app.erase_when_done = True
                app.exit(exception=_NewsError())

        app.create_background_task(interrupt_for_news())


@cache
def shared_editor() -> LineEditor:
    """Return the one editor of this process, so that all its prompts share a history."""
    return LineEditor()
