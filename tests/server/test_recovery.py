"""Nothing is lost: kills, damaged files and a full disk."""

import asyncio
import json
import shutil
import signal
from pathlib import Path
from random import Random

import psutil
import pytest
from support.commands import invoke
from support.hosting import SEED, clients, hosting, in_loop, stored
from support.kills import survive_kills

from pr_cli.server.storage import Storage

SAMPLE = Path(__file__).parent / "sample"
SAMPLE_ID = "sampletable00001"


@pytest.mark.slow
def test_kills_lose_no_move_that_a_client_was_told_of(tmp_path):
    """`scripts/kill_host.py` does the same twenty times."""
    assert survive_kills(tmp_path, 2, Random(1)) > 0


@in_loop
async def test_the_same_command_carries_on_its_table_and_downtime_does_not_count(tmp_path):
    options = ("--seed", SEED, "--timer", 1000, "--set", "supply.colonists=4")
    with hosting(tmp_path, "open", "greedy", *options) as host:
        async with clients() as connect:
            ann = await connect(host.link, "Ann")
            await ann.move("role builder")
            before, lines = await ann.turn(), host.lines
            assert ann.key not in host.log().read_text()
            host.kill()
            with host.log().open("a") as log:
                log.write('{"type":"move","rou')
            assert host.start().lines == lines

            ann = await connect(host.link, key=ann.key)
            after = await ann.turn()
            assert (after["question"], after["asked"]) == (before["question"], before["asked"])
            assert after["seconds_left"] > 990 and "Ann sits down." in ann.chat
            await ann.play_out()
        workers = host.process.children()
        host.process.send_signal(signal.SIGTERM)
        assert host.process.wait(30) == 0 and not any(each.is_running() for each in workers)
        assert "torn" in host.process.stderr.read()

        finished, whole = host.log(), host.log().read_text()
        finished.write_text(whole[: whole.rindex('{"type":"result"')])
        assert host.start().link != lines[-1]
        assert finished.read_text() == whole


def _copy_of_sample(folder, id, record=lambda text: text, log=lambda text: text):
    for suffix, change in (".json", record), (".jsonl", log):
        if (text := change((SAMPLE / (SAMPLE_ID + suffix)).read_text())) is not None:
            (folder / (id + suffix)).write_text(text, encoding="utf-8", newline="")


@in_loop
async def test_a_stored_table_opens_and_damaged_ones_are_named_and_left_alone(tmp_path):
    def as_saved_on_windows(text):
        return "\ufeff" + text.replace("\n", "\r\n")

    damages = [
        {"record": lambda text: text[:50]},
        {"record": lambda text: text.replace('"format": 1', '"format": 99')},
        {"record": lambda text: text.replace('"bot": "greedy"', '"bot": "bot.py"')},
        {"log": lambda text: text.replace("role builder", "role king")},
        {"log": lambda text: text.replace('"nobles":true', '"nobles":false')},
        {"log": lambda _: ""},
        {"log": lambda _: None},
    ]
    ids = [f"damaged{number:09}" for number in range(len(damages))]
    for id, damage in zip(ids, damages, strict=True):
        _copy_of_sample(tmp_path, id, **damage)
    damaged = {path: path.read_bytes() for path in tmp_path.iterdir()}
    _copy_of_sample(tmp_path, "b" * 16, as_saved_on_windows, as_saved_on_windows)
    _copy_of_sample(tmp_path, SAMPLE_ID)
    key = json.loads((SAMPLE / f"{SAMPLE_ID}.json").read_text())["seats"][0]["key"]

    with hosting(tmp_path) as host:
        async with clients() as connect:
            for id in SAMPLE_ID, "b" * 16:
                ann = await connect(host.url + id, key=key)
                await ann.move("auto")
                assert "hello" in ann.chat and invoke("score", host.log(id)).code == 3
            for id in ids:
                assert (await connect(host.url + id)).last["closed"]["code"] == "damaged"
        second = invoke("host", "--dir", tmp_path, "--port", 0)
        assert second.code == 2 and "in use by another host" in second.err
        warnings = host.kill()
    assert [warnings.count(f"table {id} is damaged") for id in ids] == [1] * len(ids)
    assert {path: path.read_bytes() for path in damaged} == damaged


@in_loop
async def test_tables_of_each_format_carry_on(tmp_path):
    """Release 1.1.0 left a finished game, and a rematch at which only Ben has sat down."""
    for folder in "1.1.0", "format-2":
        shutil.copytree(SAMPLE / folder, tmp_path, dirs_exist_ok=True)
    finished, unfinished = "v3z5whdwmvmzjn27", "sampletable00002"
    keys = {id: Storage(tmp_path).record(id).seats[0].key for id in (finished, unfinished)}
    with hosting(tmp_path) as host:
        async with clients() as connect:
            ann = await connect(host.url + finished, key=keys[finished])
            assert (await ann.turn())["result"] and "good luck" in ann.chat
            made = await ann.do("rematch")
            ann = await connect(host.url + made["table"], key=made["key"])
            assert (made["seat"], (await ann.until("game"))["deciding"]) == (1, 0)

            cy = await connect(host.url + unfinished, key=keys[unfinished])
            assert cy.last["table"]["you"]["maker"] and (await cy.play_out())["scores"]
        assert stored(host, unfinished).former == ((0, "Ann", 1), (0, "", 1))


@pytest.mark.skipif(not hasattr(psutil, "RLIMIT_FSIZE"), reason="needs a limit on files' sizes")
@in_loop
async def test_a_full_disk_stops_moves_until_there_is_room(host):
    limits = host.process.rlimit(psutil.RLIMIT_FSIZE)
    async with clients() as connect:
        link, _ = await connect.create(host.url, "open", "open", auto_start=True)
        ann, ben = await connect(link, "Ann"), await connect(link, "Ben")
        question, logged = (await ann.turn())["question"], host.log(link).read_text()
        host.process.rlimit(psutil.RLIMIT_FSIZE, (len(logged) + 10, limits[1]))
        try:
            assert await ann.refusal("move", question=question, move="role builder") == "storage"
            await ben.until("table", lambda message: message["table"]["problem"])
            assert (
                await (await connect(host.url)).refusal("create", seats=["open"] * 2) == "storage"
            )
            assert host.log(link).read_text().rstrip(" ") == logged
        finally:
            host.process.rlimit(psutil.RLIMIT_FSIZE, limits)
        await ben.until("table", lambda message: not message["table"]["problem"])
        assert ben.last["game"]["question"] == question
        await ann.move("role builder")
    assert host.log(link).read_text() == logged + (
        '{"type":"move","round":1,"seat":0,"move":"role builder"}\n'
    )


@in_loop
async def test_a_worker_that_dies_is_replaced(host):
    async with clients() as connect:
        link, _ = await connect.create(host.url, "greedy", "open", auto_start=True)
        ann = await connect(link, "Ann")
        await asyncio.wait_for(ann.turn(), 30)
        assert host.process.children()
        for worker in host.process.children():
            worker.kill()
        assert (await ann.play_out())["forfeits"] == []
