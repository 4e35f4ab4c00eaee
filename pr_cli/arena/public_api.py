"""`run_match`, which plays a match from Python."""

import warnings
from collections.abc import Iterable, Mapping
from typing import Any

from pr_cli.api.rules import Rules
from pr_cli.arena.executors.choosing import MAX_JOBS, open_executor, with_functions_sent
from pr_cli.arena.executors.runner import PlayedGame, RunSettings, settings_for
from pr_cli.arena.expectations import parse_expectation
from pr_cli.arena.match import (
    Match,
    check_expectations,
    lost_worker,
    match_data,
    open_match_log,
    plan_for,
)
from pr_cli.arena.plan import whole_number
from pr_cli.seats.conditions import checked_conditions
from pr_cli.util.files import FilePath
from pr_cli.util.text import plural


def run_match(
    seats: Iterable[object],
    *,
    games: int | None = None,
    players: int | None = None,
    seed: int | None = None,
    rules: Rules | None = None,
    jobs: int | None = None,
    position: Mapping[str, Any] | None = None,
    log: FilePath | None = None,
    resume: bool = False,
    until_decided: bool = False,
    expect: str | Iterable[str] = (),
    move_time: float | None = None,
    clock: str | None = None,
    isolate: bool | None = None,
    cluster: str | None = None,
) -> dict[str, Any]:
    """Play a match among the bots `seats`, and return what `pr-cli match --format json` prints.

    A seat is written as on the command line, or is a function that takes a view and returns a move.
    The other arguments are that command's options:

    - `games` is the number of games in the whole match, and `players` the number of seats in each.
    - `seed` fixes the tiles and the seating of all the games. By default it is drawn at random.
    - Every game follows `rules`, or starts at `position` and follows the rules stated there.
    - `jobs` is the number of games played at once. `cluster` is the address of a Dask scheduler,
      whose workers then play the games.
    - `log` is the file to write the games to. With `resume`, the match in that file is finished.
    - `until_decided` stops the match once one of the first two different bots proves the stronger.
    - `expect` is one condition on the win rates, or several, written as for `--expect`.
    - `move_time` is a bot's seconds for each answer, and `clock` a chess clock such as "60+1".
    - `isolate=False` runs Python bots in the process that plays the game. By default they get their
      own processes, except for a function with one job, which gets one only with `isolate=True`.

    A bot's faults, such as crashes, are counted in the standings and reported as a
    `RuntimeWarning`. A wrong argument or an unmet `expect` raises ValueError.
    """
    conditions = checked_conditions(isolate is None or bool(isolate), move_time, clock)
    table = {"players": players, "rules": rules, "position": position}
    plan = plan_for(
        seats, log, resume, games=games, seed=seed, until_decided=until_decided, **table
    )
    claims = [expect] if isinstance(expect, str) else expect
    expectations = [parse_expectation(str(claim), plan.bots) for claim in claims]
    settings = settings_for(plan, log, conditions)
    match = Match(settings.plan)
    play_with_warnings(match, settings, jobs, cluster, log, resume, isolate)
    check_expectations(expectations, match.results)
    return match_data(match.results, expectations)


def play_with_warnings(
    match: Match,
    settings: RunSettings,
    jobs: int | None,
    cluster: str | None,
    log: FilePath | None,
    resume: bool,
    isolate: bool | None,
) -> None:
    """Play `match` for a caller in Python, and report its faults as warnings.

    `jobs`, `cluster`, `log`, `resume` and `isolate` come unchecked from the caller of `run_match`
    or `compare_bots`. `run_match` explains them.
    """
    jobs = None if jobs is None else whole_number(jobs, "jobs", 1, MAX_JOBS)
    first_faults: dict[str, str] = {}
    messages: list[str] = []  # Warnings can be set to raise, so they wait until the match is over.

    def observe(played: PlayedGame) -> None:
        number = played.fixture.number
        for fault in played.outcome.faults:
            name = match.plan.names(played.fixture)[fault.seat]
            first_faults.setdefault(name, f"game {number} ({fault.kind}): {fault.message}")
        if played.replayed:
            messages.append(lost_worker(number))

    if isolate:  # An explicit True gives a function its own process even with one job.
        settings = with_functions_sent(settings) or settings
    with (
        open_executor(settings, jobs, cluster, messages.append) as executor,
        open_match_log(match, log, resume, messages.append) as writer,
    ):
        match.play(executor, writer, observe)
    faults = [
        f"{name} faulted in {plural(match.faulted[name], 'game')}, first in {fault}"
        for name, fault in first_faults.items()
    ]
    for message in filter(None, [*faults, *messages, match.stopped]):
        warnings.warn(message, RuntimeWarning, stacklevel=3)
