"""A log is the same log after `jq .` and `jq -s .`."""

import gzip
import json
import tracemalloc

import pytest
from support.commands import invoke
from support.logs import game_log, logged_games, saved

from pr_cli import read_log
from pr_cli.logs.reader import LogReader
from pr_cli.util.errors import CheckError, InputError
from pr_cli.util.files import MAX_LINE

pytestmark = pytest.mark.usefixtures("in_tmp_path")

ENDGAME = {"round": 98, "players": [{"doubloons": 9}, {}]}
TEXT = game_log(["Zoë", "}]"], position=ENDGAME, note='a "}" \\ [{')
VALUES = list(map(json.loads, TEXT.splitlines()))


def spread(values, **options):
    options |= {"indent": 2, "ensure_ascii": False}
    return "".join(json.dumps(value, **options) + "\n" for value in values)


LAYOUTS = {
    "jq .": spread,
    "jq -S .": lambda values: spread(values, sort_keys=True),
    "jq -s .": lambda values: spread([values]),
    "jq -s -c .": json.dumps,
}
each_layout = pytest.mark.parametrize("layout", LAYOUTS.values(), ids=LAYOUTS)


@each_layout
def test_it_holds_the_same_games_wherever_the_reads_end(layout, monkeypatch):
    monkeypatch.setattr("pr_cli.util.files._BLOCK_SIZE", 7)
    data = layout(VALUES * 2).replace("\n", "\r\n").encode()
    in_pieces = b"".join(gzip.compress(data[at : at + 7]) for at in range(0, len(data), 7))
    clean = logged_games(saved("clean", TEXT * 2))
    assert logged_games(saved("log", data)) == logged_games(saved("log", in_pieces)) == clean


@each_layout
@pytest.mark.parametrize("command", ["score", "replay"])
def test_a_command_takes_it_for_a_log(layout, command):
    ran = invoke(command, "-", stdin=layout(VALUES))
    assert (ran, ran.code) == (invoke(command, "-", stdin=TEXT), 0)


@each_layout
def test_cut_anywhere_it_gives_the_moves_before_the_cut(layout):
    text, counts = layout(VALUES[:4]), []
    for size in range(len(layout(VALUES[:1])), len(text) + 1):
        (game,) = LogReader(saved("log", text[:size]), lambda _torn: None)
        assert game.last_line == len(game.moves) + 1
        counts.append(len(game.moves))
    assert (counts == sorted(counts), set(counts)) == (True, {0, 1, 2, 3})


@pytest.mark.parametrize("layout", ["jq .", "jq -s ."])
def test_an_error_names_the_line_of_the_file(layout):
    lines = LAYOUTS[layout](VALUES * 40).splitlines(keepends=True)
    at = max(number for number, line in enumerate(lines) if '"round": 9' in line)
    with pytest.raises(CheckError, match=f"log:{at - 1}: a move of seat . in round 1, but"):
        logged_games(saved("log", [*lines[:at], '"round": 1,\n', *lines[at + 1 :]]))
    with pytest.raises(InputError, match=f"log:{at + 1}: not JSON at column 9; check"):
        logged_games(saved("log", [*lines[:at], '"round" 1,\n', *lines[at + 1 :]]))


@pytest.mark.parametrize(
    ("start", "filling", "message"),
    [
        (TEXT, "\n", "more than 1,000,000 blank characters in a row"),
        ("", " " * 99 + "\n", "more than 1,000,000 blank characters in a row"),
        (spread(VALUES), "\n", "characters"),
        ("[", ",", "a value is longer than 1,000,000 characters"),
        ('[{"type": "game", "note": "', "x", "a value is longer than 1,000,000 characters"),
        ('[{"type": "game", "note": ', "[", "nested more than"),
    ],
    ids=["blank lines", "spaces", "spread", "commas", "text", "brackets"],
)
def test_endless_filling_is_refused_before_the_end_is_read(start, filling, message):
    text = start + filling * (3 * MAX_LINE // len(filling))
    with pytest.raises(InputError, match=message):
        logged_games(saved("log", gzip.compress(text.encode(), 1) + b"not gzip"))


@pytest.mark.parametrize("layout", ["jq -s .", "jq -s -c ."])
def test_memory_does_not_grow_with_the_list(layout):
    one = list(map(json.loads, game_log("ab", position=ENDGAME, note="x" * 9000).splitlines()))

    def peak(games):
        path = saved("log", LAYOUTS[layout](one * games))
        assert path.stat().st_size > 2 * MAX_LINE
        tracemalloc.start()
        assert sum(1 for _ in read_log(path)) == games
        size = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return size

    assert peak(80) < 1.2 * peak(20)
