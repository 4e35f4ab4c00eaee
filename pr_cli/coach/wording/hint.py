"""The text with which `hint` answers at the prompt."""

from pr_cli.api.game import View
from pr_cli.api.is_compiled import COMPILED
from pr_cli.api.names import move_name
from pr_cli.coach.hints import hint_for
from pr_cli.coach.wording.advice import preference, ranking_table
from pr_cli.coach.wording.explanations import estimate_words, players_of
from pr_cli.coach.wording.reasons import rearrangement_lines
from pr_cli.text.players import Names
from pr_cli.util.language import _
from pr_cli.util.text import wrapped

_SECONDS_INTERPRETED = 1


def hint_text(view: View, names: Names, height: int | None = None) -> str:
    """Return the champion's best moves in `view`, and why it prefers the first.

    If the text is longer than `height` lines, it gives fewer reasons, but at least one.
    """
    choices, why, rearrangement = hint_for(view, time=None if COMPILED else _SECONDS_INTERPRETED)
    if rearrangement:  # a placing is good or bad only along with the others
        moves, estimate = choices[0]
        places = ", ".join([move_name(move).partition(" ")[2] for move in moves])
        advice = wrapped(_("The champion would place: {places}", places=places))
        changes = wrapped(" ".join(rearrangement_lines(rearrangement)))
        best = f"{advice}\n({estimate_words(estimate)})\n{changes}"
    else:
        best = ranking_table({move: estimate for (move,), estimate in choices}, view.legal)
    while why:
        text = f"{best}\n{preference(why, players_of(names, view.seat))}"
        if height is None or text.count("\n") < height or len(why.differences) <= 1:
            return text
        why = why._replace(differences=why.differences[:-1])
    return best
