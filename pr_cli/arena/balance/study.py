"""Running a balance study: a match of one bot that keeps a record of each game."""

from itertools import repeat
from typing import Any

from pr_cli.api.rules import write_rules
from pr_cli.arena.balance.figures import figures
from pr_cli.arena.balance.plan import PairedPlan
from pr_cli.arena.balance.records import Record, building_moves, record_of
from pr_cli.arena.executors.runner import PlayedGame
from pr_cli.arena.match import Match
from pr_cli.arena.plan import Plan
from pr_cli.logs.games import LoggedGame


class Study(Match):
    """A match that also keeps a `Record` of each game, and computes the figures from those.

    The records are read from the games' log lines, so it must be played with `RunSettings.logged`,
    even if no log is written.
    """

    def __init__(self, plan: Plan) -> None:
        super().__init__(plan)
        self._records: list[Record | None] = []  # None for a game with a fault

    def count_logged(self, game: LoggedGame) -> None:
        super().count_logged(game)
        record = record_of(game.start(), game.moves, game.outcome)
        self._records.append(None if game.faults else record)

    def count_played(self, played: PlayedGame) -> None:
        super().count_played(played)
        game, outcome = self.plan.new_game(played.fixture), played.outcome
        record = record_of(game, building_moves(played.lines), outcome)
        self._records.append(None if outcome.faults else record)

    def deals(self) -> list[list[Record]]:
        """Return the records of each deal whose games were all finished without a fault."""
        deals = zip(*repeat(iter(self._records), self._games_per_deal), strict=False)
        return [list(filter(None, deal)) for deal in deals if all(deal)]

    def data(self) -> dict[str, Any]:
        """Return the study as `--format json` prints it."""
        plan, deals = self.plan, self.deals()
        return {
            "bot": plan.bots[0].name,
            "players": plan.players,
            "seed": plan.seed,
            "rules": write_rules(plan.rules),
            "compared_with": plan.settings().get("compared_with"),
            "deals": len(deals),
            "faulted_deals": len(self._records) // self._games_per_deal - len(deals),
            "figures": figures(deals),
        }

    @property
    def _games_per_deal(self) -> int:
        return 2 if isinstance(self.plan, PairedPlan) else 1
