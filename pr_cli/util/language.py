"""Messages in the reader's language.

The language belongs to a context, not to the process: each thread and each asyncio task has its
own, which is English until `in_language` says otherwise. A new task inherits its maker's, and on a
free-threaded Python so does a new thread. English needs no catalog.
"""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from typing import Any

ENGLISH = "en"

_LANGUAGE = ContextVar("language", default=ENGLISH)


@cache
def languages() -> tuple[str, ...]:
    from pr_cli.util.catalogs import FOLDER

    return (ENGLISH, *sorted(path.stem for path in FOLDER.glob("*.po")))


def language_of(tag: str) -> str | None:
    """The language that we have for a tag such as "nl", "nl-BE" or "nl_NL.UTF-8", if any."""
    code = tag.strip().lower().replace("-", "_").partition(".")[0].partition("@")[0]
    base = code.partition("_")[0]
    if base == ENGLISH:
        return ENGLISH
    known = {language.lower(): language for language in languages()}
    return known.get(code) or known.get(base)


def current_language() -> str:
    return _LANGUAGE.get()


def language_arguments() -> list[str]:
    """For a command that is printed to be pasted, so that it speaks the same language."""
    return [] if current_language() == ENGLISH else ["--lang", current_language()]


@contextmanager
def in_language(code: str) -> Iterator[None]:
    token = _LANGUAGE.set(code)
    try:
        yield
    finally:
        _LANGUAGE.reset(token)


def _translation(context: str, message: str, count: int | None = None) -> str | None:
    if _LANGUAGE.get() == ENGLISH:
        return None
    from pr_cli.util.catalogs import catalog

    ours = catalog(_LANGUAGE.get())
    forms = ours.forms.get(f"{context}\x04{message}" if context else message)
    return forms[0 if count is None else ours.form_for(abs(count))] if forms else None


def pgettext(context: str, message: str, /, **fields: object) -> str:
    """As `_`. The context tells a message from another with the same English."""
    return (_translation(context, message) or message).format_map(fields)


def npgettext(context: str, one: str, many: str, count: int, /, **fields: object) -> str:
    english = one if abs(count) == 1 else many
    return (_translation(context, one, count) or english).format(count=count, **fields)


def _(message: str, /, **fields: object) -> str:
    """The message in the current language, with its `{fields}` filled in."""
    return pgettext("", message, **fields)


def ngettext(one: str, many: str, count: int, /, **fields: object) -> str:
    """As `_`, in the form that goes with the count, which is also the field `{count}`."""
    return npgettext("", one, many, count, **fields)


def N_(message: str) -> str:  # noqa: N802 (gettext's name for it)
    """Mark a message in a table that is made at import. Pass it to `_` where it is shown."""
    return message


class Translatable(str):
    """Text that is English in any language, as an error of the API is, until it is `translated`.

    A field that depends on the language is another Translatable, or a function that words it.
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
    """A Translatable, or an error made of one, in the current language. All else stays as it is."""
    if isinstance(text, Exception) and text.args and isinstance(text.args[0], Translatable):
        text = text.args[0]
    return text.word() if isinstance(text, Translatable) else str(text)


def all_of(items: Iterable[str]) -> str:
    """For example "a, b and c"."""
    *others, last = list(items) or [""]
    return _("{others} and {last}", others=", ".join(others), last=last) if others else last


def one_of(items: Iterable[str]) -> str:
    """For example "a, b or c"."""
    *others, last = list(items) or [""]
    return _("{others} or {last}", others=", ".join(others), last=last) if others else last


def page_catalog() -> dict[str, Any]:
    """What `useCatalog` in `messages.js` takes: the scripts' messages in the current language.

    `plurals` has the form for each count below 200; a larger one goes by 100 + its last two digits.
    """
    from pr_cli.util.catalogs import catalog

    ours = catalog(current_language())
    return {
        "messages": {key: ours.forms[key] for key in ours.page_keys},
        "plurals": "".join([str(ours.form_for(count)) for count in range(200)]),
    }
