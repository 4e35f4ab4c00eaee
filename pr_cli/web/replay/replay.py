"""The replay of one game. The engine makes every position, and the page only draws them."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

import attrs

from pr_cli.coach.analysis import Analysis
from pr_cli.logs.games import LoggedGame
from pr_cli.text.level_names import seat_name
from pr_cli.text.phrases import rule_words
from pr_cli.util.language import _, english_spelled, ngettext
from pr_cli.util.text import clipped
from pr_cli.web.charts import Chart, line_chart, ticks
from pr_cli.web.page import render
from pr_cli.web.replay.coaching import Coaching, advice, reviews
from pr_cli.web.replay.remarks import remarks
from pr_cli.web.replay.steps import ReplayStep, replay_steps
from pr_cli.web.table.components import components, ids_as_words
from pr_cli.web.table.result import drawn_result

_CHART_NAME_WIDTH = 8


@english_spelled(ids_as_words)
def replay_page(
    logged: LoggedGame, coaching: Coaching | None, home: tuple[str, str] | None = None
) -> str:
    """Return the HTML of the replay of `logged`, with the coach's review if there is `coaching`.

    `home` is the title and the address of a page to link back to.
    """
    seats = [seat._replace(name=seat_name(*seat)) for seat in logged.seats]
    logged = attrs.evolve(logged, seats=tuple(seats))
    steps = list(replay_steps(logged))
    places = _places(steps)
    first, last = steps[0].round, steps[-1].round
    outcome, game = logged.outcome, components(logged.after().view(0), logged.names)
    return render(
        "replay/replay.html",
        ["table/table.css", "table/result.css", "replay/replay.css"],
        ["replay/steps.js"],
        game=game,
        steps=_steps(logged, steps, places, coaching),
        facts=_facts(logged),
        home=home,
        practice=coaching and coaching.practice,
        people=[seat for seat, each in enumerate(logged.seats) if each.spec == "human"],
        outcome=outcome,
        result=drawn_result(outcome),
        round_axis=[((tick - first + 1) / (last - first + 1), tick) for tick in ticks(first, last)],
        chart_names=[clipped(name, _CHART_NAME_WIDTH) for name in game["names"]],
        scores=_score_chart(steps, places),
        chances=coaching and _chance_chart(coaching.analysis, places),
        reviews=coaching and reviews(logged, coaching.analysis, steps, places),
    )


def _facts(logged: LoggedGame) -> list[str]:
    """Return short phrases that describe `logged`: its players, rules, seed and length."""
    rounds = ngettext("{count} round", "{count} rounds", logged.outcome.rounds)
    return [
        ngettext("{count} player", "{count} players", len(logged.seats)),
        *rule_words(logged.rules),
        _("tiles told") if logged.tiles == "ask" else _("seed {seed}", seed=logged.seed),
        rounds if logged.outcome.finished else _("unfinished"),
    ]


def _steps(
    logged: LoggedGame, steps: list[ReplayStep], places: list[float], coaching: Coaching | None
) -> list[dict[str, Any]]:
    """Return `steps` as data for the page's script. `places` has the x of each on the charts.

    Each step holds its table as a patch to the table of the step before. Advice on a mistake is
    attached to the step before it, which shows the position of the choice.
    """
    said = remarks(logged)
    advised = {
        mistake.number - 1: {"advice": advice(mistake, steps, coaching.log)}
        for mistake in (coaching.analysis.mistakes if coaching else ())
        if coaching
    }
    earlier = [{}, *[step.table for step in steps]]
    return [
        {
            "round": step.round,
            "phase": step.phase,
            "closes_phase": step.closes_phase,
            "x": round(places[made], 4),
            "sentences": step.sentences,
            "remarks": said.get(made, []),
            "patch": _patch(earlier[made], step.table),
            **advised.get(made, {}),
        }
        for made, step in enumerate(steps)
    ]


def _patch(old: dict[Any, Any], new: dict[Any, Any]) -> dict[Any, Any]:
    """Return the JSON merge patch (RFC 7386) that turns `old` into `new`.

    With a whole table for each step, the page would be ten times as large.
    """
    patch = dict.fromkeys(key for key in old if key not in new)
    for key, value in new.items():
        if value != old.get(key):
            patch[key] = _patch(old.get(key, {}), value) if isinstance(value, dict) else value
    return patch


def _places(steps: list[ReplayStep]) -> list[float]:
    """Return the x of each of `steps` on a chart, from 0 to 1, with all rounds equally wide."""
    moves_in = Counter(step.round for step in steps[1:])
    return [0.0] + [
        (rounds_over + made / moves) / len(moves_in)
        for rounds_over, moves in enumerate(moves_in.values())
        for made in range(1, moves + 1)
    ]


def _score_chart(steps: list[ReplayStep], places: list[float]) -> Chart:
    """Return the chart of each seat's score, at the start and after each round."""
    round_ends = {step.round: made for made, step in enumerate(steps)}.values()
    samples = [
        (places[made], [player["score"] for player in steps[made].table["players"].values()])
        for made in (0, *round_ends)
    ]
    return line_chart(samples, max(max(scores) for _, scores in samples))


def _chance_chart(analysis: Analysis, places: Sequence[float]) -> Chart | None:
    """Return the chart of each seat's chance of winning, or None if `analysis` has no chances."""
    samples = [
        (places[chances.number - 1], [100 * chance for chance in chances.by_seat])
        for chances in analysis.chances
    ]
    return line_chart(samples, 100) if samples else None
