import random
import re

import pytest
from support.logs import EVERYTHING
from support.scenario import Scenario, player

from pr_cli import Game, Rules
from pr_cli.api.notation import MOVES, Move
from pr_cli.core.visibility import EVERYONE
from pr_cli.table.gains import running_score
from pr_cli.table.table import Table
from pr_cli.text.decisions.choices import choice_words
from pr_cli.text.story.events import called, sentence, sentences
from pr_cli.text.verbs import VERBS
from pr_cli.util.language import in_language

NAMES = ["Ann", "Ben", "Cy", "Dov", "Eva"]


def told(owner, *moves, **keys):
    """What is said after each of the moves, of the first player alone."""
    table, said = Table(Scenario(owner, **keys).game, with_events=True), []
    for move in moves:
        known = len(table.events(EVERYONE))
        table.play(table.game.seat, move)
        news = sentences(table.events(EVERYONE, known), NAMES.__getitem__)
        said.append(" ".join(text for text in news if text.startswith("Ann")))
    return said


def test_a_building_from_the_black_market_is_built_once_it_is_paid():
    """X1-4, X1-9."""
    owner = player("black-market", "church", goods={"corn": 1}, vp=1, doubloons=1)
    assert told(owner, "role builder", "build hospice", "pay vp", "pay corn")[1:] == [
        "Ann ordered hospice on the black-market, 2 doubloons short (-1 doubloon).",
        "Ann gave up 1 VP (-1 VP).",
        "Ann gave up 1 corn. Ann built hospice (+2 VP; church: +1 VP).",
    ]


@pytest.mark.parametrize(
    ("owner", "moves", "said"),
    [
        (
            player("guesthouse", island={"corn": 1}),
            ["role trader", "pass"],
            "Ann left the guests where they were. Ann could not sell.",
        ),
        (
            player(colonists={"corn": 1}),
            ["role craftsman", "pass"],
            "Ann declined the extra barrel.",
        ),
        (
            player("small-wharf", goods={"corn": 3}),
            ["role captain", "small-wharf corn", "small-wharf corn", "pass"],
            "Ann sent off the small-wharf (+2 VP).",
        ),
        (
            player("land-office", doubloons=1),
            ["role trader", "pass"],
            "Ann did not use the land-office.",
        ),
    ],
)
def test_a_pass_is_told_as_what_it_means(owner, moves, said):
    assert told(owner, *moves)[-1] == said


def test_what_a_building_pays_is_put_down_to_it():
    """CRA-3, X2-7, X2-12."""
    owner = player(
        "chapel", "factory", "small-indigo-plant", "corn", "indigo", nobles={"jeweler": 1}
    )
    assert told(owner, "role craftsman") == [
        "Ann chose the craftsman. Ann made 1 corn, 1 indigo "
        "(factory: +1 doubloon; chapel: +1 doubloon; jeweler: +1 doubloon)."
    ]


def test_a_bonus_is_lost_when_the_placing_ends_and_not_when_the_workers_are_lifted():
    """SCO-2."""
    owner = player("residence", island={"corn": 2, "indigo": 2})
    lifted, placed = told(owner, "role mayor", "place corn; place corn; place indigo")
    assert lifted.endswith("Ann lifted all colonists.")
    assert placed.endswith("Ann finished placing (residence: -4 VP).")


def test_both_prospectors_have_one_name():
    assert told({}, "role prospector-2", seats=5)[0].startswith("Ann chose the prospector. ")


def test_a_name_gets_its_seat_only_where_it_would_not_tell():
    names = ["Ann", "greedy", "greedy", " "]
    assert [called(names, seat) for seat in range(4)] == ["Ann", "P2 greedy", "P3 greedy", "P4"]


@pytest.mark.parametrize("seed", range(8))
def test_every_move_is_told_and_every_change_of_doubloons_or_score_is_stated(seed):
    game = Game(2 + seed % 4, seed, EVERYTHING if seed % 3 else Rules(nobles=True))
    table, rng = Table(game, with_events=True), random.Random(seed)
    while not game.over:
        table.play(game.seat, rng.choice(game.legal))
    for action in table.events(EVERYONE):
        said = sentence(action, NAMES.__getitem__)
        assert said or action.forced
        for seat, name in enumerate(NAMES[: game.players]):
            own = "".join(re.findall(rf"{name} [^.(]*\(([^)]*)\)", said))
            coins, points = (
                sum(map(int, re.findall(rf"([+-]\d+) {unit}", own))) for unit in ("doubloon", "VP")
            )
            assert coins == action.change(seat).doubloons, said
            assert points == running_score(action.after, seat) - running_score(action.before, seat)
    assert [running_score(action.after, seat) for seat in range(game.players)] == game.scores


def test_every_verb_has_a_row_in_the_table_of_verbs():
    assert set(VERBS) == {move.verb for move in MOVES.values()}


@pytest.mark.parametrize(
    ("language", "words"),
    [("en", "choose the craftsman"), ("it", "scegliere l'artigiano"), ("ca", "triar el productor")],
)
def test_a_role_is_named_with_its_own_article(language, words):
    with in_language(language):
        assert choice_words("role", [Move("role craftsman")]) == words


def test_a_person_with_no_name_is_called_so_in_the_language():
    with in_language("nl"):
        assert called(["human", "greedy"], 0) == "speler"
