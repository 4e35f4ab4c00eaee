"""A table is driven here with no seat, no thread and no file."""

import json
import random

import pytest
from support.scenario import player

from pr_cli import Game, IllegalMove, Move
from pr_cli.api.outcome import Forfeit
from pr_cli.api.position.writer import write_position
from pr_cli.core.visibility import EVERYONE, SPECTATOR
from pr_cli.table.events import Action
from pr_cli.table.table import Table


def data_in(lines):
    return [json.loads(line) for line in lines.splitlines()]


def test_a_whole_game_with_an_undo_and_a_forfeit():
    table = Table(Game(3, 1), people=[0], with_events=True)
    lines = table.play(0, "role builder; pass") + table.play(1, "auto")
    lines += table.forfeit(2, "timeout", "asleep") + table.play(2, "auto")
    lines += table.play(1, "role trader") + table.play(2, "role captain")
    lines += table.play(1, "role captain") + table.play(2, "role trader")
    lines += table.undo(0)
    assert table.game.position() == Game(3, 1).position()
    assert table.events(EVERYONE) == [Forfeit(2, "timeout", "asleep", 0)]
    while not table.game.over:
        lines += table.play(table.game.seat, "auto")

    log = data_in(lines)
    assert [line["type"] for line in log[:10]] == [*["move"] * 3, "fault", *["move"] * 5, "undo"]
    assert log[9]["moves"] == 8
    game = Game(3, 1)
    for line in log[10:-1]:
        assert (line["round"], line["seat"]) == (game.round, game.seat)
        game.play(line["move"])
    assert (log[-1]["scores"], log[-1]["forfeits"], log[-1]["ranks"][2]) == (game.scores, [2], 3)
    chosen = [e.move for e in table.events(0) if isinstance(e, Action) and not e.forced]
    assert chosen == [line["move"] for line in log[10:-1]]


@pytest.mark.parametrize(
    ("seat", "reply", "reason"),
    [
        (1, "role builder", "P1 is to decide, not P2"),
        (0, "role builder; build wharf", "after 'role builder', wharf costs you 8"),
        (0, None, "expected a move"),
    ],
)
def test_a_refused_reply_changes_nothing(seat, reply, reason):
    table = Table(Game(3, 1), people=[0, 1], with_events=True)
    with pytest.raises(IllegalMove, match=reason):
        table.play(seat, reply)
    assert (table.game.position(), table.events(EVERYONE)) == (Game(3, 1).position(), [])
    with pytest.raises(IllegalMove, match="no decision to return to"):
        table.undo(seat)


def test_nothing_is_played_after_the_end():
    table = Table(Game.from_position({"players": [{}, {}], "over": True, "ending": ["vp"]}))
    with pytest.raises(IllegalMove, match="the game is over"):
        table.play(table.game.seat, "auto")


def test_a_restored_table_has_each_fault_where_it_happened():
    table = Table(Game(3, 1), with_events=True)
    early, late = Forfeit(1, "error", "oops", 1), Forfeit(2, "crash", "gone", 3)
    table.restore([(Move("role builder"), "why not"), (Move("pass"), None)], [early, late])
    first, fault, second = table.events(EVERYONE)
    assert (first.note, fault, second.number, table.faults) == ("why not", early, 2, [early])


def all_in(state):
    """Everything that could be read off a state."""
    rng = state.rng
    moves = [state.legal_move(index) for index in range(state.legal_count)]
    chips = [each.chips for each in [*state.players, state.stood] if each]
    stack = list(state.stack)
    return write_position(state, True), stack, (rng.a, rng.b, rng.c, rng.counter), moves, chips


def seen_by(viewer, seed, stack, chips, secret):
    """The events and states of a few rounds, in which only the top of the stack comes up."""
    others = [player("customs-house", vp=chips, doubloons=9), player(vp=20 - chips, doubloons=9)]
    position = {"players": [{"doubloons": 9}, *others], "face_up": ["corn", "sugar"]}
    position["stack"] = ["indigo", "corn"] * 8 + stack
    table, rng = Table(Game.from_position(position, seed), with_events=True), random.Random(1)
    table.forfeit(1, "error", secret)
    states = []
    while table.game.round < 5 and len(table.game.position()["stack"]) >= len(stack) + 4:
        table.play(table.game.seat, {"move": rng.choice(table.game.legal), "note": secret})
        states.append(all_in(table.state(viewer)))
    fault, *actions = table.events(viewer)
    assert {"role", "plant", "place", "build"} <= {a.move.verb for a in actions if a.move}
    parts = [
        (all_in(a.before), all_in(a.after), a.chips_gained, a.move, a.number, a.note)
        for a in actions
    ]
    return fault, parts, states


@pytest.mark.parametrize("viewer", [0, SPECTATOR])
def test_games_that_differ_only_in_what_is_hidden_give_the_same_events(viewer):
    """HID-1."""
    one = (1, ["coffee", "sugar", "tobacco"], 3, "a plan")
    other = (2, ["tobacco", "coffee", "sugar"], 17, "another plan")
    assert seen_by(viewer, *one) == seen_by(viewer, *other)
    assert seen_by(1, *one) != seen_by(1, *other)


def test_everyone_sees_the_chips_but_not_the_stack():
    """HID-1."""
    seen = seen_by(EVERYONE, 1, ["coffee", "sugar"], 3, "a plan")
    assert seen == seen_by(EVERYONE, 2, ["sugar", "coffee"], 3, "a plan")
    assert seen != seen_by(EVERYONE, 1, ["coffee", "sugar"], 4, "a plan")
