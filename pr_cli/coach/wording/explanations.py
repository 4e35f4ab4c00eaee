"""The phrases of the coach's reasons, which the terminal and the pages share."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from pr_cli.api.names import name_of
from pr_cli.coach.outlooks import (
    Counts,
    Difference,
    ExpectedPhase,
    Explanation,
    Outlook,
    Prospects,
    SeatActivity,
)
from pr_cli.coach.turning_points import TurningPoint
from pr_cli.text import phrases
from pr_cli.text.players import Names
from pr_cli.text.story.events import called, signed
from pr_cli.text.verbs import ACTIVITIES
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


def _tenths(number: float) -> str:
    """Return `number` to one decimal place, with the current language's decimal mark."""
    whole, tenths = f"{number:.1f}".split(".")
    return _("{whole}.{tenths}", whole=whole, tenths=tenths)


def margin_words(margin: float) -> str:
    """Return `margin` to a tenth of a point, with its sign."""
    return ("-" if round(margin, 1) < 0 else "+") + _tenths(abs(margin))


def estimate_words(estimate: Prospects) -> str:
    """Return `estimate` in words, such as "31% to win, final margin -2.5"."""
    chance, margin = f"{estimate.chance:.0%}", margin_words(estimate.margin)
    return _("{chance} to win, final margin {margin}", chance=chance, margin=margin)


def cost_words(lost: float, points: float) -> str:
    """Return the winning chance `lost` and the `points` that a mistake cost, in words.

    A figure that rounds to 0 is left out.
    """
    costs = [_("{chance} of winning chance", chance=f"{lost:.0%}")] if round(lost, 2) else []
    return all_of(costs + ([phrases.points(_tenths(points))] if round(points, 1) > 0 else []))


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


def _activity(activity: SeatActivity, players: Players) -> str:
    """Return `activity` as a clause, such as "Ben ships 5 corn (+5 VP)"."""
    amounts, things = signed(activity.doubloons, activity.points), dict(activity.things)
    words = ACTIVITIES[activity.kind]
    named = phrases.counted(things) if words.counts_barrels else phrases.times(things)
    message = words.to_the_reader if activity.seat == players.reader else words.of_a_player
    said = _(message, player=players(activity.seat), things=", ".join(named) or amounts)
    return f"{said} ({amounts})" if named and amounts else said


def _phase(phase: ExpectedPhase, players: Players) -> str:
    """Return the line for one expected `phase`, or "" if there is nothing to say of it."""
    title = name_of(phase.role) if phase.role else ""
    if phase.chooser is not None:
        chosen = filter(None, [players(phase.chooser), signed(phase.doubloons_on_role, 0)])
        title += f" ({', '.join(chosen)})"
    if phase.new_round:
        title = _("round {round}, {phase}", round=phase.new_round, phase=title)
    activities = "; ".join([_activity(activity, players) for activity in phase.activities])
    is_worth_a_line = activities or phase.chooser is not None
    return ": ".join(filter(None, [title, activities])) if is_worth_a_line else ""


def expected(outlook: Outlook, players: Players) -> list[str]:
    """Return a line for each phase of `outlook`, such as "captain (Ben): Ben ships 5 corn"."""
    lines = [_phase(phase, players) for phase in outlook.phases]
    return list(filter(None, [*lines, _("the game ends") if outlook.ends_the_game else ""]))


def _more(count: int, words: str) -> str:
    """Return the phrase `words`, which begins with `count`, after a "+" if that is above 0."""
    return f"+{words}" if count > 0 else words


def _tiles(tiles: Counts) -> Iterator[str]:
    """Yield a phrase such as "+1 corn tile" for each pair of a tile and its count in `tiles`."""
    for tile, count in tiles:
        yield _more(
            count,
            ngettext("{count} {tile} tile", "{count} {tile} tiles", count, tile=name_of(tile)),
        )


def _output(barrels: int) -> str:
    """Return a change of `barrels` in what a player can produce, such as "2 barrels of output"."""
    return ngettext("{count} barrel of output", "{count} barrels of output", barrels)


def difference_words(difference: Difference, players: Players) -> str:
    """Return `difference` in words, such as "Ben: +2 doubloons, -3 VP, +2 coffee, +harbor"."""
    others = (
        (difference.colonists, phrases.colonists),
        (difference.nobles, phrases.nobles),
        (difference.output, _output),
    )
    items = [
        signed(difference.doubloons, difference.points),
        *[_more(count, phrases.amount_of(good, count)) for good, count in difference.goods],
        *[("+" if count > 0 else "-") + name_of(name) for name, count in difference.buildings],
        *_tiles(difference.tiles),
        *[_more(count, words(count)) for count, words in others if count],
    ]
    return f"{players(difference.seat)}: {', '.join(filter(None, items)) or _('no difference')}"


def differences(why: Explanation, players: Players) -> list[str]:
    """Return a line for each player in `why`, on what the better choice gains or costs them."""
    return [difference_words(each, players) for each in why.differences]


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
    lines = [
        difference_words(
            each._replace(doubloons=0, colonists=0, nobles=0, goods=(), tiles=()), players
        )
        for each in turn.gained
        if each.points or each.buildings or each.output
    ]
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
