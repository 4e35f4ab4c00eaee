"""Who won, in words. It needs no table, so a quiet game loads little else to print."""

from collections.abc import Sequence

from pr_cli.api.outcome import Outcome
from pr_cli.util.text import WHOLE_NAME, listing, seat_label


def verdict(outcome: Outcome, names: Sequence[str]) -> str:
    winners = listing(seat_label(seat, names[seat], WHOLE_NAME) for seat in outcome.winners)
    if len(outcome.winners) != 1:
        return f"{winners} share the win." if winners else "No one wins: every seat forfeited."
    scores = [score for seat, score in enumerate(outcome.scores) if seat not in outcome.forfeits]
    is_tied = scores.count(max(scores)) > 1
    return f"{winners} wins{' the tie, on doubloons and barrels' if is_tied else ''}."


def result_summary(outcome: Outcome, names: Sequence[str]) -> str:
    """A finished game in one line."""
    scores = [
        f"{seat_label(seat, name, WHOLE_NAME)} {outcome.scores[seat]}"
        for seat, name in enumerate(names)
    ]
    return f"{', '.join(scores)}. {verdict(outcome, names)}"
