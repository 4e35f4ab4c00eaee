"""What a report's games were played under: their rules, seeds and starting positions."""

import json

import click

from pr_cli.api.game import game_as_seen
from pr_cli.core.visibility import EVERYONE
from pr_cli.logs.games import LoggedGame
from pr_cli.text.board.tables import board
from pr_cli.text.phrases import rule_words

_MOST_SEEDS = 5
_MOST_POSITIONS = 3


class Setups:
    """Only the first few seeds and positions are kept."""

    def __init__(self) -> None:
        self.rules: dict[str, None] = {}
        self.boards: dict[str, str] = {}  # by the position's JSON
        self.from_positions = 0
        self.has_more_positions = False
        self._seeds: dict[object, None] = {}

    def add(self, game: LoggedGame) -> None:
        self.rules[", ".join(rule_words(game.rules))] = None
        if len(self._seeds) <= _MOST_SEEDS:
            seed = game.match.get("seed") if game.match else None
            self._seeds[seed if isinstance(seed, int) else game.seed] = None
        if game.position is not None:
            self._add_position(game)

    @property
    def seeds(self) -> str:
        """A match's seed stands for those of its games."""
        listed = ", ".join(map(str, list(self._seeds)[:_MOST_SEEDS]))
        more = " and more" if len(self._seeds) > _MOST_SEEDS else ""
        return f"{'seed' if len(self._seeds) == 1 else 'seeds'} {listed}{more}"

    def _add_position(self, game: LoggedGame) -> None:
        self.from_positions += 1
        text = json.dumps(game.position)
        if text in self.boards:
            return
        if len(self.boards) == _MOST_POSITIONS:
            self.has_more_positions = True
        else:
            state = game_as_seen(game.start(), EVERYONE)
            self.boards[text] = click.unstyle(board(state, [""] * len(game.seats)))
