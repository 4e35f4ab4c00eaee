"""Whole games in each language: what people read changes, and what programs read does not."""

import json
import re
from pathlib import Path

import pytest
from support.commands import invoke
from support.golden import GAMES, GOLDEN
from support.logs import saved

from pr_cli import Game, IllegalMove
from pr_cli.util.catalogs import catalog
from pr_cli.util.language import in_language, languages, translated
from pr_cli.util.text import width_of

pytestmark = pytest.mark.usefixtures("in_tmp_path")

LOOKS = "hulp\nboard\nboard P2\nscore\nmenu\nrules\nrules buildings\nrules words\n"


def words_in(text):
    return set(re.findall(r"[^\W\d_]{2,}", re.sub(r"\{.*?\}", " ", text).lower()))


@pytest.mark.parametrize("language", languages()[1:])
@pytest.mark.parametrize("name", GAMES)
def test_a_whole_game_shows_only_its_language_and_logs_the_same_bytes(name, language):
    moves = LOOKS + (GOLDEN / f"{name}.moves").read_text()
    ran = invoke("play", *GAMES[name].split(), "--log", "log", "--lang", language, stdin=moves)
    assert (ran.code, ran.err) == (0, "")
    assert Path("log").read_bytes() == (GOLDEN / f"{name}.jsonl").read_bytes()
    lines = [line for line in ran.out.splitlines() if not line.startswith("P1> ")]
    assert [line for line in lines if width_of(line) > 80] == []
    known = words_in(" ".join(text for forms in catalog(language).forms.values() for text in forms))
    known |= {word[:3] for word in known} | {"ann", "human", "random"}
    shown = words_in(re.sub(r"\[[xN.]+\]", "", "\n".join(lines)))
    assert shown - known == set()


@pytest.mark.parametrize(
    "arguments",
    [
        "play greedy random --seed 1 --no-log --format json",
        "play pipe greedy --seed 1 --no-log",
        f"score {GOLDEN / 'base.jsonl'} --format json",
        f"score {GOLDEN / 'base.jsonl'} --format csv",
    ],
    ids=lambda arguments: arguments[:9] + arguments[-4:],
)
def test_what_programs_read_is_the_same_in_every_language(arguments):
    replies = "build harbor\nburgemeester\nrole mayor\nauto\nauto\n"
    english, dutch = (invoke(*arguments.split(), "--lang", c, stdin=replies) for c in ("en", "nl"))
    assert (english.code, english.out) == (dutch.code, dutch.out)
    assert english.out


def test_a_bots_fault_is_logged_in_english():
    saved("bot.py", "def choose(view):\n    return 'role prospector-2'\n")
    invoke("play", "bot.py", "random", "--no-isolate", "--log", "log", "--lang", "it")
    lines = map(json.loads, Path("log").read_text().splitlines())
    (fault,) = [line for line in lines if line["type"] == "fault"]
    assert "a game of 2 has no prospector-2" in fault["message"]


def test_an_error_of_the_api_is_english_until_it_is_translated():
    with in_language("nl"):
        with pytest.raises(IllegalMove) as raised:
            Game(3, 1).play("role prospector")
        assert str(raised.value) == "a game of 3 has no prospector"
        assert translated(raised.value) == "een spel met 3 spelers heeft geen goudzoeker"


def test_tools_for_bot_authors_stay_in_english(monkeypatch):
    english = invoke("bots").out
    monkeypatch.setenv("PR_CLI_LANG", "nl")
    assert invoke("bots").out == english
    assert "kost 8" in invoke("rules", "harbor").out


def test_the_option_may_come_first_and_is_in_the_command_to_carry_on():
    ran = invoke("--lang", "nl", "play", "human", "random", "--seed", 1, "--log", "log")
    assert "kies een rol" in ran.out
    assert ran.err.endswith("Om verder te spelen: pr-cli play --resume log --lang nl\n")
