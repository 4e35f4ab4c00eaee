"""The plan of a balance study: a match of one bot against itself, under one set of rules or two."""

from collections.abc import Iterator, Mapping
from itertools import islice
from typing import Any

import attrs

from pr_cli.api.rules import Rules, write_rules
from pr_cli.arena.match import GAMES, plan_for
from pr_cli.arena.plan import Plan
from pr_cli.arena.resuming import logged_settings, plan_to_resume, refusal
from pr_cli.arena.schedule import FIRST_SCHEDULE, Fixture
from pr_cli.logs.games import LoggedMatch
from pr_cli.util.files import FilePath


@attrs.frozen
class PairedPlan(Plan):
    """A plan that plays each deal twice: without the changes to the rules, and then with them.

    The changes are `--balanced` and the house rules. `games` counts both games of a pair.
    """

    @property
    def unchanged(self) -> Rules:
        """The rules without the changes under study."""
        return attrs.evolve(self.rules, balanced=False, house=None)

    def fixtures(self) -> Iterator[Fixture]:
        for fixture in islice(super().fixtures(), self.games // 2):
            yield fixture._replace(number=2 * fixture.number - 1)
            yield fixture._replace(number=2 * fixture.number)

    def rules_of(self, fixture: Fixture) -> Rules:
        return self.unchanged if fixture.number % 2 else self.rules

    def settings(self) -> dict[str, Any]:
        return {"compared_with": write_rules(self.unchanged)} | super().settings()


def plan_study(
    bot: str,
    log: FilePath | None,
    resume: bool,
    *,
    games: int | None,
    seed: int | None,
    players: int | None,
    rules: Rules,
    position: Mapping[str, Any] | None,
) -> Plan:
    """Return the plan for a study in which `bot` fills every seat.

    With `resume`, the plan continues the study in `log`. If `rules` has house rules or the
    balancing variant, the plan is a `PairedPlan`, and `games` is the number under each set of
    rules. A `position` brings its own rules, so a study from one compares nothing.
    """
    is_paired = position is None and (rules.balanced or bool(rules.house))
    logged = logged_settings(log) if resume and log is not None else None
    if logged and is_paired:
        _check_pairs(logged, games)
    if games is None and logged is None:
        games = GAMES
    if games is not None and is_paired:
        games *= 2
    table = {"players": players, "rules": rules, "position": position}
    plan = plan_for([bot], log, resume, games=games, seed=seed, until_decided=False, **table)
    if plan.schedule == FIRST_SCHEDULE:
        raise refusal(
            str(log), "its match is of release 1.0.0, which repeats each deal for every seat"
        )
    if is_paired:
        plan = plan_to_resume(PairedPlan(**attrs.asdict(plan, recurse=False)), logged)
    return plan


def _check_pairs(logged: LoggedMatch, games: int | None) -> None:
    """Raise InputError unless the study `logged` compares two sets of rules.

    If `games` is given, the study must also have been begun with that many games for each set.
    """
    if "compared_with" not in logged.settings:
        raise refusal(logged.file, "it was begun under one set of rules, and not as a comparison")
    if games is not None and logged.games != 2 * games:
        raise refusal(logged.file, f"it was begun with --games {logged.games // 2}, not {games}")
