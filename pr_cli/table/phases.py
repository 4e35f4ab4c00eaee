"""Grouping a game's actions into phases, and finding where a player began to place workers."""

from collections.abc import Sequence

import attrs

from pr_cli.api.notation import SWITCHES, Move
from pr_cli.core.components import NONE, ROLE_NAMES
from pr_cli.core.state import GAME_OVER, PHASE_OVER
from pr_cli.table.events import Action, Span


@attrs.frozen
class PlayedPhase(Span):
    """The actions of one phase, from the choice of its role on.

    The draft of buildings and the last move of guests from a guesthouse count as phases too, though
    they have no role. A game that starts from a position may begin within a phase.
    """

    actions: tuple[Action, ...]

    @property
    def role(self) -> str | None:
        """The id of the role, or None for the draft and for the guests' move at the game's end."""
        return None if self.after.role == NONE else ROLE_NAMES[self.after.role]

    @property
    def seats(self) -> list[int]:
        """The seats in the order of play, beginning with the one that chose the role."""
        players = self.after.ruleset.players
        return [(self.after.chooser + turn) % players for turn in range(players)]


class PhaseCollector:
    """A buffer that is given a game's actions in order, and returns each phase when it ends."""

    def __init__(self) -> None:
        self._actions: list[Action] = []

    def add(self, action: Action) -> PlayedPhase | None:
        """Take in `action`, and return the phase that it ends, or None if it ends no phase."""
        if action.before.step.is_chance and action.before.role == NONE:
            return None  # The first row of tiles is turned up before any phase.
        if action.before.step is not PHASE_OVER:
            self._actions.append(action)
            if action.after.step is not GAME_OVER:
                return None
        has_content = any(each.move or each.before.role != NONE for each in self._actions)
        phase, self._actions = self.so_far() if has_content else None, []
        return phase

    def so_far(self) -> PlayedPhase | None:
        """Return the phase under way, or None if nothing has happened in it."""
        if not (actions := tuple(self._actions)):
            return None
        gained = tuple(map(sum, zip(*[action.chips_gained for action in actions], strict=True)))
        return PlayedPhase(actions[0].before, actions[-1].after, gained, actions)


def placing_start(moves: Sequence[tuple[int, Move]], seat: int) -> int:
    """Return the index in `moves` at which `seat` began the placing of workers that ends them.

    `moves` are logged moves, as pairs of a seat and its move. Switches, such as `off harbor`, may
    lie among the placements or after them. If `moves` do not end in placements by `seat`, the
    result is `len(moves)`.
    """
    start = len(moves)
    for index in reversed(range(len(moves))):
        mover, move = moves[index]
        if mover != seat or move.verb not in ("place", *SWITCHES):
            break
        if move.verb == "place":
            start = index
    return start
