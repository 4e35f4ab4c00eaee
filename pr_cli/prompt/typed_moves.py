"""Which move a few typed words stand for.

Ids and their prefixes are read first, in any language, so that a file of moves means the same
everywhere. Then come full names in all languages, and last prefixes in the player's own.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import product

from pr_cli.api.legal_moves import legal_moves, legal_switches
from pr_cli.api.names import move_name, target_name
from pr_cli.api.notation import MOVES, SWITCHES, IllegalMove, Move, parse, target_text
from pr_cli.api.refusals import likely_moves, nearest_move
from pr_cli.core.state import State
from pr_cli.prompt.command_words import command_name
from pr_cli.text.vocabulary import begins, closest, filler_keys, key_of, keys_of, names_of, words_of
from pr_cli.util.language import _, current_language, one_of
from pr_cli.util.spelling import canonical, quoted

_Readings = Iterator[Sequence[str]]  # the ways to read a text, surest first
_NOTHING = frozenset([""])


def meant(text: str, state: State, words: Sequence[str] = ()) -> str | None:
    """The one move, or one of the words, that the text stands for. IllegalMove if there are more.

    The move may be illegal, since the reason against it is more use than "not a move", and since
    "indigo" must not turn into "indigo-plant" just because the plantations are full.
    """
    spelling, legal = canonical(text), legal_moves(state)
    if re.fullmatch(r"[0-9]{1,9}\.?", spelling):
        number = int(spelling.rstrip("."))
        if not 1 <= number <= len(legal):
            raise IllegalMove(
                _(
                    "there is no move {number}; the menu has 1 to {last}",
                    number=number,
                    last=len(legal),
                )
            )
        return legal[number - 1]
    return _only(text, _readings(text, state, words))


def meant_in_full(text: str, state: State | None) -> str | None:
    """The same with no numbers or prefixes, for a decision whose menu the player has not seen."""
    return _only(text, _by_full_names(text, state))


def nearest_name(text: str, state: State) -> Move | None:
    """What a slip was meant to be, under any of its names."""
    by_key = {
        verb + target: move
        for move in likely_moves(state)
        for verb, target in product(
            _verb_keys(move, current_language()), map("".join, product(*_target_keys(move, None)))
        )
    }
    return closest(text, by_key) or nearest_move(state, text)


def switches(state: State, with_mayor: bool = True) -> list[Move]:
    has_mayor = with_mayor and state.step.decision == "role"
    return [*legal_switches(state), *(Move(f"{v} mayor") for v in sorted(SWITCHES) if has_mayor)]


def _only(text: str, readings: _Readings) -> str | None:
    matches = next(filter(None, readings), [])
    if len(matches) > 1:
        names = [move_name(each) if parse(each) else command_name(each) for each in matches]
        raise IllegalMove(_("{text} could be {choices}", text=quoted(text), choices=one_of(names)))
    return matches[0] if matches else None


def _alike(state: State) -> list[Move]:
    """The moves with the verbs of the legal ones."""
    verbs = {move.verb for move in legal_moves(state)}
    sizes = [None, *state.ruleset.setup.ships]
    return [move for move in MOVES.values() if move.verb in verbs and move.size in sizes]


def _if_one(moves: Sequence[Move]) -> Sequence[Move]:
    """The first, if they differ in no more than a ship's size."""
    return moves[:1] if len({move.rstrip("0123456789") for move in moves}) == 1 else []


