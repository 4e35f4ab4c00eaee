"""The coach at a host: checking a move, making a review, and practice."""

import json
from datetime import date, timedelta

import pytest
from support.hosting import (
    BEST,
    BLUNDER,
    PRIZE,
    clients,
    hosting,
    in_loop,
    stored,
    with_practice_sample,
)

from pr_cli.coach.practice.progress_file import ProgressFile
from pr_cli.server.storage import Storage

AS_A_BROWSER = {"Accept": "text/html"}


async def about_to_build(connect, host, **hello):
    link, _ = await connect.create(host.url, "open", "beginner", auto_start=True, rules=PRIZE)
    ann = await connect(link, "Ann", **hello)
    await ann.move("role builder")
    return link, ann


async def practising(connect, host, *tables, **hello):
    return await connect(host.url + "practice", client="page", tables=tables, **hello)


async def answer(visitor, move):
    return await visitor.do("move", question=visitor.last["game"]["question"], move=move)


@in_loop
async def test_a_check_warns_of_a_costly_move_and_plays_nothing(host):
    async with clients() as connect:
        link, ann = await about_to_build(connect, host, client="page", language="nl")
        logged = host.log(link).read_text()
        assert ann.last["table"]["you"]["may_check"]
        assert (await ann.do("check", question=2, move=BEST))["warning"] is None
        warning = (await ann.do("check", question=2, move=BLUNDER))["warning"]
        assert warning["comparison"]["better"].startswith("Beter: haciënda")
        assert warning["comparison"]["reasons"]
        assert await ann.refusal("check", question=2, move="build wharf") == "illegal"
        assert await ann.refusal("check", question=1, move=BEST) == "stale"
        assert await (await connect(link)).refusal("check", question=2, move=BEST) == "no-seat"
        assert host.log(link).read_text() == logged


@in_loop
async def test_no_move_is_checked_among_people_even_if_they_allow_hints(host):
    async with clients() as connect:
        link, _ = await connect.create(host.url, "open", "open", auto_start=True, help=True)
        ann, _ben = await connect(link, "Ann"), await connect(link, "Ben")
        assert not ann.last["table"]["you"]["may_check"]
        assert await ann.refusal("check", question=1, move="role mayor") == "no-help"


@in_loop
async def test_a_review_shows_its_progress_and_leaves_the_player_alone_an_exercise(host):
    async with clients() as connect:
        link, ann = await about_to_build(connect, host)
        await ann.move(BLUNDER)
        await ann.play_out()
        own = {"id": link[-16:], "key": ann.key}
        before = await (await practising(connect, host, own)).do("overview")
        assert (before["due"], before["unreviewed"]) == (0, [own["id"]])
        assert ["beginner", "1", "0", "0 of 1"] in before["rows"]

        waiting = await connect.session.get(f"{link}/review", headers=AS_A_BROWSER)
        assert (waiting.status, waiting.headers["Refresh"]) == (202, "1")
        assert "<progress" in await waiting.text()
        page = await (await connect.session.get(f"{link}/review")).text()  # a program waits
        assert 'href="../practice?lang=en"' in page and "accuracy" in page
        replay = await (await connect.session.get(f"{link}/replay?lang=it")).text()
        assert "<title>Ann, principiante" in replay
        ready = await connect.session.get(f"{link}/review", headers=AS_A_BROWSER)
        assert await ready.text() == page

        after = await (await practising(connect, host, own)).do("overview")
        assert after["due"] >= 1 and after["unreviewed"] == []
        assert "choosing a building" in after["weakness"]
        for key in None, stored(host, link).maker_key:
            stranger = await practising(connect, host, own | {"key": key})
            assert (await stranger.do("overview"))["rows"] == []
            assert (await stranger.do("next"))["left"] == 0


@pytest.mark.slow
@in_loop
async def test_a_miss_comes_back_on_a_later_day_and_so_does_an_answer_after_a_hint(tmp_path):
    own = with_practice_sample(tmp_path)
    file = ProgressFile(Storage(tmp_path).practice_path(own["id"], 0))

    def pass_the_days():
        """Make the exercise due today, and return how many days it was to wait."""
        data = json.loads(file.path.read_text())
        due, data["exercises"][0]["due"] = data["exercises"][0]["due"], str(date.today())
        file.path.write_text(json.dumps(data))
        return (date.fromisoformat(due) - date.today()) / timedelta(1)

    with hosting(tmp_path) as host:
        async with clients() as connect:
            ann = await practising(connect, host, own)
            assert await ann.refusal("move", question=0, move=BEST) == "stale"
            assert (await ann.do("next"))["left"] == 1
            assert await ann.refusal("move", question=1, move="build wharf") == "illegal"
            miss = (await answer(ann, "pass"))["verdict"]
            assert (miss["is_right"], miss["note"]) == (False, "This position comes back tomorrow.")
            assert await ann.refusal("move", question=1, move=BEST) == "stale"
            assert ((await ann.do("next"))["left"], (await ann.do("overview"))["later"]) == (0, 1)
            assert pass_the_days() == 1

            await ann.do("next")
            right = (await answer(ann, BEST))["verdict"]
            assert right["is_right"] and "small market" in right["comparison"]["played"]
            assert pass_the_days() == 3

            await ann.do("next")
            await ann.do("hint", question=ann.last["game"]["question"])
            assert (await answer(ann, BEST))["verdict"]["is_right"]
            assert pass_the_days() == 1

            await ann.do("next")
            maker = await connect(
                host.url + own["id"], key=own["key"], maker=stored(host, own["id"]).maker_key
            )
            await maker.socket.send_json({"type": "delete"})
            await maker.until("closed")
            assert await ann.refusal("move", question=4, move=BEST) == "failed"
        assert list(tmp_path.glob(f"{own['id']}*")) == []


@in_loop
async def test_practice_refuses_a_bad_list_of_tables_and_any_other_request(host):
    async with clients() as connect:
        for tables in [{"id": "a" * 16}] * 51, ["a"], [{"id": 1}]:
            assert (await practising(connect, host, *tables)).last["closed"]["code"] == "protocol"
        visitor = await practising(connect, host, {"id": "../host"}, {"id": "a" * 16})
        assert (await visitor.do("overview"))["level"] == "beginner"
        assert await visitor.refusal("create", seats=["open", "easy"]) == "malformed"
