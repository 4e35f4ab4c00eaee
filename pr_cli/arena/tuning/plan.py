"""The plan of a tuning run: generations of a search, and then a check of the best setting.

All its games are one match, with one log. The first bot of that match is given other parameters
from game to game. The second is the same bot with its defaults, and plays only in the check, which
is a comparison of the two on deals that the search has not had.
"""

import math
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Final

import attrs

from pr_cli.api.rules import Rules
from pr_cli.arena.compare.field import seating
from pr_cli.arena.compare.plan import NEW, OLD, ComparisonPlan, plan_comparison
from pr_cli.arena.plan import Plan, whole_number
from pr_cli.arena.resuming import logged_settings, plan_to_resume, refusal
from pr_cli.arena.schedule import Fixture, seed_of_deal
from pr_cli.arena.tuning.ranges import Range
from pr_cli.seats.base import Signature
from pr_cli.seats.conditions import Conditions
from pr_cli.seats.loading.spec import SET_PER_GAME, SeatSpec, with_parameters
from pr_cli.seats.python.load_bot import python_seat
from pr_cli.seats.seating import open_seats
from pr_cli.util.errors import InputError
from pr_cli.util.files import FilePath
from pr_cli.util.spelling import quoted

GAMES: Final = 20_000  # the default, for the search and the check together
_MAX_GAMES: Final = 10**9
_CHECK_PART: Final = 0.2  # of the games
_MIN_POPULATION: Final = 4
_MAX_POPULATION: Final = 100
_MAX_GENERATIONS: Final = 100
_GROUP_SIZE: Final = 8


