"""The plan of a comparison: a match that plays each deal with NEW, and then with OLD."""

from collections.abc import Iterator, Mapping, Sequence
from os import PathLike
from typing import Any, Final

import attrs

from pr_cli.api.rules import Rules
from pr_cli.arena.compare.field import DEFAULT_FIELD, field_of, seating
from pr_cli.arena.plan import Plan, plan_match, whole_number
from pr_cli.arena.resuming import logged_settings, plan_to_resume, refusal
from pr_cli.arena.schedule import Fixture, seed_of_deal
from pr_cli.util.errors import InputError
from pr_cli.util.files import FilePath
from pr_cli.util.spelling import quoted

NEW, OLD = 0, 1  # their indexes among a plan's bots, which go on with the field
MAX_GAMES: Final = 12_000  # the default limit, for each of the two
MARGIN: Final = 3.0  # the default, in points of win rate
_DEFAULT_PLAYERS: Final = 4
_MAX_PAIRS: Final = 10**9


@attrs.frozen
class ComparisonPlan(Plan):
    """The settings of a comparison. `games` counts the games of both versions.

    `margin` is the difference in win rate, in points, within which the two count as the same.
    Unless `stops_early`, all the games are played before the verdict is given.
    """

    margin: float = MARGIN
    stops_early: bool = True

    def fixtures(self) -> Iterator[Fixture]:
        return map(self.fixture, range(1, self.games + 1))

    def fixture(self, number: int) -> Fixture:
        """Return game `number`. Odd numbers are NEW's games, and each is followed by OLD's."""
        deal, bot = divmod(number + 1, 2)
        seed, field = seed_of_deal(self.seed, deal), range(OLD + 1, len(self.bots))
        return Fixture(number, deal, seed, seating(bot, field, self.players, deal, seed))

    def unfinished_deal(self) -> None:
        return None

    def settings(self) -> dict[str, Any]:
        return super().settings() | {"margin": self.margin}


def plan_comparison(
    new: object,
    old: object,
    against: Sequence[object] = (),
    *,
    games: object = None,
    players: object = None,
    seed: object = None,
    rules: Rules | None = None,
    position: Mapping[str, Any] | None = None,
    margin: object = None,
    stops_early: bool = True,
    log: FilePath | None = None,
    resume: bool = False,
) -> ComparisonPlan:
    """Return the plan for comparing the seats `new` and `old` in the field `against`.

    The field is the bots that both versions play against. `games` is the most games that each
    version plays. `players`, `seed`, `rules` and `position` are as for `plan_match`, and `margin`
    and `stops_early` are as in `ComparisonPlan`.

    With `resume`, the plan carries on the comparison in `log`, which supplies `games`, `seed` and
    `margin` where they are None. The arguments come from a user, and a wrong one raises ValueError.
    """
    if resume and log is None:
        raise InputError("--resume needs the --log FILE of the comparison")
    logged = logged_settings(log) if resume and log is not None else None
    if logged:
        if "margin" not in logged.settings:
            raise refusal(logged.file, "it is not the log of a comparison")
        if games is not None and games != logged.games // 2:
            raise refusal(
                logged.file, f"it was begun with --games {logged.games // 2}, not {games}"
            )
        games, seed = logged.games // 2, logged.seed if seed is None else seed
        margin = logged.settings["margin"] if margin is None else margin
    is_one_seat = isinstance(against, str | PathLike) or not isinstance(against, Sequence)
    plan = plan_match(
        [new, old, *([against] if is_one_seat else against or DEFAULT_FIELD)],
        games=2 * whole_number(MAX_GAMES if games is None else games, "games", 1, _MAX_PAIRS),
        players=_DEFAULT_PLAYERS if players is None and position is None else players,
        seed=seed,
        rules=rules,
        position=position,
    )
    bots = (*plan.bots[: OLD + 1], *field_of(plan.bots[OLD + 1 :], plan.players))
    fields: dict[str, Any] = attrs.asdict(plan, recurse=False) | {"bots": bots}
    comparison = ComparisonPlan(**fields, margin=_checked_margin(margin), stops_early=stops_early)
    resumed = plan_to_resume(comparison, logged)
    assert isinstance(resumed, ComparisonPlan)
    return resumed


def _checked_margin(margin: object) -> float:
    if margin is None:
        return MARGIN
    if isinstance(margin, bool) or not isinstance(margin, int | float) or not 0 <= margin <= 50:
        raise InputError(f"margin: expected 0 to 50 points of win rate, found {quoted(margin)}")
    return float(margin)
