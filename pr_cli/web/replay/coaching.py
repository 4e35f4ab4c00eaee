"""The coach's part of a replay: each player's turning points and mistakes, and the reasons."""

from collections.abc import Sequence
from functools import partial
from typing import Any, NamedTuple

from pr_cli.coach.analysis import Analysis
from pr_cli.coach.turning_points import TurningPoint
from pr_cli.coach.verdicts import Mistake
from pr_cli.coach.wording import explanations
from pr_cli.coach.wording.explanations import Players
from pr_cli.coach.wording.reasons import reason_lines
from pr_cli.logs.games import LoggedGame
from pr_cli.logs.sources import LogName
from pr_cli.text import phrases
from pr_cli.text.decisions.choices import choice_words
from pr_cli.text.story.events import called
from pr_cli.util.language import _
from pr_cli.web.page import NAME_WIDTH
from pr_cli.web.replay.steps import ReplayStep
from pr_cli.web.table.components import player_mark

_MISTAKES_OF_EACH_SEAT = 4
_MINUS = "\N{MINUS SIGN}"


class Coaching(NamedTuple):
    """The `analysis` of a game, and the `log` by which commands on the page refer to the game.

    `practice` is the address at which the players can practise their mistakes, if there is one.
    """

    analysis: Analysis
    log: LogName
    practice: str | None = None


class Mark(NamedTuple):
    """A mistake as it appears in its player's list, and at (`x`, `y`) on the chart of chances.

    Both link to `address`, the URL fragment of the step before the mistake. `rank` is 1 for the
    seat's costliest mistake. `played`, `better` and `cost` are texts to show.
    """

    seat: int
    rank: int
    address: str
    played: str
    better: str
    cost: str
    x: float
    y: float


class Turn(NamedTuple):
    """A turning point in words, with the `address`, a URL fragment, that shows it in the replay.

    `words` says how the chances changed, and `lines` what happened in the meantime.
    """

    address: str
    words: str
    lines: list[str]


class Review(NamedTuple):
    """All that the coach says of one seat. `found` is the heading of its mistakes.

    `accuracy` is in words, and is "" if none of the seat's choices was judged.
    """

    accuracy: str
    turns: list[Turn]
    found: str
    marks: list[Mark]


def _choices(mistake: Mistake, steps: Sequence[ReplayStep]) -> list[str]:
    """Return two phrases for `mistake`: the choice that was played, and the better one."""
    decision = steps[mistake.number - 1].decision
    return [choice_words(decision, moves) for moves in mistake.contrast]


def advice(mistake: Mistake, steps: Sequence[ReplayStep], log: LogName) -> dict[str, Any]:
    """Return the explanation of `mistake`, as data for `drawAdvice` in the page's script."""
    assert mistake.why
    why, players = mistake.why, Players(player_mark)
    played, better = _choices(mistake, steps)
    could, did = (explanations.estimate_words(each.prospects) for each in (why.better, why.other))
    return {
        "seat": mistake.seat,
        "title": _(
            "The next move, number {number}, cost {player} {cost}",
            number=mistake.number,
            player=players(mistake.seat),
            cost=explanations.cost_words(mistake.lost, mistake.points),
        ),
        "played": _("Played: {move} ({estimate})", move=played, estimate=did),
        "better": _("Better: {move} ({estimate})", move=better, estimate=could),
        "reasons": reason_lines(why, players),
        "retry": explanations.retry_words(mistake.number),
        "command": log.retry_command(mistake.number - 1),
    }


def _turn(turn: TurningPoint, players: Players) -> Turn:
    address = f"#move={turn.end.number - 1}&since={turn.start.number - 1}"
    lines = explanations.meanwhile(turn, players)
    return Turn(address, explanations.turn_words(turn, players), lines)


def reviews(
    logged: LoggedGame, analysis: Analysis, steps: Sequence[ReplayStep], places: Sequence[float]
) -> list[Review]:
    """Return a review of each seat of `logged`. `places` has each step's x on the chart."""
    chances = {each.number: each.by_seat for each in analysis.chances}
    players, found = Players(partial(called, logged.names, width=NAME_WIDTH)), []

    def mark(rank: int, mistake: Mistake) -> Mark:
        played, better = _choices(mistake, steps)
        points = phrases.points(explanations.margin_words(mistake.points)[1:])
        return Mark(
            mistake.seat,
            rank,
            f"#move={mistake.number - 1}",
            _(
                "Round {round}, move {number}: {choice}",
                round=mistake.round,
                number=mistake.number,
                choice=played,
            ),
            _("Better: {choice}", choice=better),
            _MINUS + (points if mistake.lost_only_points else f"{mistake.lost:.0%}"),
            places[mistake.number - 1],
            1 - chances[mistake.number][mistake.seat],
        )

    for seat in range(len(logged.seats)):
        mistakes, has_forfeited = analysis.mistakes_of(seat), seat in logged.outcome.forfeits
        marks = [mark(*ranked) for ranked in enumerate(mistakes[:_MISTAKES_OF_EACH_SEAT], 1)]
        turns = [_turn(turn, players) for turn in analysis.turns_of(seat)]
        heading = explanations.mistakes_found(len(mistakes), len(marks), has_forfeited)
        is_judged = seat in analysis.accuracy
        accuracy = explanations.accuracy_words(analysis.accuracy[seat]) if is_judged else ""
        found.append(Review(accuracy, turns, heading, marks))
    return found
