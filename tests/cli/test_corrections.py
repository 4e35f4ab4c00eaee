"""Entering a game from a real board: whole lines, `history`, `undo` and `fix`."""

import re
from pathlib import Path

import pytest
from support.commands import invoke
from support.docs import blocks
from support.logs import lines_of, logged_games, moves_in, saved
from support.scenario import barrels, player
from support.typed_lines import typed

pytestmark = pytest.mark.usefixtures("in_tmp_path")

PEOPLE = ("Ann=human", "Ben=human", "Cy=human")
ROW = "corn coffee sugar indigo\n"
SETTLER = "Ann: settler; corn; Ben: coffee; Cy: sugar; indigo indigo tobacco corn\n"
BUILDER = "Ben: builder; small market; Cy: pass; Ann: hacienda\n"
OPENING = ROW + SETTLER + BUILDER
MOVES = [
    *("reveal corn", "reveal coffee", "reveal sugar", "reveal indigo"),
    *("role settler", "plant corn", "plant coffee", "plant sugar"),
    *("reveal indigo", "reveal indigo", "reveal tobacco", "reveal corn"),
    *("role builder", "build small-market", "pass", "build hacienda"),
]


def at_a_board(lines, seats=PEOPLE):
    Path("log").unlink(missing_ok=True)
    return invoke("play", *seats, "--tiles", "ask", "--log", "log", stdin=lines)


def seeded(lines, seats=("human", "greedy", "greedy")):
    return invoke("play", *seats, "--seed", 1, "--log", "log", stdin=lines)


def standing():
    """The moves that stand in the log, once it has been verified."""
    (game,) = logged_games("log")
    return [logged.move for logged in game.moves]


def changed(**moves):
    return [moves.get(f"m{number}", move) for number, move in enumerate(MOVES, 1)]


def said(ran):
    return " ".join(ran.out.split())


@pytest.mark.parametrize(
    "line",
    [
        SETTLER,
        "role settler; plant corn; plant coffee; plant sugar; reveal indigo indigo tobacco corn",
        "ann settler; corn, BEN coffee, Cy plant sugar; ind, ind; tob cor",
        "P1 Ann: 1; corn; p2 coffee; C: sugar\nindigo indigo tobacco corn",
    ],
)
def test_a_line_may_hold_a_whole_phase_with_or_without_names(line):
    assert at_a_board(ROW + line).code == 3
    assert standing() == MOVES[:12]


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("settler; corn; Ben: corn", "P2 Ben: no corn is face up"),
        ("settler; corn; Cy: sugar", "P2 is to decide, not P3"),
        ("settler; corn; Ben: 2", "'2': a number counts only for the menu shown"),
        ("settler; corn; Bob: coffee", "'Bob' is not one player"),
        ("settler; corn; Ben: cofee", "did you mean 'plant coffee'"),
        ("settler; corn; coffee; sugar; Ben: builder", "tiles: 'builder' is not a plantation"),
        ("builder; pass; pass; pass; mayor", "P2 Ben is next; if 'mayor' is their move"),
        ("settler; undo", "'undo' is not a move"),
    ],
)
def test_a_bad_line_is_refused_whole(line, reason):
    assert reason in at_a_board(ROW + line).err
    assert standing() == MOVES[:4]


@pytest.mark.parametrize(
    "line",
    [
        "P1: trader; pass; P2: pass; P3: sell sugar",
        "trader; pass; pass; sugar",
        "trader; P3: sugar",
    ],
)
def test_a_whole_phase_may_spell_out_its_forced_moves_or_not(line):
    assert typed(line, others=[{}, barrels(sugar=1)]).code == 3
    assert moves_in("log") == ["role trader", "sell sugar"]


def test_a_whole_mayor_phase_needs_names_and_skips_a_placing_that_was_forced():
    owner = {"island": {"corn": 2, "sugar": 2, "coffee": 1}, "colonists": {"corn": 1}}
    line = "mayor; move corn coffee; corn corn; P2: keep indigo; P3: keep sug"
    assert typed(line, owner, [{"island": {"indigo": 1}}, owner]).code == 3
    assert moves_in("log")[1:] == [f"place {p}" for p in ("coffee", *["corn"] * 3, "sugar")]
    surplus = typed("mayor; corn corn coffee; sugar", owner, [owner, owner])
    assert "P2 human is next" in surplus.err and moves_in("log") == []


def test_a_line_moves_for_no_bot_and_goes_past_no_tile_of_the_seed():
    assert "your turn ends with 'pass'" in seeded("builder; pass; pass").err
    Path("log").unlink()
    ran = seeded("settler; pass; pass; P2: builder", ("human", "human"))
    assert "'pass' turns up a tile, so it comes last" in ran.err and moves_in("log") == []


