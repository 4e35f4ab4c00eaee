import json

import pytest
from support.commands import invoke
from support.logs import changed, logged_games, random_log, saved

from pr_cli.logs.row_names import RowNames

pytestmark = pytest.mark.usefixtures("in_tmp_path")

HEAD, *REST = random_log(players=2)[0]


def log_of(seat):
    """A game against `random` of a seat that is written as its name, its spelling and any hash."""
    seat = dict(zip(("name", "spec", "code"), seat.split(), strict=False))
    return "".join([changed(HEAD, seats=[seat, {"name": "random", "spec": "random"}]), *REST])


@pytest.mark.parametrize(
    ("seats", "rows"),
    [
        ("bot bot.py 1, bot bot.py 2, bot bot.py 1, bot bot.py 2", "bot bot#2 bot bot#2"),
        ("bot bot.py 1, bot moved/bot.py 1", "bot bot"),
        ("X greedy, X random, X greedy", "X X#2 X"),
        ("bot bot.py, bot ./bot.py, bot old/bot.py", "bot bot bot#2"),
        ("bot bot.py, bot bot.py 1, bot bot.py 2", "bot bot bot#2"),
        ("X greedy, X bot.py 1", "X X#2"),
        ("a bot.py 1, b bot.py 1", "a b"),
        ("bot a 1, bot#2 b 2, bot c 3", "bot bot#2 bot#3"),
        ("bot a 1, bot b 2, bot#2 c 3", "bot bot#2 bot#3"),
        ("bot a 1, bot#2 b 2, bot b 2, bot#2 a 1", "bot bot#2 bot#2 bot"),
    ],
)
def test_each_program_of_a_name_has_a_row(seats, rows):
    games = logged_games(saved("log", map(log_of, seats.split(","))))
    names = RowNames(lambda _warning: None)
    assert [names.of(game, "log") for game in games] == [(row, "random") for row in rows.split()]


def test_the_hashes_are_read_by_seat():
    assert logged_games(saved("log", log_of("bot bot.py 1a")))[0].codes == ("1a", None)


def test_score_keeps_two_programs_apart_and_says_so_once():
    logs = saved("old", log_of("bot bot.py 1")), saved("new", log_of("bot bot.py 2") * 2)
    ran = invoke("score", *logs, "--format", "json")
    games = {row["name"]: row["games"] for row in json.loads(ran.out)["standings"]}
    assert (ran.code, games) == (0, {"bot": 1, "bot#2": 2, "random": 3})
    assert ran.err == (
        "warning: new: bot (bot.py, code 2) is not the earlier bot (bot.py, code 1), "
        "so its row is bot#2\n"
    )
    assert "\n2,1,0,bot#2," in invoke("score", *logs, "--per-game", "--format", "csv").out
