"""What holds at every decision of every game: shared by the property tests and the soak run."""

import json
import pickle
from collections import Counter
from itertools import product
from random import Random

import attrs
from support.printed import BUILDINGS, SETUPS, copies
from support.scenario import GOODS

from pr_cli import Game, IllegalMove, Rules
from pr_cli.api.game import record, start_game, wants_tile
from pr_cli.api.notation import CODES, MOVES
from pr_cli.api.position.writer import listed
from pr_cli.api.rules import in_format
from pr_cli.core.flow import mayor_switch
from pr_cli.core.settler import RENEW_ROW
from pr_cli.core.visibility import EVERYONE
from pr_cli.table.table import Table

MODES = [
    (players, in_format(Rules(buildings, nobles, balanced), format))
    for format, players, buildings, nobles, balanced in product(
        (1, 2), SETUPS, ("base", "draft", "random"), (False, True), (False, True)
    )
]


def random_house(players, rules, rng):
    """The rules with some figures changed, as often to a limit of their range as not."""
    ranges = {"supply.vp": (1, 250), "supply.colonists": (0, 150)}
    for name in BUILDINGS:
        ranges |= {f"cost.{name}": (0, 30), f"vp.{name}": (0, 30), f"copies.{name}": (0, 5)}
    for seat in range(1, players + 1):
        ranges |= {f"doubloons.P{seat}": (0, 100), f"bid.P{seat}": (0, 50)}
    share, house = rng.choice([0.05, 0.3, 1]), {}
    for key, (low, high) in ranges.items():
        if rng.random() < (0.5 if key.startswith("supply") else share):
            steps = 4 if key.startswith("bid") else 1
            between = rng.randint(low * steps, high * steps) / steps
            house[key] = rng.choice([low, high, between, between])
    return attrs.evolve(rules, house=house)


def new_game(players, rules, seed, rich=False, told=False):
    """A recorded game. Random players build little, unless they start `rich`."""
    game = start_game(players, seed, rules, None, told)
    if rich:
        position = game.position()
        for player in position["players"]:
            player["doubloons"] = 30
        game = start_game(players, seed, rules, position, told)
    record(game)
    return game


def every_switch(game):
    """With the mayor's, which a game does not list (OFF-5)."""
    code = mayor_switch(game._state)
    return [*game.switches, *([MOVES[code]] if code in MOVES else [])]


def wander(game, rng):
    """Play to the end, yielding at each decision. Now and then a building is switched."""
    while not game.over:
        yield
        if (switches := every_switch(game)) and rng.random() < 0.05:
            game.play(rng.choice(switches))
        else:
            game.play(rng.choice(game.legal))


def census(position):
    """Every limited component of a position, wherever it lies."""
    supply = position["supply"]
    found = Counter(supply["buildings"])
    found.update(supply["goods"])
    found.update(position["trading_house"])
    found["colonists"] = supply["colonists"] + position["colonist_ship"]
    found["nobles"] = supply["nobles"] + position["noble_ship"]
    found["chips"] = supply["vp"]
    found["quarries"] = supply["quarries"]
    found["plantations"] = sum(len(position[key]) for key in ("face_up", "stack", "discard"))
    found["plantations"] += "drawn" in position.get("phase", ())
    for ship in position["ships"]:
        found[ship["good"]] += ship["load"]
    for player in position["players"]:
        found.update(player["goods"])
        found.update(player["city"])
        found["colonists"] += sum(player["colonists"].values())
        found["nobles"] += sum(player["nobles"].values())
        found["chips"] += player["vp"]
        for tile, count in player["island"].items():
            found["quarries" if tile == "quarry" else "plantations"] += count
    return found


def _box(position):
    """The components that the game began with."""
    players, nobles = len(position["players"]), position["rules"]["nobles"]
    setup, house = SETUPS[players], position["rules"].get("house", {})
    in_play = position["supply"]["buildings"]
    box = Counter({name: house.get(f"copies.{name}", copies(name, players)) for name in in_play})
    box.update(dict(zip(GOODS, setup.goods, strict=True)))
    box["colonists"] = house.get("supply.colonists", setup.colonists) + players
    box["colonists"] -= nobles and position["format"] == 1
    box["nobles"] = 20 * nobles
    box["chips"] = house.get("supply.vp", setup.chips)
    box["quarries"] = setup.quarries
    box["plantations"] = sum(setup.plantations)
    return box


def check_components(position, forests_discarded=0):
    """Nothing is created or lost, but for chips beyond the supply and discarded forests."""
    found, box = census(position), _box(position)
    found["plantations"] += forests_discarded
    if "vp" in position["ending"]:
        found["chips"] = min(found["chips"], box["chips"])
    assert found == box, f"created {found - box}, lost {box - found}"


