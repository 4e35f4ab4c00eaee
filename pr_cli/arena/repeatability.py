"""Finding out whether a bot's moves depend on the games that it played before.

A bot's process plays game after game. If the bot keeps a global variable that it never resets, its
moves depend on which games that process happened to get, and so the results vary with `--jobs`.

To find that, we play a few games again, each with a freshly loaded bot, and compare the moves. A
difference proves little, since a bot that reads the time or an unseeded generator also plays
differently. So we then repeat both ways of playing the game: alone, and after earlier games. The
earlier games are the cause only if each way gives its own moves every time.
"""

import json
from collections.abc import Callable, Mapping, Sequence
from typing import Final, NamedTuple

GAMES_REPLAYED: Final = 4
# A bot that moves by chance gets through one repeat of both ways with a probability of at most 1/4,
# so it gets through all of them in less than one case in 4,000.
_REPEATS: Final = 6

_Moves = list[str]
# Loads the bot afresh, plays the games with these indexes in turn, and returns the last one's log.
PlayAfresh = Callable[[Sequence[int]], str]


class Difference(NamedTuple):
    """The first move at which two plays of the game with the index `game` differed.

    `number` counts the game's moves from 1. `alone` is the move of a freshly loaded bot, and
    `later` that of a bot that had played earlier games. `is_repeatable` says whether that was so
    every time, which shows that the earlier games are the cause.
    """

    game: int
    number: int
    alone: str
    later: str
    is_repeatable: bool


def find_difference(logs: Mapping[int, str], play_afresh: PlayAfresh) -> Difference | None:
    """Play the games of `logs` again, and return the first difference found, or None.

    One copy of the bot has played the games from index 0 on, in turn and with no fault. `logs` has
    the log's lines for some of them, by index.
    """
    for game in filter(None, logs):  # Game 0 was already played by a freshly loaded bot.
        alone, first_time = _moves_in(play_afresh([game])), _moves_in(logs[game])
        if alone != first_time:
            return _examined(game, alone, first_time, play_afresh)
    return None


def _moves_in(log: str) -> _Moves:
    """Return the moves in the lines `log` of one game, without notes. A fault counts as a move."""
    entries = [json.loads(line) for line in log.split("\n") if line]
    return [
        entry["move"] if entry["type"] == "move" else f"a fault ({entry['kind']})"
        for entry in entries
        if entry["type"] in ("move", "fault")
    ]


def _examined(game: int, alone: _Moves, first_time: _Moves, play_afresh: PlayAfresh) -> Difference:
    """Return how the moves of `game` differ between its play `alone` and after earlier games.

    `alone` has the moves of the game played by itself, and `first_time` its moves after all the
    earlier games. `play_afresh` is called to play those games again, to see if the change repeats.
    """
    # One earlier game is usually enough to change the moves, and is much quicker to repeat.
    sequence = range(game - 1, game + 1)
    later = _moves_in(play_afresh(sequence))
    if later == alone:
        sequence, later = range(game + 1), first_time
    is_repeatable = all(
        _moves_in(play_afresh(games)) == moves
        for games, moves in [([game], alone), (sequence, later)] * _REPEATS
    )
    index = next(index for index, move in enumerate(alone) if move != later[index])
    return Difference(game, index + 1, alone[index], later[index], is_repeatable)
