"""The prompt, driven by a file of moves. test_terminal.py has what needs a terminal."""

import re

import pytest
from support.logs import lines_of, logged_games, moves_in
from support.scenario import barrels, player
from support.typed_lines import OWNER, RICH, typed

from pr_cli import Game
from pr_cli.api.game import game_as_seen
from pr_cli.prompt.completion import completions
from pr_cli.prompt.keyboard import Keyboard
from pr_cli.util.language import in_language

pytestmark = pytest.mark.usefixtures("in_tmp_path")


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


@pytest.mark.parametrize(
    ("lang", "line", "move"),
    [
        ("en", "s", "role settler"),
        ("it", "s", "role settler"),
        ("en", "m", "role mayor"),
        ("nl", "o", "role craftsman"),
        ("nl", "uit burg", "off mayor"),
    ],
)
def test_the_start_of_a_move_beats_that_of_a_rare_command(lang, line, move):
    typed(line, lang=lang)
    assert moves_in("log") == [move]


@pytest.fixture
def in_person(monkeypatch):
    """Have stdin read as a person's typing, which goes on after a refusal."""
    monkeypatch.setattr("pr_cli.prompt.keyboard.open_keyboard", Keyboard)


@pytest.mark.parametrize(
    ("lang", "line"),
    [
        *[("en", line) for line in ("indigo", "build indigo", "b ind", "ind pl", "sugar", "sug")],
        *[("nl", line) for line in ("indigo", "suiker", "bouw suiker", "ververij", "suikermolen")],
        *[("it", line) for line in ("indaco", "zucchero", "compra zucchero")],
        *[("ca", line) for line in ("tintoreria", "sucrera", "anyil")],
    ],
)
def test_a_person_who_names_both_the_small_plant_and_the_large_buys_neither(lang, line, in_person):
    typed(f"builder\n{line}\nundo\nbuilder; {line}", lang=lang)
    assert [line["type"] for line in lines_of("log")] == ["game", "move", "undo"]


@pytest.mark.parametrize(
    ("lang", "line", "bought"),
    [("en", "b indigo", "indigo-plant"), ("nl", "bouw suikermolen", "sugar-mill")],
)
def test_a_file_of_moves_buys_the_plant_whose_name_it_begins(lang, line, bought):
    typed(f"builder\n{line}", lang=lang)
    assert moves_in("log") == ["role builder", f"build {bought}"]


@pytest.mark.parametrize(
    ("first", "line", "bought"),
    [
        (RICH, "indigo-plant", "indigo-plant"),
        (RICH, "b indigo plant", "indigo-plant"),
        (RICH, "large indigo", "indigo-plant"),
        (RICH, "small indigo", "small-indigo-plant"),
        ({"doubloons": 1}, "indigo", "small-indigo-plant"),
        (player("small-indigo-plant", doubloons=4), "indigo", "indigo-plant"),
        ({"doubloons": 6}, "f", "factory"),
    ],
)
def test_a_word_that_fits_one_building_buys_it(first, line, bought, in_person):
    typed(f"builder\n{line}", first)
    assert moves_in("log") == ["role builder", f"build {bought}"]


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
        (RICH, "wr", "name the file"),
        (RICH, "7", "there is no move 7; the menu has 1 to 6"),
        (RICH, "0", "there is no move 0"),
        (RICH, ";", "';' is not a move"),
        (RICH, "keep", "'keep' is for placing colonists"),
        (RICH, "undo", "cannot undo"),
        (RICH, "P2: builder", "P1 is to decide, not P2"),
        (RICH, "rules harbr", "did you mean 'harbor'"),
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


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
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


@pytest.mark.parametrize("command", ["help", "board", "score", "menu", "rules"])
def test_the_start_of_any_command_is_enough(command):
    whole, begun = (typed(line).out.partition(f"> {line}\n")[2] for line in (command, command[:3]))
    assert begun == whole != ""


def test_hint_ranks_the_menus_moves():
    out = typed("hint").out.partition("P1> hint")[2]
    hints = re.findall(r"^(\d) +(role \w+) +(\d+)% +[+-]\d+\.\d$", out, re.MULTILINE)
    legal, chances = Game(3).legal, [int(chance) for _, _, chance in hints]
    assert [legal[int(number) - 1] for number, _, _ in hints] == [move for _, move, _ in hints]
    assert len(hints) == 4
    assert chances[0] >= chances[-1]
    assert hints[0][1] in out.partition(hints[-1][1])[2]  # the reasons name it again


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
            [
                "auto",
                "board",
                "build",
                "fix",
                "help",
                "hint",
                "history",
                "menu",
                "pass",
                "quit",
                "rules",
                "score",
                "undo",
                "write",
            ],
        ),
        ("builder", "", "H", ["hacienda", "help", "hint", "history"]),
        ("builder", "build ", "small-", ["small-sugar-mill"]),
        ("builder", "Ann: build ", "small-", ["small-sugar-mill"]),
        ("builder", "off ", "s", ["small-indigo-plant", "small-market"]),
        ("builder", "rules ", "har", ["harbor"]),
        ("mayor", "", "k", ["keep"]),
        ("mayor", "keep corn ", "in", ["indigo", "indigo-plant"]),
    ],
)
def test_completions_fit_the_decision_and_the_line_so_far(role, before, begun, words):
    game = Game.from_position({"players": [{**OWNER, "doubloons": 1}, {}, {}]})
    game.play(f"role {role}")
    assert completions(before, begun, game_as_seen(game, 0)) == words


