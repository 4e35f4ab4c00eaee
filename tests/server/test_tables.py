"""Making a table, sitting down, and playing at it."""

import asyncio
import json

import pytest
from support.commands import invoke
from support.hosting import clients, in_loop, stored

from pr_cli import Rules
from pr_cli.server.record import ChatLine, Record, Settings


@in_loop
async def test_a_game_against_bots_ends_in_a_log_that_verifies_and_offers_more(host):
    async with clients() as connect:
        link, _ = await connect.create(host.url, "open", "greedy", "random", auto_start=True)
        ann = await connect(link, "Ann", client="page")
        for path in "log", "replay", "review":
            assert (await connect.session.get(f"{link}/{path}")).status == 403
        await ann.play_out()

        log = await (await connect.session.get(f"{link}/log")).text()
        result = (await (await connect(link)).until("game"))["result"]
        assert json.loads(log.splitlines()[-1])["scores"] == result["scores"]
        assert invoke("score", "-", stdin=log).code == 0
        assert 'lang="nl"' in await (await connect.session.get(f"{link}/replay?lang=nl")).text()

        made = await ann.do("rematch")
        again = await connect(host.url + made["table"], key=made["key"])
        table = (await again.until("table", lambda m: m["table"]["status"] == "playing"))["table"]
        assert [seat["name"] for seat in table["seats"]] == ["greedy", "random", "Ann"]
        assert ann.last["table"]["table"]["rematch"] == made["table"]


@in_loop
async def test_a_player_with_the_name_of_a_bot_keeps_a_seat_in_the_rematch(host):
    async with clients() as connect:
        link, _ = await connect.create(host.url, "open", "greedy", auto_start=True)
        namesake = await connect(link, "greedy")
        await namesake.play_out()
        assert (await namesake.do("rematch")).get("seat") == 1


@in_loop
async def test_the_lobby_lists_all_but_private_tables(host):
    async with clients() as connect:
        lobby = await connect(host.url)
        private, _ = await connect.create(host.url, "open", "easy", listed=False)
        listed, _ = await connect.create(host.url, "open", "open", rules={"nobles": True})
        await lobby.until("lobby", lambda message: listed[-16:] in json.dumps(message))
        assert lobby.last["lobby"]["tables"][0]["rule_words"] == ["base buildings", "nobles"]
        assert private[-16:] not in json.dumps(lobby.heard)


@pytest.mark.parametrize(
    ("wish", "reason"),
    [
        ({"seats": ["open"]}, "2 to 5 seats"),
        ({"seats": ["easy", "easy"]}, "leave a seat open"),
        ({"seats": ["open", "champion@playouts=200000"]}, "unknown bot"),
        ({"seats": ["open", "bots/greedy.py"]}, "unknown bot"),
        ({"seats": ["open", "cmd:true"]}, "unknown bot"),
        ({"seats": ["open", "os:getcwd"]}, "unknown bot"),
        ({"seats": "open"}, "expected a list"),
        ({"rules": {"buildings": 3}}, "rules.buildings"),
        ({"rules": {"house": {"bid.P5": 1}}}, "P5"),
        ({"rules": ["nobles"]}, "expected an object"),
        ({"timer": -1}, "timer: expected 0 to"),
        ({"name": "x" * 25}, "longer than 24"),
        ({"seats": ["open", "easy"], "name": "Ann", "seat": 1}, "no seat is open"),
        ({"name": "Ann", "seat": 2}, "seat: expected"),
    ],
)
@in_loop
async def test_a_bad_wish_makes_no_table(host, wish, reason):
    before = set(host.folder.glob("*.json"))
    async with clients() as connect:
        answer = await (await connect(host.url)).ask("create", **{"seats": ["open"] * 2, **wish})
    assert reason in answer["message"]
    assert set(host.folder.glob("*.json")) == before


@in_loop
async def test_join_and_start_work_in_the_chat_and_each_reads_their_own_language(host):
    async with clients() as connect:
        link, _ = await connect.create(host.url, "open", "open")
        ann, ben = await connect(link), await connect(link, language="nl")
        assert (await ann.do("chat", text="/join  Ann\x1b "))["seat"] == 0
        assert await ann.refusal("chat", text="/start") == "not-now"
        assert await ben.refusal("start") == "no-seat"
        assert (await ben.ask("sit", name="ANN"))["message"] == "ANN heeft hier al een plaats"
        await ben.do("chat", text="/join Ben")
        await ben.do("chat", text="<b>hoi</b>\n\x07")
        await ben.do("chat", text="/start")
        await ann.do("ping")
        assert ann.chat == [
            "Ann sits down.",
            "Ben sits down.",
            "<b>hoi</b>",
            "The game has started.",
        ]
        assert ben.chat[0] == "Ann schuift aan."
        assert await (await connect(link)).refusal("sit", name="Cy") == "full"


@in_loop
async def test_a_doubled_or_stale_move_is_refused_even_where_it_would_be_legal(host):
    async with clients() as connect:
        link, _ = await connect.create(host.url, "open", "open", auto_start=True, help=True)
        ann, ben = await connect(link, "Ann"), await connect(link, "Ben")
        first = (await ann.turn())["question"]
        assert await ben.refusal("move", question=first, move="auto") == "not-now"
        assert await ann.refusal("move", question=first, move="role king") == "illegal"
        second_tab = await connect(link, key=ann.key)
        both = [
            each.refusal("move", question=first, move="role builder") for each in (ann, second_tab)
        ]
        assert set(await asyncio.gather(*both)) == {None, "stale"}
        assert await ann.refusal("move", question=first, move="auto") == "stale"
        await ann.do("undo", question=first + 1)
        assert await ann.refusal("move", question=first, move="role builder") == "stale"
        assert host.log(link).read_text().count('"move":') == 1


