"""The prompt, driven by a file of moves. test_terminal.py has what needs a terminal."""

import re
from pathlib import Path

import pytest
from support.commands import invoke
from support.logs import lines_of, moves_in, saved
from support.scenario import barrels, player

from pr_cli import Game
from pr_cli.terminal.input_line import completions

pytestmark = pytest.mark.usefixtures("in_tmp_path")

RICH = {"doubloons": 4}
# After `role mayor` this player has 4 colonists to place.
OWNER = player(
    "indigo-plant",
    empty=["small-indigo-plant", "small-market"],
    island={"corn": 2},
    colonists={"indigo": 1},
)


def typed(lines, first=RICH, others=({}, {}), **keys):
    Path("log").unlink(missing_ok=True)
    position = saved("position.json", {"players": [first, *others], **keys})
    seats = ["human"] * (1 + len(others))
    return invoke("play", *seats, "--position", position, "--seed", 1, "--log", "log", stdin=lines)


@pytest.mark.parametrize(
    "line",
    [
        "3",
        " 3. ",
        "role builder",
        "ROLE_Builder",
        "builder",
        "bu",
        "r b",
        "P1: builder",
        "p1:3  # why not",
    ],
)
def test_a_move_may_be_a_number_a_name_or_a_prefix(line):
    assert typed(line).code == 3
    assert moves_in("log") == ["role builder"]


@pytest.mark.parametrize(
    ("first", "lines", "made"),
    [
        (RICH, "builder\nsmall m", ["build small-market"]),
        (RICH, "builder\nhut", ["build construction-hut"]),
        (RICH, "role builder; build hacienda", ["build hacienda"]),
        (barrels(corn=6, sugar=1), "captain\ncorn", ["ship corn 6"]),
        (player("office", goods={"corn": 1}), "trader\noff of\ncorn", ["off office", "sell corn"]),
    ],
)
def test_the_menus_moves_are_found_by_their_plain_names(first, lines, made):
    typed(lines, first)
    assert moves_in("log")[1:] == made


def test_the_prospector_that_is_left_answers_to_the_name():
    typed("prospector\nprospector", others=[{}] * 4)
    assert moves_in("log") == ["role prospector", "role prospector-2"]


@pytest.mark.parametrize(
    "line",
    [
        "2 4 1 1",
        "indigo indigo-plant corn corn",
        "indigo, indigo plant, co, co",
        "place indigo; place indigo-plant; 1; corn",
        "keep corn 1",
        "keep; place corn; place corn",
        "keep\ncorn corn",
        "fill indigo harbor indigo-plant 1 corn corn",
    ],
)
def test_all_colonists_are_placed_in_one_line(line):
    assert typed(f"mayor\n{line}", OWNER).code == 3
    assert moves_in("log")[1:] == ["place indigo", "place indigo-plant", "place corn", "place corn"]


def test_a_noble_is_placed_by_word_or_when_no_colonist_is_left():
    owner = player(nobles={"san-juan": 2}, island={"corn": 3, "sugar": 3})
    typed(
        "mayor\nnoble corn sugar sugar\ncorn",
        owner,
        rules={"nobles": True},
        noble_ship=0,
        colonist_ship=3,
    )
    assert moves_in("log")[1:] == ["place noble corn", *["place sugar"] * 2, "place noble corn"]


