import gzip
import json
import tracemalloc

import pytest
from support.logs import changed, logged_games, random_log, saved

from pr_cli import Game, read_log
from pr_cli.api.outcome import Forfeit
from pr_cli.logs.file_kinds import load_log_or_position, load_position, open_log
from pr_cli.logs.games import LoggedSeat
from pr_cli.logs.lines import fault_line, game_line, match_line, noted_move_line, undo_line
from pr_cli.logs.reader import LogReader, pick_game
from pr_cli.util.errors import CheckError, InputError

LINES, GAME = random_log()
TEXT = "".join(LINES)
LAST = len(LINES)


@pytest.fixture
def read(tmp_path):
    return lambda content: list(read_log(saved(tmp_path / "log", content)))


@pytest.fixture
def read_whole(tmp_path):
    return lambda content: logged_games(saved(tmp_path / "log", content))


def replaced(number, line):
    return [*LINES[: number - 1], line, *LINES[number:]]


def test_a_logged_game_gives_its_moves_and_its_result(read, read_whole):
    (game,) = read(LINES)
    assert (game.number, game.seed, game.rules, game.faults) == (1, 1, GAME.rules, ())
    assert (game.scores, game.winners) == (GAME.scores, GAME.winners)
    assert game.seats[0].name == "random"
    assert read_whole(LINES)[0].after().position() == GAME.position()


def test_each_step_has_the_game_before_its_move_and_keeps_it(read):
    steps = list(read(LINES)[0].steps())
    assert [move for move, _ in steps] == [json.loads(line)["move"] for line in LINES[1:-1]]
    assert all(move in before.legal for move, before in steps)
    assert steps[0][1].position() == Game(3, 1).position()


def test_bought_gives_the_round_of_every_building_owned(read_whole):
    bought = read_whole(LINES)[0].bought()
    assert [set(own) for own in bought] == [set(p["city"]) for p in GAME.position()["players"]]
    first = next(line for line in map(json.loads, LINES[1:]) if line["move"].startswith("build"))
    assert bought[first["seat"]][first["move"].split()[1]] == first["round"]


def reordered(line):
    return json.dumps({"extra": 1, **dict(reversed(json.loads(line).items()))}) + "\n"


@pytest.mark.parametrize(
    "content",
    [
        TEXT.encode("utf-8-sig"),
        TEXT.replace("\n", "\r\n").encode("utf-16"),
        "\n" + TEXT.replace("\n", " \n\n\t"),
        TEXT.rstrip(),
        "".join(map(reordered, LINES)),
        TEXT.replace('"move":"role ', '"move":" ROLE_'),
        gzip.compress(TEXT.encode()),
    ],
    ids=["bom", "powershell", "blanks", "unended", "keys", "spelling", "gzip"],
)
def test_a_log_reads_the_same_however_it_was_saved(read_whole, content):
    (game,), (clean,) = read_whole(content), read_whole(LINES)
    assert (game.moves, game.outcome) == (clean.moves, clean.outcome)


def test_logs_can_be_joined_even_after_an_unfinished_game(read, read_whole):
    lines = [*LINES[:30], "\ufeff", *LINES, *LINES[:-1]]
    games = read_whole(lines)
    assert [(game.number, game.winners) for game in read(lines)] == [
        (1, None),
        (2, GAME.winners),
        (3, None),
    ]
    assert [game.last_line for game in games] == [30, 30 + LAST, 29 + 2 * LAST]


def test_an_undo_takes_moves_back_and_a_note_is_kept(read_whole):
    first = json.loads(LINES[1])["move"]
    noted = noted_move_line(1, 0, first, 'say "é"\n')
    (game,) = read_whole([*LINES[:9], undo_line(8), noted, *LINES[2:]])
    assert len(game.moves) == LAST - 2
    assert [move.note for move in game.moves[:2]] == ['say "é"\n', None]


def test_a_fault_must_show_in_the_result(read, read_whole):
    fault = Forfeit(GAME.winners[0], "timeout", "slow", 4)
    lines = [*LINES[:5], fault_line(fault), *LINES[5:]]
    assert read_whole(lines[:-1])[0].faults == (fault,)
    assert read(lines[:-1])[0].faults == ((fault.seat, "timeout", "slow"),)
    with pytest.raises(CheckError, match="the result has winners"):
        read(lines)


def test_the_longest_note_and_message_can_be_read_again(read_whole):
    huge = "😀" * 500_000
    move = noted_move_line(1, 0, "role mayor", huge)
    (game,) = read_whole([LINES[0], fault_line(Forfeit(1, "error", huge + "end", 0)), move])
    assert game.faults[0].message.endswith("end")
    assert len(game.moves[0].note) == 10_000


def test_games_with_a_deal_belong_to_the_match_line_before_them(tmp_path):
    lines = [match_line({"format": 2, "seed": 5}), changed(LINES[0], deal=0), *LINES[1:], *LINES]
    log = LogReader(saved(tmp_path / "log", lines), pytest.fail)
    assert [(game.deal, game.match and game.match["seed"]) for game in log] == [
        (0, 5),
        (None, None),
    ]
    assert log.match_line == 1


def test_the_first_line_holds_all_that_a_position_leaves_to_the_seed(read_whole):
    data = {"players": [{"doubloons": 9}, {}, {}]}
    game = Game.from_position(data, 5)
    (logged,) = read_whole(game_line(game, [LoggedSeat("a", "a")] * 3, data))
    twin = logged.start()
    for each in (game, twin):
        each.playout()
    assert twin.position() == game.position()


