"""`analyze`, with a blank network: the search reads each verdict off the end of the game."""

import json
import re
import shlex
from pathlib import Path

import pytest
from support.commands import invoke
from support.endgames import BUILDING, PLACING, blank_network, last_phase  # noqa: F401 (a fixture)
from support.logs import logged_games, saved

from pr_cli import Game, Move
from pr_cli.api.outcome import Forfeit
from pr_cli.coach.analysis import Request
from pr_cli.coach.verdicts import Mistake
from pr_cli.coach.wording.advice import mistakes_table
from pr_cli.logs.games import LoggedSeat
from pr_cli.logs.lines import fault_line, game_line, move_line, undo_line
from pr_cli.terminal.logs.analysis_progress import analyses

pytestmark = pytest.mark.usefixtures("in_tmp_path", "blank_network")

SAMPLES = Path(__file__).parents[1] / "logs" / "samples"


def log_of(position, *entries, name="game.jsonl"):
    """An entry is a move, a Forfeit, or a number of moves to take back, which must be all."""
    game = Game.from_position(position, 1)
    lines = [game_line(game, [LoggedSeat("Ann", "human"), LoggedSeat("Ben", "human")], position)]
    for entry in entries:
        if isinstance(entry, Forfeit):
            lines.append(fault_line(entry))
        elif isinstance(entry, int):
            lines.append(undo_line(entry))
            game = Game.from_position(position, 1)
        else:
            lines.append(move_line(game.round, game.seat, entry))
            game.play(entry)
    return saved(name, lines)


def analyze(*arguments, stdin=None):
    ran = invoke("analyze", *arguments, "--playouts", 100, stdin=stdin)
    assert (ran.code, ran.err) == (0, "")
    return ran.out


def mistakes(*arguments, stdin=None):
    return json.loads(analyze(*arguments, "--format", "json", stdin=stdin))["mistakes"]


def test_throwing_a_win_away_is_a_mistake_and_taking_it_is_none():
    report = json.loads(analyze(log_of(BUILDING, "pass"), "--format", "json"))
    lost = {"played": "pass", "better": "build indigo-plant", "lost": 1, "points": 2}
    turn = {
        "from": {"number": 1, "round": 1, "chance": 0},
        "to": {"number": 2, "round": 1, "chance": 1},
    }
    assert report.pop("turning_points")[0] == {"seat": 0, **turn}
    assert report.pop("accuracy") == [None, 0]
    assert report == {
        "game": 1,
        "seats": ["Ann", "Ben"],
        "mistakes": [{"number": 1, "round": 1, "seat": 1, **lost}],
    }
    assert mistakes(log_of(BUILDING, "build indigo-plant")) == []


def test_a_mistake_has_its_reasons_and_a_command_to_try_again():
    game = log_of(BUILDING, "pass").read_text()
    out = analyze(saved("two games.jsonl", game * 2), "--game", 2)
    assert out.startswith("P1 Ann: no clear mistake\n")
    assert out.split("\n\n")[-2].splitlines() == [
        "Move 1, in round 1, cost 100% of winning chance and 2.0 VP",
        "  Played: pass (0% to win, final margin -1.0)",
        "  Better: build indigo-plant (100% to win, final margin +1.0)",
        "  With the better choice, on average:",
        "    Ben has 2 VP in buildings at the end of the game, instead of 0.",
        "  Try again from the start:",
        "    pr-cli play --from 'two games.jsonl' --game 2 --move 0",
    ]
    _, *again = shlex.split(re.search("pr-cli play .*", out)[0])
    assert invoke(*again, stdin="build indigo-plant").out.endswith("P2 Ben wins.\n")


def test_points_thrown_away_in_a_lost_game_are_a_mistake():
    lost_game = last_phase("builder", {"vp": 30}, {"doubloons": 9})
    (mistake,) = mistakes(log_of(lost_game, "build hacienda"))
    assert (mistake["lost"], mistake["points"]) == (0, 3)
    assert "Move 1, in round 1, cost 3.0 VP\n" in analyze("game.jsonl")


def test_accuracy_halves_for_each_one_and_a_half_points_lost():
    lost_game = last_phase("builder", {"vp": 30}, {"doubloons": 9})
    assert "P2 Ben: accuracy 25%, 1 clear mistake" in analyze(log_of(lost_game, "build hacienda"))
    assert "P2 Ben: accuracy 100%, no clear" in analyze(log_of(BUILDING, "build indigo-plant"))


def test_the_json_and_a_bots_review_do_not_change_with_the_language():
    log = log_of(BUILDING, "pass")
    for options in (["--format", "json"], ["--bot", "Ben"]):
        assert analyze(log, *options, "--lang", "nl") == analyze(log, *options)
    in_dutch = analyze(log, "--lang", "nl")
    assert "ververij (100% winstkans, eindmarge +1,0)" in in_dutch
    assert "pr-cli play --from game.jsonl --move 0 --lang nl\n" in in_dutch


def test_only_the_seat_asked_for_is_judged():
    log = log_of(BUILDING, "pass")
    assert analyze(log, "--seat", 1) == "P1 Ann: no clear mistake\n"
    assert len(mistakes("-", "--seat", 2, stdin=log.read_text())) == 1


