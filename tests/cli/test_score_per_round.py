"""`score --per-round` is held against games that are played again through the public API."""

import io
import json
import tracemalloc
from contextlib import redirect_stdout
from os import devnull
from pathlib import Path

import pandas as pd
import pytest
from support.commands import invoke
from support.docs import ROOT
from support.logs import EVERYTHING, game_log, saved

from pr_cli import read_log
from pr_cli.terminal.logs.score import print_scores
from pr_cli.util.errors import UnfinishedError

pytestmark = pytest.mark.usefixtures("in_tmp_path")
SAMPLES = ROOT / "tests" / "logs" / "samples"
NAMES = ["ana", "ben", "cleo"]


def per_round(*files, code=0):
    ran = invoke("score", *files, "--per-round", "--format", "json")
    assert ran.code == code, ran.err
    return [json.loads(line) for line in ran.out.splitlines()]


def columns(rows, *keys):
    return [tuple(row[key] for key in keys) for row in rows]


def expected_rows(past):
    """Yield a logged game's rows, with figures read right after the last move of each round."""
    chosen = []
    for move, game in past.steps():
        round = game.round
        chosen.append((game.seat, move))
        game.play(move)
        if game.round == round and not game.over:
            continue
        for seat, player in enumerate(game.position()["players"]):
            own = [move for mover, move in chosen if mover == seat]
            yield {
                "round": round,
                "seat": seat,
                "role": " ".join(move.role for move in own if move.role),
                "built": " ".join(move.building for move in own if move.verb == "build") or None,
                "doubloons": player["doubloons"],
                "output": sum(game.view(seat).output().values()),
                "score": game.scores[seat],
                "chips": player["vp"],
                "barrels": sum(player["goods"].values()),
                "colonists": sum(player["colonists"].values())
                + sum(player.get("nobles", {}).values()),
            }
        chosen = []


@pytest.mark.parametrize(
    "log", ["two-balanced", "draft", "position-undo-fault", "format2/house", "everything"]
)
def test_a_row_has_a_seats_choices_and_its_figures_at_the_end_of_the_round(log):
    path = SAMPLES / f"{log}.jsonl"
    if log == "everything":
        path = saved("log", game_log(NAMES, rules=EVERYTHING))
    expected = [row for past in read_log(path) for row in expected_rows(past)]
    assert [{key: row[key] for key in expected[0]} for row in per_round(path)] == expected


def test_csv_and_json_agree_and_join_with_the_rows_for_each_game():
    files = [
        SAMPLES / "match.jsonl.gz",
        SAMPLES / "two-balanced.jsonl",
        SAMPLES / "format2/told.jsonl",
    ]
    rounds, games = (
        pd.read_csv(io.StringIO(invoke("score", *files, option, "--format", "csv").out))
        for option in ("--per-round", "--per-game")
    )
    from_json = pd.DataFrame(per_round(*files))
    assert list(rounds) == list(from_json)
    for column in set(rounds) - {"rules"}:
        assert rounds[column].dropna().to_dict() == from_json[column].dropna().to_dict(), column
    shared = ["game", "seat", "seed", "name", "score", "chips", "win", "rounds", "kind"]
    last = rounds.query("round == rounds")
    assert last[shared].values.tolist() == games[shared].values.tolist()
    assert list(last.final_score) == list(games.score)
    assert set(rounds.groupby(["game", "seat"])["round"].diff().dropna()) == {1}
    winners = rounds.query("win > 0").groupby(["game", "round"])
    for figure in ("doubloons", "output", "score"):
        stated = rounds.groupby(["game", "round"])[f"winner_{figure}"]
        assert list(stated.min()) == list(stated.max()) == list(winners[figure].mean())


def test_a_position_has_its_own_round_and_a_shared_win_gives_the_winners_mean():
    """SCO-3: two seats tie on points, and on doubloons plus barrels."""
    corn = {"island": {"corn": 2}, "colonists": {"corn": 1}}
    players = [{"vp": 5, "doubloons": 3, **corn}, {"vp": 5, "goods": {"corn": 3}}, {}]
    rows = per_round(saved("position", {"round": 7, "players": players}))
    assert columns(rows, "round", "role", "doubloons", "output", "barrels", "win") == [
        (7, None, 3, 1, 0, 0.5),
        (7, None, 0, 0, 3, 0.5),
        (7, None, 0, 0, 0, 0),
    ]
    assert set(columns(rows, "winner_doubloons", "winner_output", "winner_score")) == {
        (1.5, 0.5, 5)
    }


