"""A choice in plain words, for readers who do not type moves."""

from collections import Counter
from collections.abc import Sequence

from pr_cli.api.names import name_of
from pr_cli.api.notation import Move
from pr_cli.text import phrases
from pr_cli.util.language import N_, _

_VERBS = {
    "role": N_("choose the {thing}"),
    "draft": N_("draft {thing}"),
    "plant": N_("take {thing}"),
    "forest": N_("take {thing} as a forest"),
    "draw": N_("draw a tile"),
    "discard": N_("discard {thing}"),
    "take": N_("take a {thing}"),
    "guest": N_("move a {worker} from the guesthouse to {thing}"),
    "build": N_("build {thing}"),
    "pay": N_("give up {thing}"),
    "extra": N_("take an extra {thing}"),
    "sell": N_("sell {thing}"),
    "post": N_("sell {thing} at the trading-post"),
    "supply": N_("supply {thing} to the crown"),
    "ship": N_("load {thing} on the {size}-ship"),
    "wharf": N_("ship {thing} by wharf"),
    "small-wharf": N_("put {thing} on the small-wharf"),
    "store": N_("store all {thing}"),
    "save": N_("save 1 {thing}"),
}
_PASSES = {
    "settler": N_("take no tile"),
    "hunting-lodge": N_("keep every tile"),
    "guest": N_("leave the guests where they are"),
    "builder": N_("build nothing"),
    "craftsman": N_("decline the extra barrel"),
    "trader": N_("sell nothing"),
    "land-office": N_("leave the land-office unused"),
    "royal-supplier": N_("keep the remaining barrels"),
    "captain": N_("load nothing this turn"),
    "small-wharf": N_("send off the small-wharf"),
}


def _placements(moves: Sequence[Move]) -> str:
    places = [Counter(m.split()[-1] for m in moves if m.noble == noble) for noble in (False, True)]
    messages = N_("place on {places}"), N_("place a noble on {places}")
    parts = [
        _(message, places=", ".join(phrases.times(counts)))
        for message, counts in zip(messages, places, strict=True)
        if counts
    ]
    return "; ".join(parts) or _("nothing more")


def choice_words(decision: str, moves: Sequence[Move]) -> str:
    """For example "load corn on the 5-ship". In the mayor's decision the moves are placements."""
    if decision == "mayor":
        return _placements(moves)
    [move] = moves
    if move == "pass":
        return _(_PASSES[decision])
    last = str(move.good) if move.verb == "ship" else move.split()[-1]
    thing, worker = name_of(last), name_of("noble" if move.noble else "colonist")
    if move.verb == "pay" and len(move.split()) > 2:
        return _("give up a {worker} from {thing}", worker=worker, thing=thing)
    if move.verb == "pay":
        thing = phrases.amount_of(last, 1) if move.good else phrases.points(1)
    return _(_VERBS[move.verb], thing=thing, worker=worker, size=move.size)
