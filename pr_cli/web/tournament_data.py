"""What a tournament's site shows, from the tournament."""

import re
from collections.abc import Callable, Iterator, Mapping
from typing import Any

import attrs

from pr_cli.arena.results import Results
from pr_cli.arena.tournament.archive import Deal
from pr_cli.arena.tournament.running import Tournament, version_of
from pr_cli.logs.games import LoggedGame
from pr_cli.web.tournament import Entrant, Site


def site_of(
    title: str,
    tournament: Tournament,
    results: Results,
    data: Mapping[str, Any],
    rerun: Callable[[LoggedGame], str],
) -> Site:
    is_above = results.standings.is_rated_clearly_above
    entrants = {}
    for name, entrant in tournament.entrants.items():
        time = tournament.times[version_of(entrant.spec)]
        mean, most = (time.total / time.decisions, time.longest) if time.decisions else (None, None)
        entrants[name] = Entrant(
            entrant.is_house,
            mean,
            most,
            entrant.details and _without_paths(entrant.details, tournament),
        )
    return Site(
        title=title,
        results=data,
        too_close=lambda one, other: not (is_above(one, other) or is_above(other, one)),
        games=(game for deal in tournament.deals for game in _games(tournament, deal)),
        entrants=entrants,
        rerun=rerun,
    )


def _games(tournament: Tournament, deal: Deal) -> Iterator[tuple[str, LoggedGame, bool]]:
    """Of a deal that does not count, only the faults of today's code are of any use."""
    counts = tournament.counts(deal)
    current = {bot.name for bot in deal.line_up if tournament.is_current(bot)}
    if counts or any(outcome.faults for outcome in deal.outcomes):
        for log, game in tournament.archive.games_of(deal.number):
            faults = tuple(
                attrs.evolve(fault, message=_without_paths(fault.message, tournament))
                for fault in game.faults
                if game.names[fault.seat] in current
            )
            yield log, attrs.evolve(game, outcome=attrs.evolve(game.outcome, faults=faults)), counts


def _without_paths(text: str, tournament: Tournament) -> str:
    """An entrant knows its files by their own names, and need not know where we keep them."""
    return re.sub(rf"{re.escape(str(tournament.archive.work.resolve()))}/[^/\s]+/", "", text)
