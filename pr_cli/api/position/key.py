"""`Game.key`: a position packed into a few bytes.

A key has to hold all that writer.py writes, except the order of the stack. It is only ever
compared, and never read back.
"""

from typing import Final

from librt.strings import BytesWriter
from librt.vecs import vec
from mypy_extensions import i64

from pr_cli.api.position.writer import is_in_phase
from pr_cli.core.bits import first, rest
from pr_cli.core.player import Player
from pr_cli.core.state import GAME_OVER, State
from pr_cli.core.tiles import stack_counts

_CONTINUATION_BIT: Final[i64] = 128


def _number(key: BytesWriter, number: i64) -> None:
    """Append `number`, which is not negative, to `key` at seven bits a byte.

    The top bit of a byte says that another follows. So a small number is short, and two different
    lists of numbers never give the same bytes.
    """
    while number >= _CONTINUATION_BIT:
        key.append(number & (_CONTINUATION_BIT - 1) | _CONTINUATION_BIT)
        number >>= 7
    key.append(number)


def _numbers(key: BytesWriter, numbers: vec[i64]) -> None:
    for number in numbers:
        _number(key, number)


def _id(key: BytesWriter, id_or_none: i64) -> None:
    """Append an id, or NONE, which is -1, to `key`."""
    _number(key, id_or_none + 1)


def _text(key: BytesWriter, text: str) -> None:
    """Append `text` to `key`, followed by a zero byte that marks its end."""
    key.write(text.encode())
    key.append(0)


def key_of(state: State) -> bytes:
    """Return bytes that identify the position of `state`, apart from the order of its stack."""
    key = BytesWriter()
    _write_rules(key, state)
    _write_round(key, state)
    _write_board(key, state)
    for player in state.players:
        _write_player(key, player)
    _number(key, state.step is GAME_OVER)
    if is_in_phase(state):
        _write_phase(key, state)
    return key.getvalue()


def _write_rules(key: BytesWriter, state: State) -> None:
    ruleset = state.ruleset
    _number(key, ruleset.players)
    _number(key, ruleset.format.number)
    _number(key, ruleset.nobles)
    _number(key, ruleset.balanced)
    _number(key, ruleset.open_scores)
    _text(key, repr(ruleset.house) if ruleset.house else "")
    _number(key, state.in_play)


def _write_round(key: BytesWriter, state: State) -> None:
    _number(key, state.round)
    _number(key, state.governor)
    _number(key, state.endings)
    _numbers(key, state.role_doubloons)
    _number(key, state.taken_count)
    for pick in range(state.taken_count):
        _number(key, state.taken[pick])


def _write_board(key: BytesWriter, state: State) -> None:
    _numbers(key, state.face_up)
    _numbers(key, stack_counts(state))
    _numbers(key, state.discards)
    for good in state.ship_good:
        _id(key, good)
    _numbers(key, state.aboard)
    _numbers(key, state.trading_house)
    _number(key, state.colonist_ship)
    _number(key, state.noble_ship)
    _number(key, state.colonists)
    _number(key, state.nobles)
    _number(key, state.chips)
    _number(key, state.quarries)
    _numbers(key, state.goods)
    buildings = state.in_play
    while buildings:
        _number(key, state.copies_left(first(buildings)))
        buildings = rest(buildings)


def _write_player(key: BytesWriter, player: Player) -> None:
    _number(key, player.doubloons)
    _number(key, player.chips)
    _numbers(key, player.goods)
    _numbers(key, player.tiles)
    _number(key, player.city)
    _number(key, player.off)
    _number(key, player.used)
    _number(key, player.library_spent)
    _number(key, player.mayor_is_off)
    _write_workers(key, player)


def _write_workers(key: BytesWriter, player: Player) -> None:
    places = player.occupied
    _number(key, places)
    while places:
        _number(key, player.workers_on(first(places)))
        _number(key, player.nobles_on(first(places)))
        places = rest(places)


def _write_phase(key: BytesWriter, state: State) -> None:
    _id(key, state.role)
    _number(key, state.chooser)
    _number(key, state.seat)
    _text(key, state.step.name)
    _text(key, state.resume.name)
    _id(key, state.drawn)
    _id(key, state.buying)
    _number(key, state.owed)
    _number(key, state.paid_with)
    _number(key, state.kinds)
    _numbers(key, state.saved)
    _numbers(key, state.produced)
    _number(key, state.small_wharf_load)
    _number(key, state.first_turns)
    _number(key, state.chooser_has_loaded)
    _number(key, state.idle_turns)
    if state.stood:
        _write_workers(key, state.stood)
