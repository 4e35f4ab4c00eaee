"""`play --from LOG --move N`."""

from pathlib import Path

import pytest
from support.commands import invoke
from support.logs import changed, game_log, lines_of, logged_games, moves_in, saved

from pr_cli.terminal.games.setup import OPPONENT

pytestmark = pytest.mark.usefixtures("in_tmp_path")

NAMES = ["Ann", "Ben", "Cy"]


def retry(moves, *arguments, stdin=""):
    return invoke("play", "--from", "old", "--move", moves, "--log", "new", *arguments, stdin=stdin)


def test_the_same_moves_give_the_same_game_in_a_new_log():
    invoke("play", "greedy", "Ben=greedy", "shipper", "--seed", 4, "--log", "old")
    before, (old,) = Path("old").read_bytes(), logged_games("old")
    made = next(n for n, entry in enumerate(old.moves) if n > 40 and entry.seat == 0)
    ran = retry(made, stdin="\n".join(entry.move for entry in old.moves[made:] if entry.seat == 0))
    (new,) = logged_games("new")
    assert (ran.code, Path("old").read_bytes()) == (0, before)
    assert new.seats == (("human", "human"), ("Ben", "greedy"), ("shipper", "shipper"))
    assert (moves_in("new"), new.outcome) == (moves_in("old"), old.outcome)
    assert "Round 1:" not in ran.out


def test_a_person_keeps_the_name_and_no_program_or_fault_comes_along():
    first, *rest = game_log(NAMES, fault=(1, 0, "boom")).splitlines(keepends=True)
    specs = ["human", "cmd:touch ran", "human"]
    seats = [{"name": name, "spec": spec} for name, spec in zip(NAMES, specs, strict=True)]
    saved("old", [changed(first, seats=seats), *rest])
    assert retry(0).code == 3
    (new,) = logged_games("new")
    assert new.seats == (("Ann", "human"), *[(OPPONENT, OPPONENT)] * 2)
    assert (new.faults, Path("ran").exists()) == ((), False)


def test_the_seats_may_be_named_and_the_new_log_resumed():
    saved("old", game_log(NAMES, 2) + game_log(NAMES, 3))
    assert retry(30, "--game", 2, "human", "human", "human").code == 3
    assert moves_in("new") == [entry.move for entry in logged_games("old")[1].moves[:30]]
    assert invoke("play", "--resume", "new", stdin="auto\n").code == 3
    assert len(moves_in("new")) > 30


def test_tiles_that_were_told_are_left_to_the_seed():
    told = "reveal corn coffee sugar\nrole settler; plant corn\nplant coffee\n"
    invoke("play", "human", "human", "--tiles", "ask", "--log", "old", stdin=told)
    assert retry(len(moves_in("old")), "greedy", "greedy").code == 0
    (new,) = logged_games("new")
    assert "tiles" not in lines_of("new")[0]
    assert new.start().position()["players"] == logged_games("old")[0].after().position()["players"]


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        ("--from old", "needs --move N"),
        ("--move 3", "--move needs --from"),
        ("--game 1", "--game needs --from"),
        ("--from old --move 9999", "there is no move 9999"),
        ("--from old --move LAST", "the game is over by then"),
        ("--from old --move 3 human", "has 3 seats; name them all"),
        ("--from old --move 3 --seed 1", "takes the seed, rules and tiles from its log"),
        ("--from old --move 3 --nobles", "takes the seed, rules and tiles from its log"),
        ("--from old --move 3 --log old", "never overwritten"),
        ("--from - --move 3", "name the log's file"),
        ("--from missing --move 3", "cannot read missing"),
    ],
)
def test_refusals(arguments, reason):
    saved("old", game_log(NAMES))
    ran = invoke("play", *arguments.replace("LAST", str(len(moves_in("old")))).split())
    assert (ran.code, ran.out, ran.err.count("\n")) == (2, "", 1)
    assert reason in ran.err
    assert [path.name for path in Path().iterdir()] == ["old"]
