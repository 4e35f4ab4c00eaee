import pytest
from support.logs import phases_at
from support.scenario import barrels, player

from pr_cli import Game, Rules
from pr_cli.api.outcome import Forfeit, outcome_of
from pr_cli.core.visibility import EVERYONE, SPECTATOR
from pr_cli.table.table import Table
from pr_cli.text.story.events import sentence
from pr_cli.text.story.final_scores import final_table
from pr_cli.text.story.phases import phase_data, phase_table

NAMES = ["Ann", "Ben", "Cy"]


def played(players, *moves, **keys):
    table = Table(Game.from_position({"players": players, **keys}, 1), with_events=True)
    for move in moves:
        table.play(table.game.seat, move)
    return table


def shipping():
    """EX-17, with a doubloon on the role and some chips from before."""
    players = [{**barrels(corn=3, sugar=2), "vp": 10}, *[barrels(sugar=2, indigo=1)] * 2]
    moves = [
        "role captain",
        {"move": "ship sugar 4", "note": "first\x1b"},
        "ship sugar 4",
        "ship indigo 6",
    ]
    return played(players, *moves, roles={"captain": 1})


def test_the_table_says_what_each_did_gained_and_holds_forced_moves_included():
    (phase,) = phases_at(shipping(), 0)
    assert phase_table(phase, NAMES).split("\n") == [
        "Round 1: captain, chosen by P1 Ann with 1 doubloon on it",
        "player  did                              doubloons       VP  cor ind sug tob cof",
        "------  -------------------------------  ---------  -------  -------------------",
        "P1 Ann  shipped 2 sugar, 3 corn             (+1) 1  (+6) 16    .   .   .   .   .",
        "P2 Ben  shipped 2 sugar, 1 indigo                0   (+3) ?    .   .   .   .   .",
        "P3 Cy   shipped 1 indigo; lost 1 sugar           0   (+1) ?    .   .   1   .   .",
        "Ships now: empty 0/4, corn 3/5, indigo 2/6.",
    ]


def test_the_data_marks_forced_moves_and_keeps_chips_secret():
    (phase,) = phases_at(shipping(), SPECTATOR)
    data = phase_data(phase)
    assert {"seat": 0, "move": "ship corn 5", "forced": True} in data["moves"]
    assert [(p["gained"]["vp"], p["vp"]) for p in data["players"]] == [
        (6, None),
        (3, None),
        (1, None),
    ]
    assert data["players"][2]["gained"]["goods"] == {"indigo": -1, "sugar": -1}


def test_everyone_is_shown_all_chips_and_the_notes_as_text():
    (phase,) = phases_at(shipping())
    assert [p["vp"] for p in phase_data(phase)["players"]] == [16, 3, 1]
    assert r"Ann loaded 2 sugar on the 4-ship, and noted: first\x1b" in phase_table(
        phase, NAMES
    ).split("\n")


def test_each_action_has_a_sentence_and_logged_moves_a_number():
    actions = shipping().events(EVERYONE)
    assert [action.number for action in actions if not action.forced] == [1, 2, 3, 4]
    assert list(filter(None, [sentence(action, NAMES.__getitem__) for action in actions])) == [
        "Ann chose the captain (+1 doubloon).",
        "Ann loaded 2 sugar on the 4-ship (+3 VP).",
        "Ben loaded 2 sugar on the 4-ship (+2 VP).",
        "Cy loaded 1 indigo on the 6-ship (+1 VP).",
        "Ann loaded 3 corn on the 5-ship (+3 VP).",
        "Ben loaded 1 indigo on the 6-ship (+1 VP).",
        "Cy saved 1 sugar.",
        "Cy lost 1 sugar.",
        "Ships now: empty 0/4, corn 3/5, indigo 2/6.",
    ]


BLACK = {"rules": {"buildings": ["black-market"]}}
GUESTS = {"rules": {"buildings": ["guesthouse"]}}


