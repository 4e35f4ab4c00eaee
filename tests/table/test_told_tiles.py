"""A table that is told its tiles."""

import json

import pytest
from support.scenario import player

from pr_cli import IllegalMove, Move, Rules, rank_moves
from pr_cli.api.game import start_game, with_tiles_by_chance
from pr_cli.core.visibility import EVERYONE
from pr_cli.table.table import Table
from pr_cli.text.story.events import sentence


def told(position=None, rules=None, people=(0, 1)):
    game = start_game(2, 1, rules or Rules(), position, True)
    return Table(game, people=people, with_events=True)


def at(owner=(), **keys):
    rules = {"buildings": dict(owner).get("city", [])}
    return told({"rules": rules, "players": [dict(owner), {}], "face_up": ["sugar"], **keys})


def refusal(action, *arguments):
    with pytest.raises(IllegalMove) as caught:
        action(*arguments)
    return str(caught.value)


def sentences(table):
    said = [sentence(action, lambda seat: f"P{seat + 1}") for action in table.events(EVERYONE)]
    return list(filter(None, said))


@pytest.mark.parametrize(("buildings", "decision"), [("base", "role"), ("draft", "draft")])
def test_the_first_row_is_told_in_any_number_of_replies(buildings, decision):
    table = told(rules=Rules(buildings))
    lines = table.reveal("Reveal Corn") + table.reveal("coffee, corn")
    moves = [json.loads(line)["move"] for line in lines.splitlines()]
    assert moves == ["reveal corn", "reveal coffee", "reveal corn"]
    view = table.view(0)
    assert (view.decision, view.face_up, view.history) == (decision, ("corn", "corn", "coffee"), ())
    assert view.unseen == {"corn": 4, "indigo": 8, "sugar": 8, "tobacco": 6, "coffee": 4}
    assert sentences(table)[1:3] == [
        "Turned up for the row: coffee.",
        "Face up now: corn, corn, coffee.",
    ]


@pytest.mark.parametrize(
    ("reply", "reason"),
    [
        ("reveal", "name the tile, as in 'reveal corn'"),
        ("reveal cofee", "'cofee' is not a plantation; did you mean 'coffee'?"),
        ("reveal corn quarry", "'quarry' is not a plantation; the kinds are corn, indigo"),
        ("reveal corn corn corn corn", "that is 4 tiles, with 3 to be turned up"),
        ("reveal tobacco", "the stack holds no tobacco, only corn and coffee"),
        ("reveal coffee coffee", "after coffee, the stack holds no coffee, only corn"),
    ],
)
def test_a_tile_that_cannot_be_is_refused_and_changes_nothing(reply, reason):
    table = at(unseen={"corn": 5, "coffee": 1})
    for seat, move in (0, "role settler; pass"), (1, "pass"):
        table.play(seat, move)
    before = table.game.position()
    assert refusal(table.reveal, reply).startswith(reason)
    assert table.game.position() == before


def test_a_row_across_a_reshuffle_may_be_told_in_any_order():
    table = at(unseen={"coffee": 1}, discard=["corn", "corn", "indigo"])
    table.play(0, "role settler; pass")
    table.play(1, "pass")
    assert "no corn, only coffee" in refusal(table.reveal, "reveal corn sugar indigo")
    table.reveal("reveal sugar corn coffee")
    assert table.view(0).face_up == ("corn", "sugar", "coffee")


def test_a_drawn_tile_is_told_even_if_only_one_kind_is_left():
    table = at(player("hacienda", "forest-house"), unseen={"coffee": 2})
    table.play(0, "role settler; draw")
    assert table.wants_tile
    table.reveal("reveal coffee")
    assert table.game.legal == ["plant coffee", "forest coffee"]
    assert table.view(1).history[-1] == (0, "draw", False, "coffee")
    assert sentences(table)[1:] == ["P1 drew a tile.", "P1 turned up coffee."]


def test_no_seat_is_asked_for_a_tile_or_may_tell_one():
    table = at(player("hacienda"))
    assert "turns up a tile" in refusal(table.play, 0, "role settler; draw; reveal corn")
    assert refusal(table.reveal, "reveal corn") == "no tile is to be turned up now"
    table.play(0, "role settler")
    table.play(0, "draw")
    view = table.view(0)
    assert (view.decision, view.legal, view.switches, rank_moves(view)) == (None, [], [], [])
    assert refusal(table.play, 0, "reveal corn") == "a tile is to be turned up first"


def test_a_sample_and_a_playout_leave_the_tiles_to_chance():
    table = at(player("hacienda"))
    table.play(0, "role settler")
    sample = table.view(0).sample(1)
    sample.play("draw")
    table.play(0, "draw")
    for game in sample, with_tiles_by_chance(table.game):
        assert (game.decision, sum(game.view(0).me.island.values())) == ("settler", 1)


def test_undo_goes_back_past_tiles_and_other_people_to_the_start():
    table, positions = told(), []
    replies = ["corn corn corn", "role settler; plant corn", "plant corn", "sugar", "sugar coffee"]
    for reply in replies:
        positions.append(table.game.position())
        table.reveal(reply) if table.wants_tile else table.play(table.game.seat, reply)
    while positions:
        table.undo(table.game.seat)
        assert table.game.position() == positions.pop()
    assert "no decision to return to" in refusal(table.undo, 0)


def test_a_row_that_was_told_before_resuming_is_undone_whole():
    table = told()
    start = table.game.position()
    table.restore([(Move("reveal corn"), None)] * 3, [])
    table.undo(table.game.seat)
    assert table.game.position() == start