@in_loop
async def test_help_is_for_a_lone_player_or_a_table_that_allows_it_and_all_see_it(host):
    async with clients() as connect:
        link, maker = await connect.create(host.url, "open", "open", auto_start=True)
        ann, ben = await connect(link, "Ann", maker=maker), await connect(link, "Ben")
        await ann.move("role builder")
        question = (await ann.turn())["question"]
        for request in "hint", "undo":
            assert await ann.refusal(request, question=question) == "no-help"
        assert await ann.refusal("set", help=True) == "not-now"

        await ben.socket.close()
        await ann.until("table", lambda message: not message["table"]["seats"][1]["present"])
        await ann.do("assign", seat=1, to="greedy")
        watcher = await connect(link)
        page = await connect(link, key=ann.key, client="page")
        hint = await page.do("hint", question=question)
        assert hint["choices"][0]["moves"][0] in ann.last["game"]["asked"]["legal"]
        await ann.do("undo", question=question)
        assert ann.last["game"]["asked"]["decision"] == "role"
        await watcher.do("ping")
        assert watcher.chat[-2:] == ["Ann asks for a hint.", "Ann takes a move back."]


@in_loop
async def test_the_maker_gives_an_absent_players_seat_away_and_its_key_dies(host):
    async with clients() as connect:
        link, key = await connect.create(host.url, "open", "open", auto_start=True)
        ann, ben = await connect(link, "Ann"), await connect(link, "Ben")
        maker = await connect(link, maker=key)
        for request in "assign", "set", "delete":
            assert await ben.refusal(request, seat=0, to="open") == "not-maker"
        assert await maker.refusal("assign", seat=0, to="open") == "present"
        await ann.socket.close()
        await maker.until("table", lambda message: not message["table"]["seats"][0]["present"])
        await maker.do("assign", seat=0, to="open")
        cy = await connect(link, "Cy")
        await cy.move("role builder")
        assert stored(host, link).former == ()  # Ann had made no move

        back = await connect(link, key=ann.key)
        assert back.last["table"]["you"]["seat"] is None
        assert await back.refusal("sit", name="Ann", key=ann.key) == "full"

        await maker.socket.send_json({"type": "delete"})
        assert (await cy.until("closed"))["code"] == "deleted"
        assert (await connect(link)).last["closed"]["code"] == "no-table"
        assert not list(host.folder.glob(link[-16:] + "*"))


@in_loop
async def test_the_timer_moves_for_a_player_and_one_who_resigns_cannot_win(host):
    async with clients() as connect:
        link, maker = await connect.create(host.url, "open", "open", auto_start=True, timer=0.05)
        ann, ben = await connect(link, "Ann", maker=maker), await connect(link, "Ben")
        await ann.until("chat", lambda _: "Ann is out of time" in "".join(ann.chat))
        await ann.do("set", timer=0)
        await ann.do("resign")
        assert await ann.refusal("resign") == "resigned"
        result = await ben.play_out()
        assert (result["winners"], result["forfeits"]) == ([1], [0])
    assert "resigned" in invoke("score", host.log(link)).out


@in_loop
async def test_an_open_seat_that_is_out_of_time_goes_by_its_number(host):
    async with clients() as connect:
        link, key = await connect.create(host.url, "greedy", "open", auto_start=True)
        await (await connect(link, "Ann")).socket.close()
        maker = await connect(link, maker=key)
        await maker.until("table", lambda message: not message["table"]["seats"][1]["present"])
        await maker.do("assign", seat=1, to="open")
        await maker.do("set", timer=0.05)
        await maker.until("chat", lambda _: "out of time" in maker.chat[-1])
        assert maker.chat[-1].startswith("P2 is out of time")


@in_loop
async def test_sitting_down_can_be_asked_again_if_the_answer_was_lost(host):
    async with clients() as connect:
        link, _ = await connect.create(host.url, "open", "open")
        first, again = [await (await connect(link)).do("sit", name="Ann", token="t") for _ in "12"]
        assert first == again
        assert await (await connect(link)).refusal("sit", name="Ann", token="u") == "name-taken"


@in_loop
async def test_the_record_says_who_made_a_seats_earlier_moves_even_after_an_undo(host):
    async with clients() as connect:
        link, key = await connect.create(host.url, "open", "open", auto_start=True, help=True)
        ann, ben = await connect(link, "Ann"), await connect(link, "Ben", maker=key)
        await ann.move("role builder")
        await ann.socket.close()
        await ben.until("table", lambda message: message["you"]["may_assign"] == [0])
        await ben.do("assign", seat=0, to="open")
        cy = await connect(link, "Cy")
        assert stored(host, link).former == ((0, "Ann", 1), (0, "", 1))
        await cy.do("undo", question=(await cy.turn())["question"])
        assert stored(host, link).former == ((0, "Ann", 0), (0, "", 0))


def test_notices_and_what_people_say_are_each_limited_by_themselves():
    said = [ChatLine("Ann", 0, f"line {number}") for number in range(101)]
    notices = [ChatLine("Ben", 1, "hint", is_notice=True)] * 150
    record = Record(Rules(), (None, None), Settings()).with_chat(said).with_chat(notices)
    assert record.chat == (*said[1:], *notices[50:])


@in_loop
async def test_a_page_is_told_the_levels_in_its_language_and_a_program_their_spellings(host):
    async with clients() as connect:
        link, _ = await connect.create(host.url, "open", "easy", auto_start=True)
        page = await connect(link, "hard", client="page", language="nl")
        seats = page.last["table"]["table"]["seats"]
        assert [(seat["name"], seat["label"]) for seat in seats] == [
            ("hard", "hard"),
            ("easy", "makkelijk"),
        ]
        assert "makkelijk" in json.dumps((await page.turn())["components"])
