"""Games among the shipped bots, played straight on a `Game`."""

import random

from pr_cli import Game, load_bot
from pr_cli.api.game import game_as_seen
from pr_cli.core.visibility import EVERYONE


def play(seats, seed, rules=None):
    """The finished game."""
    game = Game(len(seats), seed, rules)
    bots = [load_bot(seat) for seat in seats]
    while not game.over:
        game.play(bots[game.seat].choose(game.view(game.seat)))
    return game


def against_three(bot, others, games, rules=None):
    """Pairs of the bot's seat and a finished game, each deal through every seat."""
    for number in range(games):
        seed, seat = divmod(number, 4)
        yield seat, play([bot if each == seat else others for each in range(4)], seed, rules)


def win_rate(results):
    shares = [(seat in game.winners) / len(game.winners) for seat, game in results]
    return sum(shares) / len(shares)


def random_decisions(players, seed, rules=None, every=1):
    """A random game at every so-manieth decision."""
    game, rng = Game(players, seed, rules), random.Random(seed)
    while not game.over:
        if rng.randrange(every) == 0:
            yield game
        game.play(rng.choice(game.legal))


def random_states(*arguments, **options):
    return (game_as_seen(game, EVERYONE) for game in random_decisions(*arguments, **options))
