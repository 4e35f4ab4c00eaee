"""What is impossible is refused, with its place and its cause."""

import pytest
from support.scenario import ELEVEN_SPACES, player

from pr_cli import Game

NOBLES = {"rules": {"nobles": True}}
LAYING = {"role": "settler", "step": "lay-drawn-tile", "resume": "settle", "drawn": "corn"}
DRAFT = {"rules": {"buildings": "draft"}}


def nested(depth):
    value = []
    for _ in range(depth):
        value = [value]
    return value


def p1(**keys):
    return {"players": [keys, {}, {}]}


def everyone(**keys):
    return {"players": [keys] * 3}


def phase(**keys):
    return {"phase": keys}


def opened_by(building, owner=(), **keys):
    """A phase at a step that the first player's building has opened."""
    owner = player(building, **dict(owner))
    return {"rules": {"buildings": [building]}, "players": [owner, {}, {}], "phase": keys}


def paying_for(building, **owner):
    return opened_by("black-market", owner, role="builder", step="pay", owed=1, buying=building)


def ship(**keys):
    return {"ships": [keys]}


REFUSALS = [
    ({"format": 3, "moons": 1}, "format: 3 is newer than this release reads (2); upgrade pr-cli"),
    ({"Format": 3}, "format: 3 is newer"),
    ({"format": "1"}, "format: expected a whole number from 1 to 2, found '1'"),
    ({"govenor": 1}, "unknown key 'govenor'; did you mean 'governor'?"),
    ({"round": 1, "Round": 2}, "round is given twice"),
    ({3: 1}, "expected text, found 3"),
    ({"players": None}, "players: expected 2 to 5, found 0"),
    ({"players": [{}] * 6}, "players: expected 2 to 5, found 6"),
    ({"players": 4}, "players: expected a list, found 4"),
    ({"players": [{}, []]}, "players[1]: expected an object, found []"),
    ({"rules": {"noble": True}}, "rules: unknown key 'noble'; did you mean 'nobles'?"),
    ({"rules": {"nobles": 1}}, "rules.nobles: expected true or false, found 1"),
    ({"rules": {"buildings": ["villa"]}}, "rules.buildings: villa is in play only with nobles"),
    ({"round": 101}, "round: expected a whole number from 1 to 100, found 101"),
    ({"round": nested(100_000)}, "round: expected a whole number from 1 to 100, found "),
    ({"round": 10**5000}, "round: expected a whole number from 1 to 100, found "),
    ({"round": float("nan")}, "found nan"),
    ({"governor": 3}, "governor: expected a whole number from 0 to 2, found 3"),
    ({"ending": ["round-limit"]}, "ending: round-limit comes only in round 100"),
    ({"over": True}, "over: a game that is over has an ending and no phase"),
    ({"library_spent": [0]}, "library_spent[0]: a library is spent only in a game of two"),
    ({"roles": {"prospector": 1}}, "roles.prospector: 3 players do not use this role"),
    ({"taken": ["prospector"]}, "taken: 3 players have no prospector"),
    ({"taken": ["mayor", "mayor"]}, "taken: mayor is listed twice"),
    ({"taken": ["mayor", "trader", "captain", "settler"]}, "taken: 4 roles, but a round has 3"),
    (p1(doubloons=-1), "players[0].doubloons: expected a whole number from 0 to 1000000"),
    (p1(vp=2**63), "players[0].vp: expected a whole number"),
    (p1(vp=True), "found True"),
    (p1(vp=1.5), "found 1.5"),
    (p1(goods={"coffee": 12}), "players[0].goods.coffee: expected a whole number from 0 to 9"),
    (p1(goods={"\x1b[2J": 1}), r"players[0].goods: unknown good '\x1b[2J' (expected one of: corn"),
    (p1(island={"corn": 7, "sugar": 6}), "island: 13 tiles, but an island has 12 spaces"),
    (p1(city=["harbour"]), "city[0]: unknown building 'harbour'; did you mean 'harbor'?"),
    (p1(city=["corn"]), "city[0]: unknown building 'corn'"),
    (p1(city=["library"]), "city: library is not in play under these rules"),
    (p1(city=["harbor", "harbor"]), "city: harbor is listed twice"),
    (p1(city=[*ELEVEN_SPACES, "city-hall"]), "city: the buildings take more than the 12 spaces"),
    (p1(off=["harbor"]), "off: harbor is not in the player's city"),
    (p1(colonists={"harbor": 1}), "colonists.harbor: the player does not own harbor"),
    (p1(colonists={"corn": 1}), "colonists.corn: 1 on corn, which has room for 0"),
    (p1(**player("forest")), "colonists.forest: 1 on forest, which has room for 0"),
    (p1(**player("harbor", nobles={"harbor": 1})) | NOBLES, "2 on harbor, which has room for 1"),
    (p1(nobles={"san-juan": 1}), "there are no nobles unless rules.nobles is true"),
    (everyone(goods={"coffee": 4}), "barrels of coffee: the position uses 12, but the game has 9"),
    (everyone(city=["harbor"]), "copies of harbor: the position uses 3, but the game has 2"),
    (everyone(island={"quarry": 3}), "quarries: the position uses 9, but the game has 8"),
    (everyone(island={"coffee": 3}), "coffee plantations: the position uses 9, but the game has 8"),
    (everyone(colonists={"san-juan": 20}), "colonists: the position uses 60, but the game has 58"),
    (
        everyone(nobles={"san-juan": 7}) | NOBLES,
        "nobles: the position uses 21, but the game has 20",
    ),
    ({"players": [{"island": {"forest": 12}}] * 5}, "plantations left to be forests"),
    (
        {"supply": {"vp": 76}},
        "supply.vp: 76 is more than the 75 that the rest of the position leaves",
    ),
    ({"supply": {"colonists": 56}}, "supply.colonists: 56 is more than the 55"),
    ({"supply": {"buildings": {"library": 1}}}, "library: this building is not in play"),
    ({"noble_ship": 1}, "noble_ship: expected 0, found 1"),
    ({"face_up": ["corn"] * 5}, "face_up: 5 tiles, but the row has 4"),
    ({"stack": ["quarry"]}, "stack[0]: unknown plantation 'quarry'"),
    ({"stack": [], "unseen": {}}, "unseen: give either stack or unseen, not both"),
    ({"trading_house": ["corn"] * 5}, "trading_house: 5 barrels, but it holds 4"),
    (ship(size=7), "ships[0].size: this game has one ship of each of the sizes [4, 5, 6]"),
    (ship(size=4, good="corn", load=5), "ships[0].load: expected a whole number from 0 to 4"),
    (ship(size=4, load=1), "ships[0]: a ship has both a good and a load, or neither"),
    ({"ships": [{"size": n, "good": "corn", "load": 1} for n in (4, 5)]}, "two ships carry corn"),
    (
        phase(role="mayor") | {"taken": ["trader"]},
        "phase.role: mayor must be the last role in taken",
    ),
    (
        phase(role="mayor", chooser=1),
        "phase.chooser: governor, taken and role make seat 0 the chooser",
    ),
    (phase(role="mayor", used=[[]]), "phase.used: expected one list for each player"),
    (phase(role="builder", seat=1), "phase.seat: this needs a step"),
    (phase(role="mayor", step="load"), "phase.step: load is no step of this phase"),
    (phase(role="craftsman", step="extra", seat=1), "only the chooser, seat 0, acts at extra"),
    (phase(role="builder", step="buy", owed=1), "phase.owed: this does not belong to the step"),
    (phase(step="guests", resume="last-call"), "phase.resume: no ending has been triggered"),
    (paying_for("library"), "phase.buying: the player cannot buy this building"),
    (paying_for("city-hall", empty=ELEVEN_SPACES), "does not fit"),
    (paying_for("wharf") | {"supply": {"buildings": {"wharf": 0}}}, "no copy is left"),
    (
        opened_by("forest-house", {"island": {"indigo": 12}}, **LAYING),
        "phase.drawn: the player's island is full",
    ),
    (phase(role="trader", step="deal-in-land"), "phase.step: seat 0 has no land-office"),
    (DRAFT | phase(role="mayor"), "no role is taken while rules.buildings is still 'draft'"),
    (DRAFT | phase(drafted=["hospice", "guesthouse"]), "the board has no place for guesthouse"),
    (DRAFT | phase(drafted=["villa"]), "phase.drafted: villa is never drafted"),
]


@pytest.mark.parametrize(("keys", "message"), REFUSALS, ids=[row[1] for row in REFUSALS])
def test_a_refusal_names_the_place_and_the_cause(keys, message):
    with pytest.raises(ValueError) as caught:
        Game.from_position({"players": [{}, {}, {}], **keys})
    assert message in str(caught.value)
    assert str(caught.value).isprintable()


@pytest.mark.parametrize("data", [None, [], "position.json", 7])
def test_a_position_is_an_object(data):
    with pytest.raises(ValueError, match="expected a position, which is an object with a list of"):
        Game.from_position(data)
