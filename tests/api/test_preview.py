"""`View.preview`: what a move and the rest of its phase would bring each seat."""

import random

import pytest
from support.invariants import new_game
from support.scenario import Scenario, barrels, held, player
from support.seating import play

from pr_cli import Game, IllegalMove, Rules
from pr_cli.ai.playout import after_phase
from pr_cli.api.game import greedys_move, live_state, start_game, wants_tile
from pr_cli.api.notation import CODES
from pr_cli.api.position.key import key_of

PREVIEWER = """
import zlib
def choose(view):
    previews = [view.preview(move) for move in view.legal]
    return {"move": "auto", "note": zlib.crc32(repr(previews).encode())}
"""


def column(preview, field):
    return [getattr(change, field) for change in preview]


def every_preview(game):
    return {move: game.view(game.seat).preview(move) for move in game.legal}


def test_the_chooser_gains_the_doubloons_on_the_role_and_every_seat_its_sale():
    """RND-1, TRA-1, TRA-2."""
    sellers = barrels(coffee=1, corn=1), barrels(coffee=1), barrels(sugar=2)
    preview = Scenario(*sellers, roles={"trader": 2}).preview("role trader")
    assert column(preview, "doubloons") == [2 + 4 + 1, 0, 2]
    assert [held(change.goods) for change in preview] == [{"coffee": -1}, {}, {"sugar": -1}]


def test_chips_gained_are_shown_for_every_seat_and_spoiled_barrels_are_lost():
    """CAP-6. The totals are secret, but everyone sees chips change hands."""
    rival = player("harbor", goods={"corn": 9}, vp=7)
    preview = Scenario(barrels(sugar=2), rival).preview("role captain")
    assert column(preview, "vp") == column(preview, "score") == [2 + 1, 6 + 1, 0]
    assert held(preview[1].goods) == {"corn": -8}


def test_a_building_counts_in_the_score_but_not_in_vp():
    """SCO-1."""
    mine = Scenario({"doubloons": 9}).play("role builder").preview("build harbor")[0]
    assert (mine.doubloons, mine.vp, mine.score) == (-7, 0, 3)


def test_the_mayor_brings_colonists_nobles_and_the_bonus_of_a_building_that_they_occupy():
    """MAY-1, MAY-2, X2-4, SCO-2."""
    owner = player(empty=["residence"])
    game = Scenario(owner, rules={"nobles": True}, colonist_ship=3, noble_ship=1)
    preview = game.preview("role mayor")
    assert column(preview, "colonists") == [2, 1, 1]
    assert column(preview, "nobles") == [1, 0, 0]
    assert column(preview, "score") == [4 + 1, 0, 0]


def test_a_switch_can_be_previewed():
    """OFF-2."""
    game = Scenario(player("small-market", goods={"sugar": 1})).play("role trader")
    assert game.preview("sell sugar")[0].doubloons == 4
    assert game.preview("OFF small_market")[0].doubloons == 3


def total(counts):
    return sum(counts.values())


def holdings(game):
    """Return for each seat what a preview counts, with the barrels last."""
    owners = [game.view(seat).me for seat in range(game.players)]
    return [
        [me.doubloons, me.vp, total(me.colonists), total(me.nobles), score, *me.goods.values()]
        for me, score in zip(owners, game.scores, strict=True)
    ]


@pytest.mark.parametrize("players", [2, 4])
def test_a_preview_is_what_happens_if_greedy_plays_the_rest_of_the_phase(players):
    """From the draft to the last phase, but for most of the many placements of workers."""
    rules = Rules("draft", nobles=True, open_scores=True)
    game, rng = new_game(players, rules, players), random.Random(1)
    while not game.over:
        move = rng.choice(game.legal)
        if game.decision == "mayor" and rng.random() < 0.9:
            game.play(move)
            continue
        before, trial = game.position(), game.copy()
        preview = game.view(game.seat).preview(move)
        assert game.position() == before
        trial.play(move)
        while (view := trial.view(trial.seat)).phase and view.phase.role:
            trial.play(greedys_move(view))
        for seat, (old, new) in enumerate(zip(holdings(game), holdings(trial), strict=True)):
            doubloons, vp, goods, *others = preview[seat]
            changes = [b - a for a, b in zip(old, new, strict=True)]
            assert [doubloons, vp, *others, *goods.values()] == changes
        game.play(move)


def test_a_rivals_secret_chips_change_no_preview():
    """HID-1. One chip would buy a building at the black-market, and three more raise a bonus."""

    def previews(chips, **rules):
        rival = player("black-market", "customs-house", goods={"corn": 2}, doubloons=9, vp=chips)
        table = {"supply": {"vp": 40}, "rules": rules, "round": 15}
        buyer = player("black-market", doubloons=9, vp=chips)
        return every_preview(Scenario({}, rival, buyer, **table).game)

    assert previews(0) == previews(3)
    for role in ("role builder", "role captain"):
        assert previews(0, open_scores=True)[role] != previews(3, open_scores=True)[role]


def test_the_stack_and_the_generator_change_no_preview():
    """HID-1. Nor do they change the tiles in the state that a preview is read from."""
    hunter = player("hacienda", "hunting-lodge", island={"coffee": 1})
    games = [Scenario({}, hunter, face_up=["corn"] * 4, seed=seed).game for seed in range(12)]
    assert len({game.position()["stack"][0] for game in games}) > 1
    assert all(every_preview(game) == every_preview(games[0]) for game in games)
    after = [after_phase(live_state(game), CODES["role settler"]) for game in games]
    assert len({key_of(state) for state in after}) == 1


def test_a_game_whose_tiles_are_told_is_previewed_without_them():
    game = start_game(3, 1, Rules(), None, True)
    with pytest.raises(IllegalMove, match="nothing to decide"):
        game.view(game.seat).preview(game.legal[0])
    while wants_tile(game):
        game.play(game.legal[0])
    assert every_preview(game) == every_preview(Game(3, 1))


def test_an_isolated_bot_gets_the_same_previews(tmp_path):
    bot = tmp_path / "previewer.py"
    bot.write_text(PREVIEWER)
    isolated, plain = (play(str(bot), "greedy", isolate=isolate).lines for isolate in (True, False))
    assert isolated == plain
    assert sum("note" in line for line in plain) > 20


def test_a_kept_view_previews_its_own_moment():
    game = Game(3, 1)
    view = game.view(0)
    preview = view.preview("role mayor")
    game.play("role mayor")
    assert view.preview("role mayor") == preview


@pytest.mark.parametrize("move", ["build harbor", "role captian", "off harbor", "auto", None, 3])
def test_a_move_is_refused_as_play_would_refuse_it(move):
    game = Scenario()
    with pytest.raises(IllegalMove) as caught:
        game.preview(move)
    assert str(caught.value) == game.refusal(move)


def test_only_the_seat_that_decides_has_moves_to_preview():
    game = Game(3, 1)
    with pytest.raises(IllegalMove, match="seat 1 has nothing to decide"):
        game.view(1).preview("role mayor")
    game.playout()
    with pytest.raises(IllegalMove, match="nothing to decide"):
        game.view(game.seat).preview("pass")
