"""The signature: a checksum over seeded games, which a refactoring or speed-up must not change."""

import hashlib
import json

from pr_cli import Game, Rules
from pr_cli.api.rules import in_format
from pr_cli.core.formats import NEWEST_FORMAT

BASE = [Rules(), Rules(balanced=True)]
EXPANSIONS = [Rules("draft"), Rules("random"), Rules(nobles=True), Rules("random", nobles=True)]


def signature(modes: list[Rules], format: int = NEWEST_FORMAT, seeds: int = 3) -> str:
    """Return a hash of all legal moves and results in a fixed set of games.

    There are `seeds` games for each player count and each of `modes`, in the log format `format`.
    The hash so far picks each move, so that no random generator but the game's own is involved.
    """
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
