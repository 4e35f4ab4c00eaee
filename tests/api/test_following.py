"""A follower sees what a view of the real game does, and is told no secret (HID-1)."""

import marshal
from random import Random

import pytest
from support.seating import MODES

from pr_cli import Game, Rules
from pr_cli.api.following import Feed, Follower
from pr_cli.api.game import shown_state
from pr_cli.api.position.writer import write_position
from pr_cli.api.seeds import bot_seed
from pr_cli.table.table import Table

RULES = MODES | {"drawing": Rules("hacienda,forest-house,library,guesthouse", nobles=True)}


def seen(view):
    sample = view.sample(1)
    sample.playout(rounds=1)
    return view.position(), view.legal, view.switches, view.history, sample.position()


def followed(table, seat, follower=None):
    feed, follower = Feed(table.game), follower or Follower()
    follower.begin(feed.opening, seat, bot_seed(table.game.seed, seat))
    return feed, follower


@pytest.mark.parametrize("players", [2, 3, 5])
@pytest.mark.parametrize("rules", RULES.values(), ids=RULES)
def test_every_view_is_that_of_the_real_game(players, rules):
    """One follower takes up game after game, some in the middle, and runs ahead at times."""
    rng, follower = Random(players), Follower()
    for seed, late_by in [(1, 0), (2, 0), (3, rng.randrange(200))]:
        table, feed, kept, is_ahead = Table(Game(players, seed, rules)), None, [], False
        for move in range(400 if seed > 1 else 20):
            game = table.game
            if game.over:
                break
            reply = rng.choice(
                game.switches if game.switches and rng.random() < 0.1 else game.legal
            )
            if move == late_by:
                feed, _ = followed(table, 1, follower)
            assert game.seat == 1 or not is_ahead
            if feed and game.seat == 1:
                if not is_ahead:
                    follower.follow(feed.news())
                kept.append((view := follower.view(None), seen(table.view(1))))
                assert seen(view) == kept[-1][1]
                is_ahead = rng.random() < 0.8 and follower.play_ahead(reply)
            table.play(game.seat, reply)
        assert [seen(view) for view, _ in kept[::9]] == [real for _, real in kept[::9]]


def test_nothing_that_is_sent_depends_on_the_stack_or_the_seed():
    position = Game(4, 1).position()
    twin = position | {"stack": position["stack"][::-1]}
    tables = [Table(Game.from_position(data, seed)) for seed, data in enumerate([position, twin])]
    first, second = (marshal.dumps(Feed(table.game).opening, 2) for table in tables)
    assert first == second
    view = followed(tables[0], 0)[1].view(None)
    assert write_position(shown_state(view), True)["stack"] != position["stack"]
