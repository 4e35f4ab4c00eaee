"""The plan of a match: all the settings that its games and its log depend on."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import islice
from os import PathLike
from typing import Any, Final

import attrs

from pr_cli.api.game import Game
from pr_cli.api.position.reader import with_format
from pr_cli.api.rules import Rules, format_of, in_format, write_rules
from pr_cli.api.seeds import checked_seed
from pr_cli.arena.schedule import FIRST_SCHEDULE, NEWEST_SCHEDULE, SCHEDULES, Fixture, Schedule
from pr_cli.core.player_counts import SETUPS
from pr_cli.logs.lines import seat_data
from pr_cli.seats.loading.code_hash import hashed
from pr_cli.seats.loading.spec import SeatSpec, parse_seats
from pr_cli.util.errors import InputError
from pr_cli.util.fields import Field
from pr_cli.util.spelling import quoted

_MAX_BOTS: Final = 200
_MAX_GAMES: Final = 10**12
_DEFAULT_PLAYERS: Final = 4


@attrs.frozen
class Plan:
    """The settings of one match.

    `position` is where every game starts, or None for the usual setup. `until_decided` has the two
    names that the sequential test compares, or is empty. `schedule` is a key of `SCHEDULES`.
    `limits` are the time limits that the log records.

    `detailed` says whether the log also records the data files that the bots read, and their use of
    `auto` and of the shipped network. It is False for a match that an earlier release began.
    """

    bots: tuple[SeatSpec, ...]
    players: int
    games: int
    seed: int
    rules: Rules
    position: Mapping[str, Any] | None
    until_decided: tuple[str, ...]
    schedule: int = NEWEST_SCHEDULE
    limits: Mapping[str, Any] = attrs.field(factory=dict, eq=False)
    detailed: bool = True

    def fixtures(self) -> Iterator[Fixture]:
        return islice(self._schedule(), self.games)

    def unfinished_deal(self) -> tuple[int, int] | None:
        """Return how many games the last deal gets and how many it needs; None if it is whole."""
        size = self._schedule().deal_size(self.games)
        return (self.games % size, size) if self.games % size else None

    def names(self, fixture: Fixture) -> tuple[str, ...]:
        """Return the names of the bots in `fixture`, by seat."""
        return tuple([self.bots[bot].name for bot in fixture.seating])

    def rules_of(self, fixture: Fixture) -> Rules:
        """Return the rules for `fixture`. They vary from game to game only in a balance study."""
        return self.rules

    def new_game(self, fixture: Fixture) -> Game:
        if self.position is None:
            return Game(self.players, fixture.seed, self.rules_of(fixture))
        position = with_format(self.position, format_of(self.rules))  # an older log may state none
        return Game.from_position(position, fixture.seed)

    def begun_in(self, format: int) -> "Plan":
        """Return this plan with its rules in `format`, and its position too if that states none."""
        position = with_format(self.position, format)
        return attrs.evolve(self, rules=in_format(self.rules, format), position=position)

    def settings(self) -> dict[str, Any]:
        """Return the data of the log's `match` line."""
        return {
            "format": format_of(self.rules),
            "seats": list(map(seat_data, self.bots)),
            "players": self.players,
            "rules": write_rules(self.rules),
            "position": self.position,
            "seed": self.seed,
            "until_decided": list(self.until_decided) or None,
            "games": self.games,
            **({} if self.schedule == FIRST_SCHEDULE else {"schedule": self.schedule}),
            **({"detailed": True} if self.detailed else {}),
            **({"limits": self.limits} if self.limits else {}),
        }

    def _schedule(self) -> Schedule:
        return SCHEDULES[self.schedule]([bot.name for bot in self.bots], self.players, self.seed)


def plan_match(
    seats: Iterable[object],
    *,
    games: object,
    players: object = None,
    seed: object = None,
    rules: Rules | None = None,
    position: Mapping[str, Any] | None = None,
    until_decided: bool = False,
    schedule: object = NEWEST_SCHEDULE,
) -> Plan:
    """Return the plan for a match of the bots `seats`, with defaults for the arguments left out.

    `games` is the number of games in the whole match, and `players` the number of seats in each.
    The games' seeds are derived from `seed`, which is drawn at random if it is None. Every game
    follows `rules`, or starts at `position` and follows the rules stated there.

    With `until_decided`, the match stops early once one of the first two different bots proves the
    stronger. `schedule` is the version of the method that seats the bots, a key of `SCHEDULES`.

    The arguments come from a user and may be of any type. A wrong one raises ValueError.
    """
    bots = _bots(seats)
    if players is None:
        size = len(bots) if len(bots) in SETUPS else _DEFAULT_PLAYERS
    else:
        size = whole_number(players, "players", min(SETUPS), max(SETUPS))
    start = Game(size, 0, rules) if position is None else Game.from_position(position, 0)
    if players is not None and size != start.players:
        raise InputError(f"the position has {start.players} players, not {size}")
    if rules is not None and rules != start.rules:
        raise InputError("the position has its own rules, which differ from the `rules` given")
    if start.over:
        raise InputError("the position is of a game that is over, so there is nothing to play")
    names = tuple(dict.fromkeys(bot.name for bot in bots))
    if until_decided and len(names) < 2:
        raise InputError("--until-decided compares the first two different bots; there is only one")
    return Plan(
        bots=bots,
        players=start.players,
        games=whole_number(games, "games", 1, _MAX_GAMES),
        seed=checked_seed(seed),
        rules=start.rules,
        position=position,
        until_decided=names[:2] if until_decided else (),
        schedule=whole_number(schedule, "schedule", FIRST_SCHEDULE, NEWEST_SCHEDULE),
    )


def whole_number(value: Any, name: str, low: int, high: int) -> int:
    """Return `value` as an int from `low` to `high`, or raise ValueError for the argument `name`.

    NumPy's integers are accepted too.
    """
    is_numpy = hasattr(value, "__index__") and not isinstance(value, int)
    return Field(int(value) if is_numpy else value, name).integer(low, high)


def _bots(seats: Iterable[object]) -> tuple[SeatSpec, ...]:
    """Return the bots that `seats` spell, with the hashes of their code, or raise InputError."""
    if isinstance(seats, str | PathLike | Mapping) or not isinstance(seats, Iterable):
        raise InputError(f"seats: expected a list of bots, found {quoted(seats)}")
    spellings = list(islice(seats, _MAX_BOTS + 1))
    if not 1 <= len(spellings) <= _MAX_BOTS:
        raise InputError(f"a match takes 1 to {_MAX_BOTS} bots")
    bots = tuple(parse_seats(spellings))
    for bot in bots:
        if bot.kind in ("human", "pipe"):
            raise InputError(f"a match is for bots; a {bot.kind} seat can join `play`")
    return tuple(map(hashed, bots))
