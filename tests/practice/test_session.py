"""Which positions a session asks, on which days, and from which logs."""

import shutil
from datetime import date, timedelta
from itertools import islice
from pathlib import Path

import pytest
from support.logs import EVERYTHING, game_log, logged_games, saved
from support.practice import RIGHT, WRONG, blunder, last_role, logged, seated

from pr_cli.api.is_compiled import COMPILED
from pr_cli.coach import judging
from pr_cli.coach.analysis import Request
from pr_cli.coach.decisions import decisions_at
from pr_cli.coach.practice import session as session_module
from pr_cli.coach.practice.exercises import Exercise, exercise_of
from pr_cli.coach.practice.progress_file import ProgressFile
from pr_cli.coach.practice.session import Session
from pr_cli.table.restoring import table_after
from pr_cli.util.errors import CheckError, InputError

pytestmark = pytest.mark.usefixtures("in_tmp_path")
FILE, FIRST_DAY = ProgressFile("progress.json"), date(2025, 12, 30)


@pytest.fixture(autouse=True)
def _without_the_champions_games(request, monkeypatch):
    if "champion" not in request.node.name:
        monkeypatch.setattr(session_module, "champions_questions", lambda _rng: [])


def review(own):
    return judging.analyses([Request(own.game, [own.seat])], jobs=1)[0].mistakes


def opened(day=0, player=None, warn=pytest.fail, named=()):
    session = Session(FILE, player, FIRST_DAY + timedelta(day), review, warn)
    session.read_named(named) if named else session.read_folder(Path("pr-logs"))
    return session


def answered(session, move, **options):
    """The results of answering all the session's questions with `move`."""
    return [
        session.answer(each, each.exercise.decision_of([move]), **options)
        for each in session.questions()
    ]


def doubloons_asked(session):
    """They tell the positions of `last_role` apart."""
    return [result.answer.before.player.doubloons for result in answered(session, RIGHT)]


def test_a_miss_comes_back_after_one_three_and_seven_days():
    logged(blunder())
    assert [result.is_right for result in answered(opened(), WRONG)] == [False]
    assert [day for day in range(14) if answered(opened(day), RIGHT)] == [1, 4, 11]
    assert FILE.read().exercises == {}


def test_another_miss_starts_the_days_again():
    logged(blunder())
    results = [answered(opened(day), move) for day, move in [(0, WRONG), (9, RIGHT), (12, WRONG)]]
    assert [(result.comes_back - FIRST_DAY).days for (result,) in results] == [1, 12, 13]


@pytest.mark.parametrize(("had_help", "comes_back"), [(False, None), (True, date(2025, 12, 31))])
def test_a_right_first_answer_is_learned_unless_it_had_help(had_help, comes_back):
    logged(blunder())
    (result,) = answered(opened(), RIGHT, had_help=had_help)
    assert (result.is_right, result.comes_back) == (True, comes_back)


def test_misses_come_first_and_then_the_latest_games():
    logged(blunder(doubloons=1))
    answered(opened(), WRONG)
    logged(blunder(doubloons=2), blunder(doubloons=3))
    assert doubloons_asked(opened(1)) == [1, 3, 2]


def test_a_start_reads_only_new_logs_and_reviews_only_the_latest(monkeypatch):
    logged(*[blunder(doubloons=number) for number in range(4)])
    opened()
    (new,), read, usual = logged(blunder(doubloons=9)), [], session_module.read_own_games
    monkeypatch.setattr(
        session_module,
        "read_own_games",
        lambda path, *more: read.append(path) or usual(path, *more),
    )
    opened().review_latest_game()
    assert read == [new]
    assert [game.costs is not None for game in FILE.read().games.values()] == [False] * 4 + [True]


