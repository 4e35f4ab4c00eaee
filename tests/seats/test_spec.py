import pickle
from functools import partial
from types import SimpleNamespace

import pytest

from pr_cli.seats.loading.spec import parse_seat, parse_seats, split_command
from pr_cli.util.errors import InputError

pytestmark = pytest.mark.usefixtures("files")


@pytest.fixture
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("a/bot.py", "b/bot.py", "my böt.py", "x=1.py", "me@home/v=2.py", "bot.js"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).touch()
    for name, head in ("script", b"#!/bin/sh\n"), ("binary", b"\x7fELF\0"):
        (tmp_path / name).write_bytes(head)
        (tmp_path / name).chmod(0o755)
    (tmp_path / "mine.py").touch()


@pytest.mark.parametrize(
    ("spelling", "name", "spec", "kind", "parameters"),
    [
        (" Greedy ", "greedy", "greedy", "shipped", {}),
        ("Ann Lee=HUMAN", "Ann Lee", "human", "human", {}),
        ("my böt.py", "my böt", "my böt.py", "file", {}),
        ("x=1.py", "x=1", "x=1.py", "file", {}),
        ("N=x=1.py", "N", "x=1.py", "file", {}),
        ("x=1.py@k=2", "x=1@k=2", "x=1.py@k=2", "file", {"k": 2}),
        ("me@home/v=2.py", "v=2", "me@home/v=2.py", "file", {}),
        ("N=me@home/v=2.py@k=v", "N", "me@home/v=2.py@k=v", "file", {"k": "v"}),
        ("search@time=0.1", "search@time=0.1", "search@time=0.1", "shipped", {"time": 0.1}),
        ("pack.mod:Clever", "Clever", "pack.mod:Clever", "module", {}),
        ("pack.mod:choose", "mod", "pack.mod:choose", "module", {}),
        ("cmd:node --x=1 'a b.js' @k=v", "a b", "cmd:node --x=1 'a b.js' @k=v", "cmd", {}),
        ("Go=cmd:./run", "Go", "cmd:./run", "cmd", {}),
    ],
)
def test_a_spelling_is_read(spelling, name, spec, kind, parameters):
    [seat] = parse_seats([spelling])
    assert (seat.name, seat.spec, seat.kind, seat.parameters) == (name, spec, kind, parameters)
    assert pickle.loads(pickle.dumps(seat)) == seat


def test_a_parameter_is_json_if_it_parses_and_else_text():
    [seat] = parse_seats(['search@a=[1,2], b = true,c="x,y",d=3rd,max-e=,f={"k":null},'])
    expected = {"a": [1, 2], "b": True, "c": "x,y", "d": "3rd", "max_e": "", "f": {"k": None}}
    assert seat.parameters == expected


def test_only_different_bots_get_numbers():
    seats = parse_seats(["a/bot.py", "b/bot.py", "./a/bot.py", "bot=greedy", "greedy", "GREEDY"])
    assert [seat.name for seat in seats] == ["bot", "bot#2", "bot", "bot#3", "greedy", "greedy"]


def test_functions_are_seats():
    def choose(view, depth):
        return "auto"

    seats = parse_seats([partial(choose, depth=1), partial(choose, depth=2), lambda view: "auto"])
    assert [seat.name for seat in seats] == ["choose", "choose#2", "lambda"]


@pytest.mark.parametrize(
    ("spellings", "message"),
    [
        (["gredy"], "unknown bot 'gredy'; did you mean 'greedy'"),
        ([""], "unknown bot ''"),
        (["x" * 5000], "unknown bot 'xxx"),
        (["nul\0"], "unknown bot"),
        (["missing.py@k=1"], "missing.py: no such bot file"),
        (["bot.js"], "seat it as 'cmd:node bot.js'"),
        (["script"], "seat it as 'cmd:./script'"),
        (["binary"], "seat it as 'cmd:./binary'"),
        (["node bot.js"], "write 'cmd:node bot.js'"),
        (["mine"], "did you mean 'mine.py'"),
        (["mine.py:Clever"], "as mine.py, or a name in it as mine:Clever"),
        (["=greedy"], "a display name is missing"),
        (["greedy@"], "parameters are written"),
        (["search@5"], "parameters are written"),
        (["search@time=1,time=2"], "time is given twice"),
        (["human@k=1"], "only a Python bot takes parameters"),
        (["cmd:"], "a command is missing"),
        (["cmd:node 'bot.js"], "no closing quotation"),
        (["human", "pipe"], "both would read stdin"),
        ([7], "a seat is a spelling or a function"),
    ],
)
def test_a_bad_spelling_is_refused_with_the_reason(spellings, message):
    with pytest.raises(InputError, match=message):
        parse_seats(spellings)


@pytest.mark.parametrize(
    ("text", "value"),
    [
        (".5", 0.5),
        ("-.5e1", -5.0),
        ("5.", 5.0),
        ("+5", 5),
        ("007", "007"),
        (".", "."),
        ("1.2.3", "1.2.3"),
    ],
)
def test_a_number_as_people_write_it_is_a_number(text, value):
    (found,) = parse_seats([f"search@x={text},y=1"])
    assert (found.parameters["x"], type(found.parameters["x"])) == (value, type(value))


def test_on_windows_a_backslash_in_a_command_is_part_of_a_path(monkeypatch):
    monkeypatch.setattr("pr_cli.seats.loading.spec.sys", SimpleNamespace(platform="win32"))
    assert split_command(r'C:\bin\node "my bots\a.js" #1') == [
        r"C:\bin\node",
        r"my bots\a.js",
        "#1",
    ]


@pytest.mark.parametrize(
    "value", [True, False, None, [True, None], {"a": (1, "x,y")}, "Nonesuch", "[draft]", "(a"]
)
def test_a_parameter_means_what_an_f_string_says(value):
    assert parse_seat(f"greedy@a={value}, b={value}").parameters == {"a": value, "b": value}
