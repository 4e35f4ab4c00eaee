import sys
from functools import partial
from pathlib import Path

import pytest

from pr_cli.seats.loading import code_hash
from pr_cli.seats.loading.code_hash import hash_of, hashed, pieces_of
from pr_cli.seats.loading.spec import parse_seat

pytestmark = pytest.mark.usefixtures("in_tmp_path")

FILES = {
    "bot.py": "import helper\n\ndef choose(view):\n    from kit.tools import pick\n",
    "helper.py": "import os, bot\n",
    "kit/__init__.py": "",
    "kit/tools.py": "from . import deep\n",
    "kit/deep.py": "",
    "rival.py": "def choose(view): ...\n",
    "bot.js": "// plays\n",
}


def write_files(folder=".", line_end="\n"):
    for name, text in FILES.items():
        Path(folder, name).parent.mkdir(parents=True, exist_ok=True)
        Path(folder, name).write_text(text, newline=line_end)


def code(seat):
    return hashed(parse_seat(seat)).code


@pytest.mark.parametrize("seat", ["bot.py", "bot:choose", "cmd:python bot.py"])
def test_it_changes_with_all_that_a_bot_imports_and_with_nothing_else(seat, monkeypatch):
    monkeypatch.setattr(sys, "path", [])
    write_files()
    changed = []
    for name in FILES:
        before = code(seat)
        Path(name).write_text(FILES[name] + "# edited\n")
        changed += [name] * (code(seat) != before)
    assert changed == list(FILES)[:5]


def test_a_program_changes_with_its_files_and_arguments():
    write_files()
    codes = {code("cmd:node bot.js"), code("cmd:node bot.js --deep")}
    Path("bot.js").write_text("// edited\n")
    assert len({*codes, code("cmd:node bot.js")}) == 3


def test_a_copy_elsewhere_is_the_same_bot_and_other_parameters_are_not():
    write_files()
    write_files("copy", "\r\n")
    assert code("bot.py") == code("New=copy/bot.py") != code("bot.py@depth=2")


def saver(view, floor=0):
    return "auto"


def test_a_function_goes_by_its_source_and_what_is_fixed():
    seats = [saver, partial(saver, floor=1), partial(saver, floor=2), lambda view: "auto"]
    assert len(set(map(code, seats))) == 4
    assert code(partial(saver, floor=object())) == code(partial(saver, floor=object()))


def test_people_and_shipped_bots_have_none():
    assert [code("human"), code("greedy")] == [None, None]


@pytest.mark.parametrize("text", [b"a\r\nb\r\n\r\r\n", b"abc\r", b"\r\r\r\r\n", b""])
def test_pieces_of_any_size_give_the_hash_of_the_whole(text, monkeypatch):
    Path("file").write_bytes(text)
    for size in range(1, 5):
        monkeypatch.setattr(code_hash, "_PIECE_BYTES", size)
        assert hash_of([pieces_of(Path("file"))]) == hash_of([text.replace(b"\r\n", b"\n")])
