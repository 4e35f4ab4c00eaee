"""Reading the translations of a language from its gettext catalog, `locales/CODE.po`.

The `.po` files are read as they are, so there is no compiled copy that could go stale.
"""

from collections.abc import Callable
from functools import cache
from gettext import GNUTranslations
from io import BytesIO
from pathlib import Path
from typing import NamedTuple

FOLDER = Path(__file__).parent.parent / "locales"
# The comment with which a catalog marks the messages that a web page's script needs.
PAGE_COMMENT = "Used by a page's script."

_MAX_PLURAL_FORMS = 6  # Arabic has the most


class Catalog(NamedTuple):
    """The translations of one language.

    A message's key is its English text, after its context and a "\\x04" if it has a context.
    `forms` gives for each key the translation, or one translation for each plural form.
    `form_for` takes a count and returns the index of the plural form that goes with it.
    `page_keys` lists the keys of the messages that the web pages' scripts use.
    """

    forms: dict[str, list[str]]
    form_for: Callable[[int], int]
    page_keys: list[str]


@cache
def catalog(code: str) -> Catalog:
    """Return the catalog of the language `code`, which is empty if that language has no file.

    A message that is marked fuzzy or is not wholly translated is left out.
    """
    path = FOLDER / f"{code}.po"
    if not path.exists():
        return Catalog({}, lambda count: int(count != 1), [])
    import polib

    file = polib.pofile(str(path), encoding="utf-8")
    entries = {entry.msgid_with_context: entry for entry in file.translated_entries()}
    return Catalog(
        {key: [*entry.msgstr_plural.values()] or [entry.msgstr] for key, entry in entries.items()},
        _plural_rule(file.metadata),
        [key for key, entry in entries.items() if PAGE_COMMENT in entry.comment],
    )


def _plural_rule(header: dict[str, str]) -> Callable[[int], int]:
    """Return a function from a count to its plural form, by the rule in a catalog's `header`.

    `gettext` applies such a rule, but has no public way to say which form it chose. So it is
    given a catalog of one message, whose forms are translated as "0", "1" and so on.
    """
    import polib

    file = polib.POFile()
    file.metadata = header
    indexes = {index: str(index) for index in range(_MAX_PLURAL_FORMS)}
    file.append(polib.POEntry(msgid="form", msgid_plural="forms", msgstr_plural=indexes))
    translations = GNUTranslations(BytesIO(file.to_binary()))
    return lambda count: int(translations.ngettext("form", "forms", count))
