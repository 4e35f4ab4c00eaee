"""Finding the move that a few typed words stand for.

An *id* is a word of the move notation, such as `small-market`, and a *name* is what people call the
same thing in some language. A text can be read in several ways: as an id, as the start of one, as a
name, and so on. Each *reading* gives a list of the moves that fit. The readings are tried in a
fixed order, and the first that finds anything decides: one move is the answer, and several make the
text ambiguous.

Ids and their starts come first whatever the language, so that a file of moves means the same
everywhere. Then come full names in all languages, and last the starts of names in the player's own.
Names are compared as *keys*, the form that `key_of` gives them: without case, accents or spaces. A
move's *target* is what follows its verb.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import chain, product

from pr_cli.api.legal_moves import legal_moves, legal_switches
from pr_cli.api.names import move_name, target_name
from pr_cli.api.notation import MOVES, SWITCHES, IllegalMove, Move, parse, target_text
from pr_cli.api.refusals import likely_moves, nearest_move
from pr_cli.core.state import State
from pr_cli.prompt.command_words import YIELDING_COMMANDS, command_name
from pr_cli.text.vocabulary import begins, closest, filler_keys, key_of, keys_of, names_of, words_of
from pr_cli.util.language import _, current_language, one_of
from pr_cli.util.spelling import canonical, quoted

_Readings = Iterator[Sequence[str]]  # the ways to read a text, surest first
_LEFT_OUT = frozenset([""])  # the key of a word that was not typed


def meant(text: str, state: State, words: Sequence[str] = ()) -> str | None:
    """Return the move that `text` stands for in `state`, or an item of `words`, or else None.

    `text` may be a number in the menu, a name or the start of one. `words` are the ids of the
    commands and shorthands that are allowed here. IllegalMove is raised if `text` is ambiguous, or
    is a number that the menu does not have.

    The move may be illegal. The game's reason for refusing it helps more than "not a move" would.
    And "indigo" must not be read as "indigo-plant" just because the indigo plantations are full.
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
    first = [word for word in words if word not in YIELDING_COMMANDS]
    typed = words_of(text)
    last = [
        word
        for word in words
        if any(typed) and (begins(typed, word) or begins(typed, command_name(word)))
    ]
    return _only_match(text, chain(_readings(text, state, first), [last]))


def meant_in_full(text: str, state: State | None) -> str | None:
    """Return the move that `text` names in full, in any language, or None if it names no move.

    This serves a decision whose menu the player has not seen, so numbers and the starts of names do
    not count. If `state` is None, `text` has to include the verb.
    """
    return _only_match(text, _by_full_names(text, state))


def names_move(text: str, move: Move) -> bool:
    """Return whether `text` is a full name of `move` in any language, with or without its verb."""
    return _is_named(key_of(text), move, None, is_loose=True)


def check_size(text: str, move: Move, state: State) -> None:
    """Raise IllegalMove if `text`, which was read as `move`, may be meant for a smaller building.

    "indigo" begins only the id of the large plant, and yet a person may mean the small one, if that
    is for sale in `state` too. A building's whole id leaves no doubt.
    """
    small, spelling = parse(f"build small-{move.building}"), canonical(text)
    if not small or small not in legal_moves(state) or spelling.endswith(str(move.building)):
        return
    if _id_begins(spelling, move) or _skips_into(words_of(text), small):
        raise _ambiguity(text, [small, move])


def nearest_name(text: str, state: State) -> Move | None:
    """Return the move of `state` that `text` probably misspells in some language, or None."""
    by_key = {
        verb + target: move
        for move in likely_moves(state)
        for verb, target in product(
            _verb_keys(move, current_language()), map("".join, product(*_target_keys(move, None)))
        )
    }
    return closest(text, by_key) or nearest_move(state, text)


def switches(state: State, with_mayor: bool = True) -> list[Move]:
    """Return the `off` and `on` moves that the player may type in `state`.

    If `with_mayor` is true and a role is being chosen, they include `off mayor` and `on mayor`,
    which decline and accept the mayor's extra colonist.
    """
    has_mayor = with_mayor and state.step.decision == "role"
    return [*legal_switches(state), *(Move(f"{v} mayor") for v in sorted(SWITCHES) if has_mayor)]


def _only_match(text: str, readings: _Readings) -> str | None:
    """Return the one match in the first list of `readings` that has any, or None if all are empty.

    If that list has several matches, IllegalMove is raised to say that `text` is ambiguous.
    """
    matches = next(filter(None, readings), [])
    if len(matches) > 1:
        raise _ambiguity(text, matches)
    return matches[0] if matches else None


def _ambiguity(text: str, matches: Sequence[str]) -> IllegalMove:
    """Return the refusal of `text`, which fits each of the moves and commands in `matches`."""
    names = [move_name(each) if parse(each) else command_name(each) for each in matches]
    return IllegalMove(_("{text} could be {choices}", text=quoted(text), choices=one_of(names)))


def _moves_with_legal_verbs(state: State) -> list[Move]:
    """Return all moves, legal or not, that have the verb of a legal move in `state`.

    Loads onto ships that this game does not have are left out.
    """
    verbs = {move.verb for move in legal_moves(state)}
    sizes = [None, *state.ruleset.setup.ships]
    return [move for move in MOVES.values() if move.verb in verbs and move.size in sizes]


