"""The coach's verdict on a choice, as the `Verdict` of the hosted page's `coach/types.d.ts`."""

from datetime import date
from typing import Any

from pr_cli.coach.practice import wording
from pr_cli.coach.practice.exercises import Question, Result
from pr_cli.coach.verdicts import Mistake
from pr_cli.coach.wording.explanations import Players, cost_words, estimate_words
from pr_cli.coach.wording.reasons import reason_lines
from pr_cli.text.decisions.choices import choice_words
from pr_cli.util.language import _, english_spelled
from pr_cli.web.table.components import ids_as_words, player_mark


def _comparison(mistake: Mistake, decision: str) -> dict[str, Any]:
    """Return the two choices of `mistake`, which was made at a `decision`, and the reasons."""
    assert mistake.why
    why = mistake.why
    played, better = (choice_words(decision, moves) for moves in mistake.contrast)
    could, did = (estimate_words(each.prospects) for each in (why.better, why.other))
    return {
        "played": _("Played: {move} ({estimate})", move=played, estimate=did),
        "better": _("Better: {move} ({estimate})", move=better, estimate=could),
        "reasons": reason_lines(why, Players(player_mark, mistake.seat)),
    }


@english_spelled(ids_as_words)
def drawn_warning(mistake: Mistake, decision: str) -> dict[str, Any]:
    """Return the warning that a player's answer to a `decision` would be `mistake`."""
    title = _("The coach: that costs {cost}.", cost=cost_words(mistake.lost, mistake.points))
    return {"title": title, "is_right": False, "comparison": _comparison(mistake, decision)}


@english_spelled(ids_as_words)
def drawn_answer(result: Result, question: Question | None, today: date) -> dict[str, Any]:
    """Return the verdict in `result`, on an answer that was given in practice `today`.

    A right answer is explained by the trap of `question`, if that is given.
    """
    decision, mistake = result.answer.before.step.decision, result.verdict.mistake
    drawn = {
        "title": wording.verdict_words(result, lambda moves: choice_words(decision, moves)),
        "is_right": result.is_right,
        "comparison": mistake and _comparison(mistake, decision),
        "note": result.comes_back and wording.return_words(result.comes_back, today),
    }
    if question and not mistake:
        cost = cost_words(question.trap.lost, question.trap.points)
        drawn["preface"] = _("Your mistake in the game cost {cost}.", cost=cost)
        drawn["comparison"] = _comparison(question.trap, decision)
    return drawn
