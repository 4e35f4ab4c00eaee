from itertools import pairwise

import pytest

from pr_cli.api.outcome import Forfeit
from pr_cli.web.charts import line_chart, ticks
from pr_cli.web.reports.examples import cause_of


@pytest.mark.parametrize(
    ("low", "high", "expected"),
    [(3, 3, [3]), (1, 17, [5, 10, 15]), (6, 76, [10, 20, 30, 40, 50, 60, 70])],
)
def test_ticks_are_round_numbers_within_the_range(low, high, expected):
    assert ticks(low, high) == expected


def test_a_chart_runs_from_zero_to_a_round_number():
    chart = line_chart([(0, [0, 10]), (1, [45, 25])], 45)
    assert (chart.levels[0], chart.levels[-1]) == ((1, 0), (0, 50))
    assert chart.lines[1].points == [(0, 0.8), (1, 0.5)]


@pytest.mark.parametrize("values", [[0] * 5, [100] * 5, [100, 0, 1, 0, 99]])
def test_labels_stay_in_the_chart_and_apart(values):
    labels = sorted(line.label_at for line in line_chart([(1, values)], 100).lines)
    assert 0 <= labels[0] < labels[-1] <= 1
    assert all(lower - upper > 0.08 for upper, lower in pairwise(labels))


STACK = '  File "bot.py", line 2, in choose\n    f()\n    ^^^\n'


@pytest.mark.parametrize(
    ("kind", "message", "cause"),
    [
        ("error", f"Traceback:\n{STACK}KeyError: 1\n\nThen:\n{STACK}OSError: a\nb", "OSError: a"),
        ("error", f"Traceback:\n{STACK}KeyError: 1\nIts stderr ends:\n{STACK}x", "KeyError: 1"),
        ("timeout", f"no answer within 1 s; it was at\n{STACK}", "no answer within 1 s"),
        ("crash", f"it called exit(3) at\n{STACK}", "it called exit(3)"),
        ("illegal", "", ""),
    ],
)
def test_a_faults_cause_is_one_line(kind, message, cause):
    assert cause_of(Forfeit(0, kind, message, 0)) == cause
