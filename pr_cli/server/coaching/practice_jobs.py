"""What workers do for practice: read a visitor's record and exercises, and judge an answer.

The host has no accounts. Each seat of a reviewed game has a progress file of its own, in the format
of `pr-cli practice`, and a visitor's progress is the sum of the files of the seats that they have
the keys to.
"""

from collections.abc import Sequence
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from pr_cli.api.game import Game
from pr_cli.api.notation import Move
from pr_cli.server.coaching.jobs import logged_game
from pr_cli.server.protocol import Data
from pr_cli.server.record import Record
from pr_cli.util.errors import CommandError
from pr_cli.util.language import english_spelled, ngettext
from pr_cli.util.output import warn
from pr_cli.web.table.components import ids_as_words

if TYPE_CHECKING:
    from pr_cli.coach.practice.exercises import Exercise
    from pr_cli.coach.practice.progress import Progress


class OwnSeat(NamedTuple):
    """A `seat` that a visitor had at the table with `record`, and that table's `log`.

    `file` has the seat's progress once the game has been reviewed.
    """

    record: Record
    seat: int
    log: Path
    file: Path


class Due(NamedTuple):
    """The `exercise` from the game of `own` that is to be asked now, with its position as a `game`.

    `left` counts the exercises for today, this one included. `tip` introduces it, in the form of a
    tip of the guided game.
    """

    own: OwnSeat
    exercise: "Exercise"
    game: Game
    left: int
    tip: Data


def _progress(seats: Sequence[OwnSeat]) -> tuple["Progress", dict[str, OwnSeat]]:
    """Return the sum of the progress of `seats`, and each of them by the id of its game.

    `seats` has the oldest game first. A game whose files are damaged is left out, with a warning.
    """
    from pr_cli.coach.practice.own_games import OwnGame
    from pr_cli.coach.practice.progress import Progress
    from pr_cli.coach.practice.progress_file import ProgressFile

    total = Progress()
    by_game: dict[str, OwnSeat] = {}
    for own in seats:
        try:
            part = ProgressFile(own.file).read()
            if not part.games:
                part.note_game(OwnGame(logged_game(own.log), own.seat))
        except CommandError as error:
            warn(str(error).partition("\n")[0])
            continue
        total.games |= part.games
        total.exercises |= part.exercises
        by_game |= dict.fromkeys(
            [*part.games, *(e.game or "" for e in part.exercises.values())], own
        )
    return total, by_game


@english_spelled(ids_as_words)
def overview(seats: Sequence[OwnSeat], today: date) -> Data:
    """Return the record of the visitor who had `seats`, and what there is to practise `today`."""
    from pr_cli.coach.practice import record, wording

    progress, by_game = _progress(seats)
    results = record.results_by_level(progress.games.values())
    level, weakness = record.next_level(results), record.weakness_in(progress.games.values())
    unreviewed = [id for id, game in progress.games.items() if game.costs is None]
    due = len(progress.to_ask(today))
    return {
        "rows": wording.record_rows(results) if any(results.values()) else [],
        "level": level,
        "advice": wording.next_level_words(level),
        "weakness": weakness and wording.weakness_words(weakness),
        "due": due,
        "later": len(progress.exercises) - due,
        "unreviewed": [by_game[id].record.id for id in reversed(unreviewed)],
    }


def next_due(seats: Sequence[OwnSeat], today: date) -> Due | None:
    """Return the exercise to ask the visitor who had `seats`, or None if `today` has no more."""
    from pr_cli.coach.practice import wording
    from pr_cli.coach.wording.explanations import players_of

    progress, by_game = _progress(seats)
    if not (waiting := progress.to_ask(today)):
        return None
    exercise = waiting[0]
    own, game = by_game[exercise.game or ""], exercise.table().game
    scores = wording.scores_words(game, players_of(own.record.labels, game.seat))
    tip = {
        "title": ngettext("{count} position to go", "{count} positions to go", len(waiting)),
        "text": f"{wording.origin_words(exercise, None)} {scores}",
    }
    return Due(own, exercise, game.copy(), len(waiting), tip)


def judge(due: Due, moves: Sequence[Move], had_help: bool, today: date) -> Data:
    """Judge `moves`, a whole answer to the exercise `due`, store the result, and return it.

    If the visitor `had_help` from a hint, the exercise comes back as a miss does.
    """
    from pr_cli.coach.practice.exercises import Result, question_of
    from pr_cli.coach.practice.progress_file import ProgressFile
    from pr_cli.coach.verdicts import verdict_on
    from pr_cli.web.table.verdict import drawn_answer

    answer = due.exercise.decision_of(moves)
    verdict = verdict_on(answer)
    question = None if verdict.mistake else question_of(due.exercise)
    due.own.file.stat()  # which fails if the table has been deleted, and so makes no new file
    with ProgressFile(due.own.file).changing() as progress:
        comes_back = progress.note_answer(due.exercise, not (verdict.mistake or had_help), today)
    return {"verdict": drawn_answer(Result(answer, verdict, comes_back), question, today)}
