"""Telling a copy of a game from a new one."""

from hashlib import blake2b

from pr_cli.logs.games import LoggedGame


def fingerprint(game: LoggedGame, names: tuple[str, ...]) -> int:
    """Equal for games that the same names played alike from the same start, whatever the notes."""
    moves = ";".join([logged.move for logged in game.moves])
    faults = [(fault.seat, fault.kind, fault.moves) for fault in game.faults]
    text = ascii((game.seed, game.rules, game.position, names, moves, faults))
    return int.from_bytes(blake2b(text.encode(), digest_size=8).digest())
