"""`join` against a host of the test's own, which sends what no real one would."""

import asyncio
import copy

import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer as Server
from support.commands import invoke
from support.hosting import in_loop

from pr_cli.client import channel

ESCAPE = "\x1b]0;title\x07\x9b2J"
SEAT = {"name": ESCAPE, "present": True}
SCRIPT = [
    {"type": "table", "table": {"seats": [SEAT] * 2, "problem": ESCAPE}, "you": {"seat": None}},
    {"type": "chat", "fresh": True, "lines": [{"name": ESCAPE, "seat": 0, "text": ESCAPE}]},
    {
        "type": "game",
        "fresh": True,
        "question": 2,
        "seconds_left": None,
        "start": {"players": 2, "format": 2, "rules": {}, "tiles": ["corn"] * 3},
        "moves": [{"seat": 0, "move": "role prospector"}],
        "forfeits": [],
    },
    {"type": "done", "id": 1},
    {"type": "closed", "code": "deleted", "message": ESCAPE},
]


async def watched(script, **options):
    """The host serves one connection."""
    scripts = [script]

    async def serve(request):
        if not scripts:
            raise web.HTTPBadGateway
        socket = web.WebSocketResponse(**options)
        await socket.prepare(request)
        for message in scripts.pop():
            await socket.send_json(message)
        async for _ in socket:
            pass
        return socket

    app = web.Application()
    app.router.add_get("/{id}/socket", serve)
    async with Server(app) as server:
        return await asyncio.to_thread(invoke, "join", server.make_url("/" + "a" * 16), "--watch")


@in_loop
async def test_no_escape_reaches_the_terminal():
    code, out, err = await watched(SCRIPT)
    assert code == 3
    assert (out + err).replace("\n", "").isprintable()
    assert "\\x1b" in out and err.count("\\x1b") == 4


@pytest.mark.parametrize(
    "change",
    [
        {"moves": [{"seat": 0, "move": ESCAPE}]},
        {"moves": [{"seat": 1, "move": "role mayor"}]},
        {"moves": 3},
        {"start": {"players": 2, "format": 2, "rules": {}, "tiles": []}},
        {"start": {"players": 2, "format": 99}},
        {"forfeits": [{"seat": 7, "kind": "error"}]},
        {"seconds_left": "soon"},
    ],
)
@in_loop
async def test_nonsense_is_an_error_and_no_traceback(change):
    script = copy.deepcopy(SCRIPT)
    script[2] |= change
    code, _, err = await watched(script)
    assert code == 2 and "makes no sense" in err and err.strip().isprintable()


@in_loop
async def test_a_host_that_falls_silent_is_noticed_and_given_up_in_the_end(monkeypatch):
    monkeypatch.setattr(channel, "HEARTBEAT", 0.3)
    monkeypatch.setattr(channel, "_RECONNECT_SECONDS", 0)
    code, _, err = await watched(SCRIPT[:-1], autoping=False)
    assert code == 3 and "The connection is lost" in err and "To carry on" in err