NOT_VERIFIED = {
    "log:2: illegal move: ": replaced(2, changed(LINES[1], move="build harbor")),
    "log:2: 'role myor' is not a move; did you mean": replaced(
        2, changed(LINES[1], move="role myor")
    ),
    "log:2: a move of seat 1 in round 1, but the game is at seat 0": replaced(
        2, changed(LINES[1], seat=1)
    ),
    "log:2: a move of seat 0 in round 2, but": replaced(2, changed(LINES[1], round=2)),
    "log:3: an undo of 2 moves, but only 1": replaced(3, undo_line(2)),
    "log:9: a result, but the moves stop in round": replaced(9, LINES[-1]),
    f"log:{LAST}: .*the game is over": replaced(LAST, LINES[1]),
    **{
        f"log:{LAST}: the result has {key} ": replaced(LAST, changed(LINES[-1], **{key: [99]}))
        for key in ("scores", "winners", "ranks", "forfeits", "rounds", "end")
    },
}


@pytest.mark.parametrize("message", NOT_VERIFIED)
def test_what_the_moves_do_not_give_is_caught_with_its_line(read, message):
    with pytest.raises(CheckError, match=message):
        read(NOT_VERIFIED[message])


def opened_with(**keys):
    return replaced(1, changed(LINES[0], **keys))


UNREADABLE = {
    "log:1: format: 3 is newer than this release reads": opened_with(format=3, seed="new"),
    "log:1: format: 3 is newer": [changed(match_line({}), format=3)],
    "log:1: seed: expected a whole number": opened_with(seed="7"),
    "log:1: seats: expected 2 to 5 seats": opened_with(seats=[{"name": "", "spec": ""}] * 6),
    r"log:1: seats\[0\]: expected an object": opened_with(seats=["a", "b"]),
    r"log:1: seats\[0\].name: expected text": opened_with(seats=[{}, {}]),
    "log:1: rules: unknown key 'nobels'; did you mean": opened_with(rules={"nobels": True}),
    "log:1: position: ": opened_with(position=[]),
    "log:1: 3 seats for 2 players": opened_with(position={"players": [{}, {}]}),
    "log:1: rules: they are not those of the position": opened_with(
        position={"format": 2, "players": [{}, {}, {}], "rules": {"nobles": True}}
    ),
    "log:1: format: it is not that of the position": opened_with(
        position={"format": 1, "players": [{}] * 3}
    ),
    "log:1: tiles: unknown source 'dice'": opened_with(tiles="dice"),
    "log:1: rules.house.bid.P1: expected a multiple": opened_with(rules={"house": {"bid.P1": -1}}),
    "log:1: rules: the house rule bid.P5": opened_with(rules={"house": {"bid.P5": 1}}),
    "log:1: a move line that belongs to no game": LINES[1:],
    "log:2: seat: expected a whole number": replaced(2, changed(LINES[1], seat=False)),
    "log:2: move: expected text": replaced(2, changed(LINES[1], move=7)),
    "log:2: type: unknown type of line 'mvoe'": replaced(2, changed(LINES[1], type="mvoe")),
    "log:2: kind: unknown kind of fault": replaced(2, fault_line(Forfeit(0, "odd", "", 0))),
    "log:2: moves: expected a whole number": replaced(2, undo_line(0)),
    "log:2: expected a line of a log": replaced(2, "[1]\n"),
    "log:2: not JSON": replaced(2, LINES[1][:20] + "\n"),
    "log:1: not JSON at column 1; check the commas": "a shopping list",
    "log:2: nested more than": replaced(2, "[" * 5000 + "\n"),
}


@pytest.mark.parametrize("message", UNREADABLE)
def test_a_line_that_cannot_be_read_is_refused_with_its_cause(read, message):
    with pytest.raises(InputError, match=message):
        read(UNREADABLE[message])


def test_a_torn_last_line_is_dropped_with_a_warning(read, read_whole):
    torn = [*LINES[:20], LINES[20][:15]]
    with pytest.warns(UserWarning, match="log:21: the log's end is torn"):
        (game,), (whole,) = read(torn), read_whole(torn)
    assert (len(list(game.steps())), whole.last_line, game.winners) == (19, 20, None)


def test_memory_does_not_grow_with_the_log(tmp_path):
    def peak(games):
        path = saved(tmp_path / "log", TEXT * games)
        tracemalloc.start()
        assert sum(1 for _ in read_log(path)) == games
        size = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return size

    assert peak(60) < 1.2 * peak(15)


@pytest.mark.parametrize(
    ("games", "number", "message"),
    [
        (0, None, "holds no game"),
        (2, None, "choose one with --game"),
        (2, 3, "no game 3 .* holds 2"),
    ],
)
def test_picking_a_game_that_is_not_there(tmp_path, games, number, message):
    with pytest.raises(InputError, match=message):
        pick_game(open_log(saved(tmp_path / "log", TEXT * games), pytest.fail), number)


def test_logs_and_positions_are_told_apart(tmp_path):
    data = {"round": 2, "players": [{}, {}]}
    log = saved(tmp_path / "log", LINES)
    for text in (
        json.dumps(data),
        json.dumps(data, indent=2),
        json.dumps(data).replace(", ", ",\n"),
    ):
        position = saved(tmp_path / "position", text.encode("utf-16"))
        assert load_log_or_position(position, pytest.fail) == data
        with pytest.raises(InputError, match="position is a position, not a log"):
            open_log(position, pytest.fail)
    assert len(list(load_log_or_position(log, pytest.fail))) == 1
    with pytest.raises(InputError, match="log is a log"):
        load_position(log)
