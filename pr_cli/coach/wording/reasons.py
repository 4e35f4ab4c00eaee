"""The reasons for the coach's advice, as sentences that the terminal and the pages share."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from pr_cli.api.names import place_name
from pr_cli.coach.hints import Rearrangement
from pr_cli.coach.reasons import Difference, Explanation
from pr_cli.coach.wording.explanations import Players, tenths
from pr_cli.core.components import GOOD_NAMES
from pr_cli.text import phrases
from pr_cli.util.language import N_, _, all_of, ngettext


def _number(average: float) -> str:
    """Return `average` to a tenth, or as a whole number if it rounds to one."""
    return str(round(average)) if round(average, 1) == round(average) else tenths(average)


def _form(average: float) -> int:
    """Return a count that takes the same singular or plural as `average`."""
    return 1 if round(average, 1) == 1 else 2


def _doubloons(average: float, _thing: int) -> str:
    return ngettext("{n} doubloon", "{n} doubloons", _form(average), n=_number(average))


def _barrels(average: float, _thing: int) -> str:
    return ngettext("{n} barrel", "{n} barrels", _form(average), n=_number(average))


def _colonists(average: float, _thing: int) -> str:
    return ngettext("{n} colonist", "{n} colonists", _form(average), n=_number(average))


def _nobles(average: float, _thing: int) -> str:
    return ngettext("{n} noble", "{n} nobles", _form(average), n=_number(average))


def _trader_phases(average: float, _thing: int) -> str:
    return ngettext("{n} trader phase", "{n} trader phases", _form(average), n=_number(average))


def _captain_phases(average: float, _thing: int) -> str:
    return ngettext("{n} captain phase", "{n} captain phases", _form(average), n=_number(average))


def _points(average: float, _thing: int) -> str:
    return phrases.points(_number(average))


def _good(average: float, good: int) -> str:
    return phrases.amount_of(GOOD_NAMES[good], _number(average))


def _share(average: float, _thing: int) -> str:
    return f"{average:.0%}"


class _Sentence(NamedTuple):
    """How a difference in one measure is worded, `to_the_reader` and `of_a_player`.

    `amount` words the average after the better choice, given the id of the good or building.
    `is_stock` says that the measure is what a player has at one moment, and not a sum until then.
    """

    amount: Callable[[float, int], str]
    to_the_reader: str
    of_a_player: str
    is_stock: bool = False


_PRODUCES = (
    N_("You produce {amount} {when}, instead of {other}."),
    N_("{player} produces {amount} {when}, instead of {other}."),
)
_SPOILS = (
    N_("You lose {amount} for lack of a ship {when}, instead of {other}."),
    N_("{player} loses {amount} for lack of a ship {when}, instead of {other}."),
)
_HAS = (
    N_("You have {amount} {when}, instead of {other}."),
    N_("{player} has {amount} {when}, instead of {other}."),
)
_SENTENCES = {
    "income": _Sentence(
        _doubloons,
        N_("You earn {amount} in all {when}, instead of {other}."),
        N_("{player} earns {amount} in all {when}, instead of {other}."),
    ),
    "role income": _Sentence(
        _doubloons,
        N_("You collect {amount} from the roles {when}, instead of {other}."),
        N_("{player} collects {amount} from the roles {when}, instead of {other}."),
    ),
    "sales": _Sentence(
        _doubloons,
        N_("You earn {amount} from sales {when}, instead of {other}."),
        N_("{player} earns {amount} from sales {when}, instead of {other}."),
    ),
    "production income": _Sentence(
        _doubloons,
        N_("You earn {amount} in the craftsman phases {when}, instead of {other}."),
        N_("{player} earns {amount} in the craftsman phases {when}, instead of {other}."),
    ),
    "unsold": _Sentence(
        _trader_phases,
        N_("The trading house refuses your {thing} in {amount} {when}, instead of {other}."),
        N_(
            "The trading house refuses {thing} from {player} in {amount} {when}, "
            "instead of {other}."
        ),
    ),
    "discounts": _Sentence(
        _doubloons,
        N_("You get {amount} of discounts on buildings {when}, instead of {other}."),
        N_("{player} gets {amount} of discounts on buildings {when}, instead of {other}."),
    ),
    "barrels produced": _Sentence(_barrels, *_PRODUCES),
    "produced": _Sentence(_good, *_PRODUCES),
    "unshipped": _Sentence(
        _captain_phases,
        N_("You find no ship for {thing} in {amount} {when}, instead of {other}."),
        N_("{player} finds no ship for {thing} in {amount} {when}, instead of {other}."),
    ),
    "barrels spoiled": _Sentence(_barrels, *_SPOILS),
    "spoiled": _Sentence(_good, *_SPOILS),
    "shipping": _Sentence(
        _points,
        N_("You score {amount} from shipping {when}, instead of {other}."),
        N_("{player} scores {amount} from shipping {when}, instead of {other}."),
    ),
    "building points": _Sentence(
        _points,
        N_("You have {amount} in buildings {when}, instead of {other}."),
        N_("{player} has {amount} in buildings {when}, instead of {other}."),
        is_stock=True,
    ),
    "owned": _Sentence(
        _share,
        N_("You own the {thing} {when} in {amount} of games, instead of {other}."),
        N_("{player} owns the {thing} {when} in {amount} of games, instead of {other}."),
        is_stock=True,
    ),
    "bonus": _Sentence(
        _points,
        N_("You have a bonus of {amount} from large buildings {when}, instead of {other}."),
        N_("{player} has a bonus of {amount} from large buildings {when}, instead of {other}."),
        is_stock=True,
    ),
    "colonists": _Sentence(_colonists, *_HAS, is_stock=True),
    "nobles": _Sentence(_nobles, *_HAS, is_stock=True),
}

# By whether the measure is a stock, and whether the game is over by then.
_WHEN = {
    (False, False): N_("by the end of round {round}"),
    (False, True): N_("by the end of the game"),
    (True, False): N_("at the end of round {round}"),
    (True, True): N_("at the end of the game"),
}


def difference_sentence(difference: Difference, players: Players, next_seat: int | None) -> str:
    """Return `difference` as a sentence. If it is about `next_seat`, it says who that is."""
    (seat, measure, thing, round), better, other, is_final = difference
    amount, to_the_reader, of_a_player, is_stock = _SENTENCES[measure]
    player = players(seat)
    return _(
        to_the_reader if seat == players.reader else of_a_player,
        player=_("{player} (next in turn)", player=player) if seat == next_seat else player,
        thing=place_name(thing),
        amount=amount(better, thing),
        other=_share(other, thing) if amount is _share else _number(other),
        when=_(_WHEN[is_stock, is_final], round=round),
    )


def difference_sentences(why: Explanation, players: Players) -> Iterator[str]:
    """Yield a sentence for each difference in `why`.

    They go round by round, so that a cause comes before its effects. Only the first sentence about
    the rival who is next in turn says so.
    """
    next_seat = why.next_seat
    for difference in sorted(why.differences, key=lambda each: each.figure.round):
        yield difference_sentence(difference, players, next_seat)
        if difference.figure.seat == next_seat:
            next_seat = None


def reason_lines(why: Explanation, players: Players) -> list[str]:
    """Return the sentences that say what the better choice in `why` brings, on average."""
    lines = list(difference_sentences(why, players))
    if why.better.is_close_to(why.other):
        return [_("The two choices are close."), *lines]
    return lines or [_("No single difference stands out: the gain is spread thin, or comes late.")]


def rearrangement_lines(rearrangement: Rearrangement) -> list[str]:
    """Return sentences on the workers that `rearrangement` moves, and on what they would make."""
    left, joined = (all_of(phrases.times(places)) for places in rearrangement[:2])
    if left:
        moved = _("Take workers off {left}, and add workers to {joined}.", left=left, joined=joined)
    elif joined:
        moved = _("Keep everyone in place, and add workers to {joined}.", joined=joined)
    else:
        moved = _("Keep everyone in place.")
    if barrels := all_of(phrases.counted(rearrangement.output)):
        return [moved, _("You could then produce {barrels}.", barrels=barrels)]
    return [moved, _("You could then produce nothing.")]
