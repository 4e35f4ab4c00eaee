"""A file of moves gives the same game after a word processor has had it."""

import pytest
from support.commands import invoke
from support.logs import moves_in, saved

pytestmark = pytest.mark.usefixtures("in_tmp_path")

ISLAND = {"corn": 1, "indigo": 1, "sugar": 1, "tobacco": 1}
POSITION = {"players": [{"doubloons": 5, "island": ISLAND}, {"doubloons": 5}]}
MOVES = ["role builder", "build small-market", "pass", "role mayor", "place sugar", "role settler"]


def played(stdin):
    position = saved("position.json", POSITION)
    ran = invoke("play", "human", "human", "--position", position, "--log", "log", stdin=stdin)
    assert ran.code == 3, ran.err
    return moves_in("log")


@pytest.mark.parametrize(
    "form",
    [
        *["{n}. {move}", "{n}.\t{move}", "{n}.{move}", "{n}) {move}", "({n}) {move}", "{move}."],
        *["\u2022\t{move}", "* {move}", "\uf0b7\t{move}", "o\t{move}", "\u2013 {move}"],
        *["\u201c{move}\u201d", "\u2018{move}\u2019", '{n}. "{move}"', "{move}\n\u2022\n\u00a0"],
    ],
    ids=ascii,
)
def test_numbers_bullets_and_quotes(form):
    lines = [form.format(n=number, move=move) for number, move in enumerate(MOVES, 1)]
    assert played("\n".join(lines)) == MOVES


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize("dash", ["\u2013", "\u2014", "\u00a0\u2013 "], ids=ascii)
def test_dashes_and_no_break_spaces_in_any_encoding(dash, encoding):
    lines = [f"\u2022 \u201c{move}\u201d".replace(" ", "\u00a0") for move in MOVES]
    assert played("\r\n".join(lines).replace("-", dash).encode(encoding)) == MOVES


def test_a_file_in_windows_1252_is_refused_with_its_first_such_line():
    lines = "role builder\r\nbuild small\u2013market\r\n".encode("cp1252")
    ran = invoke("play", "human", "human", "--log", "log", stdin=lines)
    assert ran.code == 2
    assert "error: stdin:2: not text in UTF-8 or UTF-16" in ran.err


def test_a_number_alone_is_a_move_of_the_menu_and_may_follow_a_seat():
    assert played("3.\n1. P1: small market\n2. ;\n")[:2] == MOVES[:2]


def test_in_placing_a_number_is_a_move_unless_the_lines_are_numbered():
    assert played("role mayor\n1. sugar") == ["role mayor", "place corn", "place sugar"]
