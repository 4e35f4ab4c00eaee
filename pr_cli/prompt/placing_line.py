"""A line that places colonists: several places at once, or `fill`."""

from collections.abc import Sequence
from contextlib import suppress
from functools import cache

from pr_cli.api.notation import IllegalMove, target_text
from pr_cli.core.buildings import PLACE_NAMES
from pr_cli.core.state import State
from pr_cli.prompt.command_words import with_command_id
from pr_cli.prompt.typed_moves import meant, meant_in_full
from pr_cli.text.vocabulary import key_of, keys_of
from pr_cli.util.language import _
from pr_cli.util.spelling import canonical, quoted

_LONGEST_PLACE = 6  # words, as in "noble grand atelier de tailleur"


@cache
def _place_keys() -> frozenset[str]:
    places = frozenset().union(*(keys_of("name", place) for place in PLACE_NAMES))
    return places | {noble + place for noble in keys_of("name", "noble") for place in places}


def _pieces(words: Sequence[str]) -> list[str]:
    """The words grouped into places, in the way that leaves the fewest outside a full name."""
    # For the words from each index on: how many are left outside, and the best groupings.
    best: dict[int, tuple[int, list[list[str]]]] = {len(words): (0, [[]])}
    for start in reversed(range(len(words))):
        ways = []
        for end in range(start + 1, min(start + _LONGEST_PLACE, len(words)) + 1):
            piece, (outside, rests) = " ".join(words[start:end]), best[end]
            is_after_noble = end == start + 2 and key_of(words[start]) in keys_of("name", "noble")
            is_name = key_of(piece) in _place_keys()
            if is_name or is_after_noble or end == start + 1:
                ways += [(outside + (not is_name), [piece, *rest]) for rest in rests]
        fewest = min(outside for outside, _way in ways)
        best[start] = fewest, [way for outside, way in ways if outside == fewest][:2]
    first, *others = best[0][1]
    if others:
        ways_to_read = {"one": quoted(", ".join(first)), "other": quoted(", ".join(others[0]))}
        raise IllegalMove(_("that could be {one} or {other}; use commas", **ways_to_read))
    return first


def _without_verbs(words: Sequence[str]) -> list[str]:
    """The word "place" goes, but not from "place de la ville"."""

    def is_verb(at: int) -> bool:
        runs = ("".join(words[at : at + length]) for length in range(2, _LONGEST_PLACE))
        is_name = any(key_of(run) in _place_keys() for run in runs)
        return key_of(words[at]) in keys_of("verb", "place") and not is_name

    return [word for at, word in enumerate(words) if canonical(word) and not is_verb(at)]


def named_places(text: str) -> list[str]:
    return [piece for group in text.split(",") for piece in _pieces(_without_verbs(group.split()))]


def read_placings(text: str, state: State) -> list[str]:
    """A line such as "keep corn, indigo plant 3": several placings at once."""
    pieces = map(with_command_id, named_places(text))
    return [meant(piece, state, ("keep", "auto")) or piece for piece in pieces] or [text]


def read_fill(text: str, state: State) -> str:
    """What follows `fill`, which is never refused: it skips what it cannot read."""
    with suppress(IllegalMove):
        return " ".join(["fill", *map(target_text, read_placings(text, state))])
    return read_fill_in_full(text, state)


def read_fill_in_full(text: str, state: State) -> str:
    places = []
    for piece in named_places(text):
        with suppress(IllegalMove):
            places.append(target_text(meant_in_full(piece, state) or ""))
    return " ".join(["fill", *places])
