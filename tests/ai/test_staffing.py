"""How the champion and the levels place workers where the network's ratings cannot help."""

import pytest
from librt.vecs import vec
from mypy_extensions import i64
from support.bot_games import random_states

from pr_cli import Game, Rules, load_bot
from pr_cli.ai.fixed_point import CERTAIN
from pr_cli.ai.staffing import Jobs
from pr_cli.ai.tree import ROOT
from pr_cli.api.game import game_as_seen
from pr_cli.api.is_compiled import COMPILED
from pr_cli.api.notation import MOVES
from pr_cli.coach import advice
from pr_cli.core import mayor
from pr_cli.core.visibility import EVERYONE

STOOD = {"corn": 2, "indigo": 1, "small-indigo-plant": 1, "coffee": 1, "coffee-roaster": 1}
CITY = ["small-indigo-plant", "indigo-plant", "coffee-roaster", "construction-hut", "hacienda"]
PLAYER = {
    "island": {"corn": 2, "indigo": 2, "coffee": 2},
    "city": [*CITY, "hospice", "office", "harbor"],
    "colonists": STOOD,
}
LAST_ROLE = {"ending": ["vp"], "taken": ["settler", "builder"]}


def after_the_mayor(position, bot):
    game, chooser = Game.from_position(position, 0), load_bot(bot)
    game.play("role mayor")
    while not game.over:
        game.play(chooser.choose(game.view(game.seat)))
    return game.position()["players"]


def includes(now, before):
    return all(now.get(place, 0) >= count for place, count in before.items())


@pytest.mark.parametrize("bot", ["champion", "medium"])
@pytest.mark.parametrize("large", [[], ["fortress"]])
@pytest.mark.parametrize(
    "end", [LAST_ROLE, {"taken": LAST_ROLE["taken"], "supply": {"colonists": 2}}]
)
def test_in_the_last_phase_no_seat_moves_a_worker_without_a_gain(bot, large, end):
    """MAY-3, MAY-5."""
    players = [{**PLAYER, "city": CITY}, {}, {**PLAYER, "city": PLAYER["city"] + large}]
    first, _, last = after_the_mayor({**end, "players": players}, bot)
    assert includes(first["colonists"], STOOD)
    assert includes(last["colonists"], {**STOOD, **dict.fromkeys(large, 1)})


def test_in_the_last_phase_too_few_workers_go_to_the_highest_bonuses():
    """SCO-1. The one newcomer earns 4 points in the residence, and less in the others."""
    player = {"city": ["fortress", "residence", "city-hall"]}
    first, _, _ = after_the_mayor({**LAST_ROLE, "players": [player, {}, {}]}, "champion")
    assert first["colonists"] == {"residence": 1}


def test_in_the_last_phase_no_worker_leaves_for_a_building_without_a_bonus():
    """SCO-1. The one newcomer goes to the residence, and a guild-hall needs plants to score."""
    player = {"city": ["residence", "guild-hall"], "island": {"corn": 1}, "colonists": {"corn": 1}}
    first, _, _ = after_the_mayor({**LAST_ROLE, "players": [player, {}, {}]}, "champion")
    assert first["colonists"] == {"corn": 1, "residence": 1}


def test_a_job_is_an_old_one_if_a_worker_who_can_do_it_stood_there():
    """X2-5. Either sort runs a factory, but a chapel does another thing for each."""
    player = {
        "city": ["harbor", "factory", "office", "chapel"],
        "colonists": {"harbor": 1},
        "nobles": {"factory": 1, "chapel": 1},
    }
    game = Game.from_position({"rules": {"nobles": True}, "players": [player, {}, {}]}, 0)
    game.play("role mayor")
    while game.decision != "mayor":
        game.play(game.legal[0])
    jobs = Jobs(game_as_seen(game, EVERYONE))
    bonuses = jobs.favouring_old(vec[i64]([0] * len(jobs.slots)), 1)
    old = {MOVES[slot] for slot, bonus in zip(jobs.slots, bonuses, strict=True) if bonus}
    assert old == {"place harbor", "place factory", "place noble chapel"}


def test_in_the_last_phase_the_nobles_stay_where_they_are():
    """X2-5."""
    nobles = {"indigo": 1, "hacienda": 1}
    players = [{}, {}, {**PLAYER, "nobles": nobles}]
    position = {**LAST_ROLE, "rules": {"nobles": True}, "players": players}
    *_, last = after_the_mayor(position, "champion")
    assert includes(last["nobles"], nobles)
    assert includes(last["colonists"], STOOD)


@pytest.mark.skipif(not COMPILED, reason="needs thousands of playouts")
def test_of_placements_that_are_rated_alike_it_takes_one_that_moves_fewer_workers():
    changes = 0
    for state in (each for seed in range(3) for each in random_states(4, seed, Rules())):
        if state.step is not mayor.STAFF:
            continue
        search = advice.search(state, advice.Budget(40))
        pair = search.ranking()[0], search.tree.ranking(ROOT)[0]
        if pair[0] != pair[1]:
            changes += 1
            moved = [Jobs(state).workers_moved(search.tree.members(ROOT, each)) for each in pair]
            worths = [search.tree.worth_of(ROOT, each) for each in pair]
            visits = [search.tree.visits_to(ROOT, each) for each in pair]
            assert moved[0] < moved[1]
            assert visits[0] > visits[1] / 2
            assert worths[0] == pytest.approx(worths[1], abs=CERTAIN / 500)
    assert changes > 5
