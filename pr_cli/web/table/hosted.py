"""The page that `pr-cli host` serves for its lobby and tables, and the files that it loads."""

from collections.abc import Iterator
from importlib.resources import files
from importlib.resources.abc import Traversable

from pr_cli.util.language import in_language, languages, pgettext
from pr_cli.web.page import render_linked
from pr_cli.web.table.rulebook import rulebook

_MEDIA_TYPES = {
    "js": "text/javascript; charset=utf-8",
    "css": "text/css; charset=utf-8",
    "svg": "image/svg+xml",
}


def _static_files(folder: Traversable) -> Iterator[tuple[str, tuple[bytes, str]]]:
    """Yield the path, content and media type of each script, style sheet and picture in `folder`.

    Subfolders are included. A path begins with the name of `folder`.
    """
    for entry in folder.iterdir():
        if entry.is_dir():
            yield from ((f"{folder.name}/{path}", file) for path, file in _static_files(entry))
        elif media_type := _MEDIA_TYPES.get(entry.name.rpartition(".")[2]):
            yield f"{folder.name}/{entry.name}", (entry.read_bytes(), media_type)


# The content and media type of each file that the page may load, by its path under `static/`.
FILES = {
    path: file
    for folder in ("common", "table", "hosted")
    for path, file in _static_files(files("pr_cli.web.templates") / folder)
}


def _own_name(code: str) -> str:
    """Return what the language with this `code` calls itself, such as "Nederlands"."""
    with in_language(code):
        return pgettext("this language, in itself", "English")


def app_page() -> str:
    """Return the page's HTML in the current language. It is the same for the lobby and a table."""
    return render_linked(
        "hosted/page.html",
        languages={code: _own_name(code) for code in languages()},
        rules=rulebook(),
    )