def check_limits(position):
    """No count is negative, and all fits where it lies."""
    supply = position["supply"]
    counts = [supply[key] for key in ("colonists", "nobles", "vp", "quarries")]
    counts += [*supply["goods"].values(), *supply["buildings"].values(), position["colonist_ship"]]
    assert len(position["trading_house"]) <= 4
    assert all(ship["load"] <= ship["size"] for ship in position["ships"])
    for player in position["players"]:
        counts += [player["doubloons"], player["vp"], *player["goods"].values()]
        assert sum(player["island"].values()) <= 12
        assert sum(BUILDINGS[name].spaces for name in player["city"]) <= 12
        room = {name: BUILDINGS[name].circles for name in player["city"]}
        room |= {**player["island"], "forest": 0}
        for place, workers in (Counter(player["colonists"]) + Counter(player["nobles"])).items():
            assert place == "san-juan" or workers <= room.get(place, 0), f"{place} is overfull"
    assert min(counts) >= 0


def check_table(game):
    """For a game from `new_game`, whose history says how many forests have left it."""
    position = game.position()
    may_discard = position["rules"]["nobles"] and "forest-house" in position["supply"]["buildings"]
    history = game.view(0).history if may_discard else ()
    check_components(position, [event.move for event in history].count("discard forest"))
    check_limits(position)
    assert game.over == (not game.legal), "the game is stuck"
    assert game.end or not game.over


def check_moves(game):
    """Each legal move and switch is accepted. Any other is refused, and changes nothing."""
    before, legal, switches = game.position(), game.legal, every_switch(game)
    assert legal == sorted(set(legal), key=lambda move: (move == "pass", CODES[move]))
    for move in [*legal, *switches]:
        game.copy().play(move)
    for move in CODES.keys() - {*legal, *switches}:
        try:
            game.play(move)
        except IllegalMove as refusal:
            assert len(str(refusal).split()) > 2 and "None" not in str(refusal), (move, refusal)
        else:
            raise AssertionError(f"{move} was accepted")
    assert (game.position(), game.legal, every_switch(game)) == (before, legal, switches)


def _question(game):
    return game.over or game.seat, game.decision, game.legal, game.scores, game.position()


def check_round_trip(game):
    """The position gives the same game, which goes on in the same way."""
    position = json.loads(json.dumps(game.position()))
    twin = start_game(game.players, 0, game.rules, position, wants_tile(game))
    assert _question(twin) == _question(game)
    assert twin.switches == game.switches
    source = game.copy()
    source.playout(seed=1)
    twin.playout(seed=1)
    assert twin.position() == source.position()


def check_copies(game):
    """A copy and a pickle play out alike, and leave their source alone."""
    before = _question(game)
    twins = game.copy(), pickle.loads(pickle.dumps(game))
    for twin in twins:
        assert _question(twin) == before
        twin.playout()
    assert twins[0].position() == twins[1].position()
    assert _question(game) == before


def check_views(game):
    """A view is the position, less the order of the stack and the others' chips (HID-1, HID-2)."""
    for seat in range(game.players):
        public = game.position()
        stack = public.pop("stack")
        public["unseen"] = {good: stack.count(good) for good in GOODS}
        for other, player in enumerate(public["players"]):
            if other != seat and not (game.over or game.rules.open_scores):
                player["vp"] = None
        view = game.view(seat)
        assert view.position() == public
        assert [player.vp for player in view.players] == [p["vp"] for p in public["players"]]
        assert view.legal == (game.legal if seat == game.seat and not wants_tile(game) else [])


def check_telling(players, rules, seed):
    """A seeded game is the same game when its tiles are told to one of another seed."""
    table, rng = Table(Game(players, seed, rules), logged=False, with_events=True), Random(seed)
    game = table.game
    told = start_game(players, seed if rules.buildings == "random" else seed + 1, rules, None, True)
    tiles, read = game.position()["face_up"], 0
    while True:
        while tiles:  # The last of a stack come before those of the next.
            tile = next(tile for tile in tiles if f"reveal {tile}" in told.legal)
            told.play(f"reveal {tile}")
            tiles.remove(tile)
        assert (told.legal, told.scores) == (game.legal, game.scores)
        assert told.view(0).position() == game.view(0).position()
        if game.over:
            return
        move = rng.choice(game.legal)
        table.play(game.seat, move)
        told.play(move)
        for action in table.events(EVERYONE, read):
            read += 1
            if action.move == "draw":
                tiles.append([past.tile for past in game.view(0).history if past.tile][-1])
            elif action.before.step is RENEW_ROW:
                tiles += listed(action.after.face_up)


def check_everything(game):
    for check in (check_table, check_moves, check_round_trip, check_copies, check_views):
        check(game)
