"""The protocol as a pipe sees it, and the published schemas against real output."""

import json
import subprocess
from pathlib import Path

import pytest
from jsonschema import Draft202012Validator
from referencing import Registry, Resource
from support.commands import PR_CLI, invoke, started
from support.docs import blocks
from support.seating import MODES, play, unruly_bot, unruly_program

from pr_cli import Game, read_log

SCHEMAS = Path(__file__).parents[2] / "docs" / "schemas"
TABLES = {
    "base": (2, []),
    "draft": (3, ["--buildings", "draft", "--balanced"]),
    "nobles": (5, ["--buildings", "random", "--nobles", "--open-scores"]),
}


@pytest.fixture(autouse=True)
def _own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def closed(schema):
    """An object of the schema that forbids other keys, so that none goes undescribed."""
    is_record = schema.get("type") == "object" and "properties" in schema and "allOf" not in schema
    return {**schema, "additionalProperties": False} if is_record else schema


def validator(name, part=""):
    schemas = {
        path.name: json.loads(path.read_text(), object_hook=closed) for path in SCHEMAS.iterdir()
    }
    registry = Registry().with_resources((k, Resource.from_contents(v)) for k, v in schemas.items())
    Draft202012Validator.check_schema(schemas[f"{name}.schema.json"])
    return Draft202012Validator({"$ref": f"{name}.schema.json{part}"}, registry=registry)


def parsed(text):
    return [json.loads(line) for line in text.splitlines()]


def of_type(kind, messages):
    return [message for message in messages if message["type"] == kind]


def piped(stdin, *arguments):
    ran = invoke("play", *(arguments or ("pipe", "greedy", "--seed", 1)), stdin=stdin)
    return ran.code, parsed(ran.out)


def varieties(messages):
    """One message of each kind, since validating is slow. The last has the fullest board."""
    keys = ("type", "decision", "role", "kind", "move")
    return {(*m, *(m.get(key) for key in keys)): m for m in messages}.values()


@pytest.mark.parametrize(("players", "flags"), TABLES.values(), ids=TABLES)
def test_a_whole_game_fits_the_schemas(players, flags):
    stdin = 'nonsense\n{"move": "auto", "note": "hello"}\n' + "auto\n" * 2000
    seats = ["pipe"] * (players - 1) + [unruly_bot("cheats")]
    code, messages = piped(stdin, *seats, *flags, "--seed", 1, "--log", "log", "--no-isolate")
    assert code == 1
    assert [start["seat"] for start in of_type("start", messages)] == list(range(players - 1))
    assert of_type("result", messages) == [messages[-1]]
    assert {message["type"] for message in messages} == {
        "start",
        "decide",
        "error",
        "phase",
        "result",
    }
    for name, lines in ("protocol", messages), ("log", parsed(Path("log").read_text())):
        check = validator(name).validate
        for line in varieties(lines):
            check(line)


def test_the_lines_of_a_match_and_of_an_undo_fit_the_schema():
    Path("start.json").write_text(json.dumps({"players": [{"island": {"corn": 1}}, {}]}))
    invoke("match", "random", "greedy", "--games", 1, "--position", "start.json", "--log", "match")
    invoke("play", "human", "random", "--log", "undo", stdin="role builder\nundo\n")
    lines = parsed(Path("match").read_text() + Path("undo").read_text())
    assert {"match", "undo"} <= {line["type"] for line in lines}
    check = validator("log").validate
    for line in varieties(lines):
        check(line)


def test_house_rules_and_told_tiles_fit_the_schemas():
    tests, check = Path(__file__).parents[1], validator("log").validate
    for log in (tests / "logs" / "samples" / "format2").iterdir():
        for line in varieties(parsed(log.read_text())):
            check(line)
    position = tests / "api" / "position" / "format2" / "house.json"
    validator("position").validate(json.loads(position.read_text()))


@pytest.mark.parametrize("rules", MODES.values(), ids=MODES)
def test_positions_fit_the_schema(rules):
    game, positions = Game(4, 2, rules), {}
    while not game.over:
        positions[game.decision] = game.position()
        game.play(game.view(game.seat).rng.choice(game.legal))
    check = validator("position").validate
    for position in (*positions.values(), game.position()):
        check(position)


def test_the_schemas_know_every_id():
    ids = json.loads((SCHEMAS / "position.schema.json").read_text())["$defs"]
    games = [Game(5, 1, rules) for rules in MODES.values()]
    assert set(ids["building"]["enum"]) == {id for game in games for id in game.view(0).buildings}
    assert set(ids["role"]["enum"]) == set(games[0].view(0).roles)


