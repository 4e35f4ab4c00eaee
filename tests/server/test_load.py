"""A busy host, and one that has seen many games. Nothing here is judged by time."""

import asyncio
import os
import shutil
from contextlib import suppress

import attrs
import psutil
import pytest
from support.hosting import SHORTEST, clients, hosting, in_loop, stored
from support.memory import bytes_leaked_by

from pr_cli import Game
from pr_cli.api.game import game_as_seen
from pr_cli.server.hosted_game import HostedGame
from pr_cli.server.record import Holder, Settings
from pr_cli.server.storage import Storage
from pr_cli.web.table.drawn_table import drawn_table


async def finished_table(connect, host):
    link, _ = await connect.create(host.url, "open", "greedy", auto_start=True, rules=SHORTEST)
    ann = await connect(link, "Ann")
    return link, ann.key, await ann.play_out()


async def freeze_new_workers(host, frozen):
    """Suspend each worker that `host` starts from now on, and add it to `frozen`."""
    seen = set(host.process.children())
    while True:
        for child in set(host.process.children()) - seen:
            with suppress(psutil.NoSuchProcess):
                if "pr_cli.processes.worker" in " ".join(child.cmdline()):
                    child.suspend()
                    seen.add(child)
                    frozen.append(child)
        await asyncio.sleep(0.01)


def test_playing_and_drawing_a_hosted_game_leaks_nothing():
    def play():
        game = HostedGame(Game(3, 1), Game(3, 1))
        for _ in range(40):
            game = game.play(game.deciding, "auto").after
            drawn_table(game_as_seen(game.now, 0), (), [])

    assert bytes_leaked_by(play) < 400


@pytest.mark.slow
@in_loop
async def test_slow_jobs_that_never_end_hold_up_no_bot_no_request_and_no_replay(tmp_path):
    with hosting(tmp_path) as host:
        async with clients() as connect:
            links = [(await finished_table(connect, host))[0] for _ in range(2)]
            assert (await connect.session.get(f"{links[0]}/replay")).status == 200
            frozen = []
            freezing = asyncio.create_task(freeze_new_workers(host, frozen))
            reviews = [
                asyncio.create_task(connect.session.get(f"{link}/review?lang={language}"))
                for link in links
                for language in ("en", "nl", "it", "ca")
            ]
            request = {"question": 1, "move": "role mayor", "id": "hint"}
            try:
                for slow in 5 * ["check"] + 5 * ["hint"]:
                    link, _ = await connect.create(host.url, "open", "greedy", auto_start=True)
                    ann = await connect(link, "Ann")
                    await ann.socket.send_json(request | {"type": slow})
                    await ann.do("ping")
                await ann.move("role builder; pass")
                await ann.until("game", lambda game: game["deciding"] == 0)
                assert [each.get("code") for each in ann.heard if each.get("id") == "hint"] == [
                    "stale"
                ]
                assert (await connect.session.get(f"{links[1]}/replay")).status == 200
                assert frozen
            finally:
                for task in freezing, *reviews:
                    task.cancel()
                for child in frozen:
                    with suppress(psutil.NoSuchProcess):
                        child.kill()


@in_loop
async def test_a_long_list_arrives_old_games_displace_no_new_one_and_all_are_mine(host, tmp_path):
    async with clients() as connect:
        link, key, result = await finished_table(connect, host)
        storage, record = Storage(tmp_path), stored(host, link)
        old = [f"old{number:013}" for number in range(45)]
        for number, id in enumerate([*old, record.id]):
            storage.save(attrs.evolve(record, id=id))
            shutil.copy(host.log(link), storage.log_path(id))
            os.utime(storage.log_path(id), (1e9 + number, 1e9 + number))
        wordy = attrs.evolve(record.with_holder(0, Holder("x" * 2**19, "k")), has_started=False)
        storage.save(attrs.evolve(wordy, id="w" * 16, settings=Settings()))

        with hosting(tmp_path) as restarted:
            for id in old[:25]:
                assert (await connect.session.head(restarted.url + id)).status == 200
            lobby = await connect(restarted.url)
            listed = [table["id"] for table in lobby.last["lobby"]["tables"]]
            assert listed == ["w" * 16, record.id, *old[:-20:-1]]

            ids = old[0], record.id, "w" * 16, "z" * 16, "../host"
            asked = [{"id": id, "key": key} for id in ids]
            on_disk, in_memory, waiting = (await lobby.do("games", tables=asked))["games"]
            assert await lobby.refusal("games", tables=asked * 11) == "malformed"
    assert (on_disk["changed"], in_memory["changed"]) == (1e9, 1e9 + 45)
    assert on_disk | {"id": record.id, "changed": 1e9 + 45} == in_memory
    assert (on_disk["seat"], on_disk["result"], on_disk["labels"]) == (0, result, ["Ann", "greedy"])
    assert (waiting["status"], waiting["seat"], waiting["round"]) == ("waiting", None, None)
