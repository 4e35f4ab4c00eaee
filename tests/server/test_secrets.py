"""HID-1, HID-2: what is hidden changes no message."""

import json
from itertools import count
from types import SimpleNamespace

import pytest
from support.hosting import SEED, SHORT, clients, hosting, in_loop

from pr_cli import Game, Rules
from pr_cli.server import jobs
from pr_cli.server.hosted_game import HostedGame
from pr_cli.server.messages import News, game_for_program
from pr_cli.server.page_messages import GameForPages
from pr_cli.server.record import Holder, Record, Settings


def twin_of(seed, players):
    """A seed with the same first row, and another stack."""
    first = Game(players, seed).position()
    positions = ((other, Game(players, other).position()) for other in count(seed + 1))
    return next(
        other
        for other, position in positions
        if position["face_up"] == first["face_up"] and position["stack"] != first["stack"]
    )


async def all_that_is_heard(folder, seed):
    """In a whole game in which no tile is turned up."""
    with hosting(folder, "open", "open", "--seed", seed, "--set", "supply.colonists=8") as host:
        async with clients() as connect:
            watchers = [await connect(host.link, client=kind) for kind in ("page", "bot")]
            players = [
                await connect(host.link, "Ann", client="page"),
                await connect(host.link, "Ben"),
            ]
            game = Game(2, seed, Rules(**SHORT))
            while not game.over:
                allowed = [move for move in game.legal if move not in ("role settler", "draw")]
                move = "role mayor" if "role mayor" in allowed else allowed[-1]
                await players[game.seat].do("ping")
                await players[game.seat].move(move)
                game.play(move)
            watchers.append(await connect(host.link, client="page"))
            for client in *watchers, *players:
                await client.do("ping")
    heard = json.dumps([client.heard for client in (*watchers, *players)])
    assert str(seed) not in heard
    for key in (
        host.link[-16:],
        players[0].last["table"]["table"]["series"],
        *(player.key for player in players),
    ):
        heard = heard.replace(key, "KEY", 1 if len(key) > 16 else -1)
    return heard


@in_loop
async def test_games_with_other_seeds_and_stacks_send_the_same_messages(tmp_path):
    one = await all_that_is_heard(tmp_path / "one", SEED)
    other = await all_that_is_heard(tmp_path / "other", twin_of(SEED, 2))
    assert one == other and '"winners"' in one


def messages_with(chips, seat):
    position = {"players": [{"vp": vp, "goods": {"corn": 2}} for vp in chips]}
    start = Game.from_position({**position, "supply": {"vp": 40}}, 1)
    game, heard = HostedGame(start, start), []
    record = Record(Rules(), tuple(Holder(name, "key") for name in "abc"), Settings())
    for move in "role captain", "auto":
        first, change = len(game.moves), game.play(game.now.seat, move)
        game = change.after
        for news in None, News(first, tuple(change.actions)):
            page = SimpleNamespace(seat=seat, drawn=None)
            heard.append(GameForPages(game, record, [0, 1, 2], news).message_for(page))
            heard.append(game_for_program(game, seat, news))
    return heard


@pytest.mark.parametrize(("seat", "is_same"), [(0, True), (None, True), (1, False)])
def test_chips_are_sent_to_their_owner_alone(seat, is_same):
    assert (messages_with((3, 5, 9), seat) == messages_with((3, 12, 2), seat)) == is_same


def test_a_hosted_bots_moves_owe_nothing_to_the_seed():
    position = Game(3, SEED).view(0).position()
    for bot in "random", "easy":
        games = [Game.from_position(position, seed) for seed in range(8)]
        assert len({tuple(jobs.bots_reply(bot, game)) for game in games}) == 1