def test_a_position_in_the_middle_of_a_round_has_the_roles_that_were_taken():
    (past,) = read_log(saved("log", game_log(NAMES)))
    steps = [(move, game) for move, game in past.steps() if move.role][3:6]
    rows = per_round(saved("position", steps[2][1].position()))
    assert columns(rows, "round", "role") == [
        (2, None),
        (2, steps[0][0].role),
        (2, steps[1][0].role),
    ]


def test_an_unfinished_game_ends_with_the_round_under_way_and_has_no_winner():
    whole = per_round(saved("whole", game_log(NAMES)))
    rows = per_round(saved("cut", game_log(NAMES, stop=60)), code=3)
    (past,) = read_log("cut")
    own = ("round", "role", "built", "doubloons", "output", "score")
    assert columns(rows[:-3], *own) == columns(whole[: len(rows) - 3], *own) != []
    assert columns(rows[-3:], "round", "score") == [(rows[0]["rounds"], s) for s in past.scores]
    assert set(columns(rows, "win", "final_score", "winner_score")) == {(None, None, None)}
    ran = invoke("score", "cut", "whole", "--per-round")
    assert ran.err == "1 unfinished game shown with no winner\n"
    assert ran.out.count("is unfinished") == 1


def test_a_stand_ins_rounds_are_marked():
    (past,) = read_log(saved("log", game_log(NAMES, fault=(1, 60, "boom"))))
    _, at_fault = list(past.steps())[60]
    rows = per_round("log")
    marked = [(round, 1) for round in range(at_fault.round, rows[-1]["round"] + 1)]
    assert columns([row for row in rows if row["stand_in"]], "round", "seat") == marked
    assert set(columns(rows[1::3], "fault", "win", "final_score")) == {
        ("error", 0, at_fault.scores[1])
    }
    assert invoke("score", "log", "--per-round").out.count("P2*") == len(marked)


def test_the_table_has_the_same_figures_and_fits_the_terminal():
    log = SAMPLES / "two-balanced.jsonl"
    lines = invoke("score", log, "--per-round").out.splitlines()
    assert max(map(len, lines)) <= 80
    expected = []
    for row in per_round(log):
        first, *others = row["role"].split()
        cells = [row["round"], f"P{row['seat'] + 1}", first, row["built"]]
        cells += [row["doubloons"], row["output"], row["score"]]
        expected += [str(cell) for cell in cells if cell is not None] + others
    assert " ".join(lines).rpartition("---")[2].split() == expected


def test_names_stay_text():
    names = ["=1+1", 'a,"b" %s', "\x1b[2JŁ"]
    saved("log", game_log(names, stop=1))
    assert [row["name"] for row in per_round("log", code=3)] == names
    sheet = pd.read_csv(io.StringIO(invoke("score", "log", "--per-round", "--format", "csv").out))
    assert list(sheet.name) == ["'=1+1", 'a,"b" %s', "\\x1b[2JŁ"]
    assert "\\x1b[2JŁ" in invoke("score", "log", "--per-round").out


def test_only_one_kind_of_row_can_be_asked_for():
    ran = invoke("score", SAMPLES / "base.jsonl", "--per-round", "--per-game")
    assert (ran.code, ran.out, "either --per-game or --per-round" in ran.err) == (2, "", True)


def test_memory_does_not_grow_with_the_games():
    log = game_log(NAMES, stop=30) + " " * 20_000 + "\n"  # soon fills the reader's buffers

    def peak(games):
        saved("log", log * games)
        with Path(devnull).open("w") as nowhere, redirect_stdout(nowhere):
            tracemalloc.start()
            with pytest.raises(UnfinishedError):
                print_scores(("log",), "csv", per_game=False, per_round=True)
            most = tracemalloc.get_traced_memory()[1]
            tracemalloc.stop()
        return most

    peak(1)
    assert peak(72) < 1.1 * peak(12)
