"""Reading a position's supply and its plantation tiles.

A figure that is missing is what the rest of the position leaves over. A stated one may be smaller,
which takes the remainder out of the game, but not larger.
"""

from collections import Counter

from pr_cli.api.position.players import MAX_AMOUNT
from pr_cli.core.bits import contains, ids_in
from pr_cli.core.buildings import PLACE_NAMES
from pr_cli.core.components import FOREST, GOOD_NAMES, NOBLES, NONE, OUT_OF_CHIPS, QUARRY
from pr_cli.core.state import State
from pr_cli.core.tiles import shuffled
from pr_cli.util.fields import Field

_SUPPLY_KEYS = ("colonists", "nobles", "vp", "quarries", "goods", "buildings")
_NOT_STATED = Field(None)


def _left_over(what: str, in_game: int, in_use: int) -> int:
    """Return `in_game` less `in_use`, or raise a ValueError about `what` if that is negative."""
    if in_use > in_game:
        raise ValueError(f"{what}: the position uses {in_use}, but the game has {in_game}")
    return in_game - in_use


def _figure(field: Field, left: int) -> int:
    """Return the number in `field`, or `left` if the field is missing.

    `left` is what the rest of the position leaves over, and a larger number is refused.
    """
    stated = field.integer(0, MAX_AMOUNT, left)
    if stated > left:
        field.refuse(f"{stated} is more than the {left} that the rest of the position leaves")
    return stated


def _read_workers(state: State, fields: dict[str, Field], supply: dict[str, Field]) -> None:
    """Read the colonists and nobles that are on the colonist ship and in the supply."""
    ruleset = state.ruleset
    nobles = sum(player.nobles for player in state.players)
    left = _left_over("nobles", NOBLES if ruleset.nobles else 0, nobles)
    state.noble_ship = fields["noble_ship"].integer(0, min(1, left), min(1, left))
    state.nobles = _figure(supply["nobles"], left - state.noble_ship)

    first_load = ruleset.players - ruleset.nobles  # A noble replaces one colonist (X2-3).
    colonists = sum(player.workers for player in state.players) - nobles
    left = _left_over("colonists", ruleset.colonists + first_load, colonists)
    on_ship = fields["colonist_ship"]
    state.colonist_ship = _figure(on_ship, left) if on_ship.given else min(first_load, left)
    state.colonists = _figure(supply["colonists"], left - state.colonist_ship)


def _read_chips(state: State, field: Field) -> None:
    """Read the supply's chips from `field`. An empty supply triggers the end of the game."""
    in_game = state.ruleset.chips
    left = max(0, in_game - sum(player.chips for player in state.players))
    # Chips credited beyond the supply (RND-4) may have been paid back into it since (X1-5).
    if field.given and contains(state.endings, OUT_OF_CHIPS):
        left = in_game
    state.chips = _figure(field, left)
    if state.chips == 0:
        state.trigger(OUT_OF_CHIPS)


def read_supplies(state: State, fields: dict[str, Field]) -> None:
    """Read the colonist ship and the supply from the position's `fields` into `state`."""
    setup = state.ruleset.setup
    supply = fields["supply"].record(_SUPPLY_KEYS)
    _read_workers(state, fields, supply)
    _read_chips(state, supply["vp"])

    quarries = sum(player.tiles[QUARRY] for player in state.players)
    state.quarries = _figure(supply["quarries"], _left_over("quarries", setup.quarries, quarries))

    stated = supply["goods"].entries(GOOD_NAMES, "good")
    for good, name in enumerate(GOOD_NAMES):
        held = sum(player.goods[good] for player in state.players)
        in_use = held + state.aboard[good] + state.trading_house[good]
        left = _left_over(f"barrels of {name}", setup.barrels[good], in_use)
        state.goods[good] = _figure(stated.get(good, _NOT_STATED), left)

    stated = supply["buildings"].entries(PLACE_NAMES, "building")
    for building, entry in stated.items():
        if not contains(state.in_play, building):
            entry.refuse("this building is not in play under these rules")
    for building in ids_in(state.in_play):
        owners = sum(player.owns(building) for player in state.players)
        copies = state.ruleset.copies[building]
        left = _left_over(f"copies of {PLACE_NAMES[building]}", copies, owners)
        state.set_copies_left(building, _figure(stated.get(building, _NOT_STATED), left))


def _counts(tiles: list[int]) -> list[int]:
    """Return how many of `tiles` there are of each good."""
    counter = Counter(tiles)
    return [counter[good] for good in range(len(GOOD_NAMES))]


def _stated_stack(state: State, fields: dict[str, Field]) -> list[int]:
    """Return the stack, top first, as `stack` lists it or shuffled from the counts in `unseen`."""
    if not fields["unseen"].given:
        return fields["stack"].ids(GOOD_NAMES, "plantation")
    if fields["stack"].given:
        fields["unseen"].refuse("give either stack or unseen, not both")
    counts = _counts([])
    for good, entry in fields["unseen"].entries(GOOD_NAMES, "plantation").items():
        counts[good] = entry.integer(0, state.ruleset.setup.plantations[good], 0)
    return shuffled(state, counts)


def read_tiles(state: State, fields: dict[str, Field]) -> None:
    """Read the face-up row, the stack and the discards from the position's `fields` into `state`.

    A missing row or stack is dealt from the tiles that the position does not mention.
    """
    setup = state.ruleset.setup
    row = fields["face_up"].ids(GOOD_NAMES, "plantation")
    if len(row) > setup.row:
        fields["face_up"].refuse(f"{len(row)} tiles, but the row has {setup.row}")
    discards = fields["discard"].ids(GOOD_NAMES, "plantation")
    stack = _stated_stack(state, fields)

    left = _counts(row + discards + stack + ([state.drawn] if state.drawn != NONE else []))
    for good, name in enumerate(GOOD_NAMES):
        in_use = left[good] + sum(player.tiles[good] for player in state.players)
        left[good] = _left_over(f"{name} plantations", setup.plantations[good], in_use)
    # A forest is a plantation turned over (X1-2), so each one uses up a tile of some kind.
    forests = sum(player.tiles[FOREST] for player in state.players)
    _left_over("plantations left to be forests", sum(left), forests)
    spare = shuffled(state, left)[forests:]

    if not fields["face_up"].given:
        row, spare = spare[: setup.row], spare[setup.row :]
    if not fields["stack"].given and not fields["unseen"].given:
        stack = spare
    for good in range(len(GOOD_NAMES)):
        state.face_up[good], state.discards[good] = row.count(good), discards.count(good)
    state.set_stack(stack[::-1])
