"""Reviewing one bot over a match: choosing the games to judge, and grouping the mistakes."""

from bisect import insort
from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from pr_cli.api.game import Game
from pr_cli.api.notation import Move
from pr_cli.coach.verdicts import Mistake
from pr_cli.logs.fingerprint import fingerprint
from pr_cli.logs.games import LoggedGame

DEFAULT_GAMES = 10


class Appearance(NamedTuple):
    """A logged game, and the seats that the bot under review had in it."""

    game: LoggedGame
    seats: list[int]


class _Kept(NamedTuple):
    """A game in a `Sample`. The tuples sort in order of preference, by the fields up to `number`.

    `earlier_of_its_deal` counts the games already kept with the same seed and the same result for
    the bot. `number` is the game's number in its log. `identity` is a hash by which copies of the
    game are recognized.
    """

    forfeited: bool
    won: bool
    earlier_of_its_deal: int
    number: int
    identity: int
    game: LoggedGame
    seats: list[int]


class Sample:
    """A selection of at most `size` games, those in which `bot` has most to learn.

    Losses come before wins, and wins before forfeits. Within each, the first game of a seed comes
    before further games of any seed. Exact copies of a game are left out. `played` counts all the
    games that the bot was in.
    """

    def __init__(self, bot: str, size: int) -> None:
        self.played = 0
        self._bot = bot
        self._size = size
        self._kept: list[_Kept] = []

    def add(self, game: LoggedGame, names: tuple[str, ...]) -> None:
        """Consider `game`, whose seats have `names`. It is ignored if the bot is not among them."""
        seats = [seat for seat, name in enumerate(names) if name == self._bot]
        if not seats:
            return
        self.played += 1
        identity = fingerprint(game, names)
        if any(identity == kept.identity for kept in self._kept):
            return
        forfeited = all(seat in game.outcome.forfeits for seat in seats)
        won = all(seat in game.outcome.winners for seat in seats)
        alike = sum(
            (kept.forfeited, kept.won, kept.game.seed) == (forfeited, won, game.seed)
            for kept in self._kept
        )
        insort(self._kept, _Kept(forfeited, won, alike, game.number, identity, game, seats))
        del self._kept[self._size :]

    def chosen(self) -> list[Appearance]:
        """Return the games that were picked, in the order of their numbers."""
        in_order = sorted(self._kept, key=lambda kept: kept.number)
        return [Appearance(kept.game, kept.seats) for kept in in_order]


class Finding(NamedTuple):
    """A mistake, with the number of its game and that game as it stood just before the mistake."""

    game_number: int
    before: Game
    mistake: Mistake


class Kind(NamedTuple):
    """The mistakes made in one kind of `decision`, such as "role", with the costliest first."""

    decision: str
    findings: list[Finding]

    @property
    def lost(self) -> float:
        """Return the chance of winning that these mistakes gave up, added together."""
        return sum(finding.mistake.lost for finding in self.findings)

    def imbalance(self) -> tuple[Counter[Move], Counter[Move]]:
        """Return the moves that were played too often, and those that were played too seldom.

        Each move is counted by the difference between how often it was played in these mistakes and
        how often it was the better move.
        """
        played = Counter(move for each in self.findings for move in each.mistake.played)
        better = Counter(move for each in self.findings for move in each.mistake.better)
        return played - better, better - played


def by_kind(findings: Iterable[Finding]) -> list[Kind]:
    """Return `findings` grouped by the kind of decision, with the costliest group first."""
    grouped: defaultdict[str, list[Finding]] = defaultdict(list)
    for finding in sorted(findings, key=lambda finding: -finding.mistake.lost):
        grouped[str(finding.before.decision)].append(finding)
    return sorted([Kind(*pair) for pair in grouped.items()], key=lambda kind: -kind.lost)
