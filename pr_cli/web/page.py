"""Filling a template into one file that needs nothing else."""

import hashlib
import posixpath
import re
from base64 import b64encode
from collections.abc import Sequence

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from pr_cli import __version__
from pr_cli.logs.sources import is_stream
from pr_cli.text.results.standings import FORFEITS_NOTE
from pr_cli.util import language
from pr_cli.util.text import clipped, command_line, operand, plural, safe

NAME_WIDTH = 40
_IMPORT = re.compile(r'^import \{[^}]*\} from "(.+)";\n', re.MULTILINE)
_FILES = PackageLoader("pr_cli.web", "templates")


def shown_name(name: str) -> str:
    return clipped(name, NAME_WIDTH)


def _printable(value: object) -> object:
    """Escaping leaves control characters alone, and half a surrogate pair cannot be written."""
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
_TEMPLATES.globals.update(command_line=command_line, operand=operand, FORFEITS_NOTE=FORFEITS_NOTE)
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
    return _FILES.get_source(_TEMPLATES, file)[0]


def _with_imports(modules: Sequence[str]) -> dict[str, None]:
    """Each once, and after all that it imports."""
    found: dict[str, None] = {}
    for module in modules:
        folder, paths = posixpath.dirname(module), _IMPORT.findall(_source(module))
        imported = [posixpath.normpath(f"{folder}/{path}") for path in paths]
        found |= _with_imports(imported) | {module: None}
    return found


def _one_module(modules: Sequence[str]) -> Markup:
    """A page in one file cannot import, so modules are joined, and share their top-level names."""
    return Markup("\n".join([_IMPORT.sub("", _source(file)) for file in _with_imports(modules)]))


def render(template: str, styles: Sequence[str], scripts: Sequence[str], /, **data: object) -> str:
    """The page, with the files inlined. Its security policy lets no other script run."""
    script = _one_module(scripts)
    return _TEMPLATES.get_template(template).render(
        data,
        version=__version__,
        style=Markup("\n".join(map(_source, ["common/base.css", *styles]))),
        script=script,
        script_hash=Markup(b64encode(hashlib.sha256(script.encode()).digest()).decode()),
    )


def render_linked(template: str, /, **data: object) -> str:
    """A page that a server hands out, with links to its files."""
    return _TEMPLATES.get_template(template).render(data, version=__version__)