@pytest.mark.parametrize(
    ("first", "keys", "moves", "did"),
    [
        (
            player("hacienda", "hospice"),
            {"stack": ["sugar"]},
            ["role settler", "draw", "plant quarry", "pass", "pass"],
            "drew sugar; took quarry with a colonist",
        ),
        (
            player(colonists={"corn": 1}, empty=["indigo-plant"]),
            {},
            ["role mayor", *["place indigo-plant"] * 3],
            "got 2 colonists; staffed indigo-plant x3; left corn",
        ),
        (
            player("black-market", vp=1),
            BLACK,
            ["role builder", "build hacienda"],
            "ordered hacienda on the black-market, 1 doubloon short; gave up 1 VP; built hacienda",
        ),
        (
            player(colonists={"corn": 2}),
            {},
            ["role craftsman", "extra corn"],
            "made 2 corn; took an extra corn",
        ),
        (
            player("chapel", colonists={"corn": 1}),
            {"rules": {"nobles": True}},
            ["role craftsman", "pass"],
            "made 1 corn; declined the extra barrel; chapel: +1 doubloon",
        ),
        (barrels(corn=1), {}, ["role trader", "pass"], "did not sell"),
        ({}, {}, ["role trader"], "could not sell"),
        (
            player("guesthouse", island={"corn": 1}),
            GUESTS,
            ["role trader", "guest corn"],
            "moved a colonist from the guesthouse to corn; could not sell",
        ),
        (
            player("wharf", goods={"corn": 7}),
            {},
            ["role captain", "wharf corn"],
            "shipped 7 corn by wharf",
        ),
        (
            player("office", goods={"corn": 1}),
            {},
            ["role trader", "off office", "sell corn"],
            "switched office off; sold corn",
        ),
    ],
)
def test_what_a_player_did_in_words(first, keys, moves, did):
    (phase,) = phases_at(played([first, {}, {}], *moves, **keys))
    assert phase_data(phase)["players"][0]["did"] == did


def test_the_trigger_of_the_end_is_announced():
    (phase,) = phases_at(played([{}, {}, {}], "role mayor", supply={"colonists": 2}))
    table = phase_table(phase, NAMES)
    assert table.endswith("This is the last round: the colonists ran out.")


def test_the_draft_and_every_role_chosen_is_one_phase():
    game = Game(3, 1, Rules("draft"))
    table, roles = Table(game, with_events=True), []
    while not game.over:
        roles += [game.legal[0].role] if game.decision == "role" else []
        table.play(game.seat, game.legal[0])
    assert [phase.role for phase in phases_at(table)] == [None, *roles]


def final(players, *faults):
    game = Game.from_position({"players": players, "over": True, "ending": ["vp"], "round": 9})
    return final_table(outcome_of(game, faults), NAMES).split("\n")


def test_the_final_table_gives_the_score_by_source():
    assert final(
        [{"vp": 30}, player("customs-house", vp=8), {"vp": 1}], Forfeit(0, "crash", "", 0)
    ) == [
        "Game over after 9 rounds: the VP chips ran out.",
        "#  player  chips  buildings  bonus  score  fault",
        "-  ------  -----  ---------  -----  -----  --------------",
        "1  P2 Ben      8          4      2     14",
        "2  P3 Cy       1          0      0      1",
        "3  P1 Ann     30          0      0     30  forfeit: crash",
        "Bonus of P2 Ben  customs-house +2",
        "P2 Ben wins.",
    ]


def test_an_unfinished_game_has_a_winner_only_as_if_it_were_over():
    outcome = outcome_of(Game.from_position({"players": [{}, {"vp": 1}, {}]}))
    assert "wins" not in final_table(outcome, NAMES)
    assert final_table(outcome, NAMES, as_if_over=True).endswith("P2 Ben wins.")


def test_ties_are_explained():
    assert final([{"doubloons": 1}, {}, {}])[-1] == "P1 Ann wins the tie, on doubloons and barrels."
    assert final([{"vp": 9}, {"doubloons": 1}, {"goods": {"corn": 2}}])[-2:] == [
        "The tie at 0 VP goes by doubloons plus barrels: P3 has 2 and P2 has 1.",
        "P1 Ann wins.",
    ]
    assert final([{"vp": 1}, {}, {"vp": 1}])[-1] == "P1 Ann and P3 Cy share the win."