def _if_one_move(moves: Sequence[Move]) -> Sequence[Move]:
    """Return the first of `moves` in a list if they differ only in a final number, or else [].

    That number is a ship's size, or the 2 of the second prospector.
    """
    return moves[:1] if len({move.rstrip("0123456789") for move in moves}) == 1 else []


def _readings(text: str, state: State, words: Sequence[str]) -> _Readings:
    """Yield the moves and `words` that fit each way to read `text`, the surest way first."""
    spelling, legal, alike = canonical(text), legal_moves(state), _moves_with_legal_verbs(state)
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
    yield _if_one_move([move for move in alike if _id_begins(spelling, move)])
    # Moves that are only a verb are left out, or "no" would begin "nothing", a name for `pass`.
    likely = [move for move in dict.fromkeys([*likely_moves(state), *offered]) if move != move.verb]
    begun = [m for m in likely if any(begins(typed, name) for name in _own_names(m))]
    yield _if_one_move(begun) or (begun if set(begun) & set(legal) else [])


def _skips_into(typed: Sequence[str], move: Move) -> bool:
    """Return whether the words `typed` begin words in the name of `move`, skipping some."""
    words = iter(words_of(move_name(move)))
    return all(any(word.startswith(start) for word in words) for start in typed)


def _short_ids(move: Move) -> list[str | None]:
    """Return the ids of the good, tile, building and role of `move`, with None for any it lacks.

    Any one of them may be typed for the whole move. So a load can be typed without its ship, and a
    noble's place without "noble", and "prospector" stands for either prospector.
    """
    return [move.good, move.tile, move.building, move.role and move.role.removesuffix("-2")]


def _id_begins(spelling: str, choice: str) -> bool:
    """Return whether each word of `spelling` is the start of the matching word of `choice`.

    `choice` is a move or a command, and is tried both with and without its verb.
    """
    typed = spelling.split("-")
    runs = [canonical(text).split("-") for text in (choice, target_text(choice))]
    return any(len(typed) <= len(run) and all(map(str.startswith, run, typed)) for run in runs)


def _shown_names(move: Move) -> list[str]:
    """Return the menu's name for `move`, and unless it is a switch, that name without the verb."""
    return [move_name(move), *([] if move.verb in SWITCHES else [target_name(move)])]


def _own_names(move: Move) -> Iterator[str]:
    """Return the names of `move` in the current language or in ids, with and without its verb."""
    language = current_language()
    verb, *words = move.split()
    parts = [names_of("name", word.removesuffix("-2"), language) for word in words]
    return map(" ".join, product(["", *names_of("verb", verb, language)], *parts))


def _by_full_names(text: str, state: State | None) -> _Readings:
    """Yield the readings of `text` as a full name: in the player's language first, then in any.

    A move that does not belong to the decision of `state` is found only if `text` has its verb.
    """
    key = key_of(text)
    legal, alike = (
        ([*legal_moves(state), *switches(state)], _moves_with_legal_verbs(state))
        if state
        else ([], [])
    )
    for language in (current_language(), None):
        yield [move for move in legal if _is_named(key, move, language)]
        yield [move for move in legal if _is_named(key, move, language, is_loose=True)]
        yield [move for move in alike if _is_named(key, move, language)][:1]
    named = [move for move in MOVES.values() if _is_named(key, move, None, needs_verb=True)]
    yield _if_one_move(named)


def _verb_keys(move: Move, language: str | None, needs_verb: bool = False) -> frozenset[str]:
    """Return the keys for the verb of `move` in `language`, or in all languages if that is None.

    They include the empty key if the verb may be left out. The verb is required if `needs_verb` is
    true, if the move is a switch, or if the verb is the whole move.
    """
    keys = keys_of("verb", move.verb, language)
    return keys if needs_verb or move.verb in (*SWITCHES, move) else keys | _LEFT_OUT


def _target_keys(move: Move, language: str | None, is_loose: bool = False) -> list[frozenset[str]]:
    """Return, for each word of `move` after its verb, the keys that may stand for that word.

    The empty key marks a word that may be left out, such as a ship's size. With `is_loose`, the
    "noble" before a place and the 2 of the second prospector may be left out too.
    """
    words, slots = move.split()[1:], []
    for at, word in enumerate(words, 1):
        keys = keys_of("name", word.removesuffix("-2"), language)
        if word.endswith("-2"):
            keys = frozenset(f"{key}2" for key in keys) | (keys if is_loose else frozenset())
        is_optional = word.isdigit() or (is_loose and at < len(words) and not move.size)
        slots.append(keys | _LEFT_OUT if is_optional else keys)
    return slots


def _is_named(
    key: str, move: Move, language: str | None, is_loose: bool = False, needs_verb: bool = False
) -> bool:
    """Return whether `key` is a full name of `move` in `language`, or if that is None, in any.

    An article may stand between the verb and the target. `is_loose` is passed to `_target_keys`,
    and `needs_verb` to `_verb_keys`.
    """
    articles = filler_keys("article") | _LEFT_OUT
    targets = _target_keys(move, language, is_loose)
    rests = {key}
    for slot in [
        _verb_keys(move, language, needs_verb),
        *([articles] if targets else []),
        *targets,
    ]:
        rests = {rest[len(name) :] for rest in rests for name in slot if rest.startswith(name)}
    return "" in rests
