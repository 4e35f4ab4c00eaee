"""What Tab offers: the next word of a move or a command, in the player's language or as an id."""

import re
from collections.abc import Iterable

from pr_cli.api.legal_moves import legal_moves
from pr_cli.api.names import move_name, name_of, target_name, verb_name
from pr_cli.core.buildings import PLACE_NAMES
from pr_cli.core.components import GOOD_NAMES
from pr_cli.core.state import State
from pr_cli.prompt.command_words import COMMANDS, PLACING_WORDS, command_name
from pr_cli.prompt.typed_moves import switches
from pr_cli.text.rulebook.topics import TOPICS, topic_name
from pr_cli.text.vocabulary import begins, key_of, words_of
from pr_cli.util.language import ENGLISH, in_language

_WITHOUT_PLACES = ("rules", "write", "board", "history")  # commands that no tile or place follows


def completions(before: str, begun: str, state: State) -> list[str]:
    """Return the words that Tab offers for `begun`, the start of the word being typed.

    `before` is the line up to that word, and `state` is the game at the present question. The words
    are in the current language, or in English if no word of that language fits.
    """
    earlier = list(map(key_of, re.split("[;:]", before)[-1].replace(",", " ").split()))
    if found := _completions(earlier, begun, state):
        return found
    with in_language(ENGLISH):
        return _completions(earlier, begun, state)


def _next_words(earlier: list[str], phrases: Iterable[str]) -> set[str]:
    """Return the next word of each of the `phrases` that begins with the words `earlier`."""
    return {
        words[len(earlier)]
        for words in map(str.split, phrases)
        if list(map(key_of, words[: len(earlier)])) == earlier and len(words) > len(earlier)
    }


def _completions(earlier: list[str], begun: str, state: State) -> list[str]:
    """Return the words of the current language that begin with `begun` and may follow `earlier`.

    `earlier` holds the words typed since the last semicolon or name, each as `key_of` spells it.
    """
    wants_tiles, is_placing = state.step.is_chance, state.step.decision == "mayor"
    legal = [] if wants_tiles else legal_moves(state)
    phrases = [
        *map(move_name, [*legal, *(switches(state) if legal and (earlier or begun) else [])])
    ]
    phrases += map(target_name, legal if begun or earlier else [])
    phrases += map(command_name, [*COMMANDS, *(PLACING_WORDS if is_placing else ())])
    phrases.append(verb_name("reveal") if wants_tiles else command_name("auto"))
    phrases += [f"{command_name('rules')} {topic_name(topic)}" for topic in TOPICS]
    phrases += [f"{command_name('board')} P{seat + 1}" for seat in range(state.ruleset.players)]
    found = _next_words(earlier, phrases)
    # Places and tiles come several to a line, so one may begin after any word.
    if not {key_of(command_name(c)) for c in _WITHOUT_PLACES} & set(earlier[:1]):
        player = state.player
        places = [name for place, name in enumerate(PLACE_NAMES) if player.circles_on(place)]
        listed = list(map(name_of, GOOD_NAMES if wants_tiles else places if is_placing else ()))
        unfinished = set().union(*(_next_words(earlier[at:], listed) for at in range(len(earlier))))
        found |= unfinished | (_next_words([], listed) if begun or not unfinished else set())
    return sorted(word for word in found if begins(words_of(begun), word))
