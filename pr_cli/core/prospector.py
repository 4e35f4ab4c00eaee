"""The prospector's phase, in which only the chooser acts (PRO-1)."""

from typing import Final

from pr_cli.core.components import PROSPECTOR
from pr_cli.core.guests import guests_then
from pr_cli.core.privilege import use_privilege
from pr_cli.core.state import PHASE_OVER, State, Step


def begin(state: State) -> None:
    guests_then(state, PROSPECT)


class Prospect(Step):
    """The step that pays the chooser a doubloon, or two with a library."""

    def finish(self, state: State) -> None:
        state.player.doubloons += use_privilege(state)
        state.step = PHASE_OVER


PROSPECT: Final = Prospect("prospect", PROSPECTOR)
