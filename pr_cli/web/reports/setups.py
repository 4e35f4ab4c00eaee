"""How the games of a report were set up: their rules, seeds and starting positions."""

import json

from pr_cli.api.game import game_as_seen
from pr_cli.core.visibility import EVERYONE
from pr_cli.logs.games import LoggedGame
from pr_cli.text.board.tables import board
from pr_cli.text.phrases import rule_words

_MAX_SEEDS = 5
_MAX_POSITIONS = 3


class Setups:
    """The rules of the games that have been added, and the first few seeds and positions."""

    def __init__(self) -> None:
        self.rules: dict[str, None] = {}
        self.boards: dict[str, str] = {}  # by the position's JSON
        self.from_positions = 0
        self.has_more_positions = False
        self._seeds: dict[object, None] = {}

    def add(self, game: LoggedGame) -> None:
        self.rules[", ".join(rule_words(game.rules))] = None
        if len(self._seeds) <= _MAX_SEEDS:
            seed = game.match.get("seed") if game.match else None
            self._seeds[seed if isinstance(seed, int) else game.seed] = None
        if game.position is not None:
            self._add_position(game)

    @property
    def seeds(self) -> str:
        """Return the seeds as a phrase. For the games of a match, it gives the match's seed."""
        listed = ", ".join(map(str, list(self._seeds)[:_MAX_SEEDS]))
        more = " and more" if len(self._seeds) > _MAX_SEEDS else ""
        return f"{'seed' if len(self._seeds) == 1 else 'seeds'} {listed}{more}"

    def _add_position(self, game: LoggedGame) -> None:
        self.from_positions += 1
        text = json.dumps(game.position)
        if text in self.boards:
            return
        if len(self.boards) == _MAX_POSITIONS:
            self.has_more_positions = True
        else:
            state = game_as_seen(game.start(), EVERYONE)
            self.boards[text] = board(state, [""] * len(game.seats))
