"""The observation is held against docs/environment.md, read as a user would, and the view."""

import hashlib
import random
import re
from collections import Counter

import numpy as np
import pytest
from support.docs import page

from pr_cli import Game, Rules
from pr_cli.env import ACTIONS, encode

PAGE = page("environment")
TABLE, SEAT = (
    {
        name: slice(int(offset), int(offset) + int(length))
        for offset, length, name in re.findall(r"^\| (\d+) \| (\d+) \| `(\w+)`", section, re.M)
    }
    for section in PAGE.partition("### The table")[2].split("### A seat")
)
TABLE_SIZE, SEAT_SIZE = (max(field.stop for field in block.values()) for block in (TABLE, SEAT))
GOODS, TILES, ROLES, DECISIONS, BUILDINGS = (
    re.search(rf"^\| {name} \| (.*) \|$", PAGE, re.M)[1].split(", ")
    for name in ("goods", "tiles", "roles", "decisions", "buildings")
)
PLACES = [*TILES, *BUILDINGS, "san-juan"]
EXPANSIONS = "black-market,forest-house,guesthouse,small-wharf,library,storehouse"


def by(order, items):
    counts = Counter(items)
    return [counts[name] for name in order]


def table_fields(seen, decision):
    phase, supply = seen.get("phase", {}), seen["supply"]
    ships = [*seen["ships"], {"size": 0, "good": None, "load": 0}][:3]
    loading = ("first_turns", "chooser_has_loaded", "idle_turns", "small_wharf_load")
    return {
        "rules": [seen["rules"][flag] for flag in ("nobles", "balanced", "open_scores")],
        "round": [seen["round"]],
        "ending": by(["colonists", "vp", "city", "round-limit"], seen["ending"]),
        "decision": by(DECISIONS, [decision]),
        "role": by(ROLES, [phase.get("role")]),
        "free_roles": by(ROLES, seen["roles"].keys() - set(seen["taken"])),
        "role_doubloons": by(ROLES, seen["roles"]),
        **{key: by(GOODS, seen[key]) for key in ("face_up", "unseen", "discard", "trading_house")},
        "ship_sizes": [ship["size"] for ship in ships],
        "ship_loads": [n for ship in ships for n in by(GOODS, {ship["good"]: ship["load"]})],
        "arriving": [seen["colonist_ship"], seen["noble_ship"]],
        "supply": [supply[key] for key in ("colonists", "nobles", "vp", "quarries")],
        "supply_goods": by(GOODS, supply["goods"]),
        "in_play": by(BUILDINGS, list(supply["buildings"])),
        "copies_left": by(BUILDINGS, supply["buildings"]),
        "drawn": by(GOODS, [phase.get("drawn")]),
        "buying": by(BUILDINGS, [phase.get("buying")]),
        "owed": [phase.get("owed", 0)],
        "paid_with": by(["vp", "barrel", "colonist"], phase.get("paid_with")),
        "kinds": by(GOODS, phase.get("kinds")),
        "saved": by(GOODS, phase.get("saved")),
        "loading": [phase.get(key, 0) for key in loading],
    }


def seat_fields(seen, seat, deciding):
    player, phase = seen["players"][seat], seen.get("phase")
    return {
        "seated": [1],
        "governor": [seen["governor"] == seat],
        "chooser": [bool(phase) and phase["chooser"] == seat],
        "deciding": [deciding == seat],
        "doubloons": [player["doubloons"]],
        "vp_known": [player["vp"] is not None],
        "vp": [player["vp"] or 0],
        "library_spent": [seat in seen["library_spent"]],
        "used": by(
            ["hacienda", "wharf", "small-wharf", "land-office"], phase and phase["used"][seat]
        ),
        "goods": by(GOODS, player["goods"]),
        "island": by(TILES, player["island"]),
        "city": by(BUILDINGS, player["city"]),
        "workers": by(PLACES, Counter(player["colonists"]) + Counter(player["nobles"])),
        "nobles": by(PLACES, player["nobles"]),
    }


def split(cells, block):
    return {name: cells[field] for name, field in block.items()}


def moments(game, rng):
    """The first of each kind of decision in a random game, a few others, and the end."""
    met = Counter()
    while not game.over:
        kind = (game.decision, *game.position().get("phase", ()))
        met[kind] += 1
        if met[kind] == 1 or rng.random() < 0.03:
            yield game
        game.play(rng.choice(game.legal))
    yield game


def test_the_documented_layout_gives_the_view_in_every_mode():
    modes = [Rules(), Rules("draft", nobles=True), Rules(balanced=True, open_scores=True)]
    modes += [Rules(EXPANSIONS, nobles=True)] * 2
    games = [Game(2 + seed % 4, seed, modes[seed % 5]) for seed in range(10)]
    city = ["library", "hacienda", "small-wharf"]
    rich = {"city": city, "colonists": dict.fromkeys(city, 1), "goods": {"corn": 4}}
    rules = {"buildings": city}
    games += [Game.from_position({"rules": rules, "players": [rich, {}]}, seed=1)]
    rng, ever_set = random.Random(1), set()
    for game in (moment for start in games for moment in moments(start, rng)):
        viewer, deciding = rng.randrange(game.players), None if game.over else game.seat
        seen, cells = game.view(viewer).position(), encode(game.view(viewer)).tolist()
        table = table_fields(seen, game.decision)
        assert split(cells, TABLE) == table
        del cells[:TABLE_SIZE]
        for turn in range(game.players):
            seat = seat_fields(seen, (viewer + turn) % game.players, deciding)
            assert split(cells, SEAT) == seat
            del cells[:SEAT_SIZE]
            ever_set |= {name for name, values in (table | seat).items() if any(values)}
        assert cells == [0] * (5 - game.players) * SEAT_SIZE
    assert ever_set == {*TABLE, *SEAT}


def test_hidden_things_change_nothing():
    def observed(stack, chips, open_scores=False):
        position = {
            "rules": {"open_scores": open_scores},
            "stack": stack,
            "players": [{"vp": 3}, *[{"vp": vp} for vp in chips]],
        }
        position["face_up"] = ["sugar"] * 4
        return encode(Game.from_position(position, seed=len(stack[0])).view(0))

    assert np.array_equal(
        observed(["corn", "coffee"], [9, 1]), observed(["coffee", "corn"], [2, 8])
    )
    assert not np.array_equal(observed(["corn"], [9, 1], True), observed(["corn"], [2, 8], True))


@pytest.mark.parametrize("amount", [255, 256, 100_000])
def test_a_larger_amount_reads_as_255(amount):
    position = {"roles": {"settler": amount}, "players": [{"doubloons": amount, "vp": amount}, {}]}
    cells = encode(Game.from_position(position).view(0)).tolist()
    own = split(cells[TABLE_SIZE:], SEAT)
    assert (own["doubloons"], own["vp"], cells[TABLE["role_doubloons"]][0]) == ([255], [255], 255)


def test_the_numbers_that_trained_policies_depend_on_stay():
    frozen = repr((ACTIONS, TABLE, SEAT, PLACES, ROLES, DECISIONS))
    assert (len(ACTIONS), ACTIONS[0], ACTIONS[-1]) == (478, "role settler", "pass")
    assert hashlib.sha256(frozen.encode()).hexdigest()[:16] == "f8b057708c55f398"
