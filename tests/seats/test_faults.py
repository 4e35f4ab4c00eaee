"""Each way to fail, with a real process where the bot has one."""

import threading

import psutil
import pytest
from support.seating import (
    WINDOWS,
    has_ended,
    play,
    play_with,
    unruly_bot,
    unruly_program,
    wait_for,
)

from pr_cli.processes import child
from pr_cli.seats import base
from pr_cli.seats.conditions import Conditions
from pr_cli.seats.loading.spec import parse_seats
from pr_cli.seats.process import isolated
from pr_cli.seats.seating import open_seats

# Only a bot that is meant to run out of time gets a short limit, so that load cannot fail a test.
SHORT = 1.0

ANYWHERE = [
    ("raises", "error", ['unruly_bot.py", line', "in raises", "KeyError: 'harbour'"]),
    ("recurses", "error", ["RecursionError"]),
    ("exits", "crash", ["exit(0)", "in exits"]),
    ("cheats", "illegal", ["city-hall"]),
    ("forgets", "illegal", ["found None", "return a move"]),
    ("answers_an_object", "illegal", ["found <View"]),
    ("changes_the_view", "error", ["a view is read-only"]),
    ("loops", "timeout", ["no answer within 1 s", "in loops"]),
]
INLINE = [("sleeps", "timeout", ["in sleeps"]), ("catches_once", "timeout", ["in sleeps"])]
ISOLATED = [
    ("vanishes", "crash", ["exited with code 7"]),
    ("is_killed", "crash", ["killed by signal 9"]),
    ("catches_once", "timeout", ["in sleeps"]),
    ("scribbles", "crash", ["'nonsense'", "pipe"]),
    ("sits_in_c", "timeout", ["in sits_in_c"]),
]
PROGRAMS = [
    ("cheats", "illegal", ["city-hall"]),
    ("raises", "crash", ["exited with code 1", "Its stderr ends", "RuntimeError: out of ideas"]),
    ("dies_mid_line", "crash", ["exited with code 0 in the middle of a line"]),
    ("dies_before_its_child", "crash", ["exited with code 4"]),
    ("closes_its_output", "crash", ["closed its output"]),
    ("writes_latin_1", "illegal", [r"caf\xe9", "not UTF-8"]),
    ("writes_bad_json", "illegal", ["not JSON"]),
    ("writes_deep_json", "illegal", ["nested"]),
    ("never_ends_its_line", "illegal", ["longer than 65,536 bytes"]),
    ("answers_twice", "illegal", ["answered twice"]),
    ("forgets_the_newline", "timeout", ["its line has no end"]),
    ("writes_blank_lines", "timeout", ["no answer within 1 s"]),
    ("sleeps", "timeout", ["no answer within 1 s", "flush"]),
]


@pytest.fixture(autouse=True)
def _no_child_is_left():
    before = psutil.Process().children(recursive=True)
    yield
    assert set(psutil.Process().children(recursive=True)) <= set(before)


@pytest.fixture
def patience(monkeypatch):
    """A busy machine may be slow to let a process say its last words. Its end ends the wait."""
    monkeypatch.setattr(child, "_EXIT_GRACE", 60)
    monkeypatch.setattr(base, "SAVE_TIME", 60)
    monkeypatch.setattr(isolated, "_STOPPING_TIME", 60)


def check_forfeit(seat, kind, words, isolate=False):
    move_time = SHORT if kind == "timeout" else 60
    outcome, lines = play("random", seat, "random", isolate=isolate, move_time=move_time)
    [fault] = [line for line in lines if line["type"] == "fault"]
    assert (fault["seat"], fault["kind"]) == (1, kind), fault["message"]
    assert [word for word in words if word not in fault["message"]] == [], fault["message"]
    assert sum(line["seat"] == 1 for line in lines[: lines.index(fault)]) == 2
    assert outcome.faults[0].moves == lines.index(fault)
    assert (lines[-1]["forfeits"], lines[-1]["ranks"][1]) == ([1], 3)
    assert 1 not in lines[-1]["winners"]
    assert lines[-1]["scores"][1] == max(lines[-1]["scores"])  # greedy has played on
    return fault["message"]


def cases(rows, posix):
    marks = {how: [pytest.mark.posix] * (how in posix) for how, _, _ in rows}
    rows = [pytest.param(*row, id=row[0], marks=marks[row[0]]) for row in rows]
    return pytest.mark.parametrize(("how", "kind", "words"), rows)


@cases(ANYWHERE + INLINE, posix=["loops", "sleeps", "catches_once"])
def test_a_bot_in_our_process_forfeits(how, kind, words):
    message = check_forfeit(unruly_bot(how), kind, words)
    assert "inline.py" not in message and "watchdog.py" not in message


