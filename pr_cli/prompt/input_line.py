"""Reading a line that a person has typed, as a command or as the items of a reply.

An *item* is a move or a shorthand such as `auto`, spelled as a `Table` takes it. A line may hold
several, between semicolons. Menu numbers are accepted only for the decision whose menu the person
can see.
"""

import re
from collections.abc import Sequence
from contextlib import suppress

from pr_cli.api.legal_moves import legal_moves, legal_switches
from pr_cli.api.names import name_of
from pr_cli.api.notation import CODES, SWITCHES, IllegalMove, parse
from pr_cli.api.refusals import why_no_move
from pr_cli.core.components import GOOD_NAMES
from pr_cli.core.flow import make
from pr_cli.core.state import State
from pr_cli.prompt.command_words import COMMANDS, with_command_id
from pr_cli.prompt.placing_line import read_fill, read_fill_in_full, read_placings
from pr_cli.prompt.shifting import Shift, read_shifts, without_shifts
from pr_cli.prompt.typed_moves import meant, meant_in_full, nearest_name
from pr_cli.table.shorthands import expand, why_no_plantation
from pr_cli.text.vocabulary import begins, closest, keys_of, names_of, things_called, words_of
from pr_cli.util.language import _, current_language, one_of
from pr_cli.util.spelling import canonical, nearest, quoted

_MAX_LINE_LENGTH = 2_000
_MAX_WORDS_IN_GOOD = 3  # as in "blat de moro"
_GOODS = [("name", good) for good in GOOD_NAMES]


class Misspelled(IllegalMove):
    """A refusal whose message asks "did you mean". `line` is what to read if the answer is yes."""

    def __init__(self, message: str, line: str) -> None:
        super().__init__(message)
        self.line = line


def read_line(
    line: str, state: State, commands: Sequence[str] = COMMANDS, shows_menu: bool = True
) -> list[str]:
    """Return the items that `line` stands for in `state`, or a list with one of `commands`.

    A line that cannot be read raises IllegalMove, or `Misspelled` if it is close to a legal move. A
    move that is well spelled but illegal is returned, so that the game refuses it with its own
    reason. Menu numbers count only with `shows_menu`.
    """
    parts = [with_command_id(part) for part in line.split(";") if canonical(part)]
    if not parts:
        raise IllegalMove(_("{text} is not a move", text=quoted(line)))
    commands = commands if len(parts) == 1 else ()
    # The menu says nothing of the decisions after this one, unless they too are placings.
    on_menu = len(parts) if _is_placing(state) else 1
    for part in [] if shows_menu else parts[:on_menu]:
        _refuse_menu_numbers(part, state)
    items = [item for part in parts[:on_menu] for item in _read_part(part, state, commands)]
    for part in parts[on_menu:]:
        items += _read_later_part(part, _own_turn_after(state, items))
    if items[0] not in commands:
        _check_spelling(items, state)
    return items


def state_after(state: State, items: Sequence[str]) -> State | None:
    """Return a copy of `state` in which `items` have been played, or None if one is illegal."""
    with suppress(IllegalMove):
        trial = state.copy()
        for move in expand(state, list(map(canonical, items))):
            make(trial, CODES[move])
        return trial
    return None


def _own_turn_after(state: State, items: Sequence[str]) -> State | None:
    """Return `state` after `items` if the same seat has to decide again, and otherwise None."""
    trial = state_after(state, items)
    return trial if trial and trial.seat == state.seat and legal_moves(trial) else None


def check_length(line: str) -> None:
    """Raise IllegalMove if `line` is too long to be read."""
    if len(line) > _MAX_LINE_LENGTH:
        raise IllegalMove(_("the line is longer than 2,000 characters"))


def _is_placing(state: State) -> bool:
    return state.step.decision == "mayor"


def _refuse_menu_numbers(text: str, state: State) -> None:
    """Raise IllegalMove if `text` uses a number of the menu of `state`, which no one has seen."""
    words = words_of(text.replace(",", " "))
    if (any if _is_placing(state) else all)(word.isdigit() for word in words):
        raise IllegalMove(_("{text}: a number counts only for the menu shown", text=quoted(text)))


def is_shorthand(item: str) -> bool:
    """Return whether `item` is `auto`, `keep` or a `fill`, in any spelling of the id."""
    spelling = canonical(item)
    return spelling in ("auto", "keep", "fill") or spelling.startswith("fill-")


