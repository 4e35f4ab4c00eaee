"""The sentences of practice, which are plain and unwrapped so that a page can use them too."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from datetime import date

from pr_cli.api.game import Game
from pr_cli.api.names import name_of
from pr_cli.api.notation import Move
from pr_cli.coach.practice.exercises import Exercise, Question, Result
from pr_cli.coach.practice.record import RECENT_GAMES, WINS_TO_MOVE_UP, Weakness
from pr_cli.coach.wording.advice import brief_moves
from pr_cli.coach.wording.explanations import Players, cost_words
from pr_cli.text.level_names import LEVELS
from pr_cli.util.language import N_, _, ngettext

# What the player does at each kind of decision. The other kinds are named after their buildings.
_ACTIVITIES = {
    "role": N_("choosing a role"),
    "settler": N_("taking a tile"),
    "mayor": N_("placing colonists"),
    "builder": N_("choosing a building"),
    "craftsman": N_("taking an extra barrel"),
    "trader": N_("selling barrels"),
    "captain": N_("loading the ships"),
    "storage": N_("keeping barrels"),
    "draft": N_("picking the buildings in play"),
    "arrival": N_("taking a noble or a colonist"),
}
_BUILDINGS = {"forest": "forest-house", "guest": "guesthouse"}


def record_rows(results: Mapping[str, list[bool]]) -> list[list[str]]:
    """Return the headers of the record, and then a row for each level of `results`."""
    rows = [[_("level"), _("games"), _("wins"), _("recent wins")]]
    for level, won in results.items():
        recent = won[-RECENT_GAMES:]
        figures = [len(won), sum(won), _("{part} of {all}", part=sum(recent), all=len(recent))]
        rows.append([_(LEVELS[level]), *(map(str, figures) if won else "---")])
    return rows


def weakness_words(weakness: Weakness) -> str:
    """Return the sentence that names the costliest kind of decision, `weakness`."""
    decision, points, games = weakness
    building = _BUILDINGS.get(decision, decision)
    return ngettext(
        "What costs you most is {activity}: {points} in your last reviewed game.",
        "What costs you most is {activity}: {points} a game, in your last {count} reviewed games.",
        games,
        activity=_(_ACTIVITIES[decision])
        if decision in _ACTIVITIES
        else _("using a building ({building})", building=name_of(building)),
        points=cost_words(0, points),
    )


def next_level_words(level: str) -> str:
    """Return the advice to play `level` next, with what it takes to move up from there."""
    advice = _("The level to play next is {level}.", level=_(LEVELS[level]))
    goal = _("Win {wins} of {games} games to move up.", wins=WINS_TO_MOVE_UP, games=RECENT_GAMES)
    return advice if level == "champion" else f"{advice} {goal}"


def origin_words(exercise: Exercise, log: str | None) -> str:
    """Return where `exercise` comes from. `log` names the log of its game, if that is known."""
    if exercise.due:
        return _("You missed this one before.")
    if exercise.game is None:
        return _("This is from a game of the champion against itself.")
    return (
        _("This is from your game {log}.", log=log) if log else _("This is from a game of yours.")
    )


def scores_words(game: Game, players: Players) -> str:
    """Return the scores in `game`, with the chips that a player who had followed it could count.

    `players` says what the seats are called.
    """
    scores = [f"{players(seat)} {score}" for seat, score in enumerate(game.scores)]
    return _("Scores so far: {scores}.", scores=", ".join(scores))


def verdict_words(result: Result, phrase: Callable[[Sequence[Move]], str] = brief_moves) -> str:
    """Return whether the answer of `result` is right, with its chance of winning or its cost.

    `phrase` puts the moves of a choice into words.
    """
    answer, verdict, _comes_back = result
    if mistake := verdict.mistake:
        return _("A miss: that costs {cost}.", cost=cost_words(mistake.lost, mistake.points))
    best = verdict.chances.by_seat[answer.before.seat]
    if Counter(answer.played) == Counter(verdict.best):
        return _("Right: that is the best choice ({chance} to win).", chance=f"{best:.0%}")
    return _(
        "Right: that is nearly as good ({chance} to win) as the best choice, {move} ({best}).",
        chance=f"{max(best - verdict.lost, 0):.0%}",
        move=phrase(verdict.best),
        best=f"{best:.0%}",
    )


def trap_words(question: Question) -> str:
    """Return the sentence that names the trap of `question`, and its cost."""
    exercise, trap = question
    move, cost = brief_moves(trap.contrast[0]), cost_words(trap.lost, trap.points)
    if exercise.game:
        return _("In the game you chose {move}, which cost {cost}.", move=move, cost=cost)
    return _("The next best choice, {move}, costs {cost}.", move=move, cost=cost)


def return_words(comes_back: date, today: date) -> str:
    """Return the sentence that an exercise `comes_back` on that day, counted from `today`."""
    return ngettext(
        "This position comes back tomorrow.",
        "This position comes back in {count} days.",
        (comes_back - today).days,
    )
