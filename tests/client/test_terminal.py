"""`join` at a terminal, while things happen at the table."""

import os
import sys

import pexpect
from support.commands import PR_CLI
from support.hosting import PATIENCE, new_table

from pr_cli.client.links import read_link
from pr_cli.client.remote_table import RemoteTable


def test_news_comes_above_a_half_typed_line_which_then_goes_on(host):
    link = new_table(host, "open", "open", timer=600)
    ann = pexpect.spawn(
        sys.executable,
        [*PR_CLI[1:], "join", link, "--name", "Ann"],
        env={**os.environ, "TERM": "xterm"},
        encoding="utf-8",
        timeout=PATIENCE,
    )
    with ann, RemoteTable(read_link(link)) as ben:
        ann.expect("waiting>")
        ann.send("board\r")
        ann.expect("has not started")
        ben.sit("Ben")
        ann.expect("P1>")
        ann.send("role buil")
        ann.expect("buil")
        ben.request("chat", text="hurry up")
        ann.expect("P2 Ben: hurry up")
        ann.send("\t\r")
        ann.expect("build small-market")
        ann.send("pass\r")
        ann.expect("waiting for P2 Ben>")
        ann.send("pass\r")
        ann.expect("not your turn")
        ann.send("score\rquit\r")
        ann.expect("To carry on")
        ann.expect(pexpect.EOF)
        ben.request("ping")
        assert [made["move"] for made in ben.mirror.moves] == ["role builder", "pass"]
    assert ann.exitstatus == 3
