"""A hint as data for the hosted page."""

from collections.abc import Iterator
from typing import Any

from pr_cli.coach.hints import Hint
from pr_cli.coach.wording.explanations import Players, estimate_words
from pr_cli.coach.wording.reasons import rearrangement_lines, reason_lines
from pr_cli.text.decisions.choices import choice_words
from pr_cli.util.language import _, english_spelled
from pr_cli.web.table.components import ids_as_words, player_mark


def _reasons(hint: Hint, decision: str, players: Players) -> Iterator[tuple[str, list[str]]]:
    """Yield each title that explains `hint`, with its sentences."""
    if hint.rearrangement:
        yield _("What to move:"), rearrangement_lines(hint.rearrangement)
    if why := hint.why:
        best, other = (choice_words(decision, moves) for moves in why.contrast)
        title = _("Why “{best}” rather than “{other}”, on average:", best=best, other=other)
        yield title, reason_lines(why, players)


@english_spelled(ids_as_words)
def drawn_hint(hint: Hint, decision: str, seat: int) -> dict[str, Any]:
    """Return `hint`, on a `decision` of `seat`, as the `Hint` of the hosted page's `types.d.ts`."""
    reasons = _reasons(hint, decision, Players(player_mark, seat))
    return {
        "choices": [
            {
                "moves": list(moves),
                "words": choice_words(decision, moves),
                "estimate": estimate_words(estimate),
            }
            for moves, estimate in hint.choices
        ],
        "reasons": [{"title": title, "lines": lines} for title, lines in reasons],
    }
