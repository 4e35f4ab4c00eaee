"""A hint as data for the hosted page."""

from typing import Any

from pr_cli.coach.hints import Hint
from pr_cli.coach.wording import explanations
from pr_cli.coach.wording.explanations import Players
from pr_cli.text.decisions.choices import choice_words
from pr_cli.util.language import _, english_spelled
from pr_cli.web.table.components import ids_as_words, player_mark


def _reasons(hint: Hint, decision: str, players: Players) -> dict[str, list[str]]:
    """Return the lines that explain `hint`, under their titles."""
    why = hint.why
    if why is None:
        return {_("It then expects:"): explanations.expected(hint.expected, players)}
    best, other = (choice_words(decision, moves) for moves in why.contrast)
    return {
        _("If you {choice}:", choice=best): explanations.expected(why.better, players),
        _("If you {choice} instead:", choice=other): explanations.expected(why.other, players),
        _("By then, the better choice gives:"): explanations.differences(why, players),
    }


@english_spelled(ids_as_words)
def drawn_hint(hint: Hint, decision: str, seat: int) -> dict[str, Any]:
    """Return `hint`, on a `decision` of `seat`, as the `Hint` of the hosted page's `types.d.ts`."""
    reasons = _reasons(hint, decision, Players(player_mark, seat))
    return {
        "choices": [
            {
                "moves": moves,
                "words": choice_words(decision, moves),
                "estimate": explanations.estimate_words(estimate),
            }
            for moves, estimate in hint.choices
        ],
        "reasons": [{"title": title, "lines": lines} for title, lines in reasons.items() if lines],
    }
