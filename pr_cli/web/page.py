"""Filling a template into one file that needs nothing else."""

import hashlib
from base64 import b64encode
from collections.abc import Sequence

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from pr_cli import __version__
from pr_cli.text.standings import FORFEITS_NOTE
from pr_cli.util import language
from pr_cli.util.text import clipped, command_line, plural, safe

_NAME_WIDTH = 40
_FILES = PackageLoader("pr_cli.web", "templates")


def shown_name(name: str) -> str:
    return clipped(name, _NAME_WIDTH)


def _is_stream(log: str) -> bool:
    """Whether the name is that of stdin or a pipe, which no later command could read."""
    return log == "-" or log.startswith(("/dev/stdin", "/dev/fd/", "/proc/self/fd/"))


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
_TEMPLATES.globals.update(command_line=command_line, FORFEITS_NOTE=FORFEITS_NOTE)
_TEMPLATES.globals.update(
    _=language._,
    ngettext=language.ngettext,
    pgettext=language.pgettext,
    npgettext=language.npgettext,
    current_language=language.current_language,
    page_catalog=language.page_catalog,
)
_TEMPLATES.tests["stream"] = _is_stream
_TEMPLATES.policies["json.dumps_kwargs"] = {"separators": (",", ":")}


def _joined(files: Sequence[str]) -> Markup:
    return Markup("\n".join([_FILES.get_source(_TEMPLATES, file)[0] for file in files]))


def render(template: str, styles: Sequence[str], scripts: Sequence[str], /, **data: object) -> str:
    """The page, with the files inlined. Its security policy lets no other script run."""
    script = _joined(scripts)
    return _TEMPLATES.get_template(template).render(
        data,
        version=__version__,
        style=_joined(["base.css", *styles]),
        script=script,
        script_hash=Markup(b64encode(hashlib.sha256(script.encode()).digest()).decode()),
    )
