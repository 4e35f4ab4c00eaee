"""`compare_bots`, which compares two versions of a bot from Python."""

from collections.abc import Mapping, Sequence
from typing import Any

import attrs

from pr_cli.api.rules import Rules
from pr_cli.arena.compare.comparison import Comparison
from pr_cli.arena.compare.plan import plan_comparison
from pr_cli.arena.executors.runner import settings_for
from pr_cli.arena.public_api import play_with_warnings
from pr_cli.seats.conditions import checked_conditions
from pr_cli.util.files import FilePath


def compare_bots(
    new: object,
    old: object,
    *,
    against: Sequence[object] = (),
    games: int | None = None,
    margin: float | None = None,
    players: int | None = None,
    seed: int | None = None,
    rules: Rules | None = None,
    jobs: int | None = None,
    position: Mapping[str, Any] | None = None,
    log: FilePath | None = None,
    resume: bool = False,
    move_time: float | None = None,
    clock: str | None = None,
    isolate: bool | None = None,
    cluster: str | None = None,
) -> dict[str, Any]:
    """Compare the bot `new` with `old`, and return what `pr-cli compare --format json` prints.

    Each version plays against rivals drawn from the bots `against`, by default `greedy`. `games` is
    the most games that each version plays. `margin` is the difference in win rate, in percentage
    points, within which the two count as the same. The other keywords are as for `run_match`.

    As in `run_match`, a bot may also be a function, a fault is reported as a `RuntimeWarning`, and
    a wrong argument raises ValueError.
    """
    conditions = checked_conditions(isolate is None or bool(isolate), move_time, clock)
    plan = plan_comparison(
        new,
        old,
        against,
        games=games,
        players=players,
        seed=seed,
        rules=rules,
        position=position,
        margin=margin,
        log=log,
        resume=resume,
    )
    settings = attrs.evolve(settings_for(plan, log, conditions), logged=True)
    comparison = Comparison(attrs.evolve(plan, limits=settings.plan.limits))
    play_with_warnings(comparison, settings, jobs, cluster, log, resume, isolate)
    return comparison.data()