def _read_part(text: str, state: State, commands: Sequence[str]) -> list[str]:
    """Return the items for `text`, a part of the line that answers the menu on the screen.

    `commands` are the ids of the commands that it may stand for. Text that cannot be read is
    returned as it is, for `_check_spelling` to report.
    """
    spelling = canonical(text)
    words = [*commands, "auto", *(["keep"] if _is_placing(state) else [])]
    if spelling in words:
        return [spelling]
    if spelling in SWITCHES and not any(each.verb == spelling for each in legal_switches(state)):
        raise IllegalMove(  # A bare "off" must not be read as "build office".
            _("you have no building to switch off")
            if spelling == "off"
            else _("you have no building to switch on")
        )
    if spelling.partition("-")[0] == "move":
        if not _is_placing(state):
            raise IllegalMove(_("'move' is for placing colonists, in the mayor phase"))
        return read_shifts(text[len("move ") :], state)
    if _is_placing(state) and spelling.startswith("fill-"):
        return [read_fill(text[len("fill ") :], state)]
    if move := parse(text) or meant(text, state, words):
        return [move]
    return read_placings(text, state) if _is_placing(state) else [text]


def _read_later_part(text: str, state: State | None) -> list[str]:
    """Return the items for `text`, a part of the line whose menu the person has not seen.

    `state` is the game at that later decision, or None if the earlier parts lead to no decision of
    the same seat. Text that cannot be read is returned as it is.
    """
    if state and _is_placing(state) and canonical(text).startswith("fill-"):
        return [read_fill_in_full(text[len("fill ") :], state)]
    if parse(text) or is_shorthand(text):
        return [text]
    if (move := meant_in_full(text, state)) or state is None:
        return [move or text]
    _refuse_menu_numbers(text, state)
    items = _read_part(text, state, ())
    if not any(isinstance(item, Shift) for item in items):
        return items
    start, placings = without_shifts(items, state)
    return placings if start is state else items


def _check_spelling(items: list[str], state: State) -> None:
    """Raise IllegalMove for the first of `items` that is not a move, a shorthand or a `Shift`.

    The error is a `Misspelled` if a legal move is close to that item. Nothing is raised if the
    items before it cannot be played in `state`, or end the turn, since the game will then refuse
    the reply with a better reason.
    """
    for at, item in enumerate(items):
        if not parse(item) and not is_shorthand(item) and not isinstance(item, Shift):
            then = _own_turn_after(state, items[:at])
            if then is None:
                return
            move = nearest_name(item, then)
            reason = why_no_move(then, item, move)
            if move and move in (*legal_moves(then), *legal_switches(then)):
                raise Misspelled(reason, "; ".join([*items[:at], move, *items[at + 1 :]]))
            raise IllegalMove(reason)


def read_tiles(line: str, commands: Sequence[str] = COMMANDS) -> list[str]:
    """Return a list of one item for `line`: a `reveal` of the tiles named, or one of `commands`.

    This takes the place of `read_line` when the game asks which tiles were turned up. The start of
    a tile's name is enough, and the word `reveal` may be left out.
    """
    if (command := canonical(with_command_id(line))) in commands:
        return [command]
    words = [word for word in words_of(re.sub("[,;]", " ", line)) if word]
    tiles: list[str] = []
    while words:
        runs = [" ".join(words[:length]) for length in range(_MAX_WORDS_IN_GOOD, 0, -1)]
        name = next((run for run in runs if things_called(run, _GOODS)), words[0])
        del words[: len(name.split())]
        kind = _tile_named(name)
        if kind is None:
            by_key = {key: good for good in GOOD_NAMES for key in keys_of("name", good)}
            near = closest(name, by_key) or nearest(name, GOOD_NAMES)
            reason = why_no_plantation(name, near)
            raise (
                Misspelled(reason, " ".join([*tiles, near, *words]))
                if near
                else IllegalMove(reason)
            )
        tiles += [kind] if kind != "reveal" else []
    return [" ".join(["reveal", *tiles])]


def _tile_named(name: str) -> str | None:
    """Return the id of the plantation whose name is `name` or starts with it, or else None.

    The verb `reveal` is matched in the same way, and gives "reveal". IllegalMove is raised if
    `name` fits more than one of these.
    """
    terms = [("verb", "reveal"), *_GOODS]
    own = {thing: names_of(kind, thing, current_language()) for kind, thing in terms}
    found = (
        [thing for thing in own if thing.startswith(name)]
        or things_called(name, terms)
        or [thing for thing, names in own.items() if any(begins([name], each) for each in names)]
    )
    if len(found) > 1:
        choices = one_of(map(name_of, found))
        raise IllegalMove(_("{text} could be {choices}", text=quoted(name), choices=choices))
    return found[0] if found else None
