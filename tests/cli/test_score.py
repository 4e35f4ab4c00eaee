import gzip
import io
import json
from pathlib import Path

import pandas as pd
import pytest
from support.commands import invoke, run
from support.matches import QUICK, furnish, rows

from pr_cli import Game, read_log

JSON = ("--format", "json")
# 9 chips, 4 for the city hall, 1 for the market, and 2 bonus; 16 chips and a doubloon; nothing.
HALL = {"vp": 9, "city": ["city-hall", "small-market"], "colonists": {"city-hall": 1}}
POSITION = {"players": [HALL, {"vp": 16, "doubloons": 1}, {}]}


@pytest.fixture(scope="module")
def logs(tmp_path_factory):
    """A match of six games, and its first game alone."""
    folder = furnish(tmp_path_factory.mktemp("logs"))
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder)
        seats = ("buyer.py", "miser.py", "bad=trouble.py@act=fail")
        invoke("match", *seats, *QUICK, "--games", 6, "--seed", 1, "--jobs", 1, "--log", "m")
    lines = (folder / "m").read_text().splitlines(keepends=True)
    end = next(number for number, line in enumerate(lines) if '"result"' in line)
    return {"match": "".join(lines), "game": "".join(lines[1 : end + 1])}


@pytest.fixture(autouse=True)
def files(logs, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("match.jsonl").write_text(logs["match"])
    Path("game.jsonl").write_text(logs["game"])
    Path("cut.jsonl").write_text("".join(logs["game"].splitlines(keepends=True)[:9]))
    Path("position.json").write_text(json.dumps(POSITION, indent=1))


def test_one_game_gives_its_scores(logs):
    result = json.loads(logs["game"].splitlines()[-1])
    del result["decisions"], result["auto"]  # which are in the standings
    data = json.loads(invoke("score", "game.jsonl", *JSON).out)
    assert {key: data[key] for key in result if key != "type"} | {"type": "result"} == result
    assert (data["games"], len(data["standings"])) == (1, 3)
    table = invoke("score", "game.jsonl")
    assert (table.code, "buyer wins" in table.out, "interval" in table.out) == (0, True, False)
    sheet = pd.read_csv(io.StringIO(invoke("score", "game.jsonl", "--format", "csv").out))
    assert (list(sheet.score), result["scores"], result["forfeits"]) == ([7, 0, 2], [7, 8, 2], [1])


def test_a_position_is_scored_as_if_the_game_ended_there():
    ran = invoke("score", "position.json", *JSON)
    data = json.loads(ran.out)
    assert (ran.code, data["games"], data["scores"], data["winners"]) == (0, 0, [16, 16, 0], [1])
    assert [data[key][0] for key in ("chips", "building_vp", "bonus")] == [9, 5, 2]
    table = invoke("score", "-", stdin=json.dumps(POSITION)).out
    assert "P2 wins the tie" in " ".join(table.split())


def test_a_fault_in_a_log_is_counted_and_fails_no_check():
    ran = invoke("score", "match.jsonl", *JSON)
    assert (ran.code, rows(ran.out)["bad"]["faults"]) == (0, 2)


def test_several_files_count_as_the_files_joined(logs):
    apart = invoke("score", "match.jsonl", "game.jsonl", *JSON)
    joined = gzip.compress(logs["match"].encode()) + gzip.compress(logs["game"].encode())
    assert json.loads(apart.out)["games"] == 7
    together = json.loads(invoke("score", "-", *JSON, stdin=joined).out)
    assert together["standings"] == json.loads(apart.out)["standings"]


def test_two_matches_have_no_one_seed():
    assert json.loads(invoke("score", "match.jsonl", *JSON).out)["seed"] == 1
    assert "seed" not in json.loads(invoke("score", "match.jsonl", "match.jsonl", *JSON).out)


def test_an_unfinished_game_is_shown_and_counts_in_no_standings():
    (game,) = read_log("cut.jsonl")
    alone = invoke("score", "cut.jsonl", *JSON)
    data = json.loads(alone.out)
    assert (alone.code, data["games"], data["scores"], data["winners"]) == (3, 0, game.scores, None)
    mixed = invoke("score", "cut.jsonl", "match.jsonl", "position.json", *JSON)
    data = json.loads(mixed.out)
    assert (mixed.code, mixed.err) == (3, "1 unfinished game left out of the standings\n")
    assert rows(data) == rows(invoke("score", "match.jsonl", *JSON).out)
    assert [(each["file"], each["scores"]) for each in data["unfinished"] + data["positions"]] == [
        ("cut.jsonl", game.scores),
        ("position.json", [16, 16, 0]),
    ]
    assert "scores so far" in invoke("score", "cut.jsonl", "match.jsonl").out
    assert str(game.scores) in invoke("score", "cut.jsonl", "match.jsonl", "--format", "csv").err


def test_per_game_csv_loads_into_pandas_and_agrees_with_the_standings():
    files = ["match.jsonl"] * 10  # more than one page
    sheet = pd.read_csv(io.StringIO(invoke("score", *files, "--per-game", "--format", "csv").out))
    assert list(sheet.game) == [game for game in range(1, 61) for _ in range(3)]
    assert (sheet.chips + sheet.building_vp + sheet.bonus + sheet.nobles == sheet.score).all()
    assert sheet.fault.value_counts().to_dict() == {"error": 20}
    standings = rows(invoke("score", "match.jsonl", *JSON).out)
    won = {name: row["win_rate"] for name, row in standings.items()}
    assert sheet.groupby("name").win.mean().to_dict() == pytest.approx(won)
    assert sheet.seed[0] == next(read_log("match.jsonl")).seed


def test_per_game_json_has_the_round_of_each_purchase(logs):
    lines = [json.loads(line) for line in logs["game"].splitlines()]
    builds = [line for line in lines if line.get("move", "").startswith("build ")]
    builds = [line for line in builds if line["seat"] != 1]  # which are greedy's, after a fault
    expected = {(line["seat"], line["move"].split()[1]): line["round"] for line in builds}
    seats = map(json.loads, invoke("score", "game.jsonl", "--per-game", *JSON).out.splitlines())
    buildings = Game(3).view(0).buildings
    found = {(row["seat"], key): row[key] for row in seats for key in buildings if row[key]}
    assert found == expected != {}


def test_per_game_gives_an_unfinished_game_no_winner():
    ran = invoke("score", "cut.jsonl", "--per-game", *JSON)
    assert (ran.code, [json.loads(row)["win"] for row in ran.out.splitlines()]) == (3, [None] * 3)
    assert invoke("score", "cut.jsonl", "game.jsonl", "--per-game").out.count("unfinished") == 3


def test_a_false_result_is_caught_with_its_file_and_line(logs):
    Path("false.jsonl").write_text(logs["game"].replace('"scores":[', '"scores":[9'))
    ran = invoke("score", "match.jsonl", "false.jsonl")
    assert (ran.code, ran.out) == (1, "")
    assert f"false.jsonl:{len(logs['game'].splitlines())}: the result has scores" in ran.err


@pytest.mark.parametrize(
    ("paths", "message"),
    [
        (["nowhere.jsonl"], "cannot read nowhere.jsonl"),
        (["begun.jsonl"], "begun.jsonl holds no game"),
        (["-"], "stdin: the file is empty"),
        (["-", "-"], "only once"),
    ],
)
def test_nothing_to_score_is_an_error(logs, paths, message):
    Path("begun.jsonl").write_text(logs["match"].splitlines()[0])
    ran = invoke("score", *paths, stdin="")
    assert (ran.code, ran.out, message in ran.err) == (2, "", True)


def test_a_match_given_twice_is_warned_of():
    assert "repeats" not in invoke("score", "match.jsonl").err
    assert invoke("score", "match.jsonl", "match.jsonl").err.count("repeats an earlier match") == 1


def test_the_table_says_whose_points_follow_a_fault():
    assert "After a fault greedy plays on" in invoke("score", "match.jsonl").out


def test_csv_is_utf_8_whatever_the_locale():
    seats = ("Łeba=random", "random", *QUICK, "--games", 3, "--jobs", 1, "--log", "m")
    furnish(Path())
    for command in (("match", *seats), ("score", "m"), ("score", "m", "--per-game")):
        ran = run(*command, "--format", "csv", env={"PYTHONIOENCODING": "cp1252"})
        assert "Łeba" in set(pd.read_csv(io.StringIO(ran.out))["name"])
