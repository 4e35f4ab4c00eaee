"""The progress: the own games, the exercises that are still to be asked, and those learned."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from datetime import date

import attrs

from pr_cli.coach.decisions import decisions_at
from pr_cli.coach.practice.exercises import Exercise, exercise_of
from pr_cli.coach.practice.own_games import OwnGame
from pr_cli.coach.practice.record import GameSummary, summary_of
from pr_cli.coach.verdicts import Mistake
from pr_cli.table.restoring import table_after

EXERCISES_A_GAME = 5


@attrs.define
class Progress:
    """All that is remembered of one player.

    `games` and `exercises` go by their ids, the oldest first. `learned` has the ids of the
    exercises that are never asked again. `logs` has the ids of the own games in each log that has
    been read, by the log's stamp (own_games.py), so that no log is read at every start.

    Each `note_` method may be called twice with the same arguments and then changes nothing, since
    two sessions may come upon the same game or exercise.
    """

    games: dict[str, GameSummary] = attrs.Factory(dict)
    exercises: dict[str, Exercise] = attrs.Factory(dict)
    learned: set[str] = attrs.Factory(set)
    logs: dict[str, list[str]] = attrs.Factory(dict)

    def note_game(self, own: OwnGame) -> None:
        """Add the game `own` to the record, unless it is there already."""
        self.games.setdefault(own.id, summary_of(own.game, own.seat))

    def note_review(self, own: OwnGame, mistakes: Sequence[Mistake]) -> None:
        """Note what the player's `mistakes` in the game `own` cost, and make exercises of some.

        `mistakes` has the costliest first, and the first `EXERCISES_A_GAME` become exercises.
        """
        decisions = {each.number: each for each in decisions_at(table_after(own.game))}
        costs: defaultdict[str, float] = defaultdict(float)
        for mistake in mistakes:
            costs[decisions[mistake.number].before.step.decision] += max(mistake.points, 0)
        rounded = {decision: round(points, 1) for decision, points in costs.items()}
        self.games[own.id] = attrs.evolve(summary_of(own.game, own.seat), costs=rounded)
        for mistake in mistakes[:EXERCISES_A_GAME]:
            exercise = exercise_of(decisions[mistake.number], own.game.names, own.id)
            if exercise.id not in self.learned:
                self.exercises.setdefault(exercise.id, exercise)

    def note_answer(self, exercise: Exercise, is_right: bool, today: date) -> date | None:
        """Note an answer to `exercise`, and return the day on which it comes back, if it does."""
        after = exercise.after_answer(is_right, today)
        if after is None:
            self.note_learned(exercise)
            return None
        self.learned.discard(exercise.id)
        self.exercises[exercise.id] = after
        return after.due

    def note_learned(self, exercise: Exercise) -> None:
        """Note that `exercise` is never to be asked again."""
        self.exercises.pop(exercise.id, None)
        self.learned.add(exercise.id)

    def keep_logs(self, stamps: Collection[str]) -> None:
        """Forget all logs but those with `stamps`. Their finished games stay in the record."""
        self.logs = {stamp: games for stamp, games in self.logs.items() if stamp in stamps}
        kept = {game for games in self.logs.values() for game in games}
        self.games = {
            id: game for id, game in self.games.items() if id in kept or game.won is not None
        }

    def to_ask(self, today: date) -> list[Exercise]:
        """Return the exercises for `today`: those due, the longest first, and then the new ones.

        The new ones of the latest game come first.
        """
        age = {game: age for age, game in enumerate(reversed(self.games))}
        waiting = [each for each in self.exercises.values() if (each.due or today) <= today]
        return sorted(waiting, key=lambda each: (each.due or date.max, age.get(each.game or "", 0)))
