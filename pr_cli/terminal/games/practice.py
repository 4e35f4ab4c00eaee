"""The body of `practice`: the player's record, and then one question after another."""

from collections.abc import Sequence
from datetime import date
from functools import partial
from itertools import islice
from pathlib import Path

from pr_cli.api.notation import IllegalMove
from pr_cli.coach.analysis import Request
from pr_cli.coach.decisions import Decision, first_decision
from pr_cli.coach.practice import wording
from pr_cli.coach.practice.exercises import Exercise, Question, Result
from pr_cli.coach.practice.own_games import OwnGame
from pr_cli.coach.practice.progress import Progress
from pr_cli.coach.practice.progress_file import ProgressFile
from pr_cli.coach.practice.record import next_level, results_by_level, weakness_in
from pr_cli.coach.practice.session import Session
from pr_cli.coach.verdicts import Mistake
from pr_cli.coach.wording.advice import mistake_reasons, preference
from pr_cli.coach.wording.explanations import players_of
from pr_cli.logs.writer import DEFAULT_FOLDER
from pr_cli.prompt.keyboard import Keyboard, PagedKeyboard, open_keyboard
from pr_cli.prompt.narrator import Narrator
from pr_cli.prompt.prompt import Prompt
from pr_cli.seats.base import Quit, Undo
from pr_cli.seats.loading.spec import HUMAN
from pr_cli.terminal.logs.analysis_progress import analyses
from pr_cli.util.language import _, language_arguments, ngettext
from pr_cli.util.output import paint, warn
from pr_cli.util.tables import table
from pr_cli.util.text import command_line, safe, wrapped


def practise(
    logs: Sequence[Path], file: Path, player: str | None, count: int, seed: int | None
) -> None:
    """Show the record of `player`, ask `count` questions, and keep the progress in `file`.

    The questions come from `logs`, or from the usual folder if there are none. `seed` fixes those
    from games of the champion.
    """
    keyboard = open_keyboard(on_stdout=True, live=PagedKeyboard)
    session = Session(ProgressFile(file), player, date.today(), partial(_review, keyboard), warn)
    if logs:
        session.read_named(logs)
    else:
        session.read_folder(DEFAULT_FOLDER)
    results: list[Result] = []
    try:
        keyboard.say(_record(session.progress, player))
        session.review_latest_game()
        if weakness := weakness_in(session.progress.games.values()):
            keyboard.say(wrapped(wording.weakness_words(weakness)))
        for number, question in enumerate(islice(session.questions(seed), count), 1):
            if results and keyboard.is_live:
                keyboard.pause()
            keyboard.say("\n" + _heading(number, count, question.exercise, session))
            results.append(session.answer(question, *_ask(question.exercise, keyboard, number)))
            keyboard.say("\n" + _outcome(question, results[-1], session.today))
        if len(results) < count:
            keyboard.say("\n" + wrapped(_("Those logs have no more to practise for now.")))
    except Quit:
        pass
    if results:
        keyboard.say("\n" + _tally(results))


def _review(keyboard: Keyboard, own: OwnGame) -> Sequence[Mistake]:
    """Return the player's mistakes in the game `own`, and tell `keyboard` why there is a wait."""
    keyboard.say(paint(_("The coach is reviewing a game of yours."), dim=True))
    return analyses([Request(own.game, [own.seat])])[0].mistakes


def _record(progress: Progress, player: str | None) -> str:
    """Return the record in `progress`, and the command with which `player` plays the next level."""
    results = results_by_level(progress.games.values())
    headers, *rows = wording.record_rows(results)
    level = next_level(results)
    person = f"{player}={HUMAN.spec}" if player else HUMAN.spec
    return "\n".join(
        [
            table(rows, headers) + "\n"
            if any(results.values())
            else wrapped(_("You have not finished a game against a level yet.")),
            wrapped(wording.next_level_words(level)),
            "  " + command_line("play", person, level, level, *language_arguments()),
        ]
    )


def _heading(number: int, count: int, exercise: Exercise, session: Session) -> str:
    """Return the line above `exercise`, which is question `number` of `count` in `session`."""
    log = session.log_of(exercise)
    title = _("Position {number} of {count}.", number=number, count=count)
    origin = wording.origin_words(exercise, safe(log.name) if log else None)
    return paint(wrapped(f"{title} {origin}"), bold=True)


def _ask(exercise: Exercise, keyboard: Keyboard, number: int) -> tuple[Decision, bool]:
    """Ask `exercise` as question `number`. Return the answer, and whether a hint was given."""
    table = exercise.table()
    seat = table.game.seat
    names = [HUMAN.name if each == seat else name for each, name in enumerate(exercise.names)]
    keyboard.say(wrapped(wording.scores_words(table.game, players_of(names, seat))))
    narrator = Narrator(names, seat, "quiet")
    prompt = Prompt(keyboard, narrator, [seat], welcomes=number == 1)
    prompt.start(table.game, seat)
    while not (answer := first_decision(table)):
        narrator.begin(table)
        try:
            try:
                table.play(seat, prompt.decide(table.view(seat)))
            except Undo as undo:
                table.undo(seat, *undo.args)
        except IllegalMove as refusal:
            prompt.refused(refusal)
    return answer, prompt.hints_given > 0


def _outcome(question: Question, result: Result, today: date) -> str:
    """Return the verdict in `result` with its reason, and when `question` comes back.

    After a right answer, the reason says why the question's trap is worse.
    """
    exercise, trap = question
    players = players_of(exercise.names, trap.seat)
    verdict = wrapped(wording.verdict_words(result))
    lines = [paint(verdict, fg="green" if result.is_right else "red", bold=True)]
    if result.verdict.mistake:
        lines.append(mistake_reasons(result.verdict.mistake, players))
    else:
        lines.append(wrapped(wording.trap_words(question)))
        if trap.why:
            lines.append(preference(trap.why, players))
    if result.comes_back:
        lines.append(wrapped(wording.return_words(result.comes_back, today)))
    return "\n".join(lines)


def _tally(results: Sequence[Result]) -> str:
    """Return the sentence that says how many of `results` are right."""
    right = sum(result.is_right for result in results)
    return ngettext(
        "You got {right} of {count} position right.",
        "You got {right} of {count} positions right.",
        len(results),
        right=right,
    )
