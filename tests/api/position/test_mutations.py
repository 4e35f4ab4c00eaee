"""A damaged position is refused with a ValueError, or gives a sound game. Nothing else happens."""

import json
from functools import cache
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.invariants import MODES, census, check_limits, new_game, wander

from pr_cli import Game
from pr_cli.api.is_compiled import COMPILED

JUNK = [None, True, False, -1, 0, 1, 2, 3, 12, 99, 300, 2**63, 1.5, "", "corn", [], {}, [[]], [0]]


@cache
def positions():
    """Real positions as JSON, a few for each step that the games came to."""
    by_step = {}
    for seed, mode in enumerate(MODES[:: 1 if COMPILED else 5]):
        game, rng = new_game(*mode, seed, rich=True), Random(seed)
        for _ in wander(game, rng):
            if rng.random() < 0.05 or game.decision not in ("role", "mayor", "settler", "builder"):
                position = game.position()
                phase = position.get("phase", {})
                by_step.setdefault((phase.get("step"), phase.get("resume")), []).append(position)
        by_step.setdefault("over", []).append(game.position())
    return [json.dumps(Random(n).choice(found)) for found in by_step.values() for n in range(4)]


def slots(value):
    """Each container inside the value, with each of its keys."""
    if isinstance(value, dict | list):
        for key in list(value) if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from slots(value[key])


def mutate(position, rng):
    """Drop, spoil or nudge one value, or graft in a part of another position."""
    donor = json.loads(rng.choice(positions()))
    part = rng.choice([*position, "players", "phase", "phase", "phase", "phase"])
    if part not in position or rng.random() < 0.1:
        position[part] = donor.get(part)
    elif (
        part == "phase"
        and isinstance(position[part], dict)
        and part in donor
        and rng.random() < 0.4
    ):
        position[part].update([rng.choice(list(donor[part].items()))])
    else:
        holder, key = rng.choice([(position, part), *slots(position[part])])
        way = rng.random()
        if way < 0.3:
            del holder[key]
        elif way < 0.7 and isinstance(holder[key], int):
            holder[key] += rng.choice([-1, 1])
        else:
            holder[key] = json.loads(json.dumps(rng.choice(JUNK)))


def check_is_sound(game, rng):
    at_first = census(game.position())
    for moves, _ in zip(range(3), wander(game, rng), strict=False):
        position = game.position()
        twin = Game.from_position(position)
        assert (twin.position(), twin.legal) == (position, game.legal), f"after {moves} moves"
    game.playout()
    position = game.position()
    check_limits(position)
    assert Game.from_position(position).position() == position
    changed = (census(position) - at_first) + (at_first - census(position))
    # Chips may be paid beyond the supply, forests discarded, and more buildings drafted.
    assert changed.keys() <= {"chips", "plantations", *position["supply"]["buildings"]}


@pytest.mark.slow
@settings(max_examples=60 if COMPILED else 10, derandomize=True, database=None, deadline=None)
@given(st.integers(0, 2**32))
def test_a_mutated_position_is_refused_or_sound(seed):
    rng = Random(seed)
    for _ in range(25):
        position = json.loads(rng.choice(positions()))
        for _ in range(rng.randint(1, 3)):
            mutate(position, rng)
        try:
            game = Game.from_position(position, seed)
        except ValueError as refusal:
            assert str(refusal).isprintable()
        else:
            check_is_sound(game, rng)