@cases(ANYWHERE + ISOLATED, posix=["is_killed", "sits_in_c"])
def test_an_isolated_bot_forfeits(how, kind, words, patience):
    assert "isolated_child.py" not in check_forfeit(unruly_bot(how), kind, words, isolate=True)


@pytest.mark.slow
def test_an_isolated_bot_that_swallows_its_interrupt_is_killed(patience, monkeypatch):
    monkeypatch.setattr(base, "SAVE_TIME", 0.1)
    check_forfeit(unruly_bot("catches_everything"), "timeout", ["in catches_every"], isolate=True)


@pytest.mark.slow
def test_an_isolated_bot_that_is_deaf_to_interrupts_is_killed(monkeypatch):
    monkeypatch.setattr(child, "_EXIT_GRACE", 60)
    words = [] if WINDOWS else ["in sums_in_c"]
    check_forfeit(unruly_bot("sums_in_c"), "timeout", words, isolate=True)


@cases(PROGRAMS, posix=["dies_before_its_child"])
def test_a_program_forfeits(how, kind, words, request):
    if how in ("raises", "dies_mid_line"):
        request.getfixturevalue("patience")
    check_forfeit(unruly_program(how), kind, words)


@pytest.mark.posix
def test_a_program_that_never_reads_gets_its_time_to_start_and_no_more(monkeypatch):
    monkeypatch.setattr(base, "START_TIME", 0.25)
    [fault] = play(unruly_program("never_reads"), "random", move_time=0.25).outcome.faults
    assert fault.kind == "timeout"
    assert fault.message == "no answer within 0.5 s, and it has not read its input"


def test_a_program_is_told_of_its_illegal_move(capsys, patience):
    [fault] = play(unruly_program("cheats"), "random").outcome.faults
    assert f"was told: {fault.message}" in capsys.readouterr().err


@pytest.mark.parametrize("how", ["is_untidy", "floods_stderr"])
def test_untidy_replies_and_chatter_change_nothing(how, capfd):
    assert play(unruly_program(how), "random") == play(unruly_program("behaves"), "random")
    out, err = capfd.readouterr()
    assert (out, err.count("chatter")) == ("", 100_000 * (how == "floods_stderr"))


@pytest.mark.parametrize("isolate", [False, True])
def test_what_a_python_bot_prints_goes_to_stderr(isolate, capfd):
    assert play(unruly_bot("prints"), "random", isolate=isolate).outcome.faults == ()
    out, err = capfd.readouterr()
    assert (out, err.count("chatter")) == ("", 100_000)
    assert '"raw"' in err and "from a child" in err


@pytest.mark.parametrize(
    "how", ["answers_late", "reads_late", "plays_one_game", "leaves_at_a_second_start"]
)
def test_what_a_program_does_after_a_game_has_no_bearing_on_the_next(how):
    with open_seats(parse_seats([unruly_program(how), "random"]), Conditions()) as seats:
        first, second = play_with(seats), play_with(seats)
    assert first == second
    assert first.moves[0] != "role captain"


def test_a_program_that_has_exited_before_the_next_game_is_started_again():
    with open_seats(
        parse_seats([unruly_program("plays_one_game"), "random"]), Conditions()
    ) as seats:
        first = play_with(seats)
        wait_for(lambda: has_ended(seats[0]._process.group.process.pid))
        assert play_with(seats) == first


@pytest.mark.parametrize("isolate", [False, True])
def test_a_bot_starts_afresh_after_a_fault(isolate, tmp_path):
    bot = tmp_path / "bot.py"
    bot.write_text(
        "calls = []\ndef choose(view):\n calls.append(1)\n return view.legal[len(calls) // 4 * 99]"
    )
    with open_seats(parse_seats([bot, "random"]), Conditions(isolate=isolate)) as seats:
        first, second = play_with(seats), play_with(seats)
    assert first.outcome.faults[0].moves > 3
    assert first == second


@pytest.mark.parametrize("isolate", [False, True])
def test_a_bot_that_cannot_be_made_forfeits_before_the_first_move(isolate, tmp_path):
    bot = tmp_path / "bot.py"
    bot.write_text("class Bot:\n def __init__(self): 1 / 0\n def choose(self, view): pass")
    [fault] = play("random", bot, isolate=isolate).outcome.faults
    assert (fault.seat, fault.kind, fault.moves) == (1, "error", 0)
    assert "ZeroDivisionError" in fault.message


def test_off_the_main_thread_a_late_answer_is_still_a_fault():
    def dawdle(view):
        threading.Event().wait(0.05)
        return "auto"

    played = []
    thread = threading.Thread(target=lambda: played.append(play(dawdle, "random", move_time=0.01)))
    thread.start()
    thread.join()
    assert [fault.kind for fault in played[0].outcome.faults] == ["timeout"]


def test_shipped_bots_have_no_move_time():
    assert play("search@playouts=1", "greedy", move_time=1e-6).outcome.faults == ()
