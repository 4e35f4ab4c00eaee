"""Logs and filmed games for tests, made with seeded random moves and no bots."""

import json
import random
from pathlib import Path

from pr_cli import Game, Rules
from pr_cli.chronicle import Chronicle
from pr_cli.game import record, state_of
from pr_cli.logs.games import LoggedSeat
from pr_cli.logs.lines import game_line, move_line, result_line
from pr_cli.outcome import outcome_of

# Between them, these bring every new building into play.
_SOME = "aqueduct,forest-house,black-market,storehouse,guesthouse,trading-post,church,small-wharf"
EVERYTHING = Rules(f"{_SOME},lighthouse,specialty-factory,library,union-hall,cloister,statue", True)


def random_log(players=3, seed=1, rules=None):
    """The lines of one whole game, and that game at its end."""
    game, rng = Game(players, seed, rules), random.Random(seed)
    lines = [game_line(game, [LoggedSeat("random", "random")] * players)]
    while not game.over:
        move = rng.choice(game.legal)
        lines.append(move_line(game.round, game.seat, move))
        game.play(move)
    return [*lines, result_line(outcome_of(game))], game


def changed(line, **keys):
    return json.dumps({**json.loads(line), **keys}) + "\n"


def saved(path, content):
    """Write text, lines, bytes or a position, and return the path."""
    if isinstance(content, dict):
        content = json.dumps(content)
    if not isinstance(content, bytes):
        content = "".join(content).encode()
    Path(path).write_bytes(content)
    return Path(path)


def lines_of(path):
    return [json.loads(line) for line in Path(path).read_text().splitlines()]


def moves_in(path, seat=None):
    moves = [line for line in lines_of(path) if line["type"] == "move"]
    return [line["move"] for line in moves if seat in (None, line["seat"])]


def filmed(game):
    return Chronicle(record(game, filming=True), state_of(game))
