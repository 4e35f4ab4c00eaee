"""Rendering the Jinja templates in `templates/` as HTML pages.

`render` makes one self-contained file, with its styles and scripts inside it. `render_linked` makes
a page for the server, which serves those files separately.
"""

import hashlib
import posixpath
import re
from base64 import b64encode
from collections.abc import Sequence

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from pr_cli import __version__
from pr_cli.logs.sources import is_stream
from pr_cli.text.level_names import LEVELS
from pr_cli.text.results.standings import FORFEITS_NOTE
from pr_cli.util import language
from pr_cli.util.text import clipped, command_line, operand, plural, safe

NAME_WIDTH = 40  # a longer name of a player or bot is cut short
_IMPORT = re.compile(r'^import \{[^}]*\} from "(.+)";\n', re.MULTILINE)
_FILES = PackageLoader("pr_cli.web", "templates")


def shown_name(name: str) -> str:
    """Return `name`, cut short if it is too long for a page. Templates have it as `| name`."""
    return clipped(name, NAME_WIDTH)


def _printable(value: object) -> object:
    """Return `value` for output by a template, with unprintable characters made safe.

    HTML escaping alone would let control characters through, and a lone surrogate cannot be written
    as UTF-8. Markup, and values that are not text, are returned unchanged.
    """
    is_text = isinstance(value, str) and not isinstance(value, Markup)
    return safe(str(value), multiline=True) if is_text else value


_TEMPLATES = Environment(
    loader=_FILES,
    autoescape=True,
    finalize=_printable,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_TEMPLATES.filters.update(
    name=shown_name, plural=plural, percent="{:.0%}".format, css="{:.2%}".format
)
_TEMPLATES.globals.update(
    command_line=command_line, operand=operand, FORFEITS_NOTE=FORFEITS_NOTE, LEVELS=LEVELS
)
_TEMPLATES.globals.update(
    _=language._,
    ngettext=language.ngettext,
    pgettext=language.pgettext,
    npgettext=language.npgettext,
    current_language=language.current_language,
    page_catalog=language.page_catalog,
)
_TEMPLATES.tests["stream"] = is_stream
_TEMPLATES.policies["json.dumps_kwargs"] = {"separators": (",", ":")}


def _source(file: str) -> str:
    """Return the text of `file`, a path within `templates/`, without rendering it."""
    return _FILES.get_source(_TEMPLATES, file)[0]


def _with_imports(modules: Sequence[str]) -> dict[str, None]:
    """Return `modules` and all that they import, as the keys of a dict, each after its imports."""
    found: dict[str, None] = {}
    for module in modules:
        folder, paths = posixpath.dirname(module), _IMPORT.findall(_source(module))
        imported = [posixpath.normpath(f"{folder}/{path}") for path in paths]
        found |= _with_imports(imported) | {module: None}
    return found


def _joined_script(modules: Sequence[str]) -> Markup:
    """Return one script with the source of `modules` and all their imports.

    A page that is a single file cannot import anything, so the `import` lines are removed. The
    modules then share one scope, and their top-level names must all differ.
    """
    return Markup("\n".join([_IMPORT.sub("", _source(file)) for file in _with_imports(modules)]))


def render(template: str, styles: Sequence[str], scripts: Sequence[str], /, **data: object) -> str:
    """Return `template`, filled in with `data`, as a page that needs no other file.

    `styles` and `scripts` are paths within `templates/`, whose content goes into the page. The
    page's security policy names the script's hash, so no other script can run.
    """
    script = _joined_script(scripts)
    return _TEMPLATES.get_template(template).render(
        data,
        version=__version__,
        style=Markup("\n".join(map(_source, ["common/base.css", *styles]))),
        script=script,
        script_hash=Markup(b64encode(hashlib.sha256(script.encode()).digest()).decode()),
    )


def render_linked(template: str, /, **data: object) -> str:
    """Return `template`, filled in with `data`, as a page that links to its scripts and styles."""
    return _TEMPLATES.get_template(template).render(data, version=__version__)
