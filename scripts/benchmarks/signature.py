"""One checksum over seeded games. A refactoring or a speed-up must leave it as it is."""

import hashlib
import json

from pr_cli import Game, Rules
from pr_cli.api.rules import in_format
from pr_cli.core.formats import NEWEST_FORMAT

BASE = [Rules(), Rules(balanced=True)]
EXPANSIONS = [Rules("draft"), Rules("random"), Rules(nobles=True), Rules("random", nobles=True)]


def signature(modes: list[Rules], format: int = NEWEST_FORMAT, seeds: int = 3) -> str:
    """Of each decision's legal moves and each result, with moves picked by the hash so far."""
    digest = hashlib.sha256()
    for rules in modes:
        for players in range(2, 6):
            for seed in range(seeds):
                game = Game(players, seed, in_format(rules, format))
                while not game.over:
                    legal = game.legal
                    digest.update(json.dumps([game.seat, legal]).encode())
                    game.play(legal[digest.digest()[0] % len(legal)])
                digest.update(json.dumps([game.scores, game.winners, game.end]).encode())
    return digest.hexdigest()[:12]
