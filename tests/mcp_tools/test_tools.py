"""`pr-cli mcp`, played by the SDK's own client from nothing but the text of the replies."""

import asyncio
import os
import random
import re
import signal
import subprocess
from pathlib import Path

import pytest
from mcp import Client, StdioServerParameters
from support.commands import PR_CLI, PYTHON, run_program, started
from support.docs import blocks, page
from support.logs import lines_of, moves_in
from support.model import Model, legal_in, question_in

from pr_cli import Game, read_log
from pr_cli.logs.writer import LogWriter
from pr_cli.mcp.server import new_server
from pr_cli.util.errors import InputError

pytestmark = pytest.mark.usefixtures("in_tmp_path")
LOG = Path("logs/game-001.jsonl")
GREEDY = ["greedy"] * 3


def in_process(scenario, seed=1):
    async def run():
        async with Client(new_server("model", seed, Path("logs"))) as client:
            return await scenario(Model(client))

    return asyncio.run(run())


@pytest.mark.slow
def test_a_whole_game_on_stdio_is_short_logged_and_in_english():
    async def run():
        arguments = [*PR_CLI[1:], "mcp", "--dir", "logs", "--seed", "3", "--name", "Zoë"]
        variables = {**os.environ, "PR_CLI_LANG": "nl"}
        command = StdioServerParameters(command=PR_CLI[0], args=arguments, env=variables)
        async with Client(command) as client:
            model = Model(client)
            first = await model.call("start_game", opponents=GREEDY, seat=2)
            return model, first, await model.play_on(first, random.Random(1).choice)

    model, first, last = asyncio.run(run())
    (game,) = read_log(LOG)
    assert first.startswith("You are P2. Seats: P1 greedy, P2 Zoë, P3 greedy, P4 greedy.")
    assert (game.seed, game.faults, game.seats[1].name) == (3, (), "Zoë")
    assert moves_in(LOG, seat=1) == model.moves
    assert re.search(rf"P2 Zoë .* {game.scores[1]}$", last, re.MULTILINE)
    assert model.bytes < 80_000


@pytest.mark.parametrize("seed", range(3))
def test_each_question_lists_the_legal_moves_and_nothing_secret(seed):
    async def scenario(model):
        settings = {"buildings": "draft", "nobles": True, "opponents": ["Random"] * (1 + seed)}
        await model.play_on(await model.call("start_game", **settings), random.Random(1).choice)
        return model.replies

    *questions, _ = in_process(scenario, seed=10**12 + seed)
    (game,) = read_log(LOG)
    asked = [before for _, before in game.steps() if before.seat == 0]
    for reply, before in zip(questions, asked, strict=True):
        assert legal_in(reply) == before.legal
        assert set(re.findall(r"(\d+) VP in chips", reply)) <= {str(before.view(0).me.vp)}
        assert str(game.seed) not in reply
        if before.decision == "role":
            view = before.view(0)
            built = [sum(view.buildings[each].spaces for each in it.city) for it in view.players]
            assert re.findall(r"[Cc]ity (\d+)/12", reply) == [str(spaces) for spaces in built]


def test_the_news_tells_each_role_and_purchase_once_and_the_docs_quote_it():
    async def scenario(model):
        first = await model.call("start_game", opponents=GREEDY, seat=2)
        await model.play_on(first, random.Random(1).choice)
        return model.replies

    replies = in_process(scenario)
    told = re.findall(r"P(\d) (chose|built) ([\w-]+)", "".join(replies))
    for word, verb in ("chose", "role"), ("built", "build"):
        made = [line for line in lines_of(LOG) if line.get("move", "").startswith(f"{verb} ")]
        assert [(int(seat) - 1, f"{verb} {what}") for seat, did, what in told if did == word] == [
            (line["seat"], line["move"]) for line in made
        ]
    assert blocks("mcp", "text")[0].strip() in replies


def test_a_refusal_says_why_and_costs_nothing():
    async def scenario(model):
        assert "you are in no game" in await model.refused("look")
        first = await model.call("start_game", opponents=GREEDY)
        for question, move, reason in [
            (1, "role bulder", "did you mean 'role builder'"),
            (1, "role builder; build wharf", "after 'role builder', "),
            (1, "", "expected a move such as 'pass', found ''"),
            (1, "x" * 100_000, "at most"),
            (2, "role builder", "the question is 1, not 2"),
        ]:
            assert reason in await model.refused("move", question=question, move=move)
        assert "unknown bot" in await model.refused("start_game", opponents=["gredy"])
        looked = await model.call("look")
        assert "P4 greedy\nHolds" in looked
        assert looked.endswith(first.partition("\n")[2])
        reply = await model.call("move", question=1, move=" Role_Builder; PASS ", note="saving")
        assert "the question is 2" in await model.refused("move", question=1, move="auto")
        return reply

    assert question_in(in_process(scenario)) == 2
    assert lines_of(LOG)[1].items() >= {"move": "role builder", "note": "saving"}.items()
    assert next(read_log(LOG)).faults == ()


