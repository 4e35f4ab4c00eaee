"""`join` at a terminal, while things happen at the table."""

import os
import shlex
from contextlib import ExitStack

import pexpect
from support.commands import PR_CLI
from support.hosting import PATIENCE, hosting, new_table

from pr_cli.client.links import read_link
from pr_cli.client.remote_table import RemoteTable


def at_terminal(command, term="xterm"):
    variables = {**os.environ, "TERM": term}
    return pexpect.spawn(command[0], command[1:], env=variables, encoding="utf-8", timeout=PATIENCE)


def joined(link, term="xterm"):
    return at_terminal([*PR_CLI, "join", link, "--name", "Ann"], term)


def test_news_comes_above_a_half_typed_line_which_then_goes_on(host):
    link = new_table(host, "open", "open", timer=600)
    ann = joined(link)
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


def test_each_pasted_line_counts_by_itself(host):
    link = new_table(host, "open", "open")
    with joined(link) as ann, RemoteTable(read_link(link)) as ben:
        ann.expect("waiting>")
        ben.sit("Ben")
        ann.expect("P1>")
        ann.send("\x1b[200~/say hello\r\nrole builder\rpa\x1b[201~ss\r")
        ann.expect("waiting for P2 Ben>")
        ben.request("ping")
        assert [made["move"] for made in ben.mirror.moves] == ["role builder", "pass"]


def test_an_unknown_terminal_is_shown_the_prompt(host):
    with joined(new_table(host, "open", "greedy"), "unknown") as ann:
        ann.expect("P1>")
        assert "\x1b" not in ann.before


def test_ctrl_z_suspends_it(host):
    command = shlex.join([*PR_CLI, "join", new_table(host, "open", "open")])
    with at_terminal(["sh", "-mc", f"{command}; echo suspended; fg"]) as ann:
        ann.expect("waiting>")
        ann.sendcontrol("z")
        ann.expect("suspended")
        ann.expect("waiting>")
        ann.send("quit\r")
        ann.expect(pexpect.EOF)


def test_a_waiting_player_hears_the_bell_and_of_roles_absences_and_a_silent_host(tmp_path):
    with hosting(tmp_path, "open", "open") as host, ExitStack() as stack:
        with RemoteTable(read_link(host.link)) as ben:
            ben.sit("Ben")
            ann = stack.enter_context(joined(host.link))
            ann.expect("waiting for P1 Ben>")
        ann.expect("P1 Ben is away")
        with RemoteTable(read_link(host.link), name="Ben") as ben:
            ann.expect("P1 Ben is back")
            ben.play("role builder")
            ann.expect("P1 Ben chose the builder")
            assert "\a" not in ann.before
            ben.play("pass")
            ann.expect("\a")
            ann.expect("P2>")
            host.process.suspend()
            ann.send("pass\r")
            ann.expect("has not answered yet")
            host.process.resume()
            ann.expect("choose a role")
