"""`Move`, and the text of every move that there is.

The core knows a move only as a number, its *code*. `MOVES` maps each code to its `Move`, and
`CODES` maps the text back to the code.
"""

from collections.abc import Iterator
from typing import Any, NoReturn

from pr_cli.core import moves
from pr_cli.core.bits import ids_in
from pr_cli.core.buildings import BUILDINGS, PLACE_NAMES, SAN_JUAN
from pr_cli.core.components import FOREST, GOOD_NAMES, QUARRY, ROLE_NAMES, TILE_NAMES
from pr_cli.core.draft import DRAFTABLE
from pr_cli.core.player_counts import SETUPS
from pr_cli.util.spelling import canonical, quoted

SWITCHES = ("off", "on")  # the verbs that do not use up a decision


class IllegalMove(ValueError):  # noqa: N818 (the public name)
    """A move that cannot be made now. The message says why, and the game is as it was."""


class Move(str):
    """A move, such as "build harbor" or "ship corn 5": a `str` that also has its parts.

    `Move(text)` accepts any case and spacing, and `-`, `_` or a space between words. It raises
    IllegalMove if the text is no move of the game. A move is read-only, and has these attributes,
    which are None where they do not apply:

    - `verb`: the first word.
    - `role`: the role that is taken.
    - `good`: the kind of barrel, or of the plantation in a `plant` or `forest` move.
    - `tile`: the tile that is taken, discarded, staffed or paid from.
    - `building`: the building that is drafted, built, switched, staffed or paid from.
    - `size`: the size of the cargo ship.
    - `noble`: True if the move takes, places, moves or pays a noble, and otherwise False.
    """

    verb: str
    role: str | None = None
    good: str | None = None
    tile: str | None = None
    building: str | None = None
    size: int | None = None
    noble: bool = False

    def __new__(cls, text: str) -> "Move":
        """Return the move that `text` spells. Each move has only one instance."""
        move = parse(text) if isinstance(text, str) else None
        if move is None:
            raise IllegalMove(f"{quoted(text)} is not a move")
        return move

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError("a move is read-only")

    def __delattr__(self, name: str) -> NoReturn:
        raise AttributeError("a move is read-only")

    def __reduce__(self) -> tuple[Any, ...]:
        return Move, (str(self),)


def _move(text: str, **parts: object) -> Move:
    """Create the one instance of the move `text`, with `parts` as its attributes."""
    move = str.__new__(Move, text)
    vars(move).update(parts, verb=text.partition(" ")[0])
    return move


def _place_parts(place: int) -> dict[str, str]:
    """Return the attribute by which a move names `place`: `building`, `tile`, or none."""
    if place == SAN_JUAN:
        return {}
    return {"building" if place in BUILDINGS else "tile": PLACE_NAMES[place]}


def _every_move() -> Iterator[tuple[int, Move]]:
    """Yield the code and the `Move` of every move that any game can have."""
    yield moves.DRAW, _move("draw")
    yield moves.PASS, _move("pass")
    yield moves.PAY_CHIP, _move("pay vp")
    yield moves.TAKE_COLONIST, _move("take colonist")
    yield moves.TAKE_NOBLE, _move("take noble", noble=True)
    yield moves.PLANT + QUARRY, _move("plant quarry", tile="quarry")
    yield moves.OFF_MAYOR, _move("off mayor")
    yield moves.ON_MAYOR, _move("on mayor")
    for role, name in enumerate(ROLE_NAMES):
        yield moves.ROLE + role, _move(f"role {name}", role=name)
    for tile, name in enumerate(TILE_NAMES):
        if tile != QUARRY:
            yield moves.DISCARD + tile, _move(f"discard {name}", tile=name)
    yield from _moves_of_goods()
    yield from _moves_of_places()


def _moves_of_goods() -> Iterator[tuple[int, Move]]:
    verbs = {
        moves.PAY_BARREL: "pay",
        moves.EXTRA: "extra",
        moves.SELL: "sell",
        moves.POST: "post",
        moves.SUPPLY: "supply",
        moves.SHIP_WHARF: "wharf",
        moves.SHIP_SMALL_WHARF: "small-wharf",
        moves.STORE: "store",
        moves.SAVE: "save",
    }
    sizes = {size for setup in SETUPS.values() for size in setup.ships}
    for good, name in enumerate(GOOD_NAMES):
        yield moves.PLANT + good, _move(f"plant {name}", tile=name, good=name)
        yield moves.PLANT_FOREST + good, _move(f"forest {name}", tile=name, good=name)
        yield moves.REVEAL + good, _move(f"reveal {name}", tile=name, good=name)
        for verb, word in verbs.items():
            yield verb + good, _move(f"{word} {name}", good=name)
        for size in sizes:
            yield moves.ship_move(good, size), _move(f"ship {name} {size}", good=name, size=size)


def _moves_of_places() -> Iterator[tuple[int, Move]]:
    with_circles = [*range(FOREST), *(place for place, row in BUILDINGS.items() if row.circles)]
    for verb, words, places in (
        (moves.PLACE, "place", with_circles),
        (moves.PLACE_NOBLE, "place noble", with_circles),
        (moves.GUEST, "guest", with_circles),
        (moves.GUEST_NOBLE, "guest noble", with_circles),
        (moves.PAY_COLONIST, "pay colonist", [*with_circles, SAN_JUAN]),
        (moves.PAY_NOBLE, "pay noble", [*with_circles, SAN_JUAN]),
        (moves.DRAFT, "draft", ids_in(DRAFTABLE)),
        (moves.BUILD, "build", list(BUILDINGS)),
        (moves.OFF, "off", list(BUILDINGS)),
        (moves.ON, "on", list(BUILDINGS)),
    ):
        noble = words.endswith("noble")
        for place in places:
            text = f"{words} {PLACE_NAMES[place]}"
            yield verb + place, _move(text, noble=noble, **_place_parts(place))


MOVES: dict[int, Move] = dict(sorted(_every_move()))
assert max(MOVES) < moves.MOVE_LIMIT, "a verb's number is beyond MOVE_LIMIT in core/moves.py"
CODES: dict[str, int] = {move: code for code, move in MOVES.items()}
_BY_SPELLING = {move.replace(" ", "-"): move for move in MOVES.values()}


def target_text(move: str) -> str:
    """Return the words after the verb of `move`."""
    return move.partition(" ")[2]


def parse(text: str) -> Move | None:
    """Return the move that `text` spells, or None. Case, spacing, `-` and `_` do not matter."""
    return _BY_SPELLING.get(canonical(text))
