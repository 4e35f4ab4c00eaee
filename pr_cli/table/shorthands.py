"""Turning the items of a reply into plain moves.

An item is a move or a *shorthand*. `auto` lets the greedy bot make one decision, or place all
remaining workers. `keep` puts workers back where they stood before the mayor phase. `fill` places
one worker on each place that it names, and then does as `auto`.

A reply has to be played whole or not at all, so it is first played on a copy of the state, a
`Trial`. It may cover only decisions of one seat in one phase, and it may not go on once a tile has
been turned up, since the seat has not seen that tile. This module is compiled.
"""

from collections.abc import Callable
from functools import partial

from pr_cli.ai.greedy import greedy_move
from pr_cli.api.game import code_of
from pr_cli.api.names import move_name, name_of
from pr_cli.api.notation import MOVES, IllegalMove, Move, target_text
from pr_cli.api.position.writer import is_in_phase
from pr_cli.core import flow, mayor, tiles
from pr_cli.core.bits import ids_in
from pr_cli.core.buildings import PLACE_NAMES
from pr_cli.core.components import GOOD_NAMES, MAYOR
from pr_cli.core.moves import PLACE, PLACE_NOBLE
from pr_cli.core.recorder import Recorder, unpack
from pr_cli.core.state import State
from pr_cli.util.language import Translatable, all_of
from pr_cli.util.spelling import nearest, quoted

NOTHING_TO_KEEP = Translatable(
    "'keep' has no one left to put back; place the others, or answer 'keep; auto'"
)

_PLACES = {name: place for place, name in enumerate(PLACE_NAMES)}
_MAX_WORDS_IN_PLACE = max(name.count("-") + 1 for name in _PLACES)


def expand(state: State, items: list[str]) -> list[Move]:
    """Return the moves that the `items` of a reply stand for in `state`, which is not changed.

    IllegalMove says why if any item cannot be played. The list is empty if the reply is a `keep`
    that has no worker to put back.
    """
    return tried(state, items).moves


def tried(state: State, items: list[str]) -> "Trial":
    """Play the `items` of a reply on a copy of `state`, and return the finished `Trial`.

    Besides the moves that `expand` returns, a trial says which words after `fill` named no place,
    and whether the reply ended with `auto` making a decision other than placing workers.
    """
    trial = Trial(state)
    trial.play_all(items)
    return trial


def expand_tiles(state: State, items: list[str]) -> list[Move]:
    """Return a `reveal` move for each tile that `items` name, as in "reveal corn coffee".

    The tiles of a row may be named in any order. The stack may run out and be made anew in the
    middle of a row, so the moves are put in an order that is possible in `state`. IllegalMove is
    raised if there is none.
    """
    words = [word for item in items for word in item.replace(",", "-").split("-")]
    names = [word for word in words if word not in ("reveal", "")]
    if not names:
        raise IllegalMove(Translatable("name the tile, as in 'reveal corn'"))
    for name in names:
        if name not in GOOD_NAMES:
            raise IllegalMove(why_no_plantation(name, nearest(name, GOOD_NAMES)))
    wanted = tiles.missing_from_row(state) if state.step is tiles.FILL_ROW else 1
    if len(names) > wanted:
        raise IllegalMove(
            Translatable(
                "that is {told} tiles, with {wanted} to be turned up",
                told=len(names),
                wanted=wanted,
            )
        )
    trial = state.copy()
    moves: list[Move] = []
    left = [MOVES[code_of(f"reveal {name}")] for name in names]
    while left:
        move = next((move for move in left if trial.is_legal(code_of(move))), None)
        if move is None:
            from pr_cli.api.refusals import why_illegal

            reason = why_illegal(trial, left[0])
            told = partial(_tile_names, moves)
            raise IllegalMove(_after(told, reason) if moves else reason)
        flow.play(trial, code_of(move))
        left.remove(move)
        moves.append(move)
    return moves


def why_no_plantation(text: str, meant: str | None) -> Translatable:
    """Return the message that `text` names no plantation, which suggests `meant` if it is given."""
    if meant:
        hint = Translatable("did you mean {name!r}?", name=partial(name_of, meant))
    else:
        hint = Translatable(
            "the kinds are {kinds}", kinds=lambda: ", ".join(map(name_of, GOOD_NAMES))
        )
    return Translatable("{text} is not a plantation; {hint}", text=quoted(text), hint=hint)


def _tile_names(reveals: list[Move]) -> str:
    return all_of(name_of(target_text(move)) for move in reveals)


def _after(earlier: Callable[[], str], reason: Translatable) -> Translatable:
    """Return the message "after X, Y", where X is the result of `earlier()` and Y is `reason`."""
    return Translatable("after {earlier}, {reason}", earlier=earlier, reason=reason)


def _shown(text: str) -> Callable[[], str]:
    """Return a function that quotes the move `text`, in the language of whoever reads it later."""
    return lambda: quoted(move_name(text) if isinstance(text, Move) else text)


def _places_in(words: list[str], unknown: list[str]) -> list[tuple[int, bool]]:
    """Return each tile or building that `words` name, and whether the word `noble` precedes it.

    Any other word is added to `unknown`. It is joined to the word before it, since the two may be a
    misspelled id of several words.
    """
    places = []
    start = 0
    while start < len(words):
        for end in range(min(start + _MAX_WORDS_IN_PLACE, len(words)), start, -1):
            place = _PLACES.get("-".join(words[start:end]))
            if place is not None:
                places.append((place, start > 0 and words[start - 1] == "noble"))
                break
        else:
            if words[start] not in ("", "noble"):
                unknown.append("-".join(words[max(0, start - 1) : end]))
        start = end
    return places


