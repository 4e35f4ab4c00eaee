"""The replay of one game. The engine makes every position, and the page only draws them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from pr_cli.core.buildings import BUILDING_IDS
from pr_cli.core.components import (
    CITY_SPACES,
    FOREST,
    GOOD_NAMES,
    ISLAND_SPACES,
    TILE_NAMES,
    TRADING_HOUSE_SPACES,
)
from pr_cli.logs.games import LoggedGame
from pr_cli.text.building_texts import building_effect
from pr_cli.text.phrases import rule_words
from pr_cli.util.text import plural
from pr_cli.web.charts import Chart, line_chart, ticks
from pr_cli.web.page import render, shown_name
from pr_cli.web.remarks import remarks
from pr_cli.web.replay_steps import ReplayStep, replay_steps

if TYPE_CHECKING:
    from pr_cli.coach.analysis import Analysis, Mistake

_MARKED_MISTAKES = 8


class Mark(NamedTuple):
    mistake: Mistake
    x: float
    y: float


def replay_page(
    logged: LoggedGame, analysis: Analysis | None, home: tuple[str, str] | None = None
) -> str:
    """`home` is the title and the address of a page to lead back to."""
    steps = list(replay_steps(logged))
    places = _places(steps)
    first, last = steps[0].round, steps[-1].round
    outcome = logged.outcome
    return render(
        "replay.html",
        ["table.css", "replay.css"],
        ["pieces.js", "table.js", "steps.js"],
        game=_components(logged) | {"steps": _steps(logged, steps, places, analysis)},
        facts=[
            f"{len(logged.seats)} players",
            *rule_words(logged.rules),
            "tiles told" if logged.tiles == "ask" else f"seed {logged.seed}",
            plural(outcome.rounds, "round") if outcome.finished else "unfinished",
        ],
        home=home,
        outcome=outcome,
        best_first=sorted(range(len(logged.seats)), key=outcome.ranks.__getitem__),
        round_axis=[((tick - first + 1) / (last - first + 1), tick) for tick in ticks(first, last)],
        scores=_score_chart(steps, places),
        chances=analysis and _chance_chart(analysis, places),
        marks=analysis and _marks(analysis, places),
    )


def _components(logged: LoggedGame) -> dict[str, Any]:
    """What is printed on the things that this game is played with."""
    view = logged.after().view(0)
    return {
        "names": [shown_name(name) for name in logged.names],
        "nobles": logged.rules.nobles,
        "goods": GOOD_NAMES,
        "roles": list(view.roles),
        "tiles": [
            {"id": name, "circles": int(tile != FOREST)} for tile, name in enumerate(TILE_NAMES)
        ],
        "buildings": {
            name: building._asdict() | {"effect": building_effect(BUILDING_IDS[name])}
            for name, building in view.buildings.items()
        },
        "spaces": {
            "island": ISLAND_SPACES,
            "city": CITY_SPACES,
            "trading_house": TRADING_HOUSE_SPACES,
        },
    }


def _steps(
    logged: LoggedGame, steps: list[ReplayStep], places: list[float], analysis: Analysis | None
) -> list[dict[str, Any]]:
    said = remarks(logged, analysis.mistakes if analysis else ())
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
        }
        for made, step in enumerate(steps)
    ]


def _patch(old: dict[Any, Any], new: dict[Any, Any]) -> dict[Any, Any]:
    """A JSON merge patch (RFC 7386). Whole tables would make the page ten times as large."""
    patch = dict.fromkeys(key for key in old if key not in new)
    for key, value in new.items():
        if value != old.get(key):
            patch[key] = _patch(old.get(key, {}), value) if isinstance(value, dict) else value
    return patch


def _places(steps: list[ReplayStep]) -> list[float]:
    """Where each step lies along a chart, on which all rounds have one width."""
    moves_in = Counter(step.round for step in steps[1:])
    return [0.0] + [
        (rounds_over + made / moves) / len(moves_in)
        for rounds_over, moves in enumerate(moves_in.values())
        for made in range(1, moves + 1)
    ]


def _score_chart(steps: list[ReplayStep], places: list[float]) -> Chart:
    round_ends = {step.round: made for made, step in enumerate(steps)}.values()
    samples = [
        (places[made], [player["score"] for player in steps[made].table["players"].values()])
        for made in (0, *round_ends)
    ]
    return line_chart(samples, max(max(scores) for _, scores in samples))


def _chance_chart(analysis: Analysis, places: Sequence[float]) -> Chart | None:
    samples = [
        (places[chances.number - 1], [100 * chance for chance in chances.by_seat])
        for chances in analysis.chances
    ]
    return line_chart(samples, 100) if samples else None


def _marks(analysis: Analysis, places: Sequence[float]) -> list[Mark]:
    """The costliest moves, each on the line of the seat that made it."""
    by_number = {chances.number: chances.by_seat for chances in analysis.chances}
    costliest = sorted(analysis.mistakes, key=lambda mistake: -mistake.lost)[:_MARKED_MISTAKES]
    return [
        Mark(mistake, places[mistake.number - 1], 1 - by_number[mistake.number][mistake.seat])
        for mistake in costliest
    ]
