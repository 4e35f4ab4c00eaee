"""Who won a game, in words.

This is apart from `final_scores.py` so that a quiet game need not import the code for tables.
"""

from collections.abc import Callable, Sequence

from pr_cli.api.outcome import Outcome
from pr_cli.util.language import _, all_of
from pr_cli.util.text import WHOLE_NAME, seat_label


def verdict(outcome: Outcome, names: Sequence[str]) -> str:
    """Return a sentence on who won in `outcome`, such as "P2 Ben wins.", using `names`."""
    return verdict_on(outcome, lambda seat: seat_label(seat, names[seat], WHOLE_NAME))


def verdict_on(outcome: Outcome, label: Callable[[int], str]) -> str:
    """Return a sentence on who won in `outcome`, in which `label` names each seat."""
    winners = all_of(map(label, outcome.winners))
    if not outcome.winners:
        return _("No one wins: every seat forfeited.")
    if len(outcome.winners) > 1:
        return _("{players} share the win.", players=winners)
    scores = [score for seat, score in enumerate(outcome.scores) if seat not in outcome.forfeits]
    if scores.count(max(scores)) > 1:
        return _("{player} wins the tie, on doubloons and barrels.", player=winners)
    return _("{player} wins.", player=winners)


def result_summary(outcome: Outcome, names: Sequence[str]) -> str:
    """Return the scores and the winner of the finished `outcome` in one line."""
    scores = [
        f"{seat_label(seat, name, WHOLE_NAME)} {outcome.scores[seat]}"
        for seat, name in enumerate(names)
    ]
    return f"{', '.join(scores)}. {verdict(outcome, names)}"