@pytest.mark.parametrize(
    ("name", "part", "good", "bad"),
    [
        ("position", "", {"players": [{}, {}]}, {"players": [{"city": ["mall"]}, {}]}),
        ("log", "", {"type": "undo", "moves": 1}, {"type": "undo"}),
        ("protocol", "", {"type": "error", "seat": 0, "message": ""}, {"type": "decide"}),
        ("protocol", "#/$defs/reply", {"move": ["keep", "auto"], "note": "x"}, {"note": "x"}),
        ("protocol", "#/$defs/reply", {"preview": ["pass"]}, {"preview": 3}),
    ],
)
def test_the_schemas_tell_good_from_bad(name, part, good, bad):
    assert [validator(name, part).is_valid(data) for data in (good, bad)] == [True, False]


def test_since_adds_up_to_the_history_and_nothing_hidden_is_sent():
    _, messages = piped("auto\n" * 500, "greedy", "pipe", "--seed", 123456789, "--log", "log")
    decides = of_type("decide", messages)
    told = [event["move"] for each in decides for event in each["since"] if not event["forced"]]
    logged = [line["move"] for line in of_type("move", parsed(Path("log").read_text()))]
    assert told == logged[: len(told)]
    assert len(told) > len(logged) - 40
    assert {each["view"]["players"][0]["vp"] for each in decides} == {None}
    assert '"stack"' not in json.dumps(messages)
    assert "123456789" not in json.dumps(messages)


def test_prices_have_the_builders_privilege():
    _, messages = piped("role builder\n")
    assert [each["prices"]["harbor"] for each in of_type("decide", messages)] == [8, 7]


@pytest.mark.parametrize(
    "bad", [b"build harbor", b"\xff", b'{"move"', b'{"move": 3}', b"x" * 200_000], ids=len
)
def test_a_refused_pipe_gets_the_same_decide_again(bad):
    _, messages = piped(b"role builder\n" + bad + b"\n")
    assert [message["type"] for message in messages[2:]] == ["decide", "error", "decide"]
    assert messages[2] == messages[4]


@pytest.mark.parametrize(
    "reply",
    [
        b"\r\n\xef\xbb\xbf ROLE_Builder \r\n\r\n",
        b"role builder",
        b'"role builder"\n{"move":"Quit"}\npass\n',
    ],
)
def test_untidy_replies_and_quit(reply):
    assert piped(reply) == (3, piped("role builder\n")[1])


def test_one_call_a_move_plays_a_whole_game():
    Path("late.json").write_text(json.dumps({"round": 9, "ending": ["vp"], "players": [{}, {}]}))
    start = ("pipe", "greedy", "--seed", 1, "--position", "late.json")
    code, messages = piped("", *start, "--log", "calls")
    while code == 3:
        code, messages = piped(messages[-1]["legal"][0] + "\n", "--resume", "calls")
    [game] = read_log("calls")
    assert (code, messages[-1]["scores"]) == (0, list(game.scores))
    assert len(list(game.steps())) > 6


def test_each_line_is_flushed():
    command = [*PR_CLI, "play", "pipe", "random", "--seed", "1", "--no-log"]
    with started(command, stdin=subprocess.PIPE) as game:
        for line in game.stdout:
            message = json.loads(line)
            if message["type"] == "decide":
                print(message["legal"][-1], file=game.stdin, flush=True)
        assert (game.wait(), message["type"]) == (0, "result")


def test_a_programs_note_goes_into_the_log():
    lines = play(unruly_program("notes"), "random").lines
    assert [line["note"] for line in lines if "note" in line] == ["café"]


def test_a_pipe_gets_previews_and_keeps_its_decision():
    requests = '{"preview": "role mayor"}\n{"preview": ["role trader", "pass"]}\n'
    _, messages = piped(requests + "role builder\n")
    assert [each["type"] for each in messages[1:]] == ["decide", "preview", "preview", "decide"]
    assert [each["colonists"] for each in messages[2]["previews"]["role mayor"]] == [2, 1]
    assert list(messages[3]["previews"]) == ["role trader"]
    assert "'pass' is not open" in messages[3]["refused"]["pass"]
    assert messages[4] == piped("role builder\n")[1][2]
    validator("protocol").validate(messages[3])


def test_the_preview_in_the_docs_is_real():
    request, answer = blocks("protocol", "json")
    assert piped(request)[1][-1] == json.loads(answer)


@pytest.mark.parametrize("moves", [None, [["pass"]], ["pass"] * 201], ids=["null", "deep", "long"])
def test_a_malformed_request_for_a_preview_is_refused(moves):
    _, messages = piped(json.dumps({"preview": moves}))
    assert [message["type"] for message in messages[1:]] == ["decide", "error", "decide"]
    assert messages[2]["message"].startswith("preview takes a move, or a list of up to 200")


def test_a_program_gets_previews_and_keeps_its_decision():
    lines = play(unruly_program("previews"), "random").lines
    assert [line["note"] for line in lines if "note" in line] == ["preview, refused: build mall"]
    assert not of_type("fault", lines)


def test_a_programs_time_runs_on_while_it_asks_for_previews():
    lines = play(unruly_program("previews_forever"), "random", move_time=0.3).lines
    [fault] = of_type("fault", lines)
    assert fault["kind"] == "timeout"
    assert fault["message"].startswith("no answer within 0.3 s")
