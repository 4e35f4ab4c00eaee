import re

import pytest
from support.commands import invoke

from pr_cli import Game, Rules
from pr_cli.api.game import game_as_seen
from pr_cli.core.buildings import BUILDINGS
from pr_cli.table.guided_game import new_game
from pr_cli.text.rulebook.building_texts import building_text
from pr_cli.text.rulebook.pages import explain
from pr_cli.text.rulebook.topics import TOPICS
from pr_cli.util.language import in_language, languages
from pr_cli.util.text import width_of
from pr_cli.web.table.guide import drawn_guide
from pr_cli.web.table.rulebook import rulebook


def words_of(*topic):
    ran = invoke("rules", *topic)
    assert ran.code == 0
    return [line.split() for line in ran.out.splitlines()]


@pytest.mark.parametrize("language", languages())
def test_every_topic_has_a_text_that_fits(language):
    with in_language(language):
        for topic in ("", *TOPICS):
            assert 40 < max(map(width_of, explain(topic).split("\n"))) <= 80


def test_the_tables_have_the_printed_figures():
    buildings = [row[:5] for row in words_of("buildings")]
    assert ["coffee-roaster", "6", "3", "2", "3"] in buildings
    assert ["statue", "10", "8", "0", "4"] in buildings
    assert ["VP", "chips", "65", "75", "100", "122"] in words_of("set-up")
    assert ["tobacco", "3", "9", "(6)", "9", "(7)", "tobacco-storage"] in words_of("goods")
    assert ["7", "1", "factory,", "lighthouse"] in words_of("draft")
    assert "0/1/2/3/5 doubloons" in explain("factory")


@pytest.mark.parametrize("topic", [["Guild", "Hall"], ["guild_hall"], ["guil"]])
def test_a_topic_may_be_typed_loosely(topic):
    assert words_of(*topic) == words_of("guild-hall")


@pytest.mark.parametrize(
    ("word", "topic"),
    [
        ("VP", "scoring"),
        ("ships", "captain"),
        ("roaster", "coffee-roaster"),
        ("town hall", "city-hall"),
        ("Zunfthalle", "guild-hall"),
        ("zoning office", "zoning-office"),
        ("gouverneur", "governor"),
        ("columns", "column"),
        ("prospector-2", "prospector"),
        ("recruit", "mayor"),
    ],
)
def test_a_word_of_the_game_leads_to_its_topic(word, topic):
    assert words_of(word) == words_of(topic)


@pytest.mark.parametrize(
    ("topic", "message"),
    [
        ("harbr", "did you mean 'harbor'?"),
        ("large", "could be large-market or large-warehouse"),
        ("warehouse", "could be small-warehouse or large-warehouse"),
        ("Zunfthale", "did you mean 'guild-hall'?"),
        ("kolonist", "could be settler or colonist"),
        ("zzz", "Topics: "),
    ],
)
def test_an_unknown_topic_gets_a_pointer(topic, message):
    ran = invoke("rules", topic)
    assert ran.code == 2
    assert message in ran.err


def test_within_a_game_the_buildings_are_that_games():
    state = game_as_seen(Game(3, 1, Rules("aqueduct", balanced=True)), 0)
    assert "aqueduct" in explain("buildings", state)
    assert "small-market" not in explain("buildings", state)
    assert "costs 7" in explain("university", state)


def test_the_language_settles_a_name_with_two_meanings():
    assert words_of("kolonist", "--lang", "nl") == words_of("burgemeester", "--lang", "nl")


def test_a_terminal_says_how_to_type_a_buildings_move_in_its_language():
    assert "`post coffee`" in explain("trading-post")
    with in_language("nl"):
        assert "`verhandel koffie`" in explain("trading-post")


@pytest.mark.parametrize("language", languages())
def test_no_rule_card_or_lesson_of_a_page_quotes_what_to_type(language):
    with in_language(language):
        lessons = drawn_guide(new_game().view(0), [], is_over=True)["lessons"]
        texts = [rulebook(), lessons, list(map(building_text, BUILDINGS))]
    assert len(lessons) == 9
    assert re.findall(r"`|--\w|pr-cli|\[x", str(texts)) == []
