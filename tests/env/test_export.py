"""`pr-cli export` is held against `read_log` and `encode`."""

import tracemalloc
from pathlib import Path

import numpy as np
import pytest
from support.commands import PYTHON, invoke, run_program
from support.docs import ROOT
from support.logs import game_log, saved

from pr_cli import read_log
from pr_cli.env import ACTIONS, encode

pytestmark = pytest.mark.usefixtures("in_tmp_path")
SAMPLES = ROOT / "tests" / "logs" / "samples"


def exported(*arguments, **options):
    ran = invoke("export", *arguments, "-o", "data.npz", **options)
    assert ran.code == 0, ran.err
    with np.load("data.npz") as data:
        return dict(data), ran.err


def test_each_decision_is_a_row_whatever_the_rules():
    names = ["match.jsonl.gz", "draft.jsonl", "format2/told.jsonl", "format2/house.jsonl"]
    logs = [SAMPLES / name for name in names]
    games = [game for log in logs for game in read_log(log)]
    expected = [
        (
            encode(before.view(before.seat)),
            np.isin(ACTIONS, before.legal),
            ACTIONS.index(move),
            np.float32((before.seat in game.winners) / len(game.winners)),
            before.seat,
            number,
        )
        for number, game in enumerate(games)
        for move, before in game.steps()
        if move in before.legal
    ]
    data, said = exported(*logs)
    assert {name: array.dtype.name for name, array in data.items()} == {
        "observations": "uint8",
        "masks": "bool",
        "actions": "int64",
        "outcomes": "float32",
        "seats": "int8",
        "games": "int32",
    }
    for array, rows in zip(data.values(), zip(*expected, strict=True), strict=True):
        assert np.array_equal(array, rows)
    assert said == f"wrote {len(expected):,} decisions of {len(games)} games to data.npz\n"


def test_one_bots_decisions_from_stdin():
    logs = game_log(["a", "b", "a"]) + game_log(["b", "c"]) + game_log(["c", "a"])
    data, _ = exported("-", "--bot", "a", stdin=logs)
    assert set(zip(data["games"], data["seats"], strict=True)) == {(0, 0), (0, 2), (1, 1)}


def test_a_stand_ins_moves_and_unfinished_games_are_left_out():
    saved("log", game_log(["a", "b"], stop=30) + game_log(["a", "b"], fault=(0, 20, "oops")))
    data, said = exported("log")
    assert 0 in data["seats"][:20]
    assert set(data["seats"][20:]) == {1}
    assert np.array_equal(data["outcomes"], data["seats"])  # who forfeits cannot win
    assert "left out 1 unfinished game" in said


def test_memory_does_not_grow_with_the_log():
    def peak(games):
        saved("log", game_log(["a", "b"]) * games)
        tracemalloc.start()
        invoke("export", "log", "-o", "data.npz")
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return most

    peak(1)
    assert peak(20) < 1.2 * peak(4)


@pytest.mark.parametrize(
    ("log", "arguments", "code", "message"),
    [
        (game_log(["a", "b"]), ["-o", "data.csv"], 2, "must end in .npz"),
        (game_log(["a", "b"]), ["-o", "log.npz"], 2, "a log is never overwritten"),
        (game_log(["a", "b"]), ["--bot", "c"], 2, "no seat is named 'c'; there are 'a' and 'b'"),
        (game_log(["a", "b"], stop=3), [], 2, "no finished game"),
        ("", [], 2, "holds no game"),
        (
            game_log(["a", "b"]) + game_log(["a", "b"]).replace('"seed":1', '"seed":2'),
            [],
            1,
            "log.npz:",
        ),
    ],
    ids=range(6),
)
def test_a_failure_says_why_and_leaves_the_files_as_they_were(log, arguments, code, message):
    saved("log.npz", log)
    ran = invoke("export", "log.npz", "-o", "data.npz", *arguments)
    assert (ran.code, message in ran.err) == (code, True), ran.err
    files = {path.name: path.read_text() for path in Path().iterdir()}
    assert files == {"log.npz": log}


def test_a_missing_extra_is_named():
    code = "import sys; sys.modules['gymnasium'] = None; from pr_cli.cli.main import main; main()"
    ran = run_program([*PYTHON, "-c", code, "export", "log", "-o", "data.npz"])
    advice = "in a checkout of pr-cli, run pip install '.[rl]'"
    assert ran == (2, "", f"error: export needs an extra: {advice}\n")


def test_a_file_that_exists_is_refused_and_kept():
    Path("data.npz").write_bytes(b"mine")
    ran = invoke("export", SAMPLES / "base.jsonl", "-o", "data.npz")
    assert (ran.code, Path("data.npz").read_bytes()) == (2, b"mine")
    assert "data.npz already exists" in ran.err


def test_a_game_may_have_no_decision_to_export():
    saved("log", game_log(["a", "b"], fault=(0, 0, "oops")))
    data, _ = exported("log", "--bot", "a")
    assert [array.shape for array in data.values()] == [(0, 1131), (0, 478), *[(0,)] * 4]