def _readings(text: str, state: State, words: Sequence[str]) -> _Readings:
    spelling, legal, alike = canonical(text), legal_moves(state), _alike(state)
    named = [move for move in alike if canonical(target_text(move)) == spelling]
    yield [move for move in named if move in legal]
    yield [move for move in legal if spelling in _short_ids(move)]
    yield named[:1]
    # A bare "off" or "on" is about a building, and never about the mayor.
    switched = switches(state, spelling not in SWITCHES)
    choices = [*legal, *(switched if spelling.partition("-")[0] in SWITCHES else []), *words]
    yield [choice for choice in choices if _id_begins(spelling, choice)]
    yield [move for move in legal if f"-{spelling}" in canonical(move)]

    yield from _by_full_names(text, state)

    typed = words_of(text)
    if not any(typed):
        return
    is_switch = any(typed[0] in keys_of("verb", verb, current_language()) for verb in SWITCHES)
    offered = [*legal, *(switches(state, len(typed) > 1) if is_switch else [])]
    yield [
        *(move for move in offered if any(begins(typed, name) for name in _shown_names(move))),
        *(word for word in words if begins(typed, command_name(word))),
    ]
    inner = f"-{'-'.join(typed)}"
    yield [move for move in legal if inner in "-".join(words_of(move_name(move)))]
    yield _if_one([move for move in alike if _id_begins(spelling, move)])
    # With no target to tell it by, "no" would be a way to say "nothing", and so to pass.
    likely = [move for move in likely_moves(state) if move != move.verb]
    begun = [m for m in likely if any(begins(typed, name) for name in _own_names(m))]
    yield _if_one(begun) or (begun if set(begun) & set(legal) else [])


def _short_ids(move: Move) -> list[str | None]:
    """A load with no ship, a noble's place with no "noble", and either prospector."""
    return [move.good, move.tile, move.building, move.role and move.role.removesuffix("-2")]


def _id_begins(spelling: str, choice: str) -> bool:
    """Whether each word typed begins a word of the choice in turn, with its verb or without."""
    typed = spelling.split("-")
    runs = [canonical(text).split("-") for text in (choice, target_text(choice))]
    return any(len(typed) <= len(run) and all(map(str.startswith, run, typed)) for run in runs)


def _shown_names(move: Move) -> list[str]:
    """As the menu has it, with its verb and without."""
    return [move_name(move), *([] if move.verb in SWITCHES else [target_name(move)])]


def _own_names(move: Move) -> Iterator[str]:
    language = current_language()
    verb, *words = move.split()
    parts = [names_of("name", word.removesuffix("-2"), language) for word in words]
    return map(" ".join, product(["", *names_of("verb", verb, language)], *parts))


def _by_full_names(text: str, state: State | None) -> _Readings:
    """The player's own language comes first. A move of another decision needs its verb."""
    key = key_of(text)
    legal, alike = ([*legal_moves(state), *switches(state)], _alike(state)) if state else ([], [])
    for language in (current_language(), None):
        yield [move for move in legal if _is_named(key, move, language)]
        yield [move for move in legal if _is_named(key, move, language, is_loose=True)]
        yield [move for move in alike if _is_named(key, move, language)][:1]
    named = [move for move in MOVES.values() if _is_named(key, move, None, needs_verb=True)]
    yield _if_one(named)


def _verb_keys(move: Move, language: str | None, needs_verb: bool = False) -> frozenset[str]:
    keys = keys_of("verb", move.verb, language)
    return keys if needs_verb or move.verb in (*SWITCHES, move) else keys | _NOTHING


def _target_keys(move: Move, language: str | None, is_loose: bool = False) -> list[frozenset[str]]:
    """For each word after the verb, what may stand for it. `is_loose` is as in `_short_ids`."""
    words, slots = move.split()[1:], []
    for at, word in enumerate(words, 1):
        keys = keys_of("name", word.removesuffix("-2"), language)
        if word.endswith("-2"):
            keys = frozenset(f"{key}2" for key in keys) | (keys if is_loose else frozenset())
        is_optional = word.isdigit() or (is_loose and at < len(words) and not move.size)
        slots.append(keys | _NOTHING if is_optional else keys)
    return slots


def _is_named(
    key: str, move: Move, language: str | None, is_loose: bool = False, needs_verb: bool = False
) -> bool:
    articles = filler_keys("article") | _NOTHING
    targets = _target_keys(move, language, is_loose)
    rests = {key}
    for slot in [
        _verb_keys(move, language, needs_verb),
        *([articles] if targets else []),
        *targets,
    ]:
        rests = {rest[len(name) :] for rest in rests for name in slot if rest.startswith(name)}
    return "" in rests
