"""`--webhook`, against a receiver of our own on loopback."""

import asyncio
from contextlib import asynccontextmanager

from aiohttp import test_utils, web
from support.hosting import PATIENCE, clients, hosting, in_loop


@asynccontextmanager
async def receiver(statuses):
    """Gives its address and a queue of what is posted. It answers with `statuses`, and then 204."""
    posts, answers = asyncio.Queue(), iter(statuses)

    async def receive(request):
        posts.put_nowait((request.path, await request.json()))
        return web.Response(status=next(answers, 204), headers={"Location": "/elsewhere"})

    app = web.Application()
    app.router.add_post("/{path}", receive)
    async with test_utils.TestServer(app, host="127.0.0.1") as server:
        yield str(server.make_url("/")), posts


@in_loop
async def test_each_turn_is_posted_to_the_operators_address_alone_and_again_after_a_failure(
    tmp_path,
):
    async with receiver([307]) as (url, posts), clients() as connect, asyncio.timeout(PATIENCE):
        with hosting(tmp_path, "--webhook", url + "s3cret") as host:
            chairs = "open", "greedy", "open"
            link, _ = await connect.create(host.url, *chairs, auto_start=True, webhook=url + "mine")
            ann, ben = await connect(link, "Ann"), await connect(link, "Ben")
            turn = {"type": "turn", "table": link[-16:], "link": link, "round": 1, "seat": 0}
            turn |= {
                "name": "Ann",
                "present": True,
                "text": f"Ann is to move in Puerto Rico: {link}",
            }
            assert [await posts.get(), await posts.get()] == [("/s3cret", turn)] * 2

            await ben.socket.close()
            await ann.until("table", lambda message: not message["table"]["seats"][2]["present"])
            await ann.move("role builder")
            await ann.move("pass")
            _, post = await posts.get()
            assert (post["name"], post["seat"], post["present"]) == ("Ben", 2, False)
            errors = host.kill()
    assert errors == "warning: the webhook was not told of a turn: HTTP 307\n"