@attrs.frozen
class Budget:
    """How a run spends its games.

    In each of `generations`, `population` settings play `deals` deals each. In the check, the best
    setting and the defaults play `pairs` games each.

    A generation is split into groups. The settings of a group play the same deals, so that the luck
    of those can be subtracted. Each group has deals of its own: if the whole generation shared a
    few, the search would follow whatever happens to suit those.
    """

    generations: int
    population: int
    deals: int
    pairs: int

    @property
    def groups(self) -> int:
        return max(1, self.population // _GROUP_SIZE)

    def group_of(self, candidate: int) -> int:
        """Return the group of the setting with the index `candidate` in its generation."""
        return candidate * self.groups // self.population

    @property
    def generation_games(self) -> int:
        return self.population * self.deals

    @property
    def search_games(self) -> int:
        return self.generations * self.generation_games

    @property
    def games(self) -> int:
        return self.search_games + 2 * self.pairs


def budget_for(games: int, players: int) -> Budget:
    """Return how to spend at most `games` games, so that every setting has each seat equally often.

    Games are so noisy that many settings with a few games each teach the search most. With more
    games, both the generations and their number grow. A resumed log depends on these figures.
    """
    if games < (fewest := (_MIN_POPULATION + 2) * players):
        raise InputError(f"--games {games} is too few; it takes at least {fewest}")
    laps = games // players  # A lap is one game from each seat.
    search_laps = laps - 2 * max(1, int(_CHECK_PART * laps / 2))
    generations = min(round(math.sqrt(search_laps * players) / 5), _MAX_GENERATIONS)
    laps_each = math.ceil(search_laps // generations / _MAX_POPULATION)
    population = search_laps // generations // laps_each
    check_laps = laps - generations * population * laps_each
    return Budget(generations, population, laps_each * players, check_laps // 2 * players)


@attrs.frozen(kw_only=True)
class TuningPlan(Plan):
    """The settings of a tuning run.

    `ranges` are the parameters to search, and `defaults` has the bot's own values, where known.
    `max_games` is the number of games that the user allowed, which `games` may fall short of.
    """

    ranges: Mapping[str, Range]
    defaults: Mapping[str, Any] = attrs.field(eq=False)
    max_games: int
    budget: Budget

    @property
    def check(self) -> ComparisonPlan:
        """The plan of the check alone, whose games are numbered from 1."""
        return ComparisonPlan(**_match_fields(self, 2 * self.budget.pairs), stops_early=False)

    def fixtures(self) -> Iterator[Fixture]:
        return self.fixtures_from(1)

    def fixtures_from(self, first: int) -> Iterator[Fixture]:
        """Yield the games from number `first` on, without the parameters that the search gives.

        In a generation, each setting plays its first deal, then each its second, and so on.
        """
        budget, check, field = self.budget, self.check, range(OLD + 1, len(self.bots))
        for number in range(first, budget.search_games + 1):
            generation, index = divmod(number - 1, budget.generation_games)
            turn, candidate = divmod(index, budget.population)
            group = generation * budget.groups + budget.group_of(candidate)
            deal = budget.pairs + group * budget.deals + turn + 1  # The check has the first deals.
            seed = seed_of_deal(self.seed, deal)
            yield Fixture(number, deal, seed, seating(NEW, field, self.players, deal, seed))
        for number in range(max(first, budget.search_games + 1), self.games + 1):
            yield check.fixture(number - budget.search_games)._replace(number=number)

    def unfinished_deal(self) -> None:
        return None

    def settings(self) -> dict[str, Any]:
        ranges = _spelled(self.ranges)
        return {"ranges": ranges, "max_games": self.max_games} | super().settings()


def plan_tuning(
    bot: str,
    ranges: Mapping[str, Range],
    against: Sequence[str],
    conditions: Conditions,
    *,
    games: int | None,
    players: int | None,
    seed: int | None,
    rules: Rules,
    position: Mapping[str, Any] | None,
    log: FilePath | None,
    resume: bool,
) -> TuningPlan:
    """Return the plan for searching `ranges` of the parameters of `bot`, in the field `against`.

    The bot is loaded under `conditions`, to learn its defaults. With `resume`, the plan carries on
    the run in `log`, which supplies `games` and `seed` where they are None. Raise InputError if the
    bot does not take those parameters, or if the log is of another run.
    """
    if resume and log is None:
        raise InputError("--resume needs the --log FILE of the tuning")
    logged = logged_settings(log) if resume and log is not None else None
    if logged:
        if "ranges" not in logged.settings:
            raise refusal(logged.file, "it is not a log of `tune`")
        if (earlier := logged.settings["ranges"]) != _spelled(ranges):
            raise refusal(logged.file, f"it was begun with {earlier}, not {_spelled(ranges)}")
        begun_with = logged.settings.get("max_games")
        if games not in (None, begun_with):
            raise refusal(logged.file, f"it was begun with --games {begun_with}, not {games}")
        games, seed = begun_with, logged.seed if seed is None else seed
    given = python_seat(bot, "tune")
    tuned = _with_open_parameters(given, ranges)
    signature = _signature_of(tuned, conditions)
    middles = {
        name: each.value_at(each.point_of(None))
        for name, each in ranges.items()
        if name in signature.required
    }
    table: dict[str, Any] = {"players": players, "rules": rules, "position": position}
    pair = plan_comparison(tuned, with_parameters(given, middles), against, seed=seed, **table)
    max_games = whole_number(GAMES if games is None else games, "games", 1, _MAX_GAMES)
    budget = budget_for(max_games, pair.players)
    plan = TuningPlan(
        **_match_fields(pair, budget.games),
        ranges=ranges,
        defaults={name: value for name, value in signature.defaults.items() if name in ranges},
        max_games=max_games,
        budget=budget,
    )
    resumed = plan_to_resume(plan, logged)
    assert isinstance(resumed, TuningPlan)
    return resumed


def _spelled(ranges: Mapping[str, Range]) -> str:
    return " ".join(f"{name}={values}" for name, values in ranges.items())


def _with_open_parameters(bot: SeatSpec, ranges: Mapping[str, Range]) -> SeatSpec:
    """Return `bot` under a name of its own, with the parameters in `ranges` left to each game."""
    for name in ranges:
        if name in bot.parameters:
            raise InputError(
                f"{quoted(bot.spec)} fixes the parameter {name}, so it cannot have a range too"
            )
    parameters = bot.parameters | dict.fromkeys(ranges, SET_PER_GAME)
    return attrs.evolve(bot, name=f"tuned {bot.name}", parameters=parameters)


def _signature_of(bot: SeatSpec, conditions: Conditions) -> Signature:
    with open_seats([bot], conditions) as (seat,):
        return seat.signature()


def _match_fields(plan: Plan, games: int) -> dict[str, Any]:
    """Return by name those fields of `plan` that every `Plan` has, but with `games` games."""
    return {name: getattr(plan, name) for name in attrs.fields_dict(Plan)} | {"games": games}
