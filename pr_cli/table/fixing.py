"""Working out a *fix*: one earlier move is changed, and the later moves are played again.

A later move is played again only at its own *moment*, which is its round, its role and its seat. So
a `pass` of the builder phase never answers the trader. The change may take a choice away, and the
move is then skipped if the game makes it as a forced one. It may also open a choice where a move
was forced, and that move is then made as before. At the first move that does not fit, the replay
stops, and the remaining moves are *set aside* to be played later.

Everything here is done on a copy of the state. `rewriting.py` applies the result to a table.
"""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from itertools import dropwhile, takewhile
from typing import NamedTuple

from pr_cli.api.notation import CODES, MOVES, IllegalMove, Move
from pr_cli.api.refusals import why_illegal
from pr_cli.core import flow
from pr_cli.core.recorder import Recorder
from pr_cli.core.state import GAME_OVER, State
from pr_cli.logs.games import LoggedMove
from pr_cli.table.events import Action
from pr_cli.table.rewriting import logged_moves
from pr_cli.util.language import Translatable

_Moment = tuple[int, int, int]  # a round, a role and a seat


class Replayed(NamedTuple):
    """The result of playing moves again.

    `moves` are the moves to log. `set_aside` are the earlier actions that were not played, and
    `reason` says why the first of them does not fit.
    """

    moves: list[LoggedMove]
    set_aside: list[Action]
    reason: Translatable | None = None


def _moment(state: State) -> _Moment:
    return state.round, state.role, state.seat


def recorded_copy(state: State, takes_snapshots: bool = False) -> tuple[State, Recorder]:
    """Return a copy of `state` to try moves on, and a recorder that observes it.

    The recorder's history opens with one blank entry. `state` may be waiting for a drawn tile,
    which is noted on the entry before it.
    """
    copy, recorder = state.copy(), Recorder(takes_snapshots)
    copy.observer, recorder.history = recorder, [0]
    return copy, recorder


class _Replay:
    """A copy of a state, on which moves are made and collected in `moves`."""

    def __init__(self, state: State) -> None:
        self.moves: list[LoggedMove] = []
        self.state, self._recorder = recorded_copy(state, takes_snapshots=True)
        self._forced: Counter[tuple[_Moment, Move | None]] = Counter()  # not yet matched

    @property
    def has_drawn_a_tile(self) -> bool:
        """Whether chance has turned up a tile, which on this copy is not the game's own."""
        return self._recorder.tiles_turned_up > 0 and not self.state.tiles_are_told

    def make(self, move: Move, note: str | None = None) -> None:
        """Make the legal `move`, which a bot may have given with a `note`."""
        self.moves.append(LoggedMove(self.state.round, self.state.seat, move, note))
        flow.make(self.state, CODES[move])
        snapshots, self._recorder.snapshots = self._recorder.snapshots, []
        self._forced.update((_moment(s.before), MOVES.get(s.move)) for s in snapshots if s.forced)

    def why_not(self, action: Action) -> Translatable | None:
        """Return why the move of the earlier `action` does not fit now, or None if it fits."""
        state, code = self.state, CODES[str(action.move)]
        if _moment(state) != _moment(action.before) or self.has_drawn_a_tile:
            return Translatable("the game now takes another course")
        is_legal = state.is_legal(code) or flow.can_switch(state, code)
        return None if is_legal else why_illegal(state, action.move)

    def play_again(self, actions: Sequence[Action]) -> Replayed:
        """Play the moves of `actions` for as long as they fit, and return the result.

        A move that was forced is made only if a chosen move follows it. Otherwise the player is
        asked, who may have wanted a choice there all along.
        """
        chosen, done = len(self.moves), 0
        for at, action in enumerate(actions, 1):
            move = Move(str(action.move))
            if self._forced[_moment(action.before), move]:
                self._forced[_moment(action.before), move] -= 1
            elif (reason := self.why_not(action)) is None:
                self.make(move, action.note)
            elif not action.forced:
                if self.state.step is GAME_OVER:
                    raise IllegalMove(Translatable("that would end the game before its last move"))
                return Replayed(self.moves[:chosen], list(actions[done:]), reason)
            if not action.forced:
                chosen, done = len(self.moves), at
        return Replayed(self.moves[:chosen], [])


def check_fixable(actions: Sequence[Action], seat: int, people: Collection[int]) -> None:
    """Raise IllegalMove unless the person in `seat` may change the first of `actions`.

    `actions` are the moves from that one to the present. A bot's move is never changed. Where
    chance turns up the tiles, a fix reaches as far as undos do, so that it shows no tile in advance
    and overrules no one among `people`.
    """
    first, moves = actions[0], logged_moves(actions)
    if first.seat not in people and not first.before.step.is_chance:
        raise IllegalMove(Translatable("cannot fix: a bot made that move"))
    if first.before.tiles_are_told:
        return
    if other := [made.seat + 1 for made in moves if made.seat != seat and made.seat in people]:
        raise IllegalMove(
            Translatable("cannot fix: that would take back a move of P{seat}", seat=other[0])
        )
    replay = _Replay(first.before)
    for made in moves:
        replay.make(made.move)
        if replay.has_drawn_a_tile:
            raise IllegalMove(Translatable("cannot fix: a tile has been turned up since that move"))


def fixed(actions: Sequence[Action], new: Iterable[Move]) -> Replayed:
    """Return the result of making the legal moves `new` in place of the first of `actions`.

    The other `actions` are played again. On a real board that includes the moves of bots, which
    were carried out there. In any other game the bots decide anew, so all from a bot's first move
    on is dropped.
    """
    first, *later = actions
    replay = _Replay(first.before)
    for move in new:
        replay.make(move)
    if not first.before.tiles_are_told:
        later = list(takewhile(lambda action: action.forced or action.seat == first.seat, later))
    return replay.play_again(later)


def still_to_play(set_aside: Iterable[Action], made: Iterable[Action], now: State) -> list[Action]:
    """Return `set_aside` without the moves `made` since, and those of the rounds before `now`."""
    unmatched = Counter((_moment(action.before), action.move) for action in made)
    left = []
    for action in set_aside:
        unmatched[_moment(action.before), action.move] -= 1
        if unmatched[_moment(action.before), action.move] < 0 and action.before.round >= now.round:
            left.append(action)
    return left


def resumed(set_aside: Iterable[Action], now: State) -> Replayed:
    """Return the result of playing `set_aside` in the state `now`, from the first that fits."""
    replay = _Replay(now)
    return replay.play_again(list(dropwhile(replay.why_not, set_aside)))
