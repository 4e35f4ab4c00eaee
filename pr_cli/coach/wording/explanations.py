"""Phrases for the coach's figures and turning points, which the terminal and the pages share."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from pr_cli.api.names import name_of
from pr_cli.coach.advice import Prospects
from pr_cli.coach.turning_points import Growth, TurningPoint
from pr_cli.text import phrases
from pr_cli.text.players import Names
from pr_cli.text.story.events import called, signed
from pr_cli.util.language import N_, _, all_of, ngettext


class Players(NamedTuple):
    """A function from a seat to what it is called: "you" for the `reader`, else its `label`."""

    label: Callable[[int], str]
    reader: int | None = None

    def __call__(self, seat: int) -> str:
        return _("you") if seat == self.reader else self.label(seat)


def players_of(names: Names, reader: int | None = None) -> Players:
    """Return the `Players` that go by `names`, with "you" for the seat `reader`."""
    return Players(partial(called, names), reader)


def tenths(number: float) -> str:
    """Return `number` to one decimal place, with the current language's decimal mark."""
    whole, decimal = f"{number:.1f}".split(".")
    return _("{whole}.{tenths}", whole=whole, tenths=decimal)


def margin_words(margin: float) -> str:
    """Return `margin` to a tenth of a point, with its sign."""
    return ("-" if round(margin, 1) < 0 else "+") + tenths(abs(margin))


def estimate_words(estimate: Prospects) -> str:
    """Return `estimate` in words, such as "31% to win, final margin -2.5"."""
    chance, margin = f"{estimate.chance:.0%}", margin_words(estimate.margin)
    return _("{chance} to win, final margin {margin}", chance=chance, margin=margin)


def cost_words(lost: float, points: float) -> str:
    """Return the winning chance `lost` and the `points` that a mistake cost, in words.

    A figure that rounds to 0 is left out.
    """
    costs = [_("{chance} of winning chance", chance=f"{lost:.0%}")] if round(lost, 2) else []
    return all_of(costs + ([phrases.points(tenths(points))] if round(points, 1) > 0 else []))


def mistakes_found(count: int, shown: int, has_forfeited: bool) -> str:
    """Return a heading for a player's `count` mistakes, of which `shown` are listed.

    If `has_forfeited`, the heading says that only the moves before the bot's fault count.
    """
    found = ngettext("{count} clear mistake", "{count} clear mistakes", count)
    found = found if count else _("no clear mistake")
    if has_forfeited:
        found = _("{mistakes} before its fault", mistakes=found)
    if shown < count:
        found = ngettext(
            "{mistakes}; the costliest", "{mistakes}; the {count} costliest", shown, mistakes=found
        )
    return found


def accuracy_words(accuracy: float) -> str:
    """Return a player's `accuracy`, from 0 to 1, in words."""
    return _("accuracy {share}", share=f"{accuracy:.0%}")


def retry_words(number: int) -> str:
    """Return the words before the command that goes back to just before the move `number`."""
    if number == 1:
        return _("Try again from the start:")
    return _("Try again from the position after move {number}:", number=number - 1)


def _growth_words(growth: Growth, players: Players) -> str:
    """Return `growth` in words, such as "Ben: +5 VP, +harbor, +2 barrels of output"."""
    output = ngettext("{count} barrel of output", "{count} barrels of output", growth.output)
    items = [
        signed(0, growth.points),
        *[f"+{name_of(building)}" for building in growth.buildings],
        "+" * (growth.output > 0) + output if growth.output else "",
    ]
    return f"{players(growth.seat)}: {', '.join(filter(None, items))}"


def rounds_words(first: int, last: int) -> str:
    """Return "Round 3" or "Rounds 3 to 5" for the rounds from `first` to `last`."""
    if first == last:
        return _("Round {round}", round=first)
    return _("Rounds {first} to {last}", first=first, last=last)


def turn_words(turn: TurningPoint, players: Players) -> str:
    """Return a sentence on how a player's and a rival's chances changed during `turn`."""
    seats = turn.seat, turn.rival
    (old, rivals_old), (new, rivals_new) = [
        [f"{chances.by_seat[seat]:.0%}" for seat in seats] for chances in (turn.start, turn.end)
    ]
    message = (
        N_(
            "{rounds}: the chance rose from {old} to {new}, while that of {rival} fell from "
            "{rivals_old} to {rivals_new}."
        )
        if turn.swing > 0
        else N_(
            "{rounds}: the chance fell from {old} to {new}, while that of {rival} rose from "
            "{rivals_old} to {rivals_new}."
        )
    )
    return _(
        message,
        rounds=rounds_words(turn.start.round, turn.end.round),
        old=old,
        new=new,
        rival=players(turn.rival),
        rivals_old=rivals_old,
        rivals_new=rivals_new,
    )


def meanwhile(turn: TurningPoint, players: Players) -> list[str]:
    """Return lines on what happened during the turning point `turn`.

    They give the points, buildings and output that the two players gained, and then any mistakes.
    """
    lines = [_growth_words(each, players) for each in turn.gained if any(each[1:])]
    count, moves = len(turn.mistakes), all_of(map(str, turn.mistakes))
    if count and turn.swing < 0:
        lines.append(
            ngettext(
                "a clear mistake at move {moves}",
                "clear mistakes at moves {moves}",
                count,
                moves=moves,
            )
        )
    elif count:
        lines.append(
            ngettext(
                "a rival's clear mistake at move {moves}",
                "rivals' clear mistakes at moves {moves}",
                count,
                moves=moves,
            )
        )
    return lines
