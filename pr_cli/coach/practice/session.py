"""One session of practice: it reads the logs, chooses the questions, and notes the answers."""

from collections.abc import Callable, Iterator, Sequence
from datetime import date
from pathlib import Path
from random import Random

from pr_cli.coach.decisions import Decision
from pr_cli.coach.practice.champion_games import champions_questions
from pr_cli.coach.practice.exercises import Exercise, Question, Result, question_of
from pr_cli.coach.practice.own_games import OwnGame, logs_at, read_own_games, stamped
from pr_cli.coach.practice.progress_file import ProgressFile
from pr_cli.coach.verdicts import Mistake, verdict_on
from pr_cli.logs.reader import Warn
from pr_cli.util.errors import CommandError, InputError
from pr_cli.util.language import _, ngettext

# Returns the player's mistakes in an own game, the costliest first.
Review = Callable[[OwnGame], Sequence[Mistake]]

_MAX_REVIEWS = 5  # in one session, since each takes seconds
_MAX_WARNINGS = 3  # about damaged logs


class Session:
    """A session on the day `today`, whose progress is kept in `file`.

    `player` is as for `seats_of`. A game is passed to `review` only when its mistakes are needed.
    `warn` is told of logs that cannot be used. `progress` is the progress as last stored.
    """

    def __init__(
        self, file: ProgressFile, player: str | None, today: date, review: Review, warn: Warn
    ) -> None:
        self.today = today
        self.progress = file.read()
        self._file = file
        self._player = player
        self._review = review
        self._warn = warn
        self._reviews_left = _MAX_REVIEWS
        self._logs: dict[str, Path] = {}  # the log of each own game that was found, by its id
        self._read: dict[str, OwnGame] = {}  # those of the games that this session has read
        self._are_named = False

    def read_folder(self, folder: Path) -> None:
        """Find the own games in the logs of `folder`, which may be missing. Skip damaged logs."""
        logs = stamped(logs_at(folder) if folder.is_dir() else [], self._player)
        errors = self._read_logs(logs, are_all=True)
        for error in errors[:_MAX_WARNINGS]:
            self._warn(str(error))
        if errors:
            self._warn(
                ngettext(
                    "{count} log cannot be read, and is left out",
                    "{count} logs cannot be read, and are left out",
                    len(errors),
                )
            )

    def read_named(self, paths: Sequence[Path]) -> None:
        """Find the own games in the logs and folders `paths`, and limit the session to those.

        Raise InputError or CheckError if a log is damaged, or if none has an own game.
        """
        self._are_named = True
        logs = stamped([log for path in paths for log in logs_at(path)], self._player)
        for error in self._read_logs(logs, are_all=False):
            raise error
        if not self._logs:
            raise InputError(
                _("no game there has exactly one person called {name}", name=self._player)
                if self._player
                else _("no game there has exactly one person; name one of several with --player")
            )

    def _read_logs(self, logs: dict[str, Path], are_all: bool) -> list[CommandError]:
        """Read and note those of `logs` that are new, and return the errors of the damaged ones.

        `logs` go by their stamps. If they `are_all` the player's logs, any others are forgotten.
        """
        errors, unclear = [], 0
        found = {stamp: self.progress.logs[stamp] for stamp in logs if stamp in self.progress.logs}
        for stamp in [stamp for stamp in logs if stamp not in found]:
            try:
                games, is_unclear = read_own_games(logs[stamp], self._player, self._warn)
            except CommandError as error:
                errors.append(error)
                continue
            by_id = {own.id: own for own in games}
            self._read |= by_id
            found[stamp], unclear = list(by_id), unclear + is_unclear
        with self._file.changing() as self.progress:
            for own in self._read.values():
                self.progress.note_game(own)
            self.progress.logs |= found
            if are_all:
                self.progress.keep_logs(logs)
        self._logs = {id: path for stamp, path in logs.items() for id in found.get(stamp, [])}
        if unclear and not self._are_named:
            self._warn(
                ngettext(
                    "{count} log with several people is left out; say who you are with --player",
                    "{count} logs with several people are left out; say who you are with --player",
                    unclear,
                )
            )
        return errors

    def review_latest_game(self) -> None:
        """Review the latest finished game unless that has been done, so that the record has it."""
        games = self.progress.games
        finished = [id for id in self._logs if id in games and games[id].won is not None]
        for id in finished[-1:]:
            self._review_once(id)

    def _review_once(self, id: str) -> None:
        """Review the own game `id`, unless that has been done or the session has had its share."""
        summary = self.progress.games.get(id)
        if summary and summary.costs is None and self._reviews_left and (own := self._game(id)):
            self._reviews_left -= 1
            mistakes = self._review(own)
            with self._file.changing() as self.progress:
                self.progress.note_review(own, mistakes)

    def _game(self, id: str) -> OwnGame | None:
        """Return the own game `id`, or None if its log has gone or changed during the session."""
        if id not in self._read:
            try:
                games = read_own_games(self._logs[id], self._player, self._warn).games
            except CommandError as error:
                self._warn(str(error))
            else:
                self._read |= {own.id: own for own in games}
        return self._read.get(id)

    def questions(self, seed: int | None = None) -> Iterator[Question]:
        """Yield the questions to ask. Each has to be passed to `answer` before the next is taken.

        The misses that are due come first, and then the mistakes of the latest games. Unless logs
        were named, questions from games of the champion follow without end, which `seed` fixes.
        """
        unreviewed = list(self._logs)
        while (exercise := self._next_exercise()) or unreviewed:
            if exercise is None:
                self._review_once(unreviewed.pop())
            elif question := question_of(exercise):
                yield question
            else:
                with self._file.changing() as self.progress:
                    self.progress.note_learned(exercise)
        if not self._are_named:
            yield from champions_questions(Random(seed))

    def _next_exercise(self) -> Exercise | None:
        """Return the stored exercise to ask next, or None if there is none for today."""
        waiting = self.progress.to_ask(self.today)
        return next((e for e in waiting if not self._are_named or e.game in self._logs), None)

    def log_of(self, exercise: Exercise) -> Path | None:
        """Return the log that `exercise` comes from, or None if this session has not found it."""
        return self._logs.get(exercise.game or "")

    def answer(self, question: Question, decision: Decision, had_help: bool = False) -> Result:
        """Judge `decision` as the answer to `question`, store the result, and return it.

        If the player `had_help`, such as a hint, the exercise comes back as a miss does.
        """
        verdict = verdict_on(decision)
        with self._file.changing() as self.progress:
            is_known = verdict.mistake is None and not had_help
            comes_back = self.progress.note_answer(question.exercise, is_known, self.today)
        return Result(decision, verdict, comes_back)
