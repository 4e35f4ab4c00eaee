"""The prompt on a pseudo-terminal, in a real process."""

import os
import re
import signal
import sys

import pytest
from support.commands import PR_CLI
from support.endgames import BUILDING
from support.logs import game_log, moves_in, saved

pexpect = pytest.importorskip("pexpect")
pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")

COLOUR = re.compile(r"\x1b\[(?!0m)[0-9;]*m")  # 0 only resets, which the line editor does anyway
ESCAPE_CODE = r"\x1b\[[0-9;?]*[A-Za-z]"
POSITION = {"round": 9, "ending": ["city"], "players": [{"doubloons": 4}, {}, {}]}


def new_prompt(text):
    """Return a pattern for a prompt that begins with `text`, but not for a redrawn one.

    The line editor begins each line by turning on bracketed paste.
    """
    return rf"(?:\n|\x1b\[\?2004h(?:{ESCAPE_CODE}|\r)*){re.escape(text)}"


@pytest.fixture
def terminal(tmp_path):
    children = []

    def start(
        *options, seats=("human", "greedy", "greedy"), position=POSITION, prompt="P1>", **variables
    ):
        env = {**os.environ, "TERM": "xterm", "NO_COLOR": "", **variables}
        at = ["--position", str(saved(tmp_path / "position", position))] if position else []
        arguments = [*PR_CLI[1:], "play", *seats, "--log", "log", *options, *at]
        child = pexpect.spawn(PR_CLI[0], arguments, 120, cwd=tmp_path, env=env, encoding="utf-8")
        children.append(child)
        child.expect(new_prompt(prompt))
        return child

    yield start
    for child in children:
        child.close(force=True)


def answer(child, keys):
    """Type, and return what is shown up to the next prompt."""
    child.send(keys)
    child.expect(new_prompt("P1>"))
    return re.sub(ESCAPE_CODE, "", child.before)


def exit_code(child):
    child.expect(pexpect.EOF)
    child.close()
    assert "Traceback" not in child.before
    return child.exitstatus


def test_a_person_can_err_edit_complete_and_play_to_the_end(terminal, tmp_path):
    child = terminal()
    assert COLOUR.search(child.before)
    assert "role builder" in answer(child, "role biulder\r")
    assert "build hacienda" in answer(child, "role bui\t\r")
    assert "harbor costs you 7; you have 4" in answer(child, "build harbor\r")
    assert "choose a role" in answer(child, "ndo\x01u\r")  # Ctrl-A goes to the line's start
    answer(child, "3\r")
    child.send("hosp\t\r")
    while child.expect([new_prompt("P1>"), "Game over"]) == 0:
        child.send("auto\r")
    child.expect_exact("review your game? [y/n]")
    child.send("n\r")
    assert exit_code(child) == 0
    assert "pr-cli analyze log --seat 1" in child.before
    assert moves_in(tmp_path / "log", 0)[:3] == ["role builder", "role builder", "build hospice"]


def test_the_up_arrow_brings_back_an_earlier_line(terminal, tmp_path):
    child = terminal()
    for keys in "builder\r", "undo\r":
        answer(child, keys)
    child.send("x")  # The editor loads its history just after it has drawn the prompt.
    child.expect_exact("x")
    answer(child, "\x1b[A\x1b[A\r")
    assert moves_in(tmp_path / "log") == ["role builder"] * 2


def test_each_pasted_line_counts_by_itself(terminal, tmp_path):
    child = terminal(seats=("human", "human", "human"))
    child.send("\x1b[200~role builder\r\n# a comment\rpa\x1b[201~ss\rquit\r")
    assert exit_code(child) == 3
    assert moves_in(tmp_path / "log") == ["role builder", "pass"]


def test_a_dumb_terminal_is_sent_no_escape_codes(terminal):
    child = terminal(TERM="dumb")
    shown = child.before
    child.send("builder\r")
    child.expect_exact("build hacienda")
    assert "\x1b" not in shown + child.before
    child.sendeof()
    assert exit_code(child) == 3