def test_a_game_counts_once_when_its_log_is_copied_moved_or_deleted():
    (log,) = logged(blunder())
    opened().review_latest_game()
    shutil.copy(log, "pr-logs/copy.jsonl")
    log.rename("pr-logs/moved.JSONL")
    assert len(opened().progress.games) == 1
    shutil.rmtree("pr-logs")
    assert doubloons_asked(opened()) == [0]
    assert (len(FILE.read().games), FILE.read().logs) == (1, {})


def test_a_log_that_goes_during_the_session_is_skipped():
    (log,), warnings = logged(blunder()), []
    opened()
    session = opened(warn=warnings.append)
    log.unlink()
    assert list(session.questions()) == [] and "cannot read" in warnings[0]


def test_a_mistake_of_an_unfinished_game_is_not_asked_again_when_it_is_finished():
    (log,) = logged(blunder(stop=1))
    assert doubloons_asked(opened()) == [0]
    saved(log, blunder())
    assert doubloons_asked(opened()) == []
    assert [game.won for game in FILE.read().games.values()] == [False]


def test_a_damaged_log_is_left_out_of_the_folder_and_refused_by_name():
    bad, _good = logged(blunder().replace("sugar 4", "coffee 4"), blunder(doubloons=1))
    warnings = []
    assert doubloons_asked(opened(warn=warnings.append)) == [1]
    assert warnings[0].startswith(f"{bad}:3: illegal move") and "1 log cannot" in warnings[1]
    with pytest.raises(CheckError, match="illegal move"):
        opened(named=[bad])


@pytest.mark.parametrize(
    ("player", "asked"), [(None, [3, 2]), ("ben", [2, 1]), ("P2", [3, 2, 1]), ("Ann", [])]
)
def test_which_games_are_the_players(player, asked):
    tables = [
        ("easy", "hard"),
        ("Ann=human", "Ben=human"),
        ("easy", "Ben=human"),
        ("easy", "human"),
    ]
    logged(*[blunder(seats, doubloons) for doubloons, seats in enumerate(tables)])
    warnings = []
    assert doubloons_asked(opened(player=player, warn=warnings.append)) == asked
    assert ["--player" in warning for warning in warnings] == ([] if player else [True])


def test_named_logs_limit_the_session():
    first, _second, bots = logged(blunder(), blunder(doubloons=1), blunder(("easy", "hard")))
    opened().review_latest_game()
    assert doubloons_asked(opened(named=[first])) == [0]
    with pytest.raises(InputError, match="no game there has exactly one person"):
        opened(named=[bots])


def test_two_sessions_keep_each_others_answers():
    first, second = logged(blunder(), blunder(doubloons=1))
    sessions = [opened(named=[first]), opened(named=[second])]
    for session in sessions:
        answered(session, WRONG)
    assert [each.due for each in FILE.read().exercises.values()] == [date(2025, 12, 31)] * 2


def test_an_exercise_is_dropped_if_todays_coach_finds_no_mistake_in_it():
    exercise = Exercise(last_role(), ("a", "b"), (RIGHT,))
    with FILE.changing() as progress:
        progress.exercises[exercise.id] = exercise
    assert list(opened().questions()) == []
    assert FILE.read().learned == {exercise.id}


def test_any_decision_of_a_game_can_be_an_exercise():
    (game,) = logged_games(saved("log", seated(game_log("abc", 2, EVERYTHING), *["human"] * 3)))
    for decision in decisions_at(table_after(game)):
        again = exercise_of(decision, game.names).decision_of(decision.played)
        assert (again.played, again.before.seat) == (decision.played, decision.before.seat)


@pytest.mark.slow
@pytest.mark.skipif(not COMPILED, reason="plays games of the champion")
def test_without_logs_the_champions_games_give_a_position_that_the_seed_fixes():
    (question,), (again,) = (islice(opened().questions(seed=1), 1) for _ in range(2))
    assert question == again and question.exercise.game is None
    trap = question.exercise.decision_of(question.exercise.trap)
    assert not opened().answer(question, trap).is_right
    assert [each.id for each in FILE.read().exercises.values()] == [question.exercise.id]
