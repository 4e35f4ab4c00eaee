from itertools import combinations, cycle, groupby

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.commands import run
from support.logs import game_log, logged_games, saved

from pr_cli import Game
from pr_cli.api.game import game_as_seen
from pr_cli.coach.analysis import Judge, Request
from pr_cli.coach.turning_points import MIN_SWING, Chances, swings, turning_points
from pr_cli.coach.verdicts import Mistake
from pr_cli.coach.wording.advice import turning_point
from pr_cli.coach.wording.explanations import players_of
from pr_cli.core.visibility import EVERYONE
from pr_cli.processes.worker import Worker
from pr_cli.terminal.logs.analysis_progress import analyses

NAMES = ["Ann", "Ben"]


def test_a_slow_slide_is_a_turning_point():
    """From 40% to 12% over three rounds, never by more than 6 points at once, with a rally."""
    chances = [40, 41, 40, 40, 35, 30, 33, 27, 22, 17, 12, 11, 12]
    start, game = game_as_seen(Game(2, 1), EVERYONE), Game(2, 1)
    for move in ("role builder", "build indigo-plant"):
        game.play(move)
    states = [start] * 5 + [game_as_seen(game, EVERYONE)] * 8
    samples = [
        (Chances(10 * at, 4 + at // 3, (chance / 100, 1 - chance / 100)), state)
        for at, (chance, state) in enumerate(zip(chances, states, strict=True))
    ]
    (turn,) = turning_points(0, samples, {5: 0, 45: 0, 55: 1})
    assert turning_point(turn, players_of(NAMES)).splitlines() == [
        "Rounds 5 to 7: the chance fell from 40% to 12%, while that of Ben rose from 60%",
        "    to 88%. In the meantime:",
        "  Ann: +2 VP, +indigo-plant",
        "  a clear mistake at move 45",
    ]


@pytest.mark.parametrize(
    ("by_round", "expected"),
    [
        ([60, 58, 56, 54, 34, 33, 32, 31, 30, 29, 12, 10], [(3, 5), (10, 11)]),
        ([39, 37, 34, 31, 28, 25, 22, 19, 16, 13, 11], [(2, 10)]),
    ],
)
def test_a_slide_over_most_of_a_game_is_told_by_its_steep_parts_if_it_has_any(by_round, expected):
    state = game_as_seen(Game(2, 1), EVERYONE)
    samples = [
        (Chances(round, round, (chance / 100, 1 - chance / 100)), state)
        for round, chance in enumerate(by_round, 1)
    ]
    turns = list(turning_points(0, samples, {}))
    assert [(turn.start.round, turn.end.round) for turn in turns] == expected
    assert all(turn.swing <= -MIN_SWING for turn in turns)


@settings(derandomize=True, max_examples=200, database=None, deadline=None)
@given(st.lists(st.integers(0, 64).map(lambda n: n / 64), max_size=12))
def test_every_wide_rise_or_fall_meets_a_swing_and_no_swing_is_narrow(values):
    found = list(swings(values))
    assert all(abs(values[end] - values[start]) >= MIN_SWING for start, end in found)
    for one, other in combinations(range(len(values)), 2):
        moved = values[other] - values[one]
        assert abs(moved) < MIN_SWING or any(
            start < other and one < end and moved * (values[end] - values[start]) > 0
            for start, end in found
        )


def test_earlier_moves_can_be_left_out_and_the_costliest_mistake_comes_first(tmp_path):
    """A mistake that cost hardly any chance comes after the others, and goes by its points."""
    (game,) = logged_games(saved(tmp_path / "log", game_log(NAMES, stop=40)))
    judge = Judge([Request(game, [0, 1], after=20)], playouts=1)
    costs, verdicts = cycle([(0.02, 3), (0.06, 0.5), (0, 9), (0.2, 1)]), {}
    for task, (_, (number, before, played)) in enumerate(judge.decisions):
        mistake = Mistake(number, before.round, before.seat, played, played, *next(costs))
        verdicts[task] = judge(task)._replace(mistake=mistake)
    [analysis] = judge.analyses(verdicts)
    assert analysis.chances[0].number > 20
    listed = groupby((mistake.lost, mistake.points) for mistake in analysis.mistakes)
    assert [cost for cost, _ in listed] == [(0.2, 1), (0.06, 0.5), (0, 9), (0.02, 3)]


def test_the_result_does_not_depend_on_the_number_of_jobs(tmp_path):
    log = saved(tmp_path / "log", game_log(NAMES, stop=40))
    one, three = (run("analyze", log, "--playouts", 8, "--jobs", jobs) for jobs in (1, 3))
    assert (one, one.code, one.err) == (three, 0, "")
    assert "accuracy" in one.out


def test_the_decisions_of_workers_that_die_are_judged_all_the_same(monkeypatch, tmp_path):
    [game] = logged_games(saved(tmp_path / "log", game_log(NAMES, stop=12)))
    requests = [Request(game, [0, 1])]
    alone, send = analyses(requests, 8, jobs=1), Worker.send

    def kill_at_every_other(worker, task):
        if task % 2:
            worker.kill()
        send(worker, task)

    monkeypatch.setattr(Worker, "send", kill_at_every_other)
    assert [each.chances for each in analyses(requests, 8, jobs=2)] == [alone[0].chances]
