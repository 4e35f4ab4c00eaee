"""Reading a language's gettext catalog, `locales/CODE.po`, with no step that compiles it."""

import json
import re
from collections.abc import Callable
from functools import cache
from gettext import c2py
from pathlib import Path
from typing import NamedTuple

FOLDER = Path(__file__).parent.parent / "locales"
PAGE_COMMENT = "Used by a page's script."

_LINE = re.compile(r'^(msgctxt|msgid|msgid_plural|msgstr)(?:\[\d+\])? (".*")$', re.MULTILINE)


class Catalog(NamedTuple):
    """A message's key is its English text, after its context and a "\\x04" if it has one."""

    forms: dict[str, list[str]]
    form_for: Callable[[int], int]
    page_keys: list[str]


@cache
def catalog(code: str) -> Catalog:
    """Empty for a language with no file. A message not wholly translated is left out."""
    path = FOLDER / f"{code}.po"
    text = path.read_text(encoding="utf-8") if path.exists() else ""
    forms, page_keys = {}, []
    for entry in text.replace('"\n"', "").split("\n\n"):
        fields = [(keyword, json.loads(string)) for keyword, string in _LINE.findall(entry)]
        key = "\x04".join([text for keyword, text in fields if keyword in ("msgctxt", "msgid")])
        translations = [text for keyword, text in fields if keyword == "msgstr"]
        if translations and all(translations):
            forms[key] = translations
            page_keys += [key] if PAGE_COMMENT in entry else []
    rule = re.search(r"plural=([^;\n]+)", forms.pop("", [""])[0])
    return Catalog(forms, c2py(rule[1] if rule else "n != 1"), page_keys)
