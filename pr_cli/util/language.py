"""Translating messages into the reader's language.

One server speaks to players of several languages, so the language is a context variable and not a
setting of the process. Each thread and each asyncio task has its own, which is English until
`in_language` sets another. A new task inherits the language of the code that creates it, and on a
free-threaded Python so does a new thread. English needs no catalog, so none is loaded for it.
"""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from typing import Any

ENGLISH = "en"

_LANGUAGE = ContextVar("language", default=ENGLISH)
_ENGLISH_SPELLING = ContextVar[Callable[[str], str]]("english_spelling", default=str)


@cache
def languages() -> tuple[str, ...]:
    """Return the code of each language that we have, English first."""
    from pr_cli.util.catalogs import FOLDER

    return (ENGLISH, *sorted(path.stem for path in FOLDER.glob("*.po")))


def language_of(tag: str) -> str | None:
    """Return the code of our language that matches `tag`, or None if we have no such language.

    `tag` is a language tag or a locale, such as "nl", "nl-BE" or "nl_NL.UTF-8".
    """
    code = tag.strip().lower().replace("-", "_").partition(".")[0].partition("@")[0]
    base = code.partition("_")[0]
    if base == ENGLISH:
        return ENGLISH
    known = {language.lower(): language for language in languages()}
    return known.get(code) or known.get(base)


def current_language() -> str:
    return _LANGUAGE.get()


def language_arguments() -> list[str]:
    """Return the `--lang` arguments that make a command use the current language.

    The list is empty for English. It is meant for the commands that we print for users to copy.
    """
    return [] if current_language() == ENGLISH else ["--lang", current_language()]


@contextmanager
def in_language(code: str) -> Iterator[None]:
    """Make `code` the language of this thread or task for the length of a `with` block."""
    token = _LANGUAGE.set(code)
    try:
        yield
    finally:
        _LANGUAGE.reset(token)


@contextmanager
def english_spelled(spelling: Callable[[str], str]) -> Iterator[None]:
    """Pass each English message through `spelling` within the block or decorated function.

    Like a translation, it is applied before the fields are filled in, so it never changes a user's
    text.
    """
    token = _ENGLISH_SPELLING.set(spelling)
    try:
        yield
    finally:
        _ENGLISH_SPELLING.reset(token)


def _translation(context: str, message: str, count: int | None = None) -> str | None:
    """Return `message` of `context` in the current language, or None if it has no translation.

    `count` selects a plural form. In English the result is always None.
    """
    if _LANGUAGE.get() == ENGLISH:
        return None
    from pr_cli.util.catalogs import catalog

    ours = catalog(_LANGUAGE.get())
    forms = ours.forms.get(f"{context}\x04{message}" if context else message)
    return forms[0 if count is None else ours.form_for(abs(count))] if forms else None


def pgettext(context: str, message: str, /, **fields: object) -> str:
    """Return `message` in the current language, with its `{fields}` filled in.

    `context` tells apart messages that have the same English text but different translations.
    """
    return (_translation(context, message) or _ENGLISH_SPELLING.get()(message)).format_map(fields)


def npgettext(context: str, one: str, many: str, count: int, /, **fields: object) -> str:
    """Translate as `ngettext` does, with a `context` as in `pgettext`."""
    english = _ENGLISH_SPELLING.get()(one if abs(count) == 1 else many)
    return (_translation(context, one, count) or english).format(count=count, **fields)


def _(message: str, /, **fields: object) -> str:
    """Return `message` in the current language, with its `{fields}` filled in."""
    return pgettext("", message, **fields)


def ngettext(one: str, many: str, count: int, /, **fields: object) -> str:
    """Return the message `one` or its plural `many`, translated in the form that suits `count`.

    `count` fills in the field `{count}`, and `fields` the others.
    """
    return npgettext("", one, many, count, **fields)


def N_(message: str) -> str:  # noqa: N802 (gettext's name for it)
    """Mark `message` for the catalogs, and return it untranslated.

    Use this in a table that is made at import, and pass the message to `_` where it is shown.
    """
    return message


class Translatable(str):
    """A message that is an English `str`, but that `translated` can put in another language later.

    Errors of the API use this, since they are English for programs, and are also shown to players.
    Pass a field that depends on the language as another Translatable, or as a function that returns
    its text. `word` returns the whole message in the current language.
    """

    word: Callable[[], str]

    def __new__(cls, message: str, /, **fields: object) -> "Translatable":
        def word() -> str:
            values = {key: v() if callable(v) else translated(v) for key, v in fields.items()}
            return _(message, **values)

        with in_language(ENGLISH):
            english = super().__new__(cls, word())
        english.word = word
        return english

    def __reduce__(self) -> tuple[Any, ...]:
        return str, (str(self),)


def translated(text: object) -> str:
    """Return `text` in the current language if it is a Translatable, or an error made with one.

    For anything else, return `str(text)`.
    """
    if isinstance(text, Exception) and text.args and isinstance(text.args[0], Translatable):
        text = text.args[0]
    return text.word() if isinstance(text, Translatable) else str(text)


def all_of(items: Iterable[str]) -> str:
    """Return `items` joined as in "a, b and c", in the current language."""
    *others, last = list(items) or [""]
    return _("{others} and {last}", others=", ".join(others), last=last) if others else last


def one_of(items: Iterable[str]) -> str:
    """Return `items` joined as in "a, b or c", in the current language."""
    *others, last = list(items) or [""]
    return _("{others} or {last}", others=", ".join(others), last=last) if others else last


def page_catalog() -> dict[str, Any]:
    """Return the messages of the pages' scripts in the current language, as JSON data.

    `useCatalog` in `messages.js` takes this. `plurals` has a digit for each count below 200, which
    is the index of its plural form. A larger count has the form of 100 plus its last two digits.
    """
    from pr_cli.util.catalogs import catalog

    ours = catalog(current_language())
    return {
        "messages": {key: ours.forms[key] for key in ours.page_keys},
        "plurals": "".join([str(ours.form_for(count)) for count in range(200)]),
    }