class Trial:
    """A reply that is played on a copy of the state. `moves` collects the moves that it makes."""

    def __init__(self, state: State) -> None:
        self.moves: list[Move] = []
        self.ends_in_auto = False  # whether `auto` chose the last move, and that is no placement
        self.unknown_words: list[str] = []  # those after `fill` that name no place
        self._state = state.copy()
        self._recorder = self._state.observer = Recorder(False)
        self._seat = state.seat
        self._is_mayor_phase = state.role == MAYOR
        self._is_open = True  # whether the seat is still to decide, and in the same phase
        self._history_matched = 0  # entries of the history that the reply has made or named

    def play_all(self, items: list[str]) -> None:
        """Play `items` in order, and raise IllegalMove at the first that cannot be played."""
        for index, item in enumerate(items):
            is_after_tile = self._recorder.tiles_turned_up or self._state.step.is_chance
            if is_after_tile and not self._is_idle(item):
                raise IllegalMove(
                    Translatable(
                        "{move} turns up a tile, so it comes last", move=_shown(self.moves[-1])
                    )
                )
            if item == "auto":
                if index < len(items) - 1:
                    raise IllegalMove(Translatable("'auto' comes last"))
                self._auto()
            elif item == "keep":
                self._keep()
            elif item == "fill" or item.startswith("fill-"):
                self._fill(item.replace(",", "-").split("-")[1:])
            elif not self._skips_forced(item):
                self._plain(item)

    def _is_idle(self, item: str) -> bool:
        """Return whether `item` makes no new move, so that a tile turned up cannot affect it.

        That is so if the seat's turn is over, and `item` is `auto` or names a forced move that the
        game has already made for the seat.
        """
        return not self._is_open and (item == "auto" or self._forced_at(item) is not None)

    @property
    def _is_placing(self) -> bool:
        """Whether the seat's turn is still going on, and it is placing workers."""
        return self._is_open and self._state.step is mayor.STAFF

    def _make(self, code: int) -> None:
        """Make the legal move `code`, and note whether the reply may go on after it."""
        state = self._state
        self._history_matched = len(self._recorder.history) + 1
        flow.make(state, code)
        self.moves.append(MOVES[code])
        self._is_mayor_phase |= state.role == MAYOR
        if state.switches_in_a_row == 0:
            is_asked = state.seat == self._seat and not state.step.is_chance
            self._is_open = is_asked and is_in_phase(state)

    def _forced_at(self, item: str) -> int | None:
        """Return the index in the history of the seat's forced move that `item` names, or None.

        The history lists the moves made on the copy of the state, including forced ones. The search
        starts after the last move that an earlier item has made or named.
        """
        history = self._recorder.history
        for index in range(self._history_matched, len(history)):
            seat, code, _, _ = unpack(history[index])
            if seat == self._seat and code == code_of(item):
                return index
        return None

    def _skips_forced(self, item: str) -> bool:
        """Return whether `item` names a forced move that the game has already made for the seat.

        If so, that move is marked as named, so that no later item can match it.
        """
        index = self._forced_at(item)
        if index is not None:
            self._history_matched = index + 1
        return index is not None

    def _plain(self, item: str) -> None:
        """Make the move that `item` spells, or raise IllegalMove with the reason against it."""
        state, code = self._state, code_of(item)
        if self._is_open and (state.is_legal(code) or flow.can_switch(state, code)):
            self._make(code)
            return
        from pr_cli.api.refusals import why_illegal

        text = MOVES.get(code) or item.replace("-", " ")
        if not self._is_open:
            raise IllegalMove(
                Translatable(
                    "your turn ends with {last}, before {move}",
                    last=_shown(self.moves[-1]),
                    move=_shown(text),
                )
            )
        reason = why_illegal(state, text)
        raise IllegalMove(_after(_shown(self.moves[-1]), reason) if self.moves else reason)

    def _auto(self) -> None:
        """Let the greedy bot make the present decision, or place all the remaining workers.

        This does nothing if the seat's turn is already over.
        """
        if self._is_open and not self._is_placing:
            self._ask_greedy()
            self.ends_in_auto = True
        else:
            while self._is_placing:
                self._ask_greedy()

    def _ask_greedy(self) -> None:
        self._make(greedy_move(self._state))

    def _place(self, place: int, noble: bool) -> bool:
        """Put a worker on `place` if that is legal, and return whether it was placed.

        The worker is a noble if `noble` is true, and otherwise a colonist.
        """
        code = (PLACE_NOBLE if noble else PLACE) + place
        can_place = self._is_placing and self._state.is_legal(code)
        if can_place:
            self._make(code)
        return can_place

    def _keep(self) -> None:
        """Put workers back where they stood before this mayor phase, as far as that is possible."""
        if not self._is_mayor_phase or (self._is_open and not self._is_placing):
            raise IllegalMove(Translatable("'keep' is for placing colonists, in the mayor phase"))
        player, stood = self._state.player, self._state.stood
        if stood is None:
            return
        for place in ids_in(stood.occupied):
            while player.nobles_on(place) < stood.nobles_on(place) and self._place(place, True):
                pass
            while player.colonists_on(place) < stood.colonists_on(place):
                if not self._place(place, False):
                    break

    def _fill(self, words: list[str]) -> None:
        """Put a worker on each place in `words` that has room, and let `auto` place the rest.

        The greedy bot first makes any decision that comes before the placing. A place gets a noble
        if the word `noble` precedes it, and otherwise a colonist. If that sort of worker has run
        out, the other sort is placed.
        """
        if not self._is_mayor_phase:
            raise IllegalMove(Translatable("'fill' is for placing colonists, in the mayor phase"))
        while self._is_open and not self._is_placing:
            self._ask_greedy()
        for place, noble in _places_in(words, self.unknown_words):
            if not self._place(place, noble):
                self._place(place, not noble)
        self._auto()
