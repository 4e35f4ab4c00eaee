"""The lessons and the advice of the guided game, as data for the hosted page."""

from collections.abc import Sequence
from typing import Any

from pr_cli.api.game import View
from pr_cli.table.guided_game import MadeMove
from pr_cli.text.rulebook import lessons
from pr_cli.text.rulebook.guide import tip
from pr_cli.util.language import english_spelled
from pr_cli.web.table.components import ids_as_words, player_mark


@english_spelled(ids_as_words)
def drawn_guide(view: View, history: Sequence[MadeMove], is_over: bool) -> dict[str, Any]:
    """Return the page's `Guide` for the learner's `view`, after the moves in `history`.

    It has every lesson that is due so far, and the page shows those that have not been read. Once
    the game `is_over`, the lessons on the roles that no one chose are due too.
    """
    choosers: dict[str, str | None] = {}
    for made in history:
        if made.move.role:
            choosers.setdefault(made.move.role, player_mark(made.seat))
    for role in lessons.ROLES if is_over else ():
        choosers.setdefault(role, None)
    due = {"welcome": lessons.welcome(is_typed=False), "pictures": lessons.how_to_click()} | {
        role: lessons.lesson(role, chooser, is_typed=False) for role, chooser in choosers.items()
    }
    advice = tip(view, history) if view.decision else None
    return {
        "lessons": [{"id": id, **lesson._asdict()} for id, lesson in due.items()],
        "tip": advice and advice._asdict(),
    }
