import asyncio
import json
import shutil
from gettext import GNUTranslations
from io import BytesIO

import pytest
import update_catalogs
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from support.commands import invoke, run_program
from update_catalogs import PACKAGE, Source

from pr_cli.cli.language import chosen_language
from pr_cli.util import catalogs
from pr_cli.util.language import (
    _,
    all_of,
    current_language,
    in_language,
    languages,
    ngettext,
    page_catalog,
)

TRANSLATED = languages()[1:]
POLISH = r"""msgid ""
msgstr ""
"Plural-Forms: nplurals=3; plural=(n==1 ? 0 : n%10>=2 && n%10<=4 && (n%100<10 || n%100>=20) "
"? 1 : 2);\n"

#. Used by a page's script.
msgid "{count} barrel"
msgid_plural "{count} barrels"
msgstr[0] "{count} beczka"
msgstr[1] "{count} beczki"
msgstr[2] "{count} beczek"
"""


@pytest.fixture(scope="module")
def sources():
    return update_catalogs.sources()


@pytest.mark.parametrize("code", TRANSLATED)
def test_no_message_is_missing_or_stale(code, sources):
    """If it fails, run scripts/update_catalogs.py."""
    path = PACKAGE / "locales" / f"{code}.po"
    text, faults = update_catalogs.updated(path, sources)
    assert faults == []
    assert path.read_text("utf-8").splitlines() == text.splitlines()


def test_the_update_drops_what_is_stale_and_names_what_is_missing_or_wrong(tmp_path):
    path = tmp_path / "nl.po"
    path.write_text('msgid "old"\nmsgstr "oud"\n\nmsgid "{a} won"\nmsgstr "{b} won"\n')
    text, faults = update_catalogs.updated(path, {Source("new"): False, Source("{a} won"): False})
    assert faults == ["nl.po: 'new': not translated", "nl.po: '{a} won': its {fields} differ"]
    assert "oud" not in text


@pytest.mark.parametrize(
    ("name", "code"),
    [
        ("a.py", "import language\nf\"{npgettext('c', 'one', 'many', n, a=_('x'))}\""),
        ("a.js", '`${npgettext("c", "one", "many", n)}`; f(_("x", { a }))'),
        ("a.html", '{{ npgettext("c", "one", "many", n) }} {{ _("x", a=1) }}'),
    ],
)
def test_messages_are_found_in_each_kind_of_source(tmp_path, monkeypatch, name, code):
    (tmp_path / name).write_text(code)
    monkeypatch.setattr(update_catalogs, "PACKAGE", tmp_path)
    found = update_catalogs.sources()
    assert found[Source("one", "c", "many")] == found[Source("x")] == (name == "a.js")


@pytest.mark.parametrize("code", TRANSLATED)
def test_a_catalog_is_read_as_babel_and_gettext_read_it(code):
    compiled = BytesIO()
    write_mo(compiled, read_po(BytesIO((catalogs.FOLDER / f"{code}.po").read_bytes())))
    theirs, ours = GNUTranslations(BytesIO(compiled.getvalue())), catalogs.catalog(code)
    forms = {}
    for key, text in theirs._catalog.items():
        forms.setdefault(key if isinstance(key, str) else key[0], []).append(text)
    del forms[""]
    assert ours.forms == forms
    assert list(map(ours.form_for, range(30))) == list(map(theirs.plural, range(30)))


def test_messages_plurals_and_lists():
    with in_language("it"):
        counted = [ngettext("{count} barrel", "{count} barrels", n) for n in (0, 1, -1)]
        assert all_of(counted) == "0 barili, 1 barile e -1 barile"
        assert _("not in the catalog: {name}", name="{x}") == "not in the catalog: {x}"
    assert all_of("ab") == "a and b"


def test_each_task_has_its_own_language():
    async def connection(code):
        with in_language(code):
            await asyncio.sleep(0)
            return all_of("ab")

    async def server():
        return await asyncio.gather(*map(connection, ["nl", "en", "ca"]))

    assert asyncio.run(server()) == ["a en b", "a and b", "a i b"]


@pytest.mark.skipif(not shutil.which("node"), reason="needs Node")
def test_a_page_picks_the_same_plural_forms_as_python(tmp_path, monkeypatch):
    (tmp_path / "xx.po").write_text(POLISH)
    monkeypatch.setattr(catalogs, "FOLDER", tmp_path)
    counts = [-2, 0, 1, 2, 5, 12, 22, 101, 201, 212, 1022]
    with in_language("xx"):
        ours = [ngettext("{count} barrel", "{count} barrels", count) for count in counts]
        data = json.dumps(page_catalog())
    script = (PACKAGE / "web/templates/common/messages.js").read_text()
    script += f"""useCatalog({data});
        const say = (n) => ngettext("{{count}} barrel", "{{count}} barrels", n);
        console.log({counts}.map(say).join())"""
    assert run_program(["node", "--input-type=module"], stdin=script).out.strip().split(",") == ours
    assert ours[2:5] == ["1 beczka", "2 beczki", "5 beczek"]


@pytest.mark.parametrize(
    ("option", "variables", "is_terminal", "expected"),
    [
        ("NL-be", {"PR_CLI_LANG": "it"}, True, "nl"),
        (None, {"PR_CLI_LANG": "it_IT.UTF-8", "LANG": "nl_NL"}, False, "it"),
        (None, {"PR_CLI_LANG": "", "LANG": "ca_ES.UTF-8@valencia"}, True, "ca"),
        (None, {"LANG": "ca_ES.UTF-8"}, False, "en"),
        (None, {"LC_ALL": "it_CH", "LANG": "nl_NL"}, True, "it"),
        (None, {"LANGUAGE": "fy:nl:en", "LANG": "it_IT"}, True, "nl"),
        (None, {"LANGUAGE": "nl", "LANG": "C.UTF-8"}, True, "en"),
        (None, {"LANG": "ja_JP.UTF-8"}, True, "en"),
    ],
)
def test_the_choice_of_language(monkeypatch, option, variables, is_terminal, expected):
    for name in ("PR_CLI_LANG", "LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.setenv(name, variables.get(name, ""))
    monkeypatch.setattr("sys.stdout.isatty", lambda: is_terminal)
    assert chosen_language(option) == expected


def test_a_language_that_we_lack_is_refused(monkeypatch):
    known = f"there is no language 'tlh'; there are {', '.join(languages())}\n"
    assert invoke("rules", "--lang", "tlh") == (2, "", f"error: --lang: {known}")
    monkeypatch.setenv("PR_CLI_LANG", "tlh")
    assert invoke("rules") == (2, "", f"error: PR_CLI_LANG: {known}")


@pytest.mark.parametrize("last", ["harbor", "--no-such-option"])
def test_a_command_leaves_the_language_as_it_was(last):
    invoke("rules", "--lang", "nl", last)
    invoke("play", "--lang", "nl", "--seed", last)
    assert current_language() == "en"
