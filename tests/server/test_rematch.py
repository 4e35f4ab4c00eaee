"""The rematch, the maker, and going on without people who are away."""

import asyncio

from support.hosting import SHORTEST, clients, hosting, in_loop


def seats(client, key):
    return [seat[key] for seat in client.last["table"]["table"]["seats"]]


@in_loop
async def test_a_rematch_holds_every_seat_keeps_its_maker_and_starts_when_all_have_come(host):
    async with clients() as connect:
        link, maker = await connect.create(host.url, "open", "open", rules=SHORTEST)
        ann, ben = await connect(link, "Ann", maker=maker), await connect(link, "Ben")
        await ben.do("start")
        await asyncio.gather(ann.play_out(), ben.play_out())

        made, asked_again = await ben.do("rematch"), await ben.do("rematch")
        assert made == asked_again | {"id": made["id"]}
        assert (made["seat"], made["key"], made.get("maker")) == (0, ben.key, None)
        stranger = await connect(host.url + made["table"])
        assert await stranger.refusal("sit", name="Cy") == "full"
        assert await stranger.refusal("sit", name="Ann") == "name-taken"
        table = stranger.last["table"]["table"]
        assert table["status"] == "waiting"
        assert table["series"] == ann.last["table"]["table"]["series"]
        assert seats(stranger, "awaited") == seats(stranger, "maker") == [False, True]

        phone = await connect(host.url + made["table"], key=ann.key)
        await phone.until("game")
        assert (phone.last["table"]["you"]["seat"], phone.last["table"]["you"]["maker"]) == (
            1,
            True,
        )
        assert (await ann.do("rematch"))["maker"] == maker


@in_loop
async def test_while_the_maker_is_away_the_players_can_reassign_the_empty_seats(tmp_path):
    with hosting(tmp_path, "open", "open", "open", "easy", limits={"AWAY_SECONDS": 0}) as host:
        async with clients() as connect:
            ann = await connect(host.link, "Ann", maker=host.maker)
            ben, watcher = await connect(host.link, "Ben"), await connect(host.link)
            assert seats(watcher, "maker") == [True, False, False, False]
            assert await ben.refusal("assign", seat=2, to="greedy") == "not-maker"

            await ann.socket.close()
            await ben.until("table", lambda message: message["you"]["may_assign"] == [0, 2])
            assert await watcher.refusal("assign", seat=2, to="greedy") == "not-maker"
            assert await ben.refusal("assign", seat=3, to="random") == "not-maker"
            for request in "set", "delete":
                assert await ben.refusal(request) == "not-maker"
            await ben.do("assign", seat=2, to="greedy")
            await ben.do("assign", seat=0, to="greedy")
            assert (await ben.turn())["deciding"] == 1

            back = await connect(host.link, key=ann.key, maker=host.maker)
            await back.do("assign", seat=0, to="open")
            assert (await back.do("sit", name="Ann"))["seat"] == 0


@in_loop
async def test_a_maker_who_has_only_just_left_keeps_the_seat(host):
    async with clients() as connect:
        link, maker = await connect.create(host.url, "open", "open", auto_start=True)
        ann, ben = await connect(link, "Ann", maker=maker), await connect(link, "Ben")
        await ann.socket.close()
        await ben.until("table", lambda message: not message["table"]["maker_present"])
        assert await ben.refusal("assign", seat=0, to="greedy") == "not-now"
