"""The coach's reasons in words: what it expects of a choice, and how a game turned."""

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
from pr_cli.util.language import N_, _, all_of, ngettext

# Each kind of activity, said of a player and to the reader.
_ACTIVITIES = {
    "draft": (N_("{player} drafts {things}"), N_("you draft {things}")),
    "take": (N_("{player} takes {things}"), N_("you take {things}")),
    "guess": (N_("{player} gets perhaps {things}"), N_("you get perhaps {things}")),
    "discard": (N_("{player} discards {things}"), N_("you discard {things}")),
    "staff": (N_("{player} staffs {things}"), N_("you staff {things}")),
    "build": (N_("{player} builds {things}"), N_("you build {things}")),
    "make": (N_("{player} makes {things}"), N_("you make {things}")),
    "sell": (N_("{player} sells {things}"), N_("you sell {things}")),
    "ship": (N_("{player} ships {things}"), N_("you ship {things}")),
    "supply": (N_("{player} supplies {things}"), N_("you supply {things}")),
    "lose": (N_("{player} loses {things}"), N_("you lose {things}")),
    "gain": (N_("{player} gets {things}"), N_("you get {things}")),
}
_OF_BARRELS = ("make", "sell", "ship", "supply", "lose")


class Players(NamedTuple):
    """What each seat is called, and which one is the reader's, if any."""

    label: Callable[[int], str]
    reader: int | None = None

    def __call__(self, seat: int) -> str:
        return _("you") if seat == self.reader else self.label(seat)


def players_of(names: Names, reader: int | None = None) -> Players:
    return Players(partial(called, names), reader)


def _tenths(number: float) -> str:
    whole, tenths = f"{number:.1f}".split(".")
    return _("{whole}.{tenths}", whole=whole, tenths=tenths)


def margin_words(margin: float) -> str:
    """To a tenth of a point, with its sign."""
    return ("-" if round(margin, 1) < 0 else "+") + _tenths(abs(margin))


def estimate_words(estimate: Prospects) -> str:
    chance, margin = f"{estimate.chance:.0%}", margin_words(estimate.margin)
    return _("{chance} to win, final margin {margin}", chance=chance, margin=margin)


def cost_words(lost: float, points: float) -> str:
    """What a mistake gave up, less a figure that is too small to show."""
    costs = [_("{chance} of winning chance", chance=f"{lost:.0%}")] if round(lost, 2) else []
    return all_of(costs + ([phrases.points(_tenths(points))] if round(points, 1) > 0 else []))


def mistakes_found(count: int, shown: int, has_forfeited: bool) -> str:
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
    amounts, things = signed(activity.doubloons, activity.points), dict(activity.things)
    named = phrases.counted(things) if activity.kind in _OF_BARRELS else phrases.times(things)
    message = _ACTIVITIES[activity.kind][activity.seat == players.reader]
    said = _(message, player=players(activity.seat), things=", ".join(named) or amounts)
    return f"{said} ({amounts})" if named and amounts else said


def _phase(phase: ExpectedPhase, players: Players) -> str:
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
    """A line for each phase, as in "captain (Ben): Ben ships 5 corn; you lose 2 coffee"."""
    lines = [_phase(phase, players) for phase in outlook.phases]
    return list(filter(None, [*lines, _("the game ends") if outlook.ends_the_game else ""]))


def _more(count: int, words: str) -> str:
    return f"+{words}" if count > 0 else words


def _tiles(tiles: Counts) -> Iterator[str]:
    for tile, count in tiles:
        yield _more(
            count,
            ngettext("{count} {tile} tile", "{count} {tile} tiles", count, tile=name_of(tile)),
        )


def _output(barrels: int) -> str:
    return ngettext("{count} barrel of output", "{count} barrels of output", barrels)


def difference_words(difference: Difference, players: Players) -> str:
    """For example "Ben: +2 doubloons, -3 VP, +2 coffee, +harbor"."""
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
    return [difference_words(each, players) for each in why.differences]


def rounds_words(first: int, last: int) -> str:
    if first == last:
        return _("Round {round}", round=first)
    return _("Rounds {first} to {last}", first=first, last=last)


def turn_words(turn: TurningPoint, players: Players) -> str:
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
    """The points, buildings and output that the two players came by, and then the mistakes."""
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
