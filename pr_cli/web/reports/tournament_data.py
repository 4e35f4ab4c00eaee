"""Gathering from a `Tournament` the data that `tournament.py` makes its site from."""

from collections.abc import Iterator, Mapping
from typing import Any

import attrs

from pr_cli.arena.results import Results
from pr_cli.arena.tournament.archive import Deal
from pr_cli.arena.tournament.running import Tournament, version_of
from pr_cli.logs.games import LoggedGame
from pr_cli.seats.conditions import Conditions
from pr_cli.text.results.game_kinds import rules_line
from pr_cli.web.reports.own_commands import OwnCommands, seat_for
from pr_cli.web.reports.tournament import Entrant, Site


def site_of(
    title: str,
    tournament: Tournament,
    results: Results,
    data: Mapping[str, Any],
    conditions: Conditions,
) -> Site:
    """Return the `Site` with this `title` for `tournament`, which was played under `conditions`.

    `results` are its results, and `data` is their plain form, as `Site.results` describes it.
    """
    is_above = results.standings.is_rated_clearly_above
    entrants = {}
    for name, entrant in tournament.entrants.items():
        time = tournament.times[version_of(entrant.spec)]
        mean, most = (time.total / time.decisions, time.longest) if time.decisions else (None, None)
        entrants[name] = Entrant(
            entrant.is_house,
            mean,
            most,
            entrant.details,
            entrant.handed_in if entrant.is_house else seat_for(entrant.handed_in),
            name in data["used_network"],
        )
    return Site(
        title=title,
        results=data,
        too_close=lambda one, other: not (is_above(one, other) or is_above(other, one)),
        games=(game for deal in tournament.deals for game in _games(tournament, deal)),
        entrants=entrants,
        rules=_rules_played(tournament, conditions),
        commands=OwnCommands(tournament.plan.rules, conditions),
    )


def _games(tournament: Tournament, deal: Deal) -> Iterator[tuple[str, LoggedGame, bool]]:
    """Yield each game of `deal` with the path of its log, and whether the deal counts.

    A game keeps only the faults of entrants whose code has not changed since, and their messages
    name the author's own files. A deal that does not count is read only if it has faults.
    """
    counts = tournament.counts(deal)
    current = {bot.name for bot in deal.line_up if tournament.is_current(bot)}
    if counts or any(outcome.faults for outcome in deal.outcomes):
        for log, game in tournament.archive.games_of(deal.number):
            faults = tuple(
                attrs.evolve(fault, message=tournament.entrants[name].in_own_terms(fault.message))
                for fault in game.faults
                if (name := game.names[fault.seat]) in current
            )
            yield log, attrs.evolve(game, outcome=attrs.evolve(game.outcome, faults=faults)), counts


def _rules_played(tournament: Tournament, conditions: Conditions) -> str:
    """Return in one line the rules of `tournament`, its `conditions`, and what it forbids."""
    parts = [rules_line(tournament.plan.rules)]
    parts += ["from a set position"] * (tournament.plan.position is not None)
    parts += [f"{conditions.move_time:g} s a move"] * bool(conditions.move_time)
    parts += [f"a clock of {conditions.clock}"] * bool(conditions.clock)
    parts += [f"{conditions.memory / 2**20:,.0f} MB of memory"] if conditions.memory else []
    return "; ".join([*parts, *[f"{each} is forbidden" for each in tournament.forbidden]])
