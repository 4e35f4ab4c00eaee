"""Grouping actions by the phase in which they happened."""

import attrs

from pr_cli.core.components import NONE, ROLE_NAMES
from pr_cli.core.state import GAME_OVER, PHASE_OVER
from pr_cli.table.events import Action, Span


@attrs.frozen
class PlayedPhase(Span):
    """A phase, from the choice of its role on. The draft and the guests' last call have no role."""

    actions: tuple[Action, ...]

    @property
    def role(self) -> str | None:
        return None if self.after.role == NONE else ROLE_NAMES[self.after.role]

    @property
    def seats(self) -> list[int]:
        """In the order of play, from the chooser on."""
        players = self.after.ruleset.players
        return [(self.after.chooser + turn) % players for turn in range(players)]


class PhaseCollector:
    def __init__(self) -> None:
        self._actions: list[Action] = []

    def add(self, action: Action) -> PlayedPhase | None:
        """Take in the next action, and return the phase that it ends, if any."""
        if action.before.step.is_chance and action.before.role == NONE:  # the first row
            return None
        if action.before.step is not PHASE_OVER:
            self._actions.append(action)
            if action.after.step is not GAME_OVER:
                return None
        has_content = any(each.move or each.before.role != NONE for each in self._actions)
        phase, self._actions = self.so_far() if has_content else None, []
        return phase

    def so_far(self) -> PlayedPhase | None:
        """The phase under way; None if nothing has happened in it."""
        if not (actions := tuple(self._actions)):
            return None
        gained = tuple(map(sum, zip(*[action.chips_gained for action in actions], strict=True)))
        return PlayedPhase(actions[0].before, actions[-1].after, gained, actions)
