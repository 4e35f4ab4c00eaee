"""The page of `host`, which is the lobby or a table by its address, and the files that it loads."""

from importlib.resources import files

from pr_cli.text.rulebook.rule_texts import OVERVIEW, worded
from pr_cli.util.language import in_language, languages, pgettext
from pr_cli.web.page import render_linked

_TYPES = {
    "js": "text/javascript; charset=utf-8",
    "css": "text/css; charset=utf-8",
    "svg": "image/svg+xml",
}
_TEMPLATES = files("pr_cli.web.templates")

# The content and its type, by the path under `static/`.
FILES = {
    prefix + file.name: (file.read_bytes(), _TYPES[suffix])
    for prefix, folder in (("", _TEMPLATES), ("hosted/", _TEMPLATES / "hosted"))
    for file in folder.iterdir()
    if (suffix := file.name.rpartition(".")[2]) in _TYPES
}


def _own_name(code: str) -> str:
    with in_language(code):
        return pgettext("this language, in itself", "English")


def app_page() -> str:
    """In the current language."""
    return render_linked(
        "hosted/page.html",
        languages={code: _own_name(code) for code in languages()},
        overview=[worded(text) for text in OVERVIEW[:2]],
    )
