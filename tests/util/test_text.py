import os
import shlex
import subprocess

import click
import pytest

from pr_cli.util.output import paint
from pr_cli.util.tables import fitted, table
from pr_cli.util.text import clipped, command_line, folded, safe, seat_label, width_of, wrapped


def test_control_characters_are_spelled_out():
    assert safe("a\x1b[2J\x9b\r\u202e\ud800é") == r"a\x1b[2J\x9b\r\u202e\ud800é"
    assert safe("a\nb") == r"a\nb"
    assert safe("a\n\tb\x07", multiline=True) == "a\n\tb\\x07"


@pytest.mark.parametrize("name", ["a" * 200, "名前" * 20, "e\u0301" * 40, "\x1b" * 9])
def test_a_clipped_name_fits_its_columns(name):
    assert 0 < width_of(clipped(name, 10)) <= 10


def test_clipping_keeps_the_end_where_names_differ():
    assert clipped("champion@time=0.25", 12) == "champi~=0.25"


def test_a_table_lines_up_around_colour_wide_letters_and_cells_of_two_lines():
    rows = [[paint("名前", fg="red"), "007"], ["a\nb", 1]]
    assert click.unstyle(table(rows, ["name", "n"])).split("\n") == [
        "name    n",
        "----  ---",
        "名前  007",
        "a       1",
        "b",
    ]


def test_a_fitted_table_wraps_one_column_to_80():
    lines = table(fitted([["x" * 40, "word " * 30]]), align="ll").split("\n")
    assert 75 < max(map(len, lines)) <= 80


def test_lines_break_between_items_and_never_after_a_count():
    assert folded(["small mill", "big mill"], 16) == "small mill,\nbig mill"
    assert wrapped("made 1 corn, 2 sugar", 15) == "made 1 corn,\n2 sugar"


def test_a_command_survives_the_shell():
    assert shlex.split(command_line("replay", "it's $(x).log")) == [
        "pr-cli",
        "replay",
        "it's $(x).log",
    ]


def test_a_seat_with_no_name_is_its_number_alone():
    assert seat_label(0, "") == "P1"


def test_a_command_with_control_characters_is_one_line_that_a_shell_reads_back():
    word = "it's\na \\n \x1b[2J \N{NO-BREAK SPACE}1 é \udcff"
    command = command_line(word).replace("pr-cli", "printf %s")
    assert command.isprintable()
    assert subprocess.check_output(["bash", "-c", command]) == os.fsencode(word)
