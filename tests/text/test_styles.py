"""Text is plain unless a caller asks for colour, and the styles differ in layout alone."""

import click
import pytest

from pr_cli import Game
from pr_cli.api.game import game_as_seen
from pr_cli.api.outcome import outcome_of
from pr_cli.text.board.summaries import scores_table
from pr_cli.text.board.tables import board
from pr_cli.text.decisions.question import question
from pr_cli.text.rulebook.pages import explain
from pr_cli.text.story.final_scores import final_table
from pr_cli.util.styles import COLOUR, COMPACT, PLAIN

NAMES = ["Ann", "Ben", "Cy"]
GAME = Game(3, 1)
STATE = game_as_seen(GAME, 0)
TEXTS = {
    "board": lambda **style: board(STATE, NAMES, **style),
    "question": lambda **style: question(STATE, NAMES, **style),
    "scores": lambda **style: scores_table(STATE, NAMES, **style),
    "final": lambda **style: final_table(outcome_of(GAME), NAMES, **style),
    "rules": lambda **style: explain("buildings", **style),
}


@pytest.mark.parametrize("text", TEXTS.values(), ids=TEXTS)
def test_colour_adds_nothing_but_escape_codes_to_the_default(text):
    assert text() == text(style=PLAIN) == click.unstyle(text(style=COLOUR)) != text(style=COLOUR)


@pytest.mark.parametrize("name", ["board", "final", "rules"])
def test_compact_text_has_the_same_words_and_no_padding(name):
    plain, compact = TEXTS[name](), TEXTS[name](style=COMPACT)
    assert compact.replace("-", "").split() == plain.replace("-", "").split()
    assert "   " not in compact and "\n\n" not in compact
