"""Killing a host at random moments, while our own clients play at its tables at full speed."""

import json
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

from support.hosting import PATIENCE, hosting, new_table

from pr_cli import read_log
from pr_cli.client.links import read_link
from pr_cli.client.remote_table import RemoteTable


def _play(remote, stop):
    while not (stop.is_set() or remote.is_over):
        if remote.is_my_turn:
            remote.play("auto")
        else:
            remote.wait(0.05)


def _told(remote):
    return [made["move"] for made in list(remote.mirror.moves)]


def _logged(path):
    lines = map(json.loads, path.read_text().split("\n")[:-1])
    return [line["move"] for line in lines if line["type"] == "move"]


def survive_kills(folder, kills, rng):
    """Return how many moves the clients were told of. Finished games make way for new ones."""
    stop, playing = threading.Event(), {}
    with hosting(folder) as host, ThreadPoolExecutor(8) as pool, ExitStack() as stack:

        def add_table():
            link = read_link(new_table(host, "open", "open", "greedy", rules={"nobles": True}))
            remotes = [stack.enter_context(RemoteTable(link)) for _ in range(2)]
            for remote, name in zip(remotes, ("Ann", "Ben"), strict=True):
                remote.request("sit", name=name)
            for remote in remotes:
                remote.request("ping")
                playing[remote] = pool.submit(_play, remote, stop), remote.mirror

        def wait_for_moves():
            made, deadline = {each: len(_told(each)) for each in playing}, time.time() + PATIENCE
            while any(len(_told(each)) == made[each] and not each.is_over for each in playing):
                assert time.time() < deadline, "a table has not carried on"
                time.sleep(0.005)

        try:
            for _ in range(kills):
                while sum(not each.is_over for each in playing) < 4:
                    add_table()
                wait_for_moves()
                time.sleep(rng.uniform(0, 0.2))
                url = host.url
                assert "Traceback" not in host.kill()
                for remote in playing:
                    told = _told(remote)
                    assert _logged(host.log(remote.link.url))[: len(told)] == told
                assert host.start().url == url
            wait_for_moves()
        finally:
            stop.set()
        for remote, (future, mirror) in playing.items():
            future.result()
            assert remote.mirror is mirror  # it would be a new one had any move been taken back
        host.kill()
    logs = {host.log(remote.link.url) for remote in playing}
    return sum(len(list(game.steps())) for log in logs for game in read_log(log))