def test_a_name_that_is_a_word_of_the_game_needs_its_colon():
    seats = ("Corn=human", "Mayor=human")
    at_a_board("corn coffee sugar\nCorn: settler; corn; Mayor: coffee", seats)
    assert standing() == [*MOVES[:3], *MOVES[4:7]]


def test_history_numbers_the_logs_moves_with_the_tiles():
    shown = at_a_board(f"{OPENING}history").out.partition("> history\n")[2]
    numbered = re.findall(r"(\d+) ([a-z][a-z -]+)", shown)
    assert numbered == [(str(number), move) for number, move in enumerate(MOVES, 1)]
    assert re.search(r"^P2 Ben +13 role builder, 14 build small-market$", shown, re.MULTILINE)


def test_the_manuals_lines_and_history_are_those_of_a_game():
    lines, screen = blocks("play", "console")
    for line in lines.splitlines():
        rest = "Ben: builder; small market; pass\nhistory\nfix 5 plant sugar"
        assert screen in at_a_board(f"corn coffee sugar\n{line}\n{rest}", PEOPLE[:2]).out


def test_history_of_one_round_keeps_the_numbers():
    ran = at_a_board(f"{OPENING}Cy: trader\nBen: captain\nhistory 2\nhistory 3")
    (game,) = logged_games("log")
    number = [logged.round for logged in game.moves].index(2) + 1
    assert re.search(f"history 2\nRound 2\nP2 Ben +{number} role ", ran.out)
    assert "history has no round '3'" in ran.err


def test_undo_takes_back_a_whole_line_and_says_so():
    ran = at_a_board(f"{OPENING}undo\nundo")
    assert standing() == MOVES[:4]
    taken = "P2 Ben: role builder, build small-market; P3 Cy: pass; P1 Ann: build hacienda"
    assert f"Took back {taken}." in said(ran)


def test_undo_counts_the_moves_of_bots():
    ran = seeded("builder; pass\nundo", ("human", "builder"))
    count = lines_of("log")[-1]["moves"] - 2
    assert count > 1 and standing() == []
    assert f"P1 human: role builder, pass. That also undid {count} moves of bots." in said(ran)


@pytest.mark.parametrize(
    ("line", "change"),
    [
        ("fix 6 plant indigo", {"m6": "plant indigo"}),
        ("fix 6 Ann: ind", {"m6": "plant indigo"}),
        ("herstel 11: koffie", {"m11": "reveal coffee"}),
    ],
)
def test_fix_changes_one_move_and_plays_the_rest_again(line, change):
    ran = at_a_board(OPENING + line)
    assert standing() == changed(**change)
    assert {line["type"] for line in lines_of("log")} == {"game", "move", "undo"}
    assert "moves again." in said(ran) and "Stopped before" not in ran.out
    assert invoke("play", "--resume", "log", stdin="Cy: trader").code == 3
    assert standing() == [*changed(**change), "role trader"]


def test_fix_stops_at_a_move_that_no_longer_fits_and_goes_on_when_asked():
    ran = at_a_board(f"{OPENING}fix 6 coffee\nhistory")
    assert standing() == changed(m6="plant coffee")[:6]
    assert "Stopped before 'P2 Ben: plant coffee': no coffee is face up." in said(ran)
    assert "build hacienda" in ran.out.partition("Set aside")[2]
    for retyped in ("Ben: corn", "Ben: corn; sugar; indigo"):
        at_a_board(f"{OPENING}fix 6 coffee\n{retyped}\nfix")
        assert standing() == changed(m6="plant coffee", m7="plant corn")


def test_a_second_fix_plays_on_through_the_moves_that_the_first_set_aside():
    at_a_board(f"{OPENING}fix 6 coffee\nfix 1 coffee")
    assert standing() == changed(m1="reveal coffee", m6="plant coffee")


def test_a_wrong_fix_that_forced_a_pass_is_put_right_by_another():
    lines = f"{ROW}builder; pass; pass; pass\nBen: trader\nCy: captain\n"
    lines += "Ben: builder; pass; hacienda; pass"
    at_a_board(lines)
    expected = standing()
    ran = at_a_board(f"{lines}\nfix 8 hacienda\nfix 8 pass")
    assert "Stopped before 'P3 Cy: build" in said(ran) and standing() == expected


def test_fix_changes_a_tile_that_was_drawn():
    position = {"players": [player("hacienda"), {}, {}], "face_up": ["corn"] * 4, "discard": []}
    options = ["--position", saved("position.json", position)]
    at_a_board("settler; draw; coffee; corn; Ben: corn\nfix 3 sugar", [*PEOPLE, *options])
    assert standing() == ["role settler", "draw", "reveal sugar", "plant corn", "plant corn"]


