"""A hash of a logged game, by which a game that is in several logs is counted only once."""

from hashlib import blake2b

from pr_cli.logs.games import LoggedGame


def fingerprint(game: LoggedGame, names: tuple[str, ...]) -> int:
    """Return a hash of `game`'s start, moves and faults, and of its seats' `names`.

    Notes on moves and the messages of faults do not count.
    """
    moves = ";".join([logged.move for logged in game.moves])
    faults = [(fault.seat, fault.kind, fault.moves) for fault in game.faults]
    text = ascii((game.seed, game.rules, game.position, names, moves, faults))
    return int.from_bytes(blake2b(text.encode(), digest_size=8).digest())
