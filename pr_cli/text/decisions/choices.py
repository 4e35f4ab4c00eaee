"""A choice as a phrase, for the pages, whose readers do not type the move notation."""

from collections import Counter
from collections.abc import Sequence

from pr_cli.api.names import name_of
from pr_cli.api.notation import Move
from pr_cli.text import phrases
from pr_cli.text.verbs import VERBS, role_words
from pr_cli.util.language import N_, _

# What `pass` means, by the decision that it answers.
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
    """Return the placements `moves` as one phrase, such as "place on corn x2, harbor"."""
    places = [Counter(m.split()[-1] for m in moves if m.noble == noble) for noble in (False, True)]
    messages = N_("place on {places}"), N_("place a noble on {places}")
    parts = [
        _(message, places=", ".join(phrases.times(counts)))
        for message, counts in zip(messages, places, strict=True)
        if counts
    ]
    return "; ".join(parts) or _("nothing more")


def choice_words(decision: str, moves: Sequence[Move]) -> str:
    """Return the answer `moves` to a `decision` as a phrase, such as "load corn on the 5-ship".

    The answer is a single move, except in the mayor's decision, where it is a list of placements.
    """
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
    words = VERBS[move.verb].offer
    return _(words, thing=thing, role=role_words(move), worker=worker, size=move.size)
