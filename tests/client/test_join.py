"""`pr-cli join`, with files of moves and with bots."""

import json
import subprocess
from pathlib import Path

import pytest
from support.commands import PR_CLI, invoke, started
from support.hosting import SHORT, new_table

from pr_cli import read_log
from pr_cli.api.notation import IllegalMove
from pr_cli.client.links import Link, read_link
from pr_cli.client.remote_table import RemoteTable

pytestmark = pytest.mark.usefixtures("in_tmp_path")
AUTO = "auto\n" * 400


@pytest.mark.parametrize(
    ("output_format", "rules", "options"),
    [
        ("table", {"buildings": "draft", "nobles": True}, ["--buildings", "draft", "--nobles"]),
        (
            "json",
            {"buildings": "random", **SHORT},
            ["--buildings", "random", "--set", "supply.colonists=8"],
        ),
    ],
)
def test_it_prints_what_play_does_for_the_same_game(host, output_format, rules, options):
    link = new_table(host, "open", "greedy", rules=rules)
    joined = invoke("join", link, "--name", "Ann", "--format", output_format, stdin=AUTO)
    (game,) = read_log(host.log(link))
    options = [*options, "--seed", game.seed, "--no-log", "--format", output_format]
    played = invoke("play", "Ann=human", "greedy", *options, stdin=AUTO)
    assert (joined.code, joined.out) == (0, played.out)


def test_the_same_link_and_name_get_the_same_seat_and_others_do_not(host, monkeypatch):
    link = new_table(host, "open", "greedy")
    left = invoke("join", link, "--name", "Ann B", stdin="role builder\r\n/say bye #1\nquit\n")
    assert left.code == 3
    assert "P1 Ann B: bye #1" in left.err
    assert left.err.endswith(f"To carry on: pr-cli join {link} --name 'Ann B'\n")

    again = invoke("join", f" <{link.removeprefix('http://')}/> ", "ann b=human", stdin="\nsell x")
    assert again.code == 2 and "stdin, line 2: " in again.err and "P1's builder" in again.out
    assert "--watch" in invoke("join", link, "--name", "Ben").err
    monkeypatch.setenv("XDG_STATE_HOME", "elsewhere")
    assert "its key is not on this machine" in invoke("join", link, "--name", "Ann B").err


def test_undo_and_hint_work_against_bots(host):
    link = new_table(host, "open", "greedy")
    lines = "role builder\nundo\nhint\nrole mayor\n/resign\n"
    joined = invoke("join", link, "--name", "Ann", "--lang", "nl", stdin=lines)
    assert joined.code == 0 and "%" in joined.out and "Ann geeft op" in joined.err
    (game,) = read_log(host.log(link))
    assert next(game.steps())[0] == "role mayor"


def test_a_pipe_speaks_the_protocol_with_a_seed_of_its_own(host):
    link = new_table(host, "open", "greedy")
    first, second = (invoke("join", link, "pipe", stdin="pass\nquit\n") for _ in range(2))
    lines = [json.loads(line) for line in first.out.splitlines()]
    assert (first.code, [line["type"] for line in lines]) == (
        3,
        ["start", "decide", "error", "decide"],
    )
    assert lines[1]["view"]["players"][1]["vp"] is None
    assert lines[0]["seed"] != json.loads(second.out.splitlines()[0])["seed"]


def test_a_pipe_can_ask_for_a_preview(host):
    link = new_table(host, "open", "greedy")
    joined = invoke("join", link, "pipe", stdin='{"preview": "role mayor"}\nquit\n')
    _start, _decide, preview = map(json.loads, joined.out.splitlines())
    assert [each["colonists"] for each in preview["previews"]["role mayor"]] == [2, 1]


