"""Logs and phases for tests, made with seeded random moves and no bots."""

import json
import random
import warnings
from pathlib import Path

from pr_cli import Game, Rules
from pr_cli.api.outcome import Forfeit, outcome_of
from pr_cli.core.visibility import EVERYONE
from pr_cli.logs import lines
from pr_cli.logs.games import LoggedSeat
from pr_cli.logs.reader import LogReader
from pr_cli.table.phases import PhaseCollector

# Between them, these bring every new building into play.
_SOME = "aqueduct,forest-house,black-market,storehouse,guesthouse,trading-post,church,small-wharf"
EVERYTHING = Rules(f"{_SOME},lighthouse,specialty-factory,library,union-hall,cloister,statue", True)


def random_log(players=3, seed=1, rules=None):
    """The lines of one whole game, and that game at its end."""
    return _played(["random"] * players, seed, rules)


def game_log(names, seed=1, rules=None, **options):
    """The text of a game's log. The options are those of `_played`."""
    return "".join(_played(names, seed, rules, **options)[0])


def _played(names, seed, rules, position=None, moves=(), note=None, fault=None, stop=None):
    """The lines of a game of the given moves and then random ones, and that game.

    Every move gets the note. `fault` is a seat, the moves before it fails, and the message. With
    `stop`, the log ends after that many moves.
    """
    game = Game.from_position(position, seed) if position else Game(len(names), seed, rules)
    log = [lines.game_line(game, [LoggedSeat(name, "random") for name in names], position)]
    rng, given, faults, made = random.Random(seed), iter(moves), [], 0
    while not game.over and made != stop:
        if fault and made == fault[1]:
            faults.append(Forfeit(fault[0], "error", fault[2], made))
            log.append(lines.fault_line(faults[0]))
        move = next(given, None) or rng.choice(game.legal)
        at = (game.round, game.seat, move)
        log.append(lines.noted_move_line(*at, note) if note else lines.move_line(*at))
        game.play(move)
        made += 1
    if game.over:
        log.append(lines.result_line(outcome_of(game, faults)))
    return log, game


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


def logged_games(path):
    """With all that the commands know of them, which is more than `read_log` gives."""
    return list(LogReader(path, warnings.warn))


def lines_of(path):
    return [json.loads(line) for line in Path(path).read_text().splitlines()]


def moves_in(path, seat=None):
    moves = [line for line in lines_of(path) if line["type"] == "move"]
    return [line["move"] for line in moves if seat in (None, line["seat"])]


def phases_at(table, viewer=EVERYONE):
    """Those that are over."""
    return list(filter(None, map(PhaseCollector().add, table.events(viewer))))