def test_a_fix_that_would_end_the_game_before_its_later_moves_is_refused():
    city = ["residence", "fortress", "city-hall", "guild-hall", "office", "harbor", "wharf"]
    players = [player(*city, doubloons=4), {}, {}]
    position = {"players": players, "face_up": ["corn"] * 4, "discard": []}
    options = ["--position", saved("position.json", position)]
    lines = "builder; pass\ntrader\ncaptain\ntrader\nfix 2 hacienda"
    assert "would end the game" in at_a_board(lines, [*PEOPLE, *options]).err
    assert standing() == moves_in("log")


def test_undo_takes_back_a_fix_and_then_the_line_before_it():
    assert "Took back the fix of move 6." in said(at_a_board(f"{OPENING}fix 6 coffee\nundo"))
    assert standing() == MOVES
    at_a_board(f"{OPENING}fix 6 coffee\nundo\nundo")
    assert standing() == MOVES[:12]


def test_a_line_of_one_player_is_still_undone_whole_after_a_fix():
    at_a_board(f"{ROW}settler; corn\nfix 2 tobacco\nundo\nundo")
    assert standing() == MOVES[:4]


def test_a_placing_among_several_people_is_reported_with_its_player():
    ran = at_a_board(f"{ROW}{SETTLER}Ben: mayor; Cy: corn; Ann: indigo")
    assert "P3 Cy: Placed so, you make: 1 corn." in ran.out


def test_a_pass_is_not_played_again_in_another_phase():
    at_a_board(f"{ROW}builder; pass; pass; pass\nfix 5 settler")
    assert standing() == MOVES[:5]


def test_fix_skips_a_move_that_has_become_forced_and_repeats_one_that_no_longer_is():
    # With one doubloon, Ben has a choice in the next round's builder phase. With none, he has not.
    rest = "Ben: trader\nCy: captain\nBen: captain\nCy: builder; pass; pass; pass\nAnn: trader\n"
    rich, poor = (
        f"{ROW}builder; pass; {buy}; pass\n{rest}" for buy in ("small market", "hacienda")
    )
    for entered, other, move in (rich, poor, "hacienda"), (poor, rich, "small market"):
        at_a_board(other)
        expected = standing()
        assert at_a_board(entered).code == 3 and abs(len(standing()) - len(expected)) == 1
        at_a_board(f"{entered}fix 7 {move}")
        assert standing() == expected


def test_on_a_real_board_a_bots_moves_are_played_again_but_not_changed():
    seats = ("Ann=human", "greedy", "Cy=human")
    at_a_board(f"{ROW}builder; hacienda\npass", seats)
    before = standing()
    ran = at_a_board(f"{ROW}builder; hacienda\npass\nfix 6 pass\nfix 7 hut", seats)
    assert standing() == [*before[:5], "pass", *before[6:]]
    assert "cannot fix: a bot made that move" in ran.err


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("fix", "as in 'fix 14 plant corn'"),
        ("fix corn", "as in 'fix 14 plant corn'"),
        ("fix 0 corn", "history has no move 0"),
        ("fix 17 corn", "history has no move 17"),
        ("fix 6 tobacco", "at move 6, no tobacco is face up"),
        ("fix 6 corn", "that leaves move 6 as it is"),
        ("fix 6 2", "a number counts only for the menu shown"),
        ("fix 6 Ben: sugar", "move 6 is P1's"),
        ("fix 6 ;", "is not a move"),
    ],
)
def test_a_refused_fix_changes_nothing(line, reason):
    assert reason in at_a_board(OPENING + line).err
    assert moves_in("log") == MOVES


def test_with_a_seed_the_bots_answer_a_fixed_move_anew():
    seats = ("human", "builder")
    seeded("builder; hacienda", seats)
    expected = standing()
    Path("log").unlink()
    assert seeded("builder; pass\nfix 2 hacienda", seats).code == 3
    assert standing() == expected


@pytest.mark.parametrize(
    ("seats", "lines", "reason"),
    [
        (("human", "greedy"), "settler; quarry\nfix 2 pass", "a tile has been turned up"),
        (("human", "human"), "builder; pass\nfix 2 hacienda", "take back a move of P1"),
    ],
)
def test_with_a_seed_fix_reaches_no_further_than_undo(seats, lines, reason):
    assert reason in seeded(lines, seats).err
    assert "undo" not in {line["type"] for line in lines_of("log")}


def test_the_question_opens_with_what_happened_since_the_players_last_move():
    owner = player(goods={"corn": 6}, island={"corn": 1}, colonists={"corn": 1})
    ran = typed("trader; pass\nP2: captain\nP3: craftsman\nP2: trader", owner)
    questions = [" ".join(text.split()) for text in re.split(r"== .* ==\n", ran.out)[1:]]
    assert not questions[0].startswith("Meanwhile")
    assert questions[-1].startswith(
        "Meanwhile P2's captain: P1 shipped 6 corn (+6 VP) P3's craftsman: P1 made 1 corn"
    )