@pytest.mark.parametrize(
    ("first", "lines", "reason"),
    [
        (RICH, "builder\nharbor", "harbor costs you 7; you have 4"),
        (RICH, "builder\nbuild harb", "harbor costs you 7; you have 4"),
        (RICH, "builder\nbuild haceinda", "build hacienda"),
        (RICH, "builder\nsmall", "'small' could be build small-indigo-plant, "),
        (RICH, "b", "'b' could be role builder or board"),
        (RICH, "7", "there is no move 7; the menu has 1 to 6"),
        (RICH, "0", "there is no move 0"),
        (RICH, ";", "';' is not a move"),
        (RICH, "keep", "'keep' is for placing colonists"),
        (RICH, "undo", "cannot undo"),
        (RICH, "P2: builder", "P1 is to decide, not P2"),
        (RICH, "rules harbour", "did you mean 'harbor'"),
        (RICH, "x" * 3000, "longer than 2,000 characters"),
        (RICH, "\x1b[2J", r"\x1b"),
        (OWNER, "off", "'off' could be off small-indigo-plant, off indigo-plant or "),
        (OWNER, "mayor\nindigo indigo", "after 'place indigo', "),
        (OWNER, "mayor\nindigo\nindigo", "indigo"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "",
)
def test_a_bad_line_in_a_file_stops_the_game_with_its_number_and_reason(first, lines, reason):
    ran = typed(f"# a comment\n\n{lines}\npass\n", first)
    good = lines.count("\n")
    assert (ran.code, len(moves_in("log"))) == (2, good)
    assert ran.err.startswith(f"error: stdin, line {3 + good}: ")
    assert reason in ran.err
    assert "\x1b" not in ran.out + ran.err


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_of_moves_reads_the_same_however_it_was_saved(encoding):
    typed("# café\r\n\r\nRole Builder\r\n  pass  ".encode(encoding))
    assert moves_in("log") == ["role builder", "pass"]


def test_a_transcript_may_spell_out_forced_moves_but_each_only_once():
    transcript = "P1: trader\nP1: pass\nP2: pass\nP3: pass\nP2: builder\n"
    assert typed(transcript, others=[RICH, {}]).code == 3
    assert moves_in("log") == ["role trader", "role builder"]
    assert "line 3: P2 is to decide, not P1" in typed("trader\nP1: pass\nP1: pass").err


def test_undo_is_logged_and_the_game_goes_on_from_before():
    ran = typed("builder\nundo\ntrader")
    assert [line["type"] for line in lines_of("log")] == ["game", "move", "undo", "move"]
    assert "Round 1: trader, chosen by P1" in ran.out


def test_help_board_and_rules_use_up_nothing():
    ran = typed("help\n?\nboard\nrules\nrules guild hall\nhelp mayor\nquit", OWNER)
    assert (ran.code, moves_in("log")) == (3, [])
    for text in ("off hospice", "indigo-plant [x..]", "Topics: ", "guild-hall: costs 10", "dealt"):
        assert text in ran.out
    assert max(map(len, ran.out.splitlines())) <= 80


def test_hint_ranks_the_menus_moves():
    out = typed("hint").out.partition("P1> hint")[2]
    hints = re.findall(r"^(\d) +(role \w+) +(\d+)%$", out, re.MULTILINE)
    legal, chances = Game(3).legal, [int(chance) for _, _, chance in hints]
    assert [legal[int(number) - 1] for number, _, _ in hints] == [move for _, move, _ in hints]
    assert len(hints) == 4
    assert chances[0] >= chances[-1]


def test_a_hint_for_placing_is_a_line_that_can_be_typed():
    plan = re.search("would place: (.*)", typed("mayor\nhint", OWNER).out)[1]
    assert "Round 1: mayor" in typed(f"mayor\n{plan}", OWNER).out


@pytest.mark.parametrize(
    ("role", "before", "begun", "words"),
    [
        (
            "builder",
            "",
            "",
            ["auto", "board", "build", "help", "hint", "pass", "quit", "rules", "undo", "write"],
        ),
        ("builder", "", "H", ["hacienda", "help", "hint"]),
        ("builder", "build ", "small-", ["small-sugar-mill"]),
        ("builder", "off ", "s", ["small-indigo-plant", "small-market"]),
        ("builder", "rules ", "", ["harbor"]),
        ("mayor", "", "k", ["keep"]),
        ("mayor", "keep corn ", "in", ["indigo", "indigo-plant"]),
    ],
)
def test_completions_fit_the_decision_and_the_line_so_far(role, before, begun, words):
    game = Game.from_position({"players": [{**OWNER, "doubloons": 1}, {}, {}]})
    game.play(f"role {role}")
    assert completions(before, begun, game.view(0), ["harbor"]) == words


def test_a_stray_word_buys_nothing_and_suggests_no_building_that_is_out_of_play():
    for word in ("off", "status"):
        ran = typed(f"builder\n{word}")
        assert ran.code == 2
        assert "statue" not in ran.err
        assert moves_in("log") == ["role builder"]
