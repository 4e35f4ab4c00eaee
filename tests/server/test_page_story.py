"""The story and the result as a page is told them, and whether it may offer an undo."""

import random

import attrs
import pytest
from support.scenario import Scenario, player

from pr_cli import Game, IllegalMove, Rules
from pr_cli.api.outcome import Forfeit, outcome_of
from pr_cli.server.hosted_game import HostedGame
from pr_cli.server.messages import News
from pr_cli.server.page_story import LatestStory, Storyteller
from pr_cli.server.record import FormerHolder, Holder, Record, Settings
from pr_cli.web.table.result import drawn_result

RECORD = Record(Rules(), tuple(Holder(name, "key") for name in ("Ann", "Ben", "Cy")), Settings())


def hosted(start):
    return HostedGame(start, start)


def told_live(game, replies, seat=0):
    """The game after `replies`, with the entries and own results that a page got on the way."""
    entries, results = [], []
    for reply in replies:
        if game.now.over:
            break
        change = game.play(game.now.seat, reply)
        news, game = News(len(game.moves), tuple(change.actions)), change.after
        told = LatestStory(Storyteller(game, RECORD), news).told_to(seat, False)
        entries += told["entries"]
        results += [each["sentence"].replace(f"\ue000{seat}", "I") for each in told["results"]]
    return game, entries, results


def told_afresh(game, record=RECORD):
    """The entries that a new page ends up with, by asking for earlier parts as story.js does."""
    teller = Storyteller(game, record)
    part = LatestStory(teller, None).told_to(0, True)
    entries = part["entries"]
    while part["first"]:
        part = teller.earlier(part["first"])
        entries = part["entries"] + entries
    return entries


def test_a_new_page_gets_the_story_that_was_told_live():
    start = Game(3, 1, Rules("draft", nobles=True))
    game, entries, _ = told_live(hosted(start), ["auto"] * 150)
    assert len(entries) > 100
    assert told_afresh(game) == entries


def test_a_switch_at_the_role_question_is_headed_as_that():
    _, entries, _ = told_live(hosted(Scenario(player("harbor")).game), ["off harbor", "role mayor"])
    assert [entry["phase"] for entry in entries] == ["the choice of a role", "mayor"]


def test_each_move_keeps_the_name_of_whoever_made_it():
    game, _, _ = told_live(hosted(Game(3, 1)), ["role settler", "auto", "auto", "auto"])
    game = game.forfeit(1, "resigned", "").after
    game, _, _ = told_live(game, ["role builder"])
    former = (FormerHolder(0, "Zoe", 1), FormerHolder(2, "Yan", 4))
    entries = told_afresh(game, attrs.evolve(RECORD, former=former))
    makers = [entry.get("names", RECORD.labels)[entry["seat"]] for entry in entries]
    assert makers == ["Zoe", "Ann", "Ben", "Yan", "bot for Ben"]


def test_a_player_gets_their_own_result_of_a_whole_phase_also_after_a_reload():
    start = Scenario({"goods": {"corn": 3, "sugar": 3}}, *[{"goods": {"indigo": 1}}] * 2)
    replies = ["role captain", "ship corn 4", "ship indigo 5"]
    game, _, results = told_live(hosted(start.game), replies)
    assert results == ["I shipped 3 corn, 3 sugar (+7 VP)."]
    [reloaded] = LatestStory(Storyteller(game, RECORD), None).told_to(0, True)["results"]
    assert reloaded == {"role": "captain", "sentence": results[0].replace("I", "\ue0000", 1)}


def test_the_result_says_why_it_ended_and_gives_bonuses_ties_and_forfeits():
    players = [
        player("customs-house", empty=["fortress"], vp=8),
        {"vp": 18, "doubloons": 2},
        {"vp": 30},
    ]
    game = Scenario(*players, taken=["mayor", "builder"], ending=["vp"]).play("role trader").game
    result = drawn_result(outcome_of(game, [Forfeit(2, "timeout", "", 0)]))
    assert result["ending"] == "Game over after 1 round: the VP chips ran out."
    assert result["ties"] == [
        "The tie at 18 VP goes by doubloons plus barrels: \ue0001 has 2 and \ue0000 has 0."
    ]
    assert [(row["seat"], row["bonuses"], row["forfeit"]) for row in result["rows"]] == [
        (1, [], ""),
        (0, ["fortress 0 (no colonist)", "customs house +2"], ""),
        (2, [], "forfeit: timeout"),
    ]


@pytest.mark.parametrize("people", [[0], [0, 2]])
def test_undo_is_offered_exactly_when_it_would_work(people):
    owner = player("hacienda", colonists={"corn": 1}, island={"indigo": 2})
    game, dice, answers = hosted(Scenario(owner, {}, owner).game), random.Random(1), set()
    for _ in range(90):
        try:
            works = bool(game.undo(0, people))
        except IllegalMove:
            works = False
        assert game.can_undo(0, people) == works
        answers.add(works)
        game = game.play(game.now.seat, dice.choice(game.now.legal)).after
    assert answers == {True, False}
