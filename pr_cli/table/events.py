"""What happened in a filmed game, as plain data. It is all read off differences between states."""

from collections.abc import Iterable, Sequence

import attrs

from pr_cli.api.notation import MOVES, Move
from pr_cli.api.position.writer import endings_of
from pr_cli.core.bits import ids_in
from pr_cli.core.buildings import PLACE_NAMES
from pr_cli.core.components import NONE, ROLE_NAMES
from pr_cli.core.player import Player
from pr_cli.core.recorder import Recorder
from pr_cli.core.state import GAME_OVER, PHASE_OVER, State


@attrs.frozen
class Change:
    """What one player gained; a loss is negative. The maps go by id, and hold no zeros."""

    doubloons: int
    chips: int
    colonists: int
    nobles: int
    goods: dict[str, int]
    tiles: dict[str, int]
    workers_on: dict[str, int]
    nobles_on: dict[str, int]
    built: tuple[str, ...]


def _differences(counts: Iterable[tuple[int, int, int]]) -> dict[str, int]:
    return {PLACE_NAMES[place]: new - old for place, old, new in counts if new != old}


def _by_id(old: Iterable[int], new: Iterable[int]) -> dict[str, int]:
    return _differences((place, *pair) for place, pair in enumerate(zip(old, new, strict=True)))


def change_between(old: Player, new: Player) -> Change:
    places = ids_in(old.occupied | new.occupied)
    return Change(
        doubloons=new.doubloons - old.doubloons,
        chips=new.chips - old.chips,
        colonists=(new.workers - new.nobles) - (old.workers - old.nobles),
        nobles=new.nobles - old.nobles,
        goods=_by_id(old.goods, new.goods),
        tiles=_by_id(old.tiles, new.tiles),
        workers_on=_differences((p, old.workers_on(p), new.workers_on(p)) for p in places),
        nobles_on=_differences((p, old.nobles_on(p), new.nobles_on(p)) for p in places),
        built=tuple([PLACE_NAMES[building] for building in ids_in(new.city & ~old.city)]),
    )


@attrs.frozen
class Span:
    """A stretch of a game, between two states that are not to be changed."""

    before: State
    after: State

    def change(self, seat: int) -> Change:
        return change_between(self.before.players[seat], self.after.players[seat])

    @property
    def endings(self) -> list[str]:
        """The endings that it triggered."""
        return [end for end in endings_of(self.after) if end not in endings_of(self.before)]


@attrs.frozen
class Deed(Span):
    """One move, or one step that needed none. `number` counts the logged moves, from 1."""

    move: Move | None
    number: int | None

    @property
    def seat(self) -> int:
        return self.before.seat

    @property
    def forced(self) -> bool:
        return self.number is None


@attrs.frozen
class PhaseStory(Span):
    """A phase, from the choice of its role on. The draft and the guests' last call have no role."""

    deeds: tuple[Deed, ...]

    @property
    def role(self) -> str | None:
        return None if self.after.role == NONE else ROLE_NAMES[self.after.role]

    @property
    def seats(self) -> list[int]:
        """In the order of play, from the chooser on."""
        players = self.after.options.players
        return [(self.after.chooser + turn) % players for turn in range(players)]


def _story(deeds: Sequence[Deed]) -> PhaseStory:
    return PhaseStory(deeds[0].before, deeds[-1].after, tuple(deeds))


class Chronicle:
    """Follows a recorder that films a game from its start. `state` is that game's live state."""

    def __init__(self, recorder: Recorder, state: State) -> None:
        self._frames = recorder.frames
        self._state = state
        self._frames_read = 0
        self._under_way: list[Deed] = []
        self.moves = 0  # the logged moves among the deeds read so far

    def new_deeds(self) -> list[Deed]:
        """All that has happened since the last call of this or of `new_phases`."""
        frames = self._frames[self._frames_read :]
        self._frames_read += len(frames)
        states = [*(frame.before for frame in frames), self._state.copy()]
        deeds = []
        for frame, after in zip(frames, states[1:], strict=True):
            self.moves += not frame.forced
            number = None if frame.forced else self.moves
            deeds.append(Deed(frame.before, after, MOVES.get(frame.move), number))
        return deeds

    def new_phases(self) -> list[PhaseStory]:
        """The phases that have ended since the last call."""
        phases = []
        for deed in self.new_deeds():
            if deed.before.step is not PHASE_OVER:
                self._under_way.append(deed)
            if deed.before.step is PHASE_OVER or deed.after.step is GAME_OVER:
                if any(done.move or done.before.role != NONE for done in self._under_way):
                    phases.append(_story(self._under_way))
                self._under_way = []
        return phases

    def phase_so_far(self) -> PhaseStory | None:
        """The phase under way as of the last `new_phases`; None if nothing has happened in it."""
        return _story(self._under_way) if self._under_way else None
