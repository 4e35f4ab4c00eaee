"""Reading a line that places several colonists at once, with or without `fill`.

A *place* is a kind of tile or a building. Its name may have several words and the commas are
optional, so the line has to be divided first: "corn indigo plant" names two places.
"""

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

_MAX_WORDS_IN_PLACE = 6  # as in "noble grand atelier de tailleur"


@cache
def _place_keys() -> frozenset[str]:
    """Return every name of a place in every language, with and without "noble" before it.

    The names are spelled as `key_of` spells them.
    """
    places = frozenset().union(*(keys_of("name", place) for place in PLACE_NAMES))
    return places | {noble + place for noble in keys_of("name", "noble") for place in places}


def _group_into_places(words: Sequence[str]) -> list[str]:
    """Return `words` joined into names of places, with as few leftover pieces as possible.

    A word that is part of no full name, such as a number or an abbreviation, is a piece by itself,
    or with the "noble" before it. IllegalMove is raised if two groupings are equally good.
    """
    # For the words from each index on: the fewest pieces that are no name, and up to two
    # groupings that have so few.
    best: dict[int, tuple[int, list[list[str]]]] = {len(words): (0, [[]])}
    for start in reversed(range(len(words))):
        ways = []
        for end in range(start + 1, min(start + _MAX_WORDS_IN_PLACE, len(words)) + 1):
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
    """Return `words` without the verb "place" in any language, and without stray dashes.

    The word stays where it begins a name, as in "place de la ville".
    """

    def is_verb(at: int) -> bool:
        runs = ("".join(words[at : at + length]) for length in range(2, _MAX_WORDS_IN_PLACE))
        is_name = any(key_of(run) in _place_keys() for run in runs)
        return key_of(words[at]) in keys_of("verb", "place") and not is_name

    return [word for at, word in enumerate(words) if canonical(word) and not is_verb(at)]


def named_places(text: str) -> list[str]:
    """Split `text` into one piece for each place that it names, at commas or between words."""
    return [
        piece
        for group in text.split(",")
        for piece in _group_into_places(_without_verbs(group.split()))
    ]


def read_placings(text: str, state: State) -> list[str]:
    """Return a move or shorthand for each piece of `text`, as in "keep corn, indigo plant 3".

    A piece that stands for nothing in `state` is returned as it was typed.
    """
    pieces = map(with_command_id, named_places(text))
    return [meant(piece, state, ("keep", "auto")) or piece for piece in pieces] or [text]


def read_fill(text: str, state: State) -> str:
    """Return a shorthand such as "fill corn harbor" for `text`, the words typed after `fill`.

    Menu numbers and the starts of names are read against `state`. If one of them is ambiguous or
    out of range, only full names count. A word that cannot be read is skipped when the shorthand is
    played.
    """
    with suppress(IllegalMove):
        return " ".join(["fill", *map(target_text, read_placings(text, state))])
    return read_fill_in_full(text, state)


def read_fill_in_full(text: str, state: State) -> str:
    """Return a `fill` shorthand for the places that `text` names in full, skipping other words."""
    places = []
    for piece in named_places(text):
        with suppress(IllegalMove):
            places.append(target_text(meant_in_full(piece, state) or ""))
    return " ".join(["fill", *places])