def test_the_review_after_a_game_is_of_the_persons_own_moves(terminal):
    child = terminal(seats=("greedy", "human"), position=BUILDING, prompt="P2>")
    child.send("pass\r")
    child.expect_exact("review your game? [y/n]")
    child.send("y\r")
    assert exit_code(child) == 0
    assert "Better: build indigo-plant" in child.before
    assert "pr-cli play --from log --move 0" in child.before


@pytest.mark.parametrize("stop", ["\x03", "quit\r"], ids=["Ctrl-C", "quit"])
def test_the_review_of_a_retry_covers_what_was_undone_and_waits_on_a_low_screen(
    terminal, tmp_path, stop
):
    """The second player wins by building, in the game's last phase."""
    taken = ["settler", "mayor", "craftsman", "trader", "captain"]
    position = {"ending": ["vp"], "taken": taken, "players": [{"vp": 3}, {"doubloons": 10}]}
    saved(tmp_path / "old", game_log(["Ann", "Ben"], position=position, moves=["role builder"]))
    child = terminal("--from", "old", "--move", "1", seats=(), position=None, prompt="P2>")
    child.setwinsize(9, 80)
    child.send("undo\rprospector\ry\r")
    child.expect(new_prompt("Press Enter to go on."))
    assert "1 clear mistake" in child.before
    child.send("\r")
    child.expect_exact("Played: role prospector")
    child.expect(new_prompt("Press Enter to go on."))
    child.send(stop)
    assert exit_code(child) == 0
    assert "P1 greedy" not in child.before


def test_no_color_is_honoured_and_ctrl_d_leaves_the_game(terminal):
    child = terminal(NO_COLOR="1")
    assert "choose a role" in child.before
    assert not COLOUR.search(child.before)
    child.sendeof()
    assert exit_code(child) == 3
    assert "pr-cli play --resume log" in child.before


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupt_keeps_the_moves_and_says_how_to_go_on(terminal, tmp_path, ending):
    child = terminal("--format", "quiet")
    answer(child, "builder\r")
    child.kill(ending)
    assert exit_code(child) == 130
    assert "pr-cli play --resume log" in child.before
    assert moves_in(tmp_path / "log") == ["role builder"]


def test_yes_accepts_a_suggestion_in_the_locales_language(terminal, tmp_path):
    child = terminal(PR_CLI_LANG="", LANGUAGE="", LC_ALL="", LC_MESSAGES="it_IT", LANG="C.UTF-8")
    assert "intendevi 'porto'? Scrivi s per sì." in answer(child, "regole portto\r")
    assert "1 PV in più" in answer(child, "y\r")
    assert "intendevi 'scegli costruttore'?" in answer(child, "cotsruttore\r")
    assert moves_in(tmp_path / "log") == []
    answer(child, "s\r")  # which at any other time is the start of a move or a command
    assert moves_in(tmp_path / "log") == ["role builder"]


def test_people_who_share_a_keyboard_are_named_and_their_chips_stay_off_the_screen(terminal):
    ann = {"vp": 37, "doubloons": 10}
    position = {"players": [ann, {"vp": 1}]}
    child = terminal(seats=["Ann=human", "Ben=human"], position=position, prompt="Ann P1>")
    shown = child.before
    for line in ("board", "board Ann", "builder"):
        child.send(f"{line}\r")
        child.expect(new_prompt("Ann P1>"))
        shown += child.before
    assert "customs-house" in shown
    assert "37" not in shown.partition("\n")[2]  # after the seed, which is random
    assert "(+9 now)" not in shown
    child.send("score\r")
    child.expect_exact("Press Enter")
    assert "37" in child.before.partition("\x1b[?1049h")[2]  # on the second screen
    child.send("\r")
    child.expect_exact("\x1b[H\x1b[J\x1b[?1049l")
