import pytest
from support.seating import MODES, play, play_with

from pr_cli import Game
from pr_cli.api.outcome import Forfeit
from pr_cli.seats.base import Quit, Seat, Undo
from pr_cli.seats.conditions import Conditions
from pr_cli.seats.loading.spec import parse_seats
from pr_cli.seats.loop import Watcher
from pr_cli.seats.seating import open_seats
from pr_cli.seats.stopwatch import Stopwatch


class Person(Seat):
    is_person = True

    def __init__(self, *lines):
        self.lines = list(lines)
        self.shown = []
        self.refusals = []

    def decide(self, view):
        self.shown.append((view.position(), view.history))
        line = self.lines.pop(0) if self.lines else "auto"
        if line == "undo":
            raise Undo
        if line == "quit":
            raise Quit
        return line

    def refused(self, refusal):
        self.refusals.append(str(refusal))


class Counter(Watcher):
    def __init__(self):
        self.updates = 0

    def update(self, table):
        self.updates += 1


@pytest.fixture
def bots():
    with open_seats(parse_seats(["greedy", "greedy", "greedy"]), Conditions()) as seats:
        yield seats


def undos(played):
    return [line["moves"] for line in played.lines if line["type"] == "undo"]


@pytest.mark.parametrize("rules", MODES.values(), ids=MODES)
def test_the_log_is_that_of_a_bare_loop_watched_or_not(rules):
    game, expected = Game(3, 5, rules), []
    while not game.over:
        view = game.view(game.seat)
        move = view.rng.choice(view.legal)
        expected.append({"type": "move", "round": game.round, "seat": game.seat, "move": move})
        game.play(move)
    counter = Counter()
    with open_seats(parse_seats(["random"] * 3), Conditions()) as seats:
        played = play_with(seats, 5, rules)
        assert play_with(seats, 5, rules, watcher=counter) == played
    assert played.lines[:-1] == expected
    assert played.lines[-1]["scores"] == game.scores
    assert counter.updates == len(expected)


def test_a_view_has_the_history_and_keeps_its_moment():
    views = []
    played = play(lambda view: views.append(view) or view.legal[0], "random")
    chosen = [event.move for event in views[-1].history if not event.forced]
    assert chosen == played.moves[: len(chosen)]
    assert len(chosen) > len(played.moves) - 20
    assert (views[0].history, views[0].position()) == ((), Game(2, 1).view(0).position())


def test_a_note_goes_with_the_first_move_and_is_cut_short():
    reply = {"move": ["Role Builder", "PASS"], "note": "\ud800" + "é" * 5000}
    first, second = play_with([Person(reply), Person()]).lines[:2]
    assert (first["move"], first["note"]) == ("role builder", "?" + "é" * 999)
    assert (second["move"], "note" in second) == ("pass", False)


def test_a_refused_person_is_asked_again(bots):
    person = Person("role builder; build wharf", "build wharf", "role trader")
    assert play_with([person, *bots]).moves[0] == "role trader"
    assert len(person.refusals) == 2


def test_quit_leaves_the_game_unfinished(bots):
    with pytest.raises(Quit):
        play_with([Person("role builder", "quit"), *bots])


def test_a_resumed_game_goes_on_as_it_would_have(bots):
    whole = play_with(bots)
    assert play_with(bots, moves=whole.moves[:100]).lines == whole.lines[100:]


def test_a_seat_that_has_forfeited_stays_out_on_resuming(bots):
    person = Person()
    played = play_with([person, *bots], faults=[Forfeit(0, "error", "oops", 0)])
    assert (person.shown, played.lines[-1]["forfeits"]) == ([], [0])


def test_undo_returns_step_by_step_past_the_moves_of_bots(bots):
    person = Person("role builder", "pass", "undo", "undo", "undo", "role trader")
    played = play_with([person, *bots], watcher=Watcher())
    assert person.shown[3:5] == person.shown[1::-1]
    assert undos(played) == [len(person.shown[2][1]) - 1, 1]
    assert person.refusals == ["cannot undo: you have no decision to return to"]


def test_undo_takes_back_a_whole_line(bots):
    person = Person("role builder; pass", "undo")
    play_with([person, *bots])
    assert person.shown[2] == person.shown[0]


def test_undo_reaches_back_into_a_resumed_game(bots):
    person = Person("undo")
    assert undos(play_with([person, *bots], moves=["role builder"])) == [1]
    assert person.shown[1][1] == ()


def test_no_undo_once_a_tile_has_been_turned_up(bots):
    person = Person("role settler", "plant quarry", "undo")
    assert undos(play_with([person, *bots])) == []
    assert person.refusals == ["cannot undo: a tile has been turned up since your last decision"]


def test_no_undo_once_another_person_has_moved():
    first = Person("role builder", "pass", "undo")
    assert undos(play_with([first, Person("pass", "role builder", "auto")])) == []
    assert first.refusals == ["cannot undo: P2 has moved since your last decision"]


def test_a_stopwatch_counts_its_seats_decisions(bots):
    stopwatches = [Stopwatch() for _ in bots]
    played = play_with(bots, stopwatches=stopwatches)
    assert stopwatches[1].decisions == sum(line["seat"] == 1 for line in played.lines[:-1])
    assert 0 < stopwatches[1].longest < stopwatches[1].total