def test_a_stray_word_buys_nothing_and_suggests_no_building_that_is_out_of_play():
    for word in ("off", "status"):
        ran = typed(f"builder\n{word}")
        assert ran.code == 2
        assert "statue" not in ran.err
        assert moves_in("log") == ["role builder"]


@pytest.mark.parametrize(
    ("role", "before", "begun", "words"),
    [
        ("builder", "", "haci", ["haciënda"]),
        ("builder", "bouw kleine ", "", ["suikermolen"]),
        ("builder", "", "haciEN", ["haciënda"]),
        ("builder", "build ", "c", ["construction-hut"]),
        ("mayor", "houd mais kleine ", "", ["markt", "ververij"]),
    ],
)
def test_completions_are_in_the_players_language_or_else_ids(role, before, begun, words):
    game = Game.from_position({"players": [{**OWNER, "doubloons": 1}, {}, {}]})
    game.play(f"role {role}")
    with in_language("nl"):
        assert completions(before, begun, game_as_seen(game, 0)) == words


def test_one_players_board_and_the_scores_are_short():
    ran = typed("board P2\nboard 2\nscore", others=[player("fortress", vp=9), {}])
    _, by_label, by_number, scores, *_ = re.split(r"P1> .*\n", ran.out)
    assert by_label == by_number
    assert by_label.startswith("P2 human\n") and "fortress [x]" in by_label
    assert [line.split()[2:] for line in scores.splitlines()[2:]] == [
        ["0", "0", "0", "0"],
        ["?", "4", "0", "4", "+", "?"],
        ["?", "0", "0", "0", "+", "?"],
    ]
    assert "name one of P1 to P3" in typed("board human").err


# Who stand on corn, indigo and the indigo-plant; the mayor brings 2 more.
STAFFED = player(
    "indigo-plant",
    empty=["harbor"],
    island={"corn": 2, "sugar": 1},
    colonists={"corn": 1, "indigo": 1},
)


def placed(seat=0):
    (game,) = logged_games("log")
    return game.after(None).position()["players"][seat]["colonists"]


@pytest.mark.parametrize(
    "lines",
    [
        "move corn harbor; sugar indigo-plant",
        "move corn to harbour\nsugar\nindigo plant",
        "move 1 5\nsugar indigo-plant",
        "keep\nmove corn harbor\nsugar indigo-plant",
        "keep sugar\nmove corn harbor; indigo-plant",
        "keep corn\nmove corn harbor, corn sugar\nindigo-plant",
        "corn\noff harbor\nindigo indigo-plant\nmove corn harbor\nsugar indigo-plant",
        "schuif mais naar haven; suiker indigoververij",
    ],
)
def test_move_shifts_one_colonist_and_keeps_the_others(lines):
    assert typed(f"mayor\n{lines}", STAFFED).code == 3
    assert placed() == {"indigo": 1, "sugar": 1, "indigo-plant": 2, "harbor": 1}


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("move sugar harbor", "you have no colonist on sugar"),
        ("move corn indigo", "your indigo has no empty circle"),
        ("move corn wharf", "you have no wharf"),
        ("move corn corn", "that leaves everyone where they are"),
        ("move corn", "say from where to where"),
        ("move corn xyz", "'xyz' is none of your places"),
        ("off harbor; move corn harbor", "'off harbor' cannot come before 'move'"),
    ],
)
def test_a_refused_shift_takes_nothing_back(line, reason):
    assert reason in typed(f"mayor\nkeep\n{line}", STAFFED).err
    assert placed() == {"corn": 1, "indigo": 1, "indigo-plant": 1, "san-juan": 2}


def test_a_shift_takes_back_no_more_than_this_turns_placings():
    typed("off harbor\nrole mayor; keep\noff indigo-plant\nmove corn harbor", STAFFED)
    (game,) = logged_games("log")
    assert [logged.move for logged in game.moves] == [
        *("off harbor", "role mayor", "off indigo-plant"),
        *("place indigo", "place indigo-plant", "place harbor"),
    ]


def test_a_shift_is_one_undo_however_many_lines_placed_the_colonists():
    typed("mayor\ncorn\noff harbor\nindigo\nsugar\nmove corn harbor", STAFFED)
    assert [line["moves"] for line in lines_of("log") if line["type"] == "undo"] == [4]
    assert placed() == {"indigo": 1, "sugar": 1, "harbor": 1, "san-juan": 2}


def test_an_undo_after_a_shift_returns_to_the_start_of_the_placing():
    typed("mayor\ncorn\nindigo\nmove corn harbor\nundo", STAFFED)
    (game,) = logged_games("log")
    assert [logged.move for logged in game.moves] == ["role mayor"]


def test_a_noble_and_a_colonist_change_places():
    owner = player("harbor", "wharf", empty=["office", "hospice"], nobles={"corn": 1})
    keys = {"rules": {"nobles": True}, "noble_ship": 0, "colonist_ship": 0}
    typed("mayor\nmove corn harbor, harbor corn", owner, **keys)
    assert placed() == {"corn": 1, "wharf": 1, "san-juan": 1}
    assert "place noble harbor" in moves_in("log")


def test_placing_tells_what_it_would_produce():
    _, first, second, third, *_ = typed(
        "mayor\ncorn corn\nindigo indigo-plant sugar", STAFFED
    ).out.split("P1> ")
    assert "Keep makes     1 corn, 1 indigo\n" in first
    assert re.search("place corn .* after keep: \\+1 corn", first)
    assert "Makes so far   2 corn\n" in second
    assert "Placed so, you make: 2 corn, 1 indigo.\n" in third
