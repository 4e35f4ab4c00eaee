"""From what a person types to a reply: menu numbers, prefixes, and places by the line."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress

from pr_cli.api.game import View
from pr_cli.api.notation import MOVES, SWITCHES, IllegalMove, Move, parse, target_text
from pr_cli.core.buildings import PLACE_NAMES
from pr_cli.core.components import GOOD_NAMES
from pr_cli.util.spelling import canonical, quoted

COMMANDS = ("help", "board", "hint", "rules", "undo", "quit")
SHORTHANDS = ("auto", "keep", "fill")

_ALIASES = {"?": "help", "exit": "quit", "score": "board"}
_LONGEST_LINE = 2_000
_LONGEST_PLACE = 3  # words, as in "small indigo plant"


def read_line(line: str, view: View) -> list[str]:
    """One command, or the items of a reply. IllegalMove says why if it could mean several things.

    What fits no legal move is passed on, for the game to refuse with its own reason.
    """
    _check_length(line)
    parts = [part.strip() for part in line.split(";") if canonical(part)]
    if not parts:
        raise IllegalMove(f"{quoted(line)} is not a move")
    commands = COMMANDS if len(parts) == 1 else ()
    # The menu says nothing of the decisions after this one, unless they too are placings.
    on_menu = len(parts) if _is_placing(view) else 1
    items = [item for part in parts[:on_menu] for item in _read_part(part, view, commands)]
    return [*items, *parts[on_menu:]]


def read_tiles(line: str) -> list[str]:
    """The same where tiles are asked for. Enough of a kind's name will do, with no `reveal`."""
    _check_length(line)
    if (command := _ALIASES.get(line.strip().lower()) or canonical(line)) in COMMANDS:
        return [command]
    words = []
    for word in canonical(re.sub("[,;]", " ", line)).split("-"):
        begun = [name for name in ("reveal", *GOOD_NAMES) if word and name.startswith(word)]
        if len(begun) > 1:
            raise IllegalMove(f"{quoted(word)} could be {' or '.join(begun)}")
        words.append(begun[0] if begun else word)
    return [" ".join(["reveal", *words])]


def _check_length(line: str) -> None:
    if len(line) > _LONGEST_LINE:
        raise IllegalMove(f"the line is longer than {_LONGEST_LINE:,} characters")


def _is_placing(view: View) -> bool:
    return view.decision == "mayor"


def _read_part(text: str, view: View, commands: Sequence[str]) -> list[str]:
    spelling = _ALIASES.get(text.lower()) or canonical(text)
    words = [*commands, "auto", *(["keep"] if _is_placing(view) else [])]
    if spelling in words:
        return [spelling]
    if spelling in SWITCHES and not any(each.verb == spelling for each in view.switches):
        raise IllegalMove(f"you have no building to switch {spelling}")  # and not "build office"
    if _is_placing(view) and spelling.startswith("fill-"):
        with suppress(IllegalMove):  # a `fill` is never refused
            return [" ".join(["fill", *map(target_text, _placings(text[len("fill ") :], view))])]
        return [text]
    if meant := parse(text) or _meant(text, view, words):
        return [meant]
    return _placings(text, view) if _is_placing(view) else [text]


def _switches(spelling: str, view: View) -> list[Move]:
    """A bare "off" or "on" is about a building, and never about the mayor."""
    has_mayor = view.decision == "role" and spelling not in SWITCHES
    return [*view.switches, *(Move(f"{verb} mayor") for verb in sorted(SWITCHES) if has_mayor)]


def _meant(text: str, view: View, words: Sequence[str]) -> str | None:
    """The one move or word that the text stands for, if any."""
    spelling, legal = canonical(text), view.legal
    if re.fullmatch(r"[0-9]{1,9}\.?", spelling):
        number = int(spelling.rstrip("."))
        if not 1 <= number <= len(legal):
            raise IllegalMove(f"there is no move {number}; the menu has 1 to {len(legal)}")
        return legal[number - 1]
    matches = next(filter(None, _candidates(spelling, view, words)), None)
    if matches is None:
        return None
    if len(matches) > 1:
        raise IllegalMove(f"{quoted(text)} could be {', '.join(matches[:-1])} or {matches[-1]}")
    return matches[0]


def _candidates(spelling: str, view: View, words: Sequence[str]) -> Iterator[Sequence[str]]:
    """The ways to read the text, surest first.

    An illegal move is among them, since the reason against it is more use than "not a move", and
    since "indigo" must not turn into "indigo-plant" just because the plantations are full.
    """
    legal = view.legal
    verbs, sizes = {move.verb for move in legal}, [None, *(ship.size for ship in view.ships)]
    alike = [move for move in MOVES.values() if move.verb in verbs and move.size in sizes]
    named = [move for move in alike if canonical(target_text(move)) == spelling]
    yield [move for move in named if move in legal]
    yield [move for move in legal if spelling in _other_names(move)]
    yield named[:1]
    switches = _switches(spelling, view) if spelling.partition("-")[0] in SWITCHES else []
    yield [choice for choice in [*legal, *switches, *words] if _begins(spelling, choice)]
    yield [move for move in legal if f"-{spelling}" in canonical(move)]
    begun = [move for move in alike if _begins(spelling, move)]
    yield begun[:1] if len({move.rstrip("0123456789") for move in begun}) == 1 else []


def _other_names(move: Move) -> list[str | None]:
    """A load with no ship, a noble's place with no "noble", and either prospector."""
    return [move.good, move.tile, move.building, move.role and move.role.removesuffix("-2")]


def _begins(spelling: str, choice: str) -> bool:
    """Whether each word typed begins a word of the choice in turn, with its verb or without."""
    typed = spelling.split("-")
    runs = [canonical(text).split("-") for text in (choice, target_text(choice))]
    return any(len(typed) <= len(run) and all(map(str.startswith, run, typed)) for run in runs)


def _placings(text: str, view: View) -> list[str]:
    """A line such as "keep corn, indigo plant 3": several placings at once."""
    items: list[str] = []
    for group in text.split(","):
        words = [word for word in group.split() if canonical(word) not in ("place", "")]
        while words:
            length = _length_of_first_place(words)
            name = " ".join(words[:length])
            items.append(_meant(name, view, ("keep", "auto")) or name)
            del words[:length]
    return items or [text]


def _length_of_first_place(words: Sequence[str]) -> int:
    start = 1 if canonical(words[0]) == "noble" and len(words) > 1 else 0
    ends = range(min(start + _LONGEST_PLACE, len(words)), start, -1)
    return next(
        (end for end in ends if canonical(" ".join(words[start:end])) in PLACE_NAMES), start + 1
    )


def completions(before: str, begun: str, view: View, topics: Iterable[str]) -> list[str]:
    """The words that may finish `begun`, where `before` is the rest of the line up to it."""
    earlier = before.rpartition(";")[2].lower().split()
    moves = [*view.legal, *(_switches("", view) if earlier or begun else [])]
    phrases = [*moves, *(target_text(move) for move in view.legal if begun), *COMMANDS, "write"]
    phrases.append("auto" if view.decision else "reveal")
    phrases += [f"rules {topic}" for topic in topics]
    found = {
        words[len(earlier)]
        for words in map(str.split, phrases)
        if words[: len(earlier)] == earlier and len(words) > len(earlier)
    }
    if _is_placing(view) and earlier[:1] != ["rules"]:
        found.update([] if earlier else SHORTHANDS, [move.split()[-1] for move in view.legal])
    if view.decision is None and earlier[:1] not in (["rules"], ["write"]):
        found.update(GOOD_NAMES)
    return sorted(word for word in found if word.startswith(begun.lower()))
