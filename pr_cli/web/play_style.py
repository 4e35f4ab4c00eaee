"""How each bot plays, over any number of games, in memory that grows with the bots alone."""

from collections import Counter, defaultdict
from itertools import takewhile
from typing import NamedTuple

import attrs

from pr_cli.api.outcome import Forfeit
from pr_cli.arena.stats.intervals import WIN, WinRate
from pr_cli.logs.games import LoggedGame

STAGES = ("Early", "Middle", "Late")
EXAMPLES = 3
_FEWEST_FOR_A_TREND = 10


class Source(NamedTuple):
    """Where to find a game again."""

    log: str
    number: int


class Loss(NamedTuple):
    margin: int
    source: Source
    seat: int
    score: int


@attrs.define
class Share:
    """So many seats, and their wins."""

    seats: int = 0
    wins: WinRate = attrs.Factory(WinRate)

    def add(self, won: int) -> None:
        self.seats += 1
        self.wins.add_deal(won, 1)

    def trend(self, usual: float) -> str:
        """Whether these seats clearly won at a rate "above" or "below" the usual one, else ""."""
        low, high = self.wins.interval()
        if self.seats < _FEWEST_FOR_A_TREND or low <= usual <= high or self.wins.rate == usual:
            return ""
        return "above" if self.wins.rate > usual else "below"


@attrs.define
class PlayStyle:
    """One bot's. What its stand-in did after a fault is not counted as its choice."""

    scores: Counter[int] = attrs.Factory(Counter)
    by_seat: defaultdict[tuple[int, int], Share] = attrs.Factory(lambda: defaultdict(Share))
    roles: list[Counter[str]] = attrs.Factory(lambda: [Counter() for _ in STAGES])
    offered: Counter[str] = attrs.Factory(Counter)
    bought: defaultdict[str, Share] = attrs.Factory(lambda: defaultdict(Share))
    buying_rounds: Counter[str] = attrs.Factory(Counter)
    fault_kinds: Counter[str] = attrs.Factory(Counter)
    first_faults: list[tuple[Source, Forfeit]] = attrs.Factory(list)
    worst_losses: list[Loss] = attrs.Factory(list)

    def note_fault(self, source: Source, fault: Forfeit) -> None:
        self.fault_kinds[fault.kind] += 1
        if len(self.first_faults) < EXAMPLES:
            self.first_faults.append((source, fault))

    def note_loss(self, loss: Loss) -> None:
        self.worst_losses.append(loss)
        self.worst_losses.sort(key=lambda kept: -kept.margin)
        del self.worst_losses[EXAMPLES:]


def add_game(styles: defaultdict[str, PlayStyle], log: str, game: LoggedGame) -> None:
    """Count a finished game into the styles, which go by name."""
    outcome, source = game.outcome, Source(log, game.number)
    bots = [styles[name] for name in game.names]
    won = [
        WIN // len(outcome.winners) if seat in outcome.winners else 0 for seat in range(len(bots))
    ]
    offered = _buildings_in_play(game)
    for seat, (bot, score) in enumerate(zip(bots, outcome.scores, strict=True)):
        bot.scores[score] += 1
        bot.by_seat[len(bots), seat].add(won[seat])
        bot.offered.update(offered)
        if not won[seat] and seat not in outcome.forfeits:
            bot.note_loss(Loss(outcome.scores[outcome.winners[0]] - score, source, seat, score))
    for fault in outcome.faults:
        bots[fault.seat].note_fault(source, fault)
    _add_choices(bots, game, won)


def _buildings_in_play(game: LoggedGame) -> list[str]:
    picks = list(takewhile(lambda logged: logged.move.verb == "draft", game.moves))
    return list(game.after(len(picks)).view(0).supply.buildings)


def _add_choices(bots: list[PlayStyle], game: LoggedGame, won: list[int]) -> None:
    own_moves = [len(game.moves)] * len(bots)
    for fault in reversed(game.faults):
        own_moves[fault.seat] = fault.moves
    for made, (round, seat, move, _) in enumerate(game.moves):
        if move.role and made < own_moves[seat]:
            stage = (round - 1) * len(STAGES) // game.outcome.rounds
            bots[seat].roles[stage][move.role.removesuffix("-2")] += 1
        elif move.verb == "build" and made < own_moves[seat]:
            bots[seat].bought[str(move.building)].add(won[seat])
            bots[seat].buying_rounds[str(move.building)] += round