def test_a_move_taken_back_is_not_judged():
    assert mistakes(log_of(BUILDING, "pass", 1, "build indigo-plant")) == []


def test_what_was_played_after_a_fault_is_not_held_against_the_seat():
    crash = Forfeit(1, "crash", "", 0)
    assert "Ben: no clear mistake before its fault" in analyze(log_of(BUILDING, crash, "pass"))
    assert len(mistakes(log_of(BUILDING, "pass", crash))) == 1


def test_placements_are_one_decision_with_no_switch_in_it():
    moves = ["off small-market", "place corn", "on small-market", "place indigo"]
    (mistake,) = mistakes(log_of(PLACING, *moves))
    assert (mistake["number"], mistake["played"]) == (2, "place corn; place indigo")
    assert "place residence" in mistake["better"].split("; ")
    assert mistake["lost"] == 1


def test_a_placing_that_ends_in_forced_moves_is_judged_whole():
    ben = {"city": ["residence"], "island": {"indigo": 2}}
    position = last_phase("mayor", {"vp": 7}, ben)
    assert mistakes(log_of(position, "place residence")) == []
    assert mistakes(log_of(position, "place indigo", "place indigo"))[0]["lost"] == 1


def test_placements_are_shown_by_their_difference():
    played = tuple(Move(f"place {place}") for place in ("corn", "quarry", "corn", "corn"))
    better = tuple(Move(f"place {place}") for place in ("harbor", "quarry", "corn", "noble villa"))
    mistake = Mistake(1, 1, 0, played, better, 0.1, 0)
    row = mistakes_table([(1, 1, *mistake.contrast, 0.1)]).splitlines()[-1]
    assert re.split(r"  +", row)[-3:] == ["place corn x2", "place harbor, noble villa", "10%"]


def test_the_longest_placements_fit_80_columns():
    moves = [Move("place noble specialty-factory"), *[Move("place noble small-indigo-plant")] * 2]
    assert max(map(len, mistakes_table([(1000, 100, moves, moves, 1)]).splitlines())) <= 80


def test_a_game_with_no_move_has_no_mistake():
    assert mistakes(log_of(BUILDING)) == []


@pytest.mark.parametrize("log", sorted(SAMPLES.glob("*.jsonl")), ids=lambda path: path.stem)
def test_every_mode_is_judged_on_the_moves_of_its_log(log):
    """Each log is cut off, so its game is unfinished too."""
    (game,) = logged_games(saved("cut.jsonl", log.read_text("utf-8").splitlines(True)[:70]))
    [analysis] = analyses([Request(game, range(len(game.seats)))], playouts=2)
    done = [chances.number for chances in analysis.chances]
    assert done == sorted(set(done))
    roles = {number for number, entry in enumerate(game.moves, 1) if entry.move.verb == "role"}
    assert roles < set(done)
    assert all(sum(chances.by_seat) == pytest.approx(1, abs=0.01) for chances in analysis.chances)
    for mistake in analysis.mistakes:
        round, seat, move, _ = game.moves[mistake.number - 1]
        assert (mistake.round, mistake.seat, mistake.played[0]) == (round, seat, move)
        assert mistake.better[0] in game.after(mistake.number - 1).legal


def test_a_position_has_all_its_moves_ranked():
    position = saved("position.json", BUILDING)
    ranked = json.loads(analyze(position, "--format", "json"))
    assert ranked["moves"][0] == {"move": "build indigo-plant", "chance": 1, "margin": 1}
    chances = {entry["move"]: entry["chance"] for entry in ranked.pop("moves")}
    legal = Game.from_position(BUILDING).legal
    assert ranked == {"seat": 1, "decision": "builder"}
    assert chances == dict.fromkeys(legal, 0) | {"build indigo-plant": 1}
    table, why = analyze(position).split("\n\n")
    title, _, _, best, *others = table.splitlines()
    assert why.startswith("Why build indigo-plant rather than ")
    assert title == "P2 decides (builder):"
    assert best.split() == [
        str(legal.index("build indigo-plant") + 1),
        "build",
        "indigo-plant",
        "100%",
        "+1.0",
    ]
    assert len(others) == len(legal) - 1


@pytest.mark.parametrize(
    ("arguments", "code", "reason"),
    [
        ("game.jsonl --seat 3", 2, "this game has 2 seats"),
        ("game.jsonl --game 2", 2, "there is no game 2"),
        ("game.jsonl --playouts 0", 2, "--playouts"),
        ("position.json --seat 1", 2, "takes neither --game nor --seat"),
        ("over.json", 2, "no move to rank"),
        ("missing.jsonl", 2, "cannot read missing.jsonl"),
        ("illegal.jsonl", 1, "illegal.jsonl:2: illegal move"),
    ],
)
def test_refusals(arguments, code, reason):
    log = log_of(BUILDING, "pass")
    saved("position.json", BUILDING)
    saved("over.json", logged_games(log)[0].after().position())
    saved("illegal.jsonl", log.read_text().replace('"pass"', '"build harbor"'))
    ran = invoke("analyze", *arguments.split())
    assert (ran.code, ran.out, ran.err.count("\n")) == (code, "", 1)
    assert reason in ran.err
