"""Bring each catalog in pr_cli/locales/ in line with the source, and list what it still lacks.

New messages are added with no translation, and those that the source has lost are dropped.
With a code, as in `update_catalogs.py de`, it starts the catalog of a new language.
"""

import ast
import sys
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path
from string import Formatter
from typing import NamedTuple

from babel.messages import Catalog
from babel.messages.extract import extract_from_file
from babel.messages.pofile import read_po, write_po

PACKAGE = Path(__file__).resolve().parent.parent / "pr_cli"
if __name__ == "__main__":  # Import the source, since the installed build may be older.
    sys.path.insert(0, str(PACKAGE.parent))

from pr_cli.api.names import THINGS, VERBS  # noqa: E402
from pr_cli.prompt.command_words import COMMAND_WORDS  # noqa: E402
from pr_cli.text.rulebook.topics import OWN_TOPICS  # noqa: E402
from pr_cli.util.catalogs import PAGE_COMMENT  # noqa: E402

# The ids that have a name in each language, by context.
_TERMS = {"name": THINGS, "verb": VERBS, "command": COMMAND_WORDS, "topic": OWN_TOPICS}
# The functions that take a message, with the field of `Source` that each first argument fills.
_PARAMETERS = {
    "_": ("text",),
    "N_": ("text",),
    "Translatable": ("text",),
    "ngettext": ("text", "plural"),
    "pgettext": ("context", "text"),
    "npgettext": ("context", "text", "plural"),
}
_EXTRACTORS = {".js": "javascript", ".html": "jinja2.ext:babel_extract"}
_HEADER = """\
# {name}. A model made these translations; corrections are welcome.
msgid ""
msgstr ""
"Language: {code}\\n"
"Content-Type: text/plain; charset=utf-8\\n"
"Plural-Forms: {plurals}\\n"

"""


class Source(NamedTuple):
    """A message as the source has it: its English `text`, and any `context` and `plural`."""

    text: str
    context: str = ""
    plural: str = ""


def _in_python(path: Path) -> Iterator[Source]:
    """Yield the messages in the Python file `path`.

    Babel's own extractor will not do: before Python 3.12 it misses a call inside an f-string.
    """
    code = path.read_text(encoding="utf-8")
    for node in ast.walk(ast.parse(code if "language" in code else "")):
        if isinstance(node, ast.Call) and isinstance(node.func, ast.Name):
            names = _PARAMETERS.get(node.func.id, ())
            texts = [a.value for a in node.args[: len(names)] if isinstance(a, ast.Constant)]
            if names and len(texts) == len(names):
                yield Source(**dict(zip(names, map(str, texts), strict=True)))


def _in_template(path: Path) -> Iterator[Source]:
    """Yield the messages in `path`, which is a script or a Jinja template."""
    options = {"parse_template_string": True} if path.suffix == ".js" else {"silent": "false"}
    for _, texts, _, context in extract_from_file(_EXTRACTORS[path.suffix], path, options=options):
        text, plural = (texts, "") if isinstance(texts, str) else texts[:2]
        yield Source(text, context or "", plural)


def sources() -> dict[Source, bool]:
    """Return every message, in sorted order, with whether a page's script uses it."""
    found = {Source(term, kind): False for kind, terms in _TERMS.items() for term in terms}
    for path in sorted(PACKAGE.rglob("*")):
        if path.suffix in (".py", *_EXTRACTORS):
            for source in _in_python(path) if path.suffix == ".py" else _in_template(path):
                found[source] = found.get(source, False) or path.suffix == ".js"
    return dict(sorted(found.items(), key=lambda item: (item[0].context, item[0].text)))


def _fields(text: str) -> set[str]:
    return {field for _, field, _, _ in Formatter().parse(text) if field is not None}


def _fault(source: Source, forms: list[str], is_fuzzy: bool) -> str | None:
    """Return what is wrong with `forms` as the translation of `source`, or None if nothing is."""
    if is_fuzzy or not all(forms):
        return "not translated"
    wanted = _fields(source.text) | _fields(source.plural)
    optional = {f for f in wanted if f.startswith("_") or (f == "count" and source.plural)}
    try:
        is_sound = all(_fields(form) - optional == wanted - optional for form in forms)
    except ValueError:
        is_sound = False
    return None if is_sound else "its {fields} differ"


def updated(path: Path, wanted: dict[Source, bool]) -> tuple[str, list[str]]:
    """Return the text that the catalog `path` should have, and a line for each fault in it.

    `wanted` has the messages, as `sources` returns them.
    """
    old = Catalog(path.stem)
    if path.exists():
        old = read_po(BytesIO(path.read_bytes()), path.stem, abort_invalid=True)
    new, faults = Catalog(path.stem), []
    new.mime_headers = [("Plural-Forms", old.plural_forms)]
    for source, is_on_page in wanted.items():
        context, count = source.context or None, old.num_plurals if source.plural else 1
        known = old.get(source.text, context)
        strings = known.string or "" if known else ""
        forms = [*([strings] if isinstance(strings, str) else strings), *[""] * count][:count]
        is_fuzzy = bool(known and known.fuzzy)
        fault = _fault(source, forms, is_fuzzy)
        if new.get(source.text, context):
            fault = "the source has it with different plurals; give one a context"
        faults += [f"{path.name}: {source.text!r}: {fault}"] if fault else []
        message = new.add(
            (source.text, source.plural) if source.plural else source.text,
            tuple(forms) if source.plural else forms[0],
            auto_comments=[PAGE_COMMENT] if is_on_page else [],
            user_comments=known.user_comments if known else [],
            context=context,
        )
        message.flags = {"fuzzy"} if is_fuzzy else set()
    body = BytesIO()
    write_po(body, new, width=100, omit_header=True)
    name = new.locale.english_name if new.locale else path.stem
    header = _HEADER.format(name=name, code=path.stem, plurals=old.plural_forms)
    return f"{header}{body.getvalue().decode().rstrip()}\n", faults


def main(new_codes: list[str]) -> int:
    """Rewrite every catalog, start those of `new_codes`, and return 1 if any has a fault."""
    folder, wanted, all_faults = PACKAGE / "locales", sources(), []
    for path in sorted({*folder.glob("*.po"), *(folder / f"{code}.po" for code in new_codes)}):
        text, faults = updated(path, wanted)
        path.write_text(text, encoding="utf-8", newline="\n")
        all_faults += faults
    print("\n".join(all_faults) or "Every catalog is complete.")
    return bool(all_faults)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
