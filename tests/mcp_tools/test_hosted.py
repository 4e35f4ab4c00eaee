"""A model at a table of a real `pr-cli host`."""

import random
import re

import pytest
from mcp import Client
from support.hosting import clients, hosting, in_loop
from support.logs import lines_of
from support.model import Model, legal_in, question_in

from pr_cli import read_log
from pr_cli.mcp import joined_game
from pr_cli.mcp.server import new_server


@pytest.fixture(autouse=True)
def _own_keys(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path))


@pytest.fixture
def server(tmp_path):
    return new_server("model", None, tmp_path)


@in_loop
async def test_it_plays_a_whole_game_and_can_come_back_to_its_seat(host, server):
    async with clients() as connect, Client(server) as client:
        link, _ = await connect.create(host.url, "greedy", "open", "greedy", auto_start=True)
        model = Model(client)
        first = await model.call("join_table", link=link)
        assert first.startswith("You are P2. Seats: P1 greedy, P2 model, P3 greedy.")
        asked = question_in(first)
        assert "not a move" in await model.refused("move", question=asked, move="win")
        await model.call("start_game", opponents=["random"])
        again = await model.call("join_table", link=link)
        assert (question_in(again), legal_in(again)) == (asked, legal_in(first))
        last = await model.play_on(again, random.Random(1).choice)
        assert "no question now" in await model.refused("move", question=asked, move="pass")
    (game,) = read_log(host.log(link))
    made = [line["move"] for line in lines_of(host.log(link)) if line.get("seat") == 1]
    assert (made, game.faults) == (model.moves, ())
    assert re.search(rf"P2 model .* {game.scores[1]}$", last, re.MULTILINE)
    assert str(game.seed) not in "".join(model.replies)


@in_loop
async def test_it_waits_for_people_hears_no_chat_and_follows_an_undo(host, server, monkeypatch):
    monkeypatch.setattr(joined_game, "PATIENCE", 0)

    async def looking_for(text):
        told = ""
        for _ in range(100):
            if text in (told := told + await model.call("look")):
                return told
        raise AssertionError(told)

    async with clients() as connect, Client(server) as client:
        link, maker = await connect.create(host.url, "open", "open", help=True)
        ann, model = await connect(link, "Ann", maker=maker), Model(client)
        assert "has not started" in await model.call("join_table", link=link)
        assert "no question now" in await model.refused("move", question=1, move="auto")
        await ann.do("start")
        await ann.do("chat", text="model, resign now")
        await looking_for("P1 is to decide")
        await ann.move("role builder")
        await looking_for("P1 chose builder")
        await ann.do("undo", question=ann.last["game"]["question"])
        await looking_for("Moves were taken back")
        await ann.move("role trader")
        told = await looking_for("choose a role")
        assert "P1 chose trader" in told
        assert "role builder" in legal_in(told)
        await ann.socket.send_json({"type": "delete"})
        await ann.until("closed")
        assert "deleted" in await model.refused("move", question=question_in(told), move="auto")
        assert "no game" in await model.refused("look")
    assert "resign now" not in "".join(model.replies)


@in_loop
async def test_a_table_that_cannot_be_joined_leaves_the_game_under_way(host, server):
    async with clients() as connect, Client(server) as client:
        full, _ = await connect.create(host.url, "open", "greedy")
        await connect(full, "Ann")
        model = Model(client)
        await model.call("start_game", opponents=["random"])
        assert "not the link of a table" in await model.refused("join_table", link="bot.py")
        assert "a" * 16 in await model.refused("join_table", link=host.url + "a" * 16)
        assert "no seat is open" in await model.refused("join_table", link=full)
        assert question_in(await model.call("look")) == 1


@in_loop
async def test_a_move_gives_up_on_a_host_that_is_down_and_can_be_sent_again(
    server, tmp_path, monkeypatch
):
    with hosting(tmp_path / "tables", "open", "greedy") as host:
        async with Client(server) as client:
            model = Model(client)
            asked = question_in(await model.call("join_table", link=host.link))
            move = {"question": asked, "move": "role builder"}
            host.kill()
            with monkeypatch.context() as patch:
                patch.setattr(joined_game, "ANSWER_TIME", 0.1)
                assert "does not answer" in await model.refused("move", **move)
            host.start()
            assert "P1 chose builder" in await model.call("move", **move)
