"""Every name that a player may type, in all languages.

A *thing* is an id, such as "harbor". Its *kind* is its context in the catalogs: "name" for parts of
the game, "verb", "command" or "topic". Its names are the id, its translation in each catalog, and
those in `locales/other_names.toml`. Names are compared by their *key*, which leaves out case,
accents and separators.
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

# Letters that Unicode does not reduce to a plain one, and marks that people leave out.
_TO_PLAIN_LETTERS = str.maketrans({"ł": "l", "ŀ": "l"} | dict.fromkeys("'\u2019\u00b7\u2022.", ""))
_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})
_MAX_TYPO_LENGTH = 60
_MIN_SIMILARITY = 0.78  # high, since among hundreds of names one is fairly like any word


def words_of(text: str) -> list[str]:
    """Return the words of `text` in lower case, with no accents or apostrophes."""
    letters = unicodedata.normalize("NFKD", canonical(text).casefold().translate(_TO_PLAIN_LETTERS))
    return "".join([c for c in letters if not unicodedata.combining(c)]).split("-")


def key_of(text: str) -> str:
    """Return the key by which the name `text` is compared: its `words_of`, run together."""
    return "".join(words_of(text))


@cache
def _names() -> dict[tuple[str, str], dict[str, list[str]]]:
    """Return every name except the ids, keyed by the pair of kind and id, and then by language."""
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
    """Return the id `thing`, followed by its names in `language`, or by default in all languages.

    `kind` is the id's context in the catalogs, such as "name" or "verb".
    """
    by_language = _names().get((kind, thing), {})
    chosen = [names for code, names in by_language.items() if language in (None, code)]
    return [thing, *(name for names in chosen for name in names)]


@cache
def keys_of(kind: str, thing: str, language: str | None = None) -> frozenset[str]:
    """Return the keys of the names that `names_of` returns for the same arguments.

    A name with an umlaut gets a second key, in which "ä" is spelled "ae" and so on.
    """
    names = names_of(kind, thing, language)
    return frozenset(map(key_of, [*names, *(name.lower().translate(_UMLAUTS) for name in names)]))


@cache
def filler_keys(sort: str) -> frozenset[str]:
    """Return the keys of all languages' words of `sort`, which is "article" or "preposition"."""
    return keys_of("filler", sort) - {sort}


def things_called(text: str, things: Iterable[tuple[str, str]]) -> list[str]:
    """Return the ids of those `things`, pairs of a kind and an id, that have the name `text`.

    Only the best matches are returned. An id, or the name that the current language shows, beats
    that language's other names, and those beat the names of other languages.
    """
    key = key_of(text)
    found = [(kind, thing) for kind, thing in things if key in keys_of(kind, thing)]
    shown = [each for each in found if key in (key_of(each[1]), key_of(pgettext(*each)))]
    own = [each for each in found if key in keys_of(*each, current_language())]
    return list(dict.fromkeys(thing for _kind, thing in shown or own or found))


def begins(typed: Iterable[str], name: str) -> bool:
    """Return whether each word of `typed` is the start of the word at the same place in `name`."""
    typed, words = list(typed), words_of(name)
    return len(typed) <= len(words) and all(map(str.startswith, words, typed))


def closest(text: str, by_key: Mapping[str, _Meant]) -> _Meant | None:
    """Return the value in `by_key` whose key is most like `text`, or None if no key is close."""
    near = get_close_matches(key_of(text[:_MAX_TYPO_LENGTH]), by_key, n=1, cutoff=_MIN_SIMILARITY)
    return by_key[near[0]] if near else None