@pytest.mark.parametrize(
    ("settings", "reason"),
    [
        *[
            ({"opponents": [spelling]}, "unknown bot")
            for spelling in ("bot.py", "bot:choose", "cmd:touch ran", "human", "search@time=9")
        ],
        ({"opponents": []}, "1 to 4 bots"),
        ({"opponents": GREEDY * 2}, "1 to 4 bots"),
        ({"seat": 5}, "from 1 to 4"),
        ({"buildings": "castle"}, "unknown building"),
        ({"players": 3}, "no argument 'players'; it takes opponents, seat, "),
    ],
)
def test_only_shipped_bots_and_sound_settings_start_a_game(settings, reason):
    Path("bot.py").write_text("open('ran', 'w')")
    assert reason in in_process(lambda model: model.refused("start_game", **settings))
    assert [path.name for path in Path().iterdir()] == ["bot.py"]


def test_a_file_cannot_stand_in_for_a_shipped_bot_and_each_game_has_the_next_seed():
    async def scenario(model):
        for _ in range(2):
            await model.call("start_game", opponents=["greedy"], seat=2)

    Path("greedy").write_text("raise SystemExit")
    in_process(scenario, seed=7)
    for seed, log in enumerate(sorted(Path("logs").iterdir()), 7):
        (game,) = read_log(log)
        assert next(game.steps())[1].position() == Game(2, seed).position()
    assert seed == 8


def test_a_rule_is_read_with_the_figures_of_the_game():
    async def scenario(model):
        before = await model.call("read_rule", topic="Factory")
        await model.call("start_game", opponents=GREEDY, balanced=True)
        after = await model.call("read_rule", topic="factory")
        assert "captain" in await model.call("read_rule")
        assert "did you mean 'harbor'" in await model.refused("read_rule", topic="harbr")
        return [re.search(r"\d+", text)[0] for text in (before, after)]

    assert in_process(scenario) == ["7", "8"]


def test_a_game_stops_where_its_log_cannot_be_written(monkeypatch):
    def fail(_log, _lines):
        raise InputError("no space left")

    async def scenario(model):
        await model.call("start_game", opponents=GREEDY)
        with monkeypatch.context() as patch:
            patch.setattr(LogWriter, "write", fail)
            assert "no space" in await model.refused("move", question=1, move="role settler")
        assert "in no game" in await model.refused("move", question=1, move="pass")

    in_process(scenario)
    assert moves_in(LOG) == []


def test_the_docs_list_each_tool_with_its_arguments():
    tools = in_process(lambda model: model.client.list_tools()).tools
    listed = re.findall(r"^\| `(\w+)\((.*)\)` \|", page("mcp"), re.MULTILINE)
    assert dict(listed) == {tool.name: ", ".join(tool.input_schema["properties"]) for tool in tools}


def test_a_signal_ends_it_while_its_input_is_open():
    with started([*PR_CLI, "mcp"], stdin=subprocess.PIPE) as server:
        print('{"jsonrpc": "2.0", "id": 1, "method": "ping"}', file=server.stdin, flush=True)
        assert '"result"' in server.stdout.readline()
        server.send_signal(signal.SIGINT)
        assert server.wait(20) == -signal.SIGINT


def test_a_missing_extra_is_named():
    code = "import sys; sys.modules['mcp'] = None; from pr_cli.cli.main import main; main()"
    ran = run_program([*PYTHON, "-c", code, "mcp"])
    advice = "in a checkout of pr-cli, run pip install '.[mcp]'"
    assert ran == (2, "", f"error: mcp needs an extra: {advice}\n")


def test_an_empty_name_is_refused():
    ran = run_program([*PR_CLI, "mcp", "--name", " "])
    assert ran.code == 2
    assert "--name: it is empty" in ran.err


def test_the_schemas_allow_no_other_arguments_and_a_bad_folder_names_its_option():
    async def run():
        async with Client(new_server("model", 1, Path("file/logs"))) as client:
            return await client.list_tools(), await client.call_tool("start_game", {})

    Path("file").touch()
    listed, refused = asyncio.run(run())
    assert {tool.input_schema["additionalProperties"] for tool in listed.tools} == {False}
    assert refused.is_error and "another --dir" in refused.content[0].text
