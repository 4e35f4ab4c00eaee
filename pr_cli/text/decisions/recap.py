"""What has happened to a player since their last move, which opens their next question."""

from collections.abc import Sequence

from pr_cli.api.names import name_of
from pr_cli.table.events import Action
from pr_cli.table.phases import PhaseCollector, PlayedPhase
from pr_cli.text.story.phases import doings, own_result
from pr_cli.util.language import _


def _phases_since_last_move(actions: Sequence[Action], seat: int) -> list[PlayedPhase]:
    """Return the phases of `actions` after the last move that `seat` chose.

    The first may be only the end of a phase. The phase under way counts only if it is the
    captain's, where forced loads come between a seat's decisions.
    """
    chosen = [
        at
        for at, action in enumerate(actions, 1)
        if action.seat == seat and not action.forced and not action.before.step.is_chance
    ]
    collector = PhaseCollector()
    ended = list(filter(None, map(collector.add, actions[max(chosen, default=0) :])))
    under_way = collector.so_far()
    if under_way and under_way.role == "captain" and doings(under_way, seat):
        return [*ended, under_way]
    return ended


def recap(actions: Sequence[Action], seat: int) -> list[str]:
    """Return a line for each phase of `actions` that has affected `seat` since its last move.

    An example is "P2's captain: P1 shipped 3 corn; lost 1 sugar (+3 VP)".
    """
    return [
        _(
            "P{chooser}'s {role}: P{seat} {deeds}",
            chooser=phase.after.chooser + 1,
            role=name_of(phase.role),
            seat=seat + 1,
            deeds=deeds,
        )
        for phase in _phases_since_last_move(actions, seat)
        if phase.role and (deeds := own_result(phase, seat))
    ]
