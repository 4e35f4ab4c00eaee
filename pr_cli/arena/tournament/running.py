"""Playing the deals that a tournament still needs, and disqualifying entrants along the way."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import AbstractContextManager
from itertools import chain
from typing import Any

import attrs

from pr_cli.api.seeds import derived_seed
from pr_cli.arena.executors.batches import Executor, play_in_order
from pr_cli.arena.executors.runner import PlayedGame, RunSettings
from pr_cli.arena.match import faults_mostly
from pr_cli.arena.plan import Plan
from pr_cli.arena.results import Results
from pr_cli.arena.schedule import Fixture, seed_of_deal
from pr_cli.arena.tournament.archive import Archive, BotVersion, Deal
from pr_cli.arena.tournament.draw import Draw
from pr_cli.arena.tournament.entrants import Entrant
from pr_cli.arena.tournament.verdicts import EntrantRecord
from pr_cli.seats.conditions import Conditions
from pr_cli.seats.loading.spec import SeatSpec
from pr_cli.seats.stopwatch import Stopwatch

OpenExecutor = Callable[[RunSettings], AbstractContextManager[Executor]]


def version_of(spec: SeatSpec) -> BotVersion:
    """Return the name and the code hash of the bot `spec`, or its spelling if it has no hash."""
    return BotVersion(spec.name, spec.code or spec.spec)


class Observer:
    """Receives a tournament's progress, in order to show it. These methods do nothing."""

    def planned(self, games: int) -> None:
        """Report that `games` more games are to be played, unless an entrant is disqualified."""

    def played(self, games: int) -> None:
        """Report that a deal of `games` games has been played and logged."""

    def disqualified(self, entrant: Entrant) -> None:
        """Report that `entrant` has just been disqualified."""


