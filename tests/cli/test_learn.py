import re
from pathlib import Path

import pytest
from support.commands import invoke

from pr_cli.text.rulebook import lessons
from pr_cli.util.language import in_language, languages
from pr_cli.util.text import width_of

pytestmark = pytest.mark.usefixtures("in_tmp_path")

ROLES = {"settler", "mayor", "builder", "craftsman", "trader", "captain", "prospector"}


@pytest.fixture(scope="module")
def first_game():
    return invoke("learn", stdin="auto\n" * 60)


def test_it_says_how_to_win_and_is_short(first_game):
    assert (first_game.code, first_game.err) == (0, "")
    assert "You win with the most victory points" in first_game.out.partition("P1> ")[0]
    assert 4 <= int(re.search(r"Game over after (\d+) rounds", first_game.out)[1]) <= 8
    assert 12 <= first_game.out.count("P1> ") <= 30
    assert first_game.out.endswith("For a full game: pr-cli play human beginner beginner\n")


def test_the_player_sells_and_ships_among_rivals_with_plain_names(first_game):
    assert "P1 Player, P2 Ana, P3 Bruno, P4 Carla" in first_game.out
    assert re.search(r"P1 Player +sold indigo", first_game.out)
    assert re.search(r"P1 Player +shipped", first_game.out)


def test_indigo_buys_the_plant_that_the_guide_asks_for():
    ran = invoke("learn", stdin="settler\ncorn\nindigo\nquit\n")
    assert "Step 2 of 5. Buy the small-indigo-plant." in ran.out
    assert re.search(r"P1 Player +built small-indigo-plant", ran.out)


def test_indigo_does_not_buy_the_large_plant_for_a_learner_who_could_pay_it():
    ran = invoke("learn", stdin="builder\nindigo\n")
    assert "could be build small-indigo-plant or build indigo-plant" in ran.err


def test_each_role_is_explained_once_before_its_first_phase(first_game):
    taught = list(re.finditer(r"A new role, chosen by P\d \w+: (\w+)", first_game.out))
    assert sorted(lesson[1] for lesson in taught) == sorted(ROLES)
    for lesson in taught:
        first_phase = re.search(rf"(Round \d+: |P\d's ){lesson[1]}", first_game.out)
        assert lesson.end() < first_phase.start()


def test_an_undo_repeats_no_lesson_and_leaving_says_how_to_play():
    ran = invoke("learn", "--lang", "nl", stdin="bouwmeester\nterug\nbouwmeester\nstop\n")
    assert (ran.code, ran.out.count("Een nieuwe rol")) == (3, 1)
    assert ran.err.endswith("pr-cli play human beginner beginner --lang nl\n")
    assert list(Path().iterdir()) == []


def test_yes_starts_a_logged_game_against_beginners(first_game):
    ran = invoke("learn", stdin="auto\n" * first_game.out.count("P1> ") + "y\nrole trader\nquit\n")
    assert "P1 human, P2 beginner, P3 beginner" in ran.out
    assert ran.code == 3
    assert "role trader" in Path("pr-logs/game-001.jsonl").read_text()


@pytest.mark.parametrize("language", languages())
def test_each_page_fits_a_screen_with_its_pause(language):
    with in_language(language):
        pages = [lessons.welcome(True), *(lessons.lesson(role, None, True) for role in ROLES)]
        pages = [page.printed() for page in pages]
    assert max(page.count("\n") + 3 for page in pages) <= 24
    assert max(width_of(line) for page in pages for line in page.split("\n")) <= 80


def test_play_with_no_seats_says_how_to_learn_and_to_pick_a_level():
    (line,) = re.findall(".*pr-cli learn.*", invoke("play", "--no-log").out)
    assert "pr-cli play human beginner beginner" in line
    assert "learn" not in invoke("play", "human", "random", "--no-log").out