@pytest.mark.slow
def test_bots_of_one_name_and_a_watcher_all_see_one_result(host):
    link = new_table(host, "open", "open", "open")
    Path("bot.py").write_text("def choose(view):\n    print('hm')\n    return 'auto'\n")
    command, nothing = [*PR_CLI, "join", link, "--format", "quiet"], subprocess.DEVNULL
    with (
        started([*command, "bot.py"], stderr=nothing) as one,
        started([*command, "bot.py", "--no-isolate"], stderr=nothing) as other,
        started([*command, "--watch"], stdin=nothing) as watcher,
    ):
        ours = invoke("join", link, "random", "--format", "quiet")
        assert {each.communicate(timeout=60)[0] for each in (one, other, watcher)} == {ours.out}
        assert {ours.code, one.returncode, other.returncode, watcher.returncode} == {0}
    (game,) = read_log(host.log(link))
    assert sorted(seat.name for seat in game.seats) == ["bot", "bot 2", "random"]
    assert invoke("join", link, "--format", "quiet").out == ours.out


def test_a_bot_that_fails_forfeits_and_one_that_cannot_load_takes_no_seat(host):
    link = new_table(host, "open", "greedy")
    Path("broken.py").write_text("def choose(view:")
    assert invoke("join", link, "broken.py", "--no-isolate").code == 2
    Path("bot.py").write_text("def choose(view):\n    return 1 / 0\n")
    failed = invoke("join", link, "bot.py", "--no-isolate", "--format", "quiet")
    assert failed.code == 1 and "P1 bot forfeits (error)" in failed.err
    (game,) = read_log(host.log(link))
    (fault,) = game.faults
    assert fault.message == "ZeroDivisionError: division by zero"


def test_a_link_that_leads_to_no_table_is_an_error(host):
    assert "is not the link of a table" in invoke("join", host.url).err
    missing = invoke("join", host.url + "a" * 16)
    assert missing.code == 2 and "there is no such table here" in missing.err
    assert "HTTP 404" in invoke("join", f"{host.url}below/{'a' * 16}").err


def test_a_link_is_read_less_its_language_and_its_makers_key():
    url = "https://example.org/pr/" + "a1" * 8
    assert read_link(f"{url}?lang=nl#maker=k3y.") == Link(url, "k3y")


def table_where_ann_is_placing(host):
    """Return the link of a table that allows no undo, at which Ann has colonists to place."""
    link = new_table(host, "open", "open", rules={"house": {"doubloons.P1": 9}})
    with RemoteTable(read_link(link)) as ann, RemoteTable(read_link(link)) as ben:
        ann.sit("Ann")
        ben.sit("Ben")
        turns = ["role builder", "build sugar-mill"], ["pass", "role prospector"], ["role mayor"]
        for remote, moves in zip((ann, ben, ann), turns, strict=True):
            for move in moves:
                remote.request("ping")
                remote.play(move)
        ben.request("resign")
    return link


@pytest.mark.parametrize("switches", [[], ["off sugar-mill"]])
def test_a_placed_colonist_can_be_moved_though_the_table_allows_no_undo(host, switches):
    link = table_where_ann_is_placing(host)
    lines = "\n".join(["place sugar-mill", *switches, "move sugar-mill indigo", "quit"])
    assert invoke("join", link, "--name", "Ann", stdin=lines).code == 3
    assert host.log(link).read_text().count('"undo"') == 1
    (game,) = read_log(host.log(link))
    moves = [step[0] for step in game.steps()]
    expected = ["role mayor", *switches, "place indigo"]
    assert moves[4 : 4 + len(expected)] == expected  # Ben's stand-in plays on after that.


def test_an_idle_keep_is_asked_again_once_but_never_reaches_the_host(host):
    link = table_where_ann_is_placing(host)
    with RemoteTable(read_link(link), name="Ann") as ann:
        question = ann.question
        ann.play("keep")
        with pytest.raises(IllegalMove, match="no one left to put back"):
            ann.play("keep")
        with pytest.raises(IllegalMove, match="no one left to put back"):
            ann.request("move", question=question, move="keep")
        assert ann.question == question


def test_the_key_of_a_game_gets_the_seat_that_its_rematch_holds(host):
    link = read_link(new_table(host, "open", "greedy"))
    with RemoteTable(link) as ann:
        ann.sit("Ann")
        ann.request("resign")
        while not ann.is_over:
            ann.wait()
        rematch = read_link(host.url + ann.request("rematch")["table"])
    with RemoteTable(rematch, name="Ann") as ann:
        ann.sit("Ann")
        assert ann.seat == 1