class Tournament:
    """A tournament's entrants, and the deals in its `archive`.

    `plan` gives the rules, the seed, the seats at a table, and the games for each entrant. An
    entrant that uses something `forbidden` is disqualified. Every draw and disqualification follows
    from the logs in their order, so an interrupted run continues exactly as an unbroken one would.
    """

    def __init__(
        self, plan: Plan, entrants: Sequence[Entrant], archive: Archive, forbidden: Collection[str]
    ) -> None:
        self.forbidden = forbidden
        self.plan = plan.begun_in(archive.rules_format())
        self.entrants = {entrant.name: entrant for entrant in entrants}
        self.archive = archive
        self.deals: list[Deal] = []
        self.played = 0  # games, in this run
        self.times = defaultdict(Stopwatch, archive.read_times())
        self._records: defaultdict[str, EntrantRecord] = defaultdict(EntrantRecord)
        for deal in archive.read_deals(plan.players):
            self._add(deal)

    def is_current(self, bot: BotVersion) -> bool:
        """Return whether `bot` is still entered, with the same code."""
        return bot.name in self.entrants and version_of(self.entrants[bot.name].spec) == bot

    def counts(self, deal: Deal) -> bool:
        """Return whether `deal` counts in the standings.

        It does not if one of its bots has been changed, withdrawn or disqualified. Nor does it if
        something is forbidden and the deal's log is too old to say what the bots used.
        """
        if self.forbidden and deal.outcomes[0].borrowed is None:
            return False
        return all(
            self.is_current(bot) and not self.entrants[bot.name].reason for bot in deal.line_up
        )

    def untried(self) -> list[Entrant]:
        """Return the entrants that are not disqualified and whose present code has no game."""
        return [e for e in self._active() if self._records[e.name].games == 0]

    def play(self, conditions: Conditions, open_executor: OpenExecutor, observer: Observer) -> None:
        """Play all the missing deals under `conditions`, and report the progress to `observer`.

        `open_executor` is called anew after each disqualification. Even after an error or Ctrl-C,
        every finished deal is in the archive, filed by whether it counts.
        """
        try:
            while line_ups := self._missing_line_ups():
                observer.planned(len(line_ups) * self.plan.players)
                bots = tuple([entrant.spec for entrant in self._active()])
                plan = attrs.evolve(self.plan, bots=bots, games=len(line_ups))
                settings = RunSettings(plan, True, conditions, checks_code=False, loads=False)
                with open_executor(settings) as executor:
                    self._play_until_one_is_out(executor, plan, line_ups, observer)
        finally:
            for deal in self.deals:
                self.archive.file_deal(deal.number, self.counts(deal))
            self.archive.write_times({b: t for b, t in self.times.items() if self.is_current(b)})

    def results(self) -> Results:
        """Return the results of the deals that count."""
        results = Results({"seed": self.plan.seed})
        for deal in filter(self.counts, self.deals):
            for names, outcome in deal.games():
                results.add(deal.seed, names, outcome)
        return results

    def data(self, results: Results) -> dict[str, Any]:
        """Return `results` as `--format json` prints them, best rating first.

        The keys are those of a match, and also `disqualified`, `played` and `used_network`.
        """
        data = results.data()
        data["standings"].sort(key=lambda row: -row["rating"])
        out = [{"name": e.name, "reason": e.reason} for e in self.entrants.values() if e.reason]
        network = [name for name in self.entrants if "network" in self._records[name].borrowed]
        return data | {"disqualified": out, "played": self.played, "used_network": network}

    def _active(self) -> list[Entrant]:
        """Return the entrants that are not disqualified."""
        return [entrant for entrant in self.entrants.values() if not entrant.reason]

    @property
    def _next_deal(self) -> int:
        return self.deals[-1].number + 1 if self.deals else 1

    def _missing_line_ups(self) -> list[tuple[str, ...]]:
        """Return the line-ups of the deals that the active entrants still need to play.

        The list assumes that no one else will be disqualified, and is empty if fewer than two
        entrants are active. Once all have their games, it has one more line-up if a bot faults in
        most of them.
        """
        names = [entrant.name for entrant in self._active()]
        if len(names) < 2:
            return []
        draw = Draw(names, self.plan.players, self.plan.seed)
        for deal in filter(self.counts, self.deals):
            draw.add(deal.names)
        line_ups: list[tuple[str, ...]] = []
        while min(draw.games.values()) < self.plan.games:
            line_ups.append(draw.line_up(self._next_deal + len(line_ups)))
            draw.add(line_ups[-1])
        # A bot that mostly faults plays on until it is disqualified or recovers. In a short
        # tournament it would otherwise stay in, and give free wins to the few who met it.
        doubtful = (
            n
            for n in sorted(names)
            if faults_mostly(self._records[n].faulted, self._records[n].games)
        )
        if not line_ups and (name := next(doubtful, None)):
            return [draw.line_up(self._next_deal, name)]
        return line_ups

    def _play_until_one_is_out(
        self, executor: Executor, plan: Plan, line_ups: list[tuple[str, ...]], observer: Observer
    ) -> None:
        """Play a deal for each of `line_ups`, but stop after one that disqualifies an entrant."""
        players = plan.players
        fixtures = _fixtures(plan, line_ups, self._next_deal, self.archive.format)
        runs = play_in_order(executor, fixtures, 1, len(line_ups) * players, batch_size=players)
        for games in zip(*[chain.from_iterable(runs)] * players, strict=True):
            first = games[0].fixture
            seed = seed_of_deal(plan.seed, first.deal)
            line_up = tuple([version_of(plan.bots[bot]) for bot in first.seating])
            self.archive.add(first.deal, "".join([game.lines for game in games]))
            out = self._add(Deal(first.deal, seed, line_up, [game.outcome for game in games]))
            self._add_times(plan, games)
            self.played += players
            observer.played(players)
            for entrant in out:
                observer.disqualified(entrant)
            if out:
                return

    def _add(self, deal: Deal) -> list[Entrant]:
        """Record `deal`, and return the entrants that it disqualifies."""
        self.deals.append(deal)
        present = sorted({bot.name for bot in deal.line_up if self.is_current(bot)})
        out = []
        for name in present:
            entrant, record = self.entrants[name], self._records[name]
            for names, outcome in deal.games():
                record.add(outcome, [seat for seat, seated in enumerate(names) if seated == name])
            forbidden = () if entrant.is_house else self.forbidden
            if not entrant.reason and (reason := record.reason_to_disqualify(forbidden)):
                entrant.reason = reason
                out.append(entrant)
        return out

    def _add_times(self, plan: Plan, games: Sequence[PlayedGame]) -> None:
        """Add the thinking times in `games` to the totals of their bots."""
        for game in games:
            for bot, stopwatch in zip(game.fixture.seating, game.stopwatches, strict=False):
                self.times[version_of(plan.bots[bot])].add(stopwatch)


def _fixtures(
    plan: Plan, line_ups: list[tuple[str, ...]], first_deal: int, format: int
) -> Iterator[Fixture]:
    """Yield a `Fixture`, one game to play, for each rotation of each of `line_ups`.

    The deals are numbered from `first_deal`. If the tournament's `format` is 1, all games of a deal
    have the same seed.
    """
    index = {bot.name: number for number, bot in enumerate(plan.bots)}
    for done, line_up in enumerate(line_ups):
        deal, bots = first_deal + done, tuple([index[name] for name in line_up])
        seed = seed_of_deal(plan.seed, deal)
        # A game's seed depends on the hashes of all its bots, so that no entrant can work out the
        # tiles from the tournament's published seed.
        codes = [plan.bots[bot].code for bot in bots]
        for turn in range(plan.players):
            own_seed = seed if format == 1 else derived_seed("rotation", seed, turn, *codes)
            yield Fixture(done * plan.players + turn + 1, deal, own_seed, bots[turn:] + bots[:turn])
