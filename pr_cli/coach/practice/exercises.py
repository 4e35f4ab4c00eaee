"""An exercise: its position, the judging of an answer, and the day on which a miss comes back."""

import hashlib
import json
from collections.abc import Mapping, Sequence
from datetime import date, timedelta
from typing import Any, NamedTuple

import attrs

from pr_cli.api.game import Game
from pr_cli.api.notation import IllegalMove
from pr_cli.api.position.writer import write_position
from pr_cli.coach.decisions import Decision, first_decision
from pr_cli.coach.verdicts import Mistake, Verdict, verdict_on
from pr_cli.table.table import Table

# How many days a missed exercise waits, by the number of right answers since the miss. After one
# more right answer than the list is long, it is learned.
DAYS_TO_WAIT = (1, 3, 7)

_ID_BYTES = 6


def short_id(*parts: object) -> str:
    """Return a short text that identifies the JSON values `parts`."""
    text = json.dumps(parts, sort_keys=True)
    return hashlib.blake2b(text.encode(), digest_size=_ID_BYTES).hexdigest()


@attrs.frozen
class Exercise:
    """A `position` to decide in, whose seats have `names`, and the moves of its `trap`.

    `game` is the id of the own game that it comes from, and None for a game of the champion. `due`
    is the day on which it is to be asked again, and None if it has never been asked. `streak`
    counts the right answers since its last miss.
    """

    position: Mapping[str, Any]
    names: tuple[str, ...]
    trap: tuple[str, ...]
    game: str | None = None
    due: date | None = None
    streak: int = 0

    @property
    def id(self) -> str:
        """A text that is the same for all exercises with this position."""
        return short_id(self.position)

    def table(self) -> Table:
        """Return a new table at the position. `first_decision` reads the answer off it."""
        game = Game.from_position(self.position, 0)
        return Table(game, people=[game.seat], logged=False, with_events=True)

    def decision_of(self, moves: Sequence[str]) -> Decision:
        """Return `moves` as a decision in the position. Raise IllegalMove unless they are one."""
        table = self.table()
        table.play(table.game.seat, list(moves))
        decision = first_decision(table)
        if decision is None:
            raise IllegalMove("the moves do not finish the decision")
        return decision

    def after_answer(self, is_right: bool, today: date) -> "Exercise | None":
        """Return this exercise with its next day after an answer `today`, or None if it is learned.

        An exercise that is answered rightly when it is first asked is learned at once.
        """
        streak = self.streak + 1 if is_right else 0
        if is_right and (self.due is None or streak >= len(DAYS_TO_WAIT)):
            return None
        return attrs.evolve(self, due=today + timedelta(DAYS_TO_WAIT[streak]), streak=streak)


def exercise_of(decision: Decision, names: Sequence[str], game: str | None = None) -> Exercise:
    """Return the exercise whose trap is `decision`, made in the own `game` among `names`."""
    position = write_position(decision.before, with_stack=False)
    return Exercise(position, tuple(names), tuple(map(str, decision.played)), game)


class Question(NamedTuple):
    """An `exercise` that is ready to be asked, with the coach's account of its `trap`."""

    exercise: Exercise
    trap: Mistake


def question_of(exercise: Exercise) -> Question | None:
    """Return `exercise` as a question, or None if the coach does not call its trap a mistake.

    A stored exercise may have been made by another release, whose coach judged otherwise.
    """
    trap = verdict_on(exercise.decision_of(exercise.trap)).mistake
    return Question(exercise, trap) if trap else None


class Result(NamedTuple):
    """The coach's `verdict` on an `answer`, and the day on which its exercise `comes_back`.

    `comes_back` is None if the exercise is learned.
    """

    answer: Decision
    verdict: Verdict
    comes_back: date | None

    @property
    def is_right(self) -> bool:
        """Whether the answer is the best choice, or nearly as good."""
        return self.verdict.mistake is None
