"""Every name that a player may type, in all languages.

A *kind* is a context of the catalogs: "name" for things, "verb", "command" or "topic". The names
are the id, its translation in each catalog, and those of `locales/other_names.toml`.
"""

import tomllib
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from functools import cache
from typing import TypeVar

from pr_cli.util.catalogs import FOLDER, catalog
from pr_cli.util.language import current_language, languages, pgettext
from pr_cli.util.spelling import canonical

_Meant = TypeVar("_Meant")

# Unicode gives these no plain letter, or people leave them out.
_PLAIN = str.maketrans({"ł": "l", "ŀ": "l"} | dict.fromkeys("'\u2019\u00b7\u2022.", ""))
_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})
_LONGEST_SLIP = 60
_CLOSE = 0.78  # among hundreds of names, something is always fairly like any word


def words_of(text: str) -> list[str]:
    """In lower case, with no accents or apostrophes."""
    letters = unicodedata.normalize("NFKD", canonical(text).casefold().translate(_PLAIN))
    return "".join([c for c in letters if not unicodedata.combining(c)]).split("-")


def key_of(text: str) -> str:
    """The same for all ways to write a name, as one word or as several."""
    return "".join(words_of(text))


@cache
def _names() -> dict[tuple[str, str], dict[str, list[str]]]:
    """By kind and id, and then by language."""
    names: dict[tuple[str, str], dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for language in languages():
        for key, (name, *_plurals) in catalog(language).forms.items():
            kind, _, thing = key.rpartition("\x04")
            if kind:
                names[kind, thing][language].append(name)
    others = tomllib.loads((FOLDER / "other_names.toml").read_text(encoding="utf-8"))
    for language, kinds in others.items():
        for kind, things in kinds.items():
            for thing, listed in things.items():
                names[kind, thing][language] += listed
    return dict(names)


def names_of(kind: str, thing: str, language: str | None = None) -> list[str]:
    """The id, and the names in one language or in all."""
    by_language = _names().get((kind, thing), {})
    chosen = [names for code, names in by_language.items() if language in (None, code)]
    return [thing, *(name for names in chosen for name in names)]


@cache
def keys_of(kind: str, thing: str, language: str | None = None) -> frozenset[str]:
    names = names_of(kind, thing, language)
    return frozenset(map(key_of, [*names, *(name.lower().translate(_UMLAUTS) for name in names)]))


@cache
def filler_keys(sort: str) -> frozenset[str]:
    """The little words of all languages: each "article" or "preposition"."""
    return keys_of("filler", sort) - {sort}


def things_called(text: str, things: Iterable[tuple[str, str]]) -> list[str]:
    """The ids, of those given with their kinds, whose full name the text is.

    What the current language shows comes before its other names, and those before foreign ones.
    """
    key = key_of(text)
    found = [(kind, thing) for kind, thing in things if key in keys_of(kind, thing)]
    shown = [each for each in found if key in (key_of(each[1]), key_of(pgettext(*each)))]
    own = [each for each in found if key in keys_of(*each, current_language())]
    return list(dict.fromkeys(thing for _kind, thing in shown or own or found))


def begins(typed: Iterable[str], name: str) -> bool:
    """Whether each word typed begins a word of the name, in turn."""
    typed, words = list(typed), words_of(name)
    return len(typed) <= len(words) and all(map(str.startswith, words, typed))


def closest(text: str, by_key: Mapping[str, _Meant]) -> _Meant | None:
    """What a slip was meant to be, if one name is very like it."""
    near = get_close_matches(key_of(text[:_LONGEST_SLIP]), by_key, n=1, cutoff=_CLOSE)
    return by_key[near[0]] if near else None
